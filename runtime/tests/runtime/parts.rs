//! Which parts of a web player a bundle needs. `player/package/test/parts.test.js` plays the players themselves.

use crate::support::*;
use myrio_runtime::part::{self, Components};
use myrio_runtime::{Bundle, Registry};

fn needed_by(bundle: &Bundle, has_astc: bool) -> Vec<&'static str> {
    part::needed_by(&Components::of(bundle, &Registry::new()), has_astc)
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
