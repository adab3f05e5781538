//! Adds whatever is drawn as a mesh: models, shapes, and sprites that have a material.

use super::build::{Builder, Content, IN_ORDER, batch_of};
use super::shapes::Stretch;
use super::{BuiltIn, Geometry, Item, ModelDraw, Parts, look, shadows};
use crate::asset::{Aabb, Alpha, Handle, ModelAsset, ShaderAsset};
use crate::components::{Depth, Model, PlanarShadow, Shape, Sprite};
use crate::pose::Pose;
use crate::world::Shown;
use crate::{Color, Entity};
use glam::{DAffine3, Mat3, Mat4, Vec4};

/// Where a pose's bones and morph weights are in the rows, and a box around it.
#[derive(Clone, Copy)]
pub(super) struct Posed {
    bones: u32,
    morphs: u32,
    bounds: Option<Aabb>,
}

struct Body<'a> {
    geometry: Geometry,
    model: &'a ModelAsset,
    posed: Posed,
    color: Color,
    casts_shadow: bool,
    sprite: Option<&'a Sprite>,
    /// Which of these the world has at all, so that one without them looks nothing up.
    extras: Extras,
}

#[derive(Clone, Copy)]
struct Extras {
    materials: bool,
    planar_shadows: bool,
}

fn first_rows(matrix: &Mat4) -> [Vec4; 3] {
    [matrix.row(0), matrix.row(1), matrix.row(2)]
}

fn deform(model: &ModelAsset, pose: &Pose, rows: &mut Vec<Vec4>) -> Posed {
    let bones = rows.len() as u32;
    let mut bounds = None::<Aabb>;
    for bone in &model.bones {
        let model_from_mesh = bone.model_from_mesh(&pose.joints);
        rows.extend(first_rows(&model_from_mesh));
        if let Some(moved) = bone.bounds.map(|local| local.transformed(&model_from_mesh)) {
            bounds = Some(bounds.map_or(moved, |so_far| so_far.union(moved)));
        }
    }
    let morphs = rows.len() as u32;
    rows.extend(pose.morphs.iter().map(|weight| Vec4::X * *weight));
    Posed { bones, morphs, bounds }
}

fn stretch(built_in: BuiltIn, Stretch { scale, offsets, swell, bounds }: Stretch, rows: &mut Vec<Vec4>) -> Posed {
    let bones = rows.len() as u32;
    for offset in &offsets[..built_in.model().bones.len()] {
        rows.extend(first_rows(&Mat4::from_mat3_translation(Mat3::from_diagonal(scale), *offset)));
    }
    let morphs = rows.len() as u32;
    rows.extend((built_in == BuiltIn::Torus).then_some(Vec4::X * swell));
    Posed { bones, morphs, bounds: Some(bounds) }
}

