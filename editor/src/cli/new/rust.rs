//! The Cargo package that `myrio new --rust` puts beside a project's scenes.

use crate::installation::{Files, Installation, is_source};
use anyhow::{Context, Result, ensure};
use myrio_runtime::Schema;
use std::{fs, path::Path};

// Compiled here too, so that a new project's schema is the one that its game would write.
#[path = "template/lib.rs"]
mod game;

/// Where a game has its copy of the crates. It is hidden, so that their shaders and scripts are not the project's.
const CRATES: &str = ".myriorama";

/// With no `checkout` of the user's own to depend on, the game gets a copy of the crates.
pub fn package(checkout: Option<&Path>) -> Result<Files> {
    let mut files = Files::default();
    let (source, dependencies) = match checkout {
        Some(checkout) => {
            let checkout = std::path::absolute(checkout)?;
            ensure!(
                is_source(&checkout),
                "{} is not a Myriorama checkout; the crates are not published, so --crates must name one",
                checkout.display()
            );
            (checkout.clone(), checkout)
        }
        None => match Installation::find()? {
            Installation { source, is_users_own: true, .. } => (source.clone(), source),
            installation => {
                files.add_under(CRATES, installation.crates()?);
                (installation.source, CRATES.into())
            }
        },
    };
    let root = dependencies.to_str().with_context(|| format!("{}: Cargo needs a path in UTF-8", source.display()))?;
    // A JSON string is a TOML string too.
    let quoted = serde_json::to_string(root)?;
    files.add("Cargo.toml", include_str!("template/manifest.toml").replace("CHECKOUT", &quoted[1..quoted.len() - 1]));
    // With this lock file, the game builds with the versions that Myriorama is tested with.
    let lock = source.join("Cargo.lock");
    files.add("Cargo.lock", fs::read(&lock).with_context(|| lock.display().to_string())?);
    files.add("src/lib.rs", include_str!("template/lib.rs"));
    files.add("src/main.rs", include_str!("template/game.rs"));
    files.add("src/bin/editor.rs", include_str!("template/editor.rs"));
    files.add("src/bin/web.rs", include_str!("template/web.rs"));
    files.add(Schema::FILE, Schema::of(&game::registry()).to_string());
    Ok(files)
}
