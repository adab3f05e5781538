//! Telling git to merge a project's files with `myrio merge`.

use crate::disk::write_whole;
use crate::{Error, Result};
use std::path::{Path, PathBuf};
use std::{fs, io, process::Command};

const ATTRIBUTES: [&str; 1] = ["*.[rR][oO][nN] merge=myrio"];

/// Returns what it printed.
fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").current_dir(folder).args(arguments).output();
    let output = output.map_err(|error| Error::file(folder, format!("git cannot be run: {error}")))?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
        .ok_or_else(|| Error::file(folder, String::from_utf8_lossy(&output.stderr).trim()))
}

/// Adds those of `lines` that one of git's files lacks, and keeps all that it has.
pub fn add_lines(path: &Path, lines: &[&str]) -> Result<()> {
    let mut bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(|error| Error::file(path, error))?,
    };
    let old = String::from_utf8_lossy(&bytes).into_owned();
    let newline = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let is_there = |line: &str| old.lines().any(|known| known.trim_start_matches(crate::document::BOM).trim() == line);
    for line in lines.iter().filter(|line| !is_there(line)) {
        let opening = if bytes.is_empty() || bytes.ends_with(b"\n") { "" } else { newline };
        bytes.extend([opening, line, newline].concat().bytes());
    }
    write_whole(path, &bytes)
}

/// Makes `folder` a repository unless it is in one, and installs the driver.
pub fn set_up_git(folder: &Path) -> Result<()> {
    // First, so that the project has them even where there is no git.
    add_lines(&folder.join(".gitattributes"), &ATTRIBUTES)?;
    git(folder, &["rev-parse", "--git-dir"]).or_else(|_| git(folder, &["init", "--quiet"]))?;
    install_driver(folder)
}

/// Has the repository that `folder` is in merge with the running program. Git shares no settings between clones,
/// so each needs this once.
pub fn install_driver(folder: &Path) -> Result<()> {
    let program = std::env::current_exe().map_err(|error| Error::file(folder, error))?;
    // Git expands `%`, then gives the line to a shell.
    let program = program.to_string_lossy().replace('%', "%%").replace('\'', r"'\''");
    git(folder, &["config", "--local", "merge.myrio.name", "Myriorama's merge by entity and field"])?;
    git(folder, &["config", "--local", "merge.myrio.driver", &format!("'{program}' merge --name=%P %O %A %B")])?;
    add_lines(&folder.join(".gitattributes"), &ATTRIBUTES)
}

/// Tells which branch a repository is on, without running git each time.
pub struct Head(PathBuf);

impl Head {
    /// `None` where there is no repository, or no git.
    pub fn of(folder: &Path) -> Option<Self> {
        Some(Self(Path::new(&git(folder, &["rev-parse", "--absolute-git-dir"]).ok()?).join("HEAD")))
    }

    /// `None` between branches, as in a rebase.
    pub fn branch(&self) -> Option<String> {
        Some(fs::read_to_string(&self.0).ok()?.trim().strip_prefix("ref: refs/heads/")?.to_owned())
    }
}
