//! What refers to a file, and moving one so that all of that follows.

use crate::import::{Detail, file_of};
use crate::importer::{Job, Listing};
use crate::{Compiler, Edit, Error, FileKind, Node, Project, Result};
use myrio_runtime::asset::{Asset, normal_path};
use myrio_runtime::{Name, Step, place};
use std::sync::Arc;

/// One place that names a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    /// The file that has the name in it.
    pub file: Name,
    /// Empty in a script, and in art that is read from the file.
    pub place: Vec<Step>,
    /// In a script.
    pub line: Option<usize>,
}

/// Gives what a text or a component's name becomes, if it changes. It is told the key that it lies under.
type Rewrite<'a> = &'a dyn Fn(&str, &Node) -> Option<Node>;

fn find_changes(node: &Node, key: &str, place: &mut Vec<Step>, rewrite: Rewrite, found: &mut Vec<(Vec<Step>, Node)>) {
    // An entity's own id and name are never paths, and a test's trace is what was seen.
    if matches!(key, "id" | "parent" | "name") && place.len() == 3 && place[0] == "entities".into() || key == "trace" {
        return;
    }
    let items = node.items().iter().enumerate().map(|(index, item)| (Step::Index(index), key, item));
    for (step, key, inner) in items.chain(node.entries().iter().map(|(key, value)| (key.into(), &**key, value))) {
        place.push(step);
        find_changes(inner, key, place, rewrite, found);
        place.pop();
    }
    found.extend(rewrite(key, node).map(|new| (place.clone(), new)));
}

/// `text` with `to` in place of `from`, if it names that file or a clip in it.
fn repointed(text: &str, from: &str, to: &str) -> Option<String> {
    let path = text.contains('.').then(|| normal_path(text))?;
    path.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('#')).map(|rest| format!("{to}{rest}"))
}

/// The same for a component's name, alone or before one of its fields.
fn renamed(text: &str, from: &str, to: &str) -> Option<String> {
    text.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('.')).map(|rest| format!("{to}{rest}"))
}

fn rewrite_literals(source: &str, rewrite: &dyn Fn(&str) -> Option<String>) -> String {
    let parts =
        source.split('"').map(|part| rewrite(part).filter(|_| !part.contains('\n')).unwrap_or_else(|| part.into()));
    parts.collect::<Vec<_>>().join("\"")
}

/// How the references to one file change.
struct Retarget {
    paths: (Name, Name),
    /// For a file that declares a component.
    components: Option<(Name, Name)>,
}

impl Retarget {
    fn text(&self, text: &str, is_field: bool) -> Option<String> {
        let field = || self.components.as_ref().filter(|_| is_field).and_then(|(from, to)| renamed(text, from, to));
        repointed(text, &self.paths.0, &self.paths.1).or_else(field)
    }

    /// A script names paths in quotes, and a component there or as in `entity.Sway.angle`.
    fn source(&self, source: &str) -> String {
        let source = rewrite_literals(source, &|text| self.text(text, text.contains('.')));
        self.components
            .iter()
            .fold(source, |source, (from, to)| source.replace(&format!(".{from}."), &format!(".{to}.")))
    }

    fn node(&self, key: &str, node: &Node) -> Option<Node> {
        let Node::Text(text) = node else {
            let (_, to) =
                self.components.as_ref().filter(|(from, _)| key == "components" && node.name() == Some(from))?;
            return Some(Node::Struct(Some(to.clone()), node.entries().to_vec()));
        };
        self.text(text, matches!(key, "field" | "remove")).map(|new| new.as_str().into())
    }
}

impl Project {
    fn changes_for(&self, target: &Retarget) -> Vec<(Name, Vec<Step>, Node)> {
        self.changes_by(&|key, node| target.node(key, node))
    }

    /// Points the cover, `GoTo` actions and scripts' `go_to` calls at a bundle's new name.
    pub fn follow_bundle(&mut self, label: &str, from: &str, to: &Name) {
        let is_named = |node: Option<&Node>| node.and_then(Node::text).is_some_and(|name| **name == *from);
        let rewrite = |_: &str, node: &Node| {
            let key = [("GoTo", "bundle"), ("Project", "cover")]
                .into_iter()
                .find(|(kind, _)| node.name().is_some_and(|name| **name == **kind))?
                .1;
            let mut new = is_named(node.get(key)).then(|| node.clone())?;
            new.set(key, Some(to.into()));
            Some(new)
        };
        for (file, place, new) in self.changes_by(&rewrite) {
            self.update(label, &file, place, |node| *node = new);
        }
        let [old_call, new_call] = [from, to].map(|name| format!("go_to({name:?})"));
        for (file, old) in self.scripts().filter(|(_, source)| source.contains(&old_call)).collect::<Vec<_>>() {
            self.follow_in_script(label, &file, &old.replace(&old_call, &new_call));
        }
    }

