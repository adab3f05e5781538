//! Slots that show something else.

use super::{Studio, json, near, spine, square};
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
