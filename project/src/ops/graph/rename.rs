//! Renaming a state or a variable throughout a project, as one step.
//!
//! A name outside the graph follows if its entity plays this graph, or if no graph has that name any more.

use super::{GraphEdits, Location, walk};
use crate::{Error, FileKind, Node, Project, Result};
use myrio_runtime::graph::{ANY_STATE, is_variable_name};
use myrio_runtime::{GraphName, Name, place};
use std::collections::BTreeSet;

/// A line of a script that still has the old name in quotes, and may or may not mean it.
#[derive(Debug, PartialEq)]
pub struct Mention {
    /// The script.
    pub file: Name,
    /// Counted from 1.
    pub line: usize,
}

/// Gives the new text, or `None` to keep it.
type Renamer<'a> = &'a dyn Fn(&str) -> Option<String>;

fn rename_text(node: Option<&mut Node>, rename: &mut dyn FnMut(&str) -> Option<String>) {
    if let Some(Node::Text(text)) = node {
        *text = rename(text).map_or_else(|| text.clone(), Name::from);
    }
}

/// A path to the renamed state, or to something inside it.
fn renamed_path(path: &str, old: &str, new: &str) -> Option<String> {
    path.strip_prefix(old).filter(|rest| rest.is_empty() || rest.starts_with('/')).map(|rest| format!("{new}{rest}"))
}

/// The start and the links of one layer or sub-graph.
pub(super) fn rename_in_paths(machine: &mut Node, mut rename: Renamer) {
    rename_text(machine.at_mut(&place!["start"]), &mut rename);
    for row in 0..machine.items_at("links").len() {
        for end in ["from", "to"] {
            let end = machine.at_mut(&place!["links", row, end]);
            end.into_iter().for_each(|end| walk(end, &mut |node| rename_text(Some(node), &mut rename)));
        }
    }
}

fn entity_of(node: &Node) -> &str {
    node.text_at("entity").map_or("", |entity| entity)
}

/// In conditions, speeds, weights and blends, and in the actions and inputs whose entity `is_meant`.
pub(super) fn for_each_variable_name(
    root: &mut Node,
    is_meant: &dyn Fn(&str) -> bool,
    rename: &mut dyn FnMut(&str) -> Option<String>,
) {
    let is_break = |character: char| !character.is_alphanumeric() && character != '_';
    walk(root, &mut |node| {
        let keys: &[&str] = match node.name().map(|name| &**name) {
            Some("Set" | "Fire") if is_meant(entity_of(node)) => &["variable", "trigger"],
            Some("Blend1d" | "Blend2d") if is_meant("") => &["by", "x", "y"],
            Some("Detector") if is_meant("") => &["when"],
            None if matches!(node, Node::Struct(..)) && is_meant("") => &["when", "speed_by", "weight_by"],
            _ => &[],
        };
        for key in keys {
            rename_text(node.at_mut(&place![*key]), &mut |text| {
                let piece = |piece: &str| {
                    let name = piece.trim_end_matches(is_break);
                    rename(name).map_or_else(|| piece.to_owned(), |new| format!("{new}{}", &piece[name.len()..]))
                };
                Some(text.split_inclusive(is_break).map(piece).collect())
            });
        }
    });
}

/// The entities that play some graphs.
struct Players {
    /// Their ids and names.
    known_as: BTreeSet<Name>,
    /// Whether there is a Terrain, and every Terrain's actor is among them.
    are_the_actors: bool,
}

impl Players {
    fn of(project: &Project, graphs: &BTreeSet<Name>) -> Self {
        let (mut known_as, mut actors) = (BTreeSet::new(), Vec::new());
        for (id, entity) in
            project.files().filter_map(|(file, _)| project.document(file)).flat_map(|document| document.entities())
        {
            let text = |component: &str, field: &str| entity.at(&place!["components", component, field])?.text();
            if text("Animator", "graph")
                .and_then(|graph| project.file_named(graph))
                .is_some_and(|graph| graphs.contains(graph))
            {
                known_as.extend([id].into_iter().chain(entity.text_at("name")).cloned());
            }
            actors.extend(text("Terrain", "actor"));
        }
        Self { are_the_actors: !actors.is_empty() && actors.iter().all(|actor| known_as.contains(*actor)), known_as }
    }

    fn has(&self, entity: &str) -> bool {
        self.known_as.contains(entity.rsplit('/').next().unwrap_or(entity))
    }
}

