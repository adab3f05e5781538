//! Ogg Vorbis, MP3 and WAV sounds.

use super::Unusable;
use kira::sound::streaming::StreamingSoundData;
use myrio_runtime::asset::SoundAsset;

/// A player holds a sound decoded, at about 23 MB a minute.
const LONGEST_SECONDS: u64 = 600;

/// Of the formats, only WAV can say this, and the library would divide by it.
fn has_no_rate(bytes: &[u8]) -> bool {
    let format = || bytes.windows(16).find(|chunk| chunk.starts_with(b"fmt "));
    bytes.starts_with(b"RIFF") && format().is_some_and(|chunk| chunk[12..] == [0; 4])
}

/// The file goes into the bundle as it is, once its header has been read.
pub(super) fn import(encoded: Vec<u8>) -> Result<SoundAsset, Unusable> {
    if has_no_rate(&encoded) {
        return Err("its sample rate is 0".into());
    }
    let sound = StreamingSoundData::from_cursor(std::io::Cursor::new(encoded.clone()))
        .map_err(|error| format!("it is not an Ogg Vorbis, MP3 or WAV sound: {error}"))?;
    match sound.duration().as_secs() {
        ..=LONGEST_SECONDS => Ok(SoundAsset { encoded }),
        seconds => Err(Unusable::limit(format!("it lasts {seconds} s, and a sound is at most {LONGEST_SECONDS} s"))),
    }
}
