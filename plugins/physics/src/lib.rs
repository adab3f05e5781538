//! Rigid bodies for Myriorama, on Rapier.
//!
//! ```
//! let mut registry = myrio_runtime::Registry::new();
//! myrio_physics::register(&mut registry);
//! ```

#![warn(missing_docs)]

mod bodies;
mod colliders;
mod components;
mod outline;
mod simulation;

pub use components::{Body, BodyKind, Collider, Form, Gravity};

/// Adds [`Body`], [`Collider`], [`Gravity`] and the system that moves them. It panics if it is called twice on one
/// registry.
pub fn register(registry: &mut myrio_runtime::Registry) {
    registry
        .add_component::<Body>()
        .add_outlined::<Collider>(outline::of_collider)
        .add_component::<Gravity>()
        .add_system::<simulation::Physics>();
}
