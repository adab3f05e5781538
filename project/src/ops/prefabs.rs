//! Making prefabs, their instances and their variants.

use super::references::map_references;
use super::scene::with_descendants;
use super::{SceneEdits, entity, new_id, title_of};
use crate::{Error, FileKind, Node, Project, Result, read};
use myrio_runtime::{Name, limits, place};
use rustc_hash::FxHashSet;

impl Project {
    /// A prefab whose root is an instance of `base`, and so follows it in all that it does not override.
    pub fn new_variant(&mut self, base: &Name) -> Name {
        let name = format!("{} variant", title_of(base));
        let mut root = entity(&new_id(), &name, None, Vec::new());
        root.set("prefab", Some(base.into()));
        self.add_prefab("New variant", &base[..base.rfind('/').map_or(0, |slash| slash + 1)], &name, vec![root])
    }

    /// For an id in `file` that leads into an instance of `prefab`, the part that is an id in the prefab.
    fn within_prefab<'a>(&self, file: &Name, id: &'a str, prefab: &Name) -> Option<&'a str> {
        let deeper = |(file, id): &(&Name, &'a str)| {
            let (outer, inner) = self.document(file)?.split_id(id);
            self.prefab_of(file, outer).zip(inner)
        };
        let ways = std::iter::successors(Some((file, id)), deeper).take(limits::NESTING);
        ways.skip(1).find(|(file, _)| *file == prefab).map(|(_, id)| id)
    }
}

impl SceneEdits<'_> {
    pub(super) fn refuse_cycle(&self, prefab: &str) -> Result<()> {
        match self.project.file_named(prefab).filter(|prefab| self.project.holds_prefab(prefab, self.file)) {
            Some(_) => Err(Error::Refused(format!("{} cannot go inside itself", self.file))),
            None => Ok(()),
        }
    }

    /// Places a prefab, and returns the new entity's id. Refuses one that would come to contain itself.
    pub fn add_instance(&mut self, prefab: &Name, parent: Option<&Name>) -> Result<Name> {
        self.refuse_cycle(prefab)?;
        let id = self.add(title_of(prefab), parent, Vec::new())?;
        self.update_entity("Add prefab", &id, |node| node.set("prefab", Some(prefab.into())));
        Ok(id)
    }

    /// Has every reference to this file's entities follow a change of their ids, in the files that place it too.
    pub(super) fn follow_new_ids(&mut self, label: &str, new_id: &dyn Fn(&str) -> Option<Name>) {
        let (project, mut changed) = (&*self.project, Vec::new());
        let is_prefab = project.kind_of(self.file) == Some(FileKind::Prefab);
        let files = project.files().filter(|(file, kind)| *file == self.file || (is_prefab && kind.has_entities()));
        for (file, document) in files.filter_map(|(file, _)| Some((file, project.document(file)?))) {
            let map = |id: &str| -> Option<Name> {
                let inner = if file == self.file { id } else { project.within_prefab(file, id, self.file)? };
                Some(format!("{}{}", &id[..id.len() - inner.len()], new_id(inner)?).into())
            };
            changed.extend(
                project.animations_following(file, &map).into_iter().map(|(file, root)| (file, place![], root)),
            );
            for (id, old) in document.entities() {
                let mut node = old.clone();
                map_references(self.registry, document, &mut node, &map);
                if let Some(Node::Map(overrides)) = node.at_mut(&place!["overrides"]).filter(|_| file != self.file) {
                    for (inner, _) in overrides {
                        map(&format!("{id}/{inner}")).into_iter().for_each(|new| *inner = new[id.len() + 1..].into());
                    }
                }
                changed.extend((node != *old).then(|| (file.clone(), place!["entities", id], node)));
            }
        }
        for (file, place, new) in changed {
            self.project.update(label, &file, place, |node| *node = new);
        }
    }

    /// Moves an entity and its children to a new prefab, and leaves an instance in their place.
    /// Made of an instance, the prefab is a variant.
    pub fn make_prefab(&mut self, id: &Name) -> Result<Name> {
        let document = self.own(std::slice::from_ref(id), "made a prefab")?;
        let members = with_descendants(document, std::slice::from_ref(id));
        let inner: FxHashSet<Name> = members.iter().map(|(id, _)| (*id).clone()).collect();
        let root = document.entity(id).ok_or_else(|| Error::Refused("there is nothing to make a prefab of".into()))?;
        let (name, position) =
            (read::entity(self.file, id, root).0.name, place!["components", "Transform", "position"]);
        let transform = Node::Struct(
            Some("Transform".into()),
            root.at(&position).map(|at| ("position".into(), at.clone())).into_iter().collect(),
        );
        let mut instance = entity(id, &name, root.text_at("parent"), vec![transform]);
        let is_inner = |id: &str| inner.contains(id) || id.split('/').next().is_some_and(|outer| inner.contains(outer));
        let mut entities: Vec<_> = members.iter().map(|(_, node)| Node::clone(node)).collect();
        for root in entities.iter_mut().filter(|node| node.text_at("id") == Some(id)) {
            root.set("parent", None);
            root.at_mut(&position[..2]).into_iter().for_each(|transform| transform.set("position", None));
        }
        self.move_inside(&name, &mut entities, &|other| is_inner(other).then(|| other.into()))?;
        let at = document
            .entities()
            .take_while(|(other, _)| *other != id)
            .filter(|(other, _)| !inner.contains(*other))
            .count();
        let is_block = root.at(&place!["components", "Block"]).is_some();
        let path =
            self.project.add_prefab("Make prefab", if is_block { "blocks/" } else { "prefabs/" }, &name, entities);
        instance.set("prefab", Some((&path).into()));
        self.splice("Make prefab", inner.iter().cloned().collect(), at, vec![instance]);
        self.follow_new_ids("Make prefab", &|other| {
            (other != &**id && is_inner(other)).then(|| format!("{id}/{other}").into())
        });
        Ok(path)
    }

    /// Rewrites the references in `entities` as a prefab will know them. `inside` is `None` for what is outside it.
    pub(super) fn move_inside(
        &self,
        name: &str,
        entities: &mut [Node],
        inside: &dyn Fn(&str) -> Option<Name>,
    ) -> Result<()> {
        let (document, outsider) = (self.document()?, std::cell::OnceCell::new());
        let map = |id: &str| {
            (!id.is_empty() && inside(id).is_none()).then(|| outsider.get_or_init(|| id.to_owned()));
            inside(id)
        };
        entities.iter_mut().for_each(|node| map_references(self.registry, document, node, &map));
        let Some(other) = outsider.get() else { return Ok(()) };
        let other = document.entity(other).and_then(|other| other.text_at("name")).map_or(other.as_str(), |name| name);
        Err(Error::Refused(format!(
            "\"{name}\" cannot go in a prefab while a field in it names \"{other}\", which is outside it"
        )))
    }
}
