//! A runaway script ends in an error, and leaves its world whole.

use crate::stage::*;
use crate::support::*;

#[test]
fn runaway_functions_are_stopped() {
    for (body, mention) in [
        ("loop {}", "never ends"),
        ("loop { try { loop {} } catch {} }", "never ends"),
        (r#"loop { try { find("other").invoke("spin") } catch {} }"#, "never ends"),
        ("this.run() + 1", "deep"),
        (r#"this.entity.invoke("run")"#, "deep"),
        (r#"this.dive(20)"#, "deep"),
        (r#"let text = "x"; loop { text += text; }"#, "too large"),
        ("let items = []; loop { items.push(1); }", "too large"),
        ("let items = []; loop { items = [items]; }", "nests"),
        ("let tree = #{}; loop { tree = #{ inner: tree }; }", "nests"),
        ("let items = [1]; loop { items += items; }", "too large"),
    ] {
        let dive = r#"fn dive(n) { if n > 0 { 1 + this.dive(n - 1) } else { this.entity.invoke("run") } }"#;
        let mut world = stage_with(&format!("fn run() {{ {body} }} fn well() {{ 7 }} {dive}"), "fn spin() { loop {} }");
        assert_mentions(run(&mut world).unwrap_err(), mention);
        assert_eq!(world.call(world.the("hero"), "well", &[]), Ok(7.into()), "{body}");
    }
}

#[test]
fn a_declaration_neither_loops_nor_calls() {
    for (source, mention) in [
        ("let a = loop {};", "cannot have a loop"),
        ("const A = [if PI() > 3 { for b in 0..2 { throw b; } }];", "cannot have a loop"),
        ("let a = `${do { throw 1; } while true}`;", "cannot have a loop"),
        ("let a = [#{ b: || { throw 1; } }][0].b.call();", "not found"),
        ("let a = { other::run(); 1 };", "cannot call"),
        ("fn b() { throw 1; } let a = Fn(\"b\").call();", "not found"),
        ("fn b() { throw 1; } let a = b();", "not found"),
        ("let a = [1].map(|b| { throw b; });", "not found"),
    ] {
        assert_mentions(declared(source).unwrap_err(), mention);
    }
}

#[test]
fn scripts_that_set_each_other_off_let_time_pass() {
    for source in
        [r#"fn start() { this.after(0, "start"); }"#, r#"fn state_enter(state) { this.entity.cross_fade(state, 0); }"#]
    {
        let mut world = stage(source);
        assert_eq!(said(&mut world, 1.0), [r#"0 error endless-loop "scripts or actions keep setting each other off""#]);
        assert_eq!(world.play(1.0), NO_EVENTS);
    }
}

#[test]
fn constants_that_double_are_stopped() {
    for twice in ["[T, T]", "#{ a: T, b: T }", "`${T}${T}`"] {
        let next = |row| format!("const T{} = {};", row + 1, twice.replace('T', &format!("T{row}")));
        let constants = format!("const T0 = 1; {}", (0..60).map(next).collect::<String>());
        assert_mentions(declared(&constants).unwrap_err(), "too large");
        assert_mentions(run(&mut stage(&format!("fn run() {{ {constants} T60 }}"))).unwrap_err(), "too large");
    }
}
