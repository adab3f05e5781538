//! Giving an entity whatever it takes for Play to play a new clip.

use super::{GraphEdits, Location, SceneEdits, graph_layout, title_of};
use crate::{Document, FileKind, Result};
use glam::DVec2;
use myrio_runtime::Name;
use myrio_runtime::graph::{MotionDef, StateDef};

impl SceneEdits<'_> {
    /// Below the states that the layer has.
    fn add_clip_state(&mut self, graph: &Name, layer: usize, state: StateDef) {
        let location = Location::of_layer(graph, layer);
        let taken = location.node(self.project).map(graph_layout).unwrap_or_default().states;
        let position = match taken.into_iter().max_by(|one, other| one.y.total_cmp(&other.y)) {
            Some(first) if first == DVec2::ZERO => DVec2::new(260.0, 10.0),
            Some(lowest) => lowest + DVec2::Y * 80.0,
            None => DVec2::ZERO,
        };
        GraphEdits { project: self.project, location: &location }.add_state(&state, position);
    }

    /// Gives an entity an Animator with a new graph, which plays `model_clips` as one without a graph does.
    pub fn give_graph(&mut self, id: &Name, name: &str, model_clips: &[Name]) -> Result<Name> {
        let graph = self.project.new_graph(name);
        self.set_field(id, "Animator", "graph", Some(graph.clone().into()))?;
        for (index, clip) in model_clips.iter().enumerate() {
            let motion = Some(MotionDef::Clip(self.project.cue_file(clip).unwrap_or(clip).clone()));
            let state = StateDef { name: title_of(clip).into(), motion, by_code: index > 0, ..StateDef::default() };
            self.add_clip_state(&graph, 0, state);
        }
        Ok(graph)
    }

    /// Makes an empty clip of one second, and a state for it: in a layer of its own, or else in the first.
    pub fn add_clip(&mut self, graph: &Name, name: &str, on_own_layer: bool) -> Name {
        let document = Document::new(FileKind::Clip, [("length", 1.0.into())]);
        let clip = self.project.add_document("New clip", "clips/", name, document);
        let location = Location::of_layer(graph, 0);
        let layer =
            if on_own_layer { GraphEdits { project: self.project, location: &location }.add_layer() } else { 0 };
        let motion = Some(MotionDef::Clip(clip.clone()));
        self.add_clip_state(graph, layer, StateDef { motion, ..StateDef::default() });
        clip
    }
}
