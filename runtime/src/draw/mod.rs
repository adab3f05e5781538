//! The draw list: what a renderer is given. Building one only reads the world.
//!
//! Positions are relative to the view's eye, so that they stay precise however far it has travelled.

mod brush;
mod build;
mod flat;
mod lights;
mod look;
mod meshes;
mod order;
mod painting;
mod particles;
mod picking;
mod shadows;
mod shapes;
mod sheet;
mod sprites;
mod viewpoint;
pub mod wgsl;

pub use brush::{Brush, Patch};
pub use flat::{Fill, FlatImage, FlatMesh, FlatRun, FlatVertex, Painter, Picture};
pub use look::{Look, MOST_SHADER_IMAGES, Map};
pub use shapes::BuiltIn;
pub use sheet::SpriteSheet;
pub use viewpoint::Viewpoint;

use crate::asset::{Aabb, AssetId, Assets, Handle, ModelAsset};
use crate::components::{Blend, Shape, Sprite};
use crate::{Entity, World, part};
use glam::{DAffine3, DVec3, Mat4, Vec3, Vec4};
use std::{ops::Range, sync::Arc};

/// For one view. Past it, the lights nearest to the eye are kept.
pub const MOST_LIGHTS: usize = 8;
/// In texels.
pub const SHADOW_MAP_SIDE: u32 = 2048;

/// What one camera sees.
#[derive(Clone, Debug)]
pub struct View {
    /// For positions that are relative to the eye. Depth is 1 at the near plane and 0 at the far one.
    pub clip_from_world: Mat4,
    /// For an orthographic view, the direction towards the eye. Its items are layered in order, as in 2D.
    pub flat_towards_eye: Option<Vec3>,
    /// Premultiplied. It is laid over earlier views.
    pub background: [f32; 4],
    /// Where the eye is in the world, and the way that it looks. Only shaders and shadows need them.
    pub eye: Vec3,
    /// A unit vector, along the camera's -z.
    pub forward: Vec3,
    /// The sum of its ambient lights: linear, times their intensities.
    pub ambient: Vec3,
    /// The first visible Environment on its layer.
    pub environment: Option<EnvironmentDraw>,
    /// The first visible Fog on its layer.
    pub fog: Option<FogDraw>,
    /// `None` unless one of its lights casts shadows.
    pub shadow: Option<ShadowDraw>,
    /// In [`DrawList::lights`].
    pub lights: Range<usize>,
    /// In [`DrawList::items`].
    pub items: Range<usize>,
}

/// The light that reaches a view's models from all around.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EnvironmentDraw {
    /// Sky, horizon and ground: linear, times the intensity. With a panorama they are white, and multiply it.
    pub colors: [Vec3; 3],
    /// An image of the whole surroundings.
    pub panorama: Option<AssetId>,
    /// The panorama's turn about y, in radians.
    pub turn: f32,
}

/// A view's fog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FogDraw {
    /// In gamma space, and not premultiplied.
    pub color: [f32; 4],
    /// The distance from the eye at which it begins.
    pub start: f32,
    /// The distance at which it is thickest.
    pub end: f32,
}

/// A view's shadow map, which is [`SHADOW_MAP_SIDE`] texels square.
#[derive(Clone, Debug, PartialEq)]
pub struct ShadowDraw {
    /// Among the view's own lights.
    pub light: usize,
    /// Takes positions that are relative to the eye into the light's clip space.
    pub clip_from_world: Mat4,
    /// The width of a texel in the world, for each unit of clip w.
    pub texel: f32,
    /// The depth in the view at which shadows have faded out.
    pub distance: f32,
    /// In [`DrawList::casters`].
    pub casters: Range<usize>,
}

/// A directional, point or spot light. Ambient ones are summed in the [`View`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LightDraw {
    /// Linear, times the intensity.
    pub color: Vec3,
    /// From the view's eye.
    pub position: Vec3,
    /// The way that it shines, as a unit vector.
    pub direction: Vec3,
    /// 0 for a directional light.
    pub range: f32,
    /// The cosines at which a spot light begins to fade and has faded.
    pub cone: Option<(f32, f32)>,
    /// How far its shadows reach, if it asks for any.
    pub shadow_distance: Option<f32>,
    /// Its place in the hierarchy, which settles ties.
    rank: u32,
}

