//! Opening a scene over several frames.

use super::Rig;
use myrio_player::{Notice, Visit};
use myrio_runtime::asset::{Asset, ImageAsset};
use std::cell::Cell;

/// Every piece of work takes a second by it.
fn hurried() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 1.0)
}

impl Rig {
    /// With the files in, all that is left to do is to open the scene.
    fn setting_out(is_paced: bool, slow: &[&'static str]) -> Self {
        let mut rig = Self::at_home();
        rig.slow = slow.to_vec();
        rig.game.load("garden").unwrap();
        rig.play(0.2).take();
        is_paced.then(|| rig.game.set_clock(hurried));
        rig.game.go(Visit { cover: Some("".into()), ..Visit::to("garden") }).unwrap();
        rig
    }

    fn frames_until_garden(&mut self) -> usize {
        (1..100).find(|_| self.frame(0.05).game.scene().is_some_and(|scene| &**scene == "garden")).unwrap()
    }

    fn lawn(&self) -> &ImageAsset {
        self.game.world().unwrap().assets().load::<ImageAsset>("art/green.svg").unwrap().1
    }
}

#[test]
fn with_a_clock_a_scene_opens_over_several_frames_and_then_plays_the_same() {
    let [(at_once, expected), (in_pieces, found)] = [false, true].map(|is_paced| {
        let mut rig = Rig::setting_out(is_paced, &[]);
        let frames = rig.frames_until_garden();
        let in_garden = |notice| match notice {
            Notice::Event { bundle, event } if &*bundle == "garden" => Some(event),
            _ => None,
        };
        let events = Vec::from_iter(rig.send("hum", 1.0).play(1.0).notices.drain(..).filter_map(in_garden));
        (frames, events)
    });
    assert_eq!((at_once, in_pieces), (1, 6));
    assert!(!expected.is_empty());
    assert_eq!(found, expected);
}

#[test]
fn the_old_scene_plays_while_the_next_is_opened_and_after_that_is_given_up() {
    let mut rig = Rig::setting_out(true, &[]);
    assert_eq!(rig.frame(0.05).tap(25.0, 75.0).take(), ["rung 7"]);
    rig.game.stay();
    assert_eq!(rig.play(1.0).tap(25.0, 75.0).take(), ["rung 7"]);
}

#[test]
fn art_that_comes_or_is_replaced_in_any_frame_of_the_opening_is_shown() {
    let mut plain = Rig::setting_out(false, &[]);
    plain.frames_until_garden();
    for frames in 0..6 {
        let mut rig = Rig::setting_out(true, &["art/green.svg"]);
        (0..frames).for_each(|_| _ = rig.frame(0.05));
        rig.slow.clear();
        rig.frames_until_garden();
        assert_eq!(rig.lawn(), plain.lawn(), "after {frames} frames");

        let mut rig = Rig::setting_out(true, &[]);
        (0..frames).for_each(|_| _ = rig.frame(0.05));
        let Asset::Image(red) = rig.game.asset("home", "art/red.svg").unwrap().clone() else { panic!() };
        rig.game.replace("garden", "art/green.svg", Asset::Image(red.clone())).unwrap();
        rig.frames_until_garden();
        assert_eq!(rig.lawn(), &*red, "after {frames} frames");
    }
}
