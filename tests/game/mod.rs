//! `tests/arcade` in a [`Game`], with a network that the test controls.

mod pacing;
mod patches;
mod rounds;
mod scenes;
mod sound;

use crate::support::Folder;
use myrio_player::patch::Release;
use myrio_player::{Game, Notice, Options, Request, Visit};
use myrio_runtime::{EventKind, Flicks, Input, Manifest, Value};

struct Rig {
    folder: Folder,
    manifest: Manifest,
    game: Game,
    /// The files that were asked for and are being held back.
    held: Vec<String>,
    /// The paths of the assets that do not come, and of those that fail.
    slow: Vec<&'static str>,
    missing: Vec<&'static str>,
    notices: Vec<Notice>,
}

impl Rig {
    fn new(options: Options) -> Self {
        Self::of(Folder::arcade(), options)
    }

    fn of(folder: Folder, options: Options) -> Self {
        folder.run("export . --out out").exits(0);
        let release = Release::new(&folder.read("out/bundle.ron"), []).unwrap();
        let (manifest, game) = (release.manifest.clone(), Game::new(release, &myriorama::standard_registry(), options));
        Self { folder, manifest, game, held: Vec::new(), slow: Vec::new(), missing: Vec::new(), notices: Vec::new() }
    }

    fn at_home() -> Self {
        let mut rig = Self::new(Options::default());
        rig.go("home").play(0.5).take();
        rig
    }

    fn go(&mut self, bundle: &str) -> &mut Self {
        self.game.go(Visit::to(bundle)).unwrap();
        self
    }

    fn send(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.game.input(Input::Send { name: name.into(), value: value.into() }).unwrap();
        self.frame(0.0)
    }

    fn tap(&mut self, x: f64, y: f64) -> &mut Self {
        self.game.input(Input::Tap { at: (x, y).into() }).unwrap();
        self.frame(0.0)
    }

    fn frame(&mut self, seconds: f64) -> &mut Self {
        for request in self.game.take_requests() {
            match request {
                Request::Fetch(file) => self.held.push(file),
                Request::Cancel(file) => self.held.retain(|held| *held != file),
            }
        }
        let is_among =
            |paths: &[&str], file: &str| paths.iter().any(|path| self.manifest.assets[*path].files[0].0 == file);
        for file in self.held.extract_if(.., |file| !is_among(&self.slow, file)) {
            let bytes = self.folder.read(&format!("out/{file}"));
            self.game.deliver(&file, if is_among(&self.missing, &file) { Err("404".into()) } else { Ok(&bytes) });
        }
        self.game.step(Flicks::from_seconds(seconds));
        self.notices.extend(self.game.take_notices());
        self
    }

    fn play(&mut self, seconds: f64) -> &mut Self {
        (0..(seconds * 20.0) as usize).fold(self, |rig, _| rig.frame(0.05))
    }

    /// The notices since the last call, in brief, without progress or any event but messages.
    fn take(&mut self) -> Vec<String> {
        let brief = |notice| match notice {
            Notice::Event { event, .. } => {
                (event.kind == EventKind::Message).then(|| format!("{} {}", event.name, event.value))
            }
            Notice::Progress { .. } | Notice::Sound(_) => None,
            Notice::Loaded { bundle } => Some(format!("loaded {bundle}")),
            Notice::Entered { bundle } => Some(format!("entered {bundle}")),
            Notice::Failed { bundle, .. } => Some(format!("failed {bundle}")),
            Notice::Lacks { path, .. } => Some(format!("lacks {path}")),
            Notice::Cover(stage) => Some(format!("cover {stage:?}")),
            Notice::State(state) => Some(state.label().into()),
            Notice::Stored { key, value } => Some(format!("{key} = {value}")),
        };
        self.notices.drain(..).filter_map(brief).collect()
    }

    fn holders(&self, path: &str) -> Vec<String> {
        self.game.alive().into_iter().filter(|alive| *alive.path == *path).flat_map(|alive| alive.holders).collect()
    }

    fn seconds(&self) -> f64 {
        self.game.world().unwrap().time().seconds()
    }
}
