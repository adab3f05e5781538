//! Random games, and the properties that every one must have. The Rhai plugin's tests use this file too.
//!
//! A game names a script `Driver` on its hero and `Spark` on a prefab; each test binary supplies them.
//! `MYRIO_SOAK=20` plays twenty times as many games.

use crate::support::*;
use myrio_runtime::asset::{Clip, Interpolation, ModelAsset, SceneAsset, Track};
use myrio_runtime::glam::{DVec2, DVec3, Mat4, Quat, Vec3, Vec4};
use myrio_runtime::graph::{
    FadeCurve, GraphDef, LayerBlend, LayerDef, LinkDef, Mix, MixPart, MotionDef, Repeat, RootMotion, StateDef,
};
use myrio_runtime::pose::{Rig, Target};
use myrio_runtime::recording::Recording;
use myrio_runtime::{Action, Bundle, Event, EventKind, FieldType, Flicks, Input, Name, Registry, Value, World};
use myrio_runtime::{Schedule, ScheduledItem};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::{cell::RefCell, collections::BTreeSet};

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

fn rig() -> Rig {
    rig_of(&[("Root", None, Vec3::ZERO), ("Arm", Some(0), Vec3::Y)], Mat4::IDENTITY)
}

fn any_action() -> impl Strategy<Value = Action> {
    let own = Name::default;
    let set = move |variable: &str, value: Value| Action::Set { entity: own(), variable: variable.into(), value };
    prop_oneof![
        any::<bool>().prop_map(move |to| set("a", to.into())),
        any_number().prop_map(move |to| set("n", to.into())),
        Just(Action::Fire { entity: "twin".into(), trigger: "hit".into() }),
        Just(Action::Tell { entity: own(), name: "told".into(), value: Value::None }),
        Just(Action::Hide { entity: "prop".into() }),
        up_to(900.0).prop_map(|speed| Action::SetField {
            entity: "land".into(),
            field: "Terrain.speed".into(),
            value: speed.into()
        }),
    ]
}

fn any_actions() -> impl Strategy<Value = Vec<Action>> {
    proptest::option::weighted(0.2, any_action()).prop_map(Vec::from_iter)
}

fn any_number() -> impl Strategy<Value = f64> {
    prop_oneof![select(&[-1.0, 0.0, 1.0, 2.0][..]), -2.0..3.0]
}

fn any_variable() -> impl Strategy<Value = Name> {
    select(&["", "", "", "n", "n", "a"][..]).prop_map(Name::from)
}

/// With a range, markers and actions.
fn any_clip() -> impl Strategy<Value = Clip> {
    let range = proptest::option::of((up_to(0.5), up_to(0.4)));
    let markers = (select(&[0, 2, 2, 4][..]), up_to(0.9), 0..2usize);
    (any_keyed_clip(), range, markers, any_actions()).prop_map(|(mut clip, range, (count, shift, first), actions)| {
        let length = clip.length.seconds();
        clip.events.iter_mut().take(1).for_each(|event| event.actions.clone_from(&actions));
        if length > 0.0 {
            let at = |fraction: f64| seconds(fraction * length).min(clip.length);
            clip.ranges.extend(range.map(|(begin, more)| (at(begin), at(begin + 0.1 + more), "window".into())));
            let marker =
                |index: usize| (at((index as f64 + shift) / count as f64), ["L", "R"][(index + first) % 2].into());
            clip.markers = (0..count).map(marker).collect();
        }
        clip
    })
}

fn any_keyed_clip() -> impl Strategy<Value = Clip> {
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
            let tracks = tracks.into_iter().zip(keeps).filter_map(|(track, keep)| keep.then_some(track));
            let way = [Vec4::ZERO, Vec4::new(to as f32, 0.0, 1.0, 0.0)];
            let turn = [0.0, to as f32 / 9.0].map(|angle| Vec4::from(Quat::from_rotation_y(angle)));
            let curves = [(Target::Translation(0), &way[..]), (Target::Rotation(0), &turn[..])];
            let joints = (length > 0.0).then(|| joint_clip(&rig(), length, &curves).joints).flatten();
            Clip { joints, ..clip(length, &events, tracks) }
        },
    )
}

