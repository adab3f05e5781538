//! Rectangles, ellipses and stars as paths. The library's own begin elsewhere and never run backwards, which
//! shows in trims, dashes and holes, and it rounds a star's points too much.

use super::keys::{fixed, keys, point, value_at};
use super::{Result, Rewriter};
use glam::DVec2;
use serde_json::{Value as Json, json};
use std::f64::consts::{FRAC_PI_2, TAU};

/// How long a handle is for a quarter of a circle of radius 1.
const QUARTER: f64 = 0.5523;
const BACKWARDS: u64 = 3;
/// A star with more, or with a changing number, is left to the library.
const MOST_POINTS: f64 = 100.0;

/// A point, with its arriving and leaving handles.
type Vertex = [DVec2; 3];

/// Clockwise from the top.
fn ellipse(radii: DVec2) -> Vec<Vertex> {
    let vertex = |out: DVec2| [out * radii, -out.perp() * radii * QUARTER, out.perp() * radii * QUARTER];
    [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X].map(vertex).into()
}

/// Clockwise from the top of the right side.
fn rectangle(half: DVec2, radius: f64) -> Vec<Vertex> {
    let radius = radius.min(half.min_element()).max(0.0);
    let side = |out: DVec2| {
        let (middle, along) = (out * half, out.perp());
        let (reach, handle) = (along * (half - radius), along * radius * QUARTER);
        [[middle - reach, -handle, DVec2::ZERO], [middle + reach, DVec2::ZERO, handle]]
    };
    [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().flat_map(side).collect()
}

/// `rings` are the radius and roundness of the outer points, and of the inner ones if it has any.
fn star(points: usize, turn: f64, rings: &[(f64, f64)]) -> Vec<Vertex> {
    let count = points * rings.len();
    let vertex = |(index, (radius, roundness)): (usize, &(f64, f64))| {
        let out = DVec2::from_angle(turn.to_radians() - FRAC_PI_2 + TAU * index as f64 / count as f64);
        let handle = out.perp() * TAU * *radius / (4.0 * points as f64) * *roundness / 100.0;
        [out * *radius, -handle, handle]
    };
    (0..count).zip(rings.iter().cycle()).map(vertex).collect()
}

fn path_at(shape: &Json, frame: f64) -> Json {
    let at = |key: &str| point(&value_at(&shape[key], frame));
    let mut vertices = match shape["ty"].as_str() {
        Some("el") => ellipse(at("s") / 2.0),
        Some("rc") => rectangle(at("s") / 2.0, at("r").x),
        _ => {
            let rings = [(at("or").x, at("os").x), (at("ir").x, at("is").x)];
            star(at("pt").x as usize, at("r").x, &rings[..if shape["sy"] == 2 { 1 } else { 2 }])
        }
    };
    if shape["d"] == BACKWARDS && !vertices.is_empty() {
        vertices[1..].reverse();
        vertices.iter_mut().for_each(|vertex| vertex.swap(1, 2));
    }
    let part = |part: usize, offset: DVec2| -> Vec<_> { vertices.iter().map(|vertex| vertex[part] + offset).collect() };
    json!({ "c": true, "v": part(0, at("p")), "i": part(1, DVec2::ZERO), "o": part(2, DVec2::ZERO) })
}

impl Rewriter {
    pub(super) fn outline(&mut self, shape: &mut Json, is_trimmed: bool) -> Result {
        let sources = ["p", "s", "r", "or", "os", "ir", "is"].map(|key| &shape[key]);
        let is_star = shape["ty"] == "sr";
        // Sampling one that moves makes the file larger, so that is done only where it shows.
        let shows = is_trimmed || is_star || shape["d"] == BACKWARDS;
        let is_simple = !is_star || shape["pt"]["k"].as_f64().is_some_and(|points| points <= MOST_POINTS);
        if shape["ty"] != "sh" && is_simple && (shows || sources.iter().all(|source| keys(source).is_empty())) {
            *shape = json!({ "ty": "sh", "ks": self.derived(&sources, |frame| path_at(shape, frame))? });
        } else if shape["ty"] == "rc" && shape["r"].is_null() {
            shape["r"] = fixed(0);
        }
        shape["d"] = Json::Null;
        Ok(())
    }
}
