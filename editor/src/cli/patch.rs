use crate::web::whole_players;
use anyhow::{Context, Result, anyhow, ensure};
use myrio_project::{read_bundle_file, write_whole};
use myrio_runtime::{Manifest, Settings};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Patch {
    /// The export that players have, with any earlier patches: the NEW of the last one
    old: PathBuf,
    /// The export that they should have
    new: PathBuf,
    /// The zip file to make
    #[arg(long, value_name = "ZIP")]
    out: PathBuf,
}

impl Patch {
    pub fn run(self) -> Result<()> {
        let manifest = |folder: &Path| {
            let named = |cause: String| anyhow!("{}: {cause}", folder.join(Manifest::FILE).display());
            let is_a_project = folder.join(Settings::FILE).is_file() && !folder.join(Manifest::FILE).is_file();
            ensure!(!is_a_project, "{}: this is a project, and a patch is made from two exports", folder.display());
            let bytes = read_bundle_file(folder, Manifest::FILE).map_err(named)?;
            Manifest::from_bytes(&bytes).map(|_| bytes).with_context(|| folder.display().to_string())
        };
        let (old, new) = (manifest(&self.old)?, manifest(&self.new)?);
        let zip = myrio_player::patch::make(&old, &new, |file| read_bundle_file(&self.new, file))?;
        // Players may have the one that is there, and later patches build on it.
        let there = std::fs::read(&self.out).ok();
        ensure!(
            there.as_ref().is_none_or(|there| *there == zip),
            "{}: there is such a file already",
            self.out.display()
        );
        write_whole(&self.out, &zip)?;
        eprintln!("Wrote {}, {} kB", self.out.display(), zip.len().div_ceil(1000));
        if whole_players(&self.old).zip(whole_players(&self.new)).is_some_and(|(old, new)| old != new) {
            eprintln!(
                "warning: the two exports have different web players, and a patch changes no player; if the new one needs a plugin or Rust code that the old lacks, publish it whole"
            );
        }
        Ok(())
    }
}
