//! What holds after any run of edits.

use crate::actions::for_any_actions;
use crate::fixture::{Fixture, SCENE};
use myrio_project::{Compiler, Document, LiveScene};
use myrio_runtime::World;

/// A line for each entity, in the order of the hierarchy, with all that can be seen of it.
fn describe(world: &World) -> Vec<String> {
    let describe = |entity| {
        let tables = world.components(entity).map(|component| world.registry().table(component));
        let paths = tables.flat_map(|table| table.fields.iter().map(|field| format!("{}.{}", table.name, field.name)));
        let fields: Vec<_> = paths.map(|path| (world.with_names(world.field(entity, &path).unwrap()), path)).collect();
        let parent = world.parent(entity).and_then(|parent| world.id(parent));
        format!(
            "{:?} {:?} in {parent:?}: {fields:?} {:?}",
            world.id(entity),
            world.name(entity),
            world.drawn_at(entity)
        )
    };
    world.entities().map(describe).collect()
}

#[test]
fn a_live_scene_is_what_a_fresh_one_would_be() {
    for_any_actions(|mut fixture, actions| {
        let mut compiler = Compiler::default();
        let mut live = LiveScene::new(&fixture.project, &mut compiler, &SCENE.into());
        let mut are_plain = true;
        for action in actions {
            fixture.act(*action);
            are_plain &= action.is_plain();
            if action.ends_gesture {
                fixture.project.commit();
                let changes = fixture.project.take_changes();
                let followed = live.sync(&fixture.project, &mut compiler, &changes);
                assert!(followed || !are_plain, "a plain edit built the scene again");
                let fresh = LiveScene::new(&fixture.project, &mut Compiler::default(), &SCENE.into());
                let (live, fresh) = (describe(live.world()), describe(fresh.world()));
                live.iter().zip(&fresh).for_each(|(live, fresh)| assert_eq!(live, fresh));
                assert_eq!(live.len(), fresh.len());
                are_plain = true;
            }
        }
    });
}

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