/// One picture, on a parallelogram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteDraw {
    /// `None` for a plain rectangle.
    pub image: Option<AssetId>,
    /// The image's bottom left corner, and its sides from there.
    pub corner: Vec3,
    /// From the corner to the image's bottom right.
    pub right: Vec3,
    /// From the corner to the image's top left.
    pub up: Vec3,
    /// Premultiplied in gamma space.
    pub color: [f32; 4],
    /// How it joins what is behind it.
    pub blend: Blend,
}

/// Which of a model's parts an item draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    /// Those that are not see-through.
    Solid,
    /// Those that are see-through.
    Blended,
    /// The model as a whole is see-through.
    AllBlended,
    /// The solid parts, flattened by the matrix, in one colour that is in gamma space.
    PlanarShadow,
}

/// The meshes that a [`ModelDraw`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Geometry {
    /// A model of the world's assets.
    Model(AssetId),
    /// A Shape's, or that of a sprite with a Material.
    BuiltIn(BuiltIn),
}

impl Geometry {
    /// `None` if the asset is not there, or is no model.
    pub fn model(self, assets: &Assets) -> Option<&Arc<ModelAsset>> {
        match self {
            Self::Model(id) => assets.get(Handle::new(id)),
            Self::BuiltIn(built_in) if part::meshes() => Some(built_in.model()),
            Self::BuiltIn(_) => None,
        }
    }
}

/// One posed model or shape. Its matrix gives positions that are relative to the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelDraw {
    /// Draws that share this and their look can be instanced.
    pub geometry: Geometry,
    /// A model with solid and see-through parts is drawn once for each.
    pub parts: Parts,
    /// The first three rows.
    pub world_from_model: [Vec4; 3],
    /// Linear.
    pub color: [f32; 4],
    /// Where its bones begin in [`DrawList::deformation`], three rows for each.
    pub bones: u32,
    /// Where its morph weights begin there, one in the x of each row.
    pub morphs: u32,
    /// Its place in [`DrawList::looks`].
    pub look: u32,
    /// Where its material's numbers begin among the deformation rows, if it has a look.
    pub look_rows: u32,
}

/// One step of drawing a view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    /// Rows of the view's sheet, in [`DrawList::sheets`].
    Sprites {
        /// The first row.
        first: u32,
        /// The row after the last.
        end: u32,
    },
    /// A Model, a Shape, or a sprite that has a Material.
    Model(ModelDraw),
    /// Runs of [`DrawList::flat`].
    Flat {
        /// In [`FlatMesh::runs`].
        first_run: u32,
        /// The run after the last.
        end_run: u32,
    },
    /// The items up to the matching end go into a picture of their own.
    BeginGroup,
    /// Lays that picture over what was there, through the mask's alpha if there is one.
    EndGroup {
        /// From 0 to 1, for the picture as a whole.
        opacity: f32,
        /// Nothing of the group shows outside it.
        mask: Option<SpriteDraw>,
    },
    /// Lays it down through the alpha of runs of [`DrawList::flat`] instead.
    EndGroupThrough {
        /// In [`FlatMesh::runs`].
        first_run: u32,
        /// The run after the last.
        end_run: u32,
    },
}

/// Keep one and build it again each frame: it reuses its memory, and the sprites that have not changed.
#[derive(Default)]
pub struct DrawList {
    /// In drawing order, each over those before it.
    pub views: Vec<View>,
    /// One for each view, and perhaps some that are spare.
    pub sheets: Vec<SpriteSheet>,
    /// In drawing order.
    pub items: Vec<Item>,
    /// Those of every view, with at most [`MOST_LIGHTS`] for each.
    pub lights: Vec<LightDraw>,
    /// Rows of numbers for shaders to read: bones, morph weights and the numbers of materials.
    pub deformation: Vec<Vec4>,
    /// Each is there once. The first changes nothing, and is that of whatever has no Material.
    pub looks: Vec<Look>,
    /// What is drawn into shadow maps.
    pub casters: Vec<ModelDraw>,
    /// The world's time in seconds. It starts again each hour, to stay precise.
    pub time: f32,
    /// What painters have painted.
    pub flat: FlatMesh,
    /// For the host to set: the target's height, so that text and vector art are sharp. 0 for the design screen's.
    pub pixels_high: u32,
    /// For an editor to set: an emitter to show as it would be after so many seconds, whatever the world's time.
    pub rehearsal: Option<(Entity, f64)>,
    scratch: build::Scratch,
}

