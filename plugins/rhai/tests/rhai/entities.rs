//! Entities, their components and their graphs, from a script.

use crate::stage::*;
use crate::support::*;

#[test]
fn property_chains_write_through_to_the_world() {
    for (body, entity, field, expected) in [
        ("this.entity.position.x += 1", "hero", "Transform.position", "(1, 0, 0)"),
        ("this.entity.scale *= 2", "hero", "Transform.scale", "(2, 2, 2)"),
        ("this.entity.Transform.rotation.z -= 5", "hero", "Transform.rotation", "(0, 0, -5)"),
        ("this.entity.Sprite.color.a = 0.5", "hero", "Sprite.color.a", "0.5"),
        (r#"let sprite = this.entity.Sprite; sprite.blend = "Add""#, "hero", "Sprite.blend", "Add"),
        ("let e = this.entity; e.parent.position.x = 1", "root", "Transform.position.x", "1"),
        ("this.entity.children[0].position.y = 2", "hand", "Transform.position.y", "2"),
        ("for child in this.entity.children { child.visible = false }", "hand", "Visibility.visible", "false"),
        (r#"let eye = find("eye"); eye.Camera.projection.fov += 5"#, "eye", "Camera.projection.fov", "50"),
        (
            r#"let eye = find("eye"); eye.Camera.projection = #{option: "Orthographic", height: 5}"#,
            "eye",
            "Camera.projection.height",
            "5",
        ),
        (r#"let group = find("hand").add("Group"); group.opacity = 0.25"#, "hand", "Group.opacity", "0.25"),
    ] {
        assert_eq!(after("", &format!("{body};")).0.value(entity, field).to_string(), expected, "{body}");
    }
}

#[test]
fn looking_at_a_map_keeps_its_order() {
    let (world, count) = after("", r#"find("land").Terrain.themes.len()"#);
    assert_eq!(count, 2.into());
    assert_eq!(world.value("land", "Terrain.themes").to_string(), r#"{night: ["block"], day: []}"#);
}

#[test]
fn the_tree_can_be_read_and_changed() {
    assert_answers(
        "",
        &[
            (
                "let e = this.entity; [e.id, e.name, e.name.len(), e.exists, e.visible]",
                r#"["hero", "HERO", 4, true, true]"#,
            ),
            (r#"this.entity.name.contains("ER") && this.entity.parent.id.starts_with("ro")"#, "true"),
            ("`${this.entity}`", r#""HERO""#),
            ("this.entity.world_position", "(10, 0, 0)"),
            ("this.entity.world_position.length()", "10"),
            ("[this.entity.children.len(), this.entity.parent.parent]", "[1, None]"),
            (
                r#"[find("ROOT/HERO"), find("HAND"), this.entity.find("HAND"), find("x")]"#,
                r#"["hero", "hand", "hand", None]"#,
            ),
            (r#"[find("hero") == this.entity, find("hand") != this.entity, this.entity == ()]"#, "[true, true, false]"),
            (r#"this.entity.children.contains(find("hand"))"#, "true"),
            (r#"this.entity.parent = find("other"); find("other").children"#, r#"["hero"]"#),
            (r#"this.entity.parent = (); find("root").children"#, "[]"),
            (r#"let e = this.entity; e.parent.destroy(); [e.exists, find("hand")]"#, "[false, None]"),
            (
                r#"let e = this.entity; let had = e.has("Sprite"); e.remove("Sprite"); [had, e.has("Sprite")]"#,
                "[true, false]",
            ),
            (
                r#"let coin = instantiate("coin", this.entity); [coin.parent, coin.children]"#,
                r#"["hero", ["coin#1/shine"]]"#,
            ),
            (r#"instantiate("coin").parent"#, "None"),
        ],
    );
}

#[test]
fn a_script_drives_its_graph() {
    let (mut world, answer) = after("", r#"this.entity.fire("go"); [this.entity.get("go"), this.entity.state]"#);
    assert_eq!(answer.to_string(), r#"[true, "Idle"]"#);
    assert_eq!(world.play(0.0), ["0 exit Idle", "0 enter Jump"]);

    let (mut world, answer) = after("", r#"let e = this.entity; e.set("n", 2); e.set("a", true); e.get("n")"#);
    assert_eq!(answer, 2.0.into());
    assert_eq!(world.play(0.0), ["0 exit Idle", "0 enter Run"]);

    let (mut world, _) = after("", r#"this.entity.cross_fade("Run", 1);"#);
    assert_eq!(world.play(2.0), ["0 enter Run", "1 exit Idle"]);
}

#[test]
fn scripts_call_each_other_and_share_fields() {
    let main = r#"
        let hits = 0;
        fn hit() { this.hits += 1; }
        fn twice(x) { this.hit(); x * 2 }
        fn run() {
            let other = find("other");
            other.Other.bonus = 100;
            [other.invoke("sum", 1, 2, 3), other.invoke("strike", this.entity), this.twice(4), this.hits]
        }"#;
    let other =
        r#"let bonus = 0; fn sum(a, b, c) { a + b + c + this.bonus } fn strike(foe) { foe.invoke("hit"); "done" }"#;
    assert_eq!(run(&mut stage_with(main, other)).unwrap().to_string(), r#"[106, "done", 8, 2]"#);
}

#[test]
fn a_call_through_a_field_does_not_undo_what_it_changed() {
    let main = r#"
        let target = entity();
        fn run() { this.target = "other"; this.target.invoke("flee", this.entity); this.target }"#;
    let mut world = stage_with(main, "fn flee(foe) { foe.Main.target = (); }");
    assert_eq!(run(&mut world).unwrap().to_string(), "None");
}

#[test]
fn an_instance_starts_at_once_with_the_fields_it_was_given() {
    let main = r#"fn start() { this.after(0.5, "drop"); } fn drop() { let coin = instantiate("coin"); coin.Other.worth = 5; }"#;
    let mut world = stage_with(main, r#"let worth = 1; fn start() { emit("worth", this.worth); }"#);
    assert_eq!(said(&mut world, 1.0), ["0 message worth 1", "0.5 message worth 5"]);
}