impl Project {
    /// Changes each component of this name, in every scene and prefab.
    fn update_components(&mut self, label: &str, name: &str, change: impl Fn(&Name, &mut Node)) {
        for file in [FileKind::Scene, FileKind::Prefab].map(|kind| self.files_of_kind(kind)).concat() {
            let entities = self.document(&file).into_iter().flat_map(|document| document.entities());
            let owners = entities.filter(|(_, entity)| entity.at(&place!["components", name]).is_some());
            for id in owners.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
                self.update(label, &file, place!["entities", &id, "components", name], |node| change(&id, node));
            }
        }
    }

    fn update_files(&mut self, label: &str, kinds: &[FileKind], change: impl Fn(&Name, &mut Node)) {
        for file in kinds.iter().flat_map(|kind| self.files_of_kind(*kind)).collect::<Vec<_>>() {
            self.update(label, &file, place![], |root| change(&file, root));
        }
    }

    /// A script does not say whose graph it means, so it follows only a name that `is_gone` from all of them.
    fn rename_in_scripts(
        &mut self,
        label: &str,
        kind: GraphName,
        old: &str,
        rename: Renamer,
        is_gone: bool,
    ) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for file in self.files_of_kind(FileKind::Script) {
            let (Ok(source), Some(language)) = (self.script(&file), self.registry().language_of(&file)) else {
                continue;
            };
            let follows = is_gone && self.is_readable_script(&file);
            let renamed = if follows { language.rename(&source, kind, rename) } else { source.clone() };
            let lines = renamed.lines().enumerate().filter(|(_, line)| line.contains(&format!("\"{old}\"")));
            mentions.extend(lines.map(|(index, _)| Mention { file: file.clone(), line: index + 1 }));
            if renamed != source {
                self.set_script(label, &file, &renamed);
            }
        }
        mentions
    }

    fn follow_state(&mut self, graphs: &BTreeSet<Name>, old: &str, new: &str) -> Vec<Mention> {
        const LABEL: &str = "Rename state";
        let is_gone = self
            .files_of_kind(FileKind::Graph)
            .iter()
            .all(|graph| self.states_of(graph).iter().all(|path| **path != *old));
        let (players, rename) = (Players::of(self, graphs), |path: &str| renamed_path(path, old, new));
        let follow =
            |node: Option<&mut Node>, is_meant: bool| rename_text(node.filter(|_| is_meant || is_gone), &mut &rename);
        self.update_components(LABEL, "Animator", |id, animator| {
            follow(animator.at_mut(&place!["start"]), players.has(id))
        });
        self.update_components(LABEL, "Detector", |_, detector| {
            follow(detector.at_mut(&place!["play"]), players.are_the_actors);
            for row in 0..detector.items_at("others").len() {
                let actor = detector.at(&place!["others", row, "actor"]).and_then(Node::text);
                let is_meant = actor.is_some_and(|actor| players.has(actor));
                follow(detector.at_mut(&place!["others", row, "play"]), is_meant);
            }
        });
        self.update_files(LABEL, &[FileKind::Inputs, FileKind::Test], |_, root| {
            walk(root, &mut |node| {
                let is_meant = players.has(entity_of(node));
                follow(node.at_mut(&place!["state"]), is_meant);
                if let [_, Node::Text(id), Node::Text(kind), _] = node.items()
                    && ["enter", "exit", "finished"].contains(&&**kind)
                {
                    let is_meant = players.has(id);
                    follow(node.at_mut(&place![3]), is_meant);
                }
            });
        });
        self.rename_in_scripts(LABEL, GraphName::State, old, &rename, is_gone)
    }

    /// The graph files that share a variable of `file`: those that use it as a sub-graph, their sub-graphs
    /// that declare it too, and so on.
    fn sharing(&self, file: &Name, variable: &str) -> BTreeSet<Name> {
        let declares = |file: &Name| {
            self.document(file).and_then(|document| document.at(&place!["variables", variable])).is_some()
        };
        let used = |graph: &Name| -> BTreeSet<Name> {
            let inside = self.layers_of(graph).into_iter().flat_map(|layer| layer.with_sub_graphs(self));
            inside.map(|(location, _)| location.file).filter(declares).chain([graph.clone()]).collect()
        };
        let mut groups: Vec<_> = self.files_of_kind(FileKind::Graph).iter().map(used).collect();
        let mut family = BTreeSet::from([file.clone()]);
        while let Some(index) =
            groups.iter().position(|group| group.iter().any(|file| family.contains(file) && declares(file)))
        {
            family.extend(groups.swap_remove(index));
        }
        family
    }
}

