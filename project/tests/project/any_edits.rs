//! Text and undo after any run of edits.

use crate::actions::for_any_actions;
use crate::fixture::Fixture;
use myrio_project::Document;

#[test]
fn the_text_reads_back_as_the_same_content() {
    for_any_actions(|mut fixture, actions| {
        for action in actions {
            fixture.act(*action);
            for file in fixture.project.unsaved() {
                let Some(document) = fixture.project.document(&file) else { continue };
                let text = document.text();
                let again = Document::parse(&file, document.kind(), text.as_bytes());
                let again = again.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
                assert!(again.root() == document.root() && again.entities().eq(document.entities()), "{text}");
            }
        }
    });
}

#[test]
fn each_undo_changes_something_and_all_of_them_restore_the_bytes() {
    let walk = |fixture: &mut Fixture, step: fn(&mut myrio_project::Project) -> Option<_>| {
        let mut states = vec![fixture.texts()];
        while step(&mut fixture.project).is_some() {
            states.push(fixture.texts());
        }
        states
    };
    for_any_actions(|mut fixture, actions| {
        let original = fixture.on_disk();
        for action in actions {
            fixture.act(*action);
            action.ends_gesture.then(|| fixture.project.commit());
        }
        fixture.project.save().unwrap();
        let mut states = walk(&mut fixture, |project| project.undo());
        assert!(states.windows(2).all(|pair| pair[0] != pair[1]), "a step is empty");
        fixture.project.save().unwrap();
        assert_eq!(fixture.on_disk(), original);
        states.reverse();
        assert!(walk(&mut fixture, |project| project.redo()).starts_with(&states), "redo takes another way");
    });
}
