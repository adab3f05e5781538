//! Properties and their keys. What the library cannot interpolate is sampled, once a frame.

use super::{Result, Rewriter, is_set, items, keep_only};
use crate::import::allowance::{Allowance, weight};
use glam::DVec2;
use serde_json::{Value as Json, json};
use velato::model::{Easing, EasingHandle, Tween};

/// Between two keys.
const MOST_STEPS: f64 = 240.0;
/// The straight pieces by which a motion path is measured.
const PATH_PIECES: usize = 48;
/// Two keys at one time are moved this many frames apart.
const INSTANT: f64 = 0.001;

pub(super) fn fixed(value: impl Into<Json>) -> Json {
    json!({ "k": value.into() })
}

pub(super) fn numbers(value: &Json) -> Vec<f64> {
    value.as_f64().map_or_else(|| items(value).iter().filter_map(Json::as_f64).collect(), |number| vec![number])
}

pub(super) fn point(numbers: &[f64]) -> DVec2 {
    DVec2::from([0, 1].map(|axis| numbers.get(axis).copied().unwrap_or(0.0)))
}

/// None if it does not change.
pub(super) fn keys(property: &Json) -> &[Json] {
    Some(items(&property["k"])).filter(|keys| keys.first().is_some_and(Json::is_object)).unwrap_or_default()
}

/// Every number that it has at any key.
pub(super) fn all_numbers(property: &Json) -> impl Iterator<Item = f64> {
    numbers(&property["k"]).into_iter().chain(keys(property).iter().flat_map(|key| numbers(&key["s"])))
}

pub(super) fn is_ever_other_than(property: &Json, usual: f64) -> bool {
    all_numbers(property).any(|number| number != usual)
}

fn time(key: &Json) -> f64 {
    key["t"].as_f64().unwrap_or(0.0)
}

/// The x and y of the leaving handle, then of the arriving one.
fn handles(key: &Json, axis: usize) -> [f64; 4] {
    [("o", "x", 0.0), ("o", "y", 0.0), ("i", "x", 1.0), ("i", "y", 1.0)].map(|(handle, part, linear)| {
        let numbers = numbers(&key[handle][part]);
        let number = numbers.get(axis).or(numbers.first()).copied().unwrap_or(linear);
        if part == "x" { number.clamp(0.0, 1.0) } else { number }
    })
}

fn eased([x1, y1, x2, y2]: [f64; 4], t: f64) -> f64 {
    let easing = Easing { o: EasingHandle { x: x1, y: y1 }, i: EasingHandle { x: x2, y: y2 } };
    if (x1, x2) == (y1, y2) { t } else { 0.0.tween(&1.0, t, &easing) }
}

fn is_curved(key: &Json) -> bool {
    ["to", "ti"].iter().any(|tangent| point(&numbers(&key[tangent])) != DVec2::ZERO)
}

/// The point at a fraction of the length of a Bézier curve.
fn along([a, b, c, d]: [DVec2; 4], fraction: f64) -> DVec2 {
    let at = |t: f64| a.lerp(b, t).lerp(b.lerp(c, t), t).lerp(b.lerp(c, t).lerp(c.lerp(d, t), t), t);
    let points: Vec<_> = (0..=PATH_PIECES).map(|piece| at(piece as f64 / PATH_PIECES as f64)).collect();
    let lengths: Vec<_> = points.windows(2).map(|ends| ends[0].distance(ends[1])).collect();
    let mut left = fraction.max(0.0) * lengths.iter().sum::<f64>();
    for (piece, length) in lengths.into_iter().enumerate() {
        if left < length {
            return at((piece as f64 + left / length) / PATH_PIECES as f64);
        }
        left -= length;
    }
    d
}

pub(super) fn value_at(property: &Json, frame: f64) -> Vec<f64> {
    let keys = keys(property);
    let index = keys.partition_point(|key| time(key) <= frame).saturating_sub(1);
    let Some(key) = keys.get(index) else { return numbers(&property["k"]) };
    let from = numbers(&key["s"]);
    let Some(next) = keys.get(index + 1).filter(|_| !is_set(&key["h"]) && frame > time(key)) else { return from };
    let (to, t) = (numbers(&next["s"]), (frame - time(key)) / (time(next) - time(key)));
    if is_curved(key) {
        let [from, to, leaving, arriving] = [from, to, numbers(&key["to"]), numbers(&key["ti"])].map(|at| point(&at));
        return along([from, from + leaving, to + arriving, to], eased(handles(key, 0), t)).to_array().into();
    }
    from.iter().zip(to).zip(0..).map(|((from, to), axis)| from + (to - from) * eased(handles(key, axis), t)).collect()
}

