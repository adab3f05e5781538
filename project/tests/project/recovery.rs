//! Unsaved edits outlive the program that made them.

use crate::fixture::{Fixture, HOUSE, SCENE};
use glam::DVec2;
use myrio_project::recovery::{Found, Keeper, Leftover};
use myrio_project::{Compiler, Project, Side, problems};
use std::fs;
use std::path::Path;

/// As the next start does.
fn reopen(fixture: &mut Fixture, unsaved: &Path) -> (Keeper, Found) {
    fixture.project = Project::open(fixture.project.root(), fixture.project.registry()).unwrap();
    Keeper::begin(unsaved, &fixture.project).unwrap()
}

fn crash(fixture: &Fixture, unsaved: &Path) {
    Keeper::begin(unsaved, &fixture.project).unwrap().0.keep_now(&fixture.project).unwrap();
}

fn restore_all(fixture: &mut Fixture, unsaved: &Path) {
    let (mut keeper, found) = reopen(fixture, unsaved);
    assert!(!found.leftovers.is_empty() && found.failures.is_empty());
    found.leftovers.into_iter().for_each(|leftover| leftover.restore(&mut fixture.project, &mut keeper).unwrap());
}

#[test]
fn a_save_cut_short_at_file_300_of_600_leaves_whole_files_and_can_be_finished() {
    let (mut fixture, unsaved) = (Fixture::new(), tempfile::tempdir().unwrap());
    let (name, text) = (
        |number: u32| format!("a{number:03}.prefab.ron"),
        |house: &str| format!(r#"Prefab(version: 1, entities: [(id: "a", prefab: "{house}")])"#),
    );
    (0..600).for_each(|number| fixture.write(&name(number), &text(HOUSE)));
    fixture.project.refresh();
    fixture.project.move_path(&mut Compiler::default(), HOUSE, "hut.prefab.ron").unwrap();
    crash(&fixture, unsaved.path());
    // No file can take a folder's place, so the save stops there.
    let (last, away) = (fixture.path(&name(300)), fixture.path("away"));
    fs::rename(&last, &away).and_then(|()| fs::create_dir(&last)).unwrap();
    fixture.project.save().unwrap_err();
    fs::remove_dir(&last).and_then(|()| fs::rename(&away, &last)).unwrap();
    for number in 0..600 {
        assert_eq!(fixture.read(&name(number)), text(if number < 300 { "hut.prefab.ron" } else { HOUSE }));
    }

    restore_all(&mut fixture, unsaved.path());
    assert_eq!(fixture.project.conflicts(), []);
    fixture.project.save().unwrap();
    (0..600).for_each(|number| assert_eq!(fixture.read(&name(number)), text("hut.prefab.ron")));
    let faults = problems(&fixture.project, &Compiler::default().compile(&fixture.project));
    assert!(faults.iter().all(|fault| fault.code != "missing-file"), "{faults:?}");
}

#[test]
fn edits_that_were_saved_after_all_are_not_offered() {
    let (mut fixture, unsaved) = (Fixture::new(), tempfile::tempdir().unwrap());
    fixture.project.move_path(&mut Compiler::default(), HOUSE, "hut.prefab.ron").unwrap();
    crash(&fixture, unsaved.path());
    assert_eq!(Leftover::latest_project(unsaved.path()), Some(fixture.project.full_root()));
    fixture.project.save().unwrap();
    assert!(reopen(&mut fixture, unsaved.path()).1.leftovers.is_empty());
    assert_eq!(unsaved.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_start_waits_for_an_editor_that_is_still_dying() {
    let (mut fixture, unsaved) = (Fixture::new(), tempfile::tempdir().unwrap());
    fixture.set("hero", "Sprite.size", DVec2::splat(7.0));
    let die_slowly = |project: &Project| {
        let mut keeper = Keeper::begin(unsaved.path(), project).unwrap().0;
        keeper.keep_now(project).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(50));
            drop(keeper);
        });
    };
    die_slowly(&fixture.project);
    assert_eq!(Leftover::latest_project(unsaved.path()), Some(fixture.project.full_root()));
    die_slowly(&fixture.project);
    let found = reopen(&mut fixture, unsaved.path()).1;
    assert_eq!((found.leftovers.len(), found.is_open_elsewhere), (1, false));
}

