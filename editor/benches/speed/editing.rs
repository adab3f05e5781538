//! Times what the editor does to a large scene, without its window: each edit with the viewport's world following it.

use crate::Result;
use cpu_time::ProcessTime;
use myrio_project::ops::SceneEdits;
use myrio_project::{Compiler, LiveScene, Project, merge::merge};
use myrio_runtime::{Name, Registry};

const SCENE: &str = "main.scene.ron";
const HOUSE: &str = "house.prefab.ron";

/// Sprites, of which every tenth is instead an instance with one child.
fn scene_text(count: usize, x_of: impl Fn(usize) -> usize) -> String {
    let entity = |index: usize| {
        let (prefab, sprite) = if index.is_multiple_of(10) {
            (format!("prefab: \"{HOUSE}\", "), "")
        } else {
            (String::new(), ", Sprite()")
        };
        format!(
            "(id: \"e{index}\", name: \"Tree {index}\", {prefab}components: [Transform(position: ({}, 0, 0)){sprite}]),\n",
            x_of(index)
        )
    };
    format!("Scene(version: 1, entities: [\n{}])\n", (0..count).map(entity).collect::<String>())
}

fn milliseconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = ProcessTime::now();
    work().map(|_| start.elapsed().as_secs_f64() * 1000.0)
}

fn measure(count: usize) -> Result<Vec<(&'static str, f64)>> {
    let (folder, registry, file) = (tempfile::tempdir()?, Registry::new(), Name::from(SCENE));
    let write = |file: &str, text: &str| std::fs::write(folder.path().join(file), text);
    write("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#)?;
    write(
        HOUSE,
        r#"Prefab(version: 1, entities: [(id: "walls"), (id: "door", parent: "walls", components: [Sprite()])])"#,
    )?;
    write(SCENE, &scene_text(count, |index| index))?;
    let (mut project, mut compiler) = (Project::open(folder.path(), &registry)?, Compiler::default());
    let (mut live, mut rows) = (LiveScene::new(&project, &mut compiler, &file), Vec::new());
    let mut time = |label, edit: &dyn Fn(&mut SceneEdits) -> myrio_project::Result<()>| {
        let taken = milliseconds(|| {
            edit(&mut SceneEdits { project: &mut project, registry: &registry, file: &file })?;
            project.commit();
            let changes = project.take_changes();
            Ok(live.sync(&project, &mut compiler, &changes))
        });
        taken.map(|taken| rows.push((label, taken)))
    };
    let tenth: Vec<Name> = (0..count / 10).map(|index| format!("e{}", index * 7 + 1).into()).collect();
    let flip = |edits: &mut SceneEdits, id: &str| edits.set_field(id, "Sprite", "flip_x", Some(true.into()));
    time("Set a field", &|edits| flip(edits, "e2"))?;
    time("Override a field inside an instance", &|edits| flip(edits, "e0/door"))?;
    time("Set a field on a tenth of the entities", &|edits| tenth.iter().try_for_each(|id| flip(edits, id)))?;
    time("Duplicate a tenth", &|edits| edits.duplicate(&tenth).map(drop))?;
    time("Undo that", &|edits| edits.project.undo().map(drop).ok_or(myrio_project::Error::Refused("no step".into())))?;
    time("Reparent a tenth", &|edits| edits.reparent(&tenth, Some(&"e3".into()), None))?;
    time("Apply an override to the prefab", &|edits| {
        let last = edits.project.overrides_of(edits.file, &"e0".into()).pop();
        last.iter().try_for_each(|last| edits.apply("Apply", last))
    })?;
    time("Rename the prefab's file", &|edits| {
        edits.project.move_path(&mut Compiler::default(), HOUSE, "hut.prefab.ron")
    })?;
    let [base, ours, theirs] =
        [100, 0, 1].map(|edited| scene_text(count, |index| index + usize::from(index % 100 == edited)));
    let merging =
        milliseconds(|| merge(&base, &ours, &theirs).conflicts.is_empty().then_some(()).ok_or("a conflict".into()))?;
    rows.push(("Merge two sides that each edit a hundredth", merging));
    Ok(rows)
}

pub fn report() -> Result<()> {
    println!("| Milliseconds to | 1,000 entities | 10,000 | 100,000 |\n|---|--:|--:|--:|");
    for (((label, small), (_, middling)), (_, large)) in
        measure(1000)?.into_iter().zip(measure(10_000)?).zip(measure(100_000)?)
    {
        println!("| {label} | {small:.2} | {middling:.2} | {large:.2} |");
    }
    Ok(())
}
