//! Random games, and the two properties that every one must have. The Rhai plugin's tests use this file too.
//!
//! A game names a script `Driver` on its hero and `Spark` on a prefab; each test binary supplies them.
//! `MYRIO_SOAK=20` plays twenty times as many games.

use crate::support::*;
use myrio_runtime::asset::{Clip, Interpolation, SceneAsset, Track};
use myrio_runtime::glam::DVec3;
use myrio_runtime::graph::{GraphDef, LayerDef, LinkDef, MotionDef, Repeat, StateDef};
use myrio_runtime::{Bundle, Event, EventKind, Flicks, Input, Registry, Value, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::RefCell;

const LENGTH: Flicks = Flicks(Flicks::SECOND.0 * 4);
const STATES: usize = 5;
const CLIPS: usize = 4;

#[derive(Clone, Debug)]
pub struct Game {
    bundle: Bundle,
    inputs: Vec<(Flicks, Input)>,
    seed: u64,
}

/// Mostly round, so that things often fall on one instant.
fn up_to(most: f64) -> impl Strategy<Value = f64> {
    prop_oneof![3 => (0..=20).prop_map(move |part| most * f64::from(part) / 20.0), 1 => 0.0..most]
}

fn any_fade() -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), up_to(0.5), up_to(3.0)]
}

fn any_state_name() -> impl Strategy<Value = String> {
    (0..STATES).prop_map(|index| format!("S{index}"))
}

fn any_clip() -> impl Strategy<Value = Clip> {
    let length = prop_oneof![1 => Just(0.0), 6 => up_to(1.0).prop_map(|length| length + 0.1)];
    (length, vec(up_to(1.0), 0..3), any::<[bool; 6]>(), -9.0..9.0).prop_map(
        |(length, events, keeps, to): (f64, _, _, f64)| {
            let events: Vec<_> = events.iter().zip(["tap", "step"]).map(|(at, name)| (at * length, name)).collect();
            let on = |id: &str, track| Track { entity: Some(id.into()), ..track };
            let tracks = [
                track("Transform.position.y", [(0.0, 1.0), (length, to)]),
                track("Transform.position", [(0.0, DVec3::ZERO), (length, DVec3::splat(to))]),
                Track { interpolation: Interpolation::Cubic, ..track("Sprite.color.a", [(0.0, 0.0), (length, to)]) },
                track("Sprite.flip_x", [(0.0, true), (length / 2.0, false)]),
                on("prop", track("Transform.rotation.z", [(0.0, to), (length, 0.0)])),
                on("land", track("Terrain.speed", [(0.0, 300.0), (length, 400.0 + 30.0 * to)])),
            ];
            let keeps = [keeps[0], !keeps[0] && keeps[1], keeps[2], keeps[3], keeps[4], keeps[5] && to > 6.0];
            clip(length, &events, tracks.into_iter().zip(keeps).filter_map(|(track, keep)| keep.then_some(track)))
        },
    )
}

fn any_layer(prefix: &'static str) -> impl Strategy<Value = LayerDef> {
    let speed = prop_oneof![3 => Just(1.0), 3 => up_to(3.0), 1 => Just(0.0)];
    let repeat = prop_oneof![Just(Repeat::Forever), (1..3u32).prop_map(Repeat::Times)];
    let states = vec((proptest::option::weighted(0.8, 0..CLIPS), speed, repeat), STATES);
    let when = select(&["", "", "go", "hit", "a", "!a", "n > 1", "go && !b", "hit || (n <= 1 && b)"][..]);
    let at = proptest::option::of(prop_oneof![Just(1.0), up_to(0.9).prop_map(|at| at + 0.05)]);
    let links = vec((0..=STATES, 0..STATES, when, at, any_fade(), proptest::bool::weighted(0.85)), 2..12);
    (states, links).prop_map(move |(states, links)| {
        let name = |index| if index == STATES { "*".to_owned() } else { format!("{prefix}{index}") };
        let states = states.into_iter().enumerate().map(|(index, (clip, speed, repeat))| StateDef {
            name: name(index).into(),
            motion: clip.map(|clip| MotionDef::Clip(format!("clip{clip}").into())),
            speed,
            repeat,
            ..StateDef::default()
        });
        let links = links.into_iter().map(|(from, to, when, at, fade, interruptible)| LinkDef {
            at,
            fade,
            interruptible,
            ..link(&name(from), &name(to), when)
        });
        layer(states, links)
    })
}