#[test]
fn a_file_that_has_changed_since_is_a_conflict_and_neither_side_is_lost() {
    for theirs in ["Scene(version: 1)", "<<<<<<< ours"] {
        let (mut fixture, unsaved) = (Fixture::new(), tempfile::tempdir().unwrap());
        fixture.set("hero", "Sprite.size", DVec2::splat(7.0));
        let mine = fixture.texts().remove(SCENE).unwrap();
        crash(&fixture, unsaved.path());
        fixture.write(SCENE, theirs);
        restore_all(&mut fixture, unsaved.path());
        assert_eq!(fixture.project.conflicts(), [SCENE.into()]);
        let aside = fixture.project.resolve(&SCENE.into(), Side::Theirs).unwrap();
        assert_eq!([fixture.read(SCENE), fixture.read(&aside)], [theirs.to_owned(), mine]);
    }
}

#[test]
fn what_two_editors_left_in_one_file_is_both_kept() {
    let (mut fixture, unsaved) = (Fixture::new(), tempfile::tempdir().unwrap());
    let mut keepers = [(); 2].map(|()| Keeper::begin(unsaved.path(), &fixture.project).unwrap().0);
    let mut left = [0, 1].map(|editor| {
        fixture.set("hero", "Sprite.size", DVec2::splat(7.0 + editor as f64));
        keepers[editor].keep_now(&fixture.project).unwrap();
        fixture.texts().remove(SCENE).unwrap()
    });
    drop(keepers);
    restore_all(&mut fixture, unsaved.path());
    let mut kept = [fixture.texts().remove(SCENE).unwrap(), fixture.read("main.scene.ron.mine")];
    [&mut left, &mut kept].into_iter().for_each(|texts| texts.sort());
    assert_eq!(kept, left);
}

/// Puts `draft` in place of the one that a crash has left.
fn leave(fixture: &mut Fixture, unsaved: &Path, draft: &str) -> std::path::PathBuf {
    fixture.set("hero", "Sprite.flip_y", true);
    crash(fixture, unsaved);
    let mut files = unsaved.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let file = files.find(|file| file.extension().unwrap() == "json").unwrap();
    fs::write(&file, draft).unwrap();
    file
}

#[test]
fn unsaved_edits_of_version_1_are_restored() {
    let (mut fixture, unsaved) = (Fixture::new(), tempfile::tempdir().unwrap());
    leave(&mut fixture, unsaved.path(), include_str!("../../../tests/frozen/unsaved-1.json"));
    let script = fs::File::options().write(true).open(fixture.path("walker.rhai")).unwrap();
    script.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_800_000_000)).unwrap();
    restore_all(&mut fixture, unsaved.path());
    assert!(fixture.project.save().unwrap().set_aside.is_empty());
    assert_eq!(fixture.read("new.scene.ron"), "Scene(version: 1)\n");
    assert_eq!(fixture.read("walker.rhai"), "let pace = number(2);\n");
    assert!(fixture.path("art/sun.svg").exists() && !fixture.path("sun.svg").exists());
}

#[test]
fn unsaved_edits_from_a_newer_version_are_named_and_left() {
    let (mut fixture, unsaved) = (Fixture::new(), tempfile::tempdir().unwrap());
    let file = leave(&mut fixture, unsaved.path(), r#"{"version": 2, "files": 0}"#);
    let (_, found) = reopen(&mut fixture, unsaved.path());
    let expected = format!("{}: it is of version 2; this Myriorama reads version 1", file.display());
    assert_eq!(Vec::from_iter(found.failures.iter().map(ToString::to_string)), [expected]);
    assert!(file.exists());
}
