use serde::{Deserialize, Serialize};
use std::fmt;

/// Red, green, blue and alpha from 0 to 1, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Color(pub [f64; 4]);

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl Color {
    /// Opaque. As a tint it changes nothing.
    pub const WHITE: Self = Self([1.0; 4]);
    /// Black, with no alpha.
    pub const CLEAR: Self = Self([0.0; 4]);

    /// From red, green, blue and alpha, each from 0 to 255.
    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(bytes.map(|byte| f64::from(byte) / 255.0))
    }

    /// Each channel at the nearest of 0 to 255.
    pub fn to_bytes(self) -> [u8; 4] {
        self.0.map(|channel| libm::round(channel * 255.0) as u8)
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.trim().strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
        let bytes = match digits.collect::<Option<Vec<_>>>()?[..] {
            [r, g, b] => [r * 17, g * 17, b * 17, 255],
            [r, rr, g, gg, b, bb] => [r * 16 + rr, g * 16 + gg, b * 16 + bb, 255],
            [r, rr, g, gg, b, bb, a, aa] => [r * 16 + rr, g * 16 + gg, b * 16 + bb, a * 16 + aa],
            _ => return None,
        };
        Some(Self::from_bytes(bytes))
    }

    /// Linear light, for shading.
    pub fn linear(self) -> [f32; 4] {
        let [r, g, b, a] = self.0.map(|channel| channel as f32);
        let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { libm::powf((c + 0.055) / 1.055, 2.4) };
        if self == Self::WHITE { [1.0; 4] } else { [decode(r), decode(g), decode(b), a] }
    }

    /// Premultiplied in gamma space, for 2D blending.
    pub fn premultiplied(self) -> [f32; 4] {
        let [r, g, b, a] = self.0.map(|channel| channel as f32);
        [r * a, g * a, b * a, a]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b, a] = self.to_bytes();
        write!(out, "#{r:02x}{g:02x}{b:02x}")?;
        if a == 255 { Ok(()) } else { write!(out, "{a:02x}") }
    }
}
