//! Edits are data. Applying one returns its inverse, so undo and redo need no code of their own.

use crate::{Document, Node, Project};
use myrio_runtime::{Name, Step};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// One change to one file, for [`Project::edit`].
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Edit {
    /// Puts `node` in place of what is at `path`.
    Replace { path: Vec<Step>, node: Node },
    /// Takes entities out, then puts others in. Their positions are the final ones, in rising order.
    Entities { remove: Vec<Name>, insert: Vec<(usize, Arc<Node>)> },
    /// Makes the file, or with `None` takes it away.
    File(Option<Box<Document>>),
    /// Gives the file, of any kind, another path.
    Move(Name),
}

/// An edit to a file, and the revision that it leads to.
pub(crate) struct FileEdit {
    pub file: Name,
    pub edit: Edit,
    pub revision: u64,
}

/// What edits, undo and the disk have changed.
#[derive(Debug, Default)]
pub struct Changes {
    /// For each file, the entities that were touched; `None` if it may have changed in any way.
    pub files: BTreeMap<Name, Option<BTreeSet<Name>>>,
    /// Whether an entity came, went, or got another name or place in the hierarchy.
    pub hierarchy: bool,
    /// Each file that got another path, in order.
    pub moves: Vec<(Name, Name)>,
}

impl Changes {
    /// Whether no file has changed.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(crate) fn whole_file(&mut self, file: &Name) {
        self.files.insert(file.clone(), None);
        self.hierarchy = true;
    }

    pub(crate) fn entities(&mut self, file: &Name, ids: impl IntoIterator<Item = Name>) {
        if let Some(touched) = self.files.entry(file.clone()).or_insert_with(|| Some(BTreeSet::new())) {
            touched.extend(ids);
        }
    }
}

fn rekey<T>(map: &mut BTreeMap<Name, T>, from: &Name, to: &Name) {
    map.remove(from).into_iter().for_each(|value| _ = map.insert(to.clone(), value));
}

impl Project {
    fn rekey(&mut self, from: &Name, to: &Name) {
        let home = self.homes.remove(from).or_else(|| self.on_disk.contains_key(from).then(|| from.clone()));
        self.homes.extend(home.filter(|home| home != to).map(|home| (to.clone(), home)));
        rekey(&mut self.documents, from, to);
        rekey(&mut self.saved, from, to);
        rekey(&mut self.on_disk, from, to);
        rekey(&mut self.kinds, from, to);
        [from, to].into_iter().for_each(|file| self.changes.whole_file(file));
        self.changes.moves.push((from.clone(), to.clone()));
    }

    /// Returns the inverse, or `None` if there is nothing for it to act on.
    pub(crate) fn apply(&mut self, FileEdit { file, edit, revision }: FileEdit) -> Option<FileEdit> {
        let old_revision = self.document(&file).map_or(0, Document::revision);
        let inverse = match edit {
            Edit::File(document) => {
                self.changes.whole_file(&file);
                let old = match document {
                    Some(document) => self.documents.insert(file.clone(), Ok(*document)),
                    None => self.documents.remove(&file),
                };
                Edit::File(old.and_then(Result::ok).map(Box::new))
            }
            Edit::Move(to) => {
                self.rekey(&file, &to);
                return Some(FileEdit { file: to, edit: Edit::Move(file), revision });
            }
            Edit::Replace { path, mut node } => {
                let document = self.documents.get_mut(&file)?.as_mut().ok()?;
                std::mem::swap(document.at_mut(&path)?, &mut node);
                match document.entity_path(&path) {
                    Some((id, rest)) => {
                        self.changes.hierarchy |= rest.len() < 2;
                        self.changes.entities(&file, [id.clone()]);
                    }
                    None => _ = self.changes.files.insert(file.clone(), None),
                }
                Edit::Replace { path, node }
            }
            Edit::Entities { remove, insert } => {
                let document = self.documents.get_mut(&file)?.as_mut().ok()?;
                let inserted: Vec<_> = insert.iter().filter_map(|(_, entity)| entity.text_at("id").cloned()).collect();
                self.changes.hierarchy = true;
                self.changes.entities(&file, remove.iter().chain(&inserted).cloned());
                Edit::Entities { insert: splice_entities(document, &remove, &inserted, insert), remove: inserted }
            }
        };
        self.documents.get_mut(&file).into_iter().flatten().for_each(|document| document.revision = revision);
        Some(FileEdit { file, edit: inverse, revision: old_revision })
    }
}

/// One pass over what follows the first position touched, however many entities come and go.
/// Returns those taken out, with their old positions.
fn splice_entities(
    document: &mut Document,
    remove: &[Name],
    ids: &[Name],
    insert: Vec<(usize, Arc<Node>)>,
) -> Vec<(usize, Arc<Node>)> {
    /// Up to so many, shifting the others for each is quicker than hashing them again.
    const FEW: usize = 8;
    let entities = &mut document.entities;
    if remove.len() + insert.len() <= FEW {
        let positions = BTreeSet::from_iter(remove.iter().filter_map(|id| entities.get_index_of(id)));
        let take = |position| Some((position, entities.shift_remove_index(position)?.1));
        let mut removed = Vec::from_iter(positions.into_iter().rev().filter_map(take));
        removed.reverse();
        for (id, (position, entity)) in ids.iter().zip(insert) {
            entities.insert_before(position.min(entities.len()), id.clone(), entity);
        }
        return removed;
    }
    let positions =
        remove.iter().filter_map(|id| entities.get_index_of(id)).chain(insert.iter().map(|(position, _)| *position));
    let first = positions.fold(entities.len(), usize::min);
    let doomed: FxHashSet<_> = remove.iter().collect();
    let (mut removed, mut arriving) = (Vec::new(), ids.iter().zip(insert).peekable());
    let rest: Vec<_> = entities.drain(first..).collect();
    for ((id, entity), position) in rest.into_iter().zip(first..) {
        if doomed.contains(&id) {
            removed.push((position, entity));
            continue;
        }
        while let Some((id, (_, entity))) = arriving.next_if(|(_, (position, _))| *position <= entities.len()) {
            entities.insert(id.clone(), entity);
        }
        entities.insert(id, entity);
    }
    entities.extend(arriving.map(|(id, (_, entity))| (id.clone(), entity)));
    removed
}
