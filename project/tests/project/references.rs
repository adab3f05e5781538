//! What names an entity, a state or a file goes on naming it through edits.

use crate::fixture::{Fixture, SCENE};
use myrio_project::ops::{component, components_of};
use myrio_project::{Compiler, LiveScene, problems};
use myrio_runtime::{Value, place};

fn assert_no_errors(fixture: &Fixture) {
    let faults = problems(&fixture.project, &Compiler::default().compile(&fixture.project));
    assert!(!faults.iter().any(|fault| fault.is_error()), "{faults:?}");
}

#[test]
fn undo_never_takes_away_a_prefab_whose_scene_was_read_again() {
    let mut fixture = Fixture::new();
    let prefab = fixture.edits(SCENE).make_prefab(&"camera".into()).unwrap();
    fixture.project.save().unwrap();
    fixture.write(SCENE, &(fixture.read(SCENE) + "// From elsewhere.\n"));
    fixture.project.refresh();
    assert_eq!(fixture.project.undo(), None);
    fixture.project.save().unwrap();
    assert!(fixture.read(&prefab).contains("Orthographic"));
    assert_no_errors(&fixture);
}

#[test]
fn an_instance_shows_its_prefabs_references_as_paths_through_it() {
    let mut fixture = Fixture::new();
    fixture.set("hero", "Walker.goal", "hat");
    fixture.edits(SCENE).make_prefab(&"hero".into()).unwrap();
    let live = LiveScene::new(&fixture.project, &mut Compiler::default(), &SCENE.into());
    let views = components_of(&fixture.project, live.world().registry(), &SCENE.into(), "hero");
    let walker = views.iter().find(|view| &*view.name == "Walker").unwrap();
    assert_eq!(walker.fields[1].value, Value::from("hero/hat"));
}

#[test]
fn a_copy_refers_to_its_own_children_even_from_a_component_with_no_table() {
    let mut fixture = Fixture::new();
    let owner = fixture.edits(SCENE).add("Owner", None, Vec::new()).unwrap();
    let parts = vec![component("Unheard", [("boss", (&owner).into()), ("label", "plain text".into())])];
    fixture.edits(SCENE).add("Servant", Some(&owner), parts).unwrap();
    let copy = fixture.edits(SCENE).duplicate(std::slice::from_ref(&owner)).unwrap().remove(0);
    let mut entities = fixture.project.document(SCENE).unwrap().entities();
    let (_, child) = entities.find(|(_, entity)| entity.text_at("parent") == Some(&copy)).unwrap();
    let unheard = child.at(&place!["components", "Unheard"]).unwrap();
    assert_eq!((unheard.text_at("boss"), unheard.text_at("label")), (Some(&copy), Some(&"plain text".into())));
}

#[test]
fn detectors_and_animators_follow_a_renamed_state_in_one_undo_step() {
    let mut fixture = Fixture::new();
    fixture.set("hero", "Animator.start", "Hop");
    fixture.edits("hills.prefab.ron").set_field("tree", "Detector", "play", Some("Hop".into())).unwrap();
    fixture.project.commit();
    let before = fixture.texts();
    fixture.graph().rename_state(1, "Leap").unwrap();
    assert!(fixture.texts()["hills.prefab.ron"].contains("Leap") && fixture.texts()[SCENE].contains("Leap"));
    assert_no_errors(&fixture);
    assert_eq!(fixture.project.undo().as_deref(), Some("hero.graph.ron"));
    assert_eq!(fixture.texts(), before);
}
