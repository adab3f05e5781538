//! What plays beside the documents: the game, a graph's live preview, or an attached game. The debugger and the
//! Graph panel see whichever there is through one [`Inspection`].

mod attached;
mod edits;
mod play;
mod solo;
mod sound;
mod stage;
mod tuning;

pub use attached::Attached;
pub use play::{Play, frame_time};
pub use solo::Solo;
pub use sound::Sound;
pub use stage::Framing;
pub use tuning::Tuned;

use super::words::tr;
use super::{console::LogLine, dock::Tab, session::Session};
use myrio_attach::{Inspection, Watch};
use myrio_project::FileKind;
use myrio_runtime::recording::Timeline;
use myrio_runtime::{Event, EventKind, Flicks, Input, Name, World};

const LOG_LINES: usize = 2000;

#[derive(Default)]
pub enum Running {
    #[default]
    Nothing,
    Game(Box<Play>),
    /// One graph on its entity alone, without scripts or terrain.
    Preview(Box<Play>, Framing),
    Attached(Box<Attached>),
}

impl Running {
    pub fn play(&self) -> Option<&Play> {
        if let Self::Game(play) | Self::Preview(play, _) = self { Some(play) } else { None }
    }

    pub fn play_mut(&mut self) -> Option<&mut Play> {
        if let Self::Game(play) | Self::Preview(play, _) = self { Some(play) } else { None }
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Self::Game(_))
    }

    pub fn is_preview(&self) -> bool {
        matches!(self, Self::Preview(..))
    }

    /// With its first and last moments.
    pub fn timeline(&self) -> Option<(&Timeline, (Flicks, Flicks))> {
        match self {
            Self::Attached(attached) => Some((&attached.timeline, attached.span)),
            _ => self.play().map(|play| (play.recording.timeline(), play.recording.span())),
        }
    }
}

impl Session {
    /// The open graph on the selected entity, or on the one picked in the debugger.
    pub fn watch(&self) -> Watch {
        let entity = self.watched.clone().or_else(|| self.selected.clone());
        Watch {
            graph: self.graph.file.clone().unwrap_or_default(),
            entity,
            link: self.graph.selected_link().filter(|_| !self.is_before_an_edit()),
        }
    }

    /// Plays the open scene or, from a prefab, the project's start scene.
    pub fn start_play(&mut self, is_paused: bool) {
        self.project.commit();
        self.store_code();
        let mut bundle = self.compiler.waiting(|compiler| compiler.compile(&self.project)).bundle;
        self.sync();
        if self.project.kind_of(self.live.file()) == Some(FileKind::Scene) {
            bundle.settings.start = self.live.file().clone();
        }
        self.project.plan().shrink_for(self.scenario().scenario.tier.unwrap_or_default(), &mut bundle);
        let world = World::draft(&bundle, self.project.registry());
        self.begin(Running::Game(Play::with_scenario(world, self.scenario(), is_paused).into()));
        self.send_tuned(true);
    }

    pub fn stop(&mut self) {
        self.running = Running::Nothing;
        self.wants_tabs.push(Tab::Viewport);
    }

    pub fn start_preview(&mut self) {
        let Some((world, framing)) = self.stage(None) else { return };
        self.begin(Running::Preview(Play::new(world, false).into(), framing));
    }

    pub fn begin(&mut self, running: Running) {
        (self.running, self.notice, self.solo) = (running, None, None);
        let view = if self.running.is_game() { Tab::Game } else { Tab::Viewport };
        self.wants_tabs.extend([Tab::Debugger, view]);
        self.sound.reset();
        self.unpushed.clear();
        self.log.clear();
        let first = self.running.play().map(|play| play.recording.world().events().to_vec());
        self.log_events(first.unwrap_or_default());
    }

    /// One tick, then a pause.
    pub fn step_once(&mut self) {
        let Some(play) = self.running.play_mut() else { return self.start_play(true) };
        play.is_paused = true;
        let events = play.recording.step(play.recording.world().tick_length());
        self.log_events(events);
    }

