//! Every mistake names its file and line.

use crate::stage::*;
use crate::support::*;

#[test]
fn a_mistake_in_declarations_names_its_line() {
    let doubling = r#"a = record().field("b", a).field("c", a);"#.repeat(12);
    let doubled = format!("const A = {{ let a = record(); {doubling} a }};");
    let mut wrong = Vec::new();
    for (second_line, mention) in [
        ("let a = ;", "Unexpected"),
        ("let first = 2;", "taken"),
        ("let entity = 2;", "taken"),
        ("let a = [];", "no clear kind"),
        ("let a = ();", "no clear kind"),
        (r#"let a = number("x");"#, "expected a number"),
        ("let a = integer(1.5);", "whole number"),
        ("let a = number(5).range(0, 1);", "out of range"),
        ("let a = number(0).range(1, 0);", "low to high"),
        ("let a = choice([]);", "needs options"),
        (r#"let a = asset("smell");"#, "an asset is"),
        ("let a = 0.0 / 0.0;", "finite"),
        (r#"let a = record().field("b", 1).field("b", 2);"#, "taken"),
        (r#"let a = record().field("two words", 1);"#, "cannot name"),
        (r#"let a = number(1).field("b", 1);"#, "only a record"),
        (r#"let a = record().field("b", number(5).range(0, 1));"#, "b: 5 is out of range"),
        (doubled.as_str(), "1000 fields"),
        (r#"import "tools.rhai";"#, "as tools"),
        (r#"fn start() { import "tools.rhai" as tools; }"#, "top of the file"),
        ("fn update() {}", "fn update(seconds)"),
        (r#"fn start() { find("hero").visible = false; }"#, "let hero ="),
        ("print(1);", "fn start()"),
        ("for i in 0..3 { print(i) }", "fn start()"),
        // The top level cannot reach a world.
        (r#"let a = find("hero");"#, "find"),
        (r#"let a = instantiate("coin");"#, "instantiate"),
        ("let a = random();", "random"),
        ("const A = time();", "time"),
        (r#"let a = emit("x");"#, "emit"),
        ("let a = this.entity;", "this"),
    ] {
        let outcome = declared(&format!("let first = 1;\n{second_line}\nlet last = 1;"));
        if !outcome.as_ref().is_err_and(|error| error.line == 2 && error.message.contains(mention)) {
            wrong.push((second_line, outcome.err()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_mistake_in_play_names_its_file_and_line() {
    let mut wrong = Vec::new();
    for (statement, mention) in [
        ("let a = this.sped", r#"did you mean "speed""#),
        ("this.sped = 1", r#"did you mean "speed""#),
        ("let a = speed + 1", "this.speed"),
        (r#"this.speed = "fast""#, "expected a number"),
        ("this.speed = 1.0 / 0.0", "finite"),
        (r#"this.items.push("x")"#, "expected a number"),
        ("this.entity.position.x = 1.0 / 0.0", "finite"),
        ("this.entity.Sprit.flip_x = true", r#"did you mean "Sprite""#),
        ("this.entity.Light.intensity = 1", "has no Light"),
        (r#"this.entity.Sprite.blend = "Mix""#, "not one of"),
        ("this.entity.parent = this.entity", "under itself"),
        (r#"this.entity.name = "x""#, "name"),
        (r#"this.entity = find("hand")"#, "entity"),
        (r#"let e = find("nobody"); e.position.x = 1"#, "position"),
        (r#"this.entity.fire("og")"#, r#"no variable "og""#),
        (r#"this.entity.set("a", 1)"#, "Boolean"),
        (r#"this.entity.cross_fade("Fly", 0)"#, r#"no state "Fly""#),
        (r#"instantiate("gem")"#, r#"no "gem""#),
        (r#"find("other").invoke("nothing")"#, "nothing"),
        (r#"find("other").invoke("fail")"#, "other.rhai:2: inner"),
        (r#"this.every(0, "run")"#, "cannot wait"),
        (r#"this.after(-1, "run")"#, "cannot wait"),
        (r#"throw "ouch""#, "ouch"),
        ("let a = 1 / this.items.len()", "zero"),
        ("nothing()", "nothing"),
        ("sleep(1)", "cannot sleep"),
    ] {
        let source = format!(
            "let speed = 1.0; let items = list(0.0);\nfn run() {{ this.deeper(); }}\nfn deeper() {{\n{statement};\nemit(\"end\");\n}}"
        );
        let outcome =
            run(&mut stage_with(&source, "fn fail() {\nthrow \"inner\";\n}")).map_err(|error| error.to_string());
        if !outcome.as_ref().is_err_and(|error| error.starts_with("scripts/main.rhai:4: ") && error.contains(mention)) {
            wrong.push((statement, outcome));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_failing_update_or_timer_reports_once_and_the_rest_plays_on() {
    let main = "fn start() { this.every(0.5, \"missing\"); }\nfn update(seconds) { throw \"ouch\"; }";
    let mut world = stage_with(main, "let ticks = 0; fn update(seconds) { this.ticks += 1; }");
    let expected = [
        r#"0.016667 error script-error "scripts/main.rhai:2: ouch""#,
        r#"0.5 error script-error "a timer names "missing", which Main does not have""#,
    ];
    assert_eq!(said(&mut world, 2.0), expected);
    assert_eq!(world.number("other", "Other.ticks"), 120.0);
}
