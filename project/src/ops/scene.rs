use super::fields::components_of;
use super::references::map_references;
use super::{component, entity, new_id, title_of, unused_name};
use crate::{Document, Edit, Error, Node, Project, Result, read};
use myrio_runtime::components::Transform;
use myrio_runtime::{Name, Record, Registry, Value, place};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Edits to one scene or prefab. The registry has the project's scripts in it.
pub struct SceneEdits<'a> {
    pub project: &'a mut Project,
    pub registry: &'a Registry,
    pub file: &'a Name,
}

/// What is inside a prefab belongs to that prefab's instance.
fn owner_of<'a>(document: &Document, id: &'a str) -> &'a str {
    if document.entity(id).is_some() { id } else { id.split('/').next().unwrap_or(id) }
}

/// The entities with these ids and everything under them, in file order.
fn with_descendants<'a>(document: &'a Document, ids: &[Name]) -> Vec<(&'a Name, &'a Node)> {
    let mut children = FxHashMap::<&str, Vec<&str>>::default();
    for (id, node) in document.entities() {
        let parent = node.text_at("parent").map(|parent| owner_of(document, parent));
        parent.into_iter().for_each(|parent| children.entry(parent).or_default().push(id));
    }
    let (mut waiting, mut found): (Vec<_>, FxHashSet<_>) = (ids.iter().map(|id| &**id).collect(), FxHashSet::default());
    while let Some(id) = waiting.pop() {
        if found.insert(id) {
            waiting.extend(children.get(id).into_iter().flatten());
        }
    }
    document.entities().filter(|(id, _)| found.contains(&***id)).collect()
}

