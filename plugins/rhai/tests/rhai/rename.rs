use myrio_rhai::Rhai;
use myrio_runtime::{GraphName, Language};

/// In `source`, `"#"` must follow a rename of `x`, and `"x"` must not.
#[track_caller]
fn assert_follows(kind: GraphName, source: &str) {
    let renamed = Rhai.rename(&source.replace('#', "x"), kind, &|name| (name == "x").then(|| "a \"b\"".into()));
    assert_eq!(renamed, source.replace('#', "a \\\"b\\\""));
}

#[test]
fn a_state_follows_where_the_code_shows_that_one_is_meant() {
    assert_follows(
        GraphName::State,
        r##"
        // A lone " in a comment.
        fn update(seconds) {
            this.entity.cross_fade( "#", 0.2); find("x").travel("#");
            if this.entity.state != "#" { emit("x"); this.entity.set("x", 1); }
        }
        fn state_enter(entered) {
            if entered == "#" || this.was_entered == "x" { }
            switch entered { "#" | "y" => emit("x"), "#" => () }
        }
        fn clip_event(entered) { if entered == "x" { switch entered { "x" => () } } }"##,
    );
}

#[test]
fn a_variable_follows_in_set_get_and_fire() {
    assert_follows(
        GraphName::Variable,
        r##"fn start() { e.set("#", "x"); e.get("#"); e.fire("#"); e.travel("x"); e.set("xx", 1); }"##,
    );
}
