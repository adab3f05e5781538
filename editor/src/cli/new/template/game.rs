// The game. `game FOLDER` plays an exported bundle, by default the one in `out`.
// `game schema`, run in the project's folder, describes the game's components to the stock editor.

use myrio_runtime::{Bundle, Schema, World};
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
    let bundle = Bundle::load(|file| fs::read(folder.join(file)));
    let bundle = bundle.map_err(|error| format!("{error}\nExport first: myrio export . --out {}", folder.display()))?;
    let world = World::new(&bundle, &game::registry())?;
    Ok(myrio_player::play(world, |world| world.events().iter().for_each(|event| println!("{event}")))?)
}
