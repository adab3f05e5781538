//! What each bundle costs on each tier: download, GPU memory, triangles and draw calls.

use myrio_project::export::{Budgets, Checked, Packed};
use myrio_render::Batches;
use myrio_runtime::asset::{Asset, AssetId, Astc, AtlasPlace, Handle, ImageAsset, Vertex};
use myrio_runtime::components::Tier;
use myrio_runtime::draw::{DrawList, FlatImage, Item};
use myrio_runtime::glam::{Vec2, Vec3};
use myrio_runtime::{Bundle, Flicks, Listing, Name, Result, Settings, World};
use std::collections::BTreeMap;

const SAMPLES_A_SECOND: f64 = 4.0;
/// Pixels for each unit of the design screen, on the densest screens worth drawing for.
const DENSITY: f32 = 2.0;
/// A picture that is never shown at more than this share of its width and height is pointed out.
const OVERSIZED: f32 = 0.7;

/// In the order of [`Budgets::FIELDS`]. Triangles and draw calls are those of the busiest frame.
pub type Figures = [f64; 4];

pub struct AssetCost {
    pub path: Name,
    pub figures: Figures,
    /// For a picture that is larger than it ever appears: its pixels, and the most that it needs.
    pub oversized: Option<[[u32; 2]; 2]>,
}

pub struct BundleCost {
    pub bundle: Name,
    pub tier: Tier,
    pub figures: Figures,
    pub budgets: Budgets,
    /// What is fetched before the first frame, in kB. `None` without a scene.
    pub first_kb: Option<f64>,
    /// The largest download first.
    pub assets: Vec<AssetCost>,
}

pub struct Report {
    pub bundles: Vec<BundleCost>,
}

/// Before any trimming.
fn pixels_of(image: &ImageAsset) -> [u32; 2] {
    if let Some((atlas, AtlasPlace { area, uv })) = &image.packed {
        return (atlas.size.as_vec2() * (uv.1 - uv.0).abs() / (area.1 - area.0)).round().as_uvec2().into();
    }
    if let Some(compressed) = Astc::read(&image.encoded) {
        return compressed.size;
    }
    let reader = image::ImageReader::new(std::io::Cursor::new(&image.encoded)).with_guessed_format();
    reader.ok().and_then(|reader| reader.into_dimensions().ok()).unwrap_or_default().into()
}

/// The pictures of an atlas share its cost by their areas.
fn weight(asset: &Asset) -> Option<f64> {
    let Asset::Image(image) = asset else { return None };
    image.packed.as_ref().map(|(_, place)| (place.uv.1 - place.uv.0).abs().element_product().into())
}

/// For a picture in an atlas, those of the atlas.
pub fn gpu_bytes(asset: &Asset) -> f64 {
    let texture = |image: &ImageAsset| match Astc::read(&image.encoded) {
        Some(compressed) => compressed.gpu_bytes() as f64,
        // Mip levels add a third.
        None => pixels_of(image).map(f64::from).iter().product::<f64>() * 4.0 * 4.0 / 3.0,
    };
    match asset {
        Asset::Image(image) => texture(image.packed.as_ref().map_or(image, |(atlas, _)| atlas)),
        Asset::Model(model) => {
            let meshes = model.meshes.iter().map(|mesh| {
                mesh.vertices.len() * (size_of::<Vertex>() + 32 * mesh.morphs.len()) + mesh.indices.len() * 4
            });
            meshes.sum::<usize>() as f64 + model.images.iter().map(texture).sum::<f64>()
        }
        _ => 0.0,
    }
}

/// The most that was seen in any one frame.
#[derive(Default)]
struct Peaks {
    /// Triangles and draw calls.
    whole: [usize; 2],
    by_asset: BTreeMap<AssetId, [usize; 2]>,
    /// Screen pixels for each of the picture's own.
    magnified: BTreeMap<AssetId, f32>,
    pixels: BTreeMap<AssetId, Vec2>,
}

