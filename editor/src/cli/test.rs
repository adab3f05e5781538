use anyhow::{Result, bail, ensure};
use myrio_project::{Compiler, Difference, FileKind, Project, problems};
use myrio_runtime::Registry;
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Test {
    /// The project's folder
    project: PathBuf,
    /// Makes each test that differs expect what happens now
    #[arg(long)]
    update: bool,
}

impl Test {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let mut project = Project::open(&self.project, registry)?;
        let compiled = Compiler::without_drawing().compile(&project);
        let errors: Vec<_> = problems(&project, &compiled).into_iter().filter(|fault| fault.is_error()).collect();
        if !errors.is_empty() {
            errors.iter().for_each(|fault| eprintln!("{fault}"));
            bail!("nothing was replayed, because the project has errors");
        }
        let (tests, mut differing) = (project.files_of_kind(FileKind::Test), 0);
        for file in &tests {
            let line = match project.run_test(&compiled, file)? {
                None => format!("{file}: ok"),
                Some(Difference { line, expected, found }) => {
                    differing += 1;
                    self.update.then(|| project.update_test(&compiled, file)).transpose()?;
                    let [expected, found] = [expected, found].map(|event| event.unwrap_or("no more events".into()));
                    let verdict = if self.update { "updated" } else { "differs" };
                    format!("{file}:{line}: {verdict}\n  expected: {expected}\n     found: {found}")
                }
            };
            // A reader that stops early must not turn a difference into success.
            _ = writeln!(std::io::stdout(), "{line}");
        }
        if self.update {
            project.save()?;
        }
        ensure!(
            self.update || differing == 0,
            "{differing} of {} differ; if that is meant, run again with --update",
            tests.len()
        );
        match tests.len() {
            0 => eprintln!(
                "The project has no *.test.ron files. Play it in the editor, and press Save as test in the Debugger."
            ),
            count => eprintln!("passed: {}, updated: {differing}", count - differing),
        }
        Ok(())
    }
}
