//! Overrides, variants and the clipboard, judged by the world that the scene loads as.

use crate::fixture::{Fixture, HOUSE, SCENE};
use myrio_project::ops::{Change, Override, component};
use myrio_project::{Compiler, Project, problems};
use myrio_runtime::{Name, Value, World};

fn world(fixture: &Fixture) -> World {
    World::draft(&Compiler::default().compile(&fixture.project).bundle, fixture.project.registry())
}

fn field(fixture: &Fixture, id: &str, path: &str) -> Option<Value> {
    let world = world(fixture);
    Some(world.with_names(world.field(world.find_by_id(id)?, path).ok()?))
}

fn overrides(fixture: &Fixture, file: &str, instance: &str) -> Vec<Override> {
    fixture.project.overrides_of(&file.into(), &instance.into())
}

/// The door of `home` differs in every way, and a second house does not.
fn two_houses() -> (Fixture, Name) {
    let mut fixture = Fixture::new();
    ["Group", "Light"].into_iter().for_each(|name| fixture.edits(HOUSE).add_component("door", name));
    let other = fixture.edits(SCENE).add_instance(&HOUSE.into(), None).unwrap();
    fixture.set("home/door", "Group.opacity", 0.5);
    fixture.set("home/door", "Walker.goal", "bell");
    fixture.edits(SCENE).remove_component("home/door", "Light");
    fixture.project.commit();
    (fixture, other)
}

