//! The timeline's rows: each layer's states and their weights, the events, and each variable.

use crate::app::session::Session;
use crate::app::theme::{self, tokens};
use crate::app::time_bar::{LANE, RULER, TimeBar};
use crate::app::words::{tr, tr_in};
use egui::{Align2, Color32, Pos2, Rect, Ui, ecolor::Hsva, pos2, vec2};
use myrio_runtime::graph::VariableDef;
use myrio_runtime::recording::Stint;
use myrio_runtime::{Event, EventKind, Flicks, Value};

/// The same for a state wherever it shows.
fn color_of(name: &str) -> Color32 {
    let hue = name.bytes().fold(7u32, |hash, byte| hash.wrapping_mul(167).wrapping_add(byte.into())) % 360;
    Color32::from(Hsva::new(hue as f32 / 360.0, 0.7, 0.55, 1.0)).gamma_multiply(0.6)
}

fn number(value: &Value) -> f64 {
    value.as_number().unwrap_or(f64::from(*value == Value::Bool(true)))
}

struct Lanes<'a> {
    ui: &'a Ui,
    bar: &'a TimeBar,
    end: Flicks,
}

impl Lanes<'_> {
    /// What shows of a list, from the item that holds at the left edge, with when each ends. Of several that
    /// fall on one pixel only the last comes, so a long recording costs no more to draw than a short one.
    fn visible<'a, T>(&self, items: &'a [T], time: impl Fn(&T) -> Flicks + Copy) -> Vec<(usize, &'a T, f64)> {
        let last_by = |seconds: f64| items.partition_point(|item| time(item).seconds() <= seconds).checked_sub(1);
        let mut indices: Vec<_> = (0..=self.bar.rect.width() as usize)
            .filter_map(|x| last_by(self.bar.seconds(self.bar.rect.left() + x as f32)))
            .collect();
        indices.dedup();
        indices
            .into_iter()
            .map(|index| (index, &items[index], items.get(index + 1).map_or(self.end, time).seconds()))
            .collect()
    }

    /// A state's weight rises from the bottom, under what is fading out.
    fn states(&self, lane: Rect, stints: &[(Flicks, Stint)]) {
        let painter = self.bar.painter(self.ui);
        for (index, (begin, Stint { state, fade }), end) in self.visible(stints, |(time, _)| *time) {
            let faded_in = fade.map_or(*begin, |fade| *begin + fade.length).seconds().min(end);
            if let Some((fade, (_, before))) = fade.filter(|_| index > 0).map(|fade| (fade, &stints[index - 1])) {
                let (span, weight) = (self.bar.span(lane, begin.seconds(), faded_in), |seconds| {
                    fade.weight_after(Flicks::from_seconds(seconds) - *begin)
                });
                self.bar.paint_weight(self.ui, span, color_of(state), weight);
                let upside_down = Rect { min: span.left_bottom(), max: span.right_top() };
                self.bar.paint_weight(self.ui, upside_down, color_of(&before.state), |seconds| 1.0 - weight(seconds));
            }
            painter.rect_filled(self.bar.span(lane, faded_in, end), 0, color_of(state));
            painter.vline(self.bar.x(begin.seconds()), lane.y_range().shrink(2.0), (1.0, tokens(self.ui).well));
            self.bar.paint_label(
                self.ui,
                self.bar.span(lane, begin.seconds(), end),
                state.rsplit('/').next().unwrap_or(state),
            );
        }
    }

    fn events(&self, lane: Rect, events: &[Event], pointer: Option<Pos2>) {
        let (tokens, painter) = (tokens(self.ui), self.bar.painter(self.ui));
        let (mut near, mut labels) = (Vec::new(), Vec::new());
        for (last, ..) in self.visible(events, |event| event.time) {
            let instant = events[..=last].iter().rev().take_while(|event| event.time == events[last].time).take(20);
            // The rows above show the states.
            for event in instant.filter(|event| !matches!(event.kind, EventKind::Enter | EventKind::Exit)) {
                let x = self.bar.x(event.time.seconds());
                let color = match event.kind {
                    EventKind::Error => tokens.error,
                    EventKind::Begin | EventKind::End => tokens.detector,
                    EventKind::Finished => tokens.weak,
                    _ => tokens.warning,
                };
                painter.vline(x, lane.y_range().shrink(4.0), (2.0, color));
                let label = if event.kind == EventKind::Clip {
                    event.name.to_string()
                } else {
                    format!("{} {}", tr_in("event", event.kind.label()), event.name)
                };
                labels.push((x, label));
                near.extend(
                    pointer
                        .filter(|pointer| lane.contains(*pointer) && (pointer.x - x).abs() < 6.0)
                        .map(|_| event.to_string()),
                );
            }
        }
        labels.dedup_by_key(|(x, _)| *x);
        for (index, (x, label)) in labels.iter().enumerate() {
            let right = labels.get(index + 1).map_or(lane.right(), |(next, _)| *next);
            self.bar.paint_label(self.ui, lane.with_min_x(*x).with_max_x(right), label);
        }
        if !near.is_empty() {
            let tip = egui::Tooltip::always_open(
                self.ui.ctx().clone(),
                self.ui.layer_id(),
                self.ui.id().with("event"),
                egui::PopupAnchor::Pointer,
            );
            tip.gap(12.0).show(|ui| ui.label(near.join("\n")));
        }
    }

    fn variable(&self, lane: Rect, first: f64, changes: &[(Flicks, Value)]) {
        let (painter, color) = (self.bar.painter(self.ui), tokens(self.ui).accent);
        let before = changes.first().map_or(self.end, |(time, _)| *time).seconds();
        let visible = self.visible(changes, |(time, _)| *time).into_iter();
        let steps = visible.map(|(_, (time, value), end)| (time.seconds(), end, number(value)));
        let steps: Vec<_> = (before > self.bar.from).then_some((0.0, before, first)).into_iter().chain(steps).collect();
        let (low, high) = steps.iter().fold((0.0, 1e-9), |(low, high), (.., value)| (value.min(low), value.max(high)));
        let y = |value: f64| lane.bottom() - 3.0 - (lane.height() - 6.0) * ((value - low) / (high - low)) as f32;
        for (from, to, value) in &steps {
            let area = Rect::from_two_pos(pos2(self.bar.x(*from), y(0.0)), pos2(self.bar.x(*to), y(*value)));
            painter.rect_filled(area, 0, color.gamma_multiply(0.2));
            painter.hline(area.x_range(), y(*value), (1.5, color));
        }
    }

    fn firings(&self, lane: Rect, firings: &[(Flicks, Value)]) {
        for (_, (time, _), _) in self.visible(firings, |(time, _)| *time) {
            let (centre, symbol) =
                (pos2(self.bar.x(time.seconds()), lane.center().y), egui_phosphor::regular::LIGHTNING);
            self.bar.painter(self.ui).text(
                centre,
                Align2::CENTER_CENTER,
                symbol,
                theme::icon_font(),
                tokens(self.ui).accent,
            );
        }
    }
}

