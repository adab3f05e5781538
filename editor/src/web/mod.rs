//! What a web export adds to a bundle: a page, the JavaScript, and the players.

mod builds;
mod players;
mod relay;
mod server;

pub use builds::{BACKENDS, Build, READY_BUILT};
pub use server::Server;

use anyhow::Result;
use builds::PLUGINS;
use myrio_link::{Cuts, Player};
use myrio_player::page::{self, PLUGIN_COMPONENTS};
use myrio_project::export::{Checked, Extra, content_hash};
use myrio_runtime::asset::AssetKind;
use myrio_runtime::part::{self, Components};
use myrio_runtime::{Bundle, Schema};
use std::path::Path;
use std::{fmt, fs};

const LIST: &str = "myrio/players.json";
/// What `players.json` adds to a backend's name for the player that has every part of the runtime.
const WHOLE: &str = "-whole";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Release,
    /// Its players say where a panic happened.
    Preview,
    /// A preview that the editor may attach to, and so send anything.
    Attached,
}

/// What a designer is told while the players are made.
pub enum News<'a> {
    /// With the build's name.
    Building(&'a str),
    /// With the backend.
    Linking(&'a str),
    /// The parts and plugins that the game's player gets.
    Needs(&'a [&'a str]),
    /// A script, and the line at which it may add any component.
    TakesEverything(&'a str, usize),
}

impl fmt::Display for News<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Building(name) => write!(out, "Building the {name} player, which takes minutes the first time"),
            Self::Linking(backend) => write!(out, "Fitting the {backend} player to this game"),
            Self::Needs([]) => write!(out, "The player needs no optional part"),
            Self::Needs(parts) => write!(out, "The player has: {}", parts.join(", ").replace('_', "-")),
            Self::TakesEverything(script, line) => write!(
                out,
                "{script}:{line}: this `add` may add any component, so the web player has every part and plugin; \
                 for a smaller one, name the component in quotes"
            ),
        }
    }
}

pub type Say<'a> = &'a dyn Fn(News);

/// Those of [`PLUGINS`] that a bundle needs.
fn plugins_of(bundle: &Bundle, components: &Components, purpose: Purpose) -> Vec<&'static str> {
    let is_needed = |plugin: &&str| match *plugin {
        "attach" => purpose == Purpose::Attached,
        "rhai" => bundle.assets.values().any(|asset| asset.kind() == AssetKind::Script),
        _ => PLUGIN_COMPONENTS
            .iter()
            .any(|(owner, names)| owner == plugin && names.iter().any(|name| components.may_have(name))),
    };
    PLUGINS.into_iter().filter(is_needed).collect()
}

fn all_but<'a>(all: &[&'a str], kept: &[&str]) -> Vec<&'a str> {
    all.iter().copied().filter(|name| !kept.contains(name)).collect()
}

/// Each with its key in `players.json`.
fn players(
    Checked { bundle, plan, registry, .. }: &Checked,
    root: &Path,
    purpose: Purpose,
    say: Say,
) -> Result<Vec<(String, Player)>> {
    // There is no telling what a game's own Rust uses.
    let has_own_code = root.join(Schema::FILE).is_file();
    let components = Components::of(bundle, registry);
    let plugins = plugins_of(bundle, &components, purpose);
    let mut whole = if has_own_code { Vec::new() } else { all_but(&PLUGINS, &plugins) };
    let mut lean = whole.clone();
    if !has_own_code && purpose != Purpose::Attached {
        components.open_ended.into_iter().for_each(|(script, line)| say(News::TakesEverything(script, line)));
        let parts = part::needed_by(&components, !plan.gpu_compressed.is_empty());
        (purpose == Purpose::Release).then(|| say(News::Needs(&[&parts[..], &plugins].concat())));
        lean.extend(all_but(part::PARTS, &parts));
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
        let linked = players::link(&build, &cuts, &|| say(News::Linking(backend)))?;
        players.extend([backend.into(), format!("{backend}{WHOLE}")].into_iter().zip(linked));
    }
    Ok(players)
}

/// Whether an earlier export left players there. They were linked for that game, so they are always replaced with it.
pub fn has_players(folder: &Path) -> bool {
    folder.join(LIST).is_file()
}

/// The names of those that a page with patches takes.
pub fn whole_players(folder: &Path) -> Option<[serde_json::Value; 2]> {
    let listed: serde_json::Value = serde_json::from_slice(&fs::read(folder.join(LIST)).ok()?).ok()?;
    Some(BACKENDS.map(|backend| listed[format!("{backend}{WHOLE}")].clone()))
}

/// What an export to `folder` has besides its bundle. `root` is the project's folder.
pub fn extras_for(folder: &Path, is_for_web: bool, checked: &Checked, root: &Path, say: Say) -> Result<Vec<Extra>> {
    if is_for_web || has_players(folder) { extras(checked, root, Purpose::Release, say) } else { Ok(Vec::new()) }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// `root` is the project's folder.
pub fn extras(checked: &Checked, root: &Path, purpose: Purpose, say: Say) -> Result<Vec<Extra>> {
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
