//! Culls and orders one view's sprites, models and groups.

use super::{DrawList, Item, ModelDraw, Parts, SpriteDraw, View, Viewpoint, lights};
use crate::asset::{Aabb, Alpha, AssetId, ModelAsset};
use crate::components::{Group, Layer, Model, Sprite};
use crate::pose::Pose;
use crate::world::Shown;
use crate::{Entity, World};
use glam::{DAffine3, DVec2, DVec3, Mat4, Vec3, Vec4};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

#[derive(Clone, Copy)]
enum Content {
    Item(Item),
    Group(Entity),
}

#[derive(Clone, Copy)]
struct Order {
    group: Option<Entity>,
    layer: i8,
    /// In perspective, solid models come first, gathered by asset so that they can be instanced.
    solid: Option<AssetId>,
    nearness: f64,
    rank: u32,
    content: u32,
}

impl Order {
    fn compare(&self, other: &Self) -> Ordering {
        let outer = |order: &Self| (order.group, order.layer, order.solid.is_none(), order.solid);
        let inner = |order: &Self| (order.rank, order.content);
        outer(self)
            .cmp(&outer(other))
            .then(self.nearness.total_cmp(&other.nearness))
            .then(inner(self).cmp(&inner(other)))
    }
}

/// Where a pose's bones are in the deformation rows, and a box around it.
type Deformed = (u32, Option<Aabb>);

#[derive(Default)]
pub(super) struct Scratch {
    orders: Vec<Order>,
    contents: Vec<Content>,
    pub rest_poses: FxHashMap<AssetId, Deformed>,
}

struct Builder<'a> {
    world: &'a World,
    viewpoint: &'a Viewpoint,
    /// The sides of the view, facing in.
    planes: [Vec4; 6],
    scratch: &'a mut Scratch,
}

impl DrawList {
    pub(super) fn add_view(&mut self, world: &World, viewpoint: &Viewpoint, aspect: f64) {
        let turned = DAffine3::from_mat3(viewpoint.world_from_view.matrix3.transpose());
        let clip_from_world = (viewpoint.camera.clip_from_view(aspect) * turned).as_mat4();
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        let planes = [w + x, w - x, w + y, w - y, z, w - z];
        let mut builder = Builder { world, viewpoint, planes, scratch: &mut self.scratch };
        builder.scratch.orders.clear();
        builder.scratch.contents.clear();
        builder.add_sprites();
        builder.add_models(&mut self.deformation);
        builder.add_groups();
        builder.scratch.orders.sort_unstable_by(Order::compare);
        let (first_item, first_light) = (self.items.len(), self.lights.len());
        builder.emit(None, &mut self.items);
        let ambient = lights::gather(world, viewpoint, &mut self.lights);
        let towards_eye = viewpoint.world_from_view.matrix3.z_axis.as_vec3();
        self.views.push(View {
            clip_from_world,
            flat_towards_eye: viewpoint.camera.is_orthographic().then_some(towards_eye),
            background: viewpoint.camera.background.premultiplied(),
            ambient,
            lights: first_light..self.lights.len(),
            items: first_item..self.items.len(),
        });
    }
}

fn first_rows(matrix: &Mat4) -> [Vec4; 3] {
    [matrix.row(0), matrix.row(1), matrix.row(2)]
}

fn deform(model: &ModelAsset, pose: &Pose, rows: &mut Vec<Vec4>) -> Deformed {
    let start = rows.len() as u32;
    let mut bounds = None::<Aabb>;
    for bone in &model.bones {
        let model_from_mesh = bone.model_from_mesh(&pose.joints);
        rows.extend(first_rows(&model_from_mesh));
        if let Some(moved) = bone.bounds.map(|local| local.transformed(&model_from_mesh)) {
            bounds = Some(bounds.map_or(moved, |so_far| so_far.union(moved)));
        }
    }
    rows.extend(pose.morphs.iter().map(|weight| Vec4::X * *weight));
    (start, bounds)
}