impl GraphEdits<'_> {
    /// Links, starts, Animators, detectors, inputs, tests and scripts follow.
    pub fn rename_state(&mut self, index: usize, name: &str) -> Result<Vec<Mention>> {
        let (states, name) = (self.definition().states, name.trim());
        let Some(old) = states.get(index).map(|state| &state.name).filter(|old| ***old != *name) else {
            return Ok(Vec::new());
        };
        if name.is_empty() || name == ANY_STATE || name.contains('/') || states.iter().any(|state| *state.name == *name)
        {
            return Err(Error::Refused(format!(
                "a state cannot be named \"{name}\": each needs a name of its own, with no /"
            )));
        }
        // Each graph that plays the state knows it by a path of its own, and so does each sub-graph around it.
        let (mut outer_paths, mut inner_paths) = (BTreeSet::new(), Vec::<(Location, String)>::new());
        for graph in self.project.files_of_kind(FileKind::Graph) {
            for layer in self.project.layers_of(&graph) {
                let machines = layer.with_sub_graphs(self.project);
                for (_, prefix) in machines.iter().filter(|(location, _)| location == self.location) {
                    outer_paths.insert((prefix.clone(), graph.clone()));
                    let around = machines.iter().filter(|(location, _)| location.file == graph);
                    inner_paths.extend(around.filter_map(|(location, outer)| {
                        Some((location.clone(), prefix.strip_prefix(outer)?.to_owned()))
                    }));
                }
            }
        }
        self.update("Rename state", place!["states", index], |state| state.set("name", Some(name.into())));
        for (Location { file, place }, prefix) in inner_paths {
            let rename = |path: &str| renamed_path(path, &format!("{prefix}{old}"), &format!("{prefix}{name}"));
            self.project.update("Rename state", &file, place, |machine| rename_in_paths(machine, &rename));
        }
        let outer_paths: Vec<_> = outer_paths.into_iter().collect();
        let follow = |same: &[(String, Name)]| {
            let (prefix, graphs) = (&same[0].0, same.iter().map(|(_, graph)| graph.clone()).collect());
            self.project.follow_state(&graphs, &format!("{prefix}{old}"), &format!("{prefix}{name}"))
        };
        Ok(outer_paths.chunk_by(|one, other| one.0 == other.0).flat_map(follow).collect())
    }

    /// Conditions, blends, actions, sub-graph files, inputs, tests and scripts follow.
    pub fn rename_variable(&mut self, old: &str, new: &str) -> Result<Vec<Mention>> {
        const LABEL: &str = "Rename variable";
        let (new, family) = (new.trim(), self.project.sharing(&self.location.file, old));
        let declares = |project: &Project, file: &Name, name: &str| {
            project.graph(file).variables.iter().any(|(known, _)| **known == *name)
        };
        if !is_variable_name(new) {
            return Err(Error::Refused(format!("a variable cannot be named \"{new}\": use letters, digits and _")));
        }
        if old == new || !declares(self.project, &self.location.file, old) {
            return Ok(Vec::new());
        }
        if let Some(file) = family.iter().find(|file| declares(self.project, file, new)) {
            return Err(Error::Refused(format!("{file} has a variable named \"{new}\" already")));
        }
        let graphs = self.project.files_of_kind(FileKind::Graph);
        let is_gone = graphs.iter().all(|graph| family.contains(graph) || !declares(self.project, graph, old));
        let mut own_files = family.clone();
        for graph in &family {
            self.project.graph(graph).for_each_path(&mut |path| {
                own_files.extend(
                    self.project
                        .file_named(path)
                        .filter(|file| self.project.kind_of(file) == Some(FileKind::Clip))
                        .cloned(),
                )
            });
        }
        let (players, rename) =
            (Players::of(self.project, &family), |name: &str| (name == old).then(|| new.to_owned()));
        let follow = |node: &mut Node, is_own: bool| {
            let is_meant = |entity: &str| if entity.is_empty() { is_own } else { is_gone || players.has(entity) };
            for_each_variable_name(node, &is_meant, &mut &rename);
        };
        let declare = |root: &mut Node| {
            let entries = root.at_mut(&place!["variables"]).into_iter().flat_map(Node::entries_mut);
            entries.filter(|(name, _)| **name == *old).for_each(|(name, _)| *name = new.into());
        };
        [&self.location.file]
            .into_iter()
            .chain(&family)
            .for_each(|file| self.project.update(LABEL, file, place![], declare));
        let kinds = [FileKind::Graph, FileKind::Clip, FileKind::Inputs, FileKind::Test];
        self.project.update_files(LABEL, &kinds, |file, root| follow(root, own_files.contains(file)));
        self.project
            .update_components(LABEL, "Detector", |_, detector| follow(detector, is_gone || players.are_the_actors));
        for taker in ["Button", "Tappable"] {
            self.project.update_components(LABEL, taker, |id, taker| follow(taker, is_gone || players.has(id)));
        }
        Ok(self.project.rename_in_scripts(LABEL, GraphName::Variable, old, &rename, is_gone))
    }
}
