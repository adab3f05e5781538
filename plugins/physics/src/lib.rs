//! Rigid bodies for Myriorama, on Rapier.
//!
//! ```
//! let mut registry = myrio_runtime::Registry::new();
//! myrio_physics::register(&mut registry);
//! ```

mod bodies;
mod colliders;
mod components;
mod outline;
mod simulation;

pub use components::{Body, BodyKind, Collider, Form, Gravity};

pub fn register(registry: &mut myrio_runtime::Registry) {
    registry
        .add_component::<Body>()
        .add_outlined::<Collider>(outline::of_collider)
        .add_component::<Gravity>()
        .add_system::<simulation::Physics>();
}
