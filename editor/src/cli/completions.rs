use anyhow::Result;
use clap::Subcommand;
use clap_complete::Shell;
use std::io::Write;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // Without `[PROJECT]`, for which zsh would take every command's name.
        let mut commands = super::Command::augment_subcommands(clap::Command::new("myrio").version(""));
        // Given standard output itself, the generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut commands, "myrio", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
