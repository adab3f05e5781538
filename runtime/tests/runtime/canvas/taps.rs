//! Who takes a tap, and when.

use super::*;
use myrio_runtime::canvas::Pointer::{self, Cancel, Drag, Press, Release};
use myrio_runtime::draw::{Brush, Fill, Painter};
use myrio_runtime::glam::Vec2;
use myrio_runtime::{Action, Context, Entity, EventKind, FieldType, Fields, Flicks, Input, Registry, Result, Script};
use proptest::prelude::*;

fn tappable(def: Def) -> Def {
    def.with(component!(Tappable))
}

/// The id of what took it.
fn tap(world: &mut World, x: i32, y: i32) -> String {
    world.tap(xy(x, y)).unwrap();
    world.step(Flicks::ZERO).iter().filter(|event| event.kind == EventKind::Tap).map(|event| &*event.id).collect()
}

fn point(world: &mut World, pointers: impl IntoIterator<Item = Pointer>) -> Vec<String> {
    pointers.into_iter().for_each(|pointer| world.point(pointer).unwrap());
    world.play(0.0)
}

#[test]
fn the_front_tappable_takes_it_and_scenery_lets_it_through() {
    let mut world = bundle([
        tappable(square("near", 150.0, 100.0, 2.0)),
        tappable(square("far", 100.0, 100.0, 1.0)),
        square("part", 0.0, 300.0, 0.0).under("far"),
        square("scenery", 100.0, 100.0, 9.0),
    ])
    .world();
    assert_eq!([60, 120, 190, 210].map(|x| tap(&mut world, x, 100)), ["far", "near", "near", ""]);
    assert_eq!(point(&mut world, [Press(xy(100, 400))]), ["0 tap PART (100, 400)"]);
    world.set_field(world.the("near"), "Tappable.enabled", false).unwrap();
    assert_eq!(tap(&mut world, 120, 100), "far");
    world.set_visible(world.the("far"), false).unwrap();
    assert_eq!([tap(&mut world, 120, 100), tap(&mut world, 100, 400)], ["", ""]);
    assert_mentions(world.tap(xy(f64::NAN, 0)).unwrap_err(), "cannot be at");
}

#[test]
fn masks_faded_groups_and_bars_keep_taps_out() {
    let scene = bundle([
        square("window", 100.0, 100.0, 0.0).with(component!(Group, mask: true)),
        tappable(square("inside", 60.0, 0.0, 0.0).under("window")),
        tappable(square("edge", 375.0, 1000.0, 0.0)),
    ]);
    let mut world = on_screen(scene.clone(), Fit::Bars, Screen::new(100.0, 200.0));
    assert_eq!([80, 130, 170].map(|x| tap(&mut world, x, 100)), ["", "inside", ""]);
    world.set_field(world.the("window"), "Group.opacity", 0.0).unwrap();
    assert_eq!([tap(&mut world, 130, 100), tap(&mut world, 375, 1020)], ["", ""]);
    assert_eq!(tap(&mut on_screen(scene, Fit::Expand, Screen::new(100.0, 200.0)), 375, 1020), "edge");
}

#[test]
fn solids_are_hit_by_their_triangles_and_later_cameras_come_first() {
    let ball = |id, x, z| {
        tappable(entity(id).at(x, 0.0, z).with(component!(Shape, kind: choice("Sphere", [("radius", 2.0.into())]))))
    };
    let mut world = bundle([
        deep_camera("eye"),
        ball("front", 0.0, 1.0),
        ball("back", 2.0, -1.0),
        tappable(square("wall", 0.0, 0.0, -5.0)),
        flat_camera("ui eye", 1000.0).with(component!(Layer, number: 1)),
        tappable(square("hud", 0.0, -100.0, -50.0).with(component!(Layer, number: 1))),
    ])
    .world();
    let taps = [(375, 500), (470, 500), (540, 500), (280, 595), (375, 420)];
    assert_eq!(taps.map(|(x, y)| tap(&mut world, x, y)), ["front", "front", "back", "wall", "hud"]);
    world.set_field(world.the("ui eye"), "Camera.background", "#000").unwrap();
    assert_eq!(tap(&mut world, 375, 500), "");
}

