//! What the names of frames and files say.

use super::Cell;
use super::clips::{ALL, Sequence};
use indexmap::IndexMap;

const USUAL_RATE: f64 = 12.0;
pub(super) const SEPARATORS: [char; 5] = [' ', '_', '-', '/', '.'];

fn rate_in(word: &str) -> Option<f64> {
    let rate: u16 = word.to_lowercase().strip_suffix("fps")?.parse().ok()?;
    (1..=1000).contains(&rate).then_some(rate.into())
}

/// From a word like `24fps` in the name of the file or of a folder above it.
pub(super) fn frame_rate(path: &str) -> f64 {
    path.rsplit(|letter: char| !letter.is_ascii_alphanumeric()).find_map(rate_in).unwrap_or(USUAL_RATE)
}

pub(super) fn without_ending(name: &str) -> &str {
    const ENDINGS: [&str; 10] = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "tga", "psd", "ase", "aseprite"];
    let parts = name.rsplit_once('.').filter(|(_, ending)| ENDINGS.contains(&&*ending.to_lowercase()));
    parts.map_or(name, |(stem, _)| stem)
}

/// `run_` and `07` for `run_07.png`.
pub(super) fn split_number(name: &str) -> (&str, &str) {
    let stem = without_ending(name);
    stem.split_at(stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).len())
}

/// Frames whose names differ only in the number at their end make a clip, in the order of those numbers.
pub(super) fn sequences(cells: &[Cell]) -> Vec<Sequence> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (index, cell) in cells.iter().enumerate() {
        let (stem, digits) = split_number(&cell.name);
        let stem = stem.trim_end_matches(SEPARATORS);
        let rated = stem.rsplit_once(SEPARATORS).filter(|(_, word)| rate_in(word).is_some());
        groups.entry(rated.map_or(stem, |(stem, _)| stem)).or_default().push((digits.parse::<u64>().ok(), index));
    }
    let sequence = |(name, mut frames): (&str, Vec<_>)| {
        frames.sort_unstable();
        let name = if name.is_empty() { ALL } else { name }.to_owned();
        Sequence { name, frames: frames.into_iter().map(|(_, index)| index).collect() }
    };
    groups.into_iter().map(sequence).collect()
}
