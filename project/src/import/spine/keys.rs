//! Key times and curves.

use super::{Json, Reader, Result};
use glam::Vec2;
use myrio_runtime::Flicks;
use myrio_runtime::skeleton::{Ease, Key, Number, Steps, Track, shortest_turn};

/// Spine plays a curve as so many straight pieces, and animators judge their work by that.
const PIECES: u32 = 10;
const LATEST_SECONDS: f64 = 1e6;

pub(super) fn seconds(json: Json, key: &str) -> Result<Option<Flicks>> {
    let seconds = |value: &serde_json::Value| value.as_f64().filter(|seconds| (0.0..=LATEST_SECONDS).contains(seconds));
    Ok(json.read(key, "a number of seconds from 0 to 1,000,000", seconds)?.map(Flicks::from_seconds))
}

pub(super) fn steps<'a, T>(keys: Json<'a>, mut read: impl FnMut(Json<'a>) -> Result<T>) -> Result<Steps<T>> {
    let keys = keys.0.as_array().ok_or("expected a list of keys")?.iter().map(Json);
    let mut step = |key| Ok((seconds(key, "time")?.unwrap_or_default(), read(key)?));
    let placed =
        |(index, key)| step(key).map_err(|cause: super::Unusable| cause.within(format_args!("key {}", index + 1)));
    keys.enumerate().map(placed).collect()
}

impl Reader<'_> {
    /// For one `channel` of a key. `ends` are its time and value, and the next key's. `stored` gives a handle's value
    /// in the same terms.
    pub(super) fn ease(
        &self,
        key: Json,
        channel: usize,
        ends: [(Flicks, f32); 2],
        stored: impl Fn(f32) -> f32,
    ) -> Result<Ease> {
        let [(begin, from), (end, to)] = ends;
        let Some(curve) = key.get("curve") else { return Ok(Ease::Linear) };
        if curve.0.is_string() {
            return Ok(if key.word("curve", &[("stepped", true), ("linear", false)])? {
                Ease::Step
            } else {
                Ease::Linear
            });
        }
        let numbers = match curve.0.is_array() {
            true => key.numbers("curve")?,
            false => {
                vec![key.number("curve", 0.0)?, key.number("c2", 0.0)?, key.number("c3", 1.0)?, key.number("c4", 1.0)?]
            }
        };
        let handles = numbers.as_chunks().0.get(if self.is_version_3 { 0 } else { channel });
        let &[x1, y1, x2, y2] = handles.ok_or("a key's \"curve\" has too few numbers")?;
        let handle = |x: f32, y: f32| match self.is_version_3 {
            true => Vec2::new(x, from + (to - from) * y),
            false => Vec2::new(((f64::from(x) - begin.seconds()) / (end - begin).seconds()) as f32, stored(y)),
        };
        let curve = [Vec2::new(0.0, from), handle(x1, y1), handle(x2, y2), Vec2::new(1.0, to)];
        Ok(if begin < end { Ease::bezier(curve, PIECES) } else { Ease::Step })
    }

    /// A track for each of `numbers`, whose values `read` takes from a key.
    pub(super) fn number_tracks(
        &self,
        keys: Json,
        numbers: &[Number],
        read: impl Fn(Json) -> Result<Vec<f32>>,
    ) -> Result<Vec<Track>> {
        let keys = steps(keys, |key| Ok((key, read(key)?)))?;
        let track = |(channel, &number): (usize, &Number)| {
            let mut values: Vec<_> =
                keys.iter().map(|(time, (_, values))| (*time, self.stored(number, values[channel]))).collect();
            // Until 4.0, a bone turned the short way from key to key.
            for later in (1..values.len()).filter(|_| self.is_version_3 && matches!(number, Number::Angle(_))) {
                values[later].1 = values[later - 1].1 + shortest_turn(values[later].1 - values[later - 1].1);
            }
            let key = |(index, &(time, value)): (usize, &(Flicks, f32))| {
                let ease =
                    |next: &_| self.ease(keys[index].1.0, channel, [(time, value), *next], |y| self.stored(number, y));
                Ok(Key { time, value, ease: values.get(index + 1).map_or(Ok(Ease::Step), ease)? })
            };
            Ok(Track::Number(number, values.iter().enumerate().map(key).collect::<Result<_>>()?))
        };
        numbers.iter().enumerate().map(track).collect()
    }

    /// A bone's keys are relative to its rest values in the file, and not in a rig.
    fn stored(&self, number: Number, value: f32) -> f32 {
        let rest = |bone: u32| self.rig.bones[bone as usize].rest;
        match number {
            Number::X(bone) => rest(bone).position.x + value,
            Number::Y(bone) => rest(bone).position.y + value,
            Number::Angle(bone) => rest(bone).angle + value,
            Number::ScaleX(bone) => rest(bone).scale.x * value,
            Number::ScaleY(bone) => rest(bone).scale.y * value,
            Number::ShearX(bone) => rest(bone).shear.x + value,
            Number::ShearY(bone) => rest(bone).shear.y + value,
            Number::Color(..) | Number::Dark(..) | Number::Dial(..) => value,
        }
    }
}
