//! Moving files, relinking them, and files that change on both sides.

use crate::fixture::{Fixture, GRAPH, HOUSE, SCENE};
use myrio_project::{Compiler, Side, problems};
use myrio_runtime::asset::Asset;

fn codes(fixture: &Fixture) -> Vec<&'static str> {
    let mut codes: Vec<_> = problems(&fixture.project, &Compiler::default().compile(&fixture.project))
        .iter()
        .map(|fault| fault.code)
        .collect();
    codes.sort_unstable();
    codes
}

fn moved(fixture: &mut Fixture, from: &str, to: &str) -> Result<(), String> {
    let result = fixture.project.move_path(&mut Compiler::default(), from, to).map_err(|error| error.to_string());
    fixture.project.commit();
    result
}

#[test]
fn all_that_names_a_moved_file_follows_and_the_disk_waits_for_a_save() {
    let mut fixture = Fixture::new();
    fixture.write("spawner.rhai", "fn start() { instantiate(\"house.prefab.ron\").Walker.pace; }\r\n");
    fixture.project.refresh();
    fixture.set("hat", "Sprite.image", ".\\sun.svg");
    fixture.project.save().unwrap();
    let (before, faults) = (fixture.on_disk(), codes(&fixture));
    let moves = [
        ("sun.svg", "美术/太阳 1.svg"),
        (HOUSE, "a/b/Hut.prefab.ron"),
        ("a", "c"),
        (SCENE, "Main.scene.ron"),
        ("idle.clip.ron", "rest.clip.ron"),
        ("walker.rhai", "runner.rhai"),
    ];
    for (from, to) in moves {
        moved(&mut fixture, from, to).unwrap();
        fixture.project.refresh();
        assert_eq!((codes(&fixture), fixture.on_disk()), (faults.clone(), before.clone()), "{from}");
    }
    fixture.project.save().unwrap();
    assert!(fixture.read("Main.scene.ron").contains("Runner(speed: 4") && fixture.path("美术/太阳 1.svg").exists());
    assert_eq!(fixture.read("spawner.rhai"), "fn start() { instantiate(\"c/b/Hut.prefab.ron\").Runner.pace; }\r\n");
    assert_eq!(fixture.on_disk().len(), before.len());
    moves.iter().for_each(|_| _ = fixture.project.undo().unwrap());
    fixture.project.save().unwrap();
    assert_eq!(fixture.on_disk(), before);
}

#[test]
fn a_move_never_overwrites_leaves_the_project_or_breaks_a_model() {
    let mut fixture = Fixture::new();
    fixture.write("box.gltf", r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "box.bin", "byteLength": 1}]}"#);
    fixture.write("box.bin", "x");
    fixture.project.refresh();
    for (from, to, cause) in [
        (HOUSE, "HILLS.prefab.ron", "already"),
        (HOUSE, "../house.prefab.ron", "every system"),
        (HOUSE, "sun.svg/house.prefab.ron", "already"),
        ("sun.svg", "sun.png", "ending"),
        ("project.ron", "a/project.ron", "needs it"),
        ("box.gltf", "models/box.gltf", "box.bin"),
    ] {
        assert!(moved(&mut fixture, from, to).unwrap_err().contains(cause), "{to}");
    }
    assert_eq!(fixture.project.undo_label(), None);
    moved(&mut fixture, "sun.svg", "moon.svg").unwrap();
    fixture.write("moon.svg", "someone else's");
    assert!(
        fixture.project.save().is_err()
            && fixture.read("moon.svg") == "someone else's"
            && fixture.path("sun.svg").exists()
    );
}

#[test]
fn a_file_moved_by_another_program_is_relinked() {
    let mut fixture = Fixture::new();
    let faults = codes(&fixture);
    std::fs::create_dir(fixture.path("z")).unwrap();
    std::fs::rename(fixture.path(HOUSE), fixture.path("z/house.prefab.ron")).unwrap();
    fixture.project.refresh();
    assert!(codes(&fixture).contains(&"missing-file"));
    let likeliest = fixture.project.likely_files(HOUSE).remove(0);
    fixture.project.relink(HOUSE, &likeliest);
    assert_eq!(codes(&fixture), faults);
}

