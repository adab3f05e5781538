use super::Rig;
use crate::support::Folder;
use myrio_player::{CachePolicy, Device, Notice, Options, Visit};
use myrio_runtime::asset::{Asset, ImageAsset};
use myrio_runtime::components::Tier;
use myrio_runtime::{GameState, Input, Value, draw::DrawList};

#[test]
fn play_waits_for_required_art_and_goes_on_without_optional_art() {
    let mut rig = Rig::new(Options::default());
    (rig.slow, rig.missing) = (vec!["art/red.svg", "beep.wav"], vec!["art/yellow.svg"]);
    rig.go("home").play(1.0);
    let loaded = rig
        .notices
        .iter()
        .filter_map(|it| if let Notice::Progress { loaded, total, .. } = it { Some(total - loaded) } else { None });
    let left: Vec<_> = loaded.collect();
    assert!(
        left.is_sorted_by(|before, after| before >= after)
            && left.last() == Some(&rig.manifest.assets["art/red.svg"].files[0].1)
    );
    assert!(rig.take().is_empty() && rig.game.scene().is_none());
    rig.slow.remove(0);
    assert_eq!(rig.play(1.0).take(), ["entered home", "lacks art/yellow.svg"]);
}

#[test]
fn a_cover_loops_until_the_next_scene_is_ready_and_the_old_one_is_then_let_go() {
    let mut rig = Rig::at_home();
    rig.slow = vec!["art/green.svg"];
    assert_eq!(rig.tap(75.0, 75.0).play(3.0).take(), ["cover Start", "cover Loop"]);
    assert!(rig.tap(25.0, 75.0).take().is_empty() && rig.game.worlds().count() == 2, "a covered scene takes no taps");
    assert_eq!(rig.holders("art/white.svg"), ["scene home", "next garden"]);
    rig.slow.clear();
    assert_eq!(rig.play(2.0).take(), ["entered garden", "cover End", "cover Removed"]);
    assert!(rig.holders("art/red.svg").is_empty() && rig.game.worlds().count() == 1);
}

#[test]
fn a_scene_that_is_ready_early_waits_until_the_screen_is_covered() {
    let mut rig = Rig::at_home();
    rig.game.load("garden").unwrap();
    assert_eq!(rig.play(0.2).take(), ["loaded garden"]);
    assert_eq!(rig.go("garden").play(0.4).take(), ["cover Start"]);
    assert_eq!(rig.play(0.2).take()[..2], ["cover Loop", "entered garden"]);
}

#[test]
fn a_load_that_fails_or_is_given_up_leaves_the_old_scene_working_and_can_be_tried_again() {
    for broken in ["garden.scene.ron", "art/green.svg"] {
        let mut rig = Rig::at_home();
        rig.missing = vec![broken];
        let said = rig.go("garden").play(2.0).take();
        assert!(said.contains(&"failed garden".into()) && said.ends_with(&["cover Removed".into()]), "{said:?}");
        assert_eq!(rig.tap(25.0, 75.0).take(), ["rung 7"]);
        (rig.missing, rig.slow) = (vec![], vec![broken]);
        rig.go("garden").play(1.0).game.stay();
        assert!(rig.play(2.0).held.is_empty() && rig.game.scene().is_some_and(|scene| &**scene == "home"));
        rig.slow.clear();
        assert!(rig.go("garden").play(2.0).take().contains(&"entered garden".into()));
    }
    assert!(Rig::at_home().game.go(Visit::to("gardn")).unwrap_err().to_string().contains("did you mean \"garden\""));
}

#[test]
fn a_cover_that_is_broken_or_never_ends_does_not_hold_the_game() {
    for (old, new, seconds, said) in
        [("\"End\"", "\"Finish\"", 0.5, "lacks curtain"), (", repeat: Times(1)", "", 12.0, "cover Removed")]
    {
        let folder = Folder::arcade();
        folder.replace("curtain.graph.ron", old, new);
        let told = Rig::of(folder, Options::default()).go("home").play(0.5).go("garden").play(seconds).take();
        assert!(told.contains(&said.into()) && told.contains(&"entered garden".into()), "{told:?}");
    }
}

