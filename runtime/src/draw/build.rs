//! Culls and orders one view's sprites, models and groups.

use super::meshes::Posed;
use super::order::{Frustum, Order, Stage};
use super::shadows::ShadowFit;
use super::{
    DrawList, FlatMesh, Geometry, Item, Look, ModelDraw, Parts, SpriteDraw, SpriteSheet, View, Viewpoint, lights,
};
use crate::asset::AssetId;
use crate::components::{Camera, Group, Layer};
use crate::sort::SmallSort;
use crate::world::Shown;
use crate::{Entity, World, part};
use glam::{DAffine3, DMat3, DMat4, DVec2, DVec3, Vec3, Vec4};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub(super) enum Content {
    Item(Item),
    Group(Entity),
    /// Only for picking. Those that are drawn are in a [`SpriteSheet`].
    Sprite(SpriteDraw),
}

#[derive(Default)]
pub(super) struct Scratch {
    pub orders: Vec<Order>,
    pub contents: Vec<Content>,
    /// Whose each content is. It is kept only for picking.
    pub owners: Vec<Entity>,
    pub rest_poses: FxHashMap<AssetId, Posed>,
    pub looks: FxHashMap<Look, u32>,
    /// The places in `orders` of an orthographic view's planar shadows.
    pub flat_shadows: Vec<usize>,
    pub viewpoints: Vec<(u32, Viewpoint)>,
}

pub(super) struct Builder<'a> {
    pub world: &'a World,
    pub viewpoint: Viewpoint,
    pub frustum: Frustum,
    pub stage: Stage,
    /// The way that planar shadows fall.
    pub sun: Vec3,
    pub shadow: Option<ShadowFit>,
    pub scratch: &'a mut Scratch,
    pub rows: &'a mut Vec<Vec4>,
    pub looks: &'a mut Vec<Look>,
    pub casters: &'a mut Vec<ModelDraw>,
    pub flat: &'a mut FlatMesh,
    pub pixels_high: f64,
    /// For picking: the only entities to add.
    pub wanted: Option<&'a dyn Fn(Entity) -> bool>,
}

impl DrawList {
    pub(super) fn add_view(&mut self, world: &World, viewpoint: &Viewpoint, aspect: f64) {
        let (first_item, first_light) = (self.items.len(), self.lights.len());
        self.sheets.resize_with(self.sheets.len().max(self.views.len() + 1), SpriteSheet::default);
        let sheet = &mut self.sheets[self.views.len()];
        let (mut environment, mut ambient, mut fog, mut shadow) = (None, Vec3::ZERO, None, None);
        if part::meshes() {
            (environment, fog) = (lights::environment(world, viewpoint), lights::fog(world, viewpoint));
            ambient = lights::gather(world, viewpoint, environment.is_some(), &mut self.lights);
            shadow = ShadowFit::new(&self.lights[first_light..], viewpoint, aspect);
        }
        let own_lights = &self.lights[first_light..];
        let clip_from_world = clip_from_world(&viewpoint.camera, viewpoint.world_from_view.matrix3, aspect).as_mat4();
        let mut builder = Builder {
            world,
            viewpoint: *viewpoint,
            frustum: Frustum::of(&clip_from_world),
            stage: Stage::Particles,
            sun: own_lights.iter().find(|light| light.range == 0.0).map_or(Vec3::NEG_Y, |light| light.direction),
            shadow,
            scratch: &mut self.scratch,
            rows: &mut self.deformation,
            looks: &mut self.looks,
            casters: &mut self.casters,
            flat: &mut self.flat,
            pixels_high: if self.pixels_high == 0 { world.settings().screen.1 } else { self.pixels_high }.into(),
            wanted: None,
        };
        let first_caster = builder.casters.len();
        builder.scratch.orders.clear();
        builder.scratch.contents.clear();
        if part::particles() {
            builder.add_particles(self.rehearsal);
        }
        builder.stage = Stage::Rest;
        builder.add_sprites(sheet, aspect);
        builder.gather();
        builder.emit(None, sheet, &mut self.items);
        let shadow = match builder.shadow {
            Some(fit) if part::meshes() => {
                builder.casters[first_caster..].small_sort_by_key(batch_of);
                fit.finish(first_caster..self.casters.len())
            }
            _ => None,
        };
        let towards_eye = viewpoint.world_from_view.matrix3.z_axis.as_vec3();
        self.views.push(View {
            clip_from_world,
            flat_towards_eye: viewpoint.camera.is_orthographic().then_some(towards_eye),
            background: viewpoint.camera.background.premultiplied(),
            eye: viewpoint.world_from_view.translation.as_vec3(),
            forward: -towards_eye,
            ambient,
            environment,
            fog,
            shadow,
            lights: first_light..self.lights.len(),
            items: first_item..self.items.len(),
        });
    }
}

/// For a camera at the origin, turned by `world_from_view`.
pub(super) fn clip_from_world(camera: &Camera, world_from_view: DMat3, aspect: f64) -> DMat4 {
    camera.clip_from_view(aspect) * DAffine3::from_mat3(world_from_view.transpose())
}

