//! Files of several rigs, which may show each other.

use super::near;
use glam::Affine2;
use myrio_runtime::asset::{ComponentDef, EntityDef, ImageAsset, SceneAsset};
use myrio_runtime::components::Blend;
use myrio_runtime::skeleton::*;
use myrio_runtime::{Bundle, Flicks, Registry, World};

/// One bone, with a slot for each shape. Its clips last two seconds, and move it at their speeds.
fn rig(name: &str, shapes: Vec<Shape>, clips: &[(&str, f32)]) -> Rig {
    let slots = 0..shapes.len() as u32;
    let slot =
        |index| Slot { name: "slot".into(), bone: 0, shows: Some(index), tint: Tint::default(), blend: Blend::Normal };
    let animation = |&(name, speed): &(&str, f32)| {
        let key = |time: f32| Key { time: Flicks::from_seconds(time.into()), value: time * speed, ease: Ease::Linear };
        let tracks = vec![Track::Number(Number::X(0), vec![key(0.0), key(2.0)])];
        Animation { name: name.into(), length: Flicks::from_seconds(2.0), tracks, ..Animation::default() }
    };
    Rig {
        name: name.into(),
        bones: vec![Bone::default()],
        slots: slots.clone().map(slot).collect(),
        placeholders: slots.clone().map(|slot| Placeholder { slot, name: "it".into() }).collect(),
        attachments: shapes.into_iter().map(|shape| Attachment { name: "it".into(), shape, follows: None }).collect(),
        skins: vec![Skin { attachments: slots.map(|slot| (slot, slot)).collect(), ..Skin::default() }],
        animations: clips.iter().map(animation).collect(),
        idle: Some(0),
        ..Rig::default()
    }
}

fn dot() -> Shape {
    Shape::Image { look: Look::of(Some(Region::whole(0))), bone_from_picture: Affine2::IDENTITY }
}

fn inner(rig: u32) -> Shape {
    Shape::Rig { rig, bone_from_rig: Affine2::IDENTITY, animation: None }
}

fn world(rigs: Vec<Rig>, shown: &str) -> World {
    let image = ImageAsset::new(glam::DVec2::ONE, Vec::new());
    let assets = SkeletonAsset::into_assets(&"a.json".into(), rigs, vec![("a.png".into(), image)]).unwrap();
    let mut bundle = Bundle { assets: assets.into_iter().collect(), ..Bundle::default() };
    let skeleton =
        ComponentDef("Skeleton".into(), vec![("file".into(), "a.json".into()), ("rig".into(), shown.into())]);
    let components = vec![skeleton, ComponentDef("Animator".into(), Vec::new())];
    let entities = [EntityDef { id: "hero".into(), components, ..EntityDef::default() }];
    bundle.settings.start = "scene".into();
    bundle.assets.insert("scene".into(), SceneAsset::new(entities).into());
    World::new(&bundle, &Registry::new()).unwrap()
}

#[track_caller]
fn after(seconds: f64, world: &mut World, x: f32) {
    world.step(Flicks::from_seconds(seconds));
    near(world.painted(world.find("hero").unwrap()).vertices[0].position.truncate(), [x, 0.0]);
}

#[test]
fn each_rig_has_clips_of_its_own_and_one_in_a_slot_plays_what_it_is_told() {
    let mut holder = rig("holder", vec![inner(1)], &[("idle", 100.0)]);
    holder.animations[0].tracks.push(Track::Plays { slot: 0, keys: vec![(Flicks::SECOND, "fire".into())] });
    let rigs = vec![holder, rig("gun", vec![dot()], &[("idle", 2.0), ("fire", -10.0)])];
    let mut whole = world(rigs.clone(), "");
    after(0.5, &mut whole, 51.0);
    after(1.0, &mut whole, 145.0);
    let mut gun = world(rigs, "gun");
    after(0.5, &mut gun, 1.0);
    gun.cross_fade(gun.find("hero").unwrap(), "fire", 0.0).unwrap();
    after(1.0, &mut gun, -10.0);
}

#[test]
fn a_rig_that_holds_itself_many_times_is_drawn_only_so_far() {
    let shapes = [dot()].into_iter().chain(std::iter::repeat_n(inner(0), 9)).collect();
    let world = world(vec![rig("mirror", shapes, &[("idle", 0.0)])], "");
    assert!((8..=4096).contains(&world.painted(world.find("hero").unwrap()).vertices.len()));
}
