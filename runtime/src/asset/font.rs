//! Fonts, and how a component says which of its fields are shown in them.

use crate::{ComponentId, Registry};
use serde::{Deserialize, Serialize};

/// A font, which a plugin shapes and draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FontAsset {
    /// An OpenType file of one face.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// The fields through which a component shows text, by name. From them a project finds missing glyphs and cuts
/// fonts down, without knowing the component.
#[derive(Clone, Copy)]
pub struct Lettering {
    /// Holds the text that is shown.
    pub text: &'static str,
    /// Holds further characters that may be shown during play.
    pub declared: &'static str,
    /// Holds the font that is tried first.
    pub font: &'static str,
    /// A list of fonts.
    pub fallbacks: &'static str,
    /// The OpenType file that stands in when `font` is not set.
    pub built_in: &'static [u8],
    /// The longest text that the component shows.
    pub most_characters: usize,
}

impl Lettering {
    /// Whether a font that lacks it shows a box. Spaces, controls, joiners and variation selectors do not.
    pub fn needs_glyph(character: char) -> bool {
        let is_ignorable = matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}');
        !(is_ignorable || character.is_whitespace() || character.is_control())
    }
}

impl Registry {
    /// The components that show text.
    pub fn letterings(&self) -> impl Iterator<Item = (ComponentId, Lettering)> {
        self.painters().filter_map(|(component, painter)| Some((component, painter.lettering()?)))
    }
}