fn any_motion() -> impl Strategy<Value = MotionDef> {
    let one_clip = (0..CLIPS).prop_map(|clip| MotionDef::Clip(format!("clip{clip}").into()));
    one_clip.prop_recursive(2, 6, 3, |inner| {
        let (by, x, y) = ("n".into(), "n".into(), "a".into());
        let mix = select(vec![Mix::Blend1d { by }, Mix::Blend2d { x, y }, Mix::Direct, Mix::Random]);
        (mix, vec((inner, up_to(0.9), any_variable()), 1..4)).prop_map(|(mix, parts)| {
            let part = |(index, (motion, weight, weight_by)): (usize, (_, f64, _))| MixPart {
                motion: Some(motion),
                at: DVec2::new(index as f64, (index % 2) as f64),
                weight: weight + 0.05,
                weight_by,
            };
            MotionDef::Mix(mix, parts.into_iter().enumerate().map(part).collect())
        })
    })
}

/// It has no name yet.
fn any_state() -> impl Strategy<Value = StateDef> {
    let speed = prop_oneof![4 => Just(1.0), 3 => up_to(3.0), 1 => Just(0.0), 2 => up_to(2.0).prop_map(|speed| -speed)];
    let repeat = prop_oneof![Just(Repeat::Forever), (1..3u32).prop_map(Repeat::Times)];
    let root_motion = select(&[RootMotion::Off, RootMotion::Off, RootMotion::Move, RootMotion::MoveAndTurn][..]);
    let motion = proptest::option::weighted(0.8, any_motion());
    (motion, speed, any_variable(), repeat, root_motion, any_actions(), any_actions()).prop_map(
        |(motion, speed, speed_by, repeat, root_motion, on_enter, on_exit)| StateDef {
            motion,
            speed,
            speed_by,
            repeat,
            root_motion,
            on_enter,
            on_exit,
            ..StateDef::default()
        },
    )
}

/// Among `count` states, whose names are `prefix` and a number.
fn any_link(prefix: &'static str, count: usize) -> impl Strategy<Value = LinkDef> {
    let name = move || (0..count).prop_map(move |index| Name::from(format!("{prefix}{index}")));
    let from = prop_oneof![4 => vec(name(), 1), 1 => vec(name(), 2..4), 1 => Just(vec![Name::from("*")])];
    let when = select(&["", "", "go", "hit", "a", "!a", "n > 1", "go && !b", "hit || (n <= 1 && b)"][..]);
    let at = proptest::option::of(prop_oneof![Just(1.0), up_to(0.9).prop_map(|at| at + 0.05)]);
    let curve = select(&[FadeCurve::Linear, FadeCurve::Smooth, FadeCurve::Bezier([0.3, 0.0, 0.2, 1.0])][..]);
    let phase = prop_oneof![2 => Just((false, 0.0)), 2 => Just((true, 0.0)), 1 => (Just(false), up_to(0.9))];
    let flags = (proptest::bool::weighted(0.85), proptest::bool::weighted(0.15));
    (from, name(), when, at, any_fade(), curve, phase, flags).prop_map(
        |(from, to, when, at, fade, curve, (sync, offset), (interruptible, end_with_clip))| {
            let when = when.to_owned();
            LinkDef { from, to, when, at, fade, curve, end_with_clip, offset, sync, interruptible }
        },
    )
}

fn named(prefix: &str, states: Vec<StateDef>) -> impl Iterator<Item = StateDef> {
    states
        .into_iter()
        .enumerate()
        .map(move |(index, state)| StateDef { name: format!("{prefix}{index}").into(), ..state })
}

/// No link leaves its last state, so that one with an `at` can leave the sub-graph.
fn any_sub_graph(inner: impl Strategy<Value = StateDef>) -> impl Strategy<Value = StateDef> {
    (vec(inner, 3), vec(any_link("I", 3), 0..4), any_actions()).prop_map(|(states, mut links, on_exit)| {
        links.retain(|link| !link.from.contains(&"I2".into()));
        StateDef { on_exit, ..group("", named("I", states), links) }
    })
}

