//! Damaged art is refused, or else plays and draws. `MYRIO_ROUNDS` counts the mutants, and `MYRIO_SEED` picks them.

use super::{mutate::mutate, *};
use crate::processes::{capped, setting};
use std::collections::BTreeMap;
use std::sync::Mutex;

const MEBIBYTES: u64 = 3000;
/// A mutant that plays is the parent of the next, so that damage which gets through builds up.
const GENERATIONS: u64 = 20;
/// Decoders whose panics on damaged data are caught, and become a refusal. They never run in a player.
const GUARDED_DECODERS: [&str; 3] = ["aseprite-loader", "symphonia", "tiny-skia"];

/// Where the panics since the last look were.
static PANICS: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());

/// A file to import, and the file to damage: itself, or one that it reads.
type Target = (String, String);

fn soak(default_rounds: u64, targets: impl FnOnce(&Shelf) -> Vec<Target>) {
    let (rounds, seed) =
        (setting("MYRIO_ROUNDS", default_rounds).next_multiple_of(GENERATIONS), setting("MYRIO_SEED", 1));
    capped(MEBIBYTES, 60 + rounds / 5, || {
        let (shelf, mut faults, mut played) = (Shelf::new(), BTreeMap::new(), 0);
        let (targets, usual_hook) = (targets(&shelf), std::panic::take_hook());
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            PANICS.lock().unwrap().push((place, panic.payload_as_str().unwrap_or_default().into()));
        }));
        for line in 0..rounds / GENERATIONS {
            let mut random = fastrand::Rng::with_seed(seed << 32 | line);
            let (file, damaged) = &targets[random.usize(..targets.len())];
            let whole = shelf.read(damaged);
            let mut parent = (whole.clone(), format!("line {line}, {damaged}"));
            for _ in 0..GENERATIONS {
                let (bytes, change) = mutate(&mut random, parent.0.clone());
                let story = format!("{}; {change}", parent.1);
                // If a cap ends the process, this is the last that it says.
                eprintln!("{story}");
                let (path, clip) = (shelf.write(damaged, &bytes).path(file), random.usize(..1000));
                let outcome =
                    std::panic::catch_unwind(|| lone_file(&path).map(|(assets, _)| play(assets, clip)).is_ok());
                for (place, message) in PANICS.lock().unwrap().drain(..) {
                    if !GUARDED_DECODERS.iter().any(|decoder| place.contains(decoder)) {
                        faults.entry(place).or_insert(format!("{message}: {story}"));
                    }
                }
                if outcome.unwrap_or(false) {
                    (parent, played) = ((bytes, story), played + 1);
                }
            }
            shelf.write(damaged, whole);
        }
        std::panic::set_hook(usual_hook);
        println!("{rounds} mutants of {} files, of which {played} played", targets.len());
        assert!(faults.is_empty(), "{faults:#?}");
        assert!(played > rounds / 10 && played < rounds, "{played}");
    });
}

/// Copies a folder's files to the shelf, and returns their paths there.
fn stock(shelf: &Shelf, root: &Path, folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(root.join(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    let copy = |entry: walkdir::DirEntry| {
        let file = entry.path().strip_prefix(root).unwrap().to_str().unwrap().to_owned();
        shelf.write(&file, fs::read(entry.path()).unwrap());
        file
    };
    entries.filter(|entry| entry.file_type().is_file()).map(copy).collect()
}

#[test]
fn mutants_of_our_own_art() {
    soak(1500, |shelf| {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let mut others = stock(shelf, &root, "tests/compressed");
        others.retain(|file| file.ends_with(".glb"));
        stock(shelf, &root, "scenes/sorter/art/wormy_apple");
        for file in
            ["scenes/sorter/art/wormy_apple.json", "scenes/sorter/art/bin/food_tub.svg", "tests/arcade/beep.wav"]
        {
            shelf.write(file, fs::read(root.join(file)).unwrap());
            others.push(file.into());
        }
        let own =
            SAMPLES.map(|(file, _)| (file, file)).repeat(3).into_iter().chain(SAMPLES).chain([("model.gltf", BUFFER)]);
        let own = own.map(|(file, damaged)| (file.into(), damaged.into()));
        own.chain(others.into_iter().map(|file| (file.clone(), file))).collect()
    });
}

#[test]
#[ignore = "needs MYRIO_ASSETS"]
fn mutants_of_other_peoples_art() {
    /// Larger files take longer, and have nothing more in them.
    const LARGEST: u64 = 200_000;
    soak(200, |shelf| {
        let root = PathBuf::from(std::env::var_os("MYRIO_ASSETS").expect("MYRIO_ASSETS names the folder of test art"));
        let folders = ["spine", "dragonbones", "lottie", "gltf", "art2d"];
        let mut files: Vec<_> = folders.iter().flat_map(|folder| stock(shelf, &root, folder)).collect();
        let endings = [".json", ".xml", ".aseprite", ".gltf", ".glb"];
        files.retain(|file| endings.iter().any(|ending| file.ends_with(ending)));
        files.retain(|file| shelf.path(file).metadata().unwrap().len() <= LARGEST && !file.contains("_tex"));
        files.into_iter().map(|file| (file.clone(), file)).collect()
    });
}
