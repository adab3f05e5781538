//! The ways in which an instance differs from its prefab. Each can be reverted, or applied to the prefab.

use super::components::{set_removed, take_component};
use super::fields::is_inherited;
use super::lineage::removed_from;
use super::scene::with_descendants;
use super::{SceneEdits, entity};
use crate::{Error, Node, Project, Result};
use myrio_runtime::Name;
use rustc_hash::FxHashSet;

/// One way in which an instance differs from its prefab.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// The instance, an entity inside it, or an added child.
    pub entity: Name,
    /// How it differs.
    pub change: Change,
}

/// What an [`Override`] does to its entity.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A component and its field.
    Field(Name, Name),
    /// A component that the prefab does not have.
    Added(Name),
    /// A component of the prefab that is taken away.
    Removed(Name),
    /// The entity is a child that the prefab does not have.
    Child,
    /// The prefab no longer has the entity.
    Orphan,
}

impl Override {
    /// Where an instance stands is its own affair, so applying or reverting all overrides leaves that out.
    pub fn is_placement(&self, instance: &str) -> bool {
        *self.entity == *instance && self.change == Change::Field("Transform".into(), "position".into())
    }
}

impl Project {
    /// All that one of the file's instances changes.
    pub fn overrides_of(&self, file: &Name, instance: &Name) -> Vec<Override> {
        let Some((document, node)) =
            self.document(file).and_then(|document| Some((document, document.entity(instance)?)))
        else {
            return Vec::new();
        };
        let inner = node.get("overrides").into_iter().flat_map(Node::entries);
        let inner = inner.map(|(id, holder)| (format!("{instance}/{id}").into(), holder));
        let mut overrides = Vec::new();
        for (entity, holder) in [(instance.clone(), node)].into_iter().chain(inner) {
            let (lineage, mut changes) = (self.lineage(file, &entity), Vec::new());
            changes.extend(lineage.is_empty().then_some(Change::Orphan));
            for component in holder.items_at("components").iter().filter(|_| lineage.len() > 1) {
                let Some(name) = component.name() else { continue };
                match is_inherited(&lineage, name) && !lineage[0].removes(name) {
                    true => changes
                        .extend(component.entries().iter().map(|(key, _)| Change::Field(name.clone(), key.clone()))),
                    false => changes.push(Change::Added(name.clone())),
                }
            }
            let is_gone = |name: &&Name| lineage.first().is_some_and(|own| own.component(name).is_none());
            changes.extend(removed_from(holder).filter(is_gone).cloned().map(Change::Removed));
            overrides.extend(changes.into_iter().map(|change| Override { entity: entity.clone(), change }));
        }
        let is_child =
            |node: &Node| node.text_at("parent").is_some_and(|parent| *document.split_id(parent).0 == **instance);
        let children = document.entities().filter(|(_, node)| is_child(node));
        overrides.extend(children.map(|(id, _)| Override { entity: id.clone(), change: Change::Child }));
        overrides
    }
}