fn any_layer(prefix: &'static str) -> impl Strategy<Value = LayerDef> {
    let inner = prop_oneof![5 => any_state(), 1 => any_sub_graph(any_state())];
    let states = vec(prop_oneof![4 => any_state(), 1 => any_sub_graph(inner)], STATES);
    let blend =
        select(&[LayerBlend::Override, LayerBlend::Override, LayerBlend::Additive, LayerBlend::AdditiveFromRest][..]);
    let mask = select(vec![Vec::new(), Vec::new(), vec![(Name::from("Arm"), 0.5)]]);
    let joining = (select(&[1.0, 1.0, 0.5][..]), any_variable(), blend, mask);
    (states, vec(any_link(prefix, STATES), 2..12), joining).prop_map(
        move |(states, links, (weight, weight_by, blend, mask))| LayerDef {
            weight,
            weight_by,
            blend,
            mask,
            ..layer(named(prefix, states), links)
        },
    )
}

fn any_graph() -> impl Strategy<Value = GraphDef> {
    (any_layer("S"), proptest::option::of(any_layer("T")))
        .prop_map(|(base, upper)| graph([base].into_iter().chain(upper)))
}

fn any_block() -> impl Strategy<Value = SceneAsset> {
    (up_to(400.0), vec((up_to(1.0), any_state_name(), any_fade(), any_actions()), 0..3)).prop_map(
        |(extra, detectors)| {
            let width = 200.0 + extra;
            let detectors = detectors.into_iter().enumerate().map(|(index, (at, play, fade, actions))| {
                let (when, protect) = (["", "n > 0 || round == 2"][index % 2], at < 0.3);
                let detector = component!(Detector, play: play, fade: fade, z: at, actions: actions.to_value(),
                    when: when, protect: protect, slot: "flag", appear: fade, hide: fade + 0.5);
                entity(&format!("d{index}")).under("block").at(at * width, 0.0, 0.0).with(detector)
            });
            let flag = entity("flag").under("block").with(component!(Animator, graph: "flicker"));
            scene([entity("block").with(component!(Block, width: width)), flag].into_iter().chain(detectors))
        },
    )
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
        6 => (actor(), any_number()).prop_map(move |(id, to)| set(id, "n", to.into())),
        2 => (actor(), any_state_name()).prop_map(|(id, state)| Input::Travel { entity: id.into(), state: state.into() }),
        1 => (actor(), 0..CLIPS).prop_map(move |(id, clip)| {
            field(id, "Animator.clips", Value::Map(vec![("clip0".into(), format!("clip{clip}").into())]))
        }),
        3 => (actor(), any_state_name(), any_fade())
            .prop_map(|(id, state, seconds)| Input::CrossFade { entity: id.into(), state: state.into(), seconds }),
        1 => up_to(900.0).prop_map(move |speed| field("land", "Terrain.speed", speed.into())),
        1 => select(&["day", "night"][..]).prop_map(move |theme| field("land", "Terrain.theme", theme.into())),
        1 => (actor(), up_to(5.0)).prop_map(move |(id, y)| field(id, "Transform.position.y", y.into())),
        1 => any_state_name().prop_map(move |state| field("twin", "Animator.start", state.into())),
        1 => up_to(12.0).prop_map(|now| {
            let item = |index: i32| {
                let kind = if index % 3 == 0 { "egg" } else { "bag" }.into();
                ScheduledItem { id: index.to_string().into(), time: index.into(), kind, ..ScheduledItem::default() }
            };
            Input::Schedule(Schedule { start: 1.0, end: 14.0, now, items: (0..12).map(item).collect() })
        }),
        2 => (0..3i64).prop_map(|value| Input::Send { name: "poke".into(), value: value.into() }),
    ]
}

