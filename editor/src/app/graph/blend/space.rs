//! The blend space of a 1D or 2D blend: its points and its variables' place among them, all of which can be dragged.

use crate::app::inspector::heading;
use crate::app::session::Session;
use crate::app::theme::{self, tokens};
use crate::app::widgets::{self, Dragged};
use crate::app::words::tr;
use egui::{Align2, Pos2, Rect, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use glam::DVec2;
use myrio_runtime::Name;
use myrio_runtime::graph::{MixPart, VariableDef, blend_weights};

#[derive(Default)]
pub struct Space {
    /// The lowest and highest values that are shown. They hold still during a drag.
    bounds: [DVec2; 2],
}

struct Plot {
    rect: Rect,
    bounds: [DVec2; 2],
    is_2d: bool,
}

impl Plot {
    fn to_screen(&self, point: DVec2) -> Pos2 {
        let fraction = ((point - self.bounds[0]) / (self.bounds[1] - self.bounds[0])).clamp(DVec2::ZERO, DVec2::ONE);
        self.rect.lerp_inside([fraction.x as f32, if self.is_2d { 1.0 - fraction.y as f32 } else { 0.5 }])
    }

    fn step(&self) -> DVec2 {
        ((self.bounds[1] - self.bounds[0]) / 6.0).map(widgets::round_step)
    }

    /// Rounded to that part of a grid step.
    fn to_value(&self, point: Pos2, parts: f64) -> DVec2 {
        let fraction = (self.rect.expand(20.0).clamp(point) - self.rect.min) / self.rect.size();
        let value = self.bounds[0]
            + DVec2::new(fraction.x.into(), (1.0 - fraction.y).into()) * (self.bounds[1] - self.bounds[0]);
        let value = ((value / self.step() * parts).round() * self.step() / parts * 1e6).round() / 1e6;
        if self.is_2d { value } else { value.with_y(0.0) }
    }

    /// Above or below its point, wherever nothing is `taken` yet. With no room, it is left to the tooltip.
    fn paint_label(&self, ui: &Ui, point: Pos2, title: &str, taken: &mut Vec<Rect>) {
        let galley = ui.painter().layout_no_wrap(title.into(), theme::small_font(), tokens(ui).text);
        let left = (point.x - galley.size().x / 2.0).min(self.rect.right() - galley.size().x).max(self.rect.left());
        let places =
            [-22.0, 9.0, -36.0, 23.0].map(|down| Rect::from_min_size(pos2(left, point.y + down), galley.size()));
        if let Some(place) =
            places.into_iter().find(|place| taken.iter().all(|other| !other.intersects(place.expand2(vec2(2.0, -1.0)))))
        {
            ui.painter().galley(place.min, galley, tokens(ui).text);
            taken.push(place);
        }
    }

    fn paint_grid(&self, ui: &Ui) {
        let (painter, tokens, step) = (ui.painter(), tokens(ui), self.step());
        painter.rect_filled(self.rect, 4, tokens.well);
        for axis in 0..1 + usize::from(self.is_2d) {
            let lines =
                (self.bounds[0][axis] / step[axis]).ceil() as i64..=(self.bounds[1][axis] / step[axis]).floor() as i64;
            for value in lines.map(|line| (line as f64 * step[axis] * 1e6).round() / 1e6) {
                let (at, color) = (
                    self.to_screen(DVec2::splat(value)),
                    tokens.line.gamma_multiply(if value == 0.0 { 1.0 } else { 0.45 }),
                );
                let (place, align) = if axis == 0 {
                    painter.vline(at.x, self.rect.y_range(), (1.0, color));
                    (pos2(at.x, self.rect.bottom() + 3.0), Align2::CENTER_TOP)
                } else {
                    painter.hline(self.rect.x_range(), at.y, (1.0, color));
                    (pos2(self.rect.left() - 4.0, at.y), Align2::RIGHT_CENTER)
                };
                painter.text(place, align, value, theme::small_font(), tokens.weak);
            }
        }
    }
}

impl Session {
    /// As it is in what is playing, or else as it was last tried here, or else as it begins.
    fn trial_value(&self, variable: &Name) -> f64 {
        let tried = || self.graph.trial_values.iter().find(|(name, _)| name == variable).map(|(_, value)| *value);
        let declared = self.graph.variables.iter().find(|(name, _)| name == variable);
        let initial = if let Some((_, VariableDef::Number(number))) = declared { *number } else { 0.0 };
        self.live_value(variable).and_then(|value| value.as_number()).or_else(tried).unwrap_or(initial)
    }

    fn try_value(&mut self, variable: &Name, value: f64) {
        if self.live_value(variable).is_some_and(|live| live.as_number().is_some_and(|live| live != value)) {
            self.set_live(variable, Some(value.into()));
        }
        self.graph.trial_values.retain(|(name, _)| name != variable);
        self.graph.trial_values.push((variable.clone(), value));
        self.graph.strip_leads = false;
    }
}

impl Space {
    /// `axes` are the blend's one or two variables. Returns a clip that was dropped, and where.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        axes: &[Name],
        parts: &mut [MixPart],
        titles: &[String],
    ) -> Option<(Name, DVec2)> {
        let (is_2d, mut cursor) = (axes.len() == 2, DVec2::ZERO);
        axes.iter().enumerate().for_each(|(axis, variable)| cursor[axis] = session.trial_value(variable));
        let readout =
            axes.iter().enumerate().map(|(axis, name)| format!("{name} = {:.2}", cursor[axis])).collect::<Vec<_>>();
        heading(ui, icon::CROSSHAIR, "Blend space", "", |_| {});
        ui.colored_label(tokens(ui).live, readout.join("    "));
        let (_, room) =
            ui.allocate_space(vec2(ui.available_width(), if is_2d { ui.available_width().min(320.0) } else { 110.0 }));
        let rect = Rect::from_min_max(room.min + vec2(if is_2d { 26.0 } else { 0.0 }, 0.0), room.max - vec2(0.0, 18.0));
        let points: Vec<_> = parts.iter().map(|part| part.at).collect();
        if ui.ctx().dragged_id().is_none() || self.bounds[0] == self.bounds[1] {
            let least = [if is_2d && points.len() < 2 { DVec2::NEG_ONE } else { DVec2::ZERO }, DVec2::ONE];
            let [low, high] = points.iter().fold(least, |[low, high], point| [low.min(*point), high.max(*point)]);
            self.bounds = [low - (high - low) * 0.2, high + (high - low) * 0.2];
        }
        let (plot, background) = (
            Plot { rect, bounds: self.bounds, is_2d },
            ui.interact(rect, ui.id().with("plot"), Sense::CLICK | Sense::DRAG),
        );
        widgets::name_widget(&background, "Blend space plot");
        plot.paint_grid(ui);
        if background.hovered() {
            session.hint = "Drag to try the blend. Drag a point to move it, and drop a clip to add one.";
        }
        if let Some(pointer) = background.interact_pointer_pos() {
            axes.iter()
                .enumerate()
                .for_each(|(axis, variable)| session.try_value(variable, plot.to_value(pointer, 50.0)[axis]));
        }
        let mut taken: Vec<_> =
            points.iter().map(|point| Rect::from_center_size(plot.to_screen(*point), vec2(10.0, 10.0))).collect();
        for (index, ((part, title), weight)) in
            parts.iter_mut().zip(titles).zip(blend_weights(&points, cursor, is_2d)).enumerate()
        {
            let (centre, tokens) = (plot.to_screen(part.at), tokens(ui));
            let point =
                ui.interact(Rect::from_center_size(centre, vec2(14.0, 14.0)), background.id.with(index), Sense::DRAG);
            widgets::name_widget(&point, &tr!("Point {title}", title));
            part.at = point
                .interact_pointer_pos()
                .filter(|_| point.drag_delta() != egui::Vec2::ZERO)
                .map_or(part.at, |pointer| plot.to_value(pointer, 5.0));
            ui.painter().circle_filled(centre, 24.0 * weight.sqrt() as f32, tokens.live.gamma_multiply(0.22));
            ui.painter().circle(
                centre,
                5.0,
                if point.hovered() || point.dragged() { tokens.text } else { tokens.accent },
                (1.0, tokens.well),
            );
            plot.paint_label(ui, centre, title, &mut taken);
            point.on_hover_text(title);
        }
        ui.painter().circle_stroke(plot.to_screen(cursor), 8.0, (2.0, tokens(ui).live));
        let Dragged::Asset(clip) = widgets::drop_target(ui, rect, |dragged| session.is_clip(dragged))? else {
            return None;
        };
        Some((clip, plot.to_value(ui.ctx().pointer_interact_pos()?, 2.0)))
    }
}
