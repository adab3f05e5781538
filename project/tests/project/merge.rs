//! Three-way merges, by example.

use myrio_project::merge::{Merged, merge};

const SCENE: &str = r##"// The village.
Scene(
    version: 1,
    entities: [
        (id: "hill", name: "Hill"),
        // Paint it later.
        (id: "door", name: "Door", parent: "hill", components: [Sprite(size: (1, 2), color: "#fff"), Mystery(a: 0x10)]),
        (id: "tree", name: "Tree", components: [Transform]), // An oak.
        (
            id: "house",
            prefab: "house.prefab.ron",
            overrides: {"roof": (components: [Sprite(flip_x: true)])},
            remove: ["Light"],
        ),
        (id: "guard", components: [Patrol(route: [(wait: 1, fast: false), (wait: 2, fast: false)])]),
    ],
)
"##;
const HILL: &str = "        (id: \"hill\", name: \"Hill\"),\n";
const TREE: &str = "        (id: \"tree\", name: \"Tree\", components: [Transform]), // An oak.\n";
const END: &str = "    ],\n)\n";
const GRAPH: &str = include_str!("files/graphs/hero.graph.ron");
const CLIP: &str =
    r#"Clip(version: 1, tracks: [(field: "A.x", keys: [(0, 0), (0.5, 8), (1, 0)])], events: [(0.5, "top")])"#;
const DATA: &str = r#"Data(version: 1, columns: [(name: "title", kind: Text)], rows: [
    (title: "Coin", odds: 5, worth: 1),
    (title: "Gem", odds: 5, worth: 9),
    (title: "Key", odds: 1, worth: 1),
])"#;

type Edits<'a> = &'a [(&'a str, &'a str)];

#[track_caller]
fn edited(text: &str, edits: Edits) -> String {
    edits.iter().fold(text.into(), |text, (old, new)| {
        assert!(text.contains(old), "no {old:?} in {text}");
        text.replacen(old, new, 1)
    })
}

/// The result is the base with both sides' edits, to the byte.
#[track_caller]
fn assert_merges(base: &str, ours: Edits, theirs: Edits) {
    let Merged { text, conflicts } = merge(base, &edited(base, ours), &edited(base, theirs));
    assert_eq!(conflicts, []);
    assert_eq!(text, edited(&edited(base, ours), theirs));
    assert_eq!(merge(base, &edited(base, theirs), &edited(base, ours)).conflicts, []);
}

/// The text with each conflict settled for ours, and for theirs.
pub fn sides_of(marked: &str) -> [String; 2] {
    let (mut sides, mut takes) = ([String::new(), String::new()], [true; 2]);
    for line in marked.split_inclusive('\n') {
        match line.trim_end() {
            "<<<<<<< ours" => takes = [true, false],
            "=======" => takes = [false, true],
            ">>>>>>> theirs" => takes = [true; 2],
            _ => sides.iter_mut().zip(takes).filter(|(_, takes)| *takes).for_each(|(side, _)| *side += line),
        }
    }
    sides
}

/// Each side's new text is on its side of the markers.
#[track_caller]
fn assert_conflicts(base: &str, ours: Edits, theirs: Edits, words: &str) -> [String; 2] {
    let Merged { text, conflicts } = merge(base, &edited(base, ours), &edited(base, theirs));
    assert!(conflicts.iter().any(|conflict| conflict.to_string().contains(words)), "{conflicts:#?}\n{text}");
    let sides = sides_of(&text);
    assert_ne!(sides[0], sides[1]);
    for (side, edits) in sides.iter().zip([ours, theirs]) {
        assert!(edits.iter().all(|(_, new)| side.contains(new)), "{text}");
    }
    assert_eq!(merge(base, &edited(base, theirs), &edited(base, ours)).conflicts.len(), conflicts.len());
    sides
}

#[test]
fn merge_joins_edits_of_different_fields_on_one_line() {
    assert_merges(SCENE, &[("(1, 2)", "(3, 4)")], &[("#fff", "#000")]);
    assert_merges(SCENE, &[("\"Door\"", "\"门\"")], &[("0x10", "0x20")]);
    assert_merges(SCENE, &[("size: (1, 2), ", "")], &[("\"#fff\"", "\"#fff\", flip_x: true")]);
    assert_merges(SCENE, &[(", Mystery(a: 0x10)", "")], &[("[Sprite(size", "[Light(), Sprite(size")]);
    assert_merges(SCENE, &[("wait: 1", "wait: 5")], &[("fast: false)", "fast: true)"), ("wait: 2", "wait: 3")]);
    let [ours, theirs] = ["Transform(scale: (2, 2, 2))]", "Transform(position: (1, 0, 0))]"];
    let merged = merge(SCENE, &edited(SCENE, &[("Transform]", ours)]), &edited(SCENE, &[("Transform]", theirs)]));
    assert_eq!(merged.text, edited(SCENE, &[("Transform]", "Transform(scale: (2, 2, 2), position: (1, 0, 0))]")]));
}

