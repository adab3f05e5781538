//! Pictures as they are shipped: at each tier's size, as WebP or for the GPU.

use super::astc::{self, Usage};
use image::{RgbaImage, imageops};
use image_webp::{ColorType, EncoderParams, WebPEncoder};
use myrio_runtime::asset::{Asset, Astc, ImageAsset, ModelAsset, TextureSlot};

/// Smaller pictures save next to nothing, and often are palettes or pixel art.
const SMALLEST_SHRUNK_SIDE: u32 = 64;
const LONGEST_WEBP_SIDE: u32 = 16_383;
/// A compressed texture cannot be shrunk to fit a GPU, and every one that reads ASTC holds this.
const LONGEST_ASTC_SIDE: u32 = 4096;
/// The side of a lossy block, whose colour is coded without regard to what is clear.
const BLOCK: u32 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Treatment {
    pub scales: [f64; 3],
    pub coding: Coding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Coding {
    Exact,
    /// With its quality.
    Lossy(u8),
    Astc,
}

impl Coding {
    pub fn only_if(self, may_lose: bool) -> Self {
        if may_lose { self } else { Self::Exact }
    }

    /// As WebP, it is the smaller of its lossless and lossy forms. Small pictures stay exact.
    pub fn encode(self, picture: &RgbaImage, usage: Usage) -> Option<Vec<u8>> {
        match self.only_if(!is_small(picture.dimensions())) {
            Self::Astc if picture.width().max(picture.height()) <= LONGEST_ASTC_SIDE => {
                astc::compressed(picture, usage)
            }
            Self::Astc => None,
            Self::Exact => webp(picture, None),
            Self::Lossy(quality) => [webp(&bled(picture.clone()), Some(quality)), webp(picture, None)]
                .into_iter()
                .flatten()
                .min_by_key(Vec::len),
        }
    }
}

impl Treatment {
    /// Without those at the end that are like the one before.
    pub fn distinct_scales(&self) -> &[f64] {
        &self.scales[..1 + self.scales.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(0, |step| step + 1)]
    }
}

/// The asset for each tier, from the highest. Those at the end that are like the one before are left off.
pub(super) fn tiers_of(asset: &Asset, treatment: Treatment) -> Vec<Asset> {
    let at_scale = |scale: &f64| match asset {
        Asset::Image(image) => shipped(image, *scale, treatment.coding, Usage::Sprite).into(),
        Asset::Model(model) if !model.images.is_empty() => {
            let ship = |(image, index)| {
                shipped(image, *scale, treatment.coding.only_if(is_colour(model, index)), Usage::ModelColour)
            };
            ModelAsset { images: model.images.iter().zip(0..).map(ship).collect(), ..(**model).clone() }.into()
        }
        other => other.clone(),
    };
    let mut tiers: Vec<Asset> = treatment.distinct_scales().iter().map(at_scale).collect();
    while matches!(&tiers[..], [.., before, last] if before.is_same(last) || before == last) {
        tiers.pop();
    }
    tiers
}

/// Lossy coding mixes the channels, which ruins normals and roughness.
fn is_colour(model: &ModelAsset, image: u32) -> bool {
    let uses = model.materials.iter().flat_map(|material| TextureSlot::ALL.into_iter().zip(&material.textures));
    uses.filter(|(_, texture)| texture.as_ref().is_some_and(|texture| texture.image == image))
        .all(|(slot, _)| matches!(slot, TextureSlot::BaseColor | TextureSlot::Emissive))
}

/// At that scale, and whether that made it smaller. For lossy coding it is stretched to whole blocks: the encoder fills
/// out a part of one with green, which shows as a seam.
pub(super) fn decoded(image: &ImageAsset, scale: f64, is_lossy: bool) -> Option<(RgbaImage, bool)> {
    let picture = image::load_from_memory(&image.encoded).ok()?.into_rgba8();
    let scale = scale.max(f64::from(SMALLEST_SHRUNK_SIDE) / f64::from(picture.width().max(picture.height()))).min(1.0);
    let size = <[u32; 2]>::from(picture.dimensions()).map(|side| (f64::from(side) * scale).ceil() as u32);
    let size = if is_lossy && !is_small(size.into()) { size.map(|side| side.next_multiple_of(BLOCK)) } else { size };
    Some((if picture.dimensions() == size.into() { picture } else { resized(&picture, size) }, scale < 1.0))
}

pub(super) fn is_small((width, height): (u32, u32)) -> bool {
    width.max(height) <= SMALLEST_SHRUNK_SIDE
}

/// It keeps its size in the world. At full size, the original stays if it is the smaller file.
fn shipped(image: &ImageAsset, scale: f64, coding: Coding, usage: Usage) -> ImageAsset {
    let Some((picture, is_shrunk)) = decoded(image, scale, coding != Coding::Exact) else { return image.clone() };
    let is_better = |new: &Vec<u8>| is_shrunk || new.len() < image.encoded.len() || Astc::read(new).is_some();
    let encoded = coding.encode(&picture, usage).or_else(|| webp(&picture, None)).filter(is_better);
    ImageAsset::new(image.size, encoded.unwrap_or_else(|| image.encoded.clone()))
}

fn webp(picture: &RgbaImage, quality: Option<u8>) -> Option<Vec<u8>> {
    let ((width, height), mut bytes, mut params) = (picture.dimensions(), Vec::new(), EncoderParams::default());
    (params.use_lossy, params.lossy_quality) = (quality.is_some(), quality.unwrap_or(100));
    let mut encoder = WebPEncoder::new(&mut bytes);
    encoder.set_params(params);
    (width.max(height) <= LONGEST_WEBP_SIDE).then(|| encoder.encode(picture, width, height, ColorType::Rgba8))?.ok()?;
    Some(bytes)
}

/// Weighted by alpha, so that the colour of clear pixels makes no fringe.
pub(super) fn resized(picture: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    let weighted = image::Rgba32FImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture[(x, y)].0.map(|channel| f32::from(channel) / 255.0);
        [red * alpha, green * alpha, blue * alpha, alpha].into()
    });
    let small = imageops::resize(&weighted, width, height, imageops::FilterType::Triangle);
    RgbaImage::from_fn(width, height, |x, y| {
        let [red, green, blue, alpha] = small[(x, y)].0;
        [red / alpha, green / alpha, blue / alpha, alpha].map(|channel| (channel * 255.0).round() as u8).into()
    })
}

