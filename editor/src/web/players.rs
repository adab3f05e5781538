//! Web players: those that come with a release, or else built with Cargo and kept.

use crate::installation::{Installation, beside_program, checkout};
use anyhow::{Context, Result, ensure};
use myrio_project::export::content_hash;
use serde_json::Value as Json;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub const BACKENDS: [&str; 2] = ["webgpu", "webgl2"];
/// The features of `player/web`.
pub const PLUGINS: [&str; 5] = ["attach", "lottie", "physics", "rhai", "text"];
/// The sets of them that a release has players for, the smallest first.
pub const READY_BUILT: [&[&str]; 3] = [&[], &["rhai", "text"], &PLUGINS];
const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: [&str; 5] = ["inherits='release'", "opt-level='z'", "lto=true", "codegen-units=1", "panic='abort'"];

pub struct Player {
    /// A module whose default export makes a new set of bindings.
    pub script: String,
    pub wasm: Vec<u8>,
}

impl Player {
    /// Such as `webgl2-rhai-text`.
    pub fn name(backend: &str, plugins: &[&str]) -> String {
        [&[backend], plugins].concat().join("-")
    }

    fn read(stem: &Path) -> Option<Self> {
        Some(Self {
            script: fs::read_to_string(stem.with_extension("js")).ok()?,
            wasm: fs::read(stem.with_extension("wasm")).ok()?,
        })
    }

    /// The wasm goes in last, and whole, so that a player which is read is a whole one.
    pub fn write(&self, stem: &Path) -> Result<()> {
        let write = || {
            fs::create_dir_all(stem.parent().unwrap_or(stem))?;
            fs::write(stem.with_extension("js"), &self.script)?;
            fs::write(stem.with_extension("part"), &self.wasm)?;
            fs::rename(stem.with_extension("part"), stem.with_extension("wasm"))
        };
        write().with_context(|| stem.display().to_string())
    }

    /// From `players` beside this program, if it has one with at least those plugins.
    pub fn stock(backend: &str, plugins: &[&str], say: &dyn Fn(&str)) -> Result<Self> {
        let folder = beside_program("players")?;
        let enough = READY_BUILT.into_iter().filter(|set| plugins.iter().all(|plugin| set.contains(plugin)));
        let ready = [plugins]
            .into_iter()
            .chain(enough)
            .find_map(|plugins| Self::read(&folder.join(Self::name(backend, plugins))));
        ready.map_or_else(|| Self::from_source(backend, plugins, say), Ok)
    }

    pub fn from_source(backend: &str, plugins: &[&str], say: &dyn Fn(&str)) -> Result<Self> {
        let installation = Installation::find().context("there is no ready-built web player")?;
        let package = installation.source.join("player/web");
        Self::build(&package, "myrio-web-player", (backend, plugins), say)
    }

    pub fn of_game(root: &Path, backend: &str, attaches: bool, say: &dyn Fn(&str)) -> Result<Self> {
        ensure!(
            root.join("Cargo.toml").is_file(),
            "{}: it has Rust components, so its web player is built from its Cargo package, which is not there",
            root.display()
        );
        Self::build(root, "web", (backend, attaches.then_some("myrio-player/attach").as_slice()), say)
    }

    fn build(package: &Path, binary: &str, (backend, plugins): (&str, &[&str]), say: &dyn Fn(&str)) -> Result<Self> {
        let usual = || crate::installation::user_folder("players").ok();
        let cache = env::var_os("MYRIO_PLAYER_CACHE").map(PathBuf::from).or_else(usual);
        let cache = std::path::absolute(cache.context("there is no home folder; set MYRIO_PLAYER_CACHE")?)?;
        // Every build is put in one place, so two exports must not overlap.
        let lock = fs::create_dir_all(&cache).and_then(|()| fs::File::create(cache.join("lock")));
        let _lock = lock.and_then(|file| file.lock().map(|()| file)).with_context(|| cache.display().to_string())?;
        let features = [&[&*format!("myrio-player/{backend}")], plugins].concat().join(",");
        let announce = || {
            say(&format!("Building the {} player, which takes minutes the first time", Self::name(backend, plugins)))
        };
        let built = cargo(package, binary, &features, &cache, &announce)?;
        let stem =
            cache.join("bound").join(content_hash(&fs::read(&built).with_context(|| built.display().to_string())?));
        match Self::read(&stem) {
            Some(player) => Ok(player),
            None => Self::bind(&built).and_then(|player| player.write(&stem).map(|()| player)),
        }
    }

    fn bind(built: &Path) -> Result<Self> {
        let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
        bindgen
            .input_path(built)
            .no_modules(true)?
            .remove_name_section(true)
            .remove_producers_section(true)
            .omit_default_module_path(true);
        let mut output = bindgen
            .generate_output()
            .context("the player's wasm-bindgen must be of the version in Myriorama's Cargo.lock")?;
        // As a function, so that each player on a page has an instance of its own to throw away.
        let script = format!("export default function () {{\n{}\nreturn wasm_bindgen;\n}}\n", output.js());
        Ok(Self { script, wasm: output.wasm_mut().emit_wasm() })
    }
}

/// Returns the wasm file. `announce` is called if anything is compiled.
fn cargo(package: &Path, binary: &str, features: &str, cache: &Path, announce: &dyn Fn()) -> Result<PathBuf> {
    // A player is published, and its panic messages would name the folders of whoever built it.
    let hidden = env::home_dir().map(|home| (home, "~")).into_iter().chain([(checkout().into(), "myriorama")]);
    let remaps = hidden.map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display()));
    let flags: Vec<_> = ["-Ctarget-feature=+simd128".into()].into_iter().chain(remaps).collect();
    let mut command = Command::new("cargo");
    command.current_dir(package).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    command.args(["build", "--bin", binary, "--features", features, "--target", TARGET, "--profile", "web"]);
    command.args(PROFILE.iter().flat_map(|setting| ["--config".into(), format!("profile.web.{setting}")]));
    command.args(["--message-format", "json-render-diagnostics", "--color", "never", "--target-dir"]).arg(cache);
    let mut child =
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().context("building a web player needs Cargo")?;
    let (results, messages) = child.stdout.take().zip(child.stderr.take()).context("Cargo has no output")?;
    let reader = std::thread::spawn(move || {
        let lines = BufReader::new(results).lines().map_while(Result::ok);
        lines
            .filter_map(|line| Some(PathBuf::from(serde_json::from_str::<Json>(&line).ok()?["executable"].as_str()?)))
            .last()
    });
    let (mut complaints, mut is_announced) = (Vec::new(), false);
    for line in BufReader::new(messages).lines().map_while(Result::ok) {
        match line.trim_start().starts_with("Compiling") {
            true => _ = (!std::mem::replace(&mut is_announced, true)).then(announce),
            false => complaints.push(line),
        }
    }
    ensure!(
        child.wait()?.success(),
        "the web player could not be built; it needs `rustup target add {TARGET}`. Cargo says:\n{}",
        complaints.join("\n")
    );
    reader.join().ok().flatten().context("Cargo named no program")
}
