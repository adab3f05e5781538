//! The web player for games with no Rust of their own. Each plugin is a feature, so a page gets only those it uses.

use myrio_runtime::Registry;

fn registry() -> Registry {
    let plugins: &[fn(&mut Registry)] = &[
        #[cfg(feature = "lottie")]
        myrio_lottie::register,
        #[cfg(feature = "physics")]
        myrio_physics::register,
        #[cfg(feature = "rhai")]
        |registry| _ = registry.add_language(myrio_rhai::Rhai),
        #[cfg(feature = "text")]
        |registry| _ = myrio_text::register(registry),
    ];
    let mut registry = Registry::new();
    plugins.iter().for_each(|register| register(&mut registry));
    registry
}

fn main() {
    myrio_player::play_in_page(registry);
}