/// Gives each key its own value and a time of its own, as old files and sudden jumps do not.
fn complete(keys: &mut [Json], allowed: &mut Allowance) -> Result {
    if !keys.iter().all(|key| key["t"].is_number()) || !keys.is_sorted_by(|one, next| time(one) <= time(next)) {
        return Err("its keys are not in order of time".into());
    }
    for index in 0..keys.len() {
        let earlier = keys[..index].last().into_iter().flat_map(|key| [&key["e"], &key["s"]]);
        let value = [&keys[index]["s"]].into_iter().chain(earlier).find(|value| !value.is_null()).cloned();
        allowed.spend(value.as_ref().filter(|_| keys[index]["s"].is_null()).map_or(0, weight))?;
        keys[index]["s"] = match value.unwrap_or_default() {
            Json::Array(list) if !list.is_empty() => list.into(),
            value @ (Json::Number(_) | Json::Object(_)) => json!([value]),
            _ => return Err(format!("its key at frame {} has no value", time(&keys[index])).into()),
        };
    }
    for index in (1..keys.len()).rev() {
        keys[index - 1]["t"] = time(&keys[index - 1]).min(time(&keys[index]) - INSTANT).into();
    }
    keys.last_mut().into_iter().for_each(|last| last["h"] = 1.into());
    Ok(())
}

/// The frames from one key up to the next.
fn frames_between(start: f64, end: f64) -> impl Iterator<Item = f64> + Clone {
    let step = ((end - start) / MOST_STEPS).ceil().max(1.0);
    let later = (1..=MOST_STEPS as u32).map(move |count| start.floor() + f64::from(count) * step);
    [start].into_iter().chain(later.take_while(move |frame| *frame < end))
}

impl Rewriter {
    /// A key at each frame. They are all about as large as the first, which pays for them.
    fn sampled(
        &mut self,
        frames: impl Iterator<Item = f64> + Clone,
        mut value: impl FnMut(f64) -> Json,
    ) -> Result<Vec<Json>> {
        let count = frames.clone().count();
        let mut keys = frames.map(|frame| json!({ "t": frame, "s": value(frame) })).peekable();
        self.allowed.spend(keys.peek().map_or(0, weight).saturating_mul(count))?;
        Ok(keys.collect())
    }

    /// A property whose value at a frame follows from others'.
    pub(super) fn derived(&mut self, sources: &[&Json], mut value: impl FnMut(f64) -> Json) -> Result<Json> {
        let mut times: Vec<_> = sources.iter().flat_map(|source| keys(source)).map(time).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let Some(last) = times.last().copied() else { return Ok(fixed(value(0.0))) };
        let frames = times.windows(2).flat_map(|ends| frames_between(ends[0], ends[1]));
        let mut keys = self.sampled(frames.chain([last]), value)?;
        complete(&mut keys, &mut self.allowed)?;
        Ok(fixed(keys))
    }

    /// Leaves keys that have one pair of handles and no motion path.
    fn plain_keys(&mut self, property: &Json) -> Result<Vec<Json>> {
        let (keys, mut plain) = (keys(property), Vec::new());
        for (index, key) in keys.iter().enumerate() {
            let [x1, y1, x2, y2] = handles(key, 0);
            let is_uneven = (1..numbers(&key["s"]).len().min(2)).any(|axis| handles(key, axis) != handles(key, 0));
            let mut own = json!({ "t": key["t"], "s": key["s"] });
            match keys.get(index + 1).filter(|_| !is_set(&key["h"])) {
                None => own["h"] = 1.into(),
                Some(next) if is_uneven || is_curved(key) => {
                    let frames = frames_between(time(key), time(next));
                    plain.extend(self.sampled(frames, |frame| value_at(property, frame).into())?);
                    continue;
                }
                Some(_) if (x1, x2) == (y1, y2) => {}
                Some(_) => (own["o"], own["i"]) = (json!({ "x": x1, "y": y1 }), json!({ "x": x2, "y": y2 })),
            }
            plain.push(own);
        }
        Ok(plain)
    }

    /// Rewrites every property in `value`.
    pub(super) fn properties(&mut self, value: &mut Json) -> Result {
        // A gradient's "k" is a property in its turn.
        let is_property = value.get("k").is_some_and(|inner| inner.get("k").is_none());
        if is_property {
            value["x"].is_string().then(|| self.leave_out("expressions"));
            keep_only(value, &["k"]);
        }
        match value {
            property if is_property && !keys(property).is_empty() => {
                property["k"].as_array_mut().map_or(Ok(()), |keys| complete(keys, &mut self.allowed))?;
                property["k"] = self.plain_keys(property)?.into();
                Ok(())
            }
            property if is_property => {
                match numbers(&property["k"])[..] {
                    [] if !property["k"].is_object() => return Err("it has no value".into()),
                    [only] => property["k"] = only.into(),
                    _ => {}
                }
                Ok(())
            }
            Json::Array(list) => list.iter_mut().try_for_each(|item| self.properties(item)),
            Json::Object(object) => object
                .iter_mut()
                .try_for_each(|(key, item)| self.properties(item).map_err(|fault| fault.within(format!("\"{key}\"")))),
            _ => Ok(()),
        }
    }
}
