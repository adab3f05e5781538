//! What counts as a step.

use crate::fixture::{Fixture, GRAPH, SCENE};
use glam::{DVec2, DVec3};

#[test]
fn a_drag_is_one_step_and_escape_rolls_it_back() {
    let mut fixture = Fixture::new();
    let before = fixture.texts();
    let drag =
        |fixture: &mut Fixture| (1..9).for_each(|x| fixture.set("hat", "Transform.position", DVec3::X * x as f64));
    drag(&mut fixture);
    fixture.project.cancel();
    assert_eq!((fixture.texts(), fixture.project.undo_label()), (before.clone(), None));
    drag(&mut fixture);
    assert_eq!(fixture.project.undo().as_deref(), Some(SCENE));
    assert_eq!((fixture.texts(), fixture.project.undo_label()), (before, None));
    assert!(fixture.project.unsaved().is_empty());
}

#[test]
fn undo_names_the_file_that_it_changes() {
    let mut fixture = Fixture::new();
    fixture.graph().move_parts(&[(myrio_project::ops::Part::State(0), DVec2::ONE)]);
    fixture.project.commit();
    fixture.set("hero", "Sprite.flip_x", true);
    assert_eq!([(); 3].map(|()| fixture.project.undo()), [Some(SCENE.into()), Some(GRAPH.into()), None]);
}

#[test]
fn a_gesture_that_ends_where_it_began_is_no_step_and_keeps_redo() {
    let gestures: [fn(&mut Fixture); 8] = [
        |fixture| {
            [DVec2::ZERO, DVec2::new(10.5, 20.0)].into_iter().for_each(|size| fixture.set("hero", "Sprite.size", size))
        },
        |fixture| {
            [5.0, 375.0]
                .into_iter()
                .for_each(|x| fixture.set("camera", "Transform.position", DVec3::new(x, 500.0, 100.0)))
        },
        |fixture| {
            fixture.set("hero", "Sprite.flip_x", true);
            fixture.edits(SCENE).rename(&"hero".into(), "Villain").unwrap();
            fixture.edits(SCENE).rename(&"hero".into(), "Hero").unwrap();
            fixture.set("hero", "Sprite.flip_x", false);
        },
        |fixture| {
            let copy = fixture.edits(SCENE).duplicate(&["hero".into()]).unwrap().remove(0);
            fixture.edits(SCENE).delete(&[copy]).unwrap();
        },
        |fixture| fixture.edits(SCENE).remove_component("bell", "Sprite"),
        |fixture| fixture.edits(SCENE).set_field("hero", "Transform", "scale", None).unwrap(),
        |fixture| fixture.graph().set_start(&"Idle".into()),
        |fixture| fixture.graph().swap_links(1, 1),
    ];
    for (number, gesture) in gestures.into_iter().enumerate() {
        let mut fixture = Fixture::new();
        fixture.edits(SCENE).rename(&"hat".into(), "Cap").unwrap();
        fixture.project.undo();
        gesture(&mut fixture);
        fixture.project.commit();
        assert_eq!((fixture.project.undo_label(), fixture.project.redo_label()), (None, Some("Rename")), "{number}");
        assert!(fixture.project.unsaved().is_empty(), "{number}");
    }
}
