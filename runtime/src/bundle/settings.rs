use crate::canvas::Fit;
use crate::{Name, limits};
use serde::{Deserialize, Serialize};

/// What holds for a whole project, from its `project.ron`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The project's name, as people see it.
    pub name: String,
    /// The design screen's width and height.
    pub screen: (u32, u32),
    /// How it meets a screen of another shape.
    #[serde(default)]
    pub fit: Fit,
    /// The path of the scene that plays.
    pub start: Name,
    /// Ticks a second.
    pub tick_rate: u32,
    /// The names of the bundles that have a scene to go to.
    #[serde(default)]
    pub scenes: Vec<Name>,
    /// The one of them that covers a change of scene. Empty for none.
    #[serde(default)]
    pub cover: Name,
}

impl Default for Settings {
    fn default() -> Self {
        let (name, fit, start, scenes, cover) = Default::default();
        Self { name, screen: (750, 1000), fit, start, tick_rate: 60, scenes, cover }
    }
}

impl Settings {
    /// Where a project keeps them.
    pub const FILE: &str = "project.ron";

    /// [`Self::screen`] as a vector, in design units.
    pub fn design_size(&self) -> glam::DVec2 {
        glam::UVec2::from(self.screen).as_dvec2()
    }

    /// The design screen's width over its height.
    pub fn aspect(&self) -> f64 {
        f64::from(self.screen.0) / f64::from(self.screen.1)
    }

    /// An error is the name of the field that is out of range, and what it must be.
    pub fn validate(&self) -> Result<(), (&'static str, String)> {
        let sides = 1..=limits::IMAGE_SIDE;
        if !sides.contains(&self.screen.0) || !sides.contains(&self.screen.1) {
            return Err(("screen", format!("each side of the screen must be from 1 to {}", limits::IMAGE_SIDE)));
        }
        if !(1..=1000).contains(&self.tick_rate) {
            return Err(("tick_rate", "the tick rate must be from 1 to 1000".into()));
        }
        Ok(())
    }
}
