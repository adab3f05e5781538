//! Bundles and saved worlds as bytes: whole ones come back, and damaged ones are refused.

use crate::actor::*;
use crate::support::*;
use myrio_runtime::asset::Asset;
use myrio_runtime::graph::{LayerBlend, LayerDef, MachineDef, Mix, MixPart, StateDef};
use myrio_runtime::limits;
use myrio_runtime::{Bundle, Result, from_ron};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

type Files = BTreeMap<String, Vec<u8>>;

fn sample() -> Bundle {
    actor_bundle(graph([layer(abc(), [fading(0.5, link("A", "B", "go"))])]))
}

fn files() -> Files {
    files_of(&sample())
}

fn files_of(bundle: &Bundle) -> Files {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    bundle.to_files(|bytes| format!("{:x}", hasher.hash_one(bytes))).into_iter().collect()
}

fn load(files: &Files) -> Result<Bundle> {
    Bundle::load(|name| files.get(name).ok_or("not found"))
}

fn flipped(bytes: &[u8], index: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[index] ^= 0x10;
    bytes
}

#[test]
fn a_bundle_comes_back_from_its_files() {
    assert_eq!(load(&files()), Ok(sample()));
}

#[test]
fn a_scene_comes_back_entity_for_entity_whether_its_lists_are_plain_or_packed() {
    for count in [5, 2000] {
        let member = |index: usize| {
            let member = entity(&format!("树\"{index}")).at(index as f64 / 3.0, 0.0, -0.0);
            match index % 3 {
                0 => member.under("树\"1").with(component!(Sprite, image: format!("{}.png", index % 2))),
                1 => member.instance_of("house"),
                _ => member.under("树\"1/door").with(component!(Sprite)),
            }
        };
        let (files, original) = (files_of(&bundle((0..count).map(member))), scene((0..count).map(member)));
        let Some(Asset::Prefab(loaded)) = load(&files).unwrap().assets.remove("main") else { panic!("no scene") };
        assert!(loaded.entities().eq(original.entities()));
    }
}

#[test]
fn a_scene_whose_numbers_point_outside_its_lists_is_refused() {
    let whole = files_of(&bundle([entity("a").at(1.0, 2.0, 3.0), entity("b").under("a")]));
    let (name, bytes) = whole.iter().find(|(name, _)| name.starts_with("scene")).unwrap();
    let text: String = String::from_utf8_lossy(bytes).split_whitespace().collect();
    for (old, new) in [("parents:[0,1,]", "parents:[0,9]"), ("parents:[0,1,]", "parents:[0]"), ("rows:[0]", "rows:[2]")]
    {
        assert!(text.contains(old), "{text}");
        let files = whole.clone().into_iter().chain([(name.clone(), text.replace(old, new).into())]).collect();
        assert_mentions(load(&files).unwrap_err(), "do not fit");
    }
}

#[test]
fn a_missing_cut_or_damaged_file_is_refused_by_name() {
    let whole = files();
    for (name, bytes) in &whole {
        let cut = (0..bytes.len()).step_by(7).map(|length| Some(bytes[..length].to_vec()));
        let damaged = (0..bytes.len()).filter(|_| name.ends_with(".bin")).map(|index| Some(flipped(bytes, index)));
        for replacement in cut.chain(damaged).chain([None]) {
            let mut files = whole.clone();
            files.remove(name);
            files.extend(replacement.map(|bytes| (name.clone(), bytes)));
            assert_mentions(load(&files).unwrap_err(), name);
        }
    }
}

#[test]
fn a_manifest_that_cannot_be_followed_is_refused() {
    for (from, to, mention) in [
        ("version: 1", "version: 2", "version 2"),
        ("\"clip-", "\"../clip-", "plain file name"),
        ("rate: 60", "rate: 0", "tick rate"),
    ] {
        let mut files = files();
        let manifest = String::from_utf8(files[Bundle::MANIFEST].clone()).unwrap().replace(from, to);
        files.insert(Bundle::MANIFEST.into(), manifest.into());
        assert_mentions(load(&files).unwrap_err(), mention);
    }
}

#[test]
fn the_deepest_graph_comes_back_from_its_files() {
    let nest = |inner: StateDef, _| mixing("A", Mix::Direct, [MixPart { motion: inner.motion, ..MixPart::default() }]);
    let tree = (0..limits::NESTING).fold(looping("A", "ramp"), nest);
    let deep = actor_bundle(graph([layer([(0..limits::NESTING).fold(tree, |inner, _| group("G", [inner], []))], [])]));
    assert!(load(&files_of(&deep)).unwrap() == deep);
    assert_eq!(deep.world().play(0.0).len(), limits::NESTING + 1);
}

#[test]
fn a_graph_file_that_nests_far_too_deep_is_refused() {
    let deep = (0..250).fold(looping("A", "ramp"), |inner, _| group("G", [inner], []));
    let files = files_of(&actor_bundle(graph([layer([deep], [])])));
    assert_mentions(load(&files).unwrap_err(), "recursion limit");
}

#[test]
fn a_cut_or_damaged_save_is_refused_and_changes_nothing() {
    let mut world = sample().world();
    let saved = world.save();
    world.play(0.3);
    let before = world.save();
    for index in 0..saved.len() {
        assert!(world.restore(&saved[..index]).is_err() && world.restore(&flipped(&saved, index)).is_err());
    }
    assert!(world.save() == before);
}

#[test]
fn a_save_of_another_game_is_refused() {
    let saved = sample().world().save();
    assert_mentions(bundle([entity("hero")]).world().restore(&saved).unwrap_err(), "other assets");
    let changed = sample().with("graph", graph([layer(abc(), []), layer(abc(), [])]));
    assert_mentions(changed.world().restore(&saved).unwrap_err(), "graph has changed");
}

#[test]
fn a_world_can_be_rewound() {
    let mut world = sample().world();
    world.play(0.3);
    world.fire(world.the("hero"), "go").unwrap();
    let saved = world.save();
    let first = (world.play(0.25), x(&world));
    world.destroy(world.the("hero"));
    world.restore(&saved).unwrap();
    assert_eq!((world.play(0.25), x(&world)), first);
    assert_eq!(first.0, ["0.3 enter B"]);
}

#[test]
fn fields_are_read_in_any_order_and_unknown_ones_are_passed_over() {
    let text = "(mask: [], later: Some(Thing(a: [1, (2, 3)])), machine: (links: [], states: [], start: \"A\"), \
                blend: Additive, weight_by: \"w\", weight: 0.5, name: \"Top\")";
    let read: LayerDef = from_ron(text.as_bytes()).unwrap();
    assert_eq!((&*read.name, read.weight, read.blend, &*read.machine.start), ("Top", 0.5, LayerBlend::Additive, "A"));
}

#[test]
fn each_mistake_in_ron_is_told_with_its_own_line_and_cause() {
    for (text, words) in [
        ("(start: \"A\",\nstates: [])", "line 2: missing field `links`"),
        ("(start: \"A\",\n\nstart: \"B\")", "line 3: duplicate field `start`"),
        ("(start: 5)", "line 1: Expected string"),
        ("(start: \"A\", states: [\n(repeat: Twice)", "line 2: unknown variant `Twice`"),
        ("(start: \"A\", states: [", "line 1: Expected"),
        ("(start: \"A\", states: [], links: []) more", "line 1: Non-whitespace trailing"),
    ] {
        assert_mentions(from_ron::<MachineDef>(text.as_bytes()).unwrap_err(), words);
    }
}
