//! An export in a folder: reading its files on another thread, and starting it with its patches.

use crate::{Game, Launch, Notice, Options, Request, Visit};
use myrio_runtime::{Error, Flicks, Manifest, Registry, Result};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

const LARGEST_FILE: u64 = 1 << 30;

fn read(path: &Path) -> Result<Vec<u8>, String> {
    match std::fs::metadata(path).map_err(|error| error.to_string())? {
        found if found.is_file() && found.len() <= LARGEST_FILE => {
            std::fs::read(path).map_err(|error| error.to_string())
        }
        _ => Err("it is not a plain file of at most 1 GiB".into()),
    }
}

/// A link could lead out of the export's folder.
fn read_inside(path: &Path) -> Result<Vec<u8>, String> {
    if path.is_symlink() { Err("it is a link, and an export has only plain files".into()) } else { read(path) }
}

fn read_named(path: &Path, read: fn(&Path) -> Result<Vec<u8>, String>) -> Result<Vec<u8>> {
    read(path).map_err(|cause| Error::Unreadable { file: path.display().to_string(), cause })
}

/// Answers a game's requests from a folder.
pub struct Files {
    wanted: Sender<String>,
    read: Receiver<(String, Result<Vec<u8>, String>)>,
    on_the_way: usize,
    folder: PathBuf,
    /// With the file that keeps its record.
    launch: Option<(Launch, PathBuf)>,
}

impl Files {
    /// `folder` has the export's `bundle.ron`. The thread that reads it ends when this is dropped.
    pub fn new(folder: &Path) -> Self {
        let ((wanted, names), (arrivals, arriving), root) = (channel::<String>(), channel(), folder.to_owned());
        std::thread::spawn(move || {
            names.iter().try_for_each(|name| arrivals.send((name.clone(), read_inside(&root.join(name)))))
        });
        Self { wanted, read: arriving, on_the_way: 0, folder: folder.into(), launch: None }
    }

    /// Call it once a frame. It never waits.
    pub fn serve(&mut self, game: &mut Game) {
        self.exchange(game, false);
        if game.world().is_some_and(|world| world.time().seconds() >= Launch::PROOF_SECONDS) {
            self.close(Launch::ran_well);
        }
    }

    fn exchange(&mut self, game: &mut Game, waits: bool) {
        for request in game.take_requests() {
            if let Request::Fetch(file) = request {
                self.on_the_way += usize::from(self.wanted.send(file).is_ok());
            }
        }
        while self.on_the_way > 0
            && let Some((file, bytes)) = if waits { self.read.recv().ok() } else { self.read.try_recv().ok() }
        {
            self.on_the_way -= 1;
            game.deliver(&file, bytes.as_deref().map_err(String::clone));
        }
    }

    /// Waits until the game has entered that scene. Returns what it has said so far.
    pub fn enter(&mut self, game: &mut Game, visit: Visit) -> Result<Vec<Notice>> {
        game.go(visit)?;
        let mut notices = Vec::new();
        loop {
            self.exchange(game, true);
            game.advance(Flicks::ZERO);
            notices.extend(game.take_notices());
            if let Some(Notice::Failed { cause, .. }) =
                notices.iter().find(|notice| matches!(notice, Notice::Failed { .. }))
            {
                return Err(cause.clone().into());
            } else if game.scene().is_some() {
                return Ok(notices);
            }
        }
    }

    /// Starts the export with these patches. If they fail, or have crashed it, it starts with those that last ran
    /// well, or none, and a [`Notice::Lacks`] says why. `record` is a file in which to remember that.
    pub fn launch(
        &mut self,
        registry: &Registry,
        (options, visit): (Options, Visit),
        patches: &[String],
        record: &Path,
    ) -> Result<(Game, Vec<Notice>)> {
        let (manifest, mut notices) = (read_named(&self.folder.join(Manifest::FILE), read_inside)?, Vec::new());
        let mut launch = Launch::new(&std::fs::read_to_string(record).unwrap_or_default());
        for names in launch.candidates(patches) {
            let mut attempt = || {
                let zips = names.iter().map(|name| read_named(name.as_ref(), read)).collect::<Result<Vec<_>>>()?;
                let release = launch.begin(&manifest, &names, &zips)?;
                (!patches.is_empty()).then(|| store(&launch, record));
                let mut game = Game::new(release, registry, options.clone());
                self.enter(&mut game, visit.clone()).map(|said| (game, said))
            };
            match attempt() {
                Ok((game, said)) => {
                    self.launch = (!patches.is_empty()).then(|| (launch, record.into()));
                    return Ok((game, [notices, said].concat()));
                }
                Err(error) if names.is_empty() => return Err(error),
                Err(error) => {
                    notices.push(Notice::Lacks { path: names.join(", ").into(), cause: format!("safe mode: {error}") })
                }
            }
        }
        unreachable!("the last candidate has no patches")
    }

    fn close(&mut self, outcome: fn(&mut Launch)) {
        if let Some((mut launch, record)) = self.launch.take() {
            outcome(&mut launch);
            store(&launch, &record);
        }
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        (!std::thread::panicking()).then(|| self.close(Launch::ended));
    }
}

/// Without the record, only safe mode is lost.
fn store(launch: &Launch, record: &Path) -> Option<()> {
    let folder = std::path::absolute(record).ok()?.parent()?.to_owned();
    std::fs::create_dir_all(&folder).ok()?;
    let mut file = tempfile::NamedTempFile::new_in(folder).ok()?;
    file.write_all(launch.record().as_bytes()).ok()?;
    file.persist(record).ok().map(drop)
}
