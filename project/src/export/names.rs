//! Constants for what a game's code names, so that a rename breaks its build and not its play.

use super::Checked;
use crate::FileKind;
use myrio_runtime::asset::Asset;
use myrio_runtime::graph::VariableDef;
use myrio_runtime::{Action, Name, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

const HEADING: &str = "// Written by `myrio export`, and replaced by the next one.\n";

/// By the name of its module or object, each group of names.
#[derive(Default)]
struct Groups(BTreeMap<&'static str, BTreeSet<Name>>);

impl Groups {
    fn add(&mut self, group: &'static str, names: impl IntoIterator<Item = Name>) {
        self.0.entry(group).or_default().extend(names.into_iter().filter(|name| !name.is_empty()));
    }

    fn add_actions<'a>(&mut self, actions: impl Iterator<Item = &'a Action>) {
        for action in actions {
            match action {
                Action::Tell { name, .. } => self.add("messages", [name.clone()]),
                Action::Store { key, .. } => self.add("stored", [key.clone()]),
                _ => {}
            }
        }
    }

    /// A component's actions are still plain values.
    fn add_told_in(&mut self, value: &Value) {
        match value {
            Value::Choice(option, _) if &**option == "Tell" => {
                self.add("messages", value.get("name").and_then(Value::as_text).cloned())
            }
            Value::Choice(option, _) if &**option == "Store" => {
                self.add("stored", value.get("key").and_then(Value::as_text).cloned())
            }
            Value::List(items) => items.iter().for_each(|item| self.add_told_in(item)),
            _ => {}
        }
    }

    fn of(checked: &Checked) -> Self {
        let mut groups = Self::default();
        let all =
            ["booleans", "clip_events", "effects", "messages", "numbers", "prefabs", "states", "stored", "triggers"];
        all.into_iter().for_each(|group| groups.add(group, None));
        groups.add("bundles", checked.listings.keys().cloned());
        for (path, asset) in &checked.bundle.assets {
            match asset {
                Asset::Graph(graph) => {
                    for (name, variable) in &graph.variables {
                        let group = match variable {
                            VariableDef::Number(_) => "numbers",
                            VariableDef::Boolean(_) => "booleans",
                            VariableDef::Trigger { .. } => "triggers",
                        };
                        groups.add(group, [name.clone()]);
                    }
                    groups.add("states", graph.all_states().map(|(path, _)| path));
                    groups.add_actions(
                        graph.all_states().flat_map(|(_, state)| state.on_enter.iter().chain(&state.on_exit)),
                    );
                }
                Asset::Clip(clip) => {
                    let ranges = clip.ranges.iter().map(|(.., name)| name);
                    groups.add("clip_events", clip.events.iter().map(|event| &event.name).chain(ranges).cloned());
                    groups.add_actions(clip.events.iter().flat_map(|event| &event.actions));
                }
                Asset::Prefab(scene) => {
                    groups.add("prefabs", (FileKind::by_suffix(path) == Some(FileKind::Prefab)).then(|| path.clone()));
                    for component in scene.component_names() {
                        for (field, value) in scene.values_of(component) {
                            groups.add_told_in(value);
                            if (&**component, &**field) == ("Animator", "stored") {
                                value.for_each_text(&mut |key| groups.add("stored", [key.clone()]));
                            }
                            groups.add(
                                "effects",
                                value.as_text().filter(|_| (&**component, &**field) == ("Effect", "name")).cloned(),
                            );
                        }
                    }
                }
                Asset::Script(script) => {
                    for call in checked.registry.calls_in(path, &script.source) {
                        let name = call.arguments.into_iter().next().flatten();
                        match &*call.function {
                            "emit" => groups.add("messages", name),
                            "get_stored" | "set_stored" => groups.add("stored", name),
                            _ => {}
                        }
                    }
                }
                // An Animator without a graph has a state for each clip.
                art => groups.add("states", art.clips().into_iter().flatten().cloned()),
            }
        }
        groups
    }
}

/// `JUMP_LAND` for `Jump/Land` or `jumpLand`. Han characters stay, since both languages allow them.
fn identifier(name: &str) -> String {
    let suffix = if FileKind::by_suffix(name) == Some(FileKind::Prefab) { ".prefab.ron".len() } else { 0 };
    let mut spelt = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).zip(name[..name.len() - suffix].chars()) {
        match letter {
            'A'..='Z' if before.is_ascii_lowercase() => spelt.extend(['_', letter]),
            'a'..='z' | 'A'..='Z' | '0'..='9' | '\u{4e00}'..='\u{9fa5}' => spelt.push(letter.to_ascii_uppercase()),
            _ if letter.is_ascii() => spelt.push('_'),
            _ => _ = write!(spelt, "U{:X}", u32::from(letter)),
        }
    }
    let spelt = spelt.split('_').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if spelt.starts_with(|first: char| !first.is_ascii_digit()) {
        spelt
    } else {
        format!("_{spelt}{}", if spelt.is_empty() { "0" } else { "" })
    }
}

/// Names that would be spelt alike each end in their own hash, so that removing one cannot hand its constant to another.
/// No other constant has two underscores in a row.
fn constants(names: &BTreeSet<Name>) -> Vec<(String, &Name)> {
    let mut by_spelling = BTreeMap::<_, Vec<_>>::new();
    names.iter().for_each(|name| by_spelling.entry(identifier(name)).or_default().push(name));
    let told_apart = |(spelt, names): (String, Vec<_>)| {
        let is_alone = names.len() == 1;
        let ending = move |name: &Name| {
            if is_alone {
                String::new()
            } else {
                format!("__{}", super::content_hash(name.as_bytes())[..6].to_uppercase())
            }
        };
        names.into_iter().map(move |name| (format!("{spelt}{}", ending(name)), name))
    };
    by_spelling.into_iter().flat_map(told_apart).collect()
}

impl Checked {
    /// The texts of `names.rs` and `names.ts`.
    pub(crate) fn typed_names(&self) -> [String; 2] {
        let (mut rust, mut typescript, mut members) = (HEADING.to_owned(), HEADING.to_owned(), String::new());
        for (group, names) in &Groups::of(self).0 {
            rust += &format!("\n#[allow(dead_code)]\npub mod {group} {{\n");
            typescript += &format!("\nexport const {group} = {{\n");
            for (constant, name) in constants(names) {
                rust += &format!("    pub const {constant}: &str = {name:?};\n");
                typescript += &format!("  {constant}: {},\n", serde_json::Value::from(&**name));
            }
            rust += "}\n";
            typescript += "} as const;\n";
            members += &format!("  {group}: (typeof {group})[keyof typeof {group}];\n");
        }
        [rust, format!("{typescript}\n/** For `Player<Names>`. */\nexport interface Names {{\n{members}}}\n")]
    }
}
