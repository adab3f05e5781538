//! The command line. Results go to standard output and messages to standard error.

mod check;
mod completions;
mod export;
mod inspect;
mod json;
mod merge;
mod new;
mod patch;
mod play;
mod profile;
mod render;
mod replay;
mod serve;
mod size;
mod source;
mod test;
mod trace;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use myrio_runtime::Registry;
use std::{io, path::PathBuf, process::ExitCode};

/// A visual scene and animation-graph editor. Without a command, it opens the editor.
#[derive(Parser)]
#[command(name = "myrio", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 for success, 1 for a fault in the input, 2 for a wrong call.")]
struct Arguments {
    /// The project to open in the editor
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Makes a project
    New(new::New),
    /// Lists a project's problems
    Check(check::Check),
    /// Writes a project's bundle
    Export(export::Export),
    /// Previews a project's web export on this machine, with live reload
    Serve(serve::Serve),
    /// Reports what each bundle costs on each tier, against the project's budgets
    Size(size::Size),
    /// Makes a patch from two exports
    Patch(patch::Patch),
    /// Builds the web players from source, for a release
    Players(export::Players),
    /// Plays a project or bundle in a window
    Play(play::Play),
    /// Plays without a window, and prints one JSON object for each event
    Trace(trace::Trace),
    /// Draws one frame of a project, a bundle or an art file
    Render(render::Render),
    /// Describes an art file
    Inspect(inspect::Inspect),
    /// Times frames at 60 fps, doing all but the GPU's part
    Profile(profile::Profile),
    /// Replays a project's recordings, and names the first difference in each
    Test(test::Test),
    /// Plays a recorded round again without a window, and prints how it ended
    Replay(replay::Replay),
    /// Merges two versions of a file by entity and field, as a git merge driver
    Merge(merge::Merge),
    /// Prints a script with which a shell completes these commands
    Completions(completions::Completions),
}

/// Reads the process's arguments and does what they say.
pub fn run(registry: &Registry) -> ExitCode {
    refuse_misspelt_command();
    let Arguments { project, command } = Arguments::parse();
    let result = match command {
        None => open_editor(project, registry),
        Some(Command::New(command)) => command.run(registry),
        Some(Command::Check(command)) => command.run(registry),
        Some(Command::Export(command)) => command.run(registry),
        Some(Command::Serve(command)) => command.run(registry),
        Some(Command::Size(command)) => command.run(registry),
        Some(Command::Patch(command)) => command.run(),
        Some(Command::Players(command)) => command.run(),
        Some(Command::Play(command)) => command.run(registry),
        Some(Command::Trace(command)) => command.run(registry),
        Some(Command::Render(command)) => command.run(registry),
        Some(Command::Inspect(command)) => command.run(registry),
        Some(Command::Test(command)) => command.run(registry),
        Some(Command::Replay(command)) => command.run(registry),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Profile(command)) => command.run(registry),
        Some(Command::Completions(command)) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wanted, as with `| head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("myrio: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// It would otherwise be taken for a project's folder.
fn refuse_misspelt_command() {
    let mut parser = Arguments::command();
    let first = std::env::args_os().nth(1).and_then(|first| first.into_string().ok()).unwrap_or_default();
    let hint = myrio_runtime::did_you_mean(&first, parser.get_subcommands().map(clap::Command::get_name));
    if !hint.is_empty() && parser.find_subcommand(&first).is_none() && !PathBuf::from(&first).exists() {
        parser
            .error(
                clap::error::ErrorKind::InvalidSubcommand,
                format!("there is no command or folder \"{first}\"{hint}"),
            )
            .exit();
    }
}

fn open_editor(project: Option<PathBuf>, registry: &Registry) -> Result<()> {
    let project = project.map(|path| myrio_project::Project::open(&path, registry)).transpose()?;
    require_display()?;
    crate::app::open_window(project, registry)
}

fn require_display() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    anyhow::ensure!(has_display, "there is no display; `myrio trace` and `myrio render` work without one");
    Ok(())
}

fn seconds(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|seconds| (0.0..=1e9).contains(seconds))
        .ok_or_else(|| "expected seconds, from 0 up".into())
}

fn tier(text: &str) -> Result<myrio_runtime::components::Tier, String> {
    let found =
        myrio_runtime::components::Tier::ALL.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found.map(|(_, tier)| tier).ok_or_else(|| "expected high, middle or low".into())
}
