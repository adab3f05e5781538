//! Lottie animations. velato reads them and works out their shapes, and vello_cpu draws those into pictures.

#![warn(missing_docs)]

mod animation;
mod cache;
mod canvas;
mod layers;
mod mend;

use cache::Cache;
use myrio_runtime::asset::{AssetId, Handle, LottieAsset};
use myrio_runtime::components::Blend;
use myrio_runtime::draw::{Brush, Fill, FlatImage, Painter};
use myrio_runtime::glam::{BVec2, DVec2, Vec2};
use myrio_runtime::{Color, Entity, Fields, Registry, World};
use std::sync::{Arc, Mutex, PoisonError};

/// Shows a Lottie animation, as sharp as the screen is. An Animator plays its clips.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Lottie {
    /// A Lottie JSON file.
    pub file: Handle<LottieAsset>,
    /// The frame that shows, counted from 0.
    #[field(min = 0)]
    pub frame: i64,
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
    pub source: Handle<LottieAsset>,
}

impl Default for Lottie {
    fn default() -> Self {
        Self {
            file: Handle::default(),
            frame: 0,
            color: Color::WHITE,
            pivot: DVec2::splat(0.5),
            flip_x: false,
            flip_y: false,
            blend: Blend::Normal,
            source: Handle::default(),
        }
    }
}

impl Lottie {
    /// The file and the number of the frame that an entity shows.
    pub fn shown(world: &World, entity: Entity) -> Option<(&Arc<LottieAsset>, u32)> {
        let own = world.get::<Self>(entity)?;
        let leader = || world.leader_of(entity).and_then(|leader| world.get::<Self>(leader));
        let (asset, frame) = match world.assets().get(own.source) {
            Some(asset) => (asset, own.frame),
            None => (world.assets().get(own.file)?, leader().unwrap_or(own).frame),
        };
        Some((asset, frame.clamp(0, asset.frames.saturating_sub(1).into()) as u32))
    }

    /// The local positions of the picture's bottom left and top right corners.
    fn corners(&self, asset: &LottieAsset) -> (Vec2, Vec2) {
        let size = asset.size.as_vec2() * Vec2::select(BVec2::new(self.flip_x, self.flip_y), Vec2::NEG_ONE, Vec2::ONE);
        (-self.pivot.as_vec2() * size, (1.0 - self.pivot.as_vec2()) * size)
    }
}

#[derive(Default)]
struct LottiePainter(Mutex<Cache>);

impl Painter for LottiePainter {
    fn paint(&self, world: &World, entity: Entity, brush: &mut Brush) {
        let Some((lottie, (asset, frame))) = world.get::<Lottie>(entity).zip(Lottie::shown(world, entity)) else {
            return;
        };
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(image) = cache.picture(asset, frame, brush.pixels_per_unit()).map(FlatImage::Picture) else { return };
        let fill = Fill { image, color: lottie.color.premultiplied(), blend: lottie.blend, ..Fill::default() };
        brush.rectangle(&fill, lottie.corners(asset), (Vec2::Y, Vec2::X));
    }

    fn bounds(&self, world: &World, entity: Entity) -> Option<(Vec2, Vec2)> {
        let (one, other) = world.get::<Lottie>(entity)?.corners(Lottie::shown(world, entity)?.0);
        Some((one.min(other), one.max(other)))
    }

    fn art(&self, world: &World, entity: Entity) -> Option<AssetId> {
        world.get::<Lottie>(entity)?.file.id()
    }
}

/// Adds the [`Lottie`] component. The worlds made from this registry share their pictures.
pub fn register(registry: &mut Registry) {
    registry.add_painted::<Lottie>(LottiePainter::default());
}
