//! `export`, and `players`, which builds what a release's web exports use.

use crate::web::{self, BACKENDS, Build, News, READY_BUILT};
use anyhow::{Result, bail};
use myrio_project::export::Checked;
use myrio_project::{Compiler, Error, Project, write_whole};
use myrio_runtime::Registry;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Export {
    /// The project's folder
    project: PathBuf,
    /// The folder for the bundle. Files there that no export wrote are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Adds a page and its players, for any static web host
    #[arg(long)]
    web: bool,
}

/// Lists the project's problems.
pub fn checked(project: &Path, registry: &Registry) -> Result<Checked> {
    match Checked::new(&Project::open(project, registry)?, &mut Compiler::for_export(crate::import_cache())) {
        Err(Error::Faults(faults)) => {
            faults.iter().for_each(|fault| eprintln!("{fault}"));
            bail!("nothing was exported, because the project has errors");
        }
        other => Ok(other.inspect(|checked| checked.warnings.iter().for_each(|warning| eprintln!("{warning}")))?),
    }
}

pub fn show_progress(done: usize, total: usize) {
    if std::io::stderr().is_terminal() {
        eprint!("\rPacking {done} of {total}{}", if done == total { "\n" } else { "" });
    }
}

pub fn say(news: News) {
    eprintln!("{news}");
}

impl Export {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let checked = checked(&self.project, registry)?;
        let extras = web::extras_for(&self.out, self.web, &checked, &self.project, &say)?;
        let exported = checked.write(&self.out, extras, &show_progress)?;
        exported.kept.iter().for_each(|file| eprintln!("Kept your own {file}"));
        eprintln!("Exported {} files, {} kB, to {}", exported.files, exported.bytes.div_ceil(1000), self.out.display());
        Ok(())
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "A myrio that has these in a folder named `players` beside it exports for the web without Cargo."
)]
pub struct Players {
    /// The folder for them
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Players {
    pub fn run(self) -> Result<()> {
        for (backend, plugins) in BACKENDS.into_iter().flat_map(|backend| READY_BUILT.map(|plugins| (backend, plugins)))
        {
            let path = self.out.join(Build::name(backend, plugins)).with_extension("wasm");
            write_whole(&path, &Build::from_source(backend, plugins, &say)?.wasm)?;
        }
        Ok(())
    }
}
