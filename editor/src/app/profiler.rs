//! The Profiler panel: where the time of a playing game goes. Frames are counted only while it shows.

use super::session::Session;
use super::theme::{self, GAP, ROW, tokens};
use super::widgets;
use super::words::tr;
use crate::counters::{Counter, Counts, Phase, gpu_mb, process_mb};
use egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use myrio_runtime::Flicks;
use std::collections::VecDeque;

const KEPT_FRAMES: usize = 180;
const TABLE_WIDTH: f32 = 300.0;
const SCALE_WIDTH: f32 = 52.0;

#[derive(Default)]
pub struct Profiler {
    counter: Counter,
    /// The newest is last.
    frames: VecDeque<Counts>,
    /// The game's time at the last of them.
    time: Flicks,
    /// Those of the editor's process and of the game's art, as of some recent frame.
    megabytes: Option<(Option<f64>, f64)>,
    is_shown: bool,
    /// In the last frame.
    pub was_shown: bool,
}

fn label_of(phase: Phase) -> &'static str {
    match phase {
        Phase::Graphs => "Graphs",
        Phase::Fields => "Keyed fields and tweens",
        Phase::Poses => "Joints and bones",
        Phase::Scripts => "Scripts",
        Phase::Systems => "Physics and zones",
        Phase::Terrain => "Terrain",
        Phase::Other => "Inputs, actions and emitters",
        Phase::Transforms => "Transforms",
        Phase::DrawList => "Draw list",
        Phase::Batches => "Batches",
    }
}

fn color_of(phase: Phase) -> Color32 {
    theme::SERIES[phase as usize]
}

impl Profiler {
    /// After all panels.
    pub fn end_frame(&mut self, session: &mut Session) {
        self.was_shown = std::mem::take(&mut self.is_shown);
        if !self.was_shown {
            session.running.play_mut().into_iter().for_each(|play| play.recording.stop_profile());
        }
    }

