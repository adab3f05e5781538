use myrio_runtime::asset::{FontAsset, Handle};
use myrio_runtime::glam::DVec2;
use myrio_runtime::{Choice, Color, Fields, Name};

/// Where each line of a [`Text`] sits in its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Choice)]
pub enum Align {
    /// Against the left edge.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
}

/// Words in a font, wrapped to a width.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Text {
    /// What it says. It may have several lines.
    #[field(multiline)]
    pub text: Name,
    /// A TTF, OTF or TTC file. With none, a built-in font is used, which has no Chinese.
    pub font: Handle<FontAsset>,
    /// Tried in order for characters that the font lacks.
    pub fallback_fonts: Vec<Handle<FontAsset>>,
    /// The font's size, which is the width of one Chinese character.
    #[field(min = 0, max = 100_000)]
    pub size: f64,
    /// Of the letters. Its alpha fades the outline too.
    pub color: Color,
    /// Longer lines wrap. With 0, none do.
    #[field(min = 0)]
    pub wrap_width: f64,
    /// Where each line sits in the text's box.
    pub align: Align,
    /// The point that sits at the entity's position: (0, 0) is bottom left and (1, 1) is top right.
    #[field(precision = 2)]
    pub pivot: DVec2,
    /// From one line to the next, as a multiple of the size.
    #[field(min = 0, max = 10, precision = 2)]
    pub line_spacing: f64,
    /// The width of a border round the letters, up to half the size.
    #[field(min = 0)]
    pub outline: f64,
    /// Of the border round the letters.
    pub outline_color: Color,
    /// Characters that the host or code may show here, and that export should keep in the fonts.
    #[field(multiline)]
    pub extra_characters: Name,
}

impl Default for Text {
    fn default() -> Self {
        Self {
            text: Name::default(),
            font: Handle::default(),
            fallback_fonts: Vec::new(),
            size: 32.0,
            color: Color::WHITE,
            wrap_width: 0.0,
            align: Align::Left,
            pivot: DVec2::splat(0.5),
            line_spacing: 1.25,
            outline: 0.0,
            outline_color: Color([0.0, 0.0, 0.0, 1.0]),
            extra_characters: Name::default(),
        }
    }
}
