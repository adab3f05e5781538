//! Cuts a sprite into pieces, so that its image fills a size without being distorted.

use crate::Fields;
use glam::DVec2;

/// Along one side. Past it, tiles are made larger.
const MOST_TILES: f64 = 128.0;

/// Keeps the corners of this entity's Sprite at their own size, and stretches only what is between them.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct NineSlice {
    /// The width of the image's left border.
    #[field(min = 0, unit = "px")]
    pub left: f64,
    /// The width of the image's right border.
    #[field(min = 0, unit = "px")]
    pub right: f64,
    /// The height of the image's top border.
    #[field(min = 0, unit = "px")]
    pub top: f64,
    /// The height of the image's bottom border.
    #[field(min = 0, unit = "px")]
    pub bottom: f64,
    /// How large the borders are drawn: 0.5 for art made at twice its size.
    #[field(min = 0.001, precision = 2)]
    pub scale: f64,
}

impl Default for NineSlice {
    fn default() -> Self {
        Self { left: 16.0, right: 16.0, top: 16.0, bottom: 16.0, scale: 1.0 }
    }
}

/// Repeats the image of this entity's Sprite instead of stretching it. With a NineSlice, it repeats the middle.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Tiling {
    /// How large each tile is drawn.
    #[field(min = 0.001, precision = 2)]
    pub scale: f64,
    /// Slides the pattern. Key it to scroll.
    pub offset: DVec2,
}

impl Default for Tiling {
    fn default() -> Self {
        Self { scale: 1.0, offset: DVec2::ZERO }
    }
}

const MOST_SQUEEZE: f64 = 2.0;

/// A range of the sprite's side and the range of the image's that it shows, both in fractions.
#[derive(Clone, Copy)]
struct Span {
    sprite: [f64; 2],
    image: [f64; 2],
}

/// Borders that would overlap shrink until they meet.
fn fractions(borders: [f64; 2], length: f64) -> [f64; 2] {
    borders.map(|border| border / length.max(borders[0] + borders[1]))
}

/// `tiles` is their scale and their offset.
fn spans(
    length: f64,
    natural: f64,
    borders: [f64; 2],
    scale: f64,
    tiles: Option<(f64, f64)>,
) -> impl Iterator<Item = Span> + Clone {
    let [image_low, image_high] = fractions(borders, natural);
    let [low, high] = fractions([image_low, image_high].map(|border| border * natural * scale), length);
    let (room, pattern) = (1.0 - low - high, 1.0 - image_low - image_high);
    let tiles = tiles.filter(|_| pattern > 0.0 && room > 0.0).map(|(scale, offset)| {
        let period = (pattern * natural * scale / length).max(room / MOST_TILES);
        (period, -(-offset / length / period).rem_euclid(1.0))
    });
    let middle = move |tile: u32| match tiles {
        Some((period, first)) => {
            let start = (first + f64::from(tile)) * period;
            let ends = [start, start + period].map(|end| end.max(0.0).min(room));
            Span {
                sprite: ends.map(|end| low + end),
                image: ends.map(|end| image_low + (end - start) / period * pattern),
            }
        }
        None => {
            // A middle that is squeezed far would be read from a small mip level, and blur into its borders.
            let left_out = if borders == [0.0; 2] {
                0.0
            } else {
                (pattern - MOST_SQUEEZE * room * length / (natural * scale)).max(0.0)
            };
            Span { sprite: [low, 1.0 - high], image: [image_low + left_out / 2.0, 1.0 - image_high - left_out / 2.0] }
        }
    };
    let middles = (0..=tiles.map_or(0, |(period, _)| (room / period).ceil() as u32)).map(middle);
    let first = Span { sprite: [0.0, low], image: [0.0, image_low] };
    let last = Span { sprite: [1.0 - high, 1.0], image: [1.0 - image_high, 1.0] };
    [first].into_iter().chain(middles).chain([last]).filter(|span| span.sprite[1] > span.sprite[0])
}

/// Each piece's bottom left and top right, in fractions of the sprite and then of the image, with y up.
pub(crate) fn pieces(
    size: DVec2,
    natural: DVec2,
    slice: Option<&NineSlice>,
    tiling: Option<&Tiling>,
) -> impl Iterator<Item = ([DVec2; 2], [DVec2; 2])> + use<> {
    let borders = slice.map_or([[0.0; 2]; 2], |slice| [[slice.left, slice.right], [slice.bottom, slice.top]]);
    let [columns, rows] = [0, 1].map(|axis| {
        let tiles = tiling.map(|tiling| (tiling.scale, tiling.offset[axis]));
        spans(size[axis], natural[axis], borders[axis], slice.map_or(1.0, |slice| slice.scale), tiles)
    });
    let corners = |x: [f64; 2], y: [f64; 2]| [0, 1].map(|end| DVec2::new(x[end], y[end]));
    rows.flat_map(move |row| {
        columns.clone().map(move |column| (corners(column.sprite, row.sprite), corners(column.image, row.image)))
    })
}
