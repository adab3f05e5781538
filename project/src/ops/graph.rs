use super::{graph_layout, title_of, unused_name};
use crate::{Error, Node, Project, Result, read};
use glam::DVec2;
use myrio_runtime::graph::{ANY_STATE, GraphDef, LayerDef, LinkDef, Repeat, StateDef, VariableDef, is_variable_name};
use myrio_runtime::{Name, Step, place};

/// Edits to one layer of a graph, and to the graph's variables.
pub struct GraphEdits<'a> {
    pub project: &'a mut Project,
    pub file: &'a Name,
    pub layer: usize,
}

fn point(position: DVec2) -> Node {
    Node::vector(&position.round().to_array())
}

/// Sets a field only if it has changed, so that the rest keep their text; a default is left out.
fn change<T: PartialEq>(node: &mut Node, key: &str, [old, new, default]: [&T; 3], write: impl FnOnce(&T) -> Node) {
    if old != new {
        const ORDER: [&str; 10] =
            ["name", "motion", "speed", "repeat", "from", "to", "when", "at", "fade", "interruptible"];
        let rank = |key: &str| ORDER.iter().position(|known| *known == key).unwrap_or(ORDER.len());
        match (new != default).then(|| write(new)) {
            Some(value) if node.get(key).is_none() => {
                let entries = node.entries_mut();
                entries.insert(
                    entries.iter().take_while(|(known, _)| rank(known) < rank(key)).count(),
                    (key.into(), value),
                );
            }
            value => node.set(key, value),
        }
    }
}

fn write_state(node: &mut Node, old: &StateDef, new: &StateDef) {
    let default = StateDef::default();
    change(node, "motion", [&old.motion, &new.motion, &default.motion], |path| {
        Node::call("Clip", path.as_deref().unwrap_or(""))
    });
    change(node, "speed", [&old.speed, &new.speed, &default.speed], |speed| (*speed).into());
    change(node, "repeat", [&old.repeat, &new.repeat, &default.repeat], |repeat| match repeat {
        Repeat::Forever => Node::Word("Forever".into()),
        Repeat::Times(times) => Node::call("Times", f64::from(*times)),
    });
}

fn write_link(node: &mut Node, old: &LinkDef, new: &LinkDef) {
    let default = LinkDef::default();
    change(node, "from", [&old.from, &new.from, &default.from], |name| name.into());
    change(node, "to", [&old.to, &new.to, &default.to], |name| name.into());
    change(node, "when", [&old.when, &new.when, &default.when], |when| when.as_str().into());
    change(node, "at", [&old.at, &new.at, &default.at], |at| at.unwrap_or(1.0).into());
    change(node, "fade", [&old.fade, &new.fade, &default.fade], |fade| (*fade).into());
    change(node, "interruptible", [&old.interruptible, &new.interruptible, &default.interruptible], |flag| {
        (*flag).into()
    });
}

fn variable_node(variable: VariableDef) -> Node {
    match variable {
        VariableDef::Number(number) => Node::call("Number", number),
        VariableDef::Boolean(flag) => Node::call("Boolean", flag),
        VariableDef::Trigger { buffer: VariableDef::DEFAULT_BUFFER } => Node::record(Some("Trigger"), []),
        VariableDef::Trigger { buffer } => Node::record(Some("Trigger"), [("buffer", buffer.into())]),
    }
}

/// Replaces `old` wherever it is a whole name in a condition.
fn rename_in_condition(condition: &str, old: &str, new: &str) -> String {
    let is_break = |character: char| !character.is_alphanumeric() && character != '_';
    let rename = |piece: &str| match piece.strip_prefix(old) {
        Some(rest) if rest.chars().all(is_break) => format!("{new}{rest}"),
        _ => piece.to_owned(),
    };
    condition.split_inclusive(is_break).map(rename).collect()
}

