//! What a web export adds to a bundle: a page, the JavaScript, and the players.

mod players;
mod relay;
mod server;

pub use players::{BACKENDS, Player, READY_BUILT};
pub use server::Server;

use anyhow::Result;
use myrio_player::page;
use myrio_project::export::{Checked, Extra, content_hash};
use myrio_runtime::Schema;
use myrio_runtime::asset::{Asset, AssetKind};
use players::PLUGINS;
use std::path::Path;

/// Those of [`PLUGINS`] that a bundle needs.
fn plugins_of(checked: &Checked, attaches: bool) -> Vec<&'static str> {
    let assets = || checked.bundle.assets.values();
    let may_have = |component: &str| {
        assets().any(|asset| match asset {
            Asset::Prefab(scene) => scene.component_names().any(|name| **name == *component),
            Asset::Script(script) => script.source.contains(&format!("\"{component}\"")),
            _ => false,
        })
    };
    let has = |kind| assets().any(|asset| asset.kind() == kind);
    let needs = [
        attaches,
        may_have("Lottie"),
        ["Body", "Collider", "Gravity"].into_iter().any(may_have),
        has(AssetKind::Script),
        may_have("Text"),
    ];
    PLUGINS.into_iter().zip(needs).filter_map(|(plugin, is_needed)| is_needed.then_some(plugin)).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// `root` is the project's folder. `say` is told of each player that has to be built, which takes minutes.
/// `attaches` is for a preview that the editor may attach to.
pub fn extras(checked: &Checked, root: &Path, attaches: bool, say: &dyn Fn(&str)) -> Result<Vec<Extra>> {
    let has_own_code = root.join(Schema::FILE).is_file();
    let (mut extras, mut names) = (Vec::new(), serde_json::Map::new());
    for backend in BACKENDS {
        let Player { script, wasm } = if has_own_code {
            Player::of_game(root, backend, attaches, say)?
        } else {
            Player::stock(backend, &plugins_of(checked, attaches), say)?
        };
        let name = format!("{backend}-{}", content_hash(&[script.as_bytes(), &wasm].concat()));
        extras
            .extend([Extra::new(&format!("myrio/{name}.js"), script), Extra::new(&format!("myrio/{name}.wasm"), wasm)]);
        names.insert(backend.into(), name.into());
    }
    let scripts = page::SCRIPTS.into_iter().chain([("start.js", page::START)]);
    extras.extend(scripts.map(|(name, text)| Extra::new(&format!("myrio/{name}"), text)));
    extras.push(Extra::new("myrio/players.json", serde_json::to_string(&names)?));
    let preloads = page::SCRIPTS.map(|(name, _)| format!("<link rel=\"modulepreload\" href=\"myrio/{name}\" />"));
    let html = page::HTML
        .replace("{{preloads}}", &preloads.join("\n    "))
        .replace("{{title}}", &escaped(&checked.bundle.settings.name));
    extras.push(Extra { is_a_starter: true, ..Extra::new("index.html", html) });
    Ok(extras)
}