fn any_graph() -> impl Strategy<Value = GraphDef> {
    (any_layer("S"), proptest::option::of(any_layer("T")))
        .prop_map(|(base, upper)| graph([base].into_iter().chain(upper)))
}

fn any_block() -> impl Strategy<Value = SceneAsset> {
    (up_to(400.0), vec((up_to(1.0), any_state_name(), any_fade()), 0..3)).prop_map(|(extra, detectors)| {
        let width = 200.0 + extra;
        let detectors = detectors.into_iter().enumerate().map(|(index, (at, play, fade))| {
            let detector = component!(Detector, play: play, fade: fade, z: at);
            entity(&format!("d{index}")).under("block").at(at * width, 0.0, 0.0).with(detector)
        });
        let flag = entity("flag").under("block").with(component!(Animator, graph: "flicker"));
        scene([entity("block").with(component!(Block, width: width)), flag].into_iter().chain(detectors))
    })
}

fn any_input() -> impl Strategy<Value = Input> {
    let actor = || select(&["hero", "hero", "twin"][..]);
    let set =
        |id: &str, variable: &str, value: Value| Input::Set { entity: id.into(), variable: variable.into(), value };
    let field = |id: &str, field: &str, value: Value| Input::SetField { entity: id.into(), field: field.into(), value };
    prop_oneof![
        4 => (actor(), select(&["go", "hit"][..]))
            .prop_map(|(id, trigger)| Input::Fire { entity: id.into(), trigger: trigger.into() }),
        3 => (actor(), select(&["a", "b"][..]), any::<bool>()).prop_map(move |(id, name, to)| set(id, name, to.into())),
        2 => (actor(), 0..3i64).prop_map(move |(id, to)| set(id, "n", to.into())),
        3 => (actor(), any_state_name(), any_fade())
            .prop_map(|(id, state, seconds)| Input::CrossFade { entity: id.into(), state: state.into(), seconds }),
        1 => up_to(900.0).prop_map(move |speed| field("land", "Terrain.speed", speed.into())),
        1 => select(&["day", "night"][..]).prop_map(move |theme| field("land", "Terrain.theme", theme.into())),
        1 => (actor(), up_to(5.0)).prop_map(move |(id, y)| field(id, "Transform.position.y", y.into())),
        1 => any_state_name().prop_map(move |state| field("twin", "Animator.start", state.into())),
        2 => (0..3i64).prop_map(|value| Input::Send { name: "poke".into(), value: value.into() }),
    ]
}

fn any_game() -> impl Strategy<Value = Game> {
    let content = (any_graph(), vec(any_clip(), CLIPS), any_block(), any_block());
    let settings = (up_to(900.0), any::<bool>(), proptest::bool::weighted(0.75), select(&[60, 60, 11][..]));
    let inputs = vec((up_to(LENGTH.seconds()).prop_map(seconds), any_input()), 0..30);
    (content, settings, inputs, any::<u64>()).prop_map(|(content, settings, inputs, seed)| {
        let ((states, clips, first, second), (speed, carry, is_scripted, tick_rate)) = (content, settings);
        let actor = |id| entity(id).with(component!(Sprite)).with(component!(Animator, graph: "graph"));
        let themes = themes(&[("day", &["first", "second"]), ("night", &["second"])]);
        let terrain =
            component!(Terrain, camera: "eye", actor: "hero", speed: speed, carry_actor: carry, themes: themes);
        let hero = if is_scripted { actor("hero").with(component!(Driver)) } else { actor("hero") };
        let spark = entity("spark").with(component!(Animator, graph: "flicker")).with(component!(Spark));
        let mut bundle = bundle([entity("eye"), hero, actor("twin"), entity("prop"), entity("land").with(terrain)])
            .with("graph", states)
            .with("first", first)
            .with("second", second)
            .with("spark", scene([spark]))
            .with("flicker", graph([layer([looping("On", "flame")], [])]))
            .with("flame", clip(0.7, &[(0.35, "crackle")], [track("Transform.scale.x", [(0.0, 1.0), (0.7, 2.0)])]));
        for (index, clip) in clips.into_iter().enumerate() {
            bundle = bundle.with(&format!("clip{index}"), clip);
        }
        bundle.settings.tick_rate = tick_rate;
        Game { bundle, inputs, seed }
    })
}

