//! Play runs the compiled project in a world of its own, so it can neither differ from the game nor change a document.

use super::{dock::Tab, session::Session};
use myrio_project::FileKind;
use myrio_runtime::{EventKind, Flicks, World};

const LOG_LINES: usize = 2000;

pub struct Play {
    pub world: World,
    pub is_paused: bool,
}

/// The time since the last frame, which is dropped past a stall.
pub fn frame_time(context: &egui::Context) -> Flicks {
    Flicks::from_seconds(context.input(|input| input.stable_dt).into()).min(myrio_player::LONGEST_FRAME)
}

impl Session {
    /// Plays the open scene or, from a prefab, the project's start scene.
    pub fn start_play(&mut self, is_paused: bool) {
        self.project.commit();
        let mut bundle = self.compiler.compile(&self.project).bundle;
        if self.project.kind_of(self.live.file()) == Some(FileKind::Scene) {
            bundle.settings.start = self.live.file().clone();
        }
        self.play = Some(Play { world: World::draft(&bundle, self.project.registry()), is_paused });
        (self.wants_tab, self.notice) = (Some(Tab::Viewport), None);
        self.log.clear();
        self.advance_play(Flicks::ZERO);
    }

    /// One tick, then a pause.
    pub fn step_once(&mut self) {
        let Some(play) = &mut self.play else { return self.start_play(true) };
        play.is_paused = true;
        let tick = play.world.tick_length();
        self.advance_play(tick);
    }

    pub(super) fn step_play(&mut self, context: &egui::Context) {
        if let Some(play) = &self.play {
            let is_paused = play.is_paused;
            self.advance_play(if is_paused { Flicks::ZERO } else { frame_time(context) });
            if !is_paused {
                context.request_repaint();
            }
        }
    }

    fn advance_play(&mut self, duration: Flicks) {
        let Some(Play { world, .. }) = &mut self.play else { return };
        world.step(duration);
        let mut failure = None;
        for event in world.events() {
            let id = world.name(event.entity).cloned().unwrap_or_else(|| event.id.clone());
            let line = myrio_runtime::Event { id, ..event.clone() }.to_string();
            if event.kind == EventKind::Error {
                failure = Some(line.clone());
            }
            self.log.push_back(line);
        }
        failure.into_iter().for_each(|line| self.warn(line));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}
