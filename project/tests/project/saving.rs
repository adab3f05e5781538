//! Saving loses nobody's work.

use crate::fixture::{Fixture, GRAPH, SCENE};
use glam::DVec2;
use myrio_project::{Compiler, problems};

#[test]
fn a_broken_file_is_listed_and_never_written() {
    let mut fixture = Fixture::new();
    fixture.write(SCENE, "Scene(version: 1, entities: [\n<<<<<<< ours\n");
    fixture.project.refresh();
    let before = fixture.on_disk();
    assert!(fixture.project.failure(SCENE).unwrap().message.contains("merge conflict"));
    assert!(fixture.edits(SCENE).add("Hill", None, Vec::new()).is_err());
    assert_eq!(&*fixture.project.new_scene("Main"), "main_2.scene.ron");
    fixture.project.undo();
    assert!(fixture.project.save().unwrap().written.is_empty());
    assert_eq!(fixture.on_disk(), before);
}

#[test]
fn an_outside_change_is_taken_in_and_old_steps_do_not_undo_it() {
    let mut fixture = Fixture::new();
    fixture.set("hero", "Sprite.flip_y", true);
    fixture.project.save().unwrap();
    let theirs = fixture.read(SCENE).replace("\"Hero\"", "\"Their hero\"");
    fixture.write(SCENE, &theirs);
    fixture.project.refresh();
    assert_eq!(fixture.project.undo(), None);
    assert_eq!(fixture.texts()[SCENE], theirs);
}

#[test]
fn an_outside_change_to_an_edited_file_is_set_aside_each_time() {
    let mut fixture = Fixture::new();
    for (round, aside) in [(1.0, "main.scene.ron.theirs"), (2.0, "main.scene.ron_2.theirs")] {
        fixture.set("hero", "Sprite.size", DVec2::splat(round));
        let ours = fixture.texts().remove(SCENE).unwrap();
        fixture.write(SCENE, &format!("theirs {round}"));
        fixture.project.refresh();
        assert_eq!(fixture.project.save().unwrap().set_aside, [(SCENE.into(), aside.into())]);
        assert_eq!([fixture.read(SCENE), fixture.read(aside)], [ours, format!("theirs {round}")]);
    }
    assert_eq!(fixture.read("main.scene.ron.theirs"), "theirs 1");
}

#[test]
fn a_save_that_fails_changes_no_file_and_can_be_tried_again() {
    let mut fixture = Fixture::new();
    fixture.edits(SCENE).make_prefab(&"hat".into()).unwrap();
    fixture.write("prefabs", "a file where the folder should go");
    let before = fixture.on_disk();
    assert!(fixture.project.save().is_err());
    assert_eq!(fixture.on_disk(), before);
    std::fs::remove_file(fixture.path("prefabs")).unwrap();
    assert_eq!(fixture.project.save().unwrap().written.len(), 2);
}

#[test]
fn a_condition_that_does_not_parse_is_saved_with_one_problem() {
    let mut fixture = Fixture::new();
    let link = myrio_runtime::graph::LinkDef {
        from: vec!["Hop".into()],
        to: "Hop".into(),
        when: "speed >".into(),
        ..Default::default()
    };
    fixture.graph().add_link(&link);
    fixture.project.save().unwrap();
    let again = myrio_project::Project::open(fixture.project.root(), fixture.project.registry()).unwrap();
    assert_eq!(
        myrio_project::read::graph(&GRAPH.into(), again.document(GRAPH).unwrap()).0.layers[0].machine.links[2],
        link
    );
    let faults = problems(&again, &Compiler::default().compile(&again));
    assert_eq!(faults.iter().filter(|fault| *fault.file == *GRAPH).count(), 1, "{faults:?}");
}
