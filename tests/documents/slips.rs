//! A name that is nearly right is reported with the right one.

use super::{assert_reported, frozen, paths_in, problems, texts_in};
use crate::support::Folder;

#[test]
fn a_path_in_the_wrong_case_is_reported_with_the_real_name_wherever_it_is_written() {
    let (original, mut count) = (frozen(), 0);
    let paths = paths_in(&original);
    for (file, text) in texts_in(&original) {
        let text = &text[..text.find("trace:").unwrap_or(text.len())];
        for path in &paths {
            for (start, _) in text.match_indices(&format!("\"{path}\"")) {
                let folder = frozen();
                let mut bytes = folder.read(&file);
                bytes[start + 1].make_ascii_uppercase();
                let place = format!("{file}:{}: ", 1 + text[..start].matches('\n').count());
                let found = problems(folder.write(&file, bytes));
                let words = format!("differs in letter case from the file \"{path}\"");
                let fitting = Vec::from_iter(found.iter().filter(|line| line.contains(&words)));
                assert!(fitting.len() == 1 && fitting[0].starts_with(&place), "{place}{path}: {found:#?}");
                count += 1;
            }
        }
    }
    assert_eq!(count, 26);
    assert_reported("project.ron", "[\"prefabs\"]", "[\"Prefabs\"]", "letter case from the file \"prefabs\"");
    let sound = "play_sound(\"art/Ding.wav\");";
    assert_reported("scripts/sums.rhai", "let sum = 0;", sound, "letter case from the file \"art/ding.wav\"");
    assert_reported("main.scene.ron", "Health(", "Unknown(icon: \"ART/red.svg\"), Health(", "file \"art/red.svg\"");
    assert_reported("tests/jump.test.ron", "main.scene", "mian.scene", "did you mean \"main.scene.ron\"");
}

#[test]
fn a_path_whose_accents_are_encoded_otherwise_than_the_files_is_explained() {
    let folder = frozen();
    folder.write("art/cafe\u{301}.svg", folder.read("art/red.svg"));
    let found = problems(folder.replace("prefabs/coin.prefab.ron", "art/red.svg", "art/caf\u{e9}.svg"));
    assert!(found.len() == 1 && found[0].contains("in how its accents are encoded"), "{found:?}");
}

/// Other systems cannot hold such files.
#[cfg(target_os = "linux")]
#[test]
fn names_that_another_system_would_take_for_one_are_reported() {
    for (files, words) in [
        (["art/Red.svg", "b.svg"], "\"art/red.svg\" differs from \"art/Red.svg\" only in letter case"),
        (["Art/red.svg", "Art/b.svg"], "\"art\" differs from \"Art\" only in letter case"),
        (["Élan.bin", "élan.bin"], "only in letter case"),
        (["caf\u{e9}.svg", "cafe\u{301}.svg"], "only in how its accents are encoded"),
    ] {
        let found = problems(frozen().write(files[0], "").write(files[1], ""));
        assert!(found.len() == 1 && found[0].contains(words) && found[0].ends_with("[name-clash]"), "{found:#?}");
    }
    let found = problems(Folder::project(&[]).write("Components.Schema.RON", ""));
    assert!(found.len() == 1 && found[0].contains("only if it is named \"components.schema.ron\""), "{found:#?}");
}

#[test]
fn a_misspelt_field_component_or_variant_gets_the_likely_name_in_every_kind_of_document() {
    // Each follows the text before the `|`.
    let slips: [(&str, &[&str]); 10] = [
        ("project.ron", &["|tick_rate", "fit: |Bars", "(|include", "textures: (|low", "|draw_calls", "|Pause"]),
        (
            "main.scene.ron",
            &[
                "|entities",
                "|overrides",
                "|Animator",
                "|Orthographic",
                "|flip_x",
                "|bonus",
                "|points",
                "|Tell(",
                "[\"|Effect",
            ],
        ),
        ("prefabs/house.prefab.ron", &["|parent", "|Sprite"]),
        (
            "graphs/hero.graph.ron",
            &["|variables", "|Boolean", "|buffer", "|Override", "|Blend1d", "|motions", "|Smooth", "|fade", "(|text"],
        ),
        ("graphs/jump.graph.ron", &["|Times", "|PlaySound", "|volume", "Sprite.|image"]),
        ("clips/idle.clip.ron", &["|length", "|interpolation", "|Linear", "|EaseOut", "|Transform"]),
        ("data/prizes.data.ron", &["|default", "|Integer", "|Record", "\"Chest\", |worth", "rarity: |Rare"]),
        ("looks/glow.material.ron", &["|lighting", "|Unlit", "|strength"]),
        ("tests/run.inputs.ron", &["|seed", "|High", "|CrossFade", "|trigger", "|Boolean", "|tutorial"]),
        ("tests/jump.test.ron", &["|inputs", "|Fire"]),
    ];
    for (file, slip) in slips.into_iter().flat_map(|(file, slips)| slips.iter().map(move |slip| (file, slip))) {
        let (before, word) = slip.split_once('|').unwrap();
        let misspelt = format!("{before}{}{word}", &word[..1]);
        let words = format!("did you mean \"{}\"", word.trim_end_matches('('));
        assert_reported(file, &[before, word].concat(), &misspelt, &words);
    }
}
