//! Paths that Windows and macOS take for the same, and that Linux and web hosts do not.

use crate::{FileKind, Node, Project};
use myrio_runtime::asset::normal_path;
use myrio_runtime::{Fault, Name, Schema, Settings, Step, place};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

fn folded(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { String::from_iter(path.nfc()).to_lowercase() }
}

fn difference(one: &str, other: &str) -> &'static str {
    if one.nfc().eq(other.nfc()) { "in how its accents are encoded (macOS decomposes them)" } else { "in letter case" }
}

/// `Fox.glb` for `Fox.glb#Walk`.
pub(super) fn file_part(path: &str) -> &str {
    path.split('#').next().unwrap_or(path)
}

/// By its folded path, each way in which a file or folder is spelt, with a file that is spelt so.
pub(crate) struct Spellings<'a> {
    project: &'a Project,
    known: BTreeMap<String, BTreeMap<&'a str, &'a Name>>,
}

impl<'a> Spellings<'a> {
    pub fn of(project: &'a Project) -> Self {
        let others = project.on_disk.keys().filter(|path| project.kind_of(path).is_none());
        let mut known = BTreeMap::<_, BTreeMap<_, _>>::new();
        for file in project.files().map(|(path, _)| path).chain(others) {
            for end in file.match_indices('/').map(|(end, _)| end).chain([file.len()]) {
                known.entry(folded(&file[..end])).or_default().entry(&file[..end]).or_insert(file);
            }
        }
        Self { project, known }
    }

    /// The name of the file or folder that `path` misspells.
    fn real(&self, path: &str) -> Option<&'a str> {
        self.known.get(&folded(path)).filter(|spelt| !spelt.contains_key(path))?.keys().next().copied()
    }

    /// What is wrong with a path that misspells a file or folder.
    pub fn correction(&self, path: &str) -> Option<String> {
        let real = self.real(path)?;
        Some(format!(
            "\"{path}\" differs {} from the file \"{real}\", which matters on web hosts",
            difference(path, real)
        ))
    }

    /// Names that cannot both be checked out on every system, and the project's own files under another name.
    pub fn clashes(&self) -> Vec<Fault> {
        let (mut faults, last) = (Vec::new(), |path: &'a str| path.rsplit('/').next());
        for spelt in self.known.values() {
            // Where only their folders differ, the folders are reported.
            for (first, (other, file)) in
                spelt.keys().zip(spelt.iter().skip(1)).filter(|(a, (b, _))| last(a) != last(b))
            {
                let message = format!(
                    "\"{other}\" differs from \"{first}\" only {}, so on Windows or macOS they are one; rename either",
                    difference(first, other)
                );
                faults.push(Fault::warning("name-clash", file, place![], message).on_line(1));
            }
        }
        for (wanted, real) in [Settings::FILE, Schema::FILE].into_iter().filter_map(|it| Some((it, self.real(it)?))) {
            let message = format!("it is read only if it is named \"{wanted}\", in that letter case");
            faults.push(Fault::error("missing-file", &real.into(), place![], message).on_line(1));
        }
        faults
    }

    /// A warning for each text of a document or script that misspells a file. Linking finds only those that it
    /// follows, and not what a script, an input or the game's own code will ask for. `mentions` are the file's texts
    /// that may be paths, which spare a search of a large scene.
    pub fn slips(&self, file: &Name, kind: FileKind, mentions: &FxHashSet<Name>) -> Vec<Fault> {
        let slip = |text: &str, place: &[Step]| {
            let path = text.contains('.').then(|| normal_path(file_part(text)))?;
            let fault = Fault::warning("missing-file", file, place.to_vec(), self.correction(&path)?);
            Some(Fault { missing_file: Some(path.into()), ..fault })
        };
        let is_listed = kind.has_entities() || kind == FileKind::Script;
        if is_listed && !mentions.iter().any(|text| slip(text, &[]).is_some()) {
            return Vec::new();
        }
        if kind == FileKind::Script {
            let literals = crate::lettering::literals(&self.project.script_source(file).unwrap_or_default());
            return literals.into_iter().filter_map(|(line, text)| Some(slip(&text, &[])?.on_line(line))).collect();
        }
        let mut faults = Vec::new();
        if let Some(document) = self.project.document(file) {
            let entities = document.entities().map(|(id, node)| (place!["entities", id], node));
            for (mut place, node) in [(place![], document.root())].into_iter().chain(entities) {
                for_each_text(node, &mut place, &mut |text, place| faults.extend(slip(text, place)));
            }
        }
        faults
    }
}

/// Map keys too, but not what is only ever a label.
fn for_each_text(node: &Node, place: &mut Vec<Step>, visit: &mut impl FnMut(&str, &[Step])) {
    node.text().into_iter().for_each(|text| visit(text, place));
    let items = node.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
    let entries = node.entries().iter().filter(|(key, _)| !matches!(&**key, "id" | "name" | "text" | "trace"));
    for (step, inner) in items.chain(entries.map(|(key, value)| (key.into(), value))) {
        place.push(step.clone());
        if let (Node::Map(_), Step::Key(key)) = (node, step) {
            visit(&key, place);
        }
        for_each_text(inner, place, visit);
        place.pop();
    }
}
