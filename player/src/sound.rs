//! Turns a world's sound events into what a speaker should do.

use crate::LONGEST_FRAME;
use myrio_runtime::asset::SoundAsset;
use myrio_runtime::{Event, EventKind, Name, World, part};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An order for a speaker.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "cue", rename_all = "kebab-case")]
pub enum Cue {
    /// For a sound that is looping already, only its volume changes.
    Play {
        /// The asset's, by which a later cue names it.
        path: Name,
        /// An amplitude, from 0 to 1.
        volume: f64,
        /// Whether it plays until it is stopped.
        loops: bool,
        /// Its file, still encoded. It is left out when the cue is serialised.
        #[serde(skip)]
        sound: Arc<SoundAsset>,
    },
    /// Stops every voice of one sound.
    Stop {
        /// As in the cue that played it.
        path: Name,
    },
    /// Stops every voice, loops included.
    StopAll,
    /// Holds every voice where it is, as the game is interrupted.
    Pause,
    /// Lets them go on.
    Resume,
}

/// A loop that cannot be heard yet, because its file is on the way or sound is off, begins as soon as it can.
#[derive(Default)]
pub struct Soundtrack {
    /// Each with its volume, and whether the speaker knows of that.
    loops: BTreeMap<Name, (f64, bool)>,
}

impl Soundtrack {
    /// `events` are those of the world's latest step.
    pub fn hear(&mut self, world: &World, events: &[Event], is_on: bool) -> Vec<Cue> {
        if !part::sounds() {
            return Vec::new();
        }
        let play = |path: &Name, volume, loops| {
            let (_, sound) = world.assets().load::<SoundAsset>(path).ok()?;
            (is_on && !sound.encoded.is_empty()).then(|| Cue::Play {
                path: path.clone(),
                volume,
                loops,
                sound: sound.clone(),
            })
        };
        let mut cues = Vec::new();
        for Event { kind, name, value, time, .. } in events {
            let volume = value.as_number().unwrap_or(1.0);
            match kind {
                // What was passed in catching up is not heard all at once.
                EventKind::Sound if world.time() - *time <= LONGEST_FRAME => cues.extend(play(name, volume, false)),
                EventKind::SoundLoop => _ = self.loops.insert(name.clone(), (volume, false)),
                EventKind::SoundStop => {
                    self.loops.remove(name);
                    cues.push(Cue::Stop { path: name.clone() });
                }
                _ => {}
            }
        }
        for (path, (volume, is_told)) in self.loops.iter_mut().filter(|(_, (_, is_told))| !is_told) {
            cues.extend(play(path, *volume, true).inspect(|_| *is_told = true));
        }
        cues
    }

    /// Call it when the speaker has stopped everything. The loops begin again when they are next heard.
    pub fn silenced(&mut self) {
        self.loops.values_mut().for_each(|(_, is_told)| *is_told = false);
    }
}
