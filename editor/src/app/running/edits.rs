//! Edits, and files changed on disk, reaching what is playing.

use super::{Play, Running};
use crate::app::session::Session;
use crate::app::words::tr;
use myrio_project::FileKind;
use myrio_runtime::asset::{Asset, ShaderAsset};
use myrio_runtime::{Flicks, Name, World};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// The window waits no longer than this for a game to be played again.
const LONGEST_REPLAY: Duration = Duration::from_secs(5);

impl Session {
    /// Gives what is playing these files, with all that they now need.
    pub fn push_edits(&mut self, mut files: BTreeSet<Name>) {
        let Some(play) = self.running.play() else { return self.push_to_attached(files) };
        let (world, kind) = (play.recording.world(), |file: &Name| self.project.kind_of(file));
        let is_built_in = |file: &Name| match kind(file) {
            // Its parameters are a component.
            Some(FileKind::Shader) => {
                match (world.assets().load::<ShaderAsset>(file), self.compiler.asset(&self.project, file)) {
                    (Ok((_, old)), Ok(Asset::Shader(new))) => old.table != new.table,
                    _ => false,
                }
            }
            kind => kind == Some(FileKind::Script) || *file == world.settings().start,
        };
        // A rename changes a graph and its scripts together, and the recorded inputs have the old name.
        if self.running.is_game()
            && files.iter().any(is_built_in)
            && !files.iter().any(|file| kind(file) == Some(FileKind::Graph))
        {
            return if self.project.has_open_step() { self.unpushed.append(&mut files) } else { self.play_again() };
        }
        // A model's buffers and textures are no assets of their own, so all the art is looked at again.
        let is_art = |file: &Name| kind(file).is_none_or(|kind| kind.root_name().is_none());
        let used = world.assets().iter().map(|(path, _)| path).filter(|path| is_art(path) && files.iter().any(is_art));
        let changed =
            files.iter().filter(|file| kind(file).is_some_and(|kind| kind != FileKind::Scene) && !is_art(file));
        let files = used.chain(changed).filter_map(|file| self.project.unit_named(file)).collect();
        self.push_files(files);
    }

    /// Gives what is playing whatever it lacks of these files, and of those that they need.
    pub(super) fn push_files(&mut self, files: Vec<Name>) {
        let mut assets = self.compiler.waiting(|compiler| compiler.compile_files(&self.project, files)).bundle.assets;
        let Some(play) = self.running.play_mut() else { return };
        for (path, playing) in play.recording.world().assets().iter() {
            // Moving a box changes the file, but not what it plays.
            let old = play.pushed.get(path).unwrap_or(playing);
            assets.get(path).is_some_and(|new| new.is_same(old) || new == old).then(|| assets.remove(path));
        }
        assets.retain(|_, asset| !matches!(asset, Asset::Script(_)));
        if !assets.is_empty() {
            play.pushed.extend(assets.clone());
            // Edits that came later in the recording still hold.
            let all = if play.recording.is_before_an_edit() { play.pushed.clone() } else { assets };
            play.recording.replace_assets(all.into_iter().collect());
            let (now, events) = (play.recording.world().time(), play.recording.world().events().to_vec());
            self.log.retain(|line| line.time <= now);
            self.log_events(events);
        }
    }

    fn push_to_attached(&mut self, files: BTreeSet<Name>) {
        let Running::Attached(attached) = &self.running else { return };
        let is_pushed = |file: &Name| {
            matches!(
                self.project.kind_of(file),
                Some(FileKind::Graph | FileKind::Clip | FileKind::Prefab | FileKind::Material | FileKind::Shader)
            )
        };
        let files: Vec<_> = files.into_iter().filter(is_pushed).collect();
        if !files.is_empty() {
            attached
                .link
                .push(self.compiler.waiting(|compiler| compiler.compile_files(&self.project, files)).bundle.assets);
        }
    }

    /// Plays the recorded inputs on the project as it now is, up to the present moment.
    fn play_again(&mut self) {
        let Some(old) = self.running.play() else { return };
        let (now, mut compiled) =
            (old.recording.world().time(), self.compiler.waiting(|compiler| compiler.compile(&self.project)));
        let is_broken = |fault: &&myrio_runtime::Fault| {
            fault.is_error() && (fault.code == "syntax" || fault.file == old.recording.world().settings().start)
        };
        if let Some(fault) = compiled.faults.iter().find(is_broken) {
            return self.warn(tr!("The game goes on as it was: {fault}", fault));
        }
        compiled.bundle.settings.start = old.recording.world().settings().start.clone();
        // A tuned field may name art that no file does.
        let tuned =
            self.tuned.iter().flat_map(|([.., part, field], value)| self.project.files_needed_by(part, field, value));
        compiled.bundle.assets.extend(self.compiler.waiting(|it| it.compile_files(&self.project, tuned)).bundle.assets);
        let world = World::draft(&compiled.bundle, self.project.registry());
        let mut play = Play::with_scenario(world, old.scenario.clone(), old.is_paused);
        let (began, mut events) = (Instant::now(), play.recording.world().events().to_vec());
        let inputs = old
            .recording
            .inputs()
            .map(|inputs| inputs.into_iter().map(|(time, input)| (time - Flicks(1), Some(input))));
        let is_whole = inputs.is_some_and(|inputs| {
            inputs.chain([(now, None)]).all(|(time, input)| {
                while play.recording.world().time() < time && began.elapsed() < LONGEST_REPLAY {
                    events.extend(play.recording.step((time - play.recording.world().time()).min(Flicks::SECOND)));
                }
                let is_there = play.recording.world().time() >= time;
                input.filter(|_| is_there).into_iter().for_each(|input| play.recording.input(input));
                is_there
            })
        });
        if !is_whole {
            return self
                .warn(tr("This game is too long to play again with the change, which will show at the next Play"));
        }
        self.running = Running::Game(play.into());
        self.log.clear();
        self.sound.reset();
        self.log_events(events);
    }
}
