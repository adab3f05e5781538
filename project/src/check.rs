//! A project's problems, each with its file, line and cause.

use crate::{Compiled, Document, FileKind, Project, missing_glyphs};
use myrio_runtime::{Bundle, Fault, Name, Registry, World, did_you_mean};
use rustc_hash::FxHashMap;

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
    let mut hints = FxHashMap::default();
    let linking = linking.into_iter().filter_map(|fault| explain_missing(project, compiled, fault, &mut hints));
    let mut faults: Vec<_> = compiled.faults.iter().cloned().chain(linking).collect();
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

pub(crate) fn add_lines(document: &Document, faults: &mut [Fault]) {
    let lines = document.lines_of(&faults.iter().map(|fault| &fault.place[..]).collect::<Vec<_>>());
    faults.iter_mut().zip(lines).for_each(|(fault, line)| fault.line = fault.line.or(Some(line)));
}

/// What to say of a path that names no file. It takes a search of all files, so it is found once for each path.
enum Hint {
    Instead(String),
    After(String),
}

impl Hint {
    fn for_path(project: &Project, path: &str) -> Self {
        let (wanted, paths) = (path.split('#').next().unwrap_or(path), || project.files().map(|(path, _)| &**path));
        let file_name = |path: &str| path.rsplit('/').next().map(str::to_lowercase);
        if let Some(actual) = paths().find(|known| known.to_lowercase() == wanted.to_lowercase()) {
            Self::Instead(format!(
                "\"{wanted}\" differs in letter case from the file \"{actual}\", which matters on web hosts"
            ))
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
fn explain_missing(
    project: &Project,
    compiled: &Compiled,
    mut fault: Fault,
    hints: &mut FxHashMap<Name, Hint>,
) -> Option<Fault> {
    if project.failure(&fault.file).is_some() {
        return None;
    }
    let Some(path) = fault.missing_file.clone() else { return Some(fault) };
    if path.is_empty() && compiled.faults.iter().any(|known| known.file == fault.file && known.is_error()) {
        return None;
    }
    let Some(file) = &project.unit_named(&path) else {
        match hints.entry(path).or_insert_with_key(|path| Hint::for_path(project, path)) {
            Hint::Instead(message) => fault.message.clone_from(message),
            Hint::After(words) => fault.message += words,
        }
        return Some(fault);
    };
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
