//! Makes clips with other kinds of keys out of a file's own.

use glam::DVec4;

use crate::{
    exact,
    rig::{Channel, Clip, Interpolation, Property},
};

/// The clips, and then without end copies of them, each round slower than the last.
pub fn with_slower_copies(clips: &[Clip]) -> impl Iterator<Item = Clip> {
    let slowed = |clip: &Clip, round: u32| {
        let duration = (clip.duration * 1200.0 * (1.0 + 0.03 * round as f32)).round() / 1200.0;
        let channel = |old: &Channel| Channel {
            times: old.times.iter().map(|time| time / clip.duration * duration).collect(),
            ..old.clone()
        };
        Clip { duration, ..rekeyed(clip, &format!("slower {round}"), channel) }
    };
    let copies = (1..).flat_map(move |round| clips.iter().map(move |clip| slowed(clip, round)));
    clips.iter().cloned().chain(copies)
}

pub fn stepped(clip: &Clip) -> Clip {
    rekeyed(clip, "stepped", |old| Channel { interpolation: Interpolation::Step, ..old.clone() })
}

/// A Catmull-Rom spline through every second key.
pub fn cubic(clip: &Clip) -> Clip {
    rekeyed(clip, "cubic", |old| {
        let mut times: Vec<_> = old.times.iter().copied().step_by(2).chain(old.times.last().copied()).collect();
        times.dedup();
        let keys = values_at(old, &times);
        let with_tangents = (0..keys.len()).flat_map(|key| {
            let (before, after) = (key.saturating_sub(1), (key + 1).min(keys.len() - 1));
            let tangent = (keys[after] - keys[before]) / f64::from(times[after] - times[before]).max(1e-3);
            [tangent, keys[key], tangent]
        });
        let values = numbers(old, with_tangents);
        Channel { interpolation: Interpolation::Cubic, times, values, ..*old }
    })
}

/// Each channel has as many keys as before, at times that no other shares.
pub fn irregular(clip: &Clip, random: &mut fastrand::Rng) -> Clip {
    rekeyed(clip, "irregular", |old| {
        let mut times = old.times.clone();
        for (time, around) in times[1..].iter_mut().zip(old.times.windows(3)) {
            *time += (random.f32() - 0.5) * 0.9 * (around[1] - around[0]).min(around[2] - around[1]);
        }
        Channel { values: numbers(old, values_at(old, &times).into_iter()), times, ..*old }
    })
}

fn rekeyed(clip: &Clip, suffix: &str, channel: impl FnMut(&Channel) -> Channel) -> Clip {
    Clip { name: format!("{} {suffix}", clip.name), channels: clip.channels.iter().map(channel).collect(), ..*clip }
}

/// Each rotation is on the side of the sphere that the one before it is.
fn values_at(channel: &Channel, times: &[f32]) -> Vec<DVec4> {
    let mut previous = DVec4::ZERO;
    let value = |time: &f32| {
        let value = exact::sample(channel, (*time).into());
        previous = if channel.property == Property::Rotation { exact::beside(value, previous) } else { value };
        previous
    };
    times.iter().map(value).collect()
}

fn numbers(channel: &Channel, values: impl Iterator<Item = DVec4>) -> Vec<f32> {
    values.flat_map(|value| value.as_vec4().to_array().into_iter().take(channel.property.width())).collect()
}
