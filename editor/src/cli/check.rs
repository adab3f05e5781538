use anyhow::{Result, ensure};
use myrio_project::{Compiler, Project, problems};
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
