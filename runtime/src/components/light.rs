use crate::{Choice, Color, Fields};

/// Where a [`Light`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum LightKind {
    /// From all sides alike. Its entity's place does not matter.
    Ambient,
    /// From far away, like the sun. Only its entity's rotation matters.
    Directional,
    /// From its entity, in every direction.
    Point {
        /// The distance at which the light has faded to nothing.
        #[field(min = 0.001, default = 10.0)]
        range: f64,
    },
    /// From its entity, in a cone along -z.
    Spot {
        /// The distance at which the light has faded to nothing.
        #[field(min = 0.001, default = 10.0)]
        range: f64,
        /// The width of the cone.
        #[field(min = 1, max = 179, unit = "°", default = 45.0)]
        angle: f64,
        /// How much of the cone is a soft edge.
        #[field(min = 0, max = 1, precision = 2, default = 0.2)]
        softness: f64,
    },
}

/// Lights the models on its layer, along its own -z. A layer with no light gets a plain studio one.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Light {
    /// Where the light comes from.
    pub kind: LightKind,
    /// The light's colour.
    pub color: Color,
    /// At 1, a surface that faces the light shows its own colour.
    #[field(min = 0, precision = 2)]
    pub intensity: f64,
    /// Whether models block it. One directional or spot light of each layer can have shadows.
    pub shadows: bool,
    /// How far from the camera a directional light's shadows reach. They are sharper when it is short.
    #[field(min = 0.001)]
    pub shadow_distance: f64,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            kind: LightKind::Directional,
            color: Color::WHITE,
            intensity: 1.0,
            shadows: false,
            shadow_distance: 50.0,
        }
    }
}
