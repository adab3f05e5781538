use crate::Fields;
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, EulerRot};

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
#[inline(always)]
fn direction(degrees: f64) -> DVec2 {
    const QUARTER_TURNS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    const TERMS: [DVec2; 8] = {
        let (mut terms, mut index) = ([DVec2::ONE; 8], 1);
        while index < terms.len() {
            let (last, power) = (terms[index - 1], (2 * index) as f64);
            terms[index] = DVec2::new(-last.x / ((power - 1.0) * power), -last.y / (power * (power + 1.0)));
            index += 1;
        }
        terms
    };
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let degrees = if degrees.abs() < 1e12 { degrees } else { degrees % 360.0 };
    // Its low bits are those of the nearest whole number.
    let quarters = degrees * (1.0 / 90.0) + ROUNDER;
    let angle = (degrees - (quarters - ROUNDER) * 90.0).to_radians();
    let (square, fourth) = (angle * angle, angle * angle * (angle * angle));
    let pair = |first: usize| TERMS[first] + TERMS[first + 1] * square;
    let series = pair(0) + pair(2) * fourth + (pair(4) + pair(6) * fourth) * (fourth * fourth);
    QUARTER_TURNS[quarters.to_bits() as usize % 4].rotate(DVec2::new(series.x, series.y * angle))
}

impl Transform {
    /// Its rotation as a quaternion, in its parent's space.
    pub fn orientation(&self) -> DQuat {
        let radians = self.rotation.map(f64::to_radians);
        if radians.x == 0.0 && radians.y == 0.0 {
            return DQuat::from_rotation_z(radians.z);
        }
        DQuat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
    }

    /// Sets `rotation` to the angles, in degrees, of a unit quaternion.
    pub fn set_orientation(&mut self, orientation: DQuat) {
        let (y, x, z) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = DVec3::new(x, y, z).map(f64::to_degrees);
    }

    /// Scales, then turns, then moves. It is quickest for an entity that turns only about z.
    #[inline(always)]
    pub fn parent_from_local(&self) -> DAffine3 {
        let Self { position, rotation, scale } = *self;
        if rotation.x != 0.0 || rotation.y != 0.0 {
            return DAffine3::from_mat3_translation(self.tilted_axes(), position);
        }
        let right = if rotation.z == 0.0 { DVec2::X } else { direction(rotation.z) };
        let (right, up) = (right * scale.x, DVec2::new(0.0 - right.y, right.x) * scale.y);
        DAffine3::from_cols(right.extend(0.0), up.extend(0.0), DVec3::new(0.0, 0.0, scale.z), position)
    }

    #[inline(never)]
    fn tilted_axes(&self) -> DMat3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.orientation(), DVec3::ZERO).matrix3
    }

    /// The nearest transform to a matrix. Shear is lost.
    pub fn from_matrix(parent_from_local: DAffine3) -> Self {
        let (scale, orientation, position) = parent_from_local.to_scale_rotation_translation();
        let mut transform = Self { position, scale, rotation: DVec3::ZERO };
        transform.set_orientation(orientation.normalize());
        transform
    }
}