#[test]
fn usages_are_found_for_files_and_for_a_script_s_component() {
    let fixture = Fixture::new();
    let users = |path: &str| {
        Vec::from_iter(
            fixture
                .project
                .usages(&mut Compiler::default(), &path.into())
                .into_iter()
                .map(|usage| usage.file.to_string()),
        )
    };
    assert_eq!([users("walker.rhai"), users("hills.prefab.ron"), users("hop.clip.ron")], [[SCENE], [SCENE], [GRAPH]]);
    assert_eq!(users("sun.svg"), [""; 0]);
}

#[test]
fn of_a_file_changed_on_both_sides_neither_is_lost() {
    for side in [Side::Mine, Side::Theirs] {
        let mut fixture = Fixture::new();
        fixture.set("hero", "Walker.pace", 9.0);
        let (mine, theirs) = (fixture.texts()[SCENE].clone(), fixture.read(SCENE).replace("Bell", "Chime"));
        fixture.write(SCENE, &theirs);
        fixture.project.refresh();
        assert_eq!(fixture.project.conflicts(), [SCENE.into()]);
        let aside = fixture.project.resolve(&SCENE.into(), side).unwrap();
        fixture.project.refresh();
        assert!(fixture.project.conflicts().is_empty() && fixture.project.save().unwrap().set_aside.is_empty());
        let expected = if side == Side::Mine { [mine, theirs] } else { [theirs, mine] };
        assert_eq!([fixture.read(SCENE), fixture.read(&aside)], expected);
    }
}

#[test]
fn art_read_in_the_background_or_from_the_cache_is_the_same() {
    let mut fixture = Fixture::new();
    let slow = r#"<svg xmlns="http://www.w3.org/2000/svg" width="700" height="700"><filter id="f"><feGaussianBlur stdDeviation="9"/></filter><circle cx="350" cy="350" r="300" filter="url(#f)"/></svg>"#;
    fixture.write("sun.svg", slow);
    fixture.project.refresh();
    fixture.set("hat", "Sprite.image", "sun.svg");
    let sun = |compiler: &mut Compiler, fixture: &Fixture| -> Asset {
        compiler.compile(&fixture.project).bundle.assets["sun.svg"].clone()
    };
    let (cache, expected) = (tempfile::tempdir().unwrap(), sun(&mut Compiler::default(), &fixture));
    let in_background = |fixture: &Fixture| {
        let (sender, ended) = std::sync::mpsc::channel();
        let mut compiler = Compiler::in_background(Some(cache.path().into()), move || _ = sender.send(()));
        assert!(!compiler.is_ready(&fixture.project, &"sun.svg".into()));
        ended.recv().unwrap();
        assert_eq!(compiler.take_imported(), ["sun.svg".into()]);
        sun(&mut compiler, fixture)
    };
    assert_eq!(in_background(&fixture), expected);
    let entry = cache.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let written = entry.metadata().unwrap().modified().unwrap();
    assert_eq!((in_background(&fixture), entry.metadata().unwrap().modified().unwrap()), (expected.clone(), written));
    std::fs::write(&entry, "damaged").unwrap();
    assert_eq!(in_background(&fixture), expected);
    fixture.write("sun.svg", &slow.replace("300", "30"));
    fixture.project.refresh();
    assert_ne!(in_background(&fixture), expected);
}

#[test]
fn a_change_on_disk_to_a_moved_file_costs_only_the_edits_to_it() {
    let mut fixture = Fixture::new();
    fixture.edits(HOUSE).add_component("door", "Group");
    fixture.project.commit();
    fixture.set("hero", "Walker.pace", 9.0);
    fixture.project.commit();
    moved(&mut fixture, HOUSE, "hut.prefab.ron").unwrap();
    fixture.project.save().unwrap();
    fixture.write("hut.prefab.ron", "Prefab(version: 1, entities: [])");
    fixture.project.refresh();
    assert_eq!(fixture.project.steps()[0], ["Set pace", "Move house.prefab.ron"]);
}