impl DrawList {
    /// What the world's own cameras see, on a screen of this width over height.
    pub fn build(&mut self, world: &World, aspect: f64) {
        self.clear(world);
        let mut viewpoints = std::mem::take(&mut self.scratch.viewpoints);
        world.list_viewpoints(&mut viewpoints);
        viewpoints.drain(..).for_each(|(_, viewpoint)| self.add_view(world, &viewpoint, aspect));
        self.scratch.viewpoints = viewpoints;
    }

    /// The plain sprites that a view draws, in order.
    pub fn sprites_of(&self, view: usize) -> impl Iterator<Item = SpriteDraw> {
        let SpriteSheet { sprites, shift, .. } = &self.sheets[view];
        let rows = self.items[self.views[view].items.clone()].iter().flat_map(|item| match *item {
            Item::Sprites { first, end } => &sprites[first as usize..end as usize],
            _ => &[],
        });
        rows.map(|sprite| SpriteDraw { corner: sprite.corner + *shift, ..*sprite })
    }

    /// The same for a target of this many pixels, as the world's screen and fit have it.
    /// If there are bars, returns the part of the target to draw in: x, y, width and height.
    pub fn build_fitted(&mut self, world: &World, target: [u32; 2]) -> Option<[u32; 4]> {
        let picture = world.picture_in(glam::UVec2::from(target).as_dvec2());
        let (corner, size, visible) = (picture.low.as_uvec2(), picture.size().as_uvec2(), world.visible_size());
        self.pixels_high = size.y;
        self.build(world, visible.x / visible.y);
        (size.to_array() != target).then_some([corner.x, corner.y, size.x, size.y])
    }

    /// As [`DrawList::build`], through one camera of the caller's in place of the world's.
    pub fn build_from(&mut self, world: &World, viewpoint: &Viewpoint, aspect: f64) {
        self.clear(world);
        self.add_view(world, viewpoint, aspect);
    }

    fn clear(&mut self, world: &World) {
        self.views.clear();
        self.items.clear();
        self.lights.clear();
        self.deformation.clear();
        self.looks.clear();
        self.looks.push(Look::default());
        self.casters.clear();
        self.flat.clear();
        self.time = (world.time().seconds() % 3600.0) as f32;
        self.scratch.rest_poses.clear();
        self.scratch.looks.clear();
    }
}

impl World {
    /// As of the latest step: where an entity is drawn, and on which layer. `None` if it is hidden.
    pub fn drawn_at(&self, entity: Entity) -> Option<(&DAffine3, i64)> {
        let shown = self.shown(entity);
        (shown.visible && self.contains(entity)).then_some((&shown.world_from_local, shown.layer.into()))
    }

    /// A box, in the entity's own space, around all that it draws.
    pub fn local_bounds(&self, entity: Entity) -> Option<Aabb> {
        let corners = self.get::<Sprite>(entity).map(|sprite| self.sprite_corners(entity, sprite));
        let sprite = corners.and_then(|(first, second)| {
            Aabb::around([first, second].map(|corner| DVec3::from((corner, 0.0)).as_vec3()))
        });
        let model = self.pose(entity).and_then(|(model, pose)| model.loose_bounds(&pose.joints));
        let shape = self.get::<Shape>(entity).map(|shape| shape.kind.stretched().1.bounds);
        sprite
            .into_iter()
            .chain(model)
            .chain(shape)
            .chain(Aabb::around(self.painted_extent(entity)))
            .reduce(Aabb::union)
    }
}
