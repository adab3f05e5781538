//! Keeping unsaved edits outside the project, so that they outlive the editor.
//!
//! Each open project has a lock file, which the system releases however the editor ends, and beside it a draft for as
//! long as anything is unsaved. A draft whose lock is free was left by an editor that did not close.

use crate::disk::{self, write_whole};
use crate::draft::Draft;
use crate::export::content_hash;
use crate::{Error, Project, Result};
use myrio_runtime::{Name, Settings};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A killed editor holds its lock until the system has taken back its memory.
const TIME_TO_DIE: Duration = Duration::from_secs(1);

/// A locked lock file, and so the right to the draft beside it.
struct Claim {
    lock: PathBuf,
    _held: File,
}

impl Claim {
    /// `None` if a running editor has it.
    fn of(lock: &Path) -> Result<Option<Self>> {
        let file = File::options().append(true).create(true).open(lock).map_err(|error| Error::io(lock, error))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { lock: lock.to_owned(), _held: file })),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => Err(Error::io(lock, error)),
        }
    }

    /// Of another editor's lock. One with a draft at stake is waited for, in case that editor has just been killed.
    fn take_over(lock: &Path, began: Instant) -> Result<Option<Self>> {
        loop {
            let claim = Self::of(lock)?;
            if claim.is_some() || !draft_of(lock).exists() || began.elapsed() > TIME_TO_DIE {
                return Ok(claim);
            }
            std::thread::sleep(TIME_TO_DIE / 50);
        }
    }

    fn draft(&self) -> PathBuf {
        draft_of(&self.lock)
    }

    fn read(&self) -> Result<Option<Draft>> {
        let path = self.draft();
        let bytes = path.exists().then(|| fs::read(&path)).transpose().map_err(|error| Error::io(&path, error))?;
        bytes.map(|bytes| Draft::from_bytes(&bytes).map_err(|cause| Error::file(&path, cause))).transpose()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = (!self.draft().exists()).then(|| fs::remove_file(&self.lock));
    }
}

fn draft_of(lock: &Path) -> PathBuf {
    lock.with_extension("json")
}

/// The newest first.
fn locks_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut locks = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|ending| ending == "lock")));
    locks.sort_by_cached_key(|lock| std::cmp::Reverse(lock.metadata().and_then(|lock| lock.modified()).ok()));
    locks
}

/// Edits that an editor left unsaved. Dropping this leaves them for another time.
pub struct Leftover {
    claim: Claim,
    draft: Draft,
    /// Those that restoring would change.
    pub files: Vec<Name>,
}

impl Leftover {
    /// The latest project that has some in `folder`.
    pub fn latest_project(folder: &Path) -> Option<PathBuf> {
        let began = Instant::now();
        let project = |lock: PathBuf| Some(Claim::take_over(&lock, began).ok()??.read().ok()??.project());
        locks_in(folder).into_iter().filter_map(project).find(|root| root.join(Settings::FILE).is_file())
    }

    /// Makes them unsaved edits of `project` again, in one step of undo, and hands them to `keeper`.
    pub fn restore(self, project: &mut Project, keeper: &mut Keeper) -> Result<()> {
        self.draft.restore(project)?;
        keeper.keep_now(project)?;
        self.discard()
    }

    /// Deletes them for good.
    pub fn discard(self) -> Result<()> {
        disk::remove(&self.claim.draft())
    }
}

/// What other editors have left, or are doing, in a project.
#[derive(Default)]
pub struct Found {
    /// Whether one is running.
    pub is_open_elsewhere: bool,
    /// The newest first.
    pub leftovers: Vec<Leftover>,
    /// Why drafts could not be read. They stay where they are.
    pub failures: Vec<Error>,
}

/// Keeps one open project's unsaved edits on disk. Dropping it leaves them there.
pub struct Keeper {
    claim: Claim,
    writer: Option<JoinHandle<Result<()>>>,
}

impl Keeper {
    /// `folder` is the user's own, and serves all projects.
    pub fn begin(folder: &Path, project: &Project) -> Result<(Self, Found)> {
        fs::create_dir_all(folder).map_err(|error| Error::io(folder, error))?;
        let prefix = content_hash(project.full_root().as_os_str().as_encoded_bytes());
        let is_this_projects =
            |lock: &PathBuf| lock.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix));
        let (mut found, mut one_has_died, began) = (Found::default(), false, Instant::now());
        for lock in locks_in(folder).into_iter().filter(is_this_projects) {
            let Some(claim) = Claim::take_over(&lock, began)? else {
                found.is_open_elsewhere = true;
                continue;
            };
            one_has_died = true;
            match claim.read() {
                Ok(Some(draft)) => match (Leftover { files: draft.news_for(project), claim, draft }) {
                    saved if saved.files.is_empty() => saved.discard()?,
                    leftover => found.leftovers.push(leftover),
                },
                Ok(None) => {}
                Err(error) => found.failures.push(error),
            }
        }
        (one_has_died && !found.is_open_elsewhere).then(|| disk::remove_staged(project.root(), usize::MAX));
        let lock = folder.join(format!("{prefix}-{:016x}.lock", fastrand::u64(..)));
        let claim = Claim::of(&lock)?.ok_or_else(|| Error::file(&lock, "another editor has taken it"))?;
        Ok((Self { claim, writer: None }, found))
    }

    /// Whether [`keep`](Self::keep) or [`wait`](Self::wait) would have to wait.
    pub fn is_writing(&self) -> bool {
        self.writer.as_ref().is_some_and(|writer| !writer.is_finished())
    }

    /// How the last write ended. `None` if that has been told already.
    pub fn wait(&mut self) -> Option<Result<()>> {
        let outcome = self.writer.take()?.join();
        Some(outcome.unwrap_or_else(|_| Err(Error::file(&self.claim.draft(), "writing it stopped unexpectedly"))))
    }

    /// Begins to store what is unsaved now, on another thread.
    pub fn keep(&mut self, project: &Project) {
        // This write replaces the last, however that ended.
        _ = self.wait();
        let (path, draft) = (self.claim.draft(), Draft::of(project));
        self.writer = Some(std::thread::spawn(move || {
            let Some(draft) = draft else { return disk::remove(&path) };
            let bytes = serde_json::to_vec(&draft).map_err(|error| Error::file(&path, error))?;
            write_whole(&path, &bytes)
        }));
    }

    /// Stores it before returning. Call it before a save, so that one which is cut short can be finished.
    pub fn keep_now(&mut self, project: &Project) -> Result<()> {
        self.keep(project);
        self.wait().unwrap_or(Ok(()))
    }

    /// For a project that the user closes, saved or not.
    pub fn end(mut self) -> Result<()> {
        _ = self.wait();
        disk::remove(&self.claim.draft())
    }
}

impl Drop for Keeper {
    /// A panic unwinds through here, and the process must not end halfway through the last write.
    fn drop(&mut self) {
        _ = self.wait();
    }
}
