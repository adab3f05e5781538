//! The real screen, and how much of the design space it shows.

use crate::{Result, limits};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// What is shown on a screen whose shape is not the design's. The design's centre stays in the middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fit {
    /// The whole design and no more, with bars.
    #[default]
    Bars,
    /// The whole design, and what lies beyond two of its sides.
    Expand,
    /// Keeps the design's width, and shows more or less of its height.
    Width,
    /// Keeps the design's height, and shows more or less of its width.
    Height,
    /// Fills the screen with the design, and cuts off two of its sides.
    Cover,
}

impl Fit {
    /// Each with its word in `project.ron`.
    pub const WORDS: [(&str, Self); 5] = [
        ("Bars", Self::Bars),
        ("Expand", Self::Expand),
        ("Width", Self::Width),
        ("Height", Self::Height),
        ("Cover", Self::Cover),
    ];

    /// The whole screen's size in design units, bars included.
    fn measure(self, design: DVec2, screen: DVec2) -> DVec2 {
        let is_wider = screen.x * design.y > design.x * screen.y;
        let keeps_height = match self {
            Self::Bars | Self::Expand => is_wider,
            Self::Width => false,
            Self::Height => true,
            Self::Cover => !is_wider,
        };
        if keeps_height {
            design.with_x(design.y * screen.x / screen.y)
        } else {
            design.with_y(design.x * screen.y / screen.x)
        }
    }
}

/// An upright rectangle, with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The bottom left corner.
    pub low: DVec2,
    /// The top right corner.
    pub high: DVec2,
}

impl Area {
    /// `size` is its whole width and height.
    pub fn around(centre: DVec2, size: DVec2) -> Self {
        Self { low: centre - size / 2.0, high: centre + size / 2.0 }
    }

    /// Its width and height.
    pub fn size(self) -> DVec2 {
        self.high - self.low
    }

    /// Halfway between its corners.
    pub fn centre(self) -> DVec2 {
        (self.low + self.high) / 2.0
    }

    /// A point on an edge counts.
    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.low).all() && point.cmple(self.high).all()
    }
}

/// A window or a device, in its own pixels. The insets are what a notch or a system bar takes from each side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    /// Its width and height, insets included.
    pub size: DVec2,
    /// The inset at the left edge.
    pub left: f64,
    /// The inset at the right edge.
    pub right: f64,
    /// The inset at the top edge.
    pub top: f64,
    /// The inset at the bottom edge.
    pub bottom: f64,
}

impl Screen {
    /// With no insets.
    pub const fn new(width: f64, height: f64) -> Self {
        Self { size: DVec2::new(width, height), left: 0.0, right: 0.0, top: 0.0, bottom: 0.0 }
    }

    /// Refuses a side outside 1 to [`limits::IMAGE_SIDE`], and insets that are negative or leave nothing.
    pub fn validate(&self) -> Result<()> {
        let Self { size, left, right, top, bottom } = *self;
        if !size.to_array().iter().all(|side| (1.0..=limits::IMAGE_SIDE.into()).contains(side)) {
            let (width, height, most) = (size.x, size.y, limits::IMAGE_SIDE);
            return Err(format!("the screen is {width} × {height}, and each side must be from 1 to {most}").into());
        }
        if !([left, right, top, bottom].iter().all(|inset| *inset >= 0.0)
            && DVec2::new(left + right, top + bottom).cmplt(size).all())
        {
            return Err("the screen's insets must not be negative, and must leave some of it".to_owned().into());
        }
        Ok(())
    }

    /// In design coordinates.
    pub fn visible_area(&self, design: DVec2, fit: Fit) -> Area {
        Area::around(design / 2.0, if fit == Fit::Bars { design } else { fit.measure(design, self.size) })
    }

    /// The part of the visible area that is clear of the insets.
    pub fn safe_area(&self, design: DVec2, fit: Fit) -> Area {
        let (whole, visible) =
            (Area::around(design / 2.0, fit.measure(design, self.size)), self.visible_area(design, fit));
        let scale = whole.size() / self.size;
        let within = |point: DVec2| point.max(visible.low).min(visible.high);
        Area {
            low: within(whole.low + DVec2::new(self.left, self.bottom) * scale),
            high: within(whole.high - DVec2::new(self.right, self.top) * scale),
        }
    }
}
