//! Keeping the designer's work: saving, the copy that outlives a crash, and saying what puts work at risk.

use super::dialogs::Dialog;
use super::session::Session;
use super::words::tr;
use myrio_project::recovery::{Keeper, Leftover};
use myrio_project::{Error, merge::Head};
use myrio_runtime::Name;
use std::path::Path;

/// Between two copies of the unsaved edits. With the time to write one, it must stay under two seconds.
const PAUSE_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Safety {
    keeper: Option<Keeper>,
    /// The session's revision in the latest copy.
    kept: u64,
    next_copy: f64,
    /// Whether the user knows that the latest copy failed.
    is_failing: bool,
    head: Option<Head>,
    branch: Option<String>,
}

impl Session {
    /// `folder` is where unsaved edits are kept.
    pub(super) fn begin_keeping(&mut self, folder: Option<&Path>) {
        (self.safety.head, self.safety.kept) = (Head::of(self.project.root()), self.revision);
        self.follow_branch();
        let (keeper, found) = match folder.map(|folder| Keeper::begin(folder, &self.project)) {
            Some(Ok(begun)) => begun,
            Some(Err(error)) => return self.note_copy(Some(Err(error))),
            None => return,
        };
        self.safety.keeper = Some(keeper);
        if found.is_open_elsewhere {
            self.alert(
                "This project is open in another editor",
                tr("Each takes in what the other saves."),
                "If both change one file, you choose which version to go on with, and the other is kept beside it.",
            );
        }
        for error in found.failures {
            self.alert("Some unsaved edits cannot be read", error, "The file has been left where it is.");
        }
        self.dialogs.extend(found.leftovers.into_iter().map(Dialog::Restore));
    }

    fn note_copy(&mut self, outcome: Option<Result<(), Error>>) {
        let Some(outcome) = outcome else { return };
        let was_failing = std::mem::replace(&mut self.safety.is_failing, outcome.is_err());
        if let Some(error) = outcome.err().filter(|_| !was_failing) {
            let advice = "Until that is mended, a crash would lose what you have not saved.";
            self.alert("Unsaved edits cannot be backed up", error, advice);
        }
    }

    /// In every frame, and while the window is hidden too.
    pub(super) fn keep_edits(&mut self, context: &egui::Context) {
        let Safety { keeper: Some(keeper), kept, next_copy, .. } = &mut self.safety else { return };
        let now = context.input(|input| input.time);
        if keeper.is_writing() || now < *next_copy {
            return context.request_repaint_after_secs((*next_copy - now).max(PAUSE_SECONDS / 10.0) as f32);
        }
        let outcome = keeper.wait();
        if *kept != self.revision {
            keeper.keep(&self.project);
            (*kept, *next_copy) = (self.revision, now + PAUSE_SECONDS);
            context.request_repaint_after_secs(PAUSE_SECONDS as f32);
        }
        self.note_copy(outcome);
    }

    /// Before whatever may stop the frames.
    pub(super) fn keep_edits_now(&mut self) {
        self.store_code();
        self.sync();
        let Safety { keeper: Some(keeper), kept, .. } = &mut self.safety else { return };
        (std::mem::replace(kept, self.revision) != self.revision).then(|| keeper.keep(&self.project));
        let outcome = keeper.wait();
        self.note_copy(outcome);
    }

    /// For a project that is closed on purpose.
    pub(super) fn stop_keeping(&mut self) {
        // What cannot be removed is offered at the next start, and can be declined then.
        _ = self.safety.keeper.take().map(Keeper::end);
    }

    pub(super) fn restore(&mut self, leftover: Leftover) {
        let Some(keeper) = &mut self.safety.keeper else { return };
        match leftover.restore(&mut self.project, keeper) {
            Ok(()) => self.say(tr("Restored. The edits reach the disk when you save")),
            Err(error) => self.alert("The edits were not all restored", error, "They will be offered again."),
        }
    }

    /// Returns whether all was saved.
    pub fn save(&mut self) -> bool {
        self.project.commit();
        self.keep_edits_now();
        let saved = self.project.save();
        let copied = self.safety.keeper.as_mut().map(|keeper| keeper.keep_now(&self.project));
        self.note_copy(copied);
        let saved = match saved {
            Ok(saved) => saved,
            Err(error) => {
                let advice = "Your edits are still here. Save again once that is mended.";
                self.alert("The project could not be saved", error, advice);
                return false;
            }
        };
        match (saved.set_aside.first(), saved.removed.first()) {
            (Some((file, aside)), _) => {
                self.warn(tr!("Saved. {file} had changed on disk too; that version is kept as {aside}", file, aside));
            }
            (_, Some(file)) => self.say(tr!("Saved, and removed {file}, whose making was undone", file)),
            _ => self.say(tr("Saved")),
        }
        true
    }

    /// After a look at the disk.
    pub(super) fn follow_branch(&mut self) {
        let Some(new) = self.safety.head.as_ref().and_then(Head::branch) else { return };
        let Some(old) = self.safety.branch.replace(new.clone()).filter(|old| *old != new) else { return };
        self.say(tr!("The branch is now {new}, and its files have been read", new));
        if !self.project.unsaved().is_empty() {
            let advice = "Your unsaved edits are still here, and saving will write them to the new branch.";
            self.alert("The branch has changed", tr!("It was {old}, and is now {new}.", old, new), advice);
        }
    }

    /// What is unsaved in it is saved first, so that the trash has that too.
    pub(super) fn move_to_trash(&mut self, path: &Name) {
        if self.project.has_unsaved_in(path) && !self.save() {
            return;
        }
        match trash::delete(self.project.full_root().join(&**path)) {
            Ok(()) => {
                self.inspected = None;
                self.say(tr!("Moved {path} to the trash", path));
            }
            Err(error) => self.alert("It could not be moved to the trash", format!("{path}: {error}"), ""),
        }
        self.project.refresh();
    }
}