#[derive(Clone, Default, Fields)]
struct Wedge {}

impl Painter for Wedge {
    fn paint(&self, _: &World, _: Entity, brush: &mut Brush) {
        let uvs = [Vec2::ZERO, Vec2::X, Vec2::Y];
        brush
            .triangles(&Fill::default(), &myrio_runtime::draw::Patch::new(&uvs.map(|uv| uv * 100.0), &uvs, &[0, 1, 2]));
    }
}

#[derive(Clone, Default, Fields)]
struct Listener {}

impl Script for Listener {
    fn tap(&mut self, context: &mut Context, at: DVec2) -> Result<()> {
        context.emit("hit", at);
        Ok(())
    }

    fn message(&mut self, context: &mut Context, name: &str, value: &Value) -> Result<()> {
        context.emit(name, value.clone());
        Ok(())
    }
}

#[test]
fn painted_triangles_are_hit_and_scripts_hear_of_hits_and_misses() {
    let mut registry = Registry::new();
    registry.add_painted::<Wedge>(Wedge {}).add_script::<Listener>();
    let wedge = tappable(entity("wedge").with(component!(Wedge)).with(component!(Listener)));
    let mut world = World::new(&bundle([wedge]), &registry).unwrap();
    assert_eq!(point(&mut world, [Press(xy(40, 40))]), ["0 tap WEDGE (40, 40)", "0 message hit (40, 40)"]);
    assert_eq!(point(&mut world, [Press(xy(60, 60))]), ["0 message tap (60, 60)"]);
    assert_eq!([40.0, 60.0].map(|along| world.painted(world.the("wedge")).covers(Vec2::splat(along))), [true, false]);
}

fn button(action: Action) -> Bundle {
    let on_tap = vec![action].to_value();
    bundle([
        square("ok", 100.0, 100.0, 1.0).with(component!(Button, on_tap: on_tap, pressed_scale: 0.5)),
        square("label", 0.0, 0.0, 1.0).under("ok"),
        tappable(square("behind", 100.0, 100.0, 0.0)),
    ])
}

#[test]
fn a_button_counts_only_a_press_that_is_let_go_on_it() {
    let mut world = button(Action::Tell { entity: "".into(), name: "bought".into(), value: Value::None }).world();
    let (edge, off) = (xy(145, 100), xy(300, 100));
    let tapped = ["0 tap LABEL (145, 100)", "0 message bought"];
    assert_eq!(point(&mut world, [Press(edge)]), NO_EVENTS);
    assert_eq!(point(&mut world, [Release(edge)]), tapped);
    assert_eq!(point(&mut world, [Press(edge), Drag(off), Drag(edge), Release(edge), Release(edge)]), tapped);
    assert_eq!(point(&mut world, [Press(edge), Drag(off), Release(off)]), NO_EVENTS);
    assert_eq!(point(&mut world, [Press(off), Drag(edge), Release(edge)]), NO_EVENTS);
    assert_eq!(point(&mut world, [Press(edge), Cancel, Release(edge), Press(edge)]), NO_EVENTS);
    world.set_field(world.the("ok"), "Button.enabled", false).unwrap();
    assert_eq!(point(&mut world, [Release(edge), Press(edge), Release(edge)]), NO_EVENTS);
}

#[test]
fn a_button_and_its_label_look_pressed_or_disabled() {
    let mut world = button(Action::Show { entity: "".into() }).world();
    let look = |world: &World| {
        let [_, face, label] = drawn(world).sheets[0].sprites[..] else { panic!() };
        assert_eq!((face.right, face.color), (label.right, label.color));
        (face.right.x, (face.color[0] * 100.0).round())
    };
    for (pointer, expected) in [(Press(xy(100, 100)), (50.0, 80.0)), (Drag(xy(0, 0)), (100.0, 100.0))] {
        point(&mut world, [pointer]);
        world.restore(&world.save()).unwrap();
        assert_eq!(look(&world), expected);
    }
    world.set_field(world.the("ok"), "Button.enabled", false).unwrap();
    world.play(0.0);
    assert_eq!(look(&world), (100.0, 60.0));
}

