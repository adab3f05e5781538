//! The canvas in play: the screen, what anchors and buttons do to entities, taps, and spells of particles.

mod drags;
mod emitters;
mod placement;
mod taps;

pub(crate) use emitters::Emitter;
pub(super) use placement::Moment;

use crate::canvas::{Area, Screen};
use crate::{Entity, Result, World};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The part that is saved.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct CanvasState {
    screen: Option<Screen>,
    press: Option<taps::Press>,
    drag: Option<drags::Drag>,
    keys: Vec<crate::Name>,
    emitters: BTreeMap<Entity, Emitter>,
}

impl World {
    /// The design screen, until the host says otherwise.
    pub fn screen(&self) -> Screen {
        let design = self.settings().design_size();
        self.clock.canvas.screen.unwrap_or(Screen::new(design.x, design.y))
    }

    /// As [`crate::Input::Screen`] does.
    pub fn set_screen(&mut self, screen: Screen) -> Result<()> {
        screen.validate()?;
        self.clock.canvas.screen = Some(screen);
        Ok(())
    }

    /// What the screen shows, in design coordinates: (0, 0) is the design's bottom left.
    pub fn visible_area(&self) -> Area {
        self.screen().visible_area(self.settings().design_size(), self.settings().fit)
    }

    /// In design units.
    pub fn visible_size(&self) -> DVec2 {
        self.visible_area().size()
    }

    /// The part of the visible area that no notch or system bar covers.
    pub fn safe_area(&self) -> Area {
        self.screen().safe_area(self.settings().design_size(), self.settings().fit)
    }

    /// Where the picture goes in a target of this size, in whole pixels. The rest is bars.
    pub fn picture_in(&self, target: DVec2) -> Area {
        let visible = self.visible_size();
        let size = (visible * (target / visible).min_element()).round().min(target).max(DVec2::ONE);
        let low = ((target - size) / 2.0).floor();
        Area { low, high: low + size }
    }

    /// The reverse of [`World::design_point`].
    pub fn pixel_at(&self, target: DVec2, point: DVec2) -> DVec2 {
        let (picture, visible) = (self.picture_in(target), self.visible_area());
        let from_corner = (point - visible.low) * picture.size() / visible.size();
        DVec2::new(picture.low.x + from_corner.x, picture.high.y - from_corner.y)
    }

    /// The design coordinates of a pixel, counted from the top left of a target of this size.
    pub fn design_point(&self, target: DVec2, pixel: DVec2) -> DVec2 {
        let (picture, visible) = (self.picture_in(target), self.visible_area());
        let from_corner = DVec2::new(pixel.x - picture.low.x, picture.high.y - pixel.y);
        visible.low + from_corner * visible.size() / picture.size()
    }
}
