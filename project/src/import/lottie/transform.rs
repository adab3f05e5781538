//! The transforms of layers, groups and repeaters.

use super::keys::{fixed, is_ever_other_than, point, value_at};
use super::{Result, Rewriter, keep_only};
use glam::DVec2;
use serde_json::{Value as Json, json};

/// Changes each number of a property.
pub(super) fn map_numbers(value: &mut Json, change: &impl Fn(f64) -> f64) {
    match value {
        Json::Number(number) => *value = change(number.as_f64().unwrap_or(0.0)).into(),
        Json::Array(list) => list.iter_mut().for_each(|item| map_numbers(item, change)),
        Json::Object(object) => object
            .iter_mut()
            .filter(|(key, _)| ["k", "s"].contains(&key.as_str()))
            .for_each(|(_, item)| map_numbers(item, change)),
        _ => {}
    }
}

impl Rewriter {
    /// Its properties are plain already.
    pub(super) fn transform(&mut self, transform: &mut Json, follows_path: bool) -> Result {
        if !transform.is_object() {
            *transform = json!({});
        }
        if ["rx", "ry", "or"].iter().any(|turn| is_ever_other_than(&transform[turn], 0.0)) {
            self.leave_out("3D rotations");
        }
        let turn = [&transform["r"], &transform["rz"]].into_iter().find(|turn| turn.get("k").is_some());
        transform["r"] = turn.cloned().unwrap_or(fixed(0));
        if transform["p"].get("k").is_none() {
            let axes = [&transform["p"]["x"], &transform["p"]["y"]];
            let position = |frame| json!(axes.map(|axis| point(&value_at(axis, frame)).x));
            transform["p"] = self.derived(&axes, position)?;
        }
        if follows_path {
            let (position, turn, mut heading) = (&transform["p"], &transform["r"], None::<DVec2>);
            let mut degrees = 0.0;
            transform["r"] = self.derived(&[position, turn], |frame| {
                let [before, after] = [-0.5, 0.5].map(|offset| point(&value_at(position, frame + offset)));
                if let Some(new) = (after - before).try_normalize() {
                    degrees += heading.replace(new).unwrap_or(DVec2::X).angle_to(new).to_degrees();
                }
                (point(&value_at(turn, frame)).x + degrees).into()
            })?;
        }
        // The library skews the other way.
        transform.get_mut("sk").into_iter().for_each(|skew| map_numbers(skew, &|angle| -angle));
        keep_only(transform, &["ty", "a", "p", "s", "r", "o", "sk", "sa", "so", "eo"]);
        Ok(())
    }
}