/// Returns the height of all the rows.
pub fn paint(ui: &Ui, session: &Session, bar: &TimeBar, scroll: f32, pointer: Option<Pos2>) -> f32 {
    let Some((live, (timeline, (_, end)))) = session.live_graph().zip(session.running.timeline()) else { return 0.0 };
    let (blank, mut down) = (Default::default(), 0.0);
    let (recorded, lanes) =
        (live.entity.as_ref().and_then(|id| timeline.lanes(id)).unwrap_or(&blank), Lanes { ui, bar, end });
    let mut next = |label: &str, value: String| {
        let lane = bar.lane(ui, down - scroll, LANE, label);
        down += LANE;
        if lane.center().y > bar.rect.top() + RULER {
            ui.painter().text(
                lane.left_center() - vec2(6.0, 0.0),
                Align2::RIGHT_CENTER,
                value,
                theme::small_font(),
                tokens(ui).text,
            );
        }
        Some(lane).filter(|lane| lane.intersects(bar.rect))
    };
    for status in &live.layers {
        let name = session.graph.root.layers.get(status.layer).map_or("", |layer| &layer.name);
        let weight = if status.weight < 1.0 { format!("{:.0}%", status.weight * 100.0) } else { String::new() };
        next(name, weight)
            .zip(recorded.layers.get(&status.layer))
            .into_iter()
            .for_each(|(lane, stints)| lanes.states(lane, stints));
    }
    next(tr("Events"), String::new()).into_iter().for_each(|lane| lanes.events(lane, &recorded.events, pointer));
    for (name, value) in &live.variables {
        let changes = recorded.variables.get(name).map_or(&[][..], Vec::as_slice);
        let shown =
            value.as_number().map_or(value.to_string(), |number| ((number * 100.0).round() / 100.0).to_string());
        let first =
            match session.graph.all_variables.iter().find(|(known, _)| known == name).map(|(_, variable)| *variable) {
                Some(VariableDef::Trigger { .. }) => {
                    next(name, String::new()).into_iter().for_each(|lane| lanes.firings(lane, changes));
                    continue;
                }
                Some(VariableDef::Number(first)) if !changes.is_empty() => first,
                Some(VariableDef::Boolean(first)) if !changes.is_empty() => first.into(),
                _ => number(value),
            };
        next(name, shown).into_iter().for_each(|lane| lanes.variable(lane, first, changes));
    }
    down
}
