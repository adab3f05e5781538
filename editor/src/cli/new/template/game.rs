// The game. `game FOLDER` plays an exported bundle, by default the one in `out`.
// `game schema`, run in the project's folder, describes the game's components to the stock editor.

use myrio_player::{Game, Notice};
use myrio_runtime::Schema;
use std::{env, error::Error, fs, path::Path, process::ExitCode};

fn main() -> ExitCode {
    let outcome = match env::args_os().nth(1) {
        Some(word) if word == "schema" => write_schema(),
        folder => play(Path::new(&folder.unwrap_or("out".into()))),
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn write_schema() -> Result<(), Box<dyn Error>> {
    Ok(fs::write(Schema::FILE, Schema::of(&game::registry()).to_string())?)
}

fn play(folder: &Path) -> Result<(), Box<dyn Error>> {
    let print = |_: &mut Game, notices: &[Notice]| {
        for notice in notices {
            match notice {
                Notice::Event { event, .. } => println!("{event}"),
                Notice::Failed { cause, .. } | Notice::Lacks { cause, .. } => eprintln!("{cause}"),
                _ => {}
            }
        }
    };
    let advice = format!("Export first: myrio export . --out {}", folder.display());
    myrio_player::play_export(folder, &game::registry(), print)
        .map_err(|error| if folder.exists() { error.into() } else { format!("{error}\n{advice}").into() })
}
