//! What is in front at a point of the screen. It tests what would be drawn, in that order, so the two agree.

use super::build::{Builder, Content, IN_ORDER, Scratch, clip_from_world};
use super::order::{Frustum, Order, Stage};
use super::sprites::Sighting;
use super::{FlatMesh, FlatRun, Item, Look, ModelDraw, Parts, SpriteDraw, Viewpoint};
use crate::asset::Topology;
use crate::components::Sprite;
use crate::sort::SmallSort;
use crate::{Entity, World, part};
use glam::{DVec2, DVec3, Mat4, Vec2, Vec3, Vec4};
use std::ops::RangeInclusive;

/// From the eye. Distances along it are depths in the view.
struct Ray {
    from: DVec3,
    along: DVec3,
    depths: RangeInclusive<f64>,
}

impl Ray {
    /// Where it meets the plane of a corner and two sides: the depth, and how far along each side.
    fn meet(&self, corner: Vec3, first: Vec3, second: Vec3) -> Option<(f64, DVec2)> {
        let (offset, first, second) = (self.from - corner.as_dvec3(), first.as_dvec3(), second.as_dvec3());
        let (across, back) = (self.along.cross(second), offset.cross(first));
        let found = DVec3::new(offset.dot(across), self.along.dot(back), second.dot(back)) / first.dot(across);
        (found.x >= 0.0 && found.y >= 0.0 && self.depths.contains(&found.z)).then_some((found.z, found.truncate()))
    }

    fn meet_sprite(&self, sprite: &SpriteDraw) -> Option<f64> {
        self.meet(sprite.corner, sprite.right, sprite.up)
            .filter(|(_, at)| at.max_element() <= 1.0)
            .map(|(depth, _)| depth)
    }

    fn meet_triangle(&self, [first, second, third]: [Vec3; 3]) -> Option<f64> {
        // The slack keeps a ray from slipping between two triangles.
        self.meet(first, second - first, third - first)
            .filter(|(_, at)| at.element_sum() <= 1.0 + 1e-6)
            .map(|(depth, _)| depth)
    }

    /// Wholly clear triangles do not count.
    fn meet_runs(&self, mesh: &FlatMesh, runs: &[FlatRun]) -> Option<f64> {
        let triangles = runs.iter().flat_map(|run| mesh.indices[run.indices.clone()].as_chunks::<3>().0);
        let mut triangles = triangles.map(|corners| corners.map(|index| &mesh.vertices[index as usize]));
        triangles.find_map(|corners| {
            self.meet_triangle(corners.map(|corner| corner.position)).filter(|_| corners[0].color != [0; 4])
        })
    }
}

impl FlatMesh {
    /// Whether a triangle that is not wholly clear lies over a point.
    pub fn covers(&self, point: Vec2) -> bool {
        let ray = Ray { from: point.as_dvec2().extend(1.0), along: DVec3::NEG_Z, depths: f64::MIN..=f64::MAX };
        ray.meet_runs(self, &self.runs).is_some()
    }
}

/// What a pixel holds so far: whose it is, and the depth that solids have left there.
struct Pixel {
    owner: Option<Entity>,
    solid_depth: f64,
}

fn from_rows(rows: &[Vec4]) -> Mat4 {
    Mat4::from_cols(rows[0], rows[1], rows[2], Vec4::W).transpose()
}

