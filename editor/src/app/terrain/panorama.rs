//! The round's blocks side by side, with the screen's frame, the detectors, their slots and the actor's path.

use super::View;
use super::grip::Part;
use super::rehearsal::Rehearsal;
use crate::app::surface::Graphics;
use crate::app::theme::{self, tokens};
use crate::app::widgets;
use egui::{Align2, Color32, Pos2, Rect, Sense, Shape, StrokeKind, pos2, vec2};
use egui_phosphor::regular as icon;
use glam::{DAffine3, DMat3, DVec3};
use myrio_project::ops::title_of;
use myrio_runtime::components::{Camera, Heading, Projection, Terrain};
use myrio_runtime::draw::Viewpoint;

/// Room for the names of the strip's rows.
pub const GUTTER: f32 = 46.0;

/// Between the panel and the Terrain's space. Along x it is seen from the side, and along z from above.
#[derive(Clone, Copy)]
pub struct Scale {
    pub rect: Rect,
    pub middle: f64,
    pub width: f64,
    /// The way along, and the way up the panel.
    pub axes: [DVec3; 2],
    /// The lowest and highest that matter, up the panel.
    pub band: [f64; 2],
}

impl Rehearsal {
    /// The travelling camera, if it sees flat from the side.
    fn flat_lens(&self) -> Option<(Camera, DVec3)> {
        let (world, terrain) = (&self.panorama, self.moment.get::<Terrain>(self.terrain)?);
        let (lens, camera) =
            world.descendants(terrain.camera?).find_map(|entity| Some((entity, *world.get::<Camera>(entity)?)))?;
        let eye = self.world_from_terrain().inverse().transform_point3(world.world_from_local(lens).translation);
        let is_flat = camera.is_orthographic() && terrain.heading == Heading::X;
        is_flat.then_some((camera, eye))
    }

    fn unit(&self) -> f64 {
        self.world_from_terrain().matrix3.y_axis.length().max(1e-9)
    }
}

impl Scale {
    pub fn fitting(rehearsal: &Rehearsal, picture: Rect) -> Self {
        let (theme, rect) = (&rehearsal.map.theme, picture.with_min_x(picture.left() + GUTTER));
        let axes = [theme.heading.along(), if theme.heading == Heading::X { DVec3::Y } else { DVec3::NEG_X }];
        let scenery = theme.blocks.iter().flat_map(|(_, plan)| &plan.scenery).flat_map(|art| [art.low, art.high]);
        let heights = scenery.chain(theme.markers.iter().map(|marker| marker.position)).map(|point| point.dot(axes[1]));
        let band = match rehearsal.flat_lens() {
            Some((camera, eye)) => [-0.5, 0.5].map(|half| eye.y + half * camera.height_at(0.0) / rehearsal.unit()),
            None => heights.fold([0.0; 2], |[low, high], height| [height.min(low), height.max(high)]),
        };
        let to_fit_height = (band[1] - band[0]) * f64::from(rect.width() / (rect.height() - 44.0).max(10.0));
        Self { rect, middle: theme.length / 2.0, width: (theme.length * 1.03).max(to_fit_height), axes, band }
    }

    pub fn per_point(&self) -> f64 {
        self.width / f64::from(self.rect.width())
    }

    pub fn x_at(&self, screen: f32) -> f64 {
        self.middle + f64::from(screen - self.rect.center().x) * self.per_point()
    }

    pub fn screen_x(&self, x: f64) -> f32 {
        self.rect.center().x + ((x - self.middle) / self.per_point()) as f32
    }

    fn screen_y(&self, height: f64) -> f32 {
        self.rect.center().y - ((height - self.band[0].midpoint(self.band[1])) / self.per_point()) as f32
    }

    fn screen(&self, point: DVec3) -> Pos2 {
        pos2(self.screen_x(point.dot(self.axes[0])), self.screen_y(point.dot(self.axes[1])))
    }

    fn band_between(&self, from: f64, to: f64) -> Rect {
        Rect::from_x_y_ranges(
            self.screen_x(from)..=self.screen_x(to),
            self.screen_y(self.band[1])..=self.screen_y(self.band[0]),
        )
    }
}