/// Gives clear pixels the colour of those nearby that show.
fn bled(mut picture: RgbaImage) -> RgbaImage {
    let width = picture.width() as usize;
    let pixels = picture.as_chunks_mut::<4>().0;
    let mut is_coloured: Vec<_> = pixels.iter().map(|pixel| pixel[3] > 0).collect();
    let mut edge: Vec<_> = (0..pixels.len()).filter(|index| is_coloured[*index]).collect();
    for _ in 0..BLOCK {
        for from in std::mem::take(&mut edge) {
            let beside = [(from % width > 0).then(|| from - 1), (from % width + 1 < width).then_some(from + 1)];
            for to in beside.into_iter().chain([from.checked_sub(width), Some(from + width)]).flatten() {
                if is_coloured.get_mut(to).is_some_and(|is_coloured| !std::mem::replace(is_coloured, true)) {
                    pixels[to] = [pixels[from][0], pixels[from][1], pixels[from][2], 0];
                    edge.push(to);
                }
            }
        }
    }
    picture
}

impl super::Plan {
    /// Shrinks a bundle's pictures as an export does for that tier, to preview it. The highest plays the
    /// originals, so that the usual Play starts at once.
    pub fn shrink_for(&self, tier: myrio_runtime::components::Tier, bundle: &mut myrio_runtime::Bundle) {
        let treatment = Treatment { scales: [self.texture_scales[tier as usize]; 3], coding: Coding::Exact };
        for asset in
            bundle.assets.values_mut().filter(|_| tier as usize > 0 && self.texture_scales[tier as usize] < 1.0)
        {
            *asset = tiers_of(asset, treatment).swap_remove(0);
        }
    }
}