impl<'a> Builder<'a> {
    fn seen(&self, entity: Entity) -> Option<&'a Shown> {
        let shown = self.world.shown(entity);
        (shown.visible && self.viewpoint.layer.is_none_or(|layer| layer == i64::from(shown.layer))).then_some(shown)
    }

    fn eye(&self) -> DVec3 {
        self.viewpoint.world_from_view.translation
    }

    fn is_in_view(&self, centre: Vec3, reach: Vec3) -> bool {
        self.planes.iter().all(|plane| plane.dot(centre.extend(1.0)) + plane.truncate().abs().dot(reach) >= 0.0)
    }

    fn push(&mut self, entity: Entity, shown: &Shown, group: Option<Entity>, solid: Option<AssetId>, content: Content) {
        let (frame, is_sprite) = (&shown.world_from_local, matches!(content, Content::Item(Item::Sprite(_))));
        let offset = frame.translation - self.eye();
        // Upright sprites go by their plane, so that those in one plane keep their order from any angle.
        let nearness = match is_sprite
            && !self.viewpoint.camera.is_orthographic()
            && frame.matrix3.z_axis.truncate() == DVec2::ZERO
        {
            true => -offset.z.abs(),
            false => offset.dot(self.viewpoint.world_from_view.matrix3.z_axis),
        };
        // Adding zero makes -0 sort as 0. Solid models go front to back, so that hidden pixels are not shaded.
        let nearness = if solid.is_some() { -nearness } else { nearness } + 0.0;
        let (rank, index) = (self.world.rank(entity), self.scratch.contents.len() as u32);
        self.scratch.orders.push(Order { group, layer: shown.layer, solid, nearness, rank, content: index });
        self.scratch.contents.push(content);
    }

    fn sprite_draw(&self, sprite: &Sprite, frame: &DAffine3) -> SpriteDraw {
        let (first, second) = sprite.corners(self.world.assets());
        SpriteDraw {
            image: sprite.image.id(),
            corner: (frame.transform_point3(first.extend(0.0)) - self.eye()).as_vec3(),
            right: (frame.matrix3.x_axis * (second.x - first.x)).as_vec3(),
            up: (frame.matrix3.y_axis * (second.y - first.y)).as_vec3(),
            color: sprite.color.premultiplied(),
            blend: sprite.blend,
        }
    }

    fn mask_of(&self, entity: Entity) -> Option<SpriteDraw> {
        let sprite = self.world.get::<Group>(entity).filter(|group| group.mask).and(self.world.get(entity))?;
        Some(self.sprite_draw(sprite, &self.world.shown(entity).world_from_local))
    }

    fn add_sprites(&mut self) {
        for (entity, sprite) in self.world.all::<Sprite>() {
            let Some(shown) = self.seen(entity) else { continue };
            let draw = self.sprite_draw(sprite, &shown.world_from_local);
            let is_mask = shown.group == Some(entity) && self.mask_of(entity).is_some();
            if !is_mask
                && self.is_in_view(draw.corner + (draw.right + draw.up) / 2.0, (draw.right.abs() + draw.up.abs()) / 2.0)
            {
                self.push(entity, shown, shown.group, None, Content::Item(Item::Sprite(draw)));
            }
        }
    }

    fn add_models(&mut self, rows: &mut Vec<Vec4>) {
        for (entity, component) in self.world.all::<Model>() {
            let (Some(shown), Some(id)) = (self.seen(entity), component.file.id()) else { continue };
            let Some((model, pose)) = self.world.pose(entity) else { continue };
            let is_at_rest = std::ptr::eq(pose, model.rig.rest_pose());
            let (bones, bounds) = match is_at_rest {
                true => *self.scratch.rest_poses.entry(id).or_insert_with(|| deform(model, pose, rows)),
                false => deform(model, pose, rows),
            };
            let world_from_model =
                Mat4::from((DAffine3::from_translation(-self.eye()) * shown.world_from_local).as_affine3());
            let bounds = bounds.map(|bounds| bounds.transformed(&world_from_model));
            if !bounds.is_some_and(|bounds| self.is_in_view(bounds.centre(), bounds.size() / 2.0)) {
                rows.truncate(if is_at_rest { rows.len() } else { bones as usize });
                continue;
            }
            let (color, morphs) = (component.color.linear(), bones + 3 * model.bones.len() as u32);
            let world_from_model = first_rows(&world_from_model);
            let item = |parts| {
                Content::Item(Item::Model(ModelDraw { model: id, parts, world_from_model, color, bones, morphs }))
            };
            if color[3] < 1.0 {
                self.push(entity, shown, shown.group, None, item(Parts::AllBlended));
                continue;
            }
            let solid = (!self.viewpoint.camera.is_orthographic()).then_some(id);
            self.push(entity, shown, shown.group, solid, item(Parts::Solid));
            if model.materials.iter().any(|material| material.alpha == Alpha::Blend) {
                self.push(entity, shown, shown.group, None, item(Parts::Blended));
            }
        }
    }

    fn add_groups(&mut self) {
        for (entity, _) in self.world.all::<Group>() {
            let Some(shown) = self.seen(entity).filter(|shown| shown.group == Some(entity)) else { continue };
            let parent = self.world.parent(entity).filter(|_| self.world.get::<Layer>(entity).is_none());
            self.push(
                entity,
                shown,
                parent.and_then(|parent| self.world.shown(parent).group),
                None,
                Content::Group(entity),
            );
        }
    }

    fn emit(&self, group: Option<Entity>, items: &mut Vec<Item>) {
        let first = self.scratch.orders.partition_point(|order| order.group < group);
        for order in self.scratch.orders[first..].iter().take_while(|order| order.group == group) {
            match self.scratch.contents[order.content as usize] {
                Content::Item(item) => items.push(item),
                Content::Group(inner) => self.emit_group(inner, items),
            }
        }
    }

    fn emit_group(&self, group: Entity, items: &mut Vec<Item>) {
        let opacity = self.world.get::<Group>(group).map_or(1.0, |group| group.opacity as f32);
        let mask = self.mask_of(group);
        if opacity == 1.0 && mask.is_none() {
            self.emit(Some(group), items);
        } else if opacity > 0.0 {
            items.push(Item::BeginGroup);
            self.emit(Some(group), items);
            if items.pop_if(|last| *last == Item::BeginGroup).is_none() {
                items.push(Item::EndGroup { opacity, mask });
            }
        }
    }
}
