//! `check` and `export`.

use anyhow::{Result, bail, ensure};
use myrio_project::{Compiler, Error, Project, export, problems};
use myrio_runtime::Registry;
use serde_json::json;
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Check {
    /// The project's folder
    project: PathBuf,
    /// One JSON object a line, with severity, code, file, line and message
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let project = Project::open(&self.project, registry)?;
        let faults = problems(&project, &Compiler::without_drawing().compile(&project));
        let mut out = std::io::stdout().lock();
        // A reader that stops early must not turn errors into success.
        _ = faults.iter().try_for_each(|fault| {
            let (severity, code) = (fault.severity.to_string(), fault.code);
            let object = json!({ "severity": severity, "code": code, "file": fault.file, "line": fault.line, "message": fault.message });
            if self.json { writeln!(out, "{object}") } else { writeln!(out, "{fault}") }
        });
        let errors = faults.iter().filter(|fault| fault.is_error()).count();
        let summary = format!("errors: {errors}, warnings: {}", faults.len() - errors);
        ensure!(errors == 0, summary);
        eprintln!("{}", if faults.is_empty() { "No problems." } else { &summary });
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Export {
    /// The project's folder
    project: PathBuf,
    /// The folder for the bundle. Files there that no export wrote are left alone
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Export {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let exported = match export(&Project::open(&self.project, registry)?, &mut Compiler::default(), &self.out) {
            Err(Error::Faults(faults)) => {
                faults.iter().for_each(|fault| eprintln!("{fault}"));
                bail!("nothing was exported, because the project has errors");
            }
            other => other?,
        };
        exported.warnings.iter().for_each(|warning| eprintln!("{warning}"));
        eprintln!(
            "Exported {} files, {} KiB, to {}",
            exported.files,
            exported.bytes.div_ceil(1024),
            self.out.display()
        );
        Ok(())
    }
}
