//! Declaring fields and constants, and reading and writing them.

use crate::stage::*;
use crate::support::*;
use myrio_rhai::Rhai;
use myrio_runtime::asset::AssetKind;
use myrio_runtime::{Kind, Language};

const EVERY_KIND: &str = r##"
    let speed = number(2).range(0, 10);
    let lives = integer(3);
    let armed = bool(true);
    let title = text("Hi");
    let size = vec2(1, 2);
    let aim = vec3(1, 2, 3);
    let tint = color("#ff8800");
    let target = entity();
    let loot = asset("prefab");
    let mood = choice(["Calm", "Cross"]);
    let items = list(number(0));
    let friends = list(entity());
    let tag = "foe";
"##;

fn kinds_and_defaults(source: &str) -> Vec<(Kind, String)> {
    declared(source).unwrap().fields.into_iter().map(|field| (field.kind, field.default.to_string())).collect()
}

#[test]
fn every_kind_can_be_declared() {
    let (kinds, defaults): (Vec<_>, Vec<_>) = kinds_and_defaults(EVERY_KIND).into_iter().unzip();
    let plain = [Kind::Number, Kind::Integer, Kind::Bool, Kind::Text, Kind::Vec2, Kind::Vec3, Kind::Color];
    assert_eq!(kinds[..7], plain);
    assert_eq!(kinds[7..9], [Kind::Entity, Kind::Asset(AssetKind::Prefab)]);
    assert_eq!(kinds[9].describe(), "one of Calm, Cross");
    assert_eq!(kinds[10..12], [Kind::Number, Kind::Entity].map(|kind| Kind::List(Box::new(kind))));
    assert_eq!(defaults.join(" "), r#"2 3 true "Hi" (1, 2) (1, 2, 3) #ff8800 None None Calm [] [] "foe""#);
}

#[test]
fn a_plain_value_declares_its_own_kind() {
    let expected = [(Kind::Number, "1.5"), (Kind::Integer, "-2"), (Kind::List(Box::new(Kind::Number)), "[0.5, 2]")];
    let found = kinds_and_defaults("let a = 1.5; let b = -2; let c = [0.5, 2];");
    assert_eq!(found, expected.map(|(kind, default)| (kind, default.to_owned())));
}

#[test]
fn refinements_reach_the_table() {
    let source = r#"
        let pace = number(2).range(0, 9.5).precision(1).unit("m/s").doc("How fast.").was("speed").hidden();
        let aim = vec2(1, 1).range(-1, 1).unit("m");
    "#;
    let table = declared(source).unwrap();
    let (pace, aim) = (&table.fields[0], &table.fields[1]);
    assert_eq!((pace.min, pace.max, pace.precision, pace.hidden), (Some(0.0), Some(9.5), Some(1), true));
    assert_eq!((&*pace.unit, &*pace.doc, table.index_of("speed")), ("m/s", "How fast.", Some(0)));
    assert_eq!((aim.min, aim.max, &*aim.unit, aim.hidden), (Some(-1.0), Some(1.0), "m", false));
}

#[test]
fn a_script_is_named_after_its_file() {
    for (path, name) in [("scripts/coin_spinner.rhai", "CoinSpinner"), ("2d-map.rhai", "Script2dMap")] {
        assert_eq!(&*Rhai.compile(path, "", &mut |_| None).unwrap().0.name, name);
    }
}

#[test]
fn every_kind_can_be_written_and_read() {
    assert_answers(
        EVERY_KIND,
        &[
            ("this.speed += 1; this.speed / 2", "1.5"),
            ("this.speed = 99; this.speed", "10"),
            ("this.lives -= 1; this.lives", "2"),
            ("this.armed = !this.armed; this.armed", "false"),
            (r#"this.title += "!"; this.title"#, r#""Hi!""#),
            ("this.title.make_upper(); this.title", r#""HI""#),
            ("this.size.y *= 4; this.size", "(1, 8)"),
            ("this.aim += vec3(1, 1, 1); this.aim", "(2, 3, 4)"),
            ("this.tint.b = 1; this.tint", "#ff88ff"),
            (r##"this.tint = "#000"; this.tint.a"##, "1"),
            ("this.target == ()", "true"),
            (r#"this.target = find("other"); this.target"#, r#""other""#),
            (r#"this.target = "hand"; this.target.name"#, r#""HAND""#),
            (r#"this.target = "hand"; this.target.position.x = 4; find("hand").position.x"#, "4"),
            (r#"this.target = "hand"; this.target.destroy(); [this.target, find("hand")]"#, "[None, None]"),
            (r#"this.loot = "coin"; instantiate(this.loot).name"#, r#""COIN""#),
            (r#"this.mood = "Cross"; this.mood == "Cross""#, "true"),
            ("this.items.push(1); this.items.push(2.5); this.items[0] += 2; this.items", "[3, 2.5]"),
            ("this.items = [1, 2]; let sum = 0; for item in this.items { sum += item } sum", "3"),
            ("this.items = [1, 2]; [this.items.pop(), this.items.len(), this.items.len]", "[2, 1, 1]"),
            (r#"this.friends = [find("hand")]; this.friends[0].scale.x = 2; find("hand").scale.x"#, "2"),
            (r#"this.friends = [find("hand")]; this.friends[0].destroy(); this.friends"#, "[None]"),
            (r#"this.tag += "s"; this.tag"#, r#""foes""#),
            (r#"this["lives"]"#, "3"),
        ],
    );
}

#[test]
fn constants_serve_declarations_and_functions_and_are_no_fields() {
    let source = "const TOP = 4; const UP = vec2(0, TOP); const STEPS = [1, 2]; let most = TOP * 2;";
    assert_eq!(kinds_and_defaults(source), [(Kind::Integer, "8".to_owned())]);
    assert_answers(
        source,
        &[
            ("[TOP, UP.y, UP.length(), STEPS.len(), STEPS[1]]", "[4, 4, 4, 2, 2]"),
            ("let TOP = 1; TOP", "1"),
            ("let copy = UP; copy.x = 3; [copy, UP]", "[(3, 4), (0, 4)]"),
            ("STEPS.map(|step| step * TOP)", "[4, 8]"),
        ],
    );
    for change in ["TOP = 5", "STEPS.push(3)", "UP.x = 1"] {
        let source = format!("{source} fn run() {{ {change}; }}");
        assert!(declared(&source).is_err() || run(&mut stage(&source)).is_err(), "{change}");
    }
}

#[test]
fn each_entity_has_its_own_values_and_its_script_its_own_constants() {
    let main =
        r#"const K = 1; fn run() { let coin = instantiate("coin"); [coin.invoke("add"), coin.invoke("add"), K] }"#;
    let mut world = stage_with(main, "const K = 10; let sum = 0; fn add() { this.sum += K; this.sum }");
    assert_eq!(run(&mut world).unwrap().to_string(), "[10, 20, 1]");
    assert_eq!(world.number("other", "Other.sum"), 0.0);
}

const PRIZES: &str = r#"
    const DROP = record().field("loot", asset("prefab")).field("count", integer(1).range(1, 9));
    let best = record().field("title", "Coin").field("owner", entity()).field("drops", list(DROP)).group("Loot");
    let spares = list(DROP);
"#;

#[test]
fn a_record_keeps_the_order_of_its_fields_and_nests_in_lists() {
    let best = &declared(PRIZES).unwrap().fields[0];
    assert_eq!((best.default.to_string(), &*best.group), (r#"{title: "Coin", owner: None, drops: []}"#.into(), "Loot"));
    assert_answers(
        PRIZES,
        &[
            (r#"this.best.title += "s"; this.best.title"#, r#""Coins""#),
            (r#"this.best.owner = "hand"; this.best.owner.position.x = 4; find("hand").position.x"#, "4"),
            (r#"this.best.drops.push(#{ loot: "coin" }); this.best.drops"#, r#"[{count: 1, loot: "coin"}]"#),
            ("this.spares = [#{}, #{ count: 3 }]; this.spares[1].count += 20; this.spares[1].count", "9"),
            (r#"this.spares = [#{ loot: "coin" }]; instantiate(this.spares[0].loot).name"#, r#""COIN""#),
            (r#"this.spares = [#{ loot: "gem" }]"#, r#"scripts/main.rhai:6: spares: there is no "gem""#),
            ("this.best.titel = 1", r#"scripts/main.rhai:6: the record has no field "titel"; did you mean "title"?"#),
        ],
    );
}