/// Equal for draws that can be instanced together. Solids sort before planar shadows.
pub(super) fn batch_of(draw: &ModelDraw) -> u64 {
    let geometry = match draw.geometry {
        Geometry::Model(id) => u64::from(id.0),
        Geometry::BuiltIn(built_in) => 1 << 32 | built_in as u64,
    };
    u64::from(draw.parts == Parts::PlanarShadow) << 62 | geometry << 28 | u64::from(draw.look)
}

/// The batch of whatever is drawn back to front.
pub(super) const IN_ORDER: u64 = u64::MAX;

impl<'a> Builder<'a> {
    /// Adds all that has a shape, but for sprites, and puts everything in drawing order.
    pub fn gather(&mut self) {
        self.add_painted();
        if part::meshes() {
            self.add_models_and_shapes();
        }
        self.add_groups();
        self.scratch.orders.sort_unstable();
    }

    #[inline]
    pub fn seen(&self, entity: Entity) -> Option<&'a Shown> {
        self.on_layer(entity).filter(|_| self.wanted.is_none_or(|wanted| wanted(entity)))
    }

    #[inline]
    fn on_layer(&self, entity: Entity) -> Option<&'a Shown> {
        let shown = self.world.shown(entity);
        (shown.visible && self.viewpoint.layer.is_none_or(|layer| layer == i64::from(shown.layer))).then_some(shown)
    }

    pub fn eye(&self) -> DVec3 {
        self.viewpoint.world_from_view.translation
    }

    #[inline(always)]
    pub fn is_in_view(&self, centre: Vec3, reach: Vec3) -> bool {
        self.frustum.meets(centre, reach)
    }

    /// Towards the eye.
    #[inline]
    pub fn nearness(&self, frame: &DAffine3, is_sprite: bool) -> f64 {
        let offset = frame.translation - self.eye();
        // Upright sprites go by their plane, so that those in one plane keep their order from any angle.
        match is_sprite && !self.viewpoint.camera.is_orthographic() && frame.matrix3.z_axis.truncate() == DVec2::ZERO {
            true => -offset.z.abs(),
            false => offset.dot(self.viewpoint.world_from_view.matrix3.z_axis),
        }
    }

    pub fn push(&mut self, entity: Entity, shown: &Shown, group: Option<Entity>, batch: u64, content: Content) {
        if self.world.lacks_art(entity) {
            return;
        }
        let is_sprite = match &content {
            Content::Item(Item::Model(draw)) => self.looks[draw.look as usize].is_sprite,
            Content::Item(_) | Content::Sprite(_) => true,
            Content::Group(_) => false,
        };
        let nearness = self.nearness(&shown.world_from_local, is_sprite);
        // Solid models go front to back, so that hidden pixels are not shaded.
        let nearness = if batch == IN_ORDER { nearness } else { -nearness };
        let order = Order::new(group, shown.layer, batch, nearness, self.world.rank(entity), self.stage);
        self.scratch.orders.push(order.of_content(self.scratch.contents.len()));
        self.scratch.contents.push(content);
        if self.wanted.is_some() {
            self.scratch.owners.push(entity);
        }
    }

    fn add_groups(&mut self) {
        if !part::groups() {
            return;
        }
        for (entity, _) in self.world.all::<Group>() {
            let Some(shown) = self.on_layer(entity).filter(|shown| shown.group == Some(entity)) else { continue };
            let parent = self.world.parent(entity).filter(|_| self.world.get::<Layer>(entity).is_none());
            self.push(
                entity,
                shown,
                parent.and_then(|parent| self.world.shown(parent).group),
                IN_ORDER,
                Content::Group(entity),
            );
        }
    }

    pub fn opacity_of(&self, group: Entity) -> f32 {
        self.world.get::<Group>(group).map_or(1.0, |group| group.opacity as f32)
    }

    /// Merges the group's part of the sheet with its other contents.
    fn emit(&mut self, group: Option<Entity>, sheet: &SpriteSheet, items: &mut Vec<Item>) {
        let mut sprites = Order::places_in(group, &sheet.orders);
        let run =
            |first: usize, end: usize| (first < end).then_some(Item::Sprites { first: first as u32, end: end as u32 });
        for place in Order::places_in(group, &self.scratch.orders) {
            let order = self.scratch.orders[place];
            let end =
                sprites.start + sheet.orders[sprites.clone()].partition_point(|sprite| Order::from(*sprite) < order);
            items.extend(run(std::mem::replace(&mut sprites.start, end), end));
            match self.scratch.contents[order.content()] {
                Content::Item(item) => items.push(item),
                Content::Group(inner) => self.emit_group(inner, sheet, items),
                Content::Sprite(_) => {}
            }
        }
        items.extend(run(sprites.start, sprites.end));
    }

    fn emit_group(&mut self, group: Entity, sheet: &SpriteSheet, items: &mut Vec<Item>) {
        if !part::groups() {
            return;
        }
        let opacity = self.opacity_of(group);
        if opacity == 1.0 && self.mask_of(group).is_none() {
            self.emit(Some(group), sheet, items);
        } else if opacity > 0.0 {
            items.push(Item::BeginGroup);
            self.emit(Some(group), sheet, items);
            if items.pop_if(|last| *last == Item::BeginGroup).is_none() {
                items.push(self.end_of_group(group, opacity));
            }
        }
    }
}
