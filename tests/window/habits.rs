//! What people bring with them: their language, input method, screen reader and screen.

mod catalogue;
mod tour;

use super::designer::{Designer, Memory, stroke};
use crate::support::Folder;
use egui::{Event, ImeEvent, Key, Modifiers, Rect, vec2};
use myriorama::app::{Language, take_untranslated};
use std::collections::BTreeSet;

const SCENE: &str = "main.scene.ron";
/// Its names are words of the interface too, and its field is a built-in one's.
const TEXT: &str = r#"Scene(version: 1, entities: [
    (id: "a", name: "Delete", components: [Transform(position: (375, 500, 0)), Sprite(size: (200, 200), color: "RED"), Rotate()]),
])"#;

fn open() -> (Folder, Designer) {
    let folder = Folder::new();
    folder.write("project.ron", r#"Project(version: 1, name: "habits", start: "main.scene.ron")"#);
    folder.write(SCENE, TEXT.replace("RED", "#ff0000")).write("rotate.rhai", tour::SCRIPT);
    let stripes = image::RgbImage::from_fn(96, 96, |x, _| [[255, 0, 0], [0, 0, 255]][x as usize / 2 % 2].into());
    stripes.save(folder.path().join("stripes.png")).unwrap();
    let designer = Designer::open(folder.path());
    (folder, designer)
}

#[test]
fn in_chinese_no_panel_menu_or_inspector_shows_english() {
    let mut english = BTreeSet::new();
    tour::take(Language::SimplifiedChinese, &mut |designer| english.extend(tour::english_texts(designer)));
    assert_eq!(take_untranslated(), BTreeSet::new());
    assert!(english.is_empty(), "{english:#?}");
}

#[test]
fn the_language_switches_at_once_spares_the_users_names_and_is_remembered() {
    let (folder, mut designer) = open();
    designer.select("Delete").set("Speed", "3").set("Size", "50").click("View").click("Language: 简体中文");
    designer.click("Delete").find("变换");
    designer.find("Rotate");
    designer.find("Speed");
    designer.click("历史记录标签页").find("设置 尺寸");
    designer.find("设置 speed");

    let mut memory = Memory::default();
    designer.quit_into(&mut memory);
    let mut again = Designer::open_with(folder.path(), memory);
    assert!(again.sees("层级") && !again.sees("Hierarchy"));
    assert!(Designer::open(folder.path()).sees("Hierarchy"), "another editor keeps its own");
    again.press(Modifiers::COMMAND, Key::K).enter("language english");
    assert!(again.sees("Hierarchy") && !again.sees("层级"));
}

#[test]
fn every_control_has_a_name_for_screen_readers() {
    let mut unnamed = BTreeSet::new();
    tour::take(Language::English, &mut |designer| unnamed.extend(designer.unnamed_controls()));
    assert!(unnamed.is_empty(), "{unnamed:#?}");
}

#[test]
fn a_field_has_the_name_of_its_label_and_an_axis_its_own() {
    let (_folder, mut designer) = open();
    designer.select("Delete");
    designer.click_at(designer.control("Position Y").center()).enter("7");
    designer.click_at(designer.control("Flip x").center());
    let text = designer.text(SCENE);
    assert!(text.contains("(375, 7, 0)") && text.contains("flip_x: true"), "{text}");
}

fn preedit(text: &str) -> Event {
    Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None })
}

fn commit(text: &str) -> [Event; 2] {
    [preedit(""), Event::Ime(ImeEvent::Commit(text.into()))]
}

/// Types `text` by pinyin, with a false start, on a platform that reports the input method's keys too.
fn compose(designer: &mut Designer, text: &str) {
    designer.send([preedit("cuo")]).send(stroke(Modifiers::NONE, Key::Escape).into_iter().chain([preedit("")]));
    assert!(designer.is_typing(), "Escape ended the edit");
    designer.send([preedit("n")]).send([preedit("ni hao")]).wait(20);
    designer.send(stroke(Modifiers::NONE, Key::F5)).send(stroke(Modifiers::NONE, Key::Backspace));
    assert!(designer.app().playing().is_none(), "a shortcut fired");
    designer.send(commit(text).into_iter().chain(stroke(Modifiers::NONE, Key::Enter)));
    assert!(designer.is_typing(), "Enter ended the edit");
}

