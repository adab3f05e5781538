//! Adding, copying and deleting what is on the canvas.

use super::diagram::{STATE, boxes, mix_words, snapped};
use super::{Cue, Detail};
use crate::app::session::Session;
use crate::app::widgets;
use crate::app::words::tr;
use egui::{Pos2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use myrio_project::ops::{Comment, Location, Mention, Part};
use myrio_runtime::Name;
use myrio_runtime::graph::{MachineDef, Mix, MotionDef, StateDef, SubGraph};

/// What commands need to know of the canvas.
#[derive(Default)]
pub struct CanvasState {
    /// The layer or sub-graph that was last shown, and the part of it that was seen.
    pub view: Option<(Location, Rect)>,
    pub pointer: Option<Pos2>,
    /// The last copy, for a Paste from a menu, which is not given the system's clipboard.
    pub copied: Option<String>,
    pub wants_search: bool,
}

/// A blend begins with the first variables that could drive it.
pub fn new_mixes(session: &Session) -> [Mix; 4] {
    let amounts = session.graph.amounts();
    let [first, second] = [0, 1].map(|index| amounts.get(index).cloned().unwrap_or_default());
    [Mix::Blend1d { by: first.clone() }, Mix::Blend2d { x: first, y: second }, Mix::Direct, Mix::Random]
}

pub fn add_menu(ui: &mut Ui, session: &mut Session, position: Option<Pos2>) {
    let mut kinds = vec![(icon::SQUARE, "State", StateDef::default())];
    kinds.extend(new_mixes(session).map(|mix| {
        let (symbol, label) = mix_words(&mix);
        (symbol, label, StateDef { motion: Some(MotionDef::Mix(mix, Vec::new())), ..StateDef::default() })
    }));
    let sub_graph = Some(SubGraph::Inline(MachineDef::default()));
    kinds.push((icon::CARDS, "Sub-graph", StateDef { sub_graph, ..StateDef::default() }));
    for (_, _, state) in kinds.into_iter().filter(|(symbol, label, _)| widgets::action(ui, symbol, *label).clicked()) {
        session.add_state(&state, position);
        session.wants_rename = true;
    }
    if widgets::action(ui, icon::NOTE, "Comment").clicked() {
        session.add_comment(position);
    }
}

impl Session {
    /// Under the pointer, or else in the first free place from the middle of the view.
    fn free_place(&self, position: Option<Pos2>) -> Pos2 {
        let (taken, middle) =
            (boxes(&self.graph), self.canvas.view.as_ref().map_or(Pos2::ZERO, |(_, view)| view.center()));
        let is_free = |centre: &Pos2| taken.iter().all(|(_, rect)| !rect.expand2(STATE * 0.7).contains(*centre));
        position.or_else(|| (0..100).map(|step| middle + vec2(0.0, 30.0 * step as f32)).find(is_free)).unwrap_or(middle)
    }

    pub fn add_state(&mut self, state: &StateDef, position: Option<Pos2>) {
        let (position, mut state) = (snapped(self.free_place(position)), state.clone());
        if let Some(MotionDef::Clip(clip)) = &state.motion {
            state.name = self.clip_title(clip).into();
        }
        let index = self.graph_edits().add_state(&state, position);
        self.graph.select([Part::State(index)]);
    }

    /// Around the selected states, if there are any.
    fn add_comment(&mut self, position: Option<Pos2>) {
        let selected = boxes(&self.graph).into_iter().filter(|(part, _)| self.graph.selection.contains(part));
        let around = selected.map(|(_, rect)| rect.expand(30.0).with_min_y(rect.top() - 50.0)).reduce(Rect::union);
        let (position, size) = match around {
            Some(rect) => (snapped(rect.min), snapped(rect.size().to_pos2())),
            None => (snapped(self.free_place(position)), Comment::USUAL_SIZE),
        };
        let index = self.graph_edits().add_comment(&Comment { text: Name::default(), position, size });
        self.graph.select([Part::Comment(index)]);
        self.wants_rename = true;
    }

    pub fn copy_parts(&mut self) -> Option<String> {
        let parts = self.graph.selection.clone();
        self.graph_edits().copy(&parts)
    }

    pub fn paste_parts(&mut self, text: &str, position: Option<Pos2>) {
        let centre = snapped(self.free_place(position));
        self.attempt(|session| session.graph_edits().paste(text, centre))
            .into_iter()
            .for_each(|parts| self.graph.select(parts));
    }

    pub fn duplicate_parts(&mut self) {
        let selected = boxes(&self.graph).into_iter().filter(|(part, _)| self.graph.selection.contains(part));
        let below =
            selected.map(|(_, rect)| rect).reduce(Rect::union).map(|all| all.center() + vec2(0.0, all.height() + 40.0));
        self.copy_parts().into_iter().for_each(|text| self.paste_parts(&text, below));
    }

    pub fn delete_parts(&mut self) {
        match self.graph.detail.take() {
            Some(Detail::Cue(clip, cue)) => self.edit_cues(&clip, |clip| match cue {
                Cue::Event(index) => drop(clip.events.drain(index..clip.events.len().min(index + 1))),
                Cue::Range(index) => drop(clip.ranges.drain(index..clip.ranges.len().min(index + 1))),
                Cue::Marker(index) => drop(clip.markers.drain(index..clip.markers.len().min(index + 1))),
            }),
            Some(Detail::Layer) => self.graph.detail = Some(Detail::Layer),
            // The tree's own state is selected, and it is the nodes that a designer would mean.
            None if self.graph.tree_of.is_some() => self.wants_delete_nodes = true,
            None => {
                let parts = std::mem::take(&mut self.graph.selection);
                self.graph_edits().remove(&parts);
                self.selected = None;
            }
        }
    }

    /// Says where a rename may have left the old name.
    pub fn report_mentions(&mut self, old: &str, mentions: Option<Vec<Mention>>) {
        let places: Vec<_> =
            mentions.iter().flatten().take(4).map(|mention| format!("{}:{}", mention.file, mention.line)).collect();
        if !places.is_empty() {
            self.warn(tr!(
                "Renamed. \"{old}\" is still in {places}; see whether it means something else there",
                old,
                places = places.join(", ")
            ));
        }
    }
}
