//! Clips and graphs name entities by id too, in tracks and actions. These follow a copy or a move of those entities.

use super::graph::walk;
use super::title_of;
use crate::{FileKind, Node, Project};
use myrio_runtime::{Name, place};
use rustc_hash::FxHashMap;

type NewId<'a> = &'a dyn Fn(&str) -> Option<Name>;

fn with_new_ids(root: &Node, new_id: NewId) -> Node {
    let mut root = root.clone();
    walk(&mut root, &mut |node| {
        if let Some(Node::Text(id)) = node.at_mut(&place!["entity"]) {
            *id = new_id(id).unwrap_or_else(|| id.clone());
        }
    });
    root
}

impl Project {
    /// The graphs and clip files that these nodes name, at any remove. Each comes after one that names it.
    fn animations_of<'a>(&'a self, nodes: impl IntoIterator<Item = &'a Node>) -> Vec<&'a Name> {
        let (mut waiting, mut found): (Vec<_>, Vec<_>) = (nodes.into_iter().collect(), Vec::new());
        while let Some(node) = waiting.pop() {
            waiting.extend(node.items().iter().chain(node.entries().iter().map(|(_, value)| value)));
            let file = node.text().and_then(|text| self.file_named(text)).filter(|file| !found.contains(file));
            if let Some((file, document)) = file.and_then(|file| Some((file, self.document(file)?)))
                && matches!(document.kind(), FileKind::Graph | FileKind::Clip)
            {
                found.push(file);
                waiting.push(document.root());
            }
        }
        found
    }

    /// The graphs and clips that the file's entities play, each as it is with the new ids, if that differs.
    pub(super) fn animations_following(&self, file: &Name, new_id: NewId) -> Vec<(Name, Node)> {
        let entities = self.document(file).into_iter().flat_map(|document| document.entities()).map(|(_, node)| node);
        let changed = |file: &Name| {
            let old = self.document(file)?.root();
            Some((file.clone(), with_new_ids(old, new_id))).filter(|(_, new)| new != old)
        };
        self.animations_of(entities).into_iter().filter_map(changed).collect()
    }

    /// Gives copied entities their own copy of each graph and clip that would otherwise move the originals.
    pub(super) fn fork_animations(&mut self, label: &str, copies: &mut [Node], new_id: NewId) {
        let (files, mut forks): (Vec<_>, _) =
            (self.animations_of(&*copies).into_iter().cloned().collect(), FxHashMap::default());
        let repoint = |project: &Self, node: &mut Node, forks: &FxHashMap<Name, Name>| {
            walk(node, &mut |node| {
                let fork = node.text().and_then(|text| forks.get(project.file_named(text)?));
                fork.into_iter().for_each(|fork| *node = fork.into());
            });
        };
        for file in files.iter().rev() {
            let Some(mut document) = self.document(file).cloned() else { continue };
            let mut root = with_new_ids(document.root(), new_id);
            repoint(self, &mut root, &forks);
            if root != document.root {
                document.root = root;
                let folder = &file[..file.rfind('/').map_or(0, |slash| slash + 1)];
                forks.insert(file.clone(), self.add_document(label, folder, title_of(file), document));
            }
        }
        copies.iter_mut().filter(|_| !forks.is_empty()).for_each(|copy| repoint(self, copy, &forks));
    }
}