#[test]
fn an_input_method_types_names_numbers_and_commands() {
    let (_folder, mut designer) = open();
    compose(designer.select("Delete").press(Modifiers::NONE, Key::F2), "箱子");
    assert!(designer.press(Modifiers::NONE, Key::Enter).text(SCENE).contains(r#"name: "箱子""#));

    compose(designer.click_field("Position"), "－１２。５");
    assert!(designer.press(Modifiers::NONE, Key::Enter).text(SCENE).contains("(-12.5, 500, 0)"));

    compose(designer.press(Modifiers::COMMAND, Key::K), "简体");
    assert_eq!(designer.app().language(), Language::English);
    assert_eq!(designer.press(Modifiers::NONE, Key::Enter).app().language(), Language::SimplifiedChinese);
}

#[test]
fn a_composition_neither_rolls_back_nor_splits_the_step_that_it_is_in() {
    let (_folder, mut designer) = super::graphs::open();
    let before = designer.text(super::graphs::GRAPH);
    designer.click_link("Fly", "Jump").click_field("Condition").press(Modifiers::NONE, Key::End).type_text(" && ");
    compose(&mut designer, "落地");
    assert!(designer.press(Modifiers::NONE, Key::Enter).text(super::graphs::GRAPH).contains(r#""jump && 落地""#));
    assert_eq!(designer.press(Modifiers::COMMAND, Key::Z).text(super::graphs::GRAPH), before);
}

#[test]
fn code_is_stored_only_once_it_is_composed() {
    let (_folder, mut designer) = open();
    let script = |designer: &Designer| designer.app().project().unwrap().script(&"rotate.rhai".into()).unwrap();
    designer.press(Modifiers::COMMAND, Key::K).enter("rotate.rhai").click_within("Code editor", 0.5, 0.95);
    designer.type_text("// ").send([preedit("zhu shi")]).wait(20);
    assert!(!script(&designer).contains("zhu"));
    compose(designer.send(commit("注释")), "你好");
    assert_eq!(script(designer.wait(10)), format!("{}// 注释你好", tour::SCRIPT));
}

#[test]
fn a_composition_that_is_left_gives_the_keys_back() {
    let (_folder, mut designer) = open();
    designer.click("Search the assets").send([preedit("ni")]).select("Delete").press(Modifiers::NONE, Key::Delete);
    assert!(!designer.text(SCENE).contains("Sprite"));
}

/// The red of each pixel across the middle of `rect`, at two pixels a point.
fn reds(screen: &image::RgbaImage, rect: Rect) -> Vec<u8> {
    let rect = rect * 2.0;
    (rect.left() as u32..rect.right() as u32).map(|x| screen.get_pixel(x, rect.center().y as u32)[0]).collect()
}

#[test]
fn on_a_dense_screen_pictures_are_sharp_and_clicks_hit() {
    let (_folder, mut designer) = open();
    designer.click("Show tiles").wait(10).set_pixels_per_point(2.0).wait(10);
    let (screen, view) = (designer.screenshot(), designer.find("Scene view"));
    assert_eq!(screen.dimensions(), (2800, 1800));

    let tile = designer.find("stripes.png").center_top() + vec2(0.0, 38.0);
    let stripes = reds(&screen, Rect::from_center_size(tile, vec2(50.0, 0.0)));
    let pure = stripes.iter().filter(|red| !(40..215).contains(*red)).count();
    assert!(pure > 50, "the thumbnail's stripes are blurred: {stripes:?}");

    // Stretched from fewer pixels, an edge would take two or more.
    let line = view.translate(vec2(0.0, 7.0));
    let across = reds(&screen, line);
    let edge = across.iter().position(|red| *red == 255).unwrap();
    assert_eq!(across[edge - 2], across[edge - 4], "{:?}", &across[edge - 6..edge + 2]);

    let edge = line.left_center() + vec2(edge as f32 / 2.0, 0.0);
    assert!(!designer.click_at(edge - vec2(2.0, 0.0)).sees("Pivot"));
    assert!(designer.click_at(edge + vec2(2.0, 0.0)).sees("Pivot"));
}
