//! Layers, root motion and borrowed clips on other people's characters.

use crate::support::{Folder, assets, entity};
use glam::Vec3;
use myrio_project::{Compiler, Project};
use myrio_runtime::{Flicks, Registry, World};

const MANNEQUIN: &str = "AnimationLibrary_Godot_Standard.gltf";

/// An entity for each list of layers, with that model. `@` stands for the mannequin's file.
fn world(actors: &[(&str, &str, &str)]) -> World {
    let actor = |(id, model, _): &(&str, &str, &str)| {
        entity(id, &format!(r#"Model(file: "{}"), Animator(graph: "{id}.graph.ron")"#, model.replace('@', MANNEQUIN)))
    };
    let folder = Folder::project(&actors.iter().map(actor).collect::<Vec<_>>());
    let mannequin = format!("quaternius-mannequin/{MANNEQUIN}");
    for file in [
        &mannequin.replace(".gltf", ".bin"),
        &mannequin,
        "kaykit-adventurers/Knight.glb",
        "kaykit-adventurers/Mage.glb",
    ] {
        folder.write(file.rsplit('/').next().unwrap(), std::fs::read(assets().join("characters").join(file)).unwrap());
    }
    for (id, _, layers) in actors {
        folder.write(
            &format!("{id}.graph.ron"),
            format!("Graph(version: 1, layers: [{}])", layers.replace('@', MANNEQUIN)),
        );
    }
    let project = Project::open(folder.path(), &Registry::new()).unwrap();
    let compiled = Compiler::default().compile(&project);
    assert!(compiled.faults.iter().all(|fault| !fault.is_error()), "{:?}", compiled.faults);
    World::new(&compiled.bundle, &Registry::new()).unwrap()
}

/// In the world's space.
fn joint(world: &World, id: &str, name: &str) -> Vec3 {
    let entity = world.find(id).unwrap();
    let (model, pose) = world.pose(entity).unwrap();
    let local = pose.joints[model.rig.names().iter().position(|known| **known == *name).unwrap()].w_axis.truncate();
    world.world_from_local(entity).transform_point3(local.into()).as_vec3()
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn a_masked_layer_has_the_arms_of_one_clip_and_the_legs_of_the_other() {
    let (jog, punch) = (
        r#"states: [(name: "A", motion: Clip("@#Jog_Fwd_Loop"))]"#,
        r#"states: [(name: "B", motion: Clip("@#Punch_Cross"))]"#,
    );
    let both = format!(r#"({jog}), (mask: {{"DEF-spine.001": 1}}, {punch})"#);
    let mut world =
        world(&[("jog", "@", &format!("({jog})")), ("punch", "@", &format!("({punch})")), ("both", "@", &both)]);
    world.step(Flicks::from_seconds(0.3));
    let reach = |id| joint(&world, id, "DEF-hand.R").distance(joint(&world, id, "DEF-spine.001"));
    assert!((reach("both") - reach("punch")).abs() < 1e-4 && (reach("both") - reach("jog")).abs() > 0.05);
    let foot = |id| joint(&world, id, "DEF-foot.L");
    assert!(foot("both").distance(foot("jog")) < 1e-4 && foot("both").distance(foot("punch")) > 0.05);
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn a_roll_with_root_motion_looks_the_same_and_leaves_the_entity_where_it_ends() {
    let roll = |root_motion| {
        format!(r#"(states: [(name: "A", motion: Clip("@#Roll_RM"), repeat: Times(1), root_motion: {root_motion})])"#)
    };
    let mut world = world(&[("still", "@", &roll("Off")), ("moving", "@", &roll("Move"))]);
    for _ in 0..20 {
        world.step(Flicks::of_frame(6, 60.0));
        assert!(joint(&world, "still", "DEF-head").distance(joint(&world, "moving", "DEF-head")) < 1e-3);
    }
    let place = world.world_from_local(world.find("moving").unwrap()).translation.as_vec3();
    assert!(place.length() > 1.0 && place.distance(joint(&world, "still", "root")) < 1e-3, "{place}");
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn the_mage_runs_the_same_on_the_knights_clip_as_on_her_own() {
    let run = |file| format!(r#"(states: [(name: "A", motion: Clip("{file}#Running_A"))])"#);
    let mut world = world(&[("own", "Mage.glb", &run("Mage.glb")), ("lent", "Mage.glb", &run("Knight.glb"))]);
    let rest = joint(&world, "lent", "hand.r");
    world.step(Flicks::from_seconds(0.2));
    for name in ["hand.r", "foot.l", "head"] {
        assert!(joint(&world, "own", name).distance(joint(&world, "lent", name)) < 1e-3, "{name}");
    }
    assert!(rest.distance(joint(&world, "lent", "hand.r")) > 0.05);
}
