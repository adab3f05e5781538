use super::Unusable;
use kira::sound::streaming::StreamingSoundData;
use myrio_runtime::asset::SoundAsset;

/// A player holds a sound decoded, at about 23 MB a minute.
const LONGEST_SECONDS: u64 = 600;

/// The file goes into the bundle as it is, once its header has been read.
pub(super) fn import(encoded: Vec<u8>) -> Result<SoundAsset, Unusable> {
    let sound = StreamingSoundData::from_cursor(std::io::Cursor::new(encoded.clone()))
        .map_err(|error| format!("it is not an Ogg Vorbis, MP3 or WAV sound: {error}"))?;
    match sound.duration().as_secs() {
        ..=LONGEST_SECONDS => Ok(SoundAsset { encoded }),
        seconds => Err(Unusable::limit(format!("it lasts {seconds} s, and a sound is at most {LONGEST_SECONDS} s"))),
    }
}
