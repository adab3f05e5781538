use crate::Fields;
use glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot};

/// Where an entity is, relative to its parent. Every entity has one.
#[derive(Clone, Copy, Debug, PartialEq, Fields)]
pub struct Transform {
    /// y is up. In 2D, a larger z is nearer.
    pub position: DVec3,
    /// Turns about z, then x, then y.
    #[field(unit = "°")]
    pub rotation: DVec3,
    /// Size along each axis. A negative value mirrors.
    #[field(precision = 3)]
    pub scale: DVec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self { position: DVec3::ZERO, rotation: DVec3::ZERO, scale: DVec3::ONE }
    }
}

/// The cosine and sine. Whole quarter turns come off exactly in degrees, and Taylor's series do for what is left.
#[inline]
fn direction(degrees: f64) -> DVec2 {
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let degrees = if degrees.abs() < 1e12 { degrees } else { degrees % 360.0 };
    // Its low bits are those of the nearest whole number.
    let quarters = degrees * (1.0 / 90.0) + ROUNDER;
    let angle = (degrees - (quarters - ROUNDER) * 90.0).to_radians();
    let (square, mut series) = (angle * angle, DVec2::ONE);
    for order in [15.0, 13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
        series =
            1.0 - series * (DVec2::new(1.0 / (order * (order + 1.0)), 1.0 / ((order + 1.0) * (order + 2.0))) * square);
    }
    DVec2::new(series.x, series.y * angle)
        .rotate([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][quarters.to_bits() as usize % 4])
}

impl Transform {
    pub fn orientation(&self) -> DQuat {
        let radians = self.rotation.map(f64::to_radians);
        if radians.x == 0.0 && radians.y == 0.0 {
            return DQuat::from_rotation_z(radians.z);
        }
        DQuat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
    }

    pub fn set_orientation(&mut self, orientation: DQuat) {
        let (y, x, z) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = DVec3::new(x, y, z).map(f64::to_degrees);
    }

    #[inline]
    pub fn parent_from_local(&self) -> DAffine3 {
        let Self { position, rotation, scale } = *self;
        if rotation.x != 0.0 || rotation.y != 0.0 {
            return DAffine3::from_scale_rotation_translation(scale, self.orientation(), position);
        }
        let right = if rotation.z == 0.0 { DVec2::X } else { direction(rotation.z) };
        let (right, up) = (right * scale.x, DVec2::new(0.0 - right.y, right.x) * scale.y);
        DAffine3::from_cols(right.extend(0.0), up.extend(0.0), DVec3::new(0.0, 0.0, scale.z), position)
    }

    /// The nearest transform to a matrix. Shear is lost.
    pub fn from_matrix(parent_from_local: DAffine3) -> Self {
        let (scale, orientation, position) = parent_from_local.to_scale_rotation_translation();
        let mut transform = Self { position, scale, rotation: DVec3::ZERO };
        transform.set_orientation(orientation.normalize());
        transform
    }
}
