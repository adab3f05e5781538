use myrio_runtime::glam::DVec3;
use myrio_runtime::{Choice, Fields};
use serde::{Deserialize, Serialize};

/// What moves a [`Body`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Choice, Serialize, Deserialize)]
pub enum BodyKind {
    /// Moved by gravity and contacts.
    #[default]
    Dynamic,
    /// Moved by clips, tweens and scripts. It pushes and carries dynamic bodies.
    Kinematic,
    /// It does not move.
    Static,
}

/// Makes one rigid body of the Colliders on this entity and under it.
#[derive(Clone, Copy, Debug, PartialEq, Fields, Serialize, Deserialize)]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Shared among its Colliders by their volumes.
    #[field(min = 0.001, max = 1e6, precision = 3, unit = "kg")]
    pub mass: f64,
    /// Along the world's axes. Physics keeps it up to date.
    #[field(min = -400, max = 400, unit = "m/s")]
    pub velocity: DVec3,
    /// About the world's axes. Physics keeps it up to date.
    #[field(min = -36_000, max = 36_000, unit = "°/s")]
    pub spin: DVec3,
    /// At 0 it floats.
    #[field(min = -100, max = 100, precision = 2)]
    pub gravity_scale: f64,
    /// How quickly it loses velocity, as to air.
    #[field(min = 0, max = 1000, precision = 2)]
    pub damping: f64,
    /// How quickly it loses spin.
    #[field(min = 0, max = 1000, precision = 2)]
    pub spin_damping: f64,
    /// Contacts never turn it.
    pub upright: bool,
    /// Keeps it from passing through other moving bodies when it is fast. Static ones always stop it.
    pub continuous: bool,
    /// Whether it has come to rest.
    #[field(hidden)]
    pub asleep: bool,
}

impl Default for Body {
    fn default() -> Self {
        let (kind, velocity, spin, damping, upright, continuous, asleep) = Default::default();
        Self {
            kind,
            mass: 1.0,
            velocity,
            spin,
            gravity_scale: 1.0,
            damping,
            spin_damping: 0.05,
            upright,
            continuous,
            asleep,
        }
    }
}

/// The solid that a [`Collider`] is, about its centre.
#[derive(Clone, Copy, Debug, PartialEq, Choice, Serialize, Deserialize)]
pub enum Form {
    /// Along its entity's axes.
    Box {
        /// Its width, height and depth.
        #[field(default = DVec3::ONE, min = 0, precision = 3)]
        size: DVec3,
    },
    /// A ball, which can roll.
    Sphere {
        /// From its centre to its surface.
        #[field(default = 0.5, min = 0, precision = 3)]
        radius: f64,
    },
    /// Along y.
    Capsule {
        /// From its centre to its surface.
        #[field(default = 0.25, min = 0, precision = 3)]
        radius: f64,
        /// With its round ends.
        #[field(default = 1.0, min = 0, precision = 3)]
        height: f64,
    },
    /// Everything below the entity, without end.
    Plane,
}

/// A shape for physics. It belongs to the nearest Body on its entity or above, and without one is static.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Collider {
    /// While it is off, everything passes through it unnoticed.
    pub enabled: bool,
    /// It is scaled with its entity.
    pub shape: Form,
    /// Of its centre, from its entity.
    #[field(precision = 3)]
    pub offset: DVec3,
    /// It stops nothing, and only reports what is in it.
    pub trigger: bool,
    /// At 0 it is like ice.
    #[field(min = 0, max = 10, precision = 2)]
    pub friction: f64,
    /// The share of its speed that a body keeps as it rebounds.
    #[field(min = 0, max = 1, precision = 2)]
    pub bounce: f64,
    /// What other Colliders know it as.
    #[field(min = 0, max = 31)]
    pub layer: i64,
    /// The layers that it passes through.
    #[field(min = 0, max = 31)]
    pub ignores: Vec<i64>,
}

impl Default for Collider {
    fn default() -> Self {
        let (offset, trigger, bounce, layer, ignores) = Default::default();
        Self {
            enabled: true,
            shape: Form::Box { size: DVec3::ONE },
            offset,
            trigger,
            friction: 0.5,
            bounce,
            layer,
            ignores,
        }
    }
}

/// Sets gravity for the whole scene. Of several, the last counts.
#[derive(Clone, Copy, Debug, PartialEq, Fields)]
pub struct Gravity {
    /// Along the world's axes.
    #[field(min = -10_000, max = 10_000, unit = "m/s²")]
    pub acceleration: DVec3,
}

impl Default for Gravity {
    fn default() -> Self {
        Self { acceleration: DVec3::new(0.0, -9.81, 0.0) }
    }
}
