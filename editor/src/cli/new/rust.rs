//! The Cargo package that `myrio new --rust` puts beside a project's scenes.

use anyhow::{Context, Result, ensure};
use myrio_runtime::Schema;
use std::{fs, path::Path};

// Compiled here too, so that a new project's schema is the one that its game would write.
#[path = "template/lib.rs"]
mod game;

pub struct Package {
    files: [(&'static str, String); 7],
}

impl Package {
    /// Refuses before anything is written.
    pub fn plan(folder: &Path, checkout: Option<&Path>) -> Result<Self> {
        let checkout = std::path::absolute(checkout.unwrap_or(crate::web::checkout()))?;
        // With the checkout's lock file, the game builds with the versions that Myriorama is tested with.
        let lock = fs::read_to_string(checkout.join("Cargo.lock")).ok();
        let lock = lock.filter(|_| checkout.join("runtime/Cargo.toml").is_file()).with_context(|| {
            format!(
                "{} is not a Myriorama checkout; the crates are not published, so name one with --crates",
                checkout.display()
            )
        })?;
        let root = checkout.to_str().with_context(|| format!("{}: Cargo needs a path in UTF-8", checkout.display()))?;
        // A JSON string is a TOML string too.
        let quoted = serde_json::to_string(root)?;
        let files = [
            ("Cargo.toml", include_str!("template/manifest.toml").replace("CHECKOUT", &quoted[1..quoted.len() - 1])),
            ("Cargo.lock", lock),
            ("src/lib.rs", include_str!("template/lib.rs").into()),
            ("src/main.rs", include_str!("template/game.rs").into()),
            ("src/bin/editor.rs", include_str!("template/editor.rs").into()),
            ("src/bin/web.rs", include_str!("template/web.rs").into()),
            (Schema::FILE, Schema::of(&game::registry()).to_string()),
        ];
        for (file, _) in &files {
            ensure!(!folder.join(file).exists(), "{}: it has a {file} already", folder.display());
        }
        Ok(Self { files })
    }

    pub fn write(self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder.join("src/bin")).with_context(|| folder.display().to_string())?;
        for (file, text) in self.files {
            fs::write(folder.join(file), text).with_context(|| folder.join(file).display().to_string())?;
        }
        Ok(myrio_project::merge::add_lines(&folder.join(".gitignore"), &["/target/", "/out/"])?)
    }
}