    fn changes_by(&self, rewrite: Rewrite) -> Vec<(Name, Vec<Step>, Node)> {
        let mut changes = Vec::new();
        for (file, document) in self.files().filter_map(|(file, _)| Some((file, self.document(file)?))) {
            let entities = document.entities().map(|(id, node)| (place!["entities", id], node));
            for (mut place, node) in [(place![], document.root())].into_iter().chain(entities) {
                let mut found = Vec::new();
                find_changes(node, "", &mut place, rewrite, &mut found);
                changes.extend(found.into_iter().map(|(place, new)| (file.clone(), place, new)));
            }
        }
        changes
    }

    fn scripts(&self) -> impl Iterator<Item = (Name, String)> {
        let files = self.files_of_kind(FileKind::Script).into_iter();
        files.filter_map(|file| Some((file.clone(), self.script(&file).ok()?)))
    }

    fn follow_in_script(&mut self, label: &str, file: &Name, source: &str) {
        self.is_readable_script(file).then(|| self.set_script(label, file, source));
    }

    fn retarget(&mut self, label: &str, target: &Retarget) {
        // A component's new name goes with its old fields, so those are changed after it.
        for (file, place, new) in self.changes_for(target).into_iter().rev() {
            self.update(label, &file, place, |node| *node = new);
        }
        for (file, old) in self.scripts().collect::<Vec<_>>() {
            let new = target.source(&old);
            (new != old).then(|| self.follow_in_script(label, &file, &new));
        }
    }

    fn component_in(&self, compiler: &mut Compiler, file: &Name) -> Option<Name> {
        self.kind_of(file).filter(|kind| kind.is_code())?;
        match compiler.asset(self, file).ok()? {
            Asset::Script(script) => Some(script.table.name.clone()),
            Asset::Shader(shader) => Some(shader.table.name.clone()),
            _ => None,
        }
    }

    /// Every place that names the file, or the component that it declares. `path` may be that of a clip in a model.
    pub fn usages(&self, compiler: &mut Compiler, path: &Name) -> Vec<Usage> {
        let components = self.component_in(compiler, path).map(|name| (name, Name::default()));
        let target = Retarget { paths: (path.clone(), Name::default()), components };
        let mut usages: Vec<_> =
            self.changes_for(&target).into_iter().map(|(file, place, _)| Usage { file, place, line: None }).collect();
        for (file, source) in self.scripts() {
            let lines = source.lines().zip(1..).filter(|(line, _)| target.source(line) != *line);
            usages.extend(lines.map(|(_, line)| Usage { file: file.clone(), place: place![], line: Some(line) }));
        }
        // Only what has been read already, since the inspector asks for every file that is clicked.
        let readers = compiler.readers_of(path).map(|art| Name::from(file_of(art))).filter(|art| art != path);
        usages.extend(readers.map(|file| Usage { file, place: place![], line: None }));
        usages
    }

    /// Has all that names a file which is no longer there name another.
    pub fn relink(&mut self, missing: &str, to: &Name) {
        let from = normal_path(missing.split('#').next().unwrap_or(missing)).into();
        self.retarget("Relink", &Retarget { paths: (from, to.clone()), components: None });
    }

    /// The files that a missing one may have become: those of its name, then the rest of its kind.
    pub fn likely_files(&self, missing: &str) -> Vec<Name> {
        let missing = missing.split('#').next().unwrap_or(missing);
        let name = |path: &str| path.rsplit('/').next().map(str::to_lowercase);
        let mut files = self.kind_of(missing).map(|kind| self.files_of_kind(kind)).unwrap_or_default();
        files.sort_by_cached_key(|file| name(file) != name(missing));
        files
    }

