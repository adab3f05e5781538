//! Play runs the compiled project in a world of its own, so it can neither differ from the game nor change a document.

use myrio_project::read::Inputs;
use myrio_runtime::recording::Recording;
use myrio_runtime::{Event, Flicks, Name, World, asset::Asset};
use std::collections::BTreeMap;

pub struct Play {
    pub recording: Recording,
    pub is_paused: bool,
    /// What it began with.
    pub scenario: Inputs,
    /// The latest form of each asset that has been edited since play began.
    pub pushed: BTreeMap<Name, Asset>,
}

/// The time since the last frame, which is dropped past a stall.
pub fn frame_time(context: &egui::Context) -> Flicks {
    Flicks::from_seconds(context.input(|input| input.stable_dt).into()).min(myrio_player::LONGEST_FRAME)
}

impl Play {
    pub fn new(world: World, is_paused: bool) -> Self {
        Self::with_scenario(world, Inputs::default(), is_paused)
    }

    pub fn with_scenario(mut world: World, scenario: Inputs, is_paused: bool) -> Self {
        scenario.schedule(&mut world);
        Self {
            recording: Recording::new(world, Recording::DEFAULT_BUDGET),
            is_paused,
            scenario,
            pushed: BTreeMap::new(),
        }
    }

    /// Returns the new events.
    pub(super) fn advance(&mut self, context: &egui::Context) -> Vec<Event> {
        let (world, (_, end)) = (self.recording.world(), self.recording.span());
        // A game that has paused itself waits for an input, as in a player.
        if !self.is_paused && (world.game_state() != myrio_runtime::GameState::Paused || world.time() < end) {
            context.request_repaint();
            return self.recording.step(frame_time(context));
        }
        // A variable that is changed during a pause should show its effect.
        if !self.recording.has_waiting_input() {
            return Vec::new();
        }
        context.request_repaint();
        self.recording.step(Flicks(1))
    }
}
