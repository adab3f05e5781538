//! The game's own components. After changing their fields, `cargo run -- schema` tells the stock editor.

use myrio_runtime::components::Transform;
use myrio_runtime::{Context, Fields, Registry, Result, Script};

pub fn registry() -> Registry {
    let mut registry = Registry::new();
    myrio_lottie::register(&mut registry);
    myrio_text::register(&mut registry);
    myrio_physics::register(&mut registry);
    registry.add_language(myrio_rhai::Rhai).add_script::<Spinner>();
    registry
}

/// Turns its entity.
#[derive(Clone, Fields)]
pub struct Spinner {
    /// How fast it turns.
    #[field(min = -720, max = 720, precision = 1, unit = "°/s")]
    pub speed: f64,
}

impl Default for Spinner {
    fn default() -> Self {
        Self { speed: 90.0 }
    }
}

impl Script for Spinner {
    fn update(&mut self, context: &mut Context, seconds: f64) -> Result<()> {
        if let Some(transform) = context.world.get_mut::<Transform>(context.entity) {
            transform.rotation.z += self.speed * seconds;
        }
        Ok(())
    }
}