    fn follow(&mut self, session: &mut Session) {
        self.is_shown = true;
        let Some(play) = session.running.play_mut() else { return };
        let (spent, world) = (play.recording.take_profile(), play.recording.world());
        let before = std::mem::replace(&mut self.time, world.time());
        if world.time() < before {
            self.frames.clear();
        } else if world.time() > before && !spent.is_empty() {
            self.frames.push_back(self.counter.count(world, &spent));
            self.frames.drain(..self.frames.len().saturating_sub(KEPT_FRAMES));
        }
        if self.megabytes.is_none() || before.seconds().floor() != world.time().seconds().floor() {
            self.megabytes = Some((process_mb(), gpu_mb(world)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.follow(session);
        let Some((memory, art)) = self.megabytes.filter(|_| !self.frames.is_empty()) else {
            return widgets::empty(ui, "Play with this panel showing, to see where the time of each frame goes.");
        };
        let (bar, table) = ui.available_rect_before_wrap().split_top_bottom_at_y(ui.cursor().top() + ROW + GAP * 2.0);
        let (table, chart) =
            table.shrink(GAP).split_left_right_at_x(table.left() + TABLE_WIDTH.min(table.width() * 0.6));
        let mut counts = Counts::default();
        let pointed = self.chart(ui, session, chart.with_min_x(chart.left() + GAP * 2.0));
        match pointed {
            Some(frame) => counts.add(&self.frames[frame]),
            None => self.frames.iter().for_each(|frame| counts.add(frame)),
        }
        widgets::toolbar(&mut ui.new_child(egui::UiBuilder::new().max_rect(bar)), |ui| {
            widgets::icon_button(ui, icon::BROOM, "Clear the profile", false).clicked().then(|| self.frames.clear());
            let [mean, worst] = [counts.frame_ms(), counts.worst_frame_ms()].map(|ms| format!("{ms:.2}"));
            ui.strong(match pointed {
                Some(_) => tr!("{mean} ms in this frame", mean),
                None => tr!("{mean} ms a frame, {worst} at worst", mean, worst),
            });
            ui.separator();
            ui.weak(tr!(
                "{calls} draw calls, {triangles} triangles",
                calls = counts.draw_calls,
                triangles = counts.triangles
            ));
            ui.separator();
            ui.weak(tr!("GPU art {size} MB", size = format!("{art:.0}")));
            if let Some(memory) = memory {
                ui.separator();
                ui.weak(tr!("Editor {size} MB", size = format!("{memory:.0}")));
            }
            if !session.running.is_game() {
                ui.separator();
                ui.weak(tr("From the last play"));
            }
        });
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(table));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| phases(ui, &counts));
    }

    /// In milliseconds. Rare spikes run off the top, so that they do not flatten the other frames.
    fn top_of_scale(&self) -> f64 {
        let mut times = Vec::from_iter(self.frames.iter().map(Counts::frame_ms));
        times.sort_by(f64::total_cmp);
        widgets::round_step(times.get(times.len() * 95 / 100).map_or(0.01, |usual| usual.max(0.01)))
    }

    /// A column for each frame. Returns the one under the pointer.
    fn chart(&self, ui: &Ui, session: &mut Session, area: Rect) -> Option<usize> {
        let (painter, response) = (ui.painter_at(area), ui.interact(area, ui.id().with("frames"), Sense::hover()));
        widgets::name_widget(&response, "Frame times");
        let (area, top) = (area.with_min_x(area.left() + SCALE_WIDTH), self.top_of_scale());
        painter.rect_filled(area, theme::CORNER, tokens(ui).well);
        let (width, first) = (area.width() / KEPT_FRAMES as f32, KEPT_FRAMES - self.frames.len());
        let height = |ms: f64| (ms / top) as f32 * area.height();
        let column = |frame: usize| {
            area.left() + (first + frame) as f32 * width..=area.left() + (first + frame + 1) as f32 * width
        };
        for (frame, counts) in self.frames.iter().enumerate() {
            Phase::ALL.iter().fold(area.bottom(), |bottom, &(phase, _)| {
                let top = bottom - height(counts.phase_ms(phase));
                painter.rect_filled(Rect::from_x_y_ranges(column(frame), top..=bottom), 0, color_of(phase));
                top
            });
        }
        for ms in [top, top / 2.0] {
            let (y, scale) = (area.bottom() - height(ms), tr!("{time} ms", time = ms as f32));
            painter.hline(area.x_range(), y, (1.0, tokens(ui).weak.gamma_multiply(0.3)));
            painter.text(
                pos2(area.left() - GAP / 2.0, y),
                if ms == top { Align2::RIGHT_TOP } else { Align2::RIGHT_CENTER },
                scale,
                theme::small_font(),
                tokens(ui).weak,
            );
        }
        let pointer = response.hover_pos()?;
        session.hint = "Pause, and point at a column to see that frame alone. Drawing on the GPU is not counted.";
        let frame = (0..self.frames.len()).find(|frame| column(*frame).contains(&pointer.x))?;
        painter.line_segment([pos2(pointer.x, area.top()), pos2(pointer.x, area.bottom())], (1.0, tokens(ui).text));
        Some(frame)
    }
}

fn phases(ui: &mut Ui, counts: &Counts) {
    let row = |ui: &mut Ui, color: Color32, label: String, ms: f64| {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2, color);
            widgets::right_side(ui, |ui| {
                ui.add_space(GAP * 2.0);
                ui.label(tr!("{time} ms", time = format!("{ms:.3}")));
                let text = egui::RichText::new(label);
                let label = egui::Label::new(if color == Color32::TRANSPARENT { text.weak() } else { text });
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(label.truncate()));
            });
        });
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 18.0;
    for (phase, _) in Phase::ALL {
        row(ui, color_of(phase), tr(label_of(phase)).into(), counts.phase_ms(phase));
    }
    for (index, (name, ms, calls)) in counts.scripts().into_iter().enumerate() {
        if index == 0 {
            ui.add_space(GAP);
            ui.strong(tr("Each script, and its calls a frame"));
        }
        row(ui, Color32::TRANSPARENT, tr!("{name}, {calls} calls", name, calls = format!("{calls:.2}")), ms);
    }
}
