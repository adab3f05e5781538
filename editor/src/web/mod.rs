//! What a web export adds to a bundle: a page, the JavaScript, and the players.

mod builds;
mod players;
mod relay;
mod server;

pub use builds::{BACKENDS, Build, READY_BUILT, write_whole};
pub use server::Server;

use anyhow::Result;
use builds::PLUGINS;
use myrio_link::{Cuts, Player};
use myrio_player::page;
use myrio_project::export::{Checked, Extra, content_hash};
use myrio_runtime::asset::AssetKind;
use myrio_runtime::{Bundle, Schema, part};
use std::path::Path;

const LIST: &str = "myrio/players.json";
/// What `players.json` adds to a backend's name for the player that has every part of the runtime.
pub const WHOLE: &str = "-whole";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Release,
    /// Its players say where a panic happened.
    Preview,
    /// A preview that the editor may attach to, and so send anything.
    Attached,
}

/// Those of [`PLUGINS`] that a bundle needs.
fn plugins_of(bundle: &Bundle, purpose: Purpose) -> Vec<&'static str> {
    let may_have = |component| part::may_have(bundle, component);
    let needs = [
        purpose == Purpose::Attached,
        may_have("Lottie"),
        ["Body", "Collider", "Gravity"].into_iter().any(may_have),
        bundle.assets.values().any(|asset| asset.kind() == AssetKind::Script),
        may_have("Text"),
    ];
    PLUGINS.into_iter().zip(needs).filter_map(|(plugin, is_needed)| is_needed.then_some(plugin)).collect()
}

fn all_but<'a>(all: &[&'a str], kept: &[&str]) -> Vec<&'a str> {
    all.iter().copied().filter(|name| !kept.contains(name)).collect()
}

/// Each with its key in `players.json`.
fn players(
    Checked { bundle, plan, .. }: &Checked,
    root: &Path,
    purpose: Purpose,
    say: &dyn Fn(&str),
) -> Result<Vec<(String, Player)>> {
    // There is no telling what a game's own Rust uses.
    let has_own_code = root.join(Schema::FILE).is_file();
    let plugins = plugins_of(bundle, purpose);
    let mut whole = if has_own_code { Vec::new() } else { all_but(&PLUGINS, &plugins) };
    let mut lean = whole.clone();
    if !has_own_code && purpose != Purpose::Attached {
        lean.extend(all_but(part::PARTS, &part::needed_by(bundle, !plan.gpu_compressed.is_empty())));
        // A patch is made from an export, which has been checked.
        whole.push("checks");
    }
    let cuts = [lean, whole].map(|parts| Cuts { parts, bug_reports: purpose == Purpose::Release });
    let mut players = Vec::new();
    for backend in BACKENDS {
        let build = match has_own_code {
            true => Build::of_game(root, backend, purpose == Purpose::Attached, say)?,
            false => Build::stock(backend, &plugins, say)?,
        };
        players.extend([backend.into(), format!("{backend}{WHOLE}")].into_iter().zip(players::link(&build, &cuts)?));
    }
    Ok(players)
}

/// Whether an earlier export left players there. They were linked for that game, so they are always replaced with it.
pub fn has_players(folder: &Path) -> bool {
    folder.join(LIST).is_file()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// `root` is the project's folder. `say` is told of each player that has to be built, which takes minutes.
pub fn extras(checked: &Checked, root: &Path, purpose: Purpose, say: &dyn Fn(&str)) -> Result<Vec<Extra>> {
    let (mut extras, mut names) = (Vec::new(), serde_json::Map::new());
    for (key, Player { script, wasm }) in players(checked, root, purpose, say)? {
        let name = format!("{}-{}", key.trim_end_matches(WHOLE), content_hash(&[script.as_bytes(), &wasm].concat()));
        if !names.values().any(|known| *known == name) {
            extras.push(Extra::new(&format!("myrio/{name}.js"), script));
            extras.push(Extra::new(&format!("myrio/{name}.wasm"), wasm));
        }
        names.insert(key, name.into());
    }
    let scripts = page::SCRIPTS.into_iter().chain([("start.js", page::START)]);
    extras.extend(scripts.map(|(name, text)| Extra::new(&format!("myrio/{name}"), text)));
    extras.push(Extra::new(LIST, serde_json::to_string(&names)?));
    let preloads = page::SCRIPTS.map(|(name, _)| format!("<link rel=\"modulepreload\" href=\"myrio/{name}\" />"));
    let html = page::HTML
        .replace("{{preloads}}", &preloads.join("\n    "))
        .replace("{{title}}", &escaped(&checked.bundle.settings.name));
    extras.push(Extra { is_a_starter: true, ..Extra::new("index.html", html) });
    Ok(extras)
}
