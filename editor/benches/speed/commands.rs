//! The `myrio` program, on inputs of a usual size and of ten times that.

use crate::art::{self, FORMATS};
use crate::projects::{Folder, SCENE, Shape, list, sample, scene, spot};
use crate::{Result, milliseconds, waited};
use std::io::Read;
use std::process::{Command, Stdio};
use wait4::Wait4;

struct Run {
    cpu_ms: f64,
    wall_ms: f64,
    peak_mb: f64,
    output: String,
}

fn myrio(folder: &Folder, words: &str) -> Result<Run> {
    let (mut command, mut output) = (Command::new("time"), String::new());
    // A child of this process would begin with its peak of memory.
    command.args(["--format=%M", "--output=.peak", env!("CARGO_BIN_EXE_myrio")]);
    let mut complaints = tempfile::NamedTempFile::new()?;
    command.current_dir(folder.path()).args(words.split(' ')).stdout(Stdio::piped()).stderr(complaints.reopen()?);
    command.env("XDG_DATA_HOME", folder.path().join(".data"));
    let (ended, wall) = waited(|| {
        let mut child = command.spawn()?;
        child.stdout.take().map(|mut out| out.read_to_string(&mut output)).transpose()?;
        child.wait4()
    });
    let wait4::ResUse { status, rusage } = ended?;
    if !status.success() {
        complaints.read_to_string(&mut output)?;
        return Err(format!("myrio {words}: {}", output.chars().take(500).collect::<String>()).into());
    }
    let (cpu_ms, wall_ms) = (milliseconds(rusage.utime + rusage.stime), milliseconds(wall));
    let peak_kib: f64 = std::fs::read_to_string(folder.path().join(".peak"))?.trim().parse()?;
    Ok(Run { cpu_ms, wall_ms, peak_mb: peak_kib * 1024.0 / 1e6, output })
}

fn print_head(time: &str) {
    println!(
        "| Work | Usual count | {time}, ms | At ten times, ms | Ratio | MB | At ten times, MB |\n|---|--:|--:|--:|--:|--:|--:|"
    );
}

/// `measure` gives a run for each label, for a count.
fn compare<const N: usize>(labels: [&str; N], usual: usize, measure: impl Fn(usize) -> Result<[Run; N]>) -> Result<()> {
    for ((label, small), large) in labels.into_iter().zip(measure(usual)?).zip(measure(usual * 10)?) {
        let (decimals, ratio) = (if small.cpu_ms < 4.0 { 2 } else { 0 }, large.cpu_ms / small.cpu_ms);
        println!(
            "| {label} | {usual} | {:.decimals$} | {:.decimals$} | {ratio:.1} | {:.0} | {:.0} |",
            small.cpu_ms, large.cpu_ms, small.peak_mb, large.peak_mb
        );
    }
    Ok(())
}

fn on_a_scene(count: usize) -> Result<[Run; 7]> {
    let text = Shape::Grouped.text(count);
    let folder = Folder::with_scene(&text)?;
    for (side, edited) in [("base", "none"), ("ours", "Tree 1"), ("theirs", "Tree 2")] {
        folder.write(&format!(".{side}/{SCENE}"), text.replace(edited, "Bush "))?;
    }
    let run = |words| myrio(&folder, words);
    Ok([
        run("check .")?,
        run("export . --out .out")?,
        run("trace . --seconds 10")?,
        run("trace .out --seconds 10")?,
        run("render . --out .frame.png")?,
        run("size .")?,
        run("merge .base/main.scene.ron .ours/main.scene.ron .theirs/main.scene.ron")?,
    ])
}

fn on_pictures(count: usize) -> Result<[Run; 3]> {
    let sprite = |index| format!("(id: \"e{index}\", components: [Sprite(image: \"art/{}/{index}.png\")])", index / 20);
    let folder = Folder::with_scene(&scene(&list(count, sprite)))?;
    let draw =
        |side| (0..count).try_for_each(|it| folder.write(&format!("art/{}/{it}.png", it / 20), art::png(side, it)?));
    draw(64)?;
    let (first, again) = (myrio(&folder, "export . --out .old")?, myrio(&folder, "export . --out .old")?);
    draw(65)?;
    myrio(&folder, "export . --out .new")?;
    Ok([first, again, myrio(&folder, "patch .old .new --out .patch.zip")?])
}