impl Peaks {
    fn count(&mut self, batches: &Batches, world: &World) {
        let (mut whole, mut by_asset) = ([0; 2], BTreeMap::<_, [usize; 2]>::new());
        for (asset, triangles) in batches.calls(world.assets()) {
            for counts in
                [Some(&mut whole), asset.map(|asset| by_asset.entry(asset).or_default())].into_iter().flatten()
            {
                *counts = [counts[0] + triangles, counts[1] + 1];
            }
        }
        let raise =
            |peak: &mut [usize; 2], counts: [usize; 2]| *peak = [peak[0].max(counts[0]), peak[1].max(counts[1])];
        raise(&mut self.whole, whole);
        by_asset.into_iter().for_each(|(asset, counts)| raise(self.by_asset.entry(asset).or_default(), counts));
    }

    fn measure_pictures(&mut self, list: &DrawList, world: &World) {
        let half_screen = world.settings().design_size().as_vec2() * DENSITY / 2.0;
        for (index, view) in list.views.iter().enumerate() {
            let mut edge = |image: AssetId, [from, to]: [Vec3; 2], across_picture: Vec2| {
                let picture = world.assets().get(Handle::<ImageAsset>::new(image));
                let pixels = *self
                    .pixels
                    .entry(image)
                    .or_insert_with(|| picture.map_or(Vec2::ZERO, |it| pixels_of(it).map(|side| side as f32).into()));
                let [from, to] =
                    [from, to].map(|point| view.clip_from_world.project_point3(point).truncate() * half_screen);
                let own = (across_picture * pixels).length();
                let peak = self.magnified.entry(image).or_default();
                *peak = if own >= 1.0 { peak.max(from.distance(to) / own) } else { *peak };
            };
            for (sprite, image) in list.sprites_of(index).filter_map(|sprite| Some((sprite, sprite.image?))) {
                edge(image, [sprite.corner, sprite.corner + sprite.right], Vec2::X);
                edge(image, [sprite.corner, sprite.corner + sprite.up], Vec2::Y);
            }
            let runs = list.items[view.items.clone()].iter().flat_map(|item| match *item {
                Item::Flat { first_run, end_run } => &list.flat.runs[first_run as usize..end_run as usize],
                _ => &[],
            });
            for run in runs {
                let FlatImage::Asset(image) = run.image else { continue };
                for corners in list.flat.indices[run.indices.clone()].as_chunks::<3>().0 {
                    let [first, second, third] = corners.map(|index| list.flat.vertices[index as usize]);
                    edge(image, [first.position, second.position], second.uv - first.uv);
                    edge(image, [first.position, third.position], third.uv - first.uv);
                }
            }
        }
    }

    fn oversized(&self, image: AssetId) -> Option<[[u32; 2]; 2]> {
        let (most, pixels) =
            (*self.magnified.get(&image).filter(|most| (0.001..OVERSIZED).contains(*most))?, *self.pixels.get(&image)?);
        Some([pixels, (pixels * most).ceil()].map(|size| size.as_uvec2().to_array()))
    }
}

