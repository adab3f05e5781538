//! Timelines: lists of frames that each last so long, read into keys at times.

use super::{Json, Result, easing};
use glam::Vec2;
use myrio_runtime::Flicks;
use myrio_runtime::skeleton::{Ease, Key, Steps, shortest_turn};

const LATEST_SECONDS: f64 = 1e6;
/// A timeline's `scale` is stored in hundredths.
const SMALLEST_SCALE: f64 = 0.01;

/// Each has all the numbers of a frame, and an ease whose y is the fraction of the way.
pub(super) type Keys = Vec<Key<Vec<f32>>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tween {
    Never,
    Straight,
    /// The first two numbers are an angle and a skew. This key of a frame says which way round it turns.
    Turning(&'static str),
}

/// An animation's frames and times.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    rate: f64,
    pub length: Flicks,
    pub plays: u32,
}

/// 0 counts as left out.
fn positive(json: Json, key: &str, default: f64) -> Result<f64> {
    let number = json.read(key, "a number above 0", |value| value.as_f64().filter(|number| *number >= 0.0))?;
    Ok(number.filter(|number| *number > 0.0).unwrap_or(default))
}

pub(super) fn frame_rate(json: Json, default: f64) -> Result<f64> {
    positive(json, "frameRate", default)
}

impl Clock {
    pub fn of(animation: Json, frame_rate: f64) -> Result<Self> {
        let rate = frame_rate / positive(animation, "scale", 1.0)?;
        let clock = Self { rate, length: Flicks::ZERO, plays: animation.count("playTimes", 1)? };
        Ok(Self { length: clock.time(animation.count("duration", 1)?.into())?, ..clock })
    }

    fn time(&self, frame: u64) -> Result<Flicks> {
        let is_soon_enough = frame as f64 / self.rate <= LATEST_SECONDS;
        Ok(is_soon_enough.then(|| Flicks::of_frame(frame, self.rate)).ok_or("it lasts over 1,000,000 seconds")?)
    }

    /// Reads each frame of a timeline's `list`, and names the one at fault.
    pub fn frames<'j, T>(
        &self,
        (timeline, list): (Json<'j>, &str),
        mut read: impl FnMut(Json<'j>) -> Result<T>,
    ) -> Result<Steps<T>> {
        let mut start = 0;
        let mut step = |frame: Json<'j>| -> Result<_> {
            let time = self.time(start)?;
            start += u64::from(frame.count("duration", 1)?);
            Ok((time, read(frame)?))
        };
        let placed = |(index, frame)| step(frame).map_err(|cause| cause.within(format_args!("\"{list}\" {index}")));
        (1..).zip(timeline.items(list)?).map(placed).collect()
    }

    /// The most times that a timeline's keys are repeated.
    pub fn laps(&self, timeline: Json) -> Result<usize> {
        let scale = positive(timeline, "scale", 1.0)?.max(SMALLEST_SCALE);
        Ok(if self.plays == 1 { 1 } else { scale.recip().ceil() as usize })
    }

    pub fn keys(
        &self,
        frames: (Json, &str),
        tween: Tween,
        mut read: impl FnMut(Json) -> Result<Vec<f32>>,
    ) -> Result<Keys> {
        let steps = self.frames(frames, |frame| {
            let turns = if let Tween::Turning(key) = tween { frame.number(key, 0.0)?.round() } else { 0.0 };
            Ok((read(frame)?, if tween == Tween::Never { Ease::Step } else { easing::ease(frame)? }, turns))
        })?;
        let (mut keys, mut turns): (Keys, Vec<_>) =
            steps.into_iter().map(|(time, (value, ease, turns))| (Key { time, value, ease }, turns)).unzip();
        // A last key that tweens goes back to the first.
        if let [first, .., last] = &keys[..]
            && last.ease != Ease::Step
            && last.time < self.length
        {
            turns[keys.len() - 1] = 0.0;
            keys.push(Key { time: self.length, value: first.value.clone(), ease: Ease::Step });
        }
        if matches!(tween, Tween::Turning(_)) {
            unwind(&mut keys, &turns);
        }
        self.retimed(keys, frames.0)
    }