impl SceneEdits<'_> {
    fn document(&self) -> Result<&Document> {
        self.project.document(self.file).ok_or_else(|| Error::Refused(format!("{} cannot be edited", self.file)))
    }

    fn update_entity(&mut self, label: &str, id: &Name, change: impl FnOnce(&mut Node)) {
        self.project.update(label, self.file, place!["entities", id], change);
    }

    fn splice(&mut self, label: &str, remove: Vec<Name>, at: usize, entities: Vec<Node>) {
        let insert = (at..).zip(entities.into_iter().map(Arc::new)).collect();
        self.project.edit(label, self.file, Edit::Entities { remove, insert });
    }

    fn name_among_siblings(&self, name: &str, parent: Option<&Name>) -> Result<Name> {
        let siblings = self.document()?.entities().filter(|(_, node)| node.text_at("parent") == parent);
        let taken: FxHashSet<_> = siblings.filter_map(|(_, node)| node.text_at("name")).map(|name| &**name).collect();
        Ok(unused_name(name, " ", |name| taken.contains(name)))
    }

    /// Adds an entity as the last child of `parent`, and returns its id.
    pub fn add(&mut self, name: &str, parent: Option<&Name>, components: Vec<Node>) -> Result<Name> {
        let (id, name) = (new_id(), self.name_among_siblings(name, parent)?);
        let components = [component("Transform", [])].into_iter().chain(components).collect();
        let end = self.document()?.entities().len();
        self.splice(&format!("Add {name}"), Vec::new(), end, vec![entity(&id, &name, parent, components)]);
        Ok(id)
    }

    pub fn add_instance(&mut self, prefab: &Name, parent: Option<&Name>) -> Result<Name> {
        let (mut waiting, mut seen) = (vec![prefab], FxHashSet::default());
        while let Some(file) = waiting.pop() {
            if file == self.file {
                return Err(Error::Refused(format!("{} cannot go inside itself", self.file)));
            }
            let entities =
                self.project.document(file).filter(|_| seen.insert(file)).into_iter().flat_map(Document::entities);
            waiting.extend(entities.filter_map(|(_, node)| self.project.file_named(node.text_at("prefab")?)));
        }
        let id = self.add(title_of(prefab), parent, Vec::new())?;
        self.update_entity("Add prefab", &id, |node| node.set("prefab", Some(prefab.into())));
        Ok(id)
    }

    pub fn rename(&mut self, id: &Name, name: &str) {
        self.update_entity("Rename", id, |node| node.set("name", Some(name.into())));
    }

    /// Deletes entities with their children.
    pub fn delete(&mut self, ids: &[Name]) -> Result<()> {
        let doomed: Vec<_> = with_descendants(self.document()?, ids).into_iter().map(|(id, _)| id.clone()).collect();
        if !doomed.is_empty() {
            self.splice("Delete", doomed, 0, Vec::new());
        }
        Ok(())
    }

    /// Copies an entity and its children. References among them lead to the copies.
    pub fn duplicate(&mut self, id: &Name) -> Result<Name> {
        let document = self.document()?;
        let originals = with_descendants(document, std::slice::from_ref(id));
        let copies: FxHashMap<&str, Name> = originals.iter().map(|(id, _)| (&***id, new_id())).collect();
        let copy_of = |id: &str| {
            let inside =
                || id.split_once('/').and_then(|(outer, inner)| Some(format!("{}/{inner}", copies.get(outer)?).into()));
            copies.get(id).cloned().or_else(inside)
        };
        let mut entities = Vec::new();
        for (original, node) in &originals {
            let mut node = Node::clone(node);
            node.set("id", copy_of(original).map(Node::Text));
            map_references(self.registry, document, &mut node, &copy_of);
            if let Some(name) = node.text_at("name").filter(|_| *original == id) {
                node.set("name", Some(Node::Text(self.name_among_siblings(name, node.text_at("parent"))?)));
            }
            entities.push(node);
        }
        let copy = copy_of(id).ok_or_else(|| Error::Refused("there is nothing to duplicate".into()))?;
        let after = document.position_of(id).map_or(0, |original| original + 1);
        self.splice("Duplicate", Vec::new(), after, entities);
        Ok(copy)
    }

    /// Puts an entity under `parent`, just before its sibling `before` or else last. It keeps its local transform.
    pub fn reparent(&mut self, id: &Name, parent: Option<&Name>, before: Option<&Name>) -> Result<()> {
        let document = self.document()?;
        let owner = parent.map(|parent| owner_of(document, parent));
        if with_descendants(document, std::slice::from_ref(id)).iter().any(|(inside, _)| Some(&***inside) == owner) {
            return Err(Error::Refused("an entity cannot be put under itself".into()));
        }
        let (Some(position), Some(node)) = (document.position_of(id), document.entity(id)) else { return Ok(()) };
        let siblings = || {
            document
                .entities()
                .enumerate()
                .filter(|(_, (other, node))| *other != id && node.text_at("parent") == parent)
        };
        // It stays where it is in the file if that is the right order already, so that the diff is one line.
        let next = siblings().find(|(index, _)| *index > position).map(|(_, (next, _))| next);
        if next == before || before == Some(id) {
            self.update_entity("Move in hierarchy", id, |node| node.set("parent", parent.map(Node::from)));
            return Ok(());
        }
        let end = || siblings().last().map_or(position, |(index, _)| index + 1);
        let target = before.and_then(|before| document.position_of(before)).unwrap_or_else(end);
        let mut node = node.clone();
        node.set("parent", parent.map(Node::from));
        self.splice("Move in hierarchy", vec![id.clone()], target - usize::from(position < target), vec![node]);
        Ok(())
    }

    /// Moves an entity and its children to a new prefab, and leaves an instance in their place.
    pub fn make_prefab(&mut self, id: &Name) -> Result<Name> {
        let document = self.document()?;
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
        let outsider = std::cell::OnceCell::new();
        let mut entities = Vec::new();
        for (member, node) in &members {
            let mut node = Node::clone(node);
            if *member == id {
                node.set("parent", None);
                node.at_mut(&position[..2]).into_iter().for_each(|transform| transform.set("position", None));
            }
            map_references(self.registry, document, &mut node, &|other| {
                (!is_inner(other)).then(|| outsider.get_or_init(|| other.to_owned()));
                None
            });
            entities.push(node);
        }
        if let Some(other) = outsider.get() {
            let other =
                document.entity(other).and_then(|other| other.text_at("name")).map_or(other.as_str(), |name| name);
            return Err(Error::Refused(format!(
                "\"{name}\" cannot be a prefab while a field in it names \"{other}\", which is outside it"
            )));
        }
        let inward = |other: &str| (other != &**id && is_inner(other)).then(|| format!("{id}/{other}").into());
        let mut referrers = Vec::new();
        for (other, old) in document.entities().filter(|(other, _)| !inner.contains(*other)) {
            let mut node = old.clone();
            map_references(self.registry, document, &mut node, &inward);
            referrers.extend((node != *old).then(|| (other.clone(), node)));
        }
        let at = document
            .entities()
            .take_while(|(other, _)| *other != id)
            .filter(|(other, _)| !inner.contains(*other))
            .count();
        let is_block = root.at(&place!["components", "Block"]).is_some();
        let path =
            self.project.add_prefab("Make prefab", if is_block { "blocks/" } else { "prefabs/" }, &name, entities);
        instance.set("prefab", Some((&path).into()));
        self.splice("Make prefab", inner.into_iter().collect(), at, vec![instance]);
        referrers.into_iter().for_each(|(other, new)| self.update_entity("Make prefab", &other, |node| *node = new));
        Ok(path)
    }

    pub fn add_component(&mut self, id: &Name, name: &str) {
        self.update_entity(&format!("Add {name}"), id, |node| {
            if node.at(&place!["components", name]).is_none() {
                node.list_mut("components").push(component(name, []));
            }
        });
    }

    pub fn remove_component(&mut self, id: &Name, name: &str) {
        self.project.update(&format!("Remove {name}"), self.file, place!["entities", id, "components"], |list| {
            if let Node::List(components) = list {
                components.retain(|component| component.name().is_none_or(|known| **known != *name));
            }
        });
    }

    /// Sets a field, with ids and paths as text. A default is left out of the file, but on a prefab's
    /// instance a value stays as an override; `None` takes it out.
    pub fn set_field(&mut self, id: &Name, component: &str, field: &str, value: Option<Value>) -> Result<()> {
        let refused = |refusal: myrio_runtime::Refusal| Error::Refused(refusal.message);
        let table = self.registry.table(self.registry.require(component).map_err(refused)?);
        let index = table.require(field).map_err(refused)?;
        let field = &table.fields[index];
        let value = value.map(|value| field.conform(value)).transpose().map_err(refused)?;
        let entity = self.document()?.entity(id);
        let is_instance = entity.is_some_and(|entity| entity.get("prefab").is_some());
        let inherits = self.registry.id_of(component).is_some_and(|id| self.registry.is_inherited(id));
        let node = value
            .filter(|value| is_instance || inherits || *value != field.default)
            .map(|value| Node::from_value(&value, &field.kind));
        let (label, path) =
            (format!("Set {}", field.name.replace('_', " ")), place!["entities", id, "components", component]);
        if node.is_some() && self.document()?.at(&path).is_none() {
            self.update_entity(&label, id, |node| node.list_mut("components").push(super::component(component, [])));
        }
        self.project.update(&label, self.file, path, |component| {
            field.former_names.iter().for_each(|former| component.set(former, None));
            match node {
                // In the table's order, so that a drag through the default does not shuffle the fields.
                Some(node) if component.get(&field.name).is_none() => {
                    let entries = component.entries_mut();
                    let later = entries.iter().position(|(key, _)| table.index_of(key) > Some(index));
                    entries.insert(later.unwrap_or(entries.len()), (field.name.clone(), node));
                }
                node => component.set(&field.name, node),
            }
        });
        Ok(())
    }

    /// Writes only the fields that differ, rounded so that files stay readable.
    pub fn set_transform(&mut self, id: &Name, transform: &Transform) -> Result<()> {
        let Some(entity) = self.document()?.entity(id) else { return Ok(()) };
        let view = components_of(self.project, self.registry, entity).swap_remove(0);
        for (index, (field, old)) in view.table.iter().flat_map(|table| &table.fields).zip(&view.fields).enumerate() {
            let mut new = transform.get(index);
            for (axis, before) in new.axes_mut().iter_mut().zip(old.value.axes()) {
                *axis = if (*axis - before).abs() < 1e-9 { *before } else { (*axis * 1e4).round() / 1e4 };
            }
            if new != old.value {
                self.set_field(id, "Transform", &field.name, Some(new))?;
            }
        }
        Ok(())
    }
}