    /// Moves or renames a file or a folder, and updates what refers to it. Like any edit, it reaches the disk at
    /// the next save.
    pub fn move_path(&mut self, compiler: &mut Compiler, from: &str, to: &str) -> Result<()> {
        let to = normal_path(to);
        let moved = |path: &str| -> Option<Name> {
            Some(
                format!("{to}{}", path.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with('/'))?)
                    .into(),
            )
        };
        let paths: std::collections::BTreeSet<_> = self.on_disk.keys().chain(self.documents.keys()).collect();
        let is_there = |path: &&Name| self.file_named(path) == Some(path) || self.kind_of(path).is_none();
        let moves: Vec<_> =
            paths.into_iter().filter(is_there).filter_map(|path| Some((path.clone(), moved(path)?))).collect();
        moves.iter().try_for_each(|(from, to)| self.check_move(from, to))?;
        if moves.iter().any(|(from, _)| self.document(from).is_none()) {
            self.check_companions(compiler, &moved)?;
        }
        let label = format!("Move {}", from.rsplit('/').next().unwrap_or(from));
        for (from, to) in moves.into_iter().filter(|(from, to)| from != to) {
            let old = self.component_in(compiler, &from);
            self.edit(&label, &from, Edit::Move(to.clone()));
            let components = old.zip(self.component_in(compiler, &to)).filter(|(old, new)| old != new);
            self.retarget(&label, &Retarget { paths: (from, to), components });
        }
        Ok(())
    }

    fn check_move(&self, from: &Name, to: &str) -> Result<()> {
        let is_odd = |part: &str| {
            part.is_empty()
                || part.starts_with('.')
                || part.ends_with(['.', ' '])
                || part.contains(|letter: char| letter.is_control() || "<>:\"|?*#".contains(letter))
        };
        let suffix = |path: &str| path.rsplit('.').next().map(str::to_lowercase);
        let home = self.homes.get(from).unwrap_or(from);
        let is_own = [from, home].iter().any(|own| own.to_lowercase() == to.to_lowercase());
        let is_taken = || {
            let mut folders = to.match_indices('/').map(|(end, _)| &to[..end]);
            let is_free =
                is_own && (**from == *to || !self.on_disk.contains_key(to) && !self.documents.contains_key(to));
            (!is_free && *self.unused_path(to, "") != *to)
                || folders.any(|folder| self.on_disk.contains_key(folder) || self.documents.contains_key(folder))
        };
        let cause = match self.kind_of(from) {
            Some(FileKind::Settings) => "a project needs it where it is".into(),
            _ if to.split('/').any(is_odd) => format!("\"{to}\" is not a name that every system allows"),
            _ if FileKind::of(from, self.registry()) != FileKind::of(to, self.registry())
                || suffix(from) != suffix(to) =>
            {
                "its ending must stay as it is".into()
            }
            _ if is_taken() => format!("there is a {to} already"),
            _ => return Ok(()),
        };
        Err(Error::Refused(format!("{from} cannot be moved: {cause}")))
    }

    /// Each art file that is read from others too, with those that exist.
    fn companions(&self, compiler: &mut Compiler) -> Vec<(Name, Vec<Name>)> {
        let art = self.files().filter(|(_, kind)| kind.has_clips()).map(|(path, _)| path.clone());
        let art: Vec<_> = art.chain(compiler.cut_images()).collect();
        art.into_iter().map(|art| (art.clone(), compiler.companions(self, &art))).collect()
    }

    /// Art finds its buffers, atlases and frames by their names and its own, and art is never written.
    fn check_companions(&self, compiler: &mut Compiler, moved: &dyn Fn(&str) -> Option<Name>) -> Result<()> {
        let after = |path: &Name| moved(path).unwrap_or(path.clone());
        let files: Arc<Listing> = Arc::new(self.listing().iter().map(|(path, at)| (after(path), at.clone())).collect());
        for (art, companions) in self.companions(compiler) {
            let file = Name::from(file_of(&art));
            let is_touched =
                !companions.is_empty() && companions.iter().chain([&file]).any(|path| moved(path).is_some());
            let Some(kind) = self.kind_of(&art).filter(|_| is_touched) else { continue };
            let path = format!("{}{}", after(&file), &art[file.len()..]).into();
            let read = Job { path, kind, files: files.clone(), detail: Detail::SizeOnly, cache: None }.run().sources;
            if let Some(lost) = companions.iter().find(|old| read.iter().all(|(new, _)| *new != after(old))) {
                return Err(Error::Refused(format!(
                    "{file} finds {lost} by its name and place; move the folder that holds them both"
                )));
            }
        }
        Ok(())
    }
}
