//! Scenes that set their own state, and rounds that a server confirms.

use super::Rig;
use crate::support::{Folder, entity};
use myrio_player::{Options, Visit};
use myrio_runtime::{GameState, Input};

const SCRIPT: &str = r#"
    let score = number(0).guarded();
    fn start() { set_game_state("idle"); set_stored("best", 0); }
    fn update(seconds) { if key_held("A") { this.score += seconds; } }
    fn message(name, value) {
        if name == "tap" { this.score += random() + this.entity.position.y; this.entity.Body.velocity.y += 3; }
        if name == "key" && value == "P" { set_game_state(if get_game_state() == "paused" { "playing" } else { "paused" }); }
        if name == "key" && value == "Q" { set_stored("score", this.score); set_game_state("over"); }
        if name == "key" && value == "R" { go_to("main"); }
        if name == "gift" { this.score += value; }
    }"#;

impl Rig {
    fn of_juggling() -> Self {
        let folder = Folder::project(&[entity("ball", "Body(), Collider(), Logic()")]);
        folder.write("logic.rhai", SCRIPT);
        let mut rig = Self::of(folder, Options { records: true, ..Options::default() });
        rig.game.go(Visit { seed: 7, ..Visit::default() }).unwrap();
        rig.play(0.3);
        rig
    }

    fn hold(&mut self, name: &str, seconds: f64) -> &mut Self {
        for down in [true, false] {
            self.game.input(Input::Key { name: name.into(), down }).unwrap();
            self.frame(if down { seconds } else { 0.0 });
        }
        self
    }

    fn save_round(&self) -> &Folder {
        self.folder.write("round.ron", self.game.world().unwrap().round().unwrap().to_bytes())
    }
}

#[test]
fn a_scene_keeps_the_state_that_it_begins_in_and_can_pause_itself() {
    let mut rig = Rig::of_juggling();
    assert_eq!((rig.game.state(), rig.game.stored("best")), (GameState::Idle, 0.into()));
    let paused_at = rig.hold("P", 0.0).seconds();
    assert_eq!((rig.play(1.0).seconds(), rig.game.state()), (paused_at, GameState::Paused));
    assert!(rig.hold("P", 0.0).play(1.0).seconds() > paused_at + 0.9);
    rig.hold("P", 0.0).game.set_paused(false);
    assert_eq!(rig.frame(0.0).game.state(), GameState::Playing);
    rig.game.set_paused(true);
    assert_eq!(rig.hold("Q", 0.0).game.state(), GameState::Paused, "a script ended the host's pause");
}

#[test]
fn a_replay_gives_the_very_score_of_ragged_live_play() {
    for seed in 0..4 {
        let (mut rig, mut random) = (Rig::of_juggling(), fastrand::Rng::with_seed(seed));
        for _ in 0..80 {
            match random.u8(..9) {
                0..3 => rig.game.input(Input::Tap { at: (9.0, 9.0).into() }).unwrap(),
                3 => _ = rig.hold("A", random.f64() / 9.0),
                4 => _ = rig.hold("P", random.f64() / 9.0),
                5 => rig.game.set_paused(random.u8(..3) == 0),
                6 => rig.game.set_hidden(random.u8(..3) == 0),
                _ => _ = rig.frame(random.f64() / 5.0),
            }
        }
        let score = rig.hold("Q", 0.0).game.stored("score").as_number().unwrap();
        for tier in ["", "--tier low"] {
            let result = &rig.save_round().run(&format!("replay out round.ron {tier}")).exits(0).json()[0];
            assert!((result["stored"]["score"].as_f64().unwrap() / score - 1.0).abs() < 1e-15, "{result} for {score}");
            assert_eq!((&result["seed"], &result["scene"]), (&7.into(), &"main.scene.ron".into()));
        }
    }
}

#[test]
fn a_replay_refuses_what_no_person_could_have_done() {
    let mut rig = Rig::of_juggling();
    rig.game.set_paused(true);
    rig.frame(0.1).game.set_paused(false);
    let folder = rig.play(0.5).send("gift", 5).hold("Q", 0.0).save_round();
    folder.run("replay . round.ron").exits(1).says("the host gives \"gift\", which is not allowed");
    let result = &folder.run("replay . round.ron --allow gift").exits(0).json()[0];
    assert_eq!((&result["stored"]["score"], &result["given"][0]["name"]), (&5.0.into(), &"gift".into()));
    let honest = String::from_utf8(folder.read("round.ron")).unwrap();
    let (before, after) = honest.split_at(honest.find("State(paused)").unwrap());
    let forged = |deed: &str| format!("{before}{}", after.replace("Give(State(idle))", deed));
    for (round, words) in [
        (
            forged("Give(SetField(entity: \"ball\", field: \"Logic.score\", value: Number(99)))"),
            "\"Logic.score\", which is not",
        ),
        (forged("Schedule(9, Store(key: \"score\", value: Number(99)))"), "\"score\", which is not"),
        (forged("Give(State(tutorial))"), "\"state\", which is not"),
        (forged("Step"), "time passes while the game is paused"),
        (honest.replace("length: ", "length: 99999"), "at most 3600 s"),
        (honest.replace("length: ", "length: -"), "out of order"),
        (honest.replace("version: 1", "version: 2"), "version 2"),
        (honest[..honest.len() / 2].into(), "round.ron: line"),
    ] {
        folder.write("round.ron", round).run("replay out round.ron --allow gift").exits(1).says(words);
    }
}

#[test]
fn playing_again_is_a_new_round_that_cannot_claim_the_last_ones_score() {
    let mut rig = Rig::of_juggling();
    rig.tap(9.0, 9.0).hold("Q", 0.1).hold("R", 0.1).play(0.5);
    assert_eq!(rig.game.state(), GameState::Idle);
    let result = &rig.save_round().run("replay out round.ron --allow score --allow best").exits(0).json()[0];
    assert!(result["seed"] != 7 && result["stored"] == serde_json::json!({ "best": 0 }), "{result}");
}
