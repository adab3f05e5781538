use crate::support::*;
use myrio_runtime::asset::Track;
use myrio_runtime::{Bundle, limits};

fn with_house(bundle: Bundle) -> Bundle {
    let swing = Track { entity: Some("door".into()), ..track("Transform.rotation.y", [(0.0, 0.0), (1.0, 90.0)]) };
    let walls =
        entity("walls").with(component!(Group, opacity: 0.5, mask: true)).with(component!(Animator, graph: "graph"));
    bundle
        .with("house", scene([walls, entity("door").under("walls")]))
        .with("graph", graph([layer([times("Open", "swing", 1)], [])]))
        .with("swing", clip(1.0, &[], [swing]))
}

/// Each level holds `width` instances of the next.
fn nested(depth: usize, width: usize) -> Bundle {
    (0..depth).fold(bundle([entity("top").instance_of("0")]), |bundle, level| {
        let inner = |index: usize| entity(&index.to_string()).instance_of(&(level + 1).to_string());
        let inner = (0..if level + 1 < depth { width } else { 0 }).map(inner);
        bundle.with(&level.to_string(), scene(inner.chain([entity("own")])))
    })
}

#[test]
fn an_instance_becomes_the_root_and_overrides_only_what_it_names() {
    let world = with_house(bundle([entity("home").instance_of("house").with(component!(Group, opacity: 1))])).world();
    assert_eq!((world.number("home", "Group.opacity"), world.value("home", "Group.mask")), (1.0, true.into()));
    assert_eq!(world.children(Some(world.the("home"))), [world.the("home/door")]);
}

#[test]
fn each_instance_animates_its_own_entities_from_its_own_start() {
    let street = scene([entity("road"), entity("first").under("road").instance_of("house")]);
    let mut world = with_house(bundle([entity("street").instance_of("street")])).with("street", street).world();
    world.play(0.25);
    world.spawn("house", None).unwrap();
    assert_eq!(world.play(0.25), ["0.25 enter Open"]);
    assert_near(world.number("street/first/door", "Transform.rotation.y"), 45.0);
    assert_near(world.number("house#1/door", "Transform.rotation.y"), 22.5);
}

#[test]
fn a_prefab_that_contains_itself_is_refused() {
    let bundle = bundle([entity("top").instance_of("loop")]).with("loop", scene([entity("again").instance_of("loop")]));
    assert_eq!(bundle.fault_codes(), ["prefab-cycle"; 2]);
}

#[test]
fn prefabs_that_nest_too_deep_or_multiply_are_refused() {
    let faults = |bundle: Bundle| {
        let world = myrio_runtime::World::draft(&bundle, &Default::default());
        world.faults().map(|fault| fault.code).collect::<Vec<_>>()
    };
    assert_eq!(faults(nested(limits::NESTING, 1)), [""; 0]);
    assert_eq!(faults(nested(limits::NESTING + 1, 1)), ["limit"]);
    assert_eq!(faults(nested(40, 10)), ["limit"]);
}
