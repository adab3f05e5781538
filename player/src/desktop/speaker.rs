//! Sound, through kira.

use crate::Cue;
use kira::backend::{Backend, DefaultBackend};
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::sound::{FromFileError, PlaybackState};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use myrio_runtime::Name;
use myrio_runtime::asset::SoundAsset;
use std::sync::Arc;

/// Each is decoded as it plays, on a thread of its own. Past it, the oldest that does not loop is stopped.
const MOST_VOICES: usize = 32;

struct Voice {
    path: Name,
    loops: bool,
    handle: StreamingSoundHandle<FromFileError>,
}

struct Encoded(Arc<SoundAsset>);

impl AsRef<[u8]> for Encoded {
    fn as_ref(&self) -> &[u8] {
        &self.0.encoded
    }
}

/// It opens the sound device at the first sound, and stays silent if there is none.
pub struct Speaker<B: Backend = DefaultBackend> {
    manager: Option<Option<AudioManager<B>>>,
    voices: Vec<Voice>,
    is_paused: bool,
}

impl Default for Speaker {
    fn default() -> Self {
        Self { manager: None, voices: Vec::new(), is_paused: false }
    }
}

impl<B: Backend<Settings: Default>> Speaker<B> {
    /// For a game that has kira set up its own way.
    pub fn with(manager: AudioManager<B>) -> Self {
        Self { manager: Some(Some(manager)), voices: Vec::new(), is_paused: false }
    }

    /// Opens the sound device, if that has not been tried. `None` if there is none.
    pub fn manager(&mut self) -> Option<&mut AudioManager<B>> {
        self.manager.get_or_insert_with(|| AudioManager::new(AudioManagerSettings::default()).ok()).as_mut()
    }

    /// Give it each [`Notice::Sound`](crate::Notice::Sound). A sound that cannot be decoded is passed over.
    pub fn obey(&mut self, cue: Cue) {
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        match cue {
            Cue::Play { path, volume, loops, sound } => _ = self.play(path, volume, loops, sound),
            Cue::Stop { path } => self.stop(|voice| voice.path == path),
            Cue::StopAll => self.stop(|_| true),
            Cue::Pause | Cue::Resume => {
                self.is_paused = cue == Cue::Pause;
                let act = if self.is_paused { StreamingSoundHandle::pause } else { StreamingSoundHandle::resume };
                self.voices.iter_mut().for_each(|voice| act(&mut voice.handle, Tween::default()));
            }
        }
    }

    fn stop(&mut self, is_meant: impl FnMut(&mut Voice) -> bool) {
        self.voices.extract_if(.., is_meant).for_each(|mut voice| voice.handle.stop(Tween::default()));
    }

    fn play(&mut self, path: Name, volume: f64, loops: bool, sound: Arc<SoundAsset>) -> Option<()> {
        let volume = Decibels((20.0 * volume.log10() as f32).max(Decibels::SILENCE.0));
        if let Some(voice) = self.voices.iter_mut().find(|voice| loops && voice.loops && voice.path == path) {
            voice.handle.set_volume(volume, Tween::default());
            return None;
        } else if self.is_paused && !loops {
            return None;
        }
        let mut is_full = self.voices.len() >= MOST_VOICES;
        self.stop(|voice| !voice.loops && std::mem::take(&mut is_full));
        let data = StreamingSoundData::from_cursor(std::io::Cursor::new(Encoded(sound))).ok()?.volume(volume);
        let mut handle = self.manager()?.play(if loops { data.loop_region(..) } else { data }).ok()?;
        self.is_paused.then(|| handle.pause(Tween::default()));
        self.voices.push(Voice { path, loops, handle });
        Some(())
    }
}
