//! Flipbooks. Their clips are ordinary tracks on the component's `frame` and `source`.

use crate::asset::{AssetId, AssetKind, Assets, Handle};
use crate::components::Blend;
use crate::draw::{Brush, Fill, FlatImage, Painter};
use crate::{Color, Entity, Fields, Name, Refusal, Registry, World, did_you_mean};
use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A sprite sheet as import leaves it, whatever format it came in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FlipbookAsset {
    /// Each is an asset of its own, at `file#name`.
    pub clips: Vec<Name>,
    /// The paths of the images that hold the frames.
    pub pages: Vec<Name>,
    /// In the order that [`Flipbook::frame`] counts.
    pub frames: Vec<Frame>,
    /// Indices in `frames`, for [`Flipbook::still`].
    pub frame_by_name: BTreeMap<Name, usize>,
}

/// One picture of a sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// In [`FlipbookAsset::pages`].
    pub page: usize,
    /// The bottom left and top right of its pixels, from the frame's own pivot.
    pub area: (Vec2, Vec2),
    /// Where those two are in the page.
    pub uv: (Vec2, Vec2),
    /// With the clear border that was trimmed off.
    pub size: Vec2,
}

impl FlipbookAsset {
    /// Checks every index, so that drawing need not.
    pub fn validate(&self) -> Result<(), String> {
        let is_whole = self.frames.iter().all(|frame| frame.page < self.pages.len())
            && self.frame_by_name.values().all(|frame| *frame < self.frames.len());
        is_whole.then_some(()).ok_or_else(|| "it names a page or a frame that it does not have".into())
    }
}

/// Shows one frame of a sprite sheet at a time. An Animator plays its clips.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Flipbook {
    /// An Aseprite file, a sheet's JSON or XML, an image with a grid, or the first of some numbered images.
    pub file: Handle<FlipbookAsset>,
    /// The frame that shows, counted from 0.
    #[field(min = 0)]
    pub frame: i64,
    /// The name of a frame to show instead, while none of the file's clips plays.
    pub still: Name,
    /// Multiplies the image.
    pub color: Color,
    /// The point that sits at the entity's position: (0, 0) is bottom left and (1, 1) is top right.
    #[field(precision = 2)]
    pub pivot: DVec2,
    /// Mirrors left and right.
    pub flip_x: bool,
    /// Mirrors top and bottom.
    pub flip_y: bool,
    /// Add brightens what is behind, as a glow does.
    pub blend: Blend,
    /// The file of the clip that plays. Clips key it, so that one graph can mix the clips of several files.
    #[field(hidden)]
    pub source: Handle<FlipbookAsset>,
}

impl Default for Flipbook {
    fn default() -> Self {
        Self {
            file: Handle::default(),
            frame: 0,
            still: Name::default(),
            color: Color::WHITE,
            pivot: DVec2::splat(0.5),
            flip_x: false,
            flip_y: false,
            blend: Blend::Normal,
            source: Handle::default(),
        }
    }
}

impl Flipbook {
    /// The sheet and the number of the frame that an entity shows.
    pub fn shown(world: &World, entity: Entity) -> Option<(&FlipbookAsset, usize)> {
        let own = world.get::<Self>(entity)?;
        let (sheet, frame) = match world.assets().get(own.source) {
            Some(sheet) => (sheet, own.frame),
            None => {
                let sheet = world.assets().get(own.file)?;
                if !own.still.is_empty() {
                    return Some((sheet, *sheet.frame_by_name.get(&own.still)?));
                }
                (sheet, world.leader_of(entity).and_then(|leader| world.get::<Self>(leader)).unwrap_or(own).frame)
            }
        };
        Some((sheet, (frame.max(0) as usize).min(sheet.frames.len().checked_sub(1)?)))
    }

    /// Why `still` shows nothing, if it does not.
    pub(crate) fn check_still(&self, assets: &Assets) -> Option<Refusal> {
        let names = &assets.get(self.file)?.frame_by_name;
        (!self.still.is_empty() && !names.contains_key(&self.still)).then(|| {
            let hint = did_you_mean(&self.still, names.keys().map(|name| &**name));
            Refusal::new("bad-value", format!("the file has no frame \"{}\"{hint}", self.still))
        })
    }

    fn area(&self, frame: &Frame) -> (Vec2, Vec2) {
        let mirror = Vec2::select(glam::BVec2::new(self.flip_x, self.flip_y), Vec2::NEG_ONE, Vec2::ONE);
        let shift = (self.pivot - 0.5).as_vec2() * frame.size;
        ((frame.area.0 - shift) * mirror, (frame.area.1 - shift) * mirror)
    }
}

struct FlipbookPainter;

impl Painter for FlipbookPainter {
    fn paint(&self, world: &World, entity: Entity, brush: &mut Brush) {
        let Some((flipbook, (sheet, frame))) = world.get::<Flipbook>(entity).zip(Flipbook::shown(world, entity)) else {
            return;
        };
        let frame = &sheet.frames[frame];
        let page = sheet.pages.get(frame.page).and_then(|page| world.assets().find(page, AssetKind::Image).ok());
        let Some(image) = page.map(FlatImage::Asset) else { return };
        let fill = Fill { image, color: flipbook.color.premultiplied(), blend: flipbook.blend, ..Fill::default() };
        brush.rectangle(&fill, flipbook.area(frame), frame.uv);
    }

    fn art(&self, world: &World, entity: Entity) -> Option<AssetId> {
        world.get::<Flipbook>(entity)?.file.id()
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.add_painted::<Flipbook>(FlipbookPainter);
}
