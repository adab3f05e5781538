//! Times animation runtimes on a crowd of characters that each blend two clips.
//!
//! `MYRIO_ASSETS=<assets folder> cargo run --release --bin characters [-- <part of a table's title>...]`

mod agreement;
mod bevy;
mod exact;
mod fyrox;
mod job;
#[cfg(feature = "myriorama")]
mod myriorama;
mod outside;
mod rekey;
mod report;
mod rig;
mod rig_file;
#[cfg(feature = "myriorama")]
mod threads;
mod timing;
mod trim;

use std::{env, error::Error, path::PathBuf, process::ExitCode};

use job::{Contender, Job, Kind};
use rig_file::RigFile;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

static RIG_FILES: [RigFile; 3] = [
    RigFile {
        name: "Fox",
        path: "gltf/Fox/glTF-Binary/Fox.glb",
        metres_per_unit: 0.01,
        pair: ["Walk", "Run"],
        gesture: "Survey",
        upper_body: "b_Spine02_03",
    },
    RigFile {
        name: "Knight",
        path: "characters/kaykit-adventurers/Knight.glb",
        metres_per_unit: 1.0,
        pair: ["Walking_A", "Running_A"],
        gesture: "Cheer",
        upper_body: "chest",
    },
    RigFile {
        name: "Mannequin",
        path: "characters/quaternius-mannequin/AnimationLibrary_Godot_Standard.gltf",
        metres_per_unit: 1.0,
        pair: ["Walk_Loop", "Jog_Fwd_Loop"],
        gesture: "Idle_Talking_Loop",
        upper_body: "DEF-spine.002",
    },
];

/// The first is the one that the others are measured against.
fn contenders(job: &Job) -> Result<Vec<Box<dyn Contender>>> {
    let mut contenders: Vec<Box<dyn Contender>> = vec![
        #[cfg(feature = "myriorama")]
        Box::new(myriorama::Myriorama::new(job, 1)?),
    ];
    let programs = env::var_os("MYRIO_PEERS").unwrap_or_default();
    for program in env::split_paths(&programs).filter(|path| !path.as_os_str().is_empty()) {
        contenders.push(Box::new(outside::Outside::new(job, &program)?));
    }
    if job.kind == Kind::Fade {
        let rig = trim::without_idle_keys(&job.rig);
        contenders.push(Box::new(bevy::Bevy::new(&rig, job)));
        contenders.push(Box::new(fyrox::Fyrox::new(&rig, job)));
    }
    Ok(contenders)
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

fn is_wanted(title: &str) -> bool {
    env::args().len() == 1 || env::args().skip(1).any(|part| title.contains(&part))
}

fn run() -> Result<()> {
    let assets = env::var_os("MYRIO_ASSETS")
        .map(PathBuf::from)
        .ok_or_else(|| format!("set MYRIO_ASSETS to the folder that holds {}", RIG_FILES[0].path))?;
    let rigs = RIG_FILES.iter().map(|file| file.read(&assets)).collect::<Result<Vec<_>>>()?;

    for (kind, title) in Kind::ALL.into_iter().filter(|(_, title)| is_wanted(title)) {
        report::print_header(title);
        for rig in &rigs {
            let job = Job::new(kind, rig);
            let mut contenders = contenders(&job)?;
            let errors = contenders.iter_mut().map(|contender| agreement::worst_error(&job, contender.as_mut()));
            let errors = errors.collect::<Result<Vec<_>>>()?;
            let frame_times =
                timing::least_frame_times(&job, &mut contenders, |contender, steps| contender.play(steps));
            report::print_rows(&job, &contenders, &frame_times, &errors);
        }
    }
    #[cfg(feature = "myriorama")]
    if is_wanted("Two threads") {
        threads::print_table(&rigs)?;
    }
    Ok(())
}