impl GraphEdits<'_> {
    fn graph(&self) -> GraphDef {
        self.project.document(self.file).map(|document| read::graph(self.file, document).0).unwrap_or_default()
    }

    fn definition(&self) -> LayerDef {
        self.graph().layers.into_iter().nth(self.layer).unwrap_or_default()
    }

    fn update(&mut self, label: &str, within: Vec<Step>, change: impl FnOnce(&mut Node)) {
        self.project.update(label, self.file, [place!["layers", self.layer], within].concat(), change);
    }

    /// Writes down where every state is shown, so that a change to the links does not move those laid out for it.
    fn restructure(&mut self, label: &str, change: impl FnOnce(&mut Node)) {
        self.project.update(label, self.file, place![], |root| {
            if root.items_at("layers").is_empty() {
                root.list_mut("layers").push(Node::record(None, [("name", "Base".into())]));
            }
        });
        self.update(label, place![], |old| {
            let (layout, mut layer) = (graph_layout(old), old.clone());
            layer.set("any_position", Some(point(layout.any)));
            for (state, position) in layer.list_mut("states").iter_mut().zip(layout.states) {
                state.set("position", Some(point(position)));
            }
            let laid_out = layer.clone();
            change(&mut layer);
            if layer != laid_out {
                *old = layer;
            }
        });
    }

    /// Adds a state, named after its clip. Returns its index.
    pub fn add_state(&mut self, motion: Option<&Name>, position: DVec2) -> usize {
        let states = self.definition().states;
        let name = unused_name(motion.map_or("State", |path| title_of(path)), " ", |name| {
            states.iter().any(|state| *state.name == *name)
        });
        let mut state = Node::record(None, [("name", (&name).into())]);
        write_state(&mut state, &StateDef::default(), &StateDef { motion: motion.cloned(), ..StateDef::default() });
        state.set("position", Some(point(position)));
        self.restructure("Add state", |layer| {
            if states.is_empty() {
                layer.set("start", Some((&name).into()));
                layer.set("any_position", Some(point(position + DVec2::Y * 100.0)));
            }
            layer.list_mut("states").push(state);
        });
        states.len()
    }

    /// `None` is the any-state box.
    pub fn move_state(&mut self, index: Option<usize>, position: DVec2) {
        let (within, key) = index.map_or((place![], "any_position"), |index| (place!["states", index], "position"));
        self.update("Move state", within, |node| node.set(key, Some(point(position))));
    }

    /// Changes its clip, speed and repeat. [`GraphEdits::rename_state`] changes its name.
    pub fn set_state(&mut self, index: usize, new: &StateDef) {
        if let Some(old) = self.definition().states.get(index) {
            self.update("Edit state", place!["states", index], |node| write_state(node, old, new));
        }
    }

    /// The layer's links and start follow the new name, and so do Animators and detectors that name the state.
    pub fn rename_state(&mut self, index: usize, name: &str) -> Result<()> {
        let (states, name) = (self.definition().states, name.trim());
        let Some(old) = states.get(index).map(|state| &state.name).filter(|old| ***old != *name) else { return Ok(()) };
        if name.is_empty() || name == ANY_STATE || states.iter().any(|state| *state.name == *name) {
            return Err(Error::Refused(format!("a state cannot be named \"{name}\": each needs a name of its own")));
        }
        let follow = |node: &mut Node, key: &str| {
            if node.text_at(key) == Some(old) {
                node.set(key, Some(name.into()));
            }
        };
        self.update("Rename state", place![], |layer| {
            layer.list_mut("states")[index].set("name", Some(name.into()));
            follow(layer, "start");
            if let Some(Node::List(links)) = layer.at_mut(&place!["links"]) {
                links.iter_mut().for_each(|link| ["from", "to"].into_iter().for_each(|key| follow(link, key)));
            }
        });
        self.rename_in_scenes(old, name);
        Ok(())
    }

    /// A detector does not know which graph it will meet, so it follows only a name that no graph has any more.
    fn rename_in_scenes(&mut self, old: &Name, new: &str) {
        let project = &*self.project;
        let documents = || project.files().filter_map(|(file, _)| Some((file, project.document(file)?)));
        let states = documents()
            .flat_map(|(_, document)| document.root().items_at("layers"))
            .flat_map(|layer| layer.items_at("states"));
        let is_gone = states.filter_map(|state| state.text_at("name")).all(|name| name != old);
        let mut places = Vec::new();
        for (file, document) in documents() {
            for (id, entity) in document.entities() {
                for component in entity.items_at("components") {
                    let plays_this =
                        || component.text_at("graph").and_then(|graph| project.file_named(graph)) == Some(self.file);
                    let (name, field) = match component.name().map(|name| &**name) {
                        Some(name @ "Detector") if is_gone => (name, "play"),
                        Some(name @ "Animator") if plays_this() => (name, "start"),
                        _ => continue,
                    };
                    places.extend(
                        (component.text_at(field) == Some(old))
                            .then(|| (file.clone(), place!["entities", id, "components", name, field])),
                    );
                }
            }
        }
        places
            .into_iter()
            .for_each(|(file, place)| self.project.update("Rename state", &file, place, |text| *text = new.into()));
    }

    /// Its links go with it.
    pub fn remove_state(&mut self, index: usize) {
        let Some(name) = self.definition().states.get(index).map(|state| state.name.clone()) else { return };
        self.restructure("Delete state", |layer| {
            layer.list_mut("states").remove(index);
            layer
                .list_mut("links")
                .retain(|link| link.text_at("from") != Some(&name) && link.text_at("to") != Some(&name));
            if layer.text_at("start") == Some(&name) {
                layer.set("start", layer.items_at("states").first().and_then(|first| first.get("name")).cloned());
            }
        });
    }

    pub fn set_start(&mut self, name: &Name) {
        self.restructure("Set start state", |layer| layer.set("start", Some(name.into())));
    }

    /// Returns its index.
    pub fn add_link(&mut self, link: &LinkDef) -> usize {
        let (index, mut node) = (self.definition().links.len(), Node::record(None, []));
        write_link(&mut node, &LinkDef::default(), link);
        self.restructure("Add link", |layer| layer.list_mut("links").push(node));
        index
    }

    pub fn set_link(&mut self, index: usize, new: &LinkDef) {
        if let Some(old) = self.definition().links.get(index) {
            self.update("Edit link", place!["links", index], |node| write_link(node, old, new));
        }
    }

    pub fn remove_link(&mut self, index: usize) {
        if index < self.definition().links.len() {
            self.restructure("Delete link", |layer| drop(layer.list_mut("links").remove(index)));
        }
    }

    /// Changes which of two links is tried first.
    pub fn swap_links(&mut self, one: usize, other: usize) {
        if one.max(other) < self.definition().links.len() {
            self.restructure("Reorder links", |layer| layer.list_mut("links").swap(one, other));
        }
    }

    /// Returns the name that it got.
    pub fn add_variable(&mut self, wanted: &str, variable: VariableDef) -> Name {
        let variables = self.graph().variables;
        let name = unused_name(wanted, "_", |name| variables.iter().any(|(known, _)| **known == *name));
        self.set_variable(&name, Some(variable));
        name
    }

    /// `None` deletes it.
    pub fn set_variable(&mut self, name: &str, variable: Option<VariableDef>) {
        let label = if variable.is_some() { "Edit variable" } else { "Delete variable" };
        self.project.update(label, self.file, place![], |root| {
            if variable.is_some() || root.get("variables").is_some() {
                root.map_mut("variables").set(name, variable.map(variable_node));
            }
        });
    }

    /// The conditions of every layer follow the new name.
    pub fn rename_variable(&mut self, old: &str, new: &str) -> Result<()> {
        let (graph, new) = (self.graph(), new.trim());
        if !is_variable_name(new) {
            return Err(Error::Refused(format!("a variable cannot be named \"{new}\": use letters, digits and _")));
        }
        if graph.variables.iter().all(|(known, _)| **known != *old) {
            return Ok(());
        }
        if old != new && graph.variables.iter().any(|(known, _)| **known == *new) {
            return Err(Error::Refused(format!("there is a variable named \"{new}\" already")));
        }
        self.project.update("Rename variable", self.file, place![], |root| {
            let named = root.map_mut("variables").entries_mut().iter_mut().filter(|(name, _)| **name == *old);
            named.for_each(|(name, _)| *name = new.into());
            for (layer, definition) in graph.layers.iter().enumerate() {
                for (index, link) in definition.links.iter().enumerate() {
                    if let Some(when @ Node::Text(_)) = root.at_mut(&place!["layers", layer, "links", index, "when"]) {
                        *when = rename_in_condition(&link.when, old, new).as_str().into();
                    }
                }
            }
        });
        Ok(())
    }
}