impl Builder<'_> {
    fn meet_model(&self, ray: &Ray, draw: &ModelDraw) -> Option<f64> {
        let (model, frame) = (draw.geometry.model(self.world.assets())?, from_rows(&draw.world_from_model));
        let rows = self.rows[draw.bones as usize..draw.morphs as usize].chunks_exact(3);
        let bones: Vec<_> = rows.map(|rows| frame * from_rows(rows)).collect();
        let morphs: Vec<_> = self.rows[draw.morphs as usize..draw.look_rows as usize].iter().map(|row| row.x).collect();
        let depths = model.parts.iter().filter_map(|part| {
            let mesh = Some(&model.meshes[part.mesh as usize]).filter(|mesh| mesh.topology == Topology::Triangles)?;
            let points: Vec<_> = model.posed_vertices(part, &bones, &morphs).collect();
            let triangles =
                mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| points[index as usize]));
            triangles.filter_map(|corners| ray.meet_triangle(corners)).reduce(f64::min)
        });
        depths.reduce(f64::min)
    }

    fn add_sprites_to_pick(&mut self) {
        let (world, may_be_fancy) = (self.world, self.may_be_fancy());
        for (entity, sprite) in world.all::<Sprite>() {
            match (self.sight(entity, sprite, may_be_fancy), world.shown(entity)) {
                (Sighting::Plain(_, draw), shown) => {
                    self.push(entity, shown, shown.group, IN_ORDER, Content::Sprite(draw))
                }
                (Sighting::Fancy, _) => self.add_fancy_sprite(entity),
                (Sighting::Nothing, _) => {}
            }
        }
    }

    fn trace(&self, group: Option<Entity>, ray: &Ray, pixel: &mut Pixel) {
        for content in Order::places_in(group, &self.scratch.orders).map(|place| self.scratch.orders[place].content()) {
            let (depth, parts) = match &self.scratch.contents[content] {
                Content::Group(_) if !part::groups() => continue,
                &Content::Group(inner) => {
                    let mask =
                        self.mask_of(inner).map(|sprite| self.sprite_draw(inner, sprite, self.world.shown(inner)));
                    if self.opacity_of(inner) > 0.0 && mask.is_none_or(|mask| ray.meet_sprite(&mask).is_some()) {
                        self.trace(Some(inner), ray, pixel);
                    }
                    continue;
                }
                Content::Sprite(sprite) => (ray.meet_sprite(sprite), None),
                &Content::Item(Item::Flat { first_run, end_run }) => {
                    (ray.meet_runs(self.flat, &self.flat.runs[first_run as usize..end_run as usize]), None)
                }
                Content::Item(Item::Model(draw)) if draw.parts != Parts::PlanarShadow && part::meshes() => {
                    (self.meet_model(ray, draw), Some(draw.parts))
                }
                Content::Item(_) => continue,
            };
            // An orthographic view lays everything down in order.
            if let Some(depth) =
                depth.filter(|depth| self.viewpoint.camera.is_orthographic() || *depth <= pixel.solid_depth)
            {
                pixel.owner = Some(self.scratch.owners[content]);
                pixel.solid_depth = if parts == Some(Parts::Solid) { depth } else { pixel.solid_depth };
            }
        }
    }
}

impl World {
    /// As of the latest step: the front one of the `wanted` entities whose art is at a point, in design coordinates.
    /// A sprite and a mask count as their rectangles, and particles do not count.
    pub fn pick(&self, at: DVec2, wanted: &dyn Fn(Entity) -> bool) -> Option<Entity> {
        let visible = Some(self.visible_area()).filter(|visible| visible.contains(at))?;
        for viewpoint in self.viewpoints().iter().rev() {
            let found = self.pick_from(viewpoint, visible.size(), (at - visible.centre()) / visible.size().y, wanted);
            if found.is_some() || viewpoint.camera.background.0[3] >= 1.0 {
                return found;
            }
        }
        None
    }

    /// The same for any view of that size. `across` is in its heights, from its centre.
    pub fn pick_from(
        &self,
        viewpoint: &Viewpoint,
        size: DVec2,
        across: DVec2,
        wanted: &dyn Fn(Entity) -> bool,
    ) -> Option<Entity> {
        /// In heights of the view. All that is further from the point is culled.
        const REACH: f64 = 0.001;
        let (camera, (from, along)) = (viewpoint.camera, viewpoint.ray(across));
        let ray =
            Ray { from, along, depths: if camera.is_orthographic() { -camera.far } else { camera.near }..=camera.far };
        let mut pixel = Pixel { owner: None, solid_depth: f64::INFINITY };
        self.gather_between(viewpoint, size, [across - REACH, across + REACH], wanted, &mut |gathered| {
            gathered.trace(None, &ray, &mut pixel)
        });
        pixel.owner
    }

    /// In the order of the hierarchy, those whose art may reach into a part of a view: its bottom left and top right.
    pub fn drawn_between(&self, viewpoint: &Viewpoint, size: DVec2, corners: [DVec2; 2]) -> Vec<Entity> {
        let mut owners = Vec::new();
        self.gather_between(viewpoint, size, corners, &|_| true, &mut |it| owners.clone_from(&it.scratch.owners));
        owners.small_sort_by_key(|owner| self.rank(*owner));
        owners.dedup();
        owners
    }

    fn gather_between(
        &self,
        viewpoint: &Viewpoint,
        size: DVec2,
        corners: [DVec2; 2],
        wanted: &dyn Fn(Entity) -> bool,
        read: &mut dyn FnMut(&Builder),
    ) {
        let clip_from_world = clip_from_world(&viewpoint.camera, viewpoint.world_from_view.matrix3, size.x / size.y);
        let [low, high] = corners.map(|corner| (corner * 2.0 * DVec2::new(size.y / size.x, 1.0)).as_vec2());
        let mut builder = Builder {
            world: self,
            viewpoint: *viewpoint,
            frustum: Frustum::around(&clip_from_world.as_mat4(), low, high),
            stage: Stage::Rest,
            sun: Vec3::NEG_Y,
            shadow: None,
            scratch: &mut Scratch::default(),
            rows: &mut Vec::new(),
            looks: &mut vec![Look::default()],
            casters: &mut Vec::new(),
            flat: &mut FlatMesh::default(),
            pixels_high: self.settings().design_size().y,
            wanted: Some(wanted),
        };
        builder.add_sprites_to_pick();
        builder.gather();
        read(&builder);
    }
}