#[test]
fn merge_goes_inside_overrides_and_removals() {
    assert_merges(
        SCENE,
        &[("flip_x: true", "flip_x: true, flip_y: true")],
        &[("])},", "]), \"wall\": (remove: [\"Sprite\"])},")],
    );
    assert_merges(SCENE, &[("[\"Light\"", "[\"Camera\", \"Light\"")], &[("\"Light\"]", "\"Light\", \"Model\"]")]);
    let line = "            overrides: {\"roof\": (components: [Sprite(flip_x: true)])},\n";
    let added = edited(SCENE, &[("])},", "]), \"wall\": ()},")]);
    let merged = merge(SCENE, &edited(SCENE, &[(line, "")]), &added);
    assert!(merged.conflicts.is_empty() && merged.text.contains("overrides: {\"wall\": ()},"), "{}", merged.text);
}

#[test]
fn merge_keeps_both_sides_comments() {
    assert_merges(SCENE, &[("// Paint it later.", "// Painted.")], &[("#fff", "#000"), ("An oak", "An elm")]);
    assert_merges(SCENE, &[("// The village.", "// The town.")], &[(END, "    ],\n)\n// The end.\n")]);
    assert_merges(
        SCENE,
        &[("// Paint", "// Ours.\n        // Paint")],
        &[("later.\n", "later.\n        /* Theirs\n/* too */ */\n")],
    );
    assert_merges(SCENE, &[("0x10", "0x10 /* Why? */")], &[("\"Door\"", "\"Gate\"")]);
    let merged = merge(SCENE, &edited(SCENE, &[(TREE, "")]), &edited(SCENE, &[("An oak", "Keep this")]));
    assert!(merged.conflicts.is_empty() && merged.text.contains("// Keep this.\n") && !merged.text.contains("Tree"));
}

#[test]
fn merge_follows_moves_and_additions() {
    let [first, last] = [format!("{TREE}{HILL}"), format!("        (id: \"new\"),\n{END}")];
    assert_merges(SCENE, &[(TREE, ""), (HILL, &first)], &[("\"Tree\"", "\"Oak\""), (END, &last)]);
    let both = edited(SCENE, &[(END, &last)]);
    assert_eq!(merge(SCENE, &both, &edited(&both, &[("#fff", "#000")])).text, edited(&both, &[("#fff", "#000")]));
    let (made, other) = ("Scene(version: 1, entities: [(id: \"a\")])", "Scene(version: 1, entities: [(id: \"b\")])");
    for base in ["", "Scene(version: 1)", "Scene(version: 1, entities: [ ])"] {
        let Merged { text, conflicts } = merge(base, made, other);
        assert_eq!((&*text, conflicts), ("Scene(version: 1, entities: [(id: \"a\"), (id: \"b\")])", vec![]));
    }
}

#[test]
fn merge_conflicts_over_one_field_and_keeps_the_other_edits_on_both_sides() {
    let words = "entity \"Door\" (door), Sprite.size: ours has (5, 2), and theirs has (1, 7)";
    let sides = assert_conflicts(
        SCENE,
        &[("(1, 2)", "(5, 2)"), ("#fff", "#000")],
        &[("(1, 2)", "(1, 7)"), ("Hill", "Hump")],
        words,
    );
    assert!(sides.iter().all(|side| side.contains("#000") && side.contains("Hump")));
    assert_conflicts(
        SCENE,
        &[("flip_x: true", "flip_x: false")],
        &[("flip_x: true", "flip_x: 1")],
        "overrides.roof.Sprite.flip_x",
    );
    assert_conflicts(SCENE, &[("wait: 2", "wait: 3")], &[("wait: 2", "wait: 4")], "Patrol.route[1].wait");
}

