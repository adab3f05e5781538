//! Removes keys that change nothing, as a careful import would, so that no peer is timed on an exporter's padding.

use std::collections::HashSet;

use crate::rig::{Channel, Rig};

/// Above an exporter's rounding noise, and far below anything visible.
const NOISE: f32 = 1e-4;

pub fn without_idle_keys(rig: &Rig) -> Rig {
    let mut rig = rig.clone();
    // A channel at rest must stay if the other clip moves the same property: the peers blend only what a clip holds.
    let moved: HashSet<_> = (rig.clips.iter().flat_map(|clip| &clip.channels))
        .filter(|channel| !stays_at(channel, rig.joints[channel.joint].rest(channel.property)))
        .map(|channel| (channel.joint, channel.property))
        .collect();

    for clip in &mut rig.clips {
        clip.channels.retain(|channel| moved.contains(&(channel.joint, channel.property)));
        for channel in &mut clip.channels {
            let width = channel.property.width();
            if stays_at(channel, &channel.values[..width]) {
                channel.times.truncate(1);
                channel.values.truncate(width);
            }
        }
    }
    rig
}

fn stays_at(channel: &Channel, value: &[f32]) -> bool {
    channel.keys().all(|(_, key)| key.iter().zip(value).all(|(a, b)| (a - b).abs() <= NOISE))
}
