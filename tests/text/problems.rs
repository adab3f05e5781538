use super::{egui_font, label, project};
use crate::support::{Folder, entity};
use myrio_project::{Compiler, Project};
use myrio_runtime::{Flicks, World, draw::DrawList};

/// Each problem's file, line, code and first quoted words.
fn listed(folder: &Folder) -> Vec<String> {
    let brief = |problem: serde_json::Value| {
        let [file, code, message] = ["file", "code", "message"].map(|key| problem[key].as_str().unwrap());
        format!("{file}:{} {code} {}", problem["line"], message.split('"').nth(1).unwrap_or_default())
    };
    folder.run("check . --json").json().into_iter().map(brief).collect()
}

#[test]
fn a_missing_glyph_is_listed_with_its_line_and_characters_and_does_not_stop_an_export() {
    let folder = project(&[
        label("fine", r#"text: "a\n\t═\u{200b}\u{3000}", font: "latin.ttf", fallback_fonts: ["mono.ttf"]"#),
        label("bad", "font: \"latin.ttf\",\n text: \"Hi 你好你\",\n extra_characters: \"福\""),
        label("bare", r#"text: "龙""#),
    ]);
    let expected = ["4 missing-glyph 你好", "5 missing-glyph 福", "6 missing-glyph 龙"];
    assert_eq!(listed(&folder), expected.map(|rest| format!("main.scene.ron:{rest}")));
    let out = folder.run("check .").exits(0).out;
    assert!(out.contains(r#""你好" in "latin.ttf"; add a fallback font"#), "{out}");
    assert!(out.contains("(U+9F99) in the built-in font; choose a font"), "{out}");
    folder.run("export . --out .out").exits(0).says("你好");
}

#[test]
fn an_override_is_checked_against_what_it_inherits() {
    let folder = project(&[
        r#"(id: "a", prefab: "sign.prefab.ron", components: [Text(text: "╗龙")])"#.into(),
        r#"(id: "b", prefab: "sign.prefab.ron", components: [Text(font: "latin.ttf")])"#.into(),
        r#"(id: "c", prefab: "sign.prefab.ron", components: [Text(size: 5)])"#.into(),
    ]);
    let sign = label("root", r#"text: "═", font: "mono.ttf""#);
    folder.write("sign.prefab.ron", format!("Prefab(version: 1, entities: [{sign}])"));
    assert_eq!(listed(&folder), ["main.scene.ron:2 missing-glyph 龙", "main.scene.ron:3 missing-glyph ═"]);
}

#[test]
fn keys_actions_scripts_and_tables_are_checked_when_they_may_reach_a_label() {
    let detector = r#"Detector(actions: [SetField(entity: "it", field: "Text.text", value: "丁")])"#;
    let folder =
        project(&[label("it", r#"font: "latin.ttf""#), label("other", r#"font: "mono.ttf""#), entity("d", detector)]);
    let track = "(entity: \"it\", field: \"Text.text\", keys: [\n(0, \"a\"),\n(1, \"═\")])";
    folder
        .write("a.clip.ron", format!("Clip(version: 1, tracks: [{track}])"))
        .write("a.data.ron", "Data(version: 1, columns: [(name: \"title\", kind: Text)], rows: [\n(title: \"甲\")])")
        .write("logger.rhai", r#"fn start() { print("乙"); }"#);
    let glyphs = || listed(&folder).into_iter().filter(|line| line.contains("glyph")).collect::<Vec<_>>();
    assert_eq!(glyphs(), ["a.clip.ron:3 missing-glyph ═", "main.scene.ron:4 missing-glyph 丁"]);
    folder.write("writer.rhai", "fn start() { // 注\n this.entity.Text.text = \"═丙\"; }");
    assert_eq!([&glyphs()[1], &glyphs()[3]], ["a.data.ron:2 missing-glyph 甲", "writer.rhai:2 missing-glyph 丙"]);
}

#[test]
fn a_text_beyond_the_limit_is_an_error() {
    let folder = project(&[label("it", &format!(r#"text: "{}""#, "x".repeat(myrio_text::MOST_CHARACTERS + 1)))]);
    assert_eq!(listed(&folder), ["main.scene.ron:2 limit "]);
}

#[test]
fn a_bad_font_is_one_error_that_says_why() {
    let good = egui_font("Hack");
    let without = |tag: &[u8; 4]| {
        let mut font = good.clone();
        font[good.windows(4).position(|bytes| bytes == tag).unwrap() + 3] += 1;
        font
    };
    let cases = [
        (Vec::new(), "not a TrueType or OpenType font"),
        (b"<html>Not found</html>".to_vec(), "not a TrueType or OpenType font"),
        (b"wOF2\0\x01\0\0".to_vec(), "WOFF"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (without(b"cmap"), "\"cmap\" table is missing"),
        (without(b"glyf"), "no outlines"),
    ];
    for (bytes, cause) in cases {
        let folder = project(&[label("it", r#"text: "a", font: "bad.ttf""#)]);
        let out = folder.write("bad.ttf", bytes).run("check .").exits(1).out;
        assert!(out.starts_with("bad.ttf:1: error") && out.contains(cause) && out.lines().count() == 1, "{out}");
    }
}

#[test]
fn a_damaged_font_is_refused_or_else_draws_and_exports() {
    let folder = project(&[label("it", r#"text: "AVATAR office é 12", font: "bad.ttf", outline: 2"#)]);
    let (good, registry, mut random) =
        (egui_font("Ubuntu-Light"), myriorama::standard_registry(), fastrand::Rng::with_seed(9));
    let mut exported = 0;
    for round in 0..40 {
        let (mut font, reach) = (good.clone(), if round % 2 == 0 { 600 } else { good.len() });
        (0..reach / 100).for_each(|_| font[random.usize(..reach)] = random.u8(..));
        let project = Project::open(folder.write("bad.ttf", font).path(), &registry).unwrap();
        let compiled = Compiler::default().compile(&project);
        let mut world = World::draft(&compiled.bundle, &registry);
        world.step(Flicks::ZERO);
        DrawList::default().build(&world, 1.0);
        let outcome = myrio_project::export(&project, &mut Compiler::default(), &folder.path().join(".out"));
        assert_eq!(outcome.is_ok(), compiled.faults.is_empty());
        exported += usize::from(outcome.is_ok());
    }
    assert!((10..40).contains(&exported), "{exported}");
}
