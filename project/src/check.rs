//! A project's problems, each with its file, line and cause.

mod calls;
mod removals;
mod spelling;

pub(crate) use calls::misnamed_in_calls;
pub(crate) use removals::misspelt_removals;
pub(crate) use spelling::Spellings;

use crate::{Compiled, Document, FileKind, Project, missing_glyphs};
use myrio_runtime::{Bundle, Fault, Name, Registry, World, did_you_mean};
use rustc_hash::{FxHashMap, FxHashSet};
use spelling::file_part;
use std::cell::OnceCell;

/// Those found in reading the files, and those found in linking every scene, prefab and graph.
pub fn problems(project: &Project, compiled: &Compiled) -> Vec<Fault> {
    explain(project, compiled, bundle_faults(&compiled.bundle, project.registry()))
}

/// The slow part of [`problems`]. It needs no project, so another thread can do it.
pub fn bundle_faults(bundle: &Bundle, registry: &Registry) -> Vec<Fault> {
    World::checked(bundle, registry).faults().cloned().chain(missing_glyphs(bundle, registry)).collect()
}

/// Joins a world's faults to the compiler's, and adds what only the project knows: lines and likely paths.
pub fn explain(project: &Project, compiled: &Compiled, linking: impl IntoIterator<Item = Fault>) -> Vec<Fault> {
    let mut hints = Hints { project, spellings: OnceCell::new(), by_path: FxHashMap::default() };
    let linking = linking.into_iter().filter_map(|fault| explain_missing(project, compiled, fault, &mut hints));
    let mut faults = Vec::from_iter(linking);
    faults.splice(..0, compiled.faults.iter().map(|fault| hints.add_to(fault.clone())));
    drop_repeated_slips(&mut faults);
    faults.sort_by(|one, other| one.file.cmp(&other.file));
    for in_one_file in faults.chunk_by_mut(|one, other| one.file == other.file) {
        match project.document(&in_one_file[0].file).filter(|document| document.kind() != FileKind::Script) {
            Some(document) => add_lines(document, in_one_file),
            None => in_one_file.iter_mut().for_each(|fault| fault.line = fault.line.or(Some(1))),
        }
    }
    faults.sort();
    faults.dedup();
    faults
}

/// A warning of a misspelt path says nothing new in a file that has a problem with that path already.
fn drop_repeated_slips(faults: &mut Vec<Fault>) {
    let is_slip = |fault: &Fault| !fault.is_error() && fault.code == "missing-file";
    let subject = |fault: &Fault| Some((fault.file.clone(), file_part(fault.missing_file.as_ref()?).to_owned()));
    let listed = FxHashSet::from_iter(faults.iter().filter(|fault| !is_slip(fault)).filter_map(subject));
    faults.retain(|fault| !(is_slip(fault) && subject(fault).is_some_and(|subject| listed.contains(&subject))));
}

pub(crate) fn add_lines(document: &Document, faults: &mut [Fault]) {
    let lines = document.lines_of(&faults.iter().map(|fault| &fault.place[..]).collect::<Vec<_>>());
    faults.iter_mut().zip(lines).for_each(|(fault, line)| fault.line = fault.line.or(Some(line)));
}

/// What to say of a path that names no file.
enum Hint {
    Instead(String),
    After(String),
}

/// A hint takes a search of all files, so it is found once for each path.
struct Hints<'a> {
    project: &'a Project,
    spellings: OnceCell<Spellings<'a>>,
    by_path: FxHashMap<Name, Hint>,
}

impl Hints<'_> {
    fn add_to(&mut self, mut fault: Fault) -> Fault {
        let Some(path) = fault.missing_file.clone().filter(|path| self.project.file_named(path).is_none()) else {
            return fault;
        };
        let spellings = self.spellings.get_or_init(|| Spellings::of(self.project));
        match self.by_path.entry(path).or_insert_with_key(|path| Hint::for_path(self.project, spellings, path)) {
            Hint::Instead(message) => fault.message.clone_from(message),
            Hint::After(words) => fault.message += words,
        }
        fault
    }
}

impl Hint {
    fn for_path(project: &Project, spellings: &Spellings, path: &str) -> Self {
        let (wanted, paths) = (file_part(path), || project.files().map(|(path, _)| &**path));
        let file_name = |path: &str| path.rsplit('/').next().map(str::to_lowercase);
        if let Some(correction) = spellings.correction(wanted) {
            Self::Instead(correction)
        } else if path.contains(char::is_control) {
            Self::Instead(format!("there is no {path:?}: in quotes, \\ begins an escape; write a path with /"))
        } else if path.split('/').any(|part| part == "..") {
            Self::Instead(format!(
                "\"{path}\" leads out of its folder; paths start at the project's root and stay inside it"
            ))
        } else if let Some(elsewhere) = paths().find(|known| file_name(known) == file_name(wanted)) {
            Self::After(format!("; did you mean \"{elsewhere}\"?"))
        } else {
            Self::After(did_you_mean(wanted, paths()))
        }
    }
}

/// `None` if the fault only follows from one that is listed already.
fn explain_missing(project: &Project, compiled: &Compiled, mut fault: Fault, hints: &mut Hints) -> Option<Fault> {
    if project.failure(&fault.file).is_some() {
        return None;
    }
    let Some(path) = fault.missing_file.clone() else { return Some(fault) };
    if path.is_empty() && compiled.faults.iter().any(|known| known.file == fault.file && known.is_error()) {
        return None;
    }
    let Some(file) = &project.unit_named(&path) else { return Some(hints.add_to(fault)) };
    fault.message = match (compiled.bundle.assets.get(file), project.kind_of(file)) {
        (Some(asset), _) if let Some(clips) = asset.clips() => {
            let file = crate::import::file_of(file);
            let clip = path.get(file.len() + 1..).unwrap_or_default();
            format!("\"{file}\" has no clip \"{clip}\"{}", did_you_mean(clip, clips.iter().map(|name| &**name)))
        }
        (Some(_), _) => fault.message,
        (None, None | Some(FileKind::Settings | FileKind::Inputs | FileKind::Test)) => {
            format!("\"{file}\" is not a kind of file that can be used here")
        }
        (None, Some(_)) => return None,
    };
    Some(fault)
}
