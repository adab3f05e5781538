//! Finding states, links and comments in every layer and sub-graph of the open graph.

use crate::app::session::Session;
use crate::app::widgets;
use crate::app::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::ops::{Part, graph_layout};
use myrio_project::read;
use myrio_runtime::graph::MotionDef;

const MOST_LISTED: usize = 40;

struct Hit {
    symbol: &'static str,
    label: String,
    layer: usize,
    sub_graph: String,
    part: Part,
}

#[derive(Default)]
pub struct Search {
    text: String,
    hits: Vec<Hit>,
    is_open: bool,
}

/// States come first. They are found by their clips too, and links by their conditions.
fn find(session: &Session, wanted: &str) -> Vec<Hit> {
    let (mut hits, wanted) = (Vec::new(), wanted.trim().to_lowercase());
    let layers = session.project.layers_of(&session.graph.file.clone().unwrap_or_default());
    for (layer, location) in layers.into_iter().enumerate().filter(|_| !wanted.is_empty()) {
        for (location, prefix) in location.with_sub_graphs(&session.project) {
            let Some(node) = location.node(&session.project) else { continue };
            let mut offer = |symbol, label: String, more: &str, part| {
                let is_hit = format!("{label} {more}").to_lowercase().contains(&wanted);
                hits.extend(is_hit.then(|| Hit { symbol, label, layer, sub_graph: prefix.clone(), part }));
            };
            let machine = read::machine(node);
            for (index, state) in machine.states.iter().enumerate() {
                let clips: Vec<_> =
                    state.motion.iter().flat_map(MotionDef::clips).map(|clip| session.clip_title(clip)).collect();
                offer(icon::SQUARE, format!("{prefix}{}", state.name), &clips.join(" "), Part::State(index));
            }
            for (index, link) in machine.links.iter().enumerate() {
                let when =
                    if link.when.is_empty() { String::new() } else { tr!(", when {condition}", condition = link.when) };
                offer(
                    icon::ARROW_RIGHT,
                    tr!("{from} to {to}{when}", from = link.from.join(", "), to = link.to, when),
                    "",
                    Part::Link(index),
                );
            }
            for (index, comment) in graph_layout(node).comments.iter().enumerate() {
                offer(
                    icon::NOTE,
                    comment.text.lines().next().unwrap_or_default().into(),
                    &comment.text,
                    Part::Comment(index),
                );
            }
        }
    }
    hits.sort_by_key(|hit| !matches!(hit.part, Part::State(_)));
    hits
}

impl Search {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let field = widgets::text_field(ui, &mut self.text, "Search", ui.available_width().clamp(40.0, 150.0));
        widgets::name_widget(&field, "Search the graph");
        std::mem::take(&mut session.canvas.wants_search).then(|| field.request_focus());
        if field.changed() || field.gained_focus() {
            (self.hits, self.is_open) = (find(session, &self.text), !self.text.trim().is_empty());
        }
        let mut chosen = (field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))).then_some(0);
        let popup = egui::Popup::from_response(&field)
            .open_bool(&mut self.is_open)
            .layout(egui::Layout::top_down_justified(egui::Align::Min));
        popup
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .style(egui::containers::menu::menu_style)
            .show(|ui| {
                ui.set_min_width(220.0);
                egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for (index, hit) in self.hits.iter().enumerate().take(MOST_LISTED) {
                        chosen = widgets::action(ui, hit.symbol, &hit.label).clicked().then_some(index).or(chosen);
                    }
                });
                match self.hits.len() {
                    0 => _ = ui.weak(tr("Nothing has that name, clip or condition.")),
                    count if count > MOST_LISTED => _ = ui.weak(tr!("and {count} more", count = count - MOST_LISTED)),
                    _ => {}
                }
            });
        if let Some(hit) = chosen.and_then(|index| self.hits.get(index)) {
            session.graph.go_to_path(&session.project, hit.layer, &hit.sub_graph);
            session.graph.reveal(hit.part);
            *self = Self::default();
        }
    }
}