/// What a test binary adds to each game.
pub struct Scripts {
    pub registry: Registry,
    pub add_to: fn(Bundle) -> Bundle,
    pub cases: u32,
}

/// Plays up to each of these times in turn.
fn play_to(world: &mut World, times: impl IntoIterator<Item = Flicks>) -> Vec<Event> {
    times.into_iter().flat_map(|time| world.step(time - world.time()).to_vec()).collect()
}

fn any_time() -> impl Strategy<Value = Flicks> {
    up_to(LENGTH.seconds()).prop_map(seconds)
}

fn assert_same(found: (&[Event], &World), expected: (&[Event], &World), how: &str) {
    let differs = (0..found.0.len().max(expected.0.len())).find(|&index| found.0.get(index) != expected.0.get(index));
    assert_eq!(differs.map(|index| (found.0.get(index), expected.0.get(index))), None, "{how}");
    assert!(found.1.save() == expected.1.save(), "the saved worlds differ: {how}");
}

impl Scripts {
    fn fresh(&self, game: &Game) -> World {
        World::new(&(self.add_to)(game.bundle.clone()), &self.registry).unwrap()
    }

    fn begin(&self, game: &Game) -> World {
        let mut world = self.fresh(game);
        world.set_seed(game.seed);
        game.inputs.iter().for_each(|(time, input)| world.schedule(*time, input.clone()));
        world
    }

    /// `check` is given each game as played in one step.
    fn for_each_game<S: Strategy>(&self, extra: S, check: impl Fn(&Game, S::Value, (&[Event], &World))) {
        let config = Config {
            cases: self.cases * std::env::var("MYRIO_SOAK").map_or(1, |factor| factor.parse().unwrap()),
            rng_seed: RngSeed::Fixed(1824),
            failure_persistence: None,
            max_shrink_iters: 20,
            ..Config::default()
        };
        let seen = RefCell::new(Vec::new());
        let outcome = TestRunner::new(config).run(&(any_game(), extra), |(game, extra)| {
            let mut world = self.begin(&game);
            let events = play_to(&mut world, [LENGTH]);
            let failure = events.iter().find(|event| event.kind == EventKind::Error && &*event.name != "endless-loop");
            assert_eq!(failure, None);
            seen.borrow_mut().extend(events.iter().map(|event| event.kind));
            check(&game, extra, (&events, &world));
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
        for kind in [EventKind::Exit, EventKind::Finished, EventKind::Clip, EventKind::Detector, EventKind::Message] {
            assert!(seen.borrow().contains(&kind), "no game had a {kind:?} event");
        }
    }

    pub fn check_that_step_size_changes_nothing(&self) {
        self.for_each_game(vec(any_time(), 1..40), |game, mut cuts, expected| {
            cuts.sort();
            let frames =
                |fps| (0..).map(|frame| Flicks::of_frame(frame, fps)).take_while(|time| *time < LENGTH).collect();
            let rates = [0.4, 10.0, 60.0, 144.0].map(|fps| (format!("{fps} fps"), frames(fps)));
            for (how, times) in rates.into_iter().chain([("random steps".into(), cuts)]) {
                let mut world = self.begin(game);
                let events = play_to(&mut world, times.into_iter().chain([LENGTH]));
                assert_same((&events, &world), expected, &how);
            }
        });
    }

    pub fn check_that_a_restored_world_plays_on_the_same(&self) {
        self.for_each_game(proptest::option::weighted(0.9, any_time()), |game, moment, expected| {
            let mut first = self.begin(game);
            let mut events = play_to(&mut first, moment);
            let (saved, mut second) = (first.save(), self.fresh(game));
            second.restore(&saved).unwrap();
            assert!(second.save() == saved, "restoring changed the world");
            events.extend(play_to(&mut second, [LENGTH]));
            assert_same((&events, &second), expected, "after restoring");
        });
    }
}
