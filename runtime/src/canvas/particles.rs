use crate::asset::{Handle, ImageAsset};
use crate::components::Blend;
use crate::{Choice, Color, Fields};
use glam::DVec2;

/// Where about their entity [`Particles`] are born.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Source {
    /// All at its origin.
    Point,
    /// Anywhere inside a circle.
    Disc {
        /// From the centre to the rim.
        #[field(min = 0, default = 50.0)]
        radius: f64,
    },
    /// On the rim of a circle.
    Ring {
        /// From the centre to the rim.
        #[field(min = 0, default = 50.0)]
        radius: f64,
    },
    /// Anywhere inside a rectangle.
    Rectangle {
        /// Width and height. An Anchor can stretch it.
        #[field(min = 0, default = DVec2::new(200.0, 100.0))]
        size: DVec2,
    },
}

/// What becomes of living [`Particles`] when their entity moves.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Space {
    /// They move with it.
    Local,
    /// They stay behind, as a trail.
    World,
}

/// Gives off small pictures, for glows, snow and sparks. They change nothing else in the game.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Particles {
    /// Turned off, it lets its particles live out their lives. A lone burst turns it off, ready for the next.
    pub emitting: bool,
    /// How many are born each second.
    #[field(min = 0, max = 10_000, unit = "/s", precision = 1)]
    pub rate: f64,
    /// How many are born at once when it begins.
    #[field(min = 0, max = 2000)]
    pub burst: i64,
    /// The time between bursts. 0 for only one.
    #[field(min = 0, unit = "s", precision = 2)]
    pub burst_every: f64,
    /// Begins as if it had been running for a long time.
    pub prewarm: bool,
    /// The longest that a particle lives.
    #[field(min = 0.01, max = 60, unit = "s", precision = 2)]
    pub lifetime: f64,
    /// Where they are born.
    pub source: Source,
    /// Local particles move with the entity. World particles stay behind, as a trail.
    pub space: Space,
    /// The way that they set off: 0 is right and 90 is up.
    #[field(unit = "°")]
    pub direction: f64,
    /// The width of the fan that they set off in.
    #[field(min = 0, max = 360, unit = "°", precision = 0)]
    pub spread: f64,
    /// How fast they set off.
    #[field(min = 0, unit = "/s")]
    pub speed: f64,
    /// What is added to their velocity each second.
    pub gravity: DVec2,
    /// How quickly the air slows them.
    #[field(min = 0, max = 100, unit = "/s", precision = 2)]
    pub drag: f64,
    /// How far they drift from side to side.
    #[field(min = 0)]
    pub sway: f64,
    /// The fastest that they turn, either way.
    #[field(min = 0, unit = "°/s")]
    pub spin: f64,
    /// Draws them out along the path that they cover in this time.
    #[field(min = 0, max = 1, unit = "s", precision = 2)]
    pub streak: f64,
    /// How much smaller the lifetime, speed and size of each may be.
    #[field(min = 0, max = 1, precision = 2)]
    pub variety: f64,
    /// Without one, each is a soft dot.
    pub image: Handle<ImageAsset>,
    /// Add suits glows and sparks.
    pub blend: Blend,
    /// Their width at birth.
    #[field(min = 0)]
    pub size: f64,
    /// Their width at death.
    #[field(min = 0)]
    pub end_size: f64,
    /// Their colour at birth.
    pub color: Color,
    /// Their colour at death.
    pub end_color: Color,
    /// The part of its life over which each fades in.
    #[field(min = 0, max = 1, precision = 2)]
    pub fade_in: f64,
    /// The part of its life over which each fades out.
    #[field(min = 0, max = 1, precision = 2)]
    pub fade_out: f64,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            emitting: true,
            rate: 20.0,
            burst: 0,
            burst_every: 0.0,
            prewarm: false,
            lifetime: 2.0,
            source: Source::Point,
            space: Space::Local,
            direction: 90.0,
            spread: 40.0,
            speed: 150.0,
            gravity: DVec2::ZERO,
            drag: 0.0,
            sway: 0.0,
            spin: 0.0,
            streak: 0.0,
            variety: 0.4,
            image: Handle::default(),
            blend: Blend::Normal,
            size: 32.0,
            end_size: 32.0,
            color: Color::WHITE,
            end_color: Color::WHITE,
            fade_in: 0.0,
            fade_out: 0.5,
        }
    }
}

impl Particles {
    pub(crate) fn is_one_burst(&self) -> bool {
        self.burst > 0 && self.rate == 0.0 && self.burst_every == 0.0
    }
}
