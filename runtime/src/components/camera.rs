use crate::{Choice, Color, Fields};
use glam::{DMat4, dcamera::rh::proj::directx};

/// How a [`Camera`] flattens the world.
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Projection {
    /// Distance changes no size, and what is drawn is layered in order, as in 2D.
    Orthographic {
        /// How much of the world fits from the bottom of the screen to the top.
        #[field(min = 0.001, default = 1000.0)]
        height: f64,
    },
    /// What is farther looks smaller.
    Perspective {
        /// The angle from the bottom of the screen to the top.
        #[field(min = 1, max = 179, unit = "°", default = 45.0)]
        fov: f64,
    },
}

/// Draws its layer, looking along its own -z. Cameras draw in order of layer, then of the hierarchy.
#[derive(Clone, Copy, Debug, PartialEq, Fields)]
pub struct Camera {
    /// Orthographic for 2D, perspective for 3D.
    pub projection: Projection,
    /// Fills the screen before this camera draws. Leave it clear to draw over earlier cameras.
    pub background: Color,
    /// The nearest distance that a perspective camera sees.
    #[field(min = 0.0001, precision = 3)]
    pub near: f64,
    /// The farthest distance seen. An orthographic camera sees as far behind itself.
    #[field(min = 0.001)]
    pub far: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { projection: Projection::Perspective { fov: 45.0 }, background: Color::CLEAR, near: 0.1, far: 10_000.0 }
    }
}

impl Camera {
    /// Whether it is a 2D camera, for which distance changes no size.
    pub fn is_orthographic(&self) -> bool {
        matches!(self.projection, Projection::Orthographic { .. })
    }

    /// How much of the world fits from bottom to top, at a distance.
    pub fn height_at(&self, distance: f64) -> f64 {
        match self.projection {
            Projection::Orthographic { height } => height,
            Projection::Perspective { fov } => 2.0 * distance.abs() * libm::tan(fov.to_radians() / 2.0),
        }
    }

    /// One that sees this many times as much from bottom to top.
    pub fn taller(self, times: f64) -> Self {
        let projection = match self.projection {
            unchanged if times == 1.0 => unchanged,
            Projection::Orthographic { height } => Projection::Orthographic { height: height * times },
            Projection::Perspective { .. } => {
                Projection::Perspective { fov: 2.0 * libm::atan(self.height_at(times) / 2.0).to_degrees() }
            }
        };
        Self { projection, ..self }
    }

    /// Depth runs from 1 at the near plane to 0 at the far one, which suits floating point.
    pub fn clip_from_view(&self, aspect: f64) -> DMat4 {
        match self.projection {
            Projection::Orthographic { height } => {
                let (right, top) = (height * aspect / 2.0, height / 2.0);
                directx::orthographic(-right, right, -top, top, self.far, -self.far)
            }
            Projection::Perspective { fov } => {
                directx::perspective(fov.to_radians(), aspect, self.far.max(self.near * 1.001), self.near)
            }
        }
    }
}
