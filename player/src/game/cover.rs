//! A scene that hides a change of scene. An Animator in it has the states `Start`, `Loop` and `End`.

use super::scene::Scene;
use myrio_runtime::{Entity, EventKind, Flicks, Result, World};
use serde::Serialize;

const STATES: [&str; 3] = World::COVER_STATES;
/// A `Start` or `End` that is not over by then loops, and would hold the game for ever.
const LONGEST_STATE: Flicks = Flicks(Flicks::SECOND.0 * 10);

/// How far the scene that covers a change of scene has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CoverStage {
    /// It is coming on, over the old scene.
    Start,
    /// The screen is covered.
    Loop,
    /// It is going off, over the scene that now plays.
    End,
    /// It is gone, and presses reach the scene again.
    Removed,
}

pub(super) struct Cover {
    pub scene: Scene,
    animator: Entity,
    pub stage: CoverStage,
    since: Flicks,
}

impl Cover {
    pub fn new(scene: Scene) -> Result<Self> {
        let animator = scene.world.cover_animator()?;
        let mut cover = Self { scene, animator, stage: CoverStage::Start, since: Flicks::ZERO };
        cover.begin(CoverStage::Start);
        Ok(cover)
    }

    /// A graph may go to `Loop` by a link of its own, and to `End` by one that waits for the Boolean `loaded`.
    pub fn begin(&mut self, stage: CoverStage) {
        let (world, is_end) = (&mut self.scene.world, stage == CoverStage::End);
        (self.stage, self.since) = (stage, world.time());
        let ends_itself = world.set(self.animator, "loaded", is_end).is_ok() && is_end;
        let is_elsewhere = |state: &&&str| world.state(self.animator).is_none_or(|now| **now != ***state);
        if let Some(state) = STATES.get(stage as usize).filter(is_elsewhere).filter(|_| !ends_itself) {
            _ = world.cross_fade(self.animator, state, 0.0);
        }
    }

    /// After a step: the stage that it has come to by itself, if any.
    pub fn next_stage(&self) -> Option<CoverStage> {
        let (state, next) = match self.stage {
            CoverStage::Start => (STATES[0], CoverStage::Loop),
            CoverStage::End => (STATES[2], CoverStage::Removed),
            _ => return None,
        };
        let world = &self.scene.world;
        let is_over = world.events().iter().any(|event| {
            matches!(event.kind, EventKind::Finished | EventKind::Exit)
                && event.entity == self.animator
                && *event.name == *state
        });
        (is_over || world.time() - self.since > LONGEST_STATE).then_some(next)
    }
}
