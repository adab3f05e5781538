//! Names that are most likely misspelt, and that would otherwise just never match.

use super::logic::string_literals;
use crate::asset::{AssetType, ComponentDef, SceneAsset, ScriptAsset};
use crate::{Fault, Name, Value, World, did_you_mean, place};

fn is_break(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// What Zones have in a field, with the file and entity of each.
fn zone_texts<'a>(world: &'a World, field: &'a str) -> impl Iterator<Item = (&'a Name, &'a Name, &'a Name)> {
    let scenes = world.assets().iter().filter_map(|(path, asset)| Some((path, SceneAsset::within(asset)?)));
    let scenes = scenes.filter(|(_, scene)| scene.component_names().any(|name| &**name == "Zone"));
    scenes.flat_map(|(path, scene)| scene.entities().map(move |entity| (path, entity))).flat_map(
        move |(path, entity)| {
            let zones = entity.all_components().filter(|ComponentDef(name, _)| &**name == "Zone");
            let values = zones.flat_map(|zone| &zone.1).filter(move |(name, _)| **name == *field);
            let items =
                values.flat_map(
                    |(_, value)| if let Value::List(items) = value { items } else { std::slice::from_ref(value) },
                );
            items.filter_map(Value::as_text).map(move |text| (path, &entity.id, text))
        },
    )
}

impl World {
    pub(super) fn check_slips(&mut self) {
        let scripts =
            self.assets().iter().filter_map(|(path, asset)| Some((path, &*ScriptAsset::within(asset)?.source)));
        let (scripts, mut found) = (Vec::from_iter(scripts), Vec::new());
        let is_used = |name: &str| {
            let words =
                || scripts.iter().flat_map(|(_, source)| source.split(is_break)).filter(|word| !word.is_empty());
            words().zip(words().skip(1)).any(|(before, word)| word == name && before != "fn")
        };
        for (path, source) in &scripts {
            let near_misses =
                self.registry().language_of(path).into_iter().flat_map(|language| language.near_hooks(source));
            for (line, name, hook) in near_misses.filter(|(_, name, _)| !is_used(name)) {
                let message = format!("nothing calls \"{name}\"; did you mean the hook \"{hook}\"?");
                found.push(Fault::warning("unknown-hook", path, Vec::new(), message).on_line(line));
            }
        }
        let groups = std::collections::BTreeSet::from_iter(zone_texts(self, "group").map(|(.., group)| &**group));
        let is_set_by_script = |group: &str| scripts.iter().any(|(_, source)| string_literals(source).contains(&group));
        for (path, entity, group) in zone_texts(self, "detects") {
            if !(group.is_empty() || groups.contains(&**group) || is_set_by_script(group)) {
                let message =
                    format!("no Zone is in the group \"{group}\"{}", did_you_mean(group, groups.iter().copied()));
                found.push(Fault::warning(
                    "unknown-group",
                    path,
                    place!["entities", entity, "components", "Zone", "detects"],
                    message,
                ));
            }
        }
        self.faults.extend(found);
    }
}
