use anyhow::{Context, Result, anyhow, ensure};
use myrio_project::read_bundle_file;
use myrio_runtime::Manifest;
use std::io::Write;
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
        let write = || {
            let folder = std::path::absolute(&self.out)?.with_file_name("");
            std::fs::create_dir_all(&folder)?;
            let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(&zip)?;
            file.persist(&self.out)?;
            anyhow::Ok(())
        };
        write().with_context(|| self.out.display().to_string())?;
        eprintln!("Wrote {}, {} kB", self.out.display(), zip.len().div_ceil(1000));
        // The players are not part of a patch.
        let players = |folder: &Path| std::fs::read(folder.join("myrio/players.json")).ok();
        if players(&self.old).zip(players(&self.new)).is_some_and(|(old, new)| old != new) {
            eprintln!(
                "warning: the two exports have different web players, and a patch changes no player; if the new one needs a plugin or Rust code that the old lacks, publish it whole"
            );
        }
        Ok(())
    }
}
