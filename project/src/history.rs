//! Undo and redo. Edits gather in an open step until it is committed, so a whole gesture undoes at once.

use crate::edit::FileEdit;
use crate::{Changes, Edit, Node, Project};
use myrio_runtime::{Name, Step};
use rustc_hash::FxHashSet;
use std::{collections::BTreeSet, sync::Arc};

/// A document's root, and some of its entities with their positions.
type Footprint = (Node, Vec<(usize, Arc<Node>)>);

struct UndoStep {
    label: String,
    /// The first file that it changed and did not make, where undoing it can be seen.
    shown_in: Option<Name>,
    /// The inverses, oldest first.
    edits: Vec<FileEdit>,
    /// The components that have been replaced since any other kind of edit, which might change what a place means.
    components: FxHashSet<(Name, Vec<Step>)>,
}

fn is_component(path: &[Step]) -> bool {
    matches!(path, [_, _, Step::Key(list), Step::Key(_)] | [_, _, _, _, Step::Key(list), Step::Key(_)] if &**list == "components")
}

impl UndoStep {
    fn file(&self) -> Option<Name> {
        self.shown_in.as_ref().or(self.edits.first().map(|edit| &edit.file)).cloned()
    }
}

#[derive(Default)]
pub(crate) struct History {
    open: Option<UndoStep>,
    done: Vec<UndoStep>,
    undone: Vec<UndoStep>,
}

impl History {
    /// For a file that was read again from disk, which old edits no longer fit. A step goes whole, and so do
    /// those beyond it: undoing half of one could take away a file that the other half still needs.
    /// A move does not depend on what is in the file, so it stays if the file `is_still_there`.
    pub fn forget(&mut self, file: &Name, is_still_there: bool) {
        for steps in [&mut self.done, &mut self.undone] {
            let mut name = file.clone();
            let mut stands_in_the_way = |edit: &FileEdit| match &edit.edit {
                Edit::Move(to) if edit.file == name && is_still_there => {
                    name = to.clone();
                    false
                }
                Edit::Move(to) if *to == name => true,
                _ => edit.file == name,
            };
            let nearest = steps.iter().rposition(|step| step.edits.iter().rev().any(&mut stands_in_the_way));
            steps.drain(..nearest.map_or(0, |nearest| nearest + 1));
        }
    }
}

impl Project {
    /// Applies an edit as part of the open step, which `label` names if it is the first.
    pub fn edit(&mut self, label: &str, file: &Name, edit: Edit) {
        let revision = self.next_revision();
        let Some(inverse) = self.apply(FileEdit { file: file.clone(), edit, revision }) else { return };
        let step = self.history.open.get_or_insert_with(|| UndoStep {
            label: label.into(),
            shown_in: None,
            edits: Vec::new(),
            components: FxHashSet::default(),
        });
        if step.shown_in.is_none() && !matches!(inverse.edit, Edit::File(_) | Edit::Move(_)) {
            step.shown_in = Some(file.clone());
        }
        // A drag sets the same places many times, and only what was there first is needed.
        let replaced = |edit: &FileEdit| match &edit.edit {
            Edit::Replace { path, .. } => Some((edit.file.clone(), path.clone())),
            _ => None,
        };
        let is_known = match replaced(&inverse) {
            Some(place) if is_component(&place.1) => !step.components.insert(place),
            place => {
                step.components.clear();
                place.is_some() && step.edits.last().and_then(replaced) == place
            }
        };
        step.edits.extend((!is_known).then_some(inverse));
    }

    /// Changes a copy of the node at `path` and, if that differs, puts it in as an edit.
    pub fn update(&mut self, label: &str, file: &Name, path: Vec<Step>, change: impl FnOnce(&mut Node)) {
        let Some(old) = self.document(file).and_then(|document| document.at(&path)) else { return };
        let mut node = old.clone();
        change(&mut node);
        if node != *old {
            self.edit(label, file, Edit::Replace { path, node });
        }
    }

    /// Whether there are edits since the last commit.
    pub fn has_open_step(&self) -> bool {
        self.history.open.is_some()
    }

    /// Closes the open step. One that ends where it began is dropped.
    pub fn commit(&mut self) {
        let Some(step) = self.history.open.take() else { return };
        // Playing it back and forth shows both of its ends. Nobody else needs to hear of that.
        let pending = self.take_changes();
        let redo = self.play_back(step);
        let touched = self.take_changes();
        let before = self.footprint(&touched);
        let step = self.play_back(redo);
        if self.footprint(&touched) == before {
            self.play_back(step);
        } else {
            self.history.done.push(step);
            self.history.undone.clear();
        }
        self.changes = pending;
    }

    /// Rolls the open step back.
    pub fn cancel(&mut self) {
        if let Some(step) = self.history.open.take() {
            self.play_back(step);
        }
    }

    /// `None` if there is nothing to undo.
    pub fn undo_label(&self) -> Option<&str> {
        self.history.open.as_ref().or(self.history.done.last()).map(|step| &*step.label)
    }

    /// `None` if there is nothing to redo.
    pub fn redo_label(&self) -> Option<&str> {
        self.history.undone.last().filter(|_| self.history.open.is_none()).map(|step| &*step.label)
    }

    /// The labels of the steps that can be undone, and of those that can be redone, each in the order that they were made.
    pub fn steps(&self) -> [Vec<&str>; 2] {
        let History { open, done, undone } = &self.history;
        let ahead = undone.iter().rev().filter(|_| open.is_none());
        [done.iter().chain(open).map(|step| &*step.label).collect(), ahead.map(|step| &*step.label).collect()]
    }

    /// Returns the file that it changed, so that the change can be shown.
    pub fn undo(&mut self) -> Option<Name> {
        self.commit();
        let step = self.history.done.pop()?;
        let (file, redo) = (step.file()?, self.play_back(step));
        self.history.undone.push(redo);
        Some(file)
    }

    /// Returns the file that it changed.
    pub fn redo(&mut self) -> Option<Name> {
        self.commit();
        let step = self.history.undone.pop()?;
        let (file, undo) = (step.file()?, self.play_back(step));
        self.history.done.push(undo);
        Some(file)
    }

    fn play_back(&mut self, UndoStep { label, shown_in, edits, .. }: UndoStep) -> UndoStep {
        UndoStep {
            label,
            shown_in,
            edits: edits.into_iter().rev().filter_map(|edit| self.apply(edit)).collect(),
            components: FxHashSet::default(),
        }
    }

    /// All that the edits to `touched` could have changed in each file.
    fn footprint(&self, touched: &Changes) -> Vec<(bool, Option<Footprint>)> {
        let of_file = |(file, ids): (&Name, &Option<BTreeSet<Name>>)| {
            let document = self.document(file)?;
            let positions: Vec<_> = match ids {
                Some(ids) => ids.iter().filter_map(|id| document.position_of(id)).collect(),
                None => (0..document.entities.len()).collect(),
            };
            let entities = positions.into_iter().map(|position| (position, document.entities[position].clone()));
            Some((document.root.clone(), entities.collect()))
        };
        touched.files.iter().map(|touched| (self.on_disk.contains_key(touched.0), of_file(touched))).collect()
    }
}
