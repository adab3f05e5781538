//! What only the editor draws: the grid, the design screen, blocks, detectors, lights and the selection.

use super::camera::Lens;
use crate::app::theme::{self, tokens};
use crate::app::words::tr;
use egui::{Align2, Color32, Pos2, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;
use glam::{DAffine3, DVec2, DVec3};
use myrio_runtime::canvas::Particles;
use myrio_runtime::components::{Block, Camera, Detector, Light, LightKind};
use myrio_runtime::{Entity, World, draw::Viewpoint};

const MOST_OUTLINED: usize = 1000;
/// Each is up to a hundred lines.
const MOST_COLLIDERS: usize = 200;

pub struct Overlay<'a> {
    pub ui: &'a Ui,
    pub lens: Lens,
    pub world: &'a World,
}

/// A detector is labelled only if no other is this near on the screen.
const TAG_ROOM: egui::Vec2 = vec2(100.0, 18.0);

pub(super) fn rectangle(frame: &DAffine3, min: DVec2, max: DVec2, z: f64) -> [DVec3; 4] {
    [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
        .map(|corner| frame.transform_point3(corner.extend(z)))
}

/// What each camera shows of the design screen: at z = 0 for a flat one, and a little way ahead for the others.
pub fn screens(world: &World) -> Vec<(Viewpoint, [DVec3; 4])> {
    let mut viewpoints: Vec<_> = world.all::<Camera>().filter_map(|(entity, _)| world.viewpoint(entity)).collect();
    if viewpoints.is_empty() && world.all::<Block>().next().is_none() {
        viewpoints.push(world.screen_viewpoint());
    }
    let corners = |viewpoint: Viewpoint| {
        let eye = viewpoint.world_from_view.translation;
        let distance = if viewpoint.camera.is_orthographic() { eye.z } else { (eye.length() * 0.25).max(1.0) };
        let half = world.settings().design_size() / world.visible_size().y * viewpoint.camera.height_at(distance) / 2.0;
        (viewpoint, rectangle(&viewpoint.world_from_view, -half, half, -distance))
    };
    viewpoints.into_iter().map(corners).collect()
}

/// In a scene with 2D layers behind or over a 3D one, that one. It is seldom to their scale, so the 3D view leaves them out.
pub fn solid_layer(world: &World) -> Option<i64> {
    let viewpoints = || world.all::<Camera>().filter_map(|(entity, _)| world.viewpoint(entity));
    let layer = viewpoints().find(|it| !it.camera.is_orthographic())?.layer?;
    viewpoints()
        .all(|it| it.camera.is_orthographic() == (it.layer != Some(layer)))
        .then_some(layer)
        .filter(|_| viewpoints().count() > 1)
}

pub fn blocks(world: &World) -> impl Iterator<Item = [DVec3; 4]> {
    // Under a 3D camera, the design's height means nothing.
    let height = if solid_layer(world).is_some() { 0.0 } else { f64::from(world.settings().screen.1) };
    world.all::<Block>().map(move |(entity, block)| {
        rectangle(&world.world_from_local(entity), DVec2::ZERO, DVec2::new(block.width, height), 0.0)
    })
}

/// The corners of an entity's art, in the world.
pub fn corners(world: &World, entity: Entity) -> Option<[DVec3; 8]> {
    let (frame, _) = world.drawn_at(entity)?;
    Some(world.local_bounds(entity)?.corners().map(|corner| frame.transform_point3(corner.as_dvec3())))
}

impl Overlay<'_> {
    pub(super) fn painter(&self) -> egui::Painter {
        self.ui.painter_at(self.lens.rect)
    }

    pub(super) fn line(&self, from: DVec3, to: DVec3, stroke: impl Into<Stroke>) {
        self.lens.segment(from, to).map(|ends| self.painter().line_segment(ends, stroke));
    }

    pub(super) fn outline(&self, corners: [DVec3; 4], stroke: Stroke) {
        (0..4).for_each(|side| self.line(corners[side], corners[(side + 1) % 4], stroke));
    }

    pub(super) fn ring(&self, centre: DVec3, one: DVec3, other: DVec3, stroke: Stroke) {
        let point = |step: u8| DVec2::from_angle(f64::from(step) / 48.0 * std::f64::consts::TAU);
        let point = |step| centre + one * point(step).x + other * point(step).y;
        (0..48).for_each(|step| self.line(point(step), point(step + 1), stroke));
    }

    pub(super) fn tag(&self, at: Pos2, anchor: Align2, text: String, color: Color32) {
        let (painter, galley) = (self.painter(), self.painter().layout_no_wrap(text, theme::font(), color));
        let rect = anchor.anchor_size(at, galley.size());
        painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), theme::CORNER, tokens(self.ui).well.gamma_multiply(0.85));
        painter.galley(rect.min, galley, color);
    }

    /// Under the scene.
    pub fn paint_behind(&self) {
        let (camera, tokens) = (self.lens.camera, tokens(self.ui));
        self.painter().rect_filled(self.lens.rect, 0, tokens.well);
        let step = 10f64.powf((camera.height / 3.0).log10().floor());
        let (up, up_axis) = if camera.is_flat { (DVec3::Y, 1) } else { (DVec3::Z, 2) };
        let reach = if camera.is_flat {
            (camera.height * f64::from(self.lens.rect.aspect_ratio().max(1.0)) / step / 2.0).ceil().min(200.0) + 1.0
        } else {
            30.0
        };
        let middle = (camera.target * (DVec3::X + up) / step).round();
        for (across, along, axis) in [(DVec3::X, up, up_axis), (up, DVec3::X, 0)] {
            for offset in -(reach as i32)..=reach as i32 {
                let centre = middle + across * f64::from(offset);
                let color = if centre.dot(across) == 0.0 {
                    tokens.axes[axis].gamma_multiply(0.5)
                } else {
                    tokens.line.gamma_multiply(if centre.dot(across) % 10.0 == 0.0 { 0.9 } else { 0.35 })
                };
                self.line((centre - along * reach) * step, (centre + along * reach) * step, (1.0, color));
            }
        }
        for (viewpoint, corners) in screens(self.world)
            .into_iter()
            .filter(|(viewpoint, _)| camera.is_flat && viewpoint.camera.is_orthographic())
        {
            let [r, g, b, a] = viewpoint.camera.background.to_bytes();
            let points = corners.into_iter().filter_map(|corner| self.lens.project(corner)).collect();
            self.painter().add(egui::Shape::convex_polygon(
                points,
                Color32::from_rgba_unmultiplied(r, g, b, a),
                Stroke::NONE,
            ));
        }
    }

    /// Over the scene. Returns the markers that can be clicked.
    pub fn paint_over(
        &self,
        is_in_own_space: bool,
        device: &str,
        selected: impl Iterator<Item = Entity>,
    ) -> Vec<(Pos2, Entity)> {
        let (tokens, world) = (tokens(self.ui), self.world);
        let (width, height) = world.settings().screen;
        // Without a camera, the design screen means nothing to a 3D scene, or to a prefab that is edited in place.
        let has_screen = (self.lens.camera.is_flat && is_in_own_space) || world.all::<Camera>().next().is_some();
        let is_shown =
            |(it, _): &(Viewpoint, _)| has_screen && self.lens.camera.layer.is_none_or(|own| it.layer == Some(own));
        for (viewpoint, corners) in screens(world).into_iter().filter(is_shown) {
            self.outline(corners, Stroke::new(1.5, tokens.text.gamma_multiply(0.85)));
            viewpoint.camera.is_orthographic().then(|| self.paint_device(corners, device));
            if !viewpoint.camera.is_orthographic() {
                corners
                    .into_iter()
                    .for_each(|corner| self.line(viewpoint.world_from_view.translation, corner, (1.0, tokens.weak)));
            } else if let Some(at) = self.lens.project(corners[3]) {
                self.tag(
                    at + vec2(4.0, -4.0),
                    Align2::LEFT_BOTTOM,
                    tr!("Screen {width} × {height}", width, height),
                    tokens.weak,
                );
            }
        }
        blocks(world).for_each(|corners| self.outline(corners, Stroke::new(1.0, tokens.detector.gamma_multiply(0.8))));
        let mut markers = Vec::new();
        let mut mark = |entity: Entity, symbol: &str, color: Color32| {
            self.lens.camera.shows(world, entity).then_some(())?;
            let at =
                self.lens.project(world.drawn_at(entity)?.0.translation).filter(|at| self.lens.rect.contains(*at))?;
            // Emitters are many, and sit on the art.
            if symbol == icon::SPARKLE
                && !self.ui.rect_contains_pointer(egui::Rect::from_center_size(at, vec2(40.0, 40.0)))
            {
                self.painter().circle(at, 3.0, color, (1.0, tokens.on_accent));
            } else {
                self.painter().circle_filled(at, 10.0, color);
                self.painter().text(at, Align2::CENTER_CENTER, symbol, theme::font(), tokens.on_accent);
            }
            markers.push((at, entity));
            Some(at)
        };
        let places: Vec<_> = world
            .all::<Detector>()
            .filter_map(|(entity, _)| self.lens.project(world.drawn_at(entity)?.0.translation))
            .collect();
        let is_crowded = |at: &Pos2| {
            places.iter().filter(|other| ((**other - *at).abs() - TAG_ROOM).max_elem() < 0.0).nth(1).is_some()
        };
        for (entity, detector) in world.all::<Detector>() {
            let origin = world.world_from_local(entity).translation;
            self.lens
                .camera
                .layer
                .is_none()
                .then(|| self.line(origin.with_y(0.0), origin.with_y(height.into()), (1.0, tokens.detector)));
            let state = if detector.play.is_empty() { String::new() } else { format!("{} · ", detector.play) };
            if let Some(at) = mark(entity, icon::FLAG, tokens.detector).filter(|at| !is_crowded(at)) {
                self.tag(at + vec2(0.0, -15.0), Align2::CENTER_BOTTOM, format!("{state}z {}", detector.z), tokens.text);
            }
        }
        for (entity, _) in world.all::<Light>() {
            let frame = world.world_from_local(entity);
            let ahead = -frame.matrix3.z_axis.normalize_or_zero() * self.lens.units_per_point(frame.translation) * 40.0;
            self.line(frame.translation, frame.translation + ahead, (1.5, tokens.warning));
            mark(entity, icon::SUN, tokens.warning);
        }
        let selected: Vec<_> = selected.take(MOST_OUTLINED).collect();
        self.paint_outlines(&selected);
        // A marker would hide the particles that are being tuned.
        world
            .all::<Particles>()
            .filter(|(entity, _)| !selected.contains(entity))
            .for_each(|(entity, _)| _ = mark(entity, icon::SPARKLE, tokens.accent));
        // A 2D camera's marker would sit in the middle of the art; its outline stands for it.
        world
            .all::<Camera>()
            .filter(|(_, camera)| !(camera.is_orthographic() && self.lens.camera.is_flat))
            .for_each(|(entity, _)| _ = mark(entity, icon::VIDEO_CAMERA, tokens.weak));
        for entity in selected.into_iter().flat_map(|top| world.descendants(top).take(200)).take(MOST_OUTLINED) {
            corners(world, entity).into_iter().for_each(|corners| self.paint_box(corners));
            self.paint_canvas_parts(entity);
            world
                .get::<Light>(entity)
                .into_iter()
                .for_each(|light| self.paint_reach(world.world_from_local(entity), light.kind));
        }
        markers
    }

    /// Colliders and the like. Those of the selection stand out, and are drawn however many others there are.
    fn paint_outlines(&self, selected: &[Entity]) {
        let (world, color) = (self.world, tokens(self.ui).collider);
        for (component, outline) in world.registry().outlines() {
            let chosen = selected.iter().flat_map(|top| world.descendants(*top).take(MOST_OUTLINED));
            let chosen = chosen.take(10 * MOST_OUTLINED).filter(|entity| world.has(*entity, *component));
            let faint = Stroke::new(1.0, color.gamma_multiply(0.45));
            let all = world.entities_with(*component).iter().take(MOST_COLLIDERS).map(|entity| (*entity, faint));
            for (entity, stroke) in
                all.chain(chosen.take(MOST_COLLIDERS).map(|entity| (entity, Stroke::new(1.5, color))))
            {
                let lines = outline(world, entity);
                lines.iter().flat_map(|points| points.windows(2)).for_each(|ends| self.line(ends[0], ends[1], stroke));
            }
        }
    }

    /// How far a light carries.
    fn paint_reach(&self, frame: DAffine3, kind: LightKind) {
        let ([right, up, back], origin) =
            ([0, 1, 2].map(|axis| frame.matrix3.col(axis).normalize_or_zero()), frame.translation);
        let stroke = Stroke::new(1.0, tokens(self.ui).warning.gamma_multiply(0.7));
        let ring = |centre, one, other| self.ring(centre, one, other, stroke);
        match kind {
            LightKind::Point { range } => [(right, up), (up, back), (back, right)]
                .into_iter()
                .for_each(|(one, other)| ring(origin, one * range, other * range)),
            LightKind::Spot { range, angle, .. } => {
                let rim = DVec2::from_angle((angle / 2.0).to_radians()) * range;
                ring(origin - back * rim.x, right * rim.y, up * rim.y);
                [right, up, -right, -up]
                    .into_iter()
                    .for_each(|side| self.line(origin, origin - back * rim.x + side * rim.y, stroke));
            }
            _ => {}
        }
    }

    fn paint_box(&self, corners: [DVec3; 8]) {
        let edges =
            (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, corner | axis))).filter(|(from, to)| from != to);
        edges.for_each(|(from, to)| self.line(corners[from], corners[to], (1.0, tokens(self.ui).accent)));
    }
}