    /// Pauses, and brings the whole scene to that moment of the recording.
    pub fn seek(&mut self, time: Flicks) {
        let Some(play) = self.running.play_mut() else { return };
        play.is_paused = true;
        play.recording.seek(time).unwrap_or_else(|error| self.warn(error));
    }

    /// Whether what plays is older than the graph that is drawn.
    pub fn is_before_an_edit(&self) -> bool {
        self.running.play().is_some_and(|play| play.recording.is_before_an_edit())
    }

    /// Has the edits that were made later hold from the present moment of the recording.
    pub fn apply_edits_here(&mut self) {
        let assets = self.running.play().into_iter().flat_map(|play| play.recording.world().assets().iter());
        let is_swapped = |path: &&Name| !matches!(self.project.kind_of(path), Some(FileKind::Scene | FileKind::Script));
        self.unpushed.extend(assets.map(|(path, _)| path).filter(is_swapped).cloned());
        self.running.play_mut().into_iter().for_each(|play| play.pushed.clear());
    }

    /// In the past of a recording, it starts a new future.
    pub fn send(&mut self, input: Input) {
        if let Running::Attached(attached) = &self.running {
            return attached.link.input(input);
        }
        self.is_before_an_edit().then(|| self.apply_edits_here());
        let Some(play) = self.running.play_mut() else { return };
        self.log.retain(|line| line.time <= play.recording.world().time());
        play.recording.input(input);
    }

    pub fn advance_running(&mut self, context: &egui::Context) {
        if matches!(&self.running, Running::Preview(_, framing) if Some(&framing.graph) != self.graph.file.as_ref()) {
            self.running = Running::Nothing;
            self.start_preview();
        }
        // Half a condition could send the graph anywhere.
        let is_saved_code = || super::code::has_focus(context) && self.project.unsaved().is_empty();
        if !self.unpushed.is_empty() && (!context.text_edit_focused() || is_saved_code()) {
            let files = std::mem::take(&mut self.unpushed);
            self.push_edits(files);
        }
        let (watch, mut events) = (self.watch(), Vec::new());
        if let Some(play) = self.running.play_mut() {
            events = play.advance(context);
        }
        self.log_events(events);
        self.last_watch = watch.clone();
        self.inspection = match &self.running {
            Running::Attached(_) => self.listen(watch),
            running => running.play().map(|play| watch.inspect(play.recording.world())),
        };
    }

    /// What is known of the open graph, if something is playing it.
    pub fn live_graph(&self) -> Option<&Inspection> {
        self.inspection.as_ref().filter(|inspection| inspection.entity.is_some())
    }

    fn log_events(&mut self, events: Vec<Event>) {
        self.sound.follow(&self.running, &events);
        for event in events {
            let name = self.running.play().and_then(|play| play.recording.world().name(event.entity));
            let (name, origin) = (name.unwrap_or(&event.id), event.origin());
            let line = match origin {
                Some((file, line, text)) => format!("{:.3} {name} {file}:{line}: {text}", event.time.seconds()),
                None => Event { id: name.clone(), ..event.clone() }.to_string(),
            };
            let origin = origin.map(|(file, line, _)| (file.into(), line));
            (event.kind == EventKind::Error).then(|| self.warn(&line));
            self.log.push_back(LogLine { time: event.time, kind: event.kind, text: line, origin });
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    /// Keeps the recording, up to the present moment, as a test.
    pub fn save_as_test(&mut self, name: &str) {
        let Running::Game(play) = &self.running else { return };
        let (world, compiled) =
            (play.recording.world(), self.compiler.waiting(|compiler| compiler.compile(&self.project)));
        let Some(inputs) = play.recording.inputs() else {
            return self.warn(tr("The start of this recording has been forgotten, so it cannot become a test"));
        };
        let planned = play.scenario.all().into_iter().filter(|(time, _)| *time <= world.time());
        let inputs = (play.scenario.seed, &planned.chain(inputs).collect::<Vec<_>>()[..]);
        match self.project.new_test(&compiled, name, &world.settings().start, inputs, world.time()) {
            Ok(file) => self.say(tr!("Made {file}. Once it is saved, myrio test replays it", file)),
            Err(error) => self.warn(error),
        }
    }
}