impl Builder<'_> {
    pub fn add_models_and_shapes(&mut self) {
        let world = self.world;
        let extras =
            Extras { materials: world.has_materials(), planar_shadows: world.all::<PlanarShadow>().next().is_some() };
        let first = self.scratch.orders.len();
        for (entity, &Model { file, color, casts_shadow }) in world.all::<Model>() {
            let (Some(shown), Some(id)) = (self.seen(entity), file.id()) else { continue };
            let Some((model, pose)) = world.pose(entity) else { continue };
            let is_at_rest = std::ptr::eq(pose, model.rig.rest_pose());
            let posed = match is_at_rest {
                true => *self.scratch.rest_poses.entry(id).or_insert_with(|| deform(model, pose, self.rows)),
                false => deform(model, pose, self.rows),
            };
            let body = Body { geometry: Geometry::Model(id), model, posed, color, casts_shadow, sprite: None, extras };
            if !self.add_body(entity, shown, &body) && !is_at_rest {
                self.rows.truncate(posed.bones as usize);
            }
        }
        for (entity, &Shape { kind, color, casts_shadow }) in world.all::<Shape>() {
            let Some(shown) = self.seen(entity) else { continue };
            let (built_in, measures) = kind.stretched();
            let (geometry, posed) = (Geometry::BuiltIn(built_in), stretch(built_in, measures, self.rows));
            let body = Body { geometry, model: built_in.model(), posed, color, casts_shadow, sprite: None, extras };
            if !self.add_body(entity, shown, &body) {
                self.rows.truncate(posed.bones as usize);
            }
        }
        self.lift_flat_shadows(first);
    }

    pub fn add_sprite_with_material(&mut self, entity: Entity, shown: &Shown, sprite: &Sprite) {
        let built_in = if self.moves_vertices(entity) { BuiltIn::SpriteGrid } else { BuiltIn::Sprite };
        let (first, second) = self.world.sprite_corners(entity, sprite);
        let posed = stretch(built_in, Stretch::of_sprite(first.as_vec2(), second.as_vec2()), self.rows);
        let body = Body {
            geometry: Geometry::BuiltIn(built_in),
            model: built_in.model(),
            posed,
            color: sprite.color,
            casts_shadow: true,
            sprite: Some(sprite),
            extras: Extras { materials: true, planar_shadows: false },
        };
        if !self.add_body(entity, shown, &body) {
            self.rows.truncate(posed.bones as usize);
        }
    }

    fn moves_vertices(&self, entity: Entity) -> bool {
        let shader = self.world.material_layers(entity).and_then(|layers| layers.shader());
        let code = shader.and_then(|id| self.world.assets().get(Handle::<ShaderAsset>::new(id))?.code.as_ref());
        code.is_some_and(|code| code.has_vertex)
    }

    fn sees(&self, bounds: Aabb) -> bool {
        self.is_in_view(bounds.centre(), bounds.size() / 2.0)
    }

    /// Returns whether it, or a shadow of it, may be seen.
    fn add_body(&mut self, entity: Entity, shown: &Shown, body: &Body) -> bool {
        let Some(mut local) = body.posed.bounds else { return false };
        if body.extras.materials && self.moves_vertices(entity) {
            let margin = local.size().max_element() / 2.0;
            local = Aabb { min: local.min - margin, max: local.max + margin };
        }
        let world_from_model =
            Mat4::from((DAffine3::from_translation(-self.eye()) * shown.world_from_local).as_affine3());
        let is_seen = self.sees(local.transformed(&world_from_model));
        let cast =
            self.shadow.as_ref().filter(|_| body.casts_shadow).and_then(|fit| fit.reach_of(local, &world_from_model));
        let planar = body.extras.planar_shadows.then(|| self.world.get::<PlanarShadow>(entity)).flatten();
        let planar = planar.and_then(|planar| {
            let flattened = shadows::flattening(self.world, planar, self.eye(), self.sun)? * world_from_model;
            self.sees(local.transformed(&flattened)).then_some((flattened, planar.color))
        });
        if !is_seen && cast.is_none() && planar.is_none() {
            return false;
        }
        let look_rows = self.rows.len() as u32;
        let look = if body.extras.materials { self.look_of(entity, body.sprite) } else { 0 };
        let draw = ModelDraw {
            geometry: body.geometry,
            parts: Parts::Solid,
            world_from_model: first_rows(&world_from_model),
            color: shown.tinted(body.color).linear(),
            bones: body.posed.bones,
            morphs: body.posed.morphs,
            look,
            look_rows,
        };
        let is_solid = draw.color[3] >= 1.0 && self.looks[look as usize].blends() != Some(true);
        if let Some((fit, reach)) = self.shadow.as_mut().zip(cast).filter(|_| is_solid) {
            fit.include(reach);
            self.casters.push(draw);
        }
        if let Some((flattened, Color(mut color))) = planar {
            color[3] *= body.color.0[3];
            let (world_from_model, color) = (first_rows(&flattened), color.map(|channel| channel as f32));
            self.push_planar_shadow(
                entity,
                shown,
                ModelDraw { parts: Parts::PlanarShadow, world_from_model, color, ..draw },
            );
        }
        if is_seen {
            self.push_parts(entity, shown, body.model, draw, is_solid);
        }
        true
    }

    fn look_of(&mut self, entity: Entity, sprite: Option<&Sprite>) -> u32 {
        let is_flat = self.viewpoint.camera.is_orthographic();
        let Some(look) = look::of(self.world, entity, sprite, is_flat, self.rows) else { return 0 };
        *self.scratch.looks.entry(look).or_insert_with(|| {
            self.looks.push(look);
            self.looks.len() as u32 - 1
        })
    }

    fn push_parts(&mut self, entity: Entity, shown: &Shown, model: &ModelAsset, draw: ModelDraw, is_solid: bool) {
        let item = |parts| Content::Item(Item::Model(ModelDraw { parts, ..draw }));
        if !is_solid {
            return self.push(entity, shown, shown.group, IN_ORDER, item(Parts::AllBlended));
        }
        let look = &self.looks[draw.look as usize];
        let has_blended = look.blends().is_none() && model.materials.iter().any(|part| part.alpha == Alpha::Blend);
        // Only what leaves its depth behind can be drawn out of order.
        let is_gathered =
            !self.viewpoint.camera.is_orthographic() && matches!(look.depth, Depth::Auto | Depth::TestAndWrite);
        self.push(entity, shown, shown.group, if is_gathered { batch_of(&draw) } else { IN_ORDER }, item(Parts::Solid));
        if has_blended {
            self.push(entity, shown, shown.group, IN_ORDER, item(Parts::Blended));
        }
    }

    fn push_planar_shadow(&mut self, entity: Entity, shown: &Shown, draw: ModelDraw) {
        let is_flat = self.viewpoint.camera.is_orthographic();
        self.scratch.flat_shadows.extend(is_flat.then_some(self.scratch.orders.len()));
        let batch = if is_flat { IN_ORDER } else { batch_of(&draw) };
        self.push(entity, shown, shown.group, batch, Content::Item(Item::Model(draw)));
    }

    /// An orthographic view draws solids in order too, and a shadow must come after whichever of them is its ground.
    fn lift_flat_shadows(&mut self, first_mesh: usize) {
        let (orders, shadows) = (&mut self.scratch.orders, &mut self.scratch.flat_shadows);
        if !shadows.is_empty() {
            let nearest = orders[first_mesh..].iter().map(|order| order.nearness).fold(i64::MIN, i64::max);
            shadows.drain(..).for_each(|index| orders[index].lift_to(nearest));
        }
    }
}
