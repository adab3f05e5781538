//! Which parts of a web player a bundle needs. `player/package/test/parts.test.js` plays the players themselves.

use crate::support::*;
use myrio_runtime::asset::ScriptAsset;
use myrio_runtime::part::{Components, needed_by};
use myrio_runtime::{Bundle, Table};

fn with_script(source: &str) -> Bundle {
    let (mut bundle, table) =
        (bundle([entity("a")]), Table { name: "Own".into(), doc: String::new(), fields: Vec::new() });
    bundle.assets.insert("own.rhai".into(), ScriptAsset { table, source: source.into() }.into());
    bundle
}

#[test]
fn sprites_need_no_part() {
    assert_eq!(needed_by(&bundle([entity("a").with(component!(Sprite))]), false), [""; 0]);
}

#[test]
fn a_component_needs_its_part_and_those_that_go_with_it() {
    assert_eq!(needed_by(&bundle([entity("a").with(component!(Model))]), false), ["meshes", "models"]);
    assert_eq!(needed_by(&bundle([entity("a").with(component!(Button))]), true), ["actions", "astc", "taps"]);
}

#[test]
fn a_script_needs_the_parts_that_it_names() {
    let source = "// Padding is added.\nthis.entity.add( \"Zone\" ); this.entity.invoke(\"add\", 1); add_up(2);";
    assert_eq!(needed_by(&with_script(source), false), ["scripts", "zones"]);
}

#[test]
fn a_script_that_works_out_what_to_add_needs_every_component() {
    for source in
        ["it.add(this.kind)", "it.add (\"Parti\" + rest)", "add(it, name)", "it.add(`${name}`)", "Fn(\"add\")"]
    {
        let needed = needed_by(&with_script(source), false);
        assert!(["particles", "terrain", "skeletons"].iter().all(|part| needed.contains(part)), "{source}: {needed:?}");
        let later = with_script(&format!("// 添加\r\nit.add(\"Zone\");\r\n{source}"));
        assert_eq!(Components::of(&later).open_ended, Some((&"own.rhai".into(), 3)), "{source}");
        assert!(Components::of(&later).may_have("Collider"), "{source}");
    }
}