fn cost(
    checked: &Checked,
    Packed { manifest, files }: &Packed,
    (name, listing): (&Name, &Listing),
    tier: Tier,
    seconds: f64,
) -> Result<BundleCost> {
    let (mut manifest, mut atlases) = (manifest.clone(), myrio_runtime::Atlases::default());
    manifest.prefer_astc(tier);
    let decoded = |path: &Name| {
        let entry = &manifest.assets[path];
        Ok((path.clone(), entry.decode(path, tier, &files[&entry.file(tier).0], &mut atlases)?))
    };
    let settings = Settings { start: listing.scene.clone().unwrap_or_default(), ..manifest.settings.clone() };
    let bundle = Bundle { settings, assets: listing.assets.iter().map(decoded).collect::<Result<_>>()? };
    // Two assets with the same bytes are one download.
    let kilobytes = |paths: &mut dyn Iterator<Item = &Name>| {
        let files: BTreeMap<_, _> = paths.map(|path| manifest.assets[path].file(tier).clone()).collect();
        files.values().sum::<u64>() as f64 / 1000.0
    };
    let (mut world, mut peaks) = (World::draft(&bundle, &checked.registry), Peaks::default());
    world.set_tier(tier);
    world.step(Flicks::ZERO);
    let (mut late, early): (Vec<_>, Vec<_>) =
        listing.assets.iter().cloned().partition(|path| manifest.assets[path].kind.may_come_late());
    let needed = world.sort_by_need(&mut late);
    let first = kilobytes(&mut late[..needed].iter().filter(|path| !manifest.assets[*path].optional).chain(&early));
    let (mut list, mut batches) = (DrawList::default(), Batches::default());
    // Text is in several pieces for the one frame in which its letters are first drawn.
    list.build(&world, world.settings().aspect());
    for _ in (0..=(seconds * SAMPLES_A_SECOND) as u64).take_while(|_| listing.scene.is_some()) {
        list.build(&world, world.settings().aspect());
        batches.build(&list, world.assets(), None, true);
        peaks.count(&batches, &world);
        peaks.measure_pictures(&list, &world);
        world.step(Flicks::of_frame(1, SAMPLES_A_SECOND));
    }
    let (file_of, mut weights) = (|path: &Name| &manifest.assets[path].file(tier).0, BTreeMap::new());
    bundle
        .assets
        .iter()
        .for_each(|(path, asset)| *weights.entry(file_of(path)).or_insert(0.0) += weight(asset).unwrap_or(0.0));
    let asset_cost = |(path, asset): (&Name, &Asset)| {
        let id = world.assets().find(path, asset.kind()).ok();
        let [triangles, calls] =
            id.and_then(|id| peaks.by_asset.get(&id).copied()).unwrap_or_default().map(|count| count as f64);
        let share = weight(asset).map_or(1.0, |weight| weight / weights[file_of(path)]);
        let figures = [share * kilobytes(&mut [path].into_iter()), share * gpu_bytes(asset) / 1e6, triangles, calls];
        AssetCost { path: path.clone(), figures, oversized: id.and_then(|id| peaks.oversized(id)) }
    };
    let mut assets: Vec<_> = bundle.assets.iter().map(asset_cost).collect();
    assets.sort_by(|one, other| other.figures[0].total_cmp(&one.figures[0]));
    let [triangles, calls] = peaks.whole.map(|count| count as f64);
    let listed = manifest.to_bytes().len() as f64 / 1000.0;
    let figures = [
        listed + kilobytes(&mut listing.assets.iter()),
        assets.iter().map(|asset| asset.figures[1]).sum(),
        triangles,
        calls,
    ];
    let first_kb = listing.scene.as_ref().map(|_| listed + first);
    Ok(BundleCost { bundle: name.clone(), tier, figures, budgets: checked.plan.budgets_of(name), first_kb, assets })
}

impl Report {
    pub const USUAL_SECONDS: f64 = 60.0;

    /// Plays each scene for `seconds`, with no inputs.
    pub fn new(checked: &Checked, packed: &Packed, seconds: f64) -> Result<Self> {
        let cases = packed.manifest.bundles.iter().flat_map(|listing| Tier::ALL.map(|(_, tier)| (listing, tier)));
        let bundles =
            cases.map(|(listing, tier)| cost(checked, packed, listing, tier, seconds)).collect::<Result<_>>()?;
        Ok(Self { bundles })
    }
}

impl BundleCost {
    /// For each figure, the budget that it is over.
    pub fn excesses(&self) -> [Option<f64>; 4] {
        std::array::from_fn(|index| self.budgets.0[index].filter(|budget| self.figures[index] > *budget))
    }
}

pub fn texts([download, gpu, triangles, calls]: Figures) -> [String; 4] {
    [format!("{download:.1} kB"), format!("{gpu:.1} MB"), triangles.to_string(), calls.to_string()]
}
