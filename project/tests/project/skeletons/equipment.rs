//! Slots that show something else.

use super::{Studio, json, near, spine, square};
use myrio_runtime::Value;
use myrio_runtime::asset::{AssetKind, Handle};
use myrio_runtime::skeleton::Equipment;

fn knight() -> Studio {
    let sword = spine(json!({
        "slots": [{ "name": "blade", "bone": "root", "attachment": "c" }],
        "skins": [{ "name": "default", "attachments": { "blade": { "c": square("c") } } }],
        "animations": { "rise": { "bones": { "root": { "translate": [{}, { "time": 2, "y": 40 }] } } } },
    }));
    let held = json!({ "path": "b", "x": 7, "rotation": 90, "width": 10, "height": 10 });
    Studio::new(json!({
        "bones": [{ "name": "root" }, { "name": "hand", "parent": "root", "x": 100 }],
        "slots": [{ "name": "手", "bone": "hand", "attachment": "stick" }, { "name": "body", "bone": "root", "attachment": "a" }],
        "skins": [{ "name": "default", "attachments": { "body": { "a": square("a") }, "手": { "stick": held, "axe": square("c") } } }],
        "animations": { "stand": {}, "stow": { "slots": { "手": { "attachment": [{}] } } } },
    }))
    .write("sword.json", sword)
}

#[test]
fn an_image_takes_the_place_of_the_picture_and_is_put_away_with_it() {
    let mut stage =
        knight().scene("", "Animator()", r#"(id: "shop", components: [Sprite(image: "images/c.svg")])"#).play();
    let image = Handle::new(stage.world.assets().find("images/c.svg", AssetKind::Image).unwrap());
    stage.world.equip(stage.hero, "手", Some(Equipment::image(image))).unwrap();
    assert_eq!(stage.images(), "ca");
    near(stage.painted().vertices[0].position.truncate(), [106.0, -2.0]);
    assert_eq!(stage.go("stow", 0.0).images(), "a");
    stage.go("stand", 0.0);
    for (item, images) in
        [(Some(Equipment::Nothing), "a"), (Some(Equipment::Own { attachment: "axe".into() }), "ca"), (None, "ba")]
    {
        stage.world.equip(stage.hero, "手", item).unwrap();
        assert_eq!(stage.images(), images);
    }
    assert!(stage.world.equip(stage.hero, "bdy", None).unwrap_err().to_string().contains("did you mean \"body\""));
}

#[test]
fn another_skeleton_plays_in_a_slot_by_the_clock_or_by_its_own_animator() {
    let mut stage = knight().scene(r#"equipment: {"手": Skeleton(file: "sword.json", clip: "rise")}"#, "", "").play();
    assert_eq!(stage.step(3.0).images(), "ca");
    near(stage.corners()[1], [105.0, 25.0]);

    let sword = r#"(id: "sword", parent: "hero", components: [Transform(position: (1, 0, 0)), Skeleton(file: "sword.json"), Animator()])"#;
    let mut stage = knight().scene(r#"equipment: {"手": Child(entity: "sword")}"#, "", sword).play();
    let sword = stage.step(1.0).world.find("sword").unwrap();
    stage.world.cross_fade(sword, "rise", 0.0).unwrap();
    near(stage.step(0.5).corners()[1], [106.0, 15.0]);
    assert!(stage.world.painted(sword).runs.is_empty(), "it is drawn once");
    let place = |world: &myrio_runtime::World| world.world_from_local(sword).translation.truncate().as_vec2();
    near(place(&stage.world), [101.0, 0.0]);
    stage.world.equip(stage.hero, "手", None).unwrap();
    near(place(&stage.world), [1.0, 0.0]);
}

#[test]
fn an_action_that_equips_is_written_whole() {
    let value = Value::Choice("Own".into(), vec![("attachment".into(), "axe".into())]);
    let value = Value::Map(vec![("手".into(), value)]);
    assert_eq!(myrio_project::Node::from_value(&value, &myrio_runtime::Kind::Any).to_value(), value);
}

#[test]
fn a_skeleton_is_not_parted_from_its_pictures_which_list_it_as_a_user() {
    let (studio, compiler) = (knight().scene("", "", ""), &mut myrio_project::Compiler::default());
    let mut project = studio.project();
    let refusal = project.move_path(compiler, "images/a.svg", "images/z.svg").unwrap_err().to_string();
    assert!(refusal.contains("finds images/a.svg by its name"), "{refusal}");
    assert!(project.usages(compiler, &"images/a.svg".into()).iter().any(|usage| &*usage.file == "hero.json"));
}

#[test]
fn names_that_the_files_lack_are_problems() {
    for (fields, words) in [
        (r#"rig: "Mage""#, "no rig \"Mage\""),
        (r#"skins: ["gold"]"#, "no skin \"gold\""),
        (r#"equipment: {"foot": Nothing}"#, "no slot \"foot\""),
        (r#"equipment: {"手": Own(attachment: "ax")}"#, "did you mean \"axe\""),
        (r#"equipment: {"手": Skeleton(file: "sword.json", clip: "fall")}"#, "no clip \"fall\""),
        (r#"equipment: {"手": Child(entity: "hero")}"#, "must be a child"),
    ] {
        let studio = knight().scene(fields, "Animator()", "");
        studio.complains(words);
    }
}

#[test]
fn a_skeleton_may_be_renamed_unless_its_atlas_goes_by_its_name() {
    let rename = |studio: &Studio| studio.project().move_path(&mut Default::default(), "hero.json", "knight.json");
    assert!(rename(&knight()).is_ok());
    let refusal = rename(&knight().write("hero.ATLAS", "images/a.svg\na\nbounds: 0, 0, 1, 1\n")).unwrap_err();
    assert!(refusal.to_string().contains("hero.json finds hero.ATLAS"), "{refusal}");
}

#[test]
fn a_skeleton_s_clip_on_other_art_and_a_mask_of_no_sprite_are_problems() {
    let other = r#"(id: "other", components: [Flipbook(file: "coin_2x1.png"), Animator(graph: "hero.graph.ron")])"#;
    let studio = knight().graph(r#"(name: "Base", start: "Stand", states: [(name: "Stand", @stand)])"#);
    image::RgbaImage::from_pixel(4, 2, [255; 4].into()).save(studio.0.path().join("coin_2x1.png")).unwrap();
    let studio = studio.scene("", "Group(mask: true)", other);
    studio.complains("\"hero.json#stand\" moves a");
    studio.complains("a mask needs a Sprite");
}
