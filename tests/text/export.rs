use super::{chinese_project, egui_font, inked, label, project, rendered};
use crate::support::{Folder, entity, files_in};
use myrio_project::{import::FontFacts, load_bundle};
use myrio_runtime::asset::{Asset, FontAsset};
use skrifa::{FontRef, MetadataProvider};
use std::sync::Arc;

fn exported_font(folder: &Folder, path: &str) -> Arc<FontAsset> {
    let Asset::Font(font) = &load_bundle(&folder.path().join(".out")).unwrap().assets[path] else { panic!() };
    font.clone()
}

/// Those of `candidates` that the exported font has.
fn kept(folder: &Folder, path: &str, candidates: &str) -> String {
    let font = exported_font(folder, path);
    let charmap = FontRef::new(&font.bytes).unwrap().charmap();
    candidates.chars().filter(|character| charmap.map(*character).is_some()).collect()
}

#[track_caller]
fn assert_exports_the_same_pixels(folder: &Folder) {
    assert_eq!(folder.run("check .").exits(0).out, "");
    assert!(!folder.run("export . --out .out").exits(0).err.contains("warning"));
    let picture = rendered(folder, ".");
    assert!(inked(&picture) > 300 && picture == rendered(folder, ".out"));
}

#[test]
fn a_chinese_font_is_cut_to_a_few_kilobytes_that_draw_the_same() {
    let fields =
        r#"text: "春眠不觉晓，处处闻啼鸟。夜来风雨声，花落知多少。", font: "cjk.ttc", wrap_width: 200, outline: 1"#;
    let folder = chinese_project(&[label("it", fields)]);
    assert_exports_the_same_pixels(&folder);
    let font = exported_font(&folder, "cjk.ttc");
    assert!(font.bytes.len() < 12_000, "{}", font.bytes.len());
    assert_eq!(FontFacts::of(&font).family, "Noto Sans CJK SC");
    folder.run("export . --out .again").exits(0);
    assert!(files_in(&folder.path().join(".out")) == files_in(&folder.path().join(".again")));
}

#[test]
fn ligatures_kerning_accents_and_fallbacks_survive_the_cut() {
    let fields = r#"text: "AVATAR To office e\u{301} n\u{303}\u{200d} 1⁄2 ═╗", font: "latin.ttf", fallback_fonts: ["mono.ttf"], wrap_width: 230"#;
    let folder = project(&[label("it", fields)]);
    assert_exports_the_same_pixels(&folder);
    assert!(exported_font(&folder, "latin.ttf").bytes.len() < 12_000);
}

#[test]
fn the_kerning_of_a_font_without_gpos_survives_the_cut() {
    let folder = project(&[label("it", r#"text: "AVATAR To", font: "old.ttf", size: 40"#)]);
    let mut font = egui_font("Hack");
    let unkerned = rendered(folder.write("old.ttf", &font), ".");
    let [a, v] = ['A', 'V'].map(|letter| FontRef::new(&font).unwrap().charmap().map(letter).unwrap().to_u32() as i16);
    // A table of one pair, which takes the place of the first in the directory, the signature.
    let table = [0, 1, 0, 20, 1, 1, 6, 0, 0, a, v, -400].map(i16::to_be_bytes).concat();
    let record = [*b"kern", [0; 4], (font.len() as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()];
    font[12..28].copy_from_slice(record.as_flattened());
    folder.write("old.ttf", [font, table].concat());
    assert_exports_the_same_pixels(&folder);
    assert!(rendered(&folder, ".out") != unkerned);
}

#[test]
fn characters_are_kept_from_wherever_they_may_come() {
    let folder = chinese_project(&[
        label("it", r#"text: "一", font: "cjk.ttc", extra_characters: "二""#),
        r#"(id: "copy", prefab: "sign.prefab.ron", overrides: {"words": (components: [Text(text: "三")])})"#.into(),
        entity("talker", r#"Talker(words: "四")"#),
    ]);
    let sign = r#"[(id: "root"), (id: "words", parent: "root", components: [Text(text: "五", font: "cjk.ttc")])]"#;
    let set = |text| format!(r#"[SetField(entity: "it", field: "Text.text", value: "{text}")]"#);
    let track = r#"(entity: "it", field: "Text.text", keys: [(0, "六")])"#;
    let state = format!(r#"(name: "A", on_enter: {})"#, set("八"));
    let script = r#"let words = text("");
        // 注
        fn start() { /* 释 /* " */ */ print("九\u5341" + '百' + `千${ if true { `万` } }亿`); }"#;
    folder
        .write("sign.prefab.ron", format!("Prefab(version: 1, entities: {sign})"))
        .write("a.clip.ron", format!(r#"Clip(version: 1, tracks: [{track}], events: [(1, "e", {})])"#, set("七")))
        .write("a.graph.ron", format!(r#"Graph(version: 1, layers: [(name: "Base", states: [{state}])])"#))
        .write("a.data.ron", r#"Data(version: 1, columns: [(name: "title", kind: Text)], rows: [(title: "零")])"#)
        .write("talker.rhai", script);
    folder.run("export . --out .out").exits(0);
    let used = "一二三四五六七八九十百千万亿零0123456789";
    assert_eq!(kept(&folder, "cjk.ttc", &format!("{used}注释龙")), used);
}

#[test]
fn a_font_keeps_only_its_own_labels_characters_unless_code_may_give_it_to_others() {
    let folder =
        project(&[label("a", r#"text: "ÄÖ", font: "latin.ttf""#), label("b", r#"text: "Ü", font: "mono.ttf""#)]);
    folder.run("export . --out .out").exits(0);
    assert_eq!(["latin.ttf", "mono.ttf"].map(|font| kept(&folder, font, "ÄÖÜß")), ["ÄÖ", "Ü"]);
    folder
        .write("swap.rhai", r#"fn start() { this.entity.Text.font = "mono.ttf"; }"#)
        .run("export . --out .out")
        .exits(0);
    assert_eq!(["latin.ttf", "mono.ttf"].map(|font| kept(&folder, font, "ÄÖÜß")), ["ÄÖ", "ÄÖÜ"]);
}

#[test]
fn a_script_counts_in_the_cut_font_and_a_letter_from_the_host_that_was_cut_is_a_box() {
    let components = r#"Transform(position: (128, 128, 0)), Text(font: "mono.ttf", size: 60), Count()"#;
    let folder = project(&[entity("it", components)]);
    folder.write("count.rhai", "fn start() { this.entity.Text.text = `${6 * 7}%`; }");
    assert_exports_the_same_pixels(&folder);
    let showing = |path: &str, text: &str| {
        let input = format!(r#"(0.5, SetField(entity: "it", field: "Text.text", value: "{text}"))"#);
        folder.write("host.inputs.ron", format!("Inputs(version: 1, inputs: [{input}])"));
        rendered(&folder, &format!("{path} --time 1 --inputs host.inputs.ron"))
    };
    let (cut, lacking) = (showing(".out", "Q"), showing(".", "福"));
    assert!(inked(&cut) > 300 && cut == lacking && cut != showing(".", "Q"));
}