#[test]
fn the_last_scene_is_kept_only_where_the_policy_allows() {
    let cache =
        CachePolicy { enabled: true, blacklist: vec!["Redmi 5".into()], least_score: 50.0, ..CachePolicy::default() };
    let fine = || Device { name: "Pixel".into(), score: Some(50.0), free_megabytes: Some(200.0), is_32_bit: false };
    assert!(cache.keeps(&fine(), Tier::Middle) && cache.keeps(&Device::default(), Tier::High));
    assert!(!cache.keeps(&fine(), Tier::Low) && !CachePolicy::default().keeps(&fine(), Tier::High));
    let poor = [
        Device { name: "Mozilla (REDMI 5A)".into(), ..fine() },
        Device { is_32_bit: true, ..fine() },
        Device { score: Some(49.0), ..fine() },
        Device { free_megabytes: Some(199.0), ..fine() },
    ];
    assert!(poor.iter().all(|device| !cache.keeps(device, Tier::High)));

    let mut rig = Rig::new(Options { cache, device: fine(), ..Options::default() });
    rig.go("home").play(5.0).go("garden").play(2.0).send("earn", 3).take();
    assert_eq!(rig.holders("art/red.svg"), ["kept home"]);
    rig.slow = vec!["art/red.svg"];
    assert!(rig.go("home").play(2.0).take().contains(&r#"saw ["coins", 3]"#.into()) && rig.seconds() > 6.0);
    rig.game.set_device(poor[3].clone());
    assert!(rig.holders("art/green.svg").is_empty());
}

#[test]
fn the_store_is_shared_both_ways_and_outlives_a_scene() {
    let mut rig = Rig::at_home();
    for coins in [1, 2, 2] {
        rig.game.input(Input::Store { key: "coins".into(), value: coins.into() }).unwrap();
    }
    assert_eq!(rig.frame(0.0).take(), ["coins = 1", "coins = 2", r#"saw ["coins", 1]"#, r#"saw ["coins", 2]"#]);
    rig.go("garden").play(2.0).take();
    assert_eq!(rig.send("earn", 5).take(), [r#"saw ["coins", 7]"#, "coins = 7"]);
    assert_eq!((rig.game.stored("coins"), rig.game.stored("gems")), (7.into(), Value::None));
}

#[test]
fn a_value_that_is_stored_just_as_a_scene_comes_on_is_not_undone() {
    let (mut rig, coins) =
        (Rig::new(Options::default()), |count: i32| Input::Store { key: "coins".into(), value: count.into() });
    rig.game.input(coins(5)).unwrap();
    rig.go("home");
    while rig.frame(0.01).game.scene().is_none() {}
    rig.game.input(coins(9)).unwrap();
    assert_eq!(rig.send("earn", 2).game.stored("coins"), 11.into());
}

#[test]
fn resuming_returns_to_the_state_before_and_a_hidden_scene_pauses_or_catches_up() {
    let mut rig = Rig::at_home();
    rig.game.input(Input::State(GameState::Tutorial)).unwrap();
    rig.game.set_paused(true);
    let (paused_at, _) = (rig.seconds(), rig.play(1.0).take());
    for (is_hidden, state) in [(true, "background"), (false, "paused")] {
        rig.game.set_hidden(is_hidden);
        assert_eq!(rig.play(1.0).take(), [state.into(), format!("saw \"{state}\"")]);
    }
    rig.game.set_paused(false);
    assert_eq!((rig.game.state(), rig.seconds()), (GameState::Tutorial, paused_at));
    assert!((rig.frame(100.0).seconds() - paused_at - 0.25).abs() < 1e-9);
    assert_eq!(rig.send("lose", 0).game.state(), GameState::Over);

    let before = rig.go("garden").play(2.0).seconds();
    rig.game.set_hidden(true);
    assert_eq!((rig.frame(40.0).seconds(), rig.game.world().unwrap().game_state()), (before, GameState::Background));
    rig.game.set_hidden(false);
    assert!((rig.frame(60.0).play(1.0).seconds() - before - 101.0).abs() < 1e-9);
}

#[test]
fn an_effect_is_left_out_by_its_tier_or_its_name() {
    let sprites = |rig: &Rig| {
        let mut list = DrawList::default();
        list.build(rig.game.world().unwrap(), 2.0);
        list.sprites_of(0).count()
    };
    let mut rig = Rig::at_home();
    for (on, count) in [(false, 3), (true, 4)] {
        rig.game.input(Input::Effect { name: "glow".into(), on }).unwrap();
        assert_eq!([sprites(rig.frame(0.0)), sprites(rig.go("home").play(2.0))], [count; 2]);
    }
    assert_eq!(sprites(Rig::new(Options { tier: Tier::Low, ..Options::default() }).go("home").play(1.0)), 3);
}

#[test]
fn a_bundle_of_prefabs_is_added_to_the_scene_and_an_asset_can_be_replaced_by_key() {
    let mut rig = Rig::at_home();
    for (path, said) in [
        ("prizes/coin.prefab.ron", "in the bundle \"prizes\""),
        ("prize/coin.prefab.ron", "did you mean \"prizes/coin"),
    ] {
        let refusal = rig.game.spawn(path, None).unwrap_err().to_string();
        assert!(refusal.contains(said), "{refusal}");
    }
    let spawns = |rig: &mut Rig| rig.game.world_mut().unwrap().spawn("prizes/coin.prefab.ron", None).is_ok();
    rig.game.load("prizes").unwrap();
    assert!(!spawns(&mut rig) && spawns(rig.play(0.2)) && spawns(rig.go("garden").play(2.0)));
    rig.game.unload("prizes").unwrap();
    let Asset::Image(green) = rig.game.asset("garden", "art\\green.svg").unwrap().clone() else { panic!() };
    rig.game.replace("home", "art/red.svg", ImageAsset { size: (1.0, 1.0).into(), ..(*green).clone() }.into()).unwrap();
    assert!(rig.game.replace("home", "beep.wav", Asset::Image(green.clone())).is_err());
    assert!(!spawns(rig.go("home").play(2.0)));
    assert_eq!(rig.game.world().unwrap().assets().load::<ImageAsset>("art/red.svg").unwrap().1, &green);
}

#[test]
fn destroying_reports_only_what_the_host_still_holds() {
    assert_eq!(Rig::at_home().game.destroy(), []);
    let rig = Rig::at_home();
    let _held = rig.game.asset("home", "art/red.svg").unwrap().clone();
    let alive = rig.game.destroy();
    assert!(matches!(&alive[..], [only] if &*only.path == "art/red.svg" && only.holders == ["host"]), "{alive:?}");
}