#[test]
fn merge_conflicts_over_an_edit_against_a_delete() {
    let words = "entity \"Tree\" (tree): ours removes it, and theirs changes Transform.scale";
    assert_conflicts(SCENE, &[(TREE, "")], &[("[Transform]", "[Transform(scale: (2, 2, 2))]")], words);
    assert_conflicts(SCENE, &[(", Mystery(a: 0x10)", "")], &[("0x10", "7")], "(door), Mystery: ours removes it");
    assert_conflicts(SCENE, &[("size: (1, 2), ", "")], &[("(1, 2)", "(3, 4)")], "Sprite.size");
}

#[test]
fn merge_never_passes_a_dangling_reference_a_loop_or_an_id_made_twice() {
    let add = |entity: &str| format!("        {entity},\n{END}");
    let words = "entity \"Tree\" (tree): ours deletes it, and theirs needs it for entity bird, parent";
    let [_, theirs] = assert_conflicts(SCENE, &[(TREE, "")], &[(END, &add("(id: \"bird\", parent: \"tree\")"))], words);
    assert!(theirs.contains(TREE));
    assert_conflicts(SCENE, &[(TREE, "")], &[("wait: 2", "wait: 2, at: \"tree/branch\"")], "guard, Patrol.route.at");
    let door = &SCENE[SCENE.find(HILL).unwrap()..SCENE.find(TREE).unwrap()];
    let [_, theirs] = assert_conflicts(SCENE, &[(door, "")], &[("wait: 2", "at: \"door\"")], "(hill): ours deletes it");
    assert!(theirs.contains(door));
    let [ours, theirs] = [("\"Hill\"", "\"Hill\", parent: \"tree\""), ("\"Tree\"", "\"Tree\", parent: \"door\"")];
    let sides =
        assert_conflicts(SCENE, &[ours], &[theirs], "(tree), parent: with both sides' moves it would be under itself");
    assert_eq!(sides, [edited(SCENE, &[ours]), edited(SCENE, &[theirs])]);
    let [ours, theirs] = [add("(id: \"x\", name: \"Cat\")"), add("(id: \"x\", parent: \"hill\")")];
    assert_conflicts(SCENE, &[(END, &ours)], &[(END, &theirs)], "entity \"Cat\" (x)");
}

#[test]
fn merge_takes_graphs_by_state_link_and_variable() {
    let rename: Edits = &[
        ("name: \"Move\"", "name: \"Run\""),
        ("\"Idle\", \"Move\"]", "\"Idle\", \"Run\"]"),
        ("to: \"Move\"", "to: \"Run\""),
        ("from: \"Move\"", "from: \"Run\""),
    ];
    assert_merges(GRAPH, rename, &[("(at: 1, motion", "(at: 2, motion"), ("speed > 4\"", "speed > 4\", fade: 0.2")]);
    assert_merges(
        GRAPH,
        &[("        \"go\"", "        \"hp\": Number(3),\n        \"go\"")],
        &[("Trigger(),\n", "Trigger(),\n        \"hit\": Trigger(),\n")],
    );
    assert_conflicts(GRAPH, &[("speed > 4", "speed > 5")], &[("speed > 4", "speed > 6")], "layers.Base.links[2].when");

    let link = |link: &str| format!("            links: [\n                {link},\n");
    let links = "            links: [\n";
    assert_conflicts(
        GRAPH,
        rename,
        &[(links, &link("(from: \"Fight\", to: \"Move\", at: 1)"))],
        "states.Move.name: one side renames",
    );
    let spare = edited(GRAPH, &[("        \"go\"", "        \"hp\": Number(3),\n        \"go\"")]);
    assert_conflicts(&spare, &[("        \"hp\": Number(3),\n", "")], &[("speed > 4", "hp > 4")], "variables.hp");
    let state = |fields: &str| format!("(name: \"Die\", {fields}),\n                (name: \"Jump\"");
    assert_conflicts(
        GRAPH,
        &[("(name: \"Jump\"", &state("speed: 2"))],
        &[("(name: \"Jump\"", &state("by_code: true"))],
        "states.Die",
    );
    let Merged { conflicts, .. } = merge(
        GRAPH,
        &edited(GRAPH, rename),
        &edited(GRAPH, &[("(name: \"Jump\"", "(name: \"Run\"), (name: \"Jump\"")]),
    );
    assert!(conflicts[0].message.contains("Run"), "{conflicts:?}");
}

