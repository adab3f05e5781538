//! The web player for games with no Rust of their own. Each plugin is a feature, so a build has only those asked for, and a
//! part, so export can take it out of a build that has them all.

use myrio_player::page::PLUGIN_COMPONENTS;
use myrio_runtime::{Behaviour, GraphName, Language, ReadScript, Registry, ScriptError, Table, part};
use std::sync::Arc;

#[allow(dead_code, reason = "each is used only with its feature")]
mod plugin {
    myrio_runtime::parts! { lottie, physics, rhai, text, }
}

/// Refuses every script, which only a patch can bring to a player without Rhai.
struct NoRhai;

impl Language for NoRhai {
    fn extension(&self) -> &str {
        "rhai"
    }

    fn compile(&self, _: &str, _: &str, _: ReadScript) -> Result<(Table, Arc<dyn Behaviour>), ScriptError> {
        Err(ScriptError { code: "left-out", line: 1, message: part::lack_of("scripts") })
    }

    fn rename(&self, source: &str, _: GraphName, _: &dyn Fn(&str) -> Option<String>) -> String {
        source.into()
    }

    fn template(&self) -> &str {
        ""
    }
}

fn registry() -> Registry {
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
    // Neither takes the place of what is there already.
    PLUGIN_COMPONENTS.into_iter().flat_map(|(_, names)| names).for_each(|name| registry.add_left_out(name));
    registry.add_language(NoRhai);
    registry
}

fn main() {
    myrio_player::play_in_page(registry);
}