#[test]
fn tap_actions_are_checked_before_play() {
    let world = World::checked(&button(Action::Hide { entity: "gone".into() }), &Registry::new());
    let [fault] = world.faults().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(
        (fault.code, &fault.place),
        ("missing-entity", &myrio_runtime::place!["entities", "ok", "components", "Button", "on_tap", 0])
    );
}

#[derive(Clone, Default, Fields)]
struct Hopper {}

impl Script for Hopper {
    fn update(&mut self, context: &mut Context, _: f64) -> Result<()> {
        let x = 225.0 + context.world.random() * 300.0;
        context.world.set_field(context.entity, "Transform.position.x", x)
    }
}

/// One thing is moved by a clip that taps restart, one by a script, and a button follows the first.
fn fairground() -> World {
    let sweep = clip(0.5, &[], [track("Transform.position.x", [(0.0, 200.0), (0.5, 550.0)])]);
    let restart = vec![Action::Fire { entity: "swept".into(), trigger: "go".into() }].to_value();
    let scene = bundle([
        tappable(square("swept", 0.0, 500.0, 1.0).with(component!(Animator, graph: "graph"))),
        square("hopper", 0.0, 500.0, 2.0).with(component!(Hopper)).with(component!(Tappable, on_tap: restart.clone())),
        square("tag", 80.0, 0.0, 3.0)
            .with(component!(Follow, target: "swept"))
            .with(component!(Button, on_tap: restart)),
        entity("dust").under("swept").with(component!(Particles, space: "World")),
    ]);
    let states = graph([layer([looping("A", "sweep")], [link("A", "A", "go")])]);
    World::new(&scene.with("graph", states).with("sweep", sweep), Registry::new().add_script::<Hopper>()).unwrap()
}

#[test]
fn a_tap_meets_a_moving_thing_where_it_is_at_that_instant() {
    let mut world = fairground();
    ["hopper", "tag"].into_iter().for_each(|id| world.destroy(world.the(id)));
    for time in [0.177, 0.179] {
        world.schedule(seconds(time), Input::Tap { at: xy(375, 500) });
    }
    assert_eq!(world.advance(seconds(9.0)).iter().map(line).collect::<Vec<_>>()[1..], ["0.179 tap SWEPT (375, 500)"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn taps_are_the_same_at_any_frame_rate_drawn_or_not(
        inputs in prop::collection::vec((0..2400u64, 0..4u8, 200.0..600.0f64), 30..50),
        fps in 1.0..150.0f64,
    ) {
        let [mut framed, mut undrawn] = [(); 2].map(|()| {
            let mut world = fairground();
            for &(frame, kind, x) in &inputs {
                let pointer = [Press, Drag, Release].get(usize::from(kind)).map(|make| make(xy(x, 500)));
                world.schedule(Flicks::of_frame(frame, 1200.0), pointer.map_or(Input::Tap { at: xy(x, 500) }, Input::Pointer));
            }
            world
        });
        let (end, mut events) = (seconds(2.0), Vec::new());
        for frame in 0..=(2.0 * fps).ceil() as u64 {
            events.extend_from_slice(framed.step(Flicks::of_frame(frame, fps).min(end) - framed.time()));
            if frame % 16 == 7 {
                framed.restore(&framed.save()).unwrap();
            }
        }
        prop_assert!(events.iter().any(|event| event.kind == EventKind::Tap));
        prop_assert_eq!(&events[..], undrawn.advance(end));
        prop_assert!(framed.save() == undrawn.save());
    }
}
