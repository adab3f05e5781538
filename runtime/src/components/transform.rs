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
        let right = if rotation.z == 0.0 { DVec2::X } else { DVec2::from_angle(rotation.z.to_radians()) };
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