#[test]
fn merge_keeps_keys_in_order_of_time() {
    assert_merges(CLIP, &[("(0.5, 8)", "(0.5, 9)")], &[("(1, 0)", "(1, 2)"), ("\"top\")", "\"top\"), (0.5, \"hop\")")]);
    let merged =
        merge(CLIP, &edited(CLIP, &[("(1, 0)", "(0.8, 1), (1, 0)")]), &edited(CLIP, &[("(1, 0)", "(0.6, 2), (1, 0)")]));
    assert_eq!(merged.text, edited(CLIP, &[("(1, 0)", "(0.6, 2), (0.8, 1), (1, 0)")]));
    assert_conflicts(CLIP, &[("(0.5, 8)", "(0.5, 9)")], &[("(0.5, 8)", "(0.4, 7)")], "tracks[0].keys[1]");
}

#[test]
fn merge_takes_rows_by_cell() {
    let coin = "    (title: \"Coin\", odds: 5, worth: 1),\n";
    assert_merges(
        DATA,
        &[(coin, ""), ("worth: 9", "worth: 8")],
        &[("\"Gem\"", "\"Ruby\""), ("\n])", "\n    (title: \"Map\"),\n])")],
    );
    assert_conflicts(DATA, &[(coin, "")], &[("\"Coin\"", "\"Penny\"")], "rows[0]: ours removes it");
    let [ours, theirs] = ["    (title: \"A\", odds: 2, worth: 2),\n", "    (title: \"B\", odds: 3, worth: 3),\n"];
    assert_conflicts(DATA, &[(coin, ours)], &[(coin, theirs)], "rows[0].odds");
}

#[test]
fn merge_keeps_a_bom_and_crlf_from_either_side() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let [ours, theirs] = [edited(SCENE, &[("#fff", "#000")]), edited(SCENE, &[("(1, 2)", "(3, 4)"), ("oak", "elm")])];
    let expected = windows(&edited(&theirs, &[("#fff", "#000")]));
    assert_eq!(merge(&windows(SCENE), &windows(&ours), &windows(&theirs)).text, expected);
    assert_eq!(merge(SCENE, &ours, &windows(&theirs)).text, expected);
    let marked = merge(SCENE, &windows(&ours), &edited(SCENE, &[("#fff", "#111")])).text;
    assert!(marked.contains("<<<<<<< ours\r\n") && !marked.replace("\r\n", "").contains('\n'));
}

#[test]
fn merge_marks_both_sides_of_what_it_cannot_read() {
    let ours = [("#fff", "#000")];
    assert_conflicts(SCENE, &ours, &[("\"Tree\",", "\"Tree\",,")], "theirs cannot be read: line 8");
    assert_conflicts(SCENE, &ours, &[("id: \"tree\"", "id: \"hill\"")], "\"hill\" is given twice");
    assert_conflicts(SCENE, &ours, &[("version: 1", "version: 2")], "it is of version 2, from a newer");
    assert_conflicts(SCENE, &ours, &[("Scene(", "Prefab(")], "different kinds or versions");
    assert_conflicts(SCENE, &ours, &[("0x10", &"[".repeat(100_000))], "nest");
}

#[test]
fn an_edit_goes_to_the_row_of_its_title_and_never_to_a_guess() {
    let (gem, boxed) =
        ("(title: \"Gem\", odds: 5,", "(title: \"Box\", odds: 5, worth: 9),\n    (title: \"Gem\", odds: 6,");
    let theirs = edited(DATA, &[("worth: 9", "worth: 40")]);
    let Merged { text, conflicts } = merge(DATA, &edited(DATA, &[(gem, boxed)]), &theirs);
    assert!(conflicts.is_empty() && text.contains("\"Gem\", odds: 6, worth: 40"), "{text}");
    let rows = |rows: &str| format!("Data(version: 1, rows: [\n{rows}\n])");
    let merged = merge(
        &rows("(a: 1, b: 2, c: 3),"),
        &rows("(a: 7, b: 2, c: 3),\n(a: 1, b: 8, c: 3),"),
        &rows("(a: 1, b: 2, c: 9),"),
    );
    assert_eq!(merged.conflicts.len(), 1, "{}", merged.text);
}

#[test]
fn removing_a_component_from_an_instance_conflicts_with_overriding_it() {
    let ours = [("flip_x: true)])", "flip_x: true)], remove: [\"Group\"])")];
    let theirs = [("flip_x: true)]", "flip_x: true), Group(mask: true)]")];
    assert_conflicts(SCENE, &ours, &theirs, "ours removes Group, and theirs overrides it");
}