impl SceneEdits<'_> {
    /// Takes an override out, so that the instance follows its prefab there again.
    pub fn revert(&mut self, label: &str, Override { entity, change }: &Override) -> Result<()> {
        match change {
            Change::Field(component, field) => self.write_field(label, entity, component, field, None)?,
            Change::Added(name) | Change::Removed(name) => self.update_holder(label, entity, |holder| {
                take_component(holder, name);
                set_removed(holder, name, false);
            }),
            Change::Child => self.delete(std::slice::from_ref(entity))?,
            Change::Orphan => self.update_holder(label, entity, |holder| holder.entries_mut().clear()),
        }
        Ok(())
    }

    /// Moves an override into the instance's own prefab, where it is an override in turn if that is a variant.
    pub fn apply(&mut self, label: &str, applied: &Override) -> Result<()> {
        if applied.change == Change::Child {
            return self.apply_child(label, &applied.entity);
        }
        let lineage = self.project.lineage(self.file, &applied.entity);
        let [own, base, ..] = &lineage[..] else {
            return Err(Error::Refused(
                "the prefab no longer has this entity, so its overrides can only be reverted".into(),
            ));
        };
        let (Change::Field(name, _) | Change::Added(name) | Change::Removed(name)) = &applied.change else {
            return Ok(());
        };
        let mut component = own.component(name).cloned().unwrap_or(super::component(name, []));
        if let Change::Field(_, field) = &applied.change {
            let table = self.registry.id_of(name).map(|id| self.registry.table(id));
            let index_of = |key: &str| table.and_then(|table| table.index_of(key));
            component
                .entries_mut()
                .retain(|(key, _)| key == field || (index_of(key).is_some() && index_of(key) == index_of(field)));
        }
        let (file, id, instance) = (base.file.clone(), base.id.to_owned(), base.scope.trim_end_matches('/').to_owned());
        let mut carrier = [entity("", "", None, vec![component])];
        self.move_inside(name, &mut carrier, &|other| self.id_in_prefab(&instance, other))?;
        let mut prefab = SceneEdits { project: self.project, registry: self.registry, file: &file };
        if !matches!(applied.change, Change::Field(..)) {
            prefab.update_holder(label, &id, |holder| take_component(holder, name));
        }
        match applied.change {
            Change::Removed(_) => prefab.remove_component(&id, name),
            _ => prefab.add_component(&id, name),
        }
        for (key, value) in carrier[0].items_at("components")[0].entries() {
            prefab.write_field(label, &id, name, key, Some(value.clone()))?;
        }
        self.revert(label, applied)
    }

    /// `None` if the entity is outside the instance.
    fn id_in_prefab(&self, instance: &str, id: &str) -> Option<Name> {
        let root = || self.project.document(self.project.prefab_of(self.file, instance)?)?.single_root().cloned();
        if id == instance { root() } else { Some(id.strip_prefix(instance)?.strip_prefix('/')?.into()) }
    }

    fn apply_child(&mut self, label: &str, child: &Name) -> Result<()> {
        let document = self.document()?;
        let parent = document.entity(child).and_then(|node| node.text_at("parent"));
        let instance: Name = parent.map_or("", |parent| document.split_id(parent).0).into();
        let prefab = self
            .project
            .prefab_of(self.file, &instance)
            .and_then(|file| Some((file.clone(), self.project.document(file)?)));
        let (file, prefab) = prefab.ok_or_else(|| Error::Refused("its prefab cannot be edited".into()))?;
        let members = with_descendants(document, std::slice::from_ref(child));
        let (ids, end): (FxHashSet<Name>, _) =
            (members.iter().map(|(id, _)| (*id).clone()).collect(), prefab.entities().len());
        // An id that the prefab has already would name two entities.
        let free = |id: &Name| if prefab.entity(id).is_some() { super::new_id() } else { id.clone() };
        let new_ids: rustc_hash::FxHashMap<_, _> = ids.iter().map(|id| (id.clone(), free(id))).collect();
        let moved = |id: &str| -> Option<Name> {
            let outer = if new_ids.contains_key(id) { id } else { id.split('/').next()? };
            Some(format!("{}{}", new_ids.get(outer)?, &id[outer.len()..]).into())
        };
        let mut entities: Vec<_> = members.iter().map(|(_, node)| Node::clone(node)).collect();
        for node in &mut entities {
            // Several roots are the instance's children.
            if node.text_at("parent") == Some(&instance) && prefab.single_root().is_none() {
                node.set("parent", None);
            }
            node.set("id", node.text_at("id").and_then(|id| moved(id)).map(Node::Text));
        }
        let name = document.entity(child).and_then(|node| node.text_at("name")).map_or("Entity", |name| name);
        self.move_inside(name, &mut entities, &|id| moved(id).or_else(|| self.id_in_prefab(&instance, id)))?;
        let mut prefab = SceneEdits { project: self.project, registry: self.registry, file: &file };
        entities.iter().filter_map(|node| node.text_at("prefab")).try_for_each(|inner| prefab.refuse_cycle(inner))?;
        prefab.splice(label, Vec::new(), end, entities);
        self.splice(label, ids.into_iter().collect(), 0, Vec::new());
        self.follow_new_ids(label, &|id| Some(format!("{instance}/{}", moved(id)?).into()));
        Ok(())
    }
}
