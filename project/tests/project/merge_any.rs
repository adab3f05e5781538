//! Random edits on two branches, made as the editor makes them, against a model of what the merge must give.

use crate::fixture::{Fixture, SCENE};
use crate::merge::sides_of;
use myrio_project::merge::merge;
use myrio_project::{Document, FileKind, Node};
use myrio_runtime::{Name, Value};
use std::collections::{BTreeMap, BTreeSet};

/// By entity: each field's text, and an empty one for each component.
type Facts = BTreeMap<Name, BTreeMap<String, String>>;

fn facts(text: &str) -> Facts {
    let document = Document::parse(&SCENE.into(), FileKind::Scene, text.as_bytes())
        .unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    let of_entity = |entity: &Node| {
        let own = entity.entries().iter().filter(|(key, _)| &**key != "components");
        let mut fields: BTreeMap<_, _> = own.map(|(key, value)| (key.to_string(), value.to_string())).collect();
        for component in entity.items_at("components") {
            let name = component.name().unwrap();
            fields.insert(name.to_string(), String::new());
            fields.extend(component.entries().iter().map(|(key, value)| (format!("{name}.{key}"), value.to_string())));
        }
        fields
    };
    document.entities().map(|(id, entity)| (id.clone(), of_entity(entity))).collect()
}

fn three_way<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

/// `None` for two edits of a field, or an edit against a delete.
fn expected(versions: [&Facts; 3]) -> Option<Facts> {
    let mut merged = Facts::new();
    for id in versions.iter().flat_map(|facts| facts.keys()).collect::<BTreeSet<_>>() {
        let entities = versions.map(|facts| facts.get(id));
        let [Some(base), Some(ours), Some(theirs)] = entities else {
            merged.extend(three_way(entities)?.map(|entity| (id.clone(), entity.clone())));
            continue;
        };
        for key in [base, ours, theirs].into_iter().flat_map(BTreeMap::keys) {
            let value = three_way([base, ours, theirs].map(|entity| entity.get(key)))?;
            merged.entry(id.clone()).or_default().extend(value.map(|value| (key.clone(), value.clone())));
        }
    }
    Some(merged)
}

/// The references that lead nowhere, and the entities that are under themselves.
fn flaws(facts: &Facts) -> BTreeSet<(Name, String)> {
    let target = |id: &Name, key: &str| Some(Name::from(facts.get(id)?.get(key)?.trim_matches('"').split('/').next()?));
    let mut flaws = BTreeSet::new();
    for (id, fields) in facts {
        for key in ["parent", "Walker.goal", "Terrain.camera", "Terrain.actor"] {
            let is_dangling = target(id, key).is_some_and(|other| !facts.contains_key(&other));
            flaws.extend(is_dangling.then(|| (id.clone(), format!("{key} {}", fields[key]))));
        }
        let mut ancestry = std::iter::successors(target(id, "parent"), |id| target(id, "parent"));
        flaws.extend(ancestry.nth(facts.len()).map(|_| (id.clone(), "loop".into())));
    }
    flaws
}

fn branch(random: &mut fastrand::Rng) -> String {
    let mut fixture = Fixture::new();
    for _ in 0..random.usize(1..5) {
        let ids: Vec<_> = fixture.project.document(SCENE).unwrap().entities().map(|(id, _)| id.clone()).collect();
        let [Some(id), Some(other)] = [(); 2].map(|()| random.choice(&ids)) else { break };
        let (mut edits, number) = (fixture.edits(SCENE), f64::from(random.u8(0..3)));
        // Some are refused, such as putting an entity under itself.
        _ = match random.u8(0..9) {
            0 => edits.add("New", Some(id), Vec::new()).map(drop),
            1 => edits.delete(std::slice::from_ref(id)),
            2 => edits.duplicate(std::slice::from_ref(id)).map(drop),
            3 | 4 => edits.reparent(std::slice::from_ref(id), Some(other), None),
            5 => edits.set_field(id, "Walker", "goal", Some(other.clone().into())),
            6 => edits.set_field(id, "Walker", "pace", Some(number.into())),
            7 => edits.set_field(id, "Transform", "position", Some(Value::Vec3([number; 3].into()))),
            _ => edits.rename(id, &format!("Name {number}")),
        };
    }
    fixture.project.document(SCENE).unwrap().text()
}

fn comments(text: &str) -> BTreeSet<&str> {
    text.lines().filter_map(|line| Some(line.split_once("//")?.1)).collect()
}

#[test]
fn merge_of_any_two_branches_has_both_sides_edits_or_a_conflict() {
    let base = Fixture::new().read(SCENE);
    let (mut clean, mut clashing, mut flawed) = (0, 0, 0);
    for seed in 0..std::env::var("MYRIO_MERGE_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap()) {
        fastrand::seed(seed);
        let mut random = fastrand::Rng::with_seed(!seed);
        let (ours, theirs) = (branch(&mut random), branch(&mut random));
        let (merged, [old, our, their]) =
            (merge(&base, &ours, &theirs), [&base, &ours, &theirs].map(|text| facts(text)));
        let story = format!("seed {seed}\n{ours}\n{theirs}\n{}\n{:#?}", merged.text, merged.conflicts);
        let is_about_order = merged.conflicts.iter().all(|conflict| conflict.message.contains("different places"));
        match expected([&old, &our, &their]) {
            Some(expected) if flaws(&expected).is_subset(&(&flaws(&our) | &flaws(&their))) => {
                clean += 1;
                assert!(is_about_order, "{story}");
                assert!(sides_of(&merged.text).iter().all(|side| facts(side) == expected), "{story}");
                assert!((&comments(&ours) & &comments(&theirs)).is_subset(&comments(&merged.text)), "{story}");
            }
            expected => {
                *if expected.is_some() { &mut flawed } else { &mut clashing } += 1;
                assert!(!is_about_order && merged.text.contains("<<<<<<< "), "{story}");
                for (side, own) in sides_of(&merged.text).iter().map(|side| facts(side)).zip([&our, &their]) {
                    for (id, key, value) in
                        own.iter().flat_map(|(id, fields)| fields.iter().map(move |(key, value)| (id, key, value)))
                    {
                        let is_edit = old.get(id).and_then(|entity| entity.get(key)) != Some(value);
                        assert!(
                            !is_edit || side.get(id).and_then(|entity| entity.get(key)) == Some(value),
                            "{id} {key}: {story}"
                        );
                    }
                }
            }
        }
    }
    println!("{clean} clean, {clashing} with edits that clash, {flawed} with a dangling reference or a loop");
    assert!(clean > 30 && clashing > 30 && flawed > 5);
}
