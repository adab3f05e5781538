mod rust;

use anyhow::Result;
use myrio_project::{Project, merge::set_up_git};
use myrio_runtime::Registry;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct New {
    /// The folder to make it in
    dir: PathBuf,
    /// Also makes a Cargo package: a game with a Rust component, and an editor that runs it
    #[arg(long)]
    rust: bool,
    /// The Myriorama checkout that the package depends on. By default, the one that this program was built from
    #[arg(long, value_name = "DIR", requires = "rust")]
    crates: Option<PathBuf>,
    /// Leaves git alone
    #[arg(long)]
    no_git: bool,
}

impl New {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let package = self.rust.then(|| rust::Package::plan(&self.dir, self.crates.as_deref())).transpose()?;
        Project::create(&self.dir, registry)?;
        package.map(|package| package.write(&self.dir)).transpose()?;
        if !self.no_git
            && let Err(error) = set_up_git(&self.dir)
        {
            eprintln!(
                "Git is not set up: {error}\nRun `myrio merge --install` in the project once it is in a repository."
            );
        }
        eprintln!("Made a project. Open it with: myrio {}", self.dir.display());
        if self.rust {
            eprintln!(
                "To run its Rust components in the editor, use this in its folder: cargo run --bin editor --features editor"
            );
        }
        Ok(())
    }
}
