//! The web player for games with no Rust of their own. Each plugin is a feature, so a build has only those asked for, and a
//! part, so export can take it out of a build that has them all.

use myrio_runtime::Registry;

#[allow(dead_code, reason = "each is used only with its feature")]
mod plugin {
    myrio_runtime::parts! { lottie, physics, rhai, text, }
}

fn registry() -> Registry {
    #[allow(unused_mut, reason = "only plugins change it")]
    let mut registry = Registry::new();
    #[cfg(feature = "lottie")]
    if plugin::lottie() {
        myrio_lottie::register(&mut registry);
    }
    #[cfg(feature = "physics")]
    if plugin::physics() {
        myrio_physics::register(&mut registry);
    }
    #[cfg(feature = "rhai")]
    if plugin::rhai() {
        registry.add_language(myrio_rhai::Rhai);
    }
    #[cfg(feature = "text")]
    if plugin::text() {
        myrio_text::register(&mut registry);
    }
    registry
}

fn main() {
    myrio_player::play_in_page(registry);
}
