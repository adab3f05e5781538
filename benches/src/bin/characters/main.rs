//! Times animation runtimes on a crowd of characters that each blend two clips.
//!
//! `MYRIO_ASSETS=<assets folder> cargo run --release --bin characters`

mod agreement;
mod bevy;
mod fyrox;
mod job;
#[cfg(feature = "myriorama")]
mod myriorama;
mod report;
mod rig;
mod rig_file;
mod timing;
mod trim;

use std::{env, error::Error, path::PathBuf, process::ExitCode};

use job::Contender;
use rig::Rig;
use rig_file::RigFile;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RIG_FILES: [RigFile; 2] = [
    RigFile { name: "Fox", path: "gltf/Fox/glTF-Binary/Fox.glb", clips: ["Walk", "Run"] },
    RigFile {
        name: "Mannequin",
        path: "characters/quaternius-mannequin/AnimationLibrary_Godot_Standard.gltf",
        clips: ["Walk_Loop", "Jog_Fwd_Loop"],
    },
];

/// The first is the one that the others are checked and measured against.
fn contenders(rig: &Rig) -> Result<Vec<Box<dyn Contender>>> {
    Ok(vec![
        #[cfg(feature = "myriorama")]
        Box::new(myriorama::Myriorama::new(rig)?),
        Box::new(bevy::Bevy::new(rig)),
        Box::new(fyrox::Fyrox::new(rig)),
    ])
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let assets = env::var_os("MYRIO_ASSETS")
        .map(PathBuf::from)
        .ok_or_else(|| format!("set MYRIO_ASSETS to the folder that holds {}", RIG_FILES[0].path))?;
    let rigs = RIG_FILES.iter().map(|file| file.read(&assets)).collect::<Result<Vec<_>>>()?;

    report::print_header();
    for rig in &rigs {
        let mut contenders = contenders(rig)?;
        agreement::assert_same_poses(rig, &mut contenders);
        let frame_times = timing::least_frame_times(&mut contenders);
        report::print_rows(rig, &contenders, &frame_times);
    }
    Ok(())
}
