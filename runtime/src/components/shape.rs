use crate::{Choice, Color, Fields};
use glam::{DVec2, DVec3};

/// Which solid a [`Shape`] is, with its measures in its entity's units.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum ShapeKind {
    /// Six faces, along the axes.
    Box {
        /// Width, height and depth.
        #[field(min = 0.0001, precision = 3, default = DVec3::ONE)]
        size: DVec3,
    },
    /// With its poles on y.
    Sphere {
        /// From its centre to its surface.
        #[field(min = 0.0001, precision = 3, default = 0.5)]
        radius: f64,
    },
    /// A rectangle with no thickness.
    Plane {
        /// Along x and z. It faces up.
        #[field(min = 0.0001, precision = 3, default = DVec2::ONE)]
        size: DVec2,
    },
    /// A cylinder with round ends. It is never shorter than it is wide.
    Capsule {
        /// From its axis to its side.
        #[field(min = 0.0001, precision = 3, default = 0.5)]
        radius: f64,
        /// From tip to tip.
        #[field(min = 0.0001, precision = 3, default = 2.0)]
        height: f64,
    },
    /// Along y, with flat ends.
    Cylinder {
        /// From its axis to its side.
        #[field(min = 0.0001, precision = 3, default = 0.5)]
        radius: f64,
        /// From end to end.
        #[field(min = 0.0001, precision = 3, default = 1.0)]
        height: f64,
    },
    /// A ring around y.
    Torus {
        /// From its centre to the middle of its tube.
        #[field(min = 0.0001, precision = 3, default = 0.5)]
        radius: f64,
        /// The width of its tube.
        #[field(min = 0.0001, precision = 3, default = 0.3)]
        thickness: f64,
    },
}

/// A simple solid, centred on the entity and upright along y. A Material on the same entity gives it its surface.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Shape {
    /// Which solid, and its measures.
    pub kind: ShapeKind,
    /// Multiplies the material's colour.
    pub color: Color,
    /// Whether it blocks a light that has shadows.
    pub casts_shadow: bool,
}

impl Default for Shape {
    fn default() -> Self {
        Self { kind: ShapeKind::Box { size: DVec3::ONE }, color: Color::WHITE, casts_shadow: true }
    }
}
