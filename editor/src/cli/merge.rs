use anyhow::{Result, ensure};
use myrio_project::merge::{install_driver, merge_files};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = "With conflicts the status is 1, and OURS has both sides between git's conflict markers.")]
pub struct Merge {
    /// The version that both sides began from
    #[arg(required_unless_present = "install")]
    base: Option<PathBuf>,
    /// Our version, which the result replaces
    #[arg(required_unless_present = "install")]
    ours: Option<PathBuf>,
    /// Their version
    #[arg(required_unless_present = "install")]
    theirs: Option<PathBuf>,
    /// What to call the file in messages
    #[arg(long, value_name = "PATH")]
    name: Option<PathBuf>,
    /// Has the git repository of the current folder use this command. Each clone needs it once
    #[arg(long, exclusive = true)]
    install: bool,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        let (Some(base), Some(ours), Some(theirs)) = (&self.base, &self.ours, &self.theirs) else {
            install_driver(Path::new("."))?;
            eprintln!("Git now merges the RON files in this folder with myrio.");
            return Ok(());
        };
        let (conflicts, name) = (merge_files(base, ours, theirs)?, self.name.as_ref().unwrap_or(ours).display());
        conflicts.iter().for_each(|conflict| eprintln!("{name}: conflict: {conflict}"));
        ensure!(conflicts.is_empty(), "{name}: conflicts: {}", conflicts.len());
        Ok(())
    }
}