impl View<'_> {
    pub(super) fn panorama(&mut self, graphics: &mut Graphics, picture: Rect) {
        let (scale, rehearsal, tokens) = (self.scale, self.rehearsal, tokens(self.ui));
        let response = self.ui.interact(picture, self.ui.id().with("panorama"), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, "Terrain view");
        self.scrub(&response);
        self.ui.painter().rect_filled(picture, 0, tokens.well);
        let whole_clip = self.ui.clip_rect();
        self.ui.shrink_clip_rect(picture);
        self.paint_blocks(graphics);
        let (x, painter) = (rehearsal.x(), self.ui.painter().clone());
        let frame = scale.band_between(x - rehearsal.map.behind, x + rehearsal.map.ahead);
        if rehearsal.flat_lens().is_some() && frame.intersects(picture) && frame.size().max_elem() < 3000.0 {
            graphics.paint(self.ui, "terrain frame", frame, &rehearsal.moment, None);
        }
        painter.rect_stroke(frame, 2, (2.0, tokens.accent), StrokeKind::Outside);
        painter.vline(scale.screen_x(x), picture.y_range(), (1.0, tokens.accent));
        let playing =
            self.session.running.play().and_then(|play| play.recording.world().terrain_map(rehearsal.terrain));
        if let Some(map) = playing.filter(|_| self.session.running.is_game()) {
            painter.vline(scale.screen_x(map.x.rem_euclid(map.theme.length)), picture.y_range(), (2.0, tokens.live));
        }
        for path in rehearsal.round.samples.split(|sample| sample.actor.is_none()) {
            let points: Vec<_> =
                path.iter().filter_map(|sample| sample.actor).map(|point| scale.screen(point)).collect();
            let painter = painter.with_clip_rect(scale.band_between(0.0, rehearsal.map.theme.length).expand(4.0));
            painter.line(points.clone(), (3.0, Color32::from_white_alpha(170)));
            painter.line(points, (1.5, tokens.error));
        }
        (0..rehearsal.map.theme.markers.len()).for_each(|index| self.marker(index));
        self.ui.set_clip_rect(whole_clip);
    }

    fn paint_blocks(&mut self, graphics: &mut Graphics) {
        let (scale, rehearsal, tokens) = (self.scale, self.rehearsal, tokens(self.ui));
        let ([along, up], theme, painter) = (scale.axes, &rehearsal.map.theme, self.ui.painter().clone());
        let round = scale.band_between(0.0, theme.length);
        let [r, g, b, a] = rehearsal.flat_lens().map_or([0; 4], |(camera, _)| camera.background.to_bytes());
        painter.rect_filled(round, 0, Color32::from_rgba_unmultiplied(r, g, b, a));
        let centre = along * scale.middle + up * scale.band[0].midpoint(scale.band[1]);
        let view = rehearsal.world_from_terrain()
            * DAffine3::from_mat3_translation(DMat3::from_cols(along, up, along.cross(up)), centre);
        let (_, rotation, eye) = view.to_scale_rotation_translation();
        let height = f64::from(scale.rect.height()) * scale.per_point() * rehearsal.unit();
        let camera = Camera { projection: Projection::Orthographic { height }, ..Camera::default() };
        let viewpoint = Viewpoint {
            camera,
            world_from_view: DAffine3::from_rotation_translation(rotation.normalize(), eye),
            layer: None,
        };
        graphics.paint(self.ui, "terrain", scale.rect, &rehearsal.panorama, Some(&viewpoint));
        if rehearsal.flat_lens().is_some() {
            for outside in [scale.rect.with_max_y(round.top()), scale.rect.with_min_y(round.bottom())] {
                painter.rect_filled(outside, 0, tokens.well.gamma_multiply(0.8));
            }
        }
        let seams = theme.blocks.iter().map(|(x, plan)| (*x, title_of(&plan.prefab))).chain([(theme.length, "")]);
        for (x, name) in seams.map(|(x, name)| (scale.screen_x(x), name)) {
            let ends = [pos2(x, scale.rect.top()), pos2(x, scale.rect.bottom())];
            painter.extend(Shape::dashed_line(&ends, (1.0, tokens.text.gamma_multiply(0.8)), 5.0, 4.0));
            painter.text(ends[0] + vec2(6.0, 3.0), Align2::LEFT_TOP, name, theme::font(), tokens.weak);
        }
    }

    fn marker(&mut self, index: usize) {
        let (scale, theme, tokens) = (self.scale, &self.rehearsal.map.theme, tokens(self.ui));
        let (marker, painter) = (&theme.markers[index], self.ui.painter().clone());
        let place = |within: DVec3| {
            let at = scale.screen(within + scale.axes[0] * theme.blocks[marker.block].0);
            pos2(at.x, at.y.clamp(scale.rect.top() + 9.0, scale.rect.bottom() - 9.0))
        };
        let (at, has_fired) = (place(marker.position), self.outcome(index).has_fired);
        painter.vline(at.x, at.y..=scale.rect.bottom(), (1.0, tokens.detector.gamma_multiply(0.7)));
        let slot = marker.slot.as_ref().map(|(_, within)| (place(*within), Part::Slot, icon::GIFT, tokens.warning));
        slot.iter()
            .for_each(|(slot, ..)| painter.extend(Shape::dashed_line(&[at, *slot], (1.0, tokens.warning), 2.0, 3.0)));
        for (at, part, symbol, color) in slot.into_iter().chain([(at, Part::Detector, icon::FLAG, tokens.detector)]) {
            let is_lit = self.handle(Rect::from_center_size(at, vec2(18.0, 18.0)), index, part);
            painter.circle(
                at,
                8.0,
                if has_fired { color } else { tokens.well },
                (1.5, if is_lit { tokens.text } else { color }),
            );
            let ink = if has_fired { tokens.well } else { color };
            painter.text(at, Align2::CENTER_CENTER, symbol, egui::FontId::proportional(11.0), ink);
        }
    }
}
