//! The canvas. The design screen is 750 × 1000.

mod layout;
mod particles;
mod taps;

use crate::support::*;
use myrio_runtime::canvas::{Fit, Screen};
use myrio_runtime::draw::DrawList;
use myrio_runtime::glam::DVec2;
use myrio_runtime::{Bundle, Value, World};

fn xy(x: impl Into<f64>, y: impl Into<f64>) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

/// Of side 100.
fn square(id: &str, x: f64, y: f64, z: f64) -> Def {
    entity(id).at(x, y, z).with(component!(Sprite))
}

fn choice<const N: usize>(option: &str, members: [(&str, Value); N]) -> Value {
    Value::Choice(option.into(), members.map(|(name, value)| (name.into(), value)).into())
}

fn flat_camera(id: &str, height: f64) -> Def {
    entity(id).with(component!(Camera, projection: choice("Orthographic", [("height", height.into())])))
}

/// At z = 0 it sees from -10 to 10 upwards.
fn deep_camera(id: &str) -> Def {
    entity(id).at(0.0, 0.0, 10.0).with(component!(Camera, projection: choice("Perspective", [("fov", 90.0.into())])))
}

fn on_screen(mut bundle: Bundle, fit: Fit, screen: Screen) -> World {
    bundle.settings.fit = fit;
    let mut world = bundle.world();
    world.set_screen(screen).unwrap();
    world.play(0.0);
    world
}

fn drawn(world: &World) -> DrawList {
    let mut list = DrawList::default();
    list.build_fitted(world, world.screen().size.as_uvec2().into());
    list
}

#[track_caller]
fn assert_close(found: DVec2, expected: DVec2) {
    assert!(found.distance(expected) < 0.01, "found {found}, expected {expected}");
}