#[test]
fn overrides_reach_one_instance_and_all_revert() {
    let (mut fixture, other) = two_houses();
    assert_eq!(field(&fixture, "home/door", "Group.opacity"), Some(0.5.into()));
    assert_eq!(field(&fixture, "home/door", "Walker.goal"), Some("bell".into()));
    assert_eq!(field(&fixture, "home/door", "Light.intensity"), None);
    assert_eq!(field(&fixture, &format!("{other}/door"), "Light.intensity"), Some(1.0.into()));
    let all = overrides(&fixture, SCENE, "home");
    let expected = [
        Change::Field("Sprite".into(), "flip_x".into()),
        Change::Field("Group".into(), "opacity".into()),
        Change::Added("Walker".into()),
        Change::Removed("Light".into()),
        Change::Child,
    ];
    assert_eq!(all.iter().map(|each| each.change.clone()).collect::<Vec<_>>(), expected);
    all.iter().for_each(|each| fixture.edits(SCENE).revert("Revert", each).unwrap());
    assert!(
        fixture.texts()[SCENE].contains(r#"(id: "home", prefab: "house.prefab.ron", components: [])"#),
        "{}",
        fixture.texts()[SCENE]
    );
    assert_eq!(field(&fixture, "bell", "Transform.scale.x"), None);
}

#[test]
fn applied_overrides_reach_every_instance_with_their_references() {
    let (mut fixture, other) = two_houses();
    let all = overrides(&fixture, SCENE, "home");
    let refusal = fixture.edits(SCENE).apply("Apply", &all[2]).unwrap_err().to_string();
    assert!(refusal.contains("Bell") && !fixture.project.has_open_step(), "{refusal}");
    all.iter().rev().for_each(|each| fixture.edits(SCENE).apply("Apply", each).unwrap());
    assert_eq!(overrides(&fixture, SCENE, "home"), []);
    for house in ["home", &other] {
        let door = format!("{house}/door");
        assert_eq!(field(&fixture, &door, "Group.opacity"), Some(0.5.into()));
        assert_eq!(field(&fixture, &door, "Walker.goal"), Some(format!("{house}/bell").into()));
        assert_eq!(
            (field(&fixture, &door, "Light.intensity"), field(&fixture, house, "Sprite.flip_x")),
            (None, Some(true.into()))
        );
    }
}

#[test]
fn an_override_stays_when_the_base_comes_to_equal_it() {
    let (mut fixture, _) = two_houses();
    fixture.set("home/door", "Transform.scale", myrio_runtime::glam::DVec3::ONE);
    for opacity in [0.5, 0.9] {
        fixture.edits(HOUSE).set_field("door", "Group", "opacity", Some(opacity.into())).unwrap();
        assert_eq!(field(&fixture, "home/door", "Group.opacity"), Some(0.5.into()));
    }
    assert!(fixture.texts()[SCENE].contains("scale: (1, 1, 1)"), "one that equals the default is written too");
}

#[test]
fn a_variant_s_override_survives_a_rename_and_is_an_orphan_after_a_delete() {
    let mut fixture = Fixture::new();
    let variant = fixture.project.new_variant(&HOUSE.into());
    let root = fixture.project.document(&variant).unwrap().single_root().unwrap().clone();
    fixture.edits(&variant).set_field(&format!("{root}/door"), "Group", "opacity", Some(0.25.into())).unwrap();
    let door = format!("{}/{root}/door", fixture.edits(SCENE).add_instance(&variant, None).unwrap());
    fixture.edits(HOUSE).rename(&"door".into(), "Gate").unwrap();
    assert_eq!(field(&fixture, &door, "Group.opacity"), Some(0.25.into()));

    fixture.edits(HOUSE).delete(&["door".into()]).unwrap();
    fixture.project.save().unwrap();
    let reopened = Project::open(fixture.project.root(), fixture.project.registry()).unwrap();
    let faults = problems(&reopened, &Compiler::default().compile(&reopened));
    let orphans: Vec<_> = faults.iter().filter(|fault| fault.code == "orphaned-override").collect();
    assert!(matches!(orphans[..], [only] if only.file == variant && !only.is_error()), "{faults:?}");
    assert!(fixture.read(&variant).contains("opacity: 0.25"));
    assert_eq!(overrides(&fixture, &variant, &root)[0].change, Change::Orphan);
}

#[test]
fn applying_to_a_variant_leaves_its_base_alone() {
    let mut fixture = Fixture::new();
    let variant = fixture.project.new_variant(&HOUSE.into());
    let root = fixture.project.document(&variant).unwrap().single_root().unwrap().clone();
    let instance = fixture.edits(SCENE).add_instance(&variant, None).unwrap();
    let (door, base) = (format!("{instance}/{root}/door"), fixture.texts()[HOUSE].clone());
    fixture.set(&door, "Group.opacity", 0.25);
    overrides(&fixture, SCENE, &instance).iter().for_each(|each| fixture.edits(SCENE).apply("Apply", each).unwrap());
    assert_eq!((field(&fixture, &door, "Group.opacity"), &fixture.texts()[HOUSE]), (Some(0.25.into()), &base));
    assert_eq!(overrides(&fixture, &variant, &root).len(), 1);
}

#[test]
fn overrides_and_references_follow_an_entity_into_a_nested_prefab() {
    let mut fixture = Fixture::new();
    let knob = fixture.edits(HOUSE).add("Knob", Some(&"door".into()), vec![component("Group", [])]).unwrap();
    fixture.set(&format!("home/{knob}"), "Group.opacity", 0.5);
    fixture.set("hero", "Walker.goal", format!("home/{knob}"));
    fixture.edits(HOUSE).make_prefab(&"door".into()).unwrap();
    let nested = format!("home/door/{knob}");
    assert_eq!(field(&fixture, &nested, "Group.opacity"), Some(0.5.into()));
    assert_eq!(field(&fixture, "hero", "Walker.goal"), Some(nested.into()));
}

#[test]
fn no_way_leads_to_a_prefab_inside_itself() {
    let mut fixture = Fixture::new();
    let variant = fixture.project.new_variant(&HOUSE.into());
    let annex = fixture.edits(SCENE).add_instance(&variant, Some(&"home".into())).unwrap();
    let (copied, before) = (fixture.edits(SCENE).copy(std::slice::from_ref(&annex)).unwrap(), fixture.texts());
    let refusals = [
        fixture.edits(HOUSE).add_instance(&variant, None).map(drop),
        fixture.edits(HOUSE).paste(&copied, None).map(drop),
        fixture.edits(SCENE).apply("Apply", &Override { entity: annex, change: Change::Child }),
    ];
    refusals.into_iter().for_each(|refusal| assert!(refusal.unwrap_err().to_string().contains("inside itself")));
    assert_eq!(fixture.texts(), before);
}

#[test]
fn what_is_inside_an_instance_is_deleted_or_moved_only_in_its_prefab() {
    let (mut fixture, door) = (Fixture::new(), ["home/door".into()]);
    assert!(fixture.edits(SCENE).delete(&door).unwrap_err().to_string().contains(HOUSE));
    assert!(fixture.edits(SCENE).reparent(&door, None, None).is_err() && !fixture.project.has_open_step());
}

#[test]
fn pasted_entities_get_new_ids_and_refer_to_each_other() {
    let (mut fixture, _) = two_houses();
    let text = fixture.edits(SCENE).copy(&["hero".into(), "home".into()]).unwrap().replace('\n', "\r\n");
    let other = fixture.project.new_scene("Other");
    assert_eq!(
        fixture.edits(&other).paste(&text, None).unwrap(),
        ["hero".into(), "home".into()],
        "ids that are free are kept"
    );
    let [hero, home] = &fixture.edits(&other).paste(&text, None).unwrap()[..] else { panic!("two were copied") };
    let pasted = &fixture.texts()[&other];
    assert!(&**hero != "hero" && pasted.contains(&format!("goal: \"{home}/door\"")), "{pasted}");
    assert_eq!(fixture.project.document(&other).unwrap().entities().len(), 8);
    assert!(fixture.edits(&other).paste("not RON", None).is_err());
}

/// The hero's clip moves his hat, and the door of the house.
fn with_tracks() -> Fixture {
    let mut fixture = Fixture::new();
    let track = |id| format!(r#"(entity: "{id}", field: "Transform.position.x", keys: [(0, 5), (1, 5)])"#);
    fixture.write("idle.clip.ron", &format!("Clip(version: 1, tracks: [{}, {}])", track("hat"), track("home/door")));
    fixture.project.refresh();
    fixture
}

fn moved_by_tracks(fixture: &Fixture) -> Vec<String> {
    let mut world = world(fixture);
    world.step(myrio_runtime::Flicks::ZERO);
    let moved = world.entities().filter(|entity| world.field(*entity, "Transform.position.x").unwrap() == 5.0.into());
    moved.map(|entity| world.id(entity).unwrap().to_string()).collect()
}

#[test]
fn tracks_follow_their_entities_into_prefabs() {
    let mut fixture = with_tracks();
    fixture.edits(SCENE).reparent(&["hat".into()], Some(&"home".into()), None).unwrap();
    fixture.edits(SCENE).apply("Apply", &Override { entity: "hat".into(), change: Change::Child }).unwrap();
    assert_eq!(moved_by_tracks(&fixture), ["home/door", "home/hat"]);
    fixture.edits(SCENE).make_prefab(&"home".into()).unwrap();
    assert_eq!(moved_by_tracks(&fixture), ["home/home/door", "home/home/hat"]);
}

#[test]
fn a_duplicate_animates_its_own_children() {
    let mut fixture = with_tracks();
    let before = fixture.texts();
    let copy = fixture.edits(SCENE).duplicate(&["hero".into()]).unwrap().remove(0);
    let world = world(&fixture);
    let hat = world.id(world.children(world.find_by_id(&copy))[0]).unwrap();
    assert_eq!(moved_by_tracks(&fixture), ["hat", &**hat, "home/door"]);
    fixture.project.undo();
    assert_eq!(fixture.texts(), before);
}
