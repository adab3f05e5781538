mod rust;

use crate::installation::{Files, Installation};
use anyhow::{Context, Result};
use myrio_project::Project;
use myrio_project::merge::{add_lines, set_up_git};
use myrio_runtime::Registry;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct New {
    /// The folder to make it in
    dir: PathBuf,
    /// Starts from a copy of a sample, such as fortune
    #[arg(long, value_name = "NAME")]
    sample: Option<String>,
    /// Also makes a Cargo package: a game with a Rust component, and an editor that runs it
    #[arg(long)]
    rust: bool,
    /// A Myriorama checkout for the package to depend on, in place of the source that came with this program
    #[arg(long, value_name = "DIR", requires = "rust")]
    crates: Option<PathBuf>,
    /// Leaves git alone
    #[arg(long)]
    no_git: bool,
}

fn sample_named(name: &str) -> Result<Files> {
    let samples = Installation::find()?.samples();
    let known = || Vec::from_iter(samples.iter().map(|sample| &*sample.name)).join(", ");
    let sample = samples.iter().find(|sample| sample.name == name);
    sample.with_context(|| format!("there is no sample \"{name}\"; there are: {}", known()))?.files()
}

impl New {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let package = self.rust.then(|| rust::package(self.crates.as_deref())).transpose()?;
        let sample = self.sample.as_deref().map(sample_named).transpose()?;
        package.iter().chain(&sample).try_for_each(|files| files.refuse_to_overwrite(&self.dir))?;
        match sample {
            Some(sample) => sample.write(&self.dir)?,
            None => _ = Project::create(&self.dir, registry)?,
        }
        if let Some(package) = package {
            package.write(&self.dir)?;
            add_lines(&self.dir.join(".gitignore"), &["/target/", "/out/"])?;
        }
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