    /// Whether a timeline's own pace would leave it somewhere else each time the animation comes round.
    pub fn drifts(&self, timeline: Json) -> Result<bool> {
        let laps = positive(timeline, "scale", 1.0)?.recip();
        Ok(self.plays != 1 && (laps - laps.round()).abs() > 1e-3)
    }

    /// A timeline may begin `offset` of the way through, and take `scale` times as long.
    fn retimed(&self, keys: Keys, timeline: Json) -> Result<Keys> {
        let scale = positive(timeline, "scale", 1.0)?.clamp(SMALLEST_SCALE, SMALLEST_SCALE.recip());
        let offset = f64::from(timeline.number("offset", 0.0)?).rem_euclid(1.0);
        if (scale, offset) == (1.0, 0.0) || keys.len() < 2 || self.length == Flicks::ZERO {
            return Ok(keys);
        }
        let laps = if self.plays == 1 { 1 } else { (offset + scale.recip()).floor() as u32 + 1 };
        let moved = (0..laps).flat_map(|lap| {
            let start = (f64::from(lap) - offset) * self.length.seconds();
            let time = move |key: &Key<_>| Flicks::from_seconds((start + key.time.seconds()) * scale);
            keys.iter().filter(|key| key.time <= self.length).map(move |key| Key { time: time(key), ..key.clone() })
        });
        let mut keys: Keys = moved.collect();
        // One lap's end and the next one's start may be rounded apart.
        (1..keys.len()).for_each(|later| keys[later].time = keys[later].time.max(keys[later - 1].time));
        Ok(from_time_zero(keys))
    }
}

/// Makes each angle the last one plus the turn to it.
fn unwind(keys: &mut Keys, turns: &[f32]) {
    let given: Vec<_> = keys.iter().map(|key| key.value[0]).collect();
    for later in 1..keys.len() {
        // The file counts turns clockwise, and 1 is the first time that it gets there going that way.
        let (change, turns) = (given[later] - given[later - 1], -turns[later - 1]);
        let change = match turns {
            0.0 => shortest_turn(change),
            _ if change * turns >= 0.0 => change + 360.0 * (turns - turns.signum()),
            _ => change + 360.0 * turns,
        };
        keys[later].value[0] = keys[later - 1].value[0] + change;
        // A mirrored bone has a skew of about 180, which is as likely to be written as about -180.
        let skew = keys[later].value[1] - keys[later - 1].value[1];
        if skew.abs() > 270.0 {
            keys[later].value[1] += shortest_turn(skew) - skew;
        }
    }
}

/// Cuts off what comes before time 0. A tween that is under way then goes on in straight pieces.
fn from_time_zero(mut keys: Keys) -> Keys {
    keys.drain(..keys.partition_point(|key| key.time <= Flicks::ZERO).saturating_sub(1));
    if let [before, after, ..] = &keys[..]
        && let Ease::Through(points) = &before.ease
    {
        let span = (after.time - before.time).seconds();
        let piece = |point: &Vec2| Key {
            time: before.time + Flicks::from_seconds(span * f64::from(point.x)),
            value: mixed(&before.value, &after.value, point.y),
            ease: Ease::Linear,
        };
        let pieces: Keys = [Vec2::ZERO].iter().chain(points).map(piece).collect();
        let begun = pieces.partition_point(|key| key.time <= Flicks::ZERO).saturating_sub(1);
        keys.splice(..1, pieces.into_iter().skip(begun));
    }
    if let [before, after, ..] = &mut keys[..]
        && before.ease == Ease::Linear
    {
        let passed = -before.time.seconds() / (after.time - before.time).seconds();
        before.value = mixed(&before.value, &after.value, passed as f32);
    }
    keys.first_mut().into_iter().for_each(|first| first.time = Flicks::ZERO);
    keys
}

/// Numbers left off the end of either are 0.
fn mixed(from: &[f32], to: &[f32], fraction: f32) -> Vec<f32> {
    let at = |numbers: &[f32], index: usize| numbers.get(index).copied().unwrap_or(0.0);
    (0..from.len().max(to.len())).map(|index| at(from, index) + (at(to, index) - at(from, index)) * fraction).collect()
}
