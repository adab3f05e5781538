//! Moving and copying entities keeps the tree and its references whole.

use crate::fixture::{Fixture, HOUSE, SCENE};
use myrio_project::{Compiler, LiveScene, problems};
use myrio_runtime::Value;

fn live(fixture: &Fixture) -> LiveScene {
    let faults = problems(&fixture.project, &Compiler::default().compile(&fixture.project));
    assert!(!faults.iter().any(|fault| fault.is_error()), "{faults:?}");
    LiveScene::new(&fixture.project, &mut Compiler::default(), &SCENE.into())
}

#[test]
fn an_entity_cannot_go_under_itself_even_by_way_of_a_prefab() {
    let mut fixture = Fixture::new();
    for (id, parent) in [("hero", "hero"), ("hero", "hat"), ("home", "home/door"), ("home", "bell")] {
        assert!(fixture.edits(SCENE).reparent(&[id.into()], Some(&parent.into()), None).is_err(), "{id} in {parent}");
    }
    assert_eq!(fixture.project.undo_label(), None);
}

#[test]
fn a_prefab_cannot_go_inside_itself() {
    assert!(Fixture::new().edits(HOUSE).add_instance(&HOUSE.into(), None).is_err());
}

#[test]
fn a_prefabs_own_children_come_before_those_that_the_scene_adds() {
    let mut fixture = Fixture::new();
    fixture.edits(SCENE).reparent(&["camera".into()], Some(&"home".into()), None).unwrap();
    let live = live(&fixture);
    let children = live.world().children(live.world().find_by_id("home"));
    assert_eq!(children, ["home/door", "camera"].map(|id| live.world().find(id).unwrap()));
}

#[test]
fn references_within_a_copy_lead_to_the_copy() {
    let mut fixture = Fixture::new();
    fixture.set("bell", "Walker.goal", "home/door");
    let copy = fixture.edits(SCENE).duplicate(&["home".into()]).unwrap().remove(0);
    let live = live(&fixture);
    let door = live.world().find(&format!("{copy}/door")).unwrap();
    let bell = live.world().find_by_path(Some(door), "Bell").unwrap();
    assert_eq!(live.world().field(bell, "Walker.goal").unwrap(), Value::Entity(door));
}

#[test]
fn making_a_prefab_keeps_names_and_references_from_outside() {
    let mut fixture = Fixture::new();
    let name = |live: &LiveScene| live.world().name(live.world().find("home").unwrap()).cloned();
    let before = name(&live(&fixture));
    assert!(fixture.edits(SCENE).make_prefab(&"hero".into()).is_err(), "it refers to the door");
    fixture.edits(SCENE).make_prefab(&"home".into()).unwrap();
    let live = live(&fixture);
    let [hero, bell] = ["hero", "Bell"].map(|name| live.world().find(name).unwrap());
    assert_eq!(live.world().field(hero, "Walker.goal").unwrap(), Value::Entity(live.world().parent(bell).unwrap()));
    assert_eq!(name(&live), before);
}