fn any_game() -> impl Strategy<Value = Game> {
    let content = (any_graph(), vec(any_clip(), CLIPS), any_block(), any_block());
    let settings = (up_to(900.0), any::<bool>(), proptest::bool::weighted(0.75), select(&[60, 60, 11][..]));
    let inputs = vec((any_time(), any_input()), 0..40);
    (content, settings, inputs, any::<u64>()).prop_map(|(content, settings, inputs, seed)| {
        let ((states, clips, first, second), (speed, carry, is_scripted, tick_rate)) = (content, settings);
        let actor = |id| {
            let body = entity(id).with(component!(Sprite)).with(component!(Model, file: "body"));
            body.with(component!(Animator, graph: "graph"))
        };
        let themes = themes(&[("day", &["first", "second"]), ("night", &["second"])]);
        let items = Value::Map(vec![("bag".into(), "bag".into())]);
        let terrain =
            component!(Terrain, camera: "eye", actor: "hero", speed: speed, carry_actor: carry, hide_actor: !carry, themes: themes, items: items);
        let hero = if is_scripted { actor("hero").with(component!(Driver)) } else { actor("hero") };
        let spark = entity("spark").with(component!(Animator, graph: "flicker")).with(component!(Spark));
        let mut bundle = bundle([entity("eye"), hero, actor("twin"), entity("prop"), entity("land").with(terrain)])
            .with("graph", states)
            .with("body", ModelAsset { rig: rig(), ..ModelAsset::default() })
            .with("first", first)
            .with("second", second)
            .with("bag", scene([entity("bag").with(component!(Animator, graph: "bag graph"))]))
            .with("bag graph", graph([layer(["appear", "idle", "hide"].map(|state| looping(state, "flame")), [])]))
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

/// Every name's `enter` and `exit` alternate, and so do its `begin` and `end`. A state plays only inside its sub-graph.
fn assert_paired(events: &[Event]) {
    let mut open = BTreeSet::new();
    for event in events {
        let (entity, name) = (event.entity, &*event.name);
        let is_inside = name.rsplit_once('/').is_none_or(|(group, _)| open.contains(&(entity, group)));
        let is_in_order = match event.kind {
            EventKind::Enter | EventKind::Begin => is_inside && open.insert((entity, name)),
            EventKind::Exit | EventKind::End => is_inside && open.remove(&(entity, name)),
            EventKind::Finished => open.contains(&(entity, name)),
            _ => true,
        };
        assert!(is_in_order, "{event} is out of order");
    }
}

fn assert_is_finite(world: &World, id: &str) {
    let actor = world.the(id);
    assert!(
        world.world_from_local(actor).is_finite() && world.pose(actor).unwrap().1.joints.iter().all(Mat4::is_finite)
    );
    for layer in world.status(actor) {
        assert!((0.0..=1.0).contains(&layer.current.progress), "{layer:?}");
    }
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
            let is_foreseen =
                |event: &Event| &*event.name == "endless-loop" || event.value.to_string().contains("no links lead");
            assert_eq!(events.iter().find(|event| event.kind == EventKind::Error && !is_foreseen(event)), None);
            assert_paired(&events);
            ["hero", "twin"].into_iter().for_each(|id| assert_is_finite(&world, id));
            seen.borrow_mut().extend(events.iter().map(|event| event.kind));
            // A game that keeps running into endless loops is too slow to play again and again.
            if events.len() < 50_000 {
                check(&game, extra, (&events, &world));
            }
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{failure}"));
        use EventKind::{Clip, Detector, End, Exit, Finished, Message};
        for kind in [Exit, Finished, Clip, End, Detector, Message] {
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
            moment.filter(|moment| moment.0 > 1).into_iter().for_each(|moment| self.check_seeking(game, moment));
        });
    }

    /// At `moment`, the graph is swapped for one without its last layer's first link.
    fn check_seeking(&self, game: &Game, moment: Flicks) {
        let mut recording = Recording::new(self.begin(game), Recording::DEFAULT_BUDGET);
        let mut edited = GraphDef::clone(recording.world().assets().load::<GraphDef>("graph").unwrap().1);
        edited.layers.last_mut().unwrap().machine.links.remove(0);
        let mut moments = Vec::new();
        for time in [Flicks(moment.0 / 2), moment, moment + seconds(0.7)] {
            recording.step(time - recording.world().time());
            if time == moment {
                recording.replace_assets(vec![("graph".into(), edited.clone().into())]);
            }
            moments.push((time, recording.world().save()));
        }
        for (time, saved) in moments.iter().rev() {
            recording.seek(*time).unwrap();
            assert!(recording.world().save() == *saved, "seeking to {time:?} gave another world");
        }
    }
}
