//! Recording, winding back, asking why, and attaching to a game.

use super::designer::Designer;
use super::graphs::open;
use super::real::Window;
use egui::{Key, Modifiers};
use myrio_runtime::Flicks;

fn state(designer: &Designer) -> String {
    let world = designer.app().playing().unwrap();
    world.state(world.find("dragon").unwrap()).unwrap().to_string()
}

fn time(designer: &Designer) -> Flicks {
    designer.app().playing().unwrap().time()
}

#[test]
fn play_is_wound_back_changed_and_kept_as_a_test() {
    let (folder, mut designer) = open();
    designer.click("Play").click("Value of speed").enter("3").click_link("Idle", "Fly");
    assert!(designer.sees("speed > 5 is false: speed is 3"));
    designer.click("Value of speed").enter("6").click("Pause");
    assert!(state(&designer) == "Fly" && designer.sees("It was taken at"));
    let (end, at_end) = (time(&designer), designer.app().playing().unwrap().save());

    designer.click("Show the whole recording").click_within("Recording", 0.5, 0.05);
    assert!(state(&designer) == "Idle" && time(&designer) < end);
    assert!(designer.click("Go to the end").app().playing().unwrap().save() == at_end);

    designer.click("Go to the start").click("On one tick").click("Value of jump").click("Value of speed").enter("9");
    assert_eq!((state(&designer), time(&designer)), ("Jump".into(), Flicks::of_frame(1, 60.0) + Flicks(2)));
    designer.click("Play on").wait(12).click_link("Fly", "Jump");
    assert!(designer.sees("spent it at 0.017 s"));
    designer.click("Save as test").enter("Early jump").press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.run("test .").exits(0).out, "tests/early_jump.test.ron: ok\n");
    assert!(designer.text("tests/early_jump.test.ron").contains(r#"(0.016667, "dragon", "enter", "Jump")"#));
}

#[test]
fn edits_apply_while_playing_and_a_renamed_state_keeps_its_time() {
    let (_folder, mut designer) = open();
    designer.click("Live preview").click("Value of speed").enter("3").click("Pause");
    let progress = |designer: &Designer| {
        let world = designer.app().playing().unwrap();
        world.status(world.find("dragon").unwrap())[0].current.progress
    };
    let before = progress(&designer);
    designer.click_state("Idle").set("Name", "Rest");
    assert!(before > 0.0 && (state(&designer), progress(&designer)) == ("Rest".into(), before));
    designer.click_link("Rest", "Fly").set("Condition", "speed > 2");
    assert_eq!(state(&designer), "Fly");
}

#[test]
fn wound_back_to_before_an_edit_it_says_so_and_the_file_is_safe() {
    let (_folder, mut designer) = open();
    designer.click("Live preview").wait(5).click("Pause").click_link("Idle", "Fly").set("Condition", "speed > 7");
    assert!(designer.sees("speed > 7 is false"));
    designer.click("Go to the start");
    assert!(designer.sees("Before the latest edit") && !designer.sees("is false"));
    assert!(designer.click("Apply the edits from here").sees("speed > 7 is false"));
}

#[test]
fn the_editor_attaches_to_the_player_and_drives_it() {
    let (folder, mut designer) = open();
    let mut game = Window::open(&["play", folder.path().to_str().unwrap(), "--attach"], "dragons");
    let invitation = game.wait_for_line("127.0.0.1").rsplit(' ').next().unwrap().to_owned();
    designer
        .click("Run")
        .click("Attach to a game…")
        .enter(&invitation)
        .until(|designer| designer.sees("Variables, live"));
    designer.click("Value of speed").enter("3").click_link("Idle", "Fly").until(|designer| designer.sees("speed is 3"));
    designer.set("Condition", "speed > 2");
    game.wait_for_line("\"Fly\"");
    game.send("key Escape");
    assert!(game.wait_for_exit().success());
    designer.until(|designer| designer.sees("The game has gone"));
}

#[test]
fn the_profiler_counts_frames_of_play_until_it_is_cleared() {
    let mut designer = Designer::open(&super::designer::sample());
    assert!(designer.click("Profiler tab").sees("Play with this panel showing"));
    designer.click("Play").wait(5).click("Pause");
    assert!(designer.sees("draw calls") && designer.sees("Joints and bones") && designer.sees("Sway, "));
    assert!(!designer.sees("From the last play") && designer.click("Stop").sees("From the last play"));
    assert!(designer.click("Clear the profile").sees("Play with this panel showing"));
}