pub fn report_commands() -> Result<()> {
    print_head("CPU");
    let labels = ["`check`, entities", "`export`", "`trace`", "`trace` of the export", "`render`", "`size`", "`merge`"];
    compare(labels, 10_000, on_a_scene)?;
    compare(["`export`, pictures", "`export` again", "`patch`"], 200, on_pictures)?;
    let fortune = Folder::copy_of(&sample("fortune"))?;
    compare(["`trace` of `fortune`, seconds"], 60, |count| {
        Ok([myrio(&fortune, &format!("trace . --seconds {count}"))?])
    })?;

    println!("\n| Wall time, ms | `export` | Again, after an edit to the start scene |\n|---|--:|--:|");
    for name in ["flight", "fortune", "runner", "ring_toss", "sorter"] {
        let folder = Folder::copy_of(&sample(name))?;
        let first = myrio(&folder, "export . --out .out")?.wall_ms;
        let start = myrio_project::Project::open(folder.path(), &myriorama::standard_registry())?.settings().start;
        folder.replace(&start, "entities: [", "entities: [(id: \"new\"), ")?;
        println!("| `{name}` | {first:.0} | {:.0} |", myrio(&folder, "export . --out .out")?.wall_ms);
    }
    Ok(())
}

/// Each is timed through `export`, which reads it in full and packs it.
pub fn report_imports() -> Result<()> {
    print_head("CPU");
    FORMATS.into_iter().try_for_each(|(label, usual, component, file, make)| {
        compare([label], usual, |count| {
            let folder = Folder::with_scene(&scene(&format!("(id: \"art\", components: [{component}: \"{file}\")])")))?;
            folder.write(file, make(&folder, count)?)?;
            Ok([myrio(&folder, "export . --out .out")?])
        })
    })
}

/// What is counted, the usual count, and the components of each.
type Crowd = (&'static str, usize, fn(usize) -> String);

fn placed(index: usize, components: &str) -> String {
    let [x, y] = spot(index);
    format!("Transform(position: ({x}, {y}, 0)), {components}")
}

const CROWDS: [Crowd; 8] = [
    ("Rhai scripts with an `update`", 100, |index| placed(index, "Sprite(), Sway()")),
    ("Animators that key a field", 1000, |index| placed(index, "Sprite(), Animator(graph: \"a.graph.ron\")")),
    ("Bodies falling into heaps of ten", 100, |index| match index {
        0 => "Collider(shape: Plane)".into(),
        _ => format!("Transform(position: ({}, {}, 0)), Body(), Collider()", index / 10 * 3, index % 10 * 2 + 1),
    }),
    ("Zones that each notice the others", 100, |index| placed(index, "Zone(group: \"a\", detects: [\"a\"])")),
    ("Labels", 100, |index| placed(index, &format!("Text(text: \"Score {index}\", font: \"a.ttf\")"))),
    ("Lottie animations of ten layers", 10, |index| placed(index, "Lottie(file: \"a.json\"), Animator()")),
    ("Emitters", 10, |index| placed(index, "Particles(rate: 100)")),
    ("Skinned dragons", 100, |index| placed(index, "Model(file: \"dragon.glb\"), Animator()")),
];

/// The mean frame of five seconds, as `profile` counts it.
pub fn report_playing() -> Result<()> {
    let frame = |folder: &Folder| {
        let run = myrio(folder, "profile . --seconds 5 --json")?;
        let report: serde_json::Value = serde_json::from_str(&run.output)?;
        Result::Ok([Run { cpu_ms: report["frame_ms"].as_f64().ok_or("no frame_ms")?, ..run }])
    };
    print_head("A frame");
    CROWDS.into_iter().try_for_each(|(label, usual, components)| {
        compare([label], usual, |count| {
            let entity = |index| format!("(id: \"e{index}\", components: [{}])", components(index));
            let folder = Folder::with_scene(&scene(&list(count, entity)))?;
            let copy = |source, file| folder.write(file, std::fs::read(sample(source))?);
            copy("flight/scripts/sway.rhai", "sway.rhai")?;
            copy("flight/art/dragon.glb", "dragon.glb")?;
            copy("runner/art/Rounded.ttf", "a.ttf")?;
            folder.write("a.json", art::lottie(10))?;
            let track = "(field: \"Transform.rotation.z\", keys: [(0, 0), (1, 90)])";
            folder.write("a.clip.ron", format!("Clip(version: 1, length: 1, tracks: [{track}])"))?;
            folder.write(
                "a.graph.ron",
                "Graph(version: 1, layers: [(states: [(name: \"A\", motion: Clip(\"a.clip.ron\"))])])",
            )?;
            frame(&folder)
        })
    })
}
