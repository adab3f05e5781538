//! The builds that web players are linked from: those that come with a release, or else made with Cargo.

use super::{News, Say};
use crate::installation::{Installation, beside_program, checkout};
use anyhow::{Context, Result, ensure};
use serde_json::Value as Json;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub const BACKENDS: [&str; 2] = ["webgpu", "webgl2"];
/// The features of `player/web`.
pub const PLUGINS: [&str; 5] = ["attach", "lottie", "physics", "rhai", "text"];
/// The sets of them that a release has builds for, the smaller first.
pub const READY_BUILT: [&[&str]; 2] = [&[], &PLUGINS];
const TARGET: &str = "wasm32-unknown-unknown";
/// The linker knows functions by their names in this form.
const FLAGS: [&str; 2] = ["-Csymbol-mangling-version=v0", "-Ctarget-feature=+simd128"];
const PROFILE: [&str; 6] =
    ["strip=false", "inherits='release'", "opt-level='z'", "lto=true", "codegen-units=1", "panic='abort'"];

pub struct Build {
    pub path: PathBuf,
    /// With the symbols and relocations that linking needs.
    pub wasm: Vec<u8>,
}

pub fn cache_folder() -> Result<PathBuf> {
    let usual = || crate::installation::user_folder("players").ok();
    let cache = env::var_os("MYRIO_PLAYER_CACHE").map(PathBuf::from).or_else(usual);
    Ok(std::path::absolute(cache.context("there is no home folder; set MYRIO_PLAYER_CACHE")?)?)
}

impl Build {
    /// Such as `webgl2-rhai-text`.
    pub fn name(backend: &str, plugins: &[&str]) -> String {
        [&[backend], plugins].concat().join("-")
    }

    fn read(path: PathBuf) -> Result<Self> {
        Ok(Self { wasm: fs::read(&path).with_context(|| path.display().to_string())?, path })
    }

    /// From `players` beside this program, if it has one with at least those plugins.
    pub fn stock(backend: &str, plugins: &[&str], say: Say) -> Result<Self> {
        let folder = beside_program("players")?;
        let enough = READY_BUILT.into_iter().filter(|set| plugins.iter().all(|plugin| set.contains(plugin)));
        let mut paths = enough.map(|set| folder.join(Self::name(backend, set)).with_extension("wasm"));
        paths.find(|path| path.is_file()).map_or_else(|| Self::from_source(backend, plugins, say), Self::read)
    }

    pub fn from_source(backend: &str, plugins: &[&str], say: Say) -> Result<Self> {
        let installation = Installation::find().context("there is no ready-built web player")?;
        let package = installation.source.join("player/web");
        Self::compile(&package, "myrio-web-player", (backend, plugins), say)
    }

    pub fn of_game(root: &Path, backend: &str, attaches: bool, say: Say) -> Result<Self> {
        ensure!(
            root.join("Cargo.toml").is_file(),
            "{}: it has Rust components, so its web player is built from its Cargo package, which is not there",
            root.display()
        );
        Self::compile(root, "web", (backend, attaches.then_some("myrio-player/attach").as_slice()), say)
    }

    fn compile(package: &Path, binary: &str, (backend, plugins): (&str, &[&str]), say: Say) -> Result<Self> {
        let cache = cache_folder()?;
        // Every build is put in one place, so two exports must not overlap.
        let lock = fs::create_dir_all(&cache).and_then(|()| fs::File::create(cache.join("lock")));
        let _lock = lock.and_then(|file| file.lock().map(|()| file)).with_context(|| cache.display().to_string())?;
        let features = [&[&*format!("myrio-player/{backend}")], plugins].concat().join(",");
        let announce = || say(News::Building(&Self::name(backend, plugins)));
        Self::read(cargo(package, binary, &features, &cache, &announce)?)
    }
}

/// Returns the wasm file. `announce` is called if anything is compiled.
fn cargo(package: &Path, binary: &str, features: &str, cache: &Path, announce: &dyn Fn()) -> Result<PathBuf> {
    // A player is published, and its panic messages would name the folders of whoever built it.
    let hidden = env::home_dir().map(|home| (home, "~")).into_iter().chain([(checkout().into(), "myriorama")]);
    let remaps = hidden.map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display()));
    let flags: Vec<_> = FLAGS.map(String::from).into_iter().chain(remaps).collect();
    let mut command = Command::new("cargo");
    command.current_dir(package).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    command.args(["rustc", "--bin", binary, "--features", features, "--target", TARGET, "--profile", "web"]);
    command.args(PROFILE.iter().flat_map(|setting| ["--config".into(), format!("profile.web.{setting}")]));
    command.args(["--message-format", "json-render-diagnostics", "--color", "never", "--target-dir"]).arg(cache);
    command.args(["--", "-Clink-arg=--emit-relocs"]);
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
    ensure!(child.wait()?.success(), "the web player could not be built. Cargo says:\n{}", complaints.join("\n"));
    reader.join().ok().flatten().context("Cargo named no program")
}
