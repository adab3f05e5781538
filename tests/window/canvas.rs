//! Taps and screen shapes, in the editor and in the player.

use super::designer::Designer;
use super::real::{Window, eventually};
use crate::support::{Folder, files_in};
use egui::{Key, Modifiers};

/// In the real window's first layout.
const GAME_VIEW_RIGHT: (u32, u32) = (900, 320);
const DEBUGGER_TAB: (u32, u32) = (499, 551);
const SAVE_AS_TEST: (u32, u32) = (1117, 579);

/// A screen of 200 × 100 that expands, with a button on its right half.
fn shop() -> Folder {
    let folder = Folder::new();
    folder.write(
        "project.ron",
        r#"Project(version: 1, name: "shop", screen: (200, 100), fit: Expand, start: "main.scene.ron")"#,
    );
    folder.write(
        "main.scene.ron",
        r#"Scene(version: 1, entities: [(id: "buy", name: "Buy", components: [
            Transform(position: (150, 50, 0)), Sprite(), Anchor(horizontal: Right), Till(),
            Button(on_tap: [Tell(name: "bought")]),
        ])])"#,
    );
    folder.write(
        "till.rhai",
        r#"fn start() { emit("ready"); } fn tap(at) { emit("rang", at.x); } fn message(name, value) { emit("missed"); }"#,
    );
    folder
}

#[test]
fn the_player_takes_taps_in_a_resized_window_but_not_a_press_dragged_off() {
    let folder = shop();
    let player = Window::open(&["play", folder.path().to_str().unwrap()], "shop");
    player.wait_for_line("ready");
    player.send("getwindowfocus windowmove 0 0 windowsize 800 200 sleep 1");
    player.send("mousemove 640 100 mousedown 1 sleep 0.2 mousemove 100 100 sleep 0.2 mouseup 1");
    player.send("mousemove 760 100 click 1");
    assert!(player.wait_for_line("\"tap\"").contains("[280.0,50.0]"));
    assert!(player.wait_for_line("rang").contains("280"));
}

#[test]
fn the_real_editor_takes_a_tap_in_play() {
    let folder = shop();
    let editor = Window::open(&[folder.path().to_str().unwrap()], "Myriorama");
    // A slow first frame may miss a key, so the whole gesture is repeated until it shows.
    eventually("a recording with the tap in it", || {
        editor.send("key F5 sleep 1");
        [GAME_VIEW_RIGHT, DEBUGGER_TAB, SAVE_AS_TEST].into_iter().for_each(|(x, y)| editor.click(x, y));
        editor.send("key Return sleep 0.5 key ctrl+s sleep 0.5");
        let has_tap = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).contains(r#""buy", "tap", "Buy""#);
        files_in(folder.path()).values().any(has_tap).then_some(())
    });
}

#[test]
fn clicks_and_the_screen_are_recorded_and_replay_as_a_test() {
    let folder = shop();
    let mut designer = Designer::open(folder.path());
    designer.click("Play").click("Screen shape").click("Tall phone").click("Turn the screen");
    let [on, off] = [0.8, 0.2].map(|x| designer.within("Game view", x, 0.5));
    designer.drag(on, off).click_at(on).click_at(off).click("Pause");
    designer.click("Debugger tab").click("Save as test").enter("Buying").press(Modifiers::COMMAND, Key::S);
    let test = designer.text("tests/buying.test.ron");
    assert!(test.contains("Screen(size: (844, 390), left: 47, right: 47, bottom: 21)"), "{test}");
    assert_eq!(["Press(", "\"bought\"", "\"rang\"", "\"missed\""].map(|part| test.matches(part).count()), [3, 1, 1, 1]);
    assert_eq!(folder.run("test .").exits(0).out, "tests/buying.test.ron: ok\n");
}

#[test]
fn presets_are_sound_and_a_button_is_wired_in_the_inspector() {
    let folder = Folder::project(&[]);
    let mut designer = Designer::open(folder.path());
    designer.click_field("Fit").click("Cover");
    for preset in ["Glow", "Snow", "Sparks"] {
        designer.click("Add").click("Particles").click(preset);
    }
    designer.click("Add").click("Button").click("Remove Sprite").click("Add to On tap").click("Hide");
    assert!(designer.texts().iter().any(|text| text == "This entity"));
    designer.press(Modifiers::COMMAND, Key::S);
    let scene = designer.text("main.scene.ron");
    assert!(scene.matches("Particles(").count() == 3 && scene.contains("Hide()"), "{scene}");
    assert!(designer.text("project.ron").contains("fit: Cover"));
    assert_eq!(folder.run("check .").exits(0).out, "");
}
