//! Trims sprites and packs them into atlases.

use super::astc::Usage;
use super::textures::{Treatment, decoded, is_small};
use super::{Checked, content_hash};
use crate::import::pack::{Layout, Region};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use myrio_runtime::asset::{Asset, AssetKind, AssetType, AtlasPlace, ComponentDef, ImageAsset, normal_path};
use myrio_runtime::{Atlas, Entry, Name};
use std::collections::{BTreeMap, BTreeSet};

/// Larger pictures would leave most of a page empty.
const LONGEST_PACKED_SIDE: f64 = 1000.0;
/// Clear pixels that trimming leaves, for a soft edge to spread into when it is drawn small.
const FRINGE: u32 = 8;

/// Whether it has a sprite drawn in a way that needs a texture of its own.
fn is_elaborate(ComponentDef(name, fields): &ComponentDef) -> bool {
    let blends_oddly = |(field, value): &(Name, myrio_runtime::Value)| {
        &**field == "blend" && ["Multiply", "Screen"].iter().any(|odd| value.to_string().contains(odd))
    };
    matches!(&**name, "NineSlice" | "Tiling" | "Material") || fields.iter().any(blends_oddly)
}

fn pixels_of(image: &ImageAsset) -> Option<(u32, u32)> {
    image::ImageReader::new(std::io::Cursor::new(&image.encoded)).with_guessed_format().ok()?.into_dimensions().ok()
}

impl Checked {
    /// The pictures that share atlases: those that only plain sprites show, and that are in one folder and the same
    /// bundles. Optional ones keep apart, as do those that must stay exact. `maps` are those of materials.
    pub(super) fn atlas_groups(&self, maps: &BTreeSet<String>) -> Vec<Vec<&Name>> {
        let (mut plain, mut other) = (BTreeSet::new(), maps.clone());
        let scenes = self.bundle.assets.values().filter_map(myrio_runtime::asset::SceneAsset::within);
        for entity in scenes.flat_map(|scene| scene.entities()) {
            let is_plain = !entity.all_components().any(is_elaborate);
            for ComponentDef(name, fields) in entity.all_components() {
                let kind = if is_plain && matches!(&**name, "Sprite" | "Button") { &mut plain } else { &mut other };
                fields
                    .iter()
                    .for_each(|(_, value)| value.for_each_text(&mut |text| _ = kind.insert(normal_path(text))));
            }
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (path, asset) in plain.difference(&other).filter_map(|path| self.bundle.assets.get_key_value(&**path)) {
            let Some(pixels) = ImageAsset::within(asset).and_then(|image| pixels_of(image)) else { continue };
            let users =
                Vec::from_iter(self.listings.values().map(|listing| listing.assets.binary_search(path).is_ok()));
            let (folder, is_lossy) = (
                path.rsplit_once('/').map(|(folder, _)| folder),
                (self.plan.quality.is_some() || !self.plan.gpu_compressed.is_empty()) && !is_small(pixels),
            );
            if f64::from(pixels.0.max(pixels.1)) * self.plan.texture_scales.into_iter().fold(0.0, f64::max)
                <= LONGEST_PACKED_SIDE
            {
                groups.entry((users, folder, self.plan.is_optional(path), is_lossy)).or_default().push(path);
            }
        }
        groups.into_values().filter(|group| group.len() > 1).collect()
    }
}

/// The part that shows, with its fringe.
fn trimmed((image, picture): (usize, &RgbaImage)) -> Region {
    let shown = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[3] > 0)
        .map(|(x, y, _)| (UVec2::new(x, y), UVec2::new(x, y)));
    let (first, last) = shown.reduce(|one, other| (one.0.min(other.0), one.1.max(other.1))).unwrap_or_default();
    let top_left = first.saturating_sub(UVec2::splat(FRINGE));
    Region { image, top_left, size: (last + 1 + FRINGE).min(picture.dimensions().into()) - top_left, is_turned: false }
}

/// An entry for each picture, and the files that they share. `None` if one cannot be decoded.
pub(super) fn pack(group: &[(&Name, &Asset)], treatment: Treatment) -> Option<super::pack::Part> {
    let images: Vec<_> = group.iter().map(|(_, asset)| ImageAsset::within(asset)).collect::<Option<_>>()?;
    let coding = treatment.coding.only_if(pixels_of(images[0]).is_some_and(|pixels| !is_small(pixels)));
    let entry = |image: &&std::sync::Arc<ImageAsset>| Entry {
        kind: AssetKind::Image,
        files: Vec::new(),
        astc: Vec::new(),
        size: Some(image.size),
        optional: false,
        made_from: String::new(),
    };
    let (mut entries, mut files): (Vec<_>, _) = (images.iter().map(entry).collect(), BTreeMap::new());
    for scale in treatment.distinct_scales() {
        let pictures: Vec<_> =
            images.iter().map(|image| Some(decoded(image, *scale, false)?.0)).collect::<Option<_>>()?;
        let regions: Vec<_> = pictures.iter().enumerate().map(trimmed).collect();
        let layout = Layout::new(regions.iter().copied());
        for (page, size) in layout.sizes.iter().enumerate() {
            let own = || regions.iter().filter(|region| layout.place(region).0 == page);
            let placed = |region @ &Region { image, top_left, size, .. }: &Region| {
                let whole = UVec2::from(pictures[image].dimensions()).as_vec2();
                let [low, high] =
                    [top_left + size * UVec2::Y, top_left + size * UVec2::X].map(|corner| corner.as_vec2() / whole);
                let area = (Vec2::new(low.x, 1.0 - low.y), Vec2::new(high.x, 1.0 - high.y));
                (group[image].0.clone(), (images[image].size, AtlasPlace { area, uv: layout.place(region).1 }))
            };
            let image = ImageAsset::new(size.as_dvec2(), coding.encode(&layout.page(page, &pictures), Usage::Sprite)?);
            let (name, bytes) = Atlas { image, pictures: own().map(placed).collect() }.to_file(&content_hash);
            own().for_each(|region| entries[region.image].files.push((name.clone(), bytes.len() as u64)));
            files.insert(name, bytes);
        }
    }
    Some((entries, files))
}
