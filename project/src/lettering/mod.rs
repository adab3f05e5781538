//! Which characters a project shows in which fonts: for listing missing glyphs, and for cutting fonts down.
//!
//! Components say which of their fields hold text and fonts, through [`myrio_runtime::asset::Lettering`].

mod literals;
mod missing;
mod survey;

pub(crate) use literals::literals;
pub use missing::missing_glyphs;

use crate::import::cut_font;
use myrio_runtime::asset::Asset;
use myrio_runtime::{Bundle, Fault, Registry, place};
use std::collections::BTreeSet;
use survey::{Reach, Survey};
use unicode_normalization::UnicodeNormalization;

/// Scores and countdowns are made of these, and written nowhere.
const ALWAYS_KEPT: &str = " 0123456789.-";

/// Leaves in each font only what may be shown in it. Returns a warning for each that had to stay whole.
pub(crate) fn cut_fonts(bundle: &mut Bundle, registry: &Registry) -> Vec<Fault> {
    // Without a component that says what it shows, any character may be needed.
    if registry.letterings().next().is_none() || !bundle.assets.values().any(|asset| matches!(asset, Asset::Font(_))) {
        return Vec::new();
    }
    let (survey, mut warnings) = (Survey::of(bundle, registry), Vec::new());
    for (path, asset) in &mut bundle.assets {
        let Asset::Font(font) = asset else { continue };
        let may_show_any = survey.may_be_set_in_play(path);
        let is_shown = |reach: &Reach| match reach {
            Reach::Label(chain) => may_show_any || chain.fonts.contains(path),
            _ => true,
        };
        let texts = survey.passages.iter().filter(|passage| is_shown(&passage.reach)).map(|passage| &*passage.text);
        let mut characters: BTreeSet<_> = ALWAYS_KEPT.chars().collect();
        for text in texts.collect::<BTreeSet<_>>() {
            // Shaping joins and parts accents, according to the glyphs that it finds.
            characters.extend(text.chars().chain(text.nfc()).chain(text.nfd()));
        }
        // It also shows a hyphen for a non-breaking one that the font lacks.
        characters.extend(characters.contains(&'\u{2011}').then_some('\u{2010}'));
        match cut_font(font, &characters) {
            Ok(cut) => *asset = cut.into(),
            Err(cause) => {
                let message = format!("it is exported whole, as it cannot be cut down: {cause}");
                warnings.push(Fault::warning("whole-font", path, place![], message).on_line(1));
            }
        }
    }
    warnings
}
