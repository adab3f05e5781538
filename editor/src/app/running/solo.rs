//! One clip, blend tree or link playing alone, through the same runtime as the game.

use super::{Framing, frame_time};
use crate::app::session::Session;
use myrio_runtime::graph::{GraphDef, LayerDef, LayerStatus, MachineDef};
use myrio_runtime::{Flicks, Name, Value, World};

pub struct Solo {
    /// What it was made from: its graph, and the count of edits to other files.
    made_from: (GraphDef, u64),
    values: Vec<(Name, f64)>,
    start: Vec<u8>,
    pub world: World,
    pub framing: Framing,
    /// Cleared each frame. A solo that no panel has asked for again is dropped.
    pub is_wanted: bool,
}

impl Solo {
    pub fn go_to(&mut self, time: Flicks) {
        if time < self.world.time() && self.world.restore(&self.start).is_ok() {
            self.set_values();
        }
        self.world.step(time - self.world.time());
    }

    pub fn play_on(&mut self, context: &egui::Context) {
        self.world.step(frame_time(context));
        context.request_repaint();
    }

    fn set_values(&mut self) {
        // One that has been deleted since it was tried is simply not there.
        self.values
            .iter()
            .for_each(|(name, value)| _ = self.world.set(self.framing.actor, name, Value::Number(*value)));
    }

    /// Of the layer that is being tried.
    pub fn status(&self) -> Option<LayerStatus> {
        self.world.status(self.framing.actor).pop()
    }
}

impl Session {
    /// Puts `machine` in place of the open layer's, at full weight, over the start states of the layers below.
    fn solo_graph(&self, mut machine: MachineDef) -> GraphDef {
        let (root, variables) = (&self.graph.root, self.graph.all_variables.clone());
        let still = |layer: &LayerDef| {
            let MachineDef { start, states, .. } = &layer.machine;
            let first =
                states.iter().find(|state| *state.name == *myrio_project::ops::first_of_path(start)).or(states.first());
            LayerDef {
                machine: MachineDef { states: first.into_iter().cloned().collect(), ..MachineDef::default() },
                ..layer.clone()
            }
        };
        let mut layers: Vec<_> = root.layers.iter().take(self.graph.layer + 1).map(still).collect();
        machine.states.iter_mut().for_each(|state| (state.on_enter, state.on_exit) = (Vec::new(), Vec::new()));
        let own = layers.pop().unwrap_or_default();
        layers.push(LayerDef { weight: 1.0, weight_by: Name::default(), machine, ..own });
        GraphDef { variables, layers }
    }

    /// The viewport shows it for as long as this is called each frame. Also returns whether it was made anew.
    pub fn solo(&mut self, machine: MachineDef) -> Option<(&mut Solo, bool)> {
        let made_from = (self.solo_graph(machine), self.stage_revision);
        let is_new = self.solo.as_ref().is_none_or(|solo| solo.made_from != made_from);
        if is_new {
            self.solo = self.stage(Some(made_from.0.clone())).map(|(world, framing)| Solo {
                made_from,
                values: Vec::new(),
                start: world.save(),
                world,
                framing,
                is_wanted: true,
            });
        }
        let solo = self.solo.as_mut()?;
        if solo.values != self.graph.trial_values {
            solo.values.clone_from(&self.graph.trial_values);
            solo.set_values();
        }
        solo.is_wanted = true;
        Some((solo, is_new))
    }
}
