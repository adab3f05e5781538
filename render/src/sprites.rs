//! The instances of sprites. Those of a draw list's sheets stay from frame to frame, and change as the sheets do.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use myrio_runtime::Bookmark;
use myrio_runtime::asset::{AssetId, Assets, AtlasPlace, Handle, ImageAsset};
use myrio_runtime::components::Blend;
use myrio_runtime::draw::{SpriteDraw, SpriteSheet};
use std::ops::Range;
use std::sync::Arc;

/// Instances go to the GPU in pages of so many.
const PAGE: usize = 1024;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct SpriteInstance {
    corner: Vec3,
    right: Vec3,
    up: Vec3,
    color: [f32; 4],
    /// At the corner, and at the one opposite.
    uv: [Vec2; 2],
}

impl SpriteInstance {
    #[inline]
    fn of(&SpriteDraw { image, corner, right, up, mut color, blend }: &SpriteDraw, assets: &Assets) -> Self {
        // With premultiplied colour, no alpha means adding, so both blends share a batch.
        if blend == Blend::Add {
            color[3] = 0.0;
        }
        match packing(image, assets) {
            Some((_, AtlasPlace { area: (low, high), uv })) => {
                let (corner, size) = (corner + right * low.x + up * low.y, high - low);
                Self { corner, right: right * size.x, up: up * size.y, color, uv: (*uv).into() }
            }
            None => Self { corner, right, up, color, uv: [Vec2::Y, Vec2::X] },
        }
    }
}

#[inline]
pub(crate) fn packing(image: Option<AssetId>, assets: &Assets) -> Option<&(Arc<ImageAsset>, AtlasPlace)> {
    assets.get(Handle::<ImageAsset>::new(image?))?.packed.as_ref()
}

#[inline]
pub(crate) fn share_texture(one: Option<AssetId>, other: Option<AssetId>, assets: &Assets) -> bool {
    one == other
        || packing(one, assets).zip(packing(other, assets)).is_some_and(|(one, other)| Arc::ptr_eq(&one.0, &other.0))
}

#[derive(Default)]
struct KeptSheet {
    bookmark: Bookmark,
    instances: Range<usize>,
    /// Each row at which another texture begins, with its image.
    textures: Vec<(u32, Option<AssetId>)>,
}

#[derive(Default)]
pub(crate) struct Sprites {
    /// Those of the sheets, and then those of this frame alone.
    pub instances: Vec<SpriteInstance>,
    sheets: Vec<KeptSheet>,
    /// By page, whether the GPU has it as it is.
    is_sent: Vec<bool>,
}

impl Sprites {
    pub fn follow(&mut self, sheets: &[SpriteSheet], assets: &Assets) {
        self.sheets.resize_with(sheets.len(), KeptSheet::default);
        let (mut end, mut is_laid_anew) = (0, false);
        for (kept, sheet) in self.sheets.iter_mut().zip(sheets) {
            if let Some(rows) = sheet.journal.since(&mut kept.bookmark).filter(|_| !is_laid_anew) {
                for &row in rows {
                    self.instances[end + row as usize] = SpriteInstance::of(&sheet.sprites[row as usize], assets);
                    self.is_sent.get_mut((end + row as usize) / PAGE).into_iter().for_each(|is_sent| *is_sent = false);
                }
            } else {
                is_laid_anew = true;
                self.is_sent.truncate(end / PAGE);
                self.instances.truncate(end);
                self.instances.extend(sheet.sprites.iter().map(|sprite| SpriteInstance::of(sprite, assets)));
                kept.instances = end..self.instances.len();
                kept.textures.clear();
                kept.textures.extend(sheet.sprites.iter().zip(0..).map(|(sprite, row)| (row, sprite.image)));
                kept.textures.dedup_by(|later, earlier| share_texture(earlier.1, later.1, assets));
            }
            end = kept.instances.end;
        }
        self.instances.truncate(end);
        self.is_sent.truncate(end / PAGE);
    }

    /// Rows of a sheet as instances, cut where the texture changes.
    pub fn runs(&self, sheet: usize, rows: Range<u32>) -> impl Iterator<Item = (Option<AssetId>, Range<u32>)> {
        let KeptSheet { instances, textures, .. } = &self.sheets[sheet];
        let (first, offset) = (textures.partition_point(|(row, _)| *row <= rows.start) - 1, instances.start as u32);
        (first..textures.partition_point(|(row, _)| *row < rows.end)).map(move |index| {
            let end = textures.get(index + 1).map_or(rows.end, |(next, _)| rows.end.min(*next));
            (textures[index].1, offset + textures[index].0.max(rows.start)..offset + end)
        })
    }

    /// Adds one for this frame alone.
    pub fn push(&mut self, sprite: &SpriteDraw, assets: &Assets) -> Range<u32> {
        self.instances.push(SpriteInstance::of(sprite, assets));
        self.instances.len() as u32 - 1..self.instances.len() as u32
    }

    /// Gives what the GPU lacks, or `all`, as bytes with their offsets.
    pub fn send(&mut self, all: bool, mut write: impl FnMut(usize, &[u8])) {
        self.is_sent.retain(|_| !all);
        self.is_sent.resize(self.instances.len().div_ceil(PAGE), false);
        let mut start = 0;
        for pages in self.is_sent.chunk_by(bool::eq) {
            let end = self.instances.len().min(start + pages.len() * PAGE);
            if !pages[0] {
                write(start * size_of::<SpriteInstance>(), bytemuck::cast_slice(&self.instances[start..end]));
            }
            start = end;
        }
        self.is_sent.fill(true);
    }
}
