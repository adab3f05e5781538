//! Graphs of three shapes, written as a project and checked as `myrio check` does.

use crate::{Result, milliseconds, timed};
use myrio_project::{Compiler, Project, problems};
use myrio_runtime::{Registry, World};
use std::fmt::Write;

const ROUNDS: usize = 5;
const NUMBERS: usize = 10;
const FLAGS: usize = 10;
const TRIGGERS: usize = 5;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Three links a state and ten any-state links, with nothing wrong.
    Sound,
    /// Each state has an any-state link of its own, and the first state's comes before them all.
    AnyState,
    /// Three links a state, with random ends and conditions, and so full of mistakes.
    Tangle,
}

fn links(shape: Shape, states: usize) -> Vec<(String, usize, String, &'static str)> {
    let (mut random, mut links) = (fastrand::Rng::with_seed(7), Vec::new());
    for state in 0..states {
        let (from, number, flag) = (format!("S{state}"), random.usize(..NUMBERS), random.usize(..FLAGS));
        match shape {
            Shape::Sound => links.extend([
                (from.clone(), random.usize(..states), format!("t{} && n{number} > 2", random.usize(..TRIGGERS)), ""),
                (
                    from.clone(),
                    random.usize(..states),
                    format!("f{flag} && (n{number} < 1 || n{number} > 5)"),
                    ", at: 0.5",
                ),
                (from, (state + 1) % states, String::new(), ", at: 1"),
            ]),
            Shape::AnyState if state == 0 => links.push(("*".into(), state, "f0".into(), "")),
            Shape::AnyState => links.push(("*".into(), state, format!("n0 == {state}"), "")),
            Shape::Tangle => links.extend((0..3).map(|_| {
                let sign = ["<", ">", "=="][random.usize(..3)];
                let when =
                    format!("n{} {sign} {} && f{}", random.usize(..NUMBERS), random.usize(..5), random.usize(..FLAGS));
                (from.clone(), random.usize(..states), when, "")
            })),
        }
    }
    let rare = (0..10).map(|index| ("*".into(), random.usize(..states), format!("t0 && n0 == {}", -1 - index), ""));
    links.extend(rare.filter(|_| matches!(shape, Shape::Sound)));
    links
}

pub fn graph_text(shape: Shape, states: usize) -> Result<String> {
    let mut text = String::from("Graph(version: 1, variables: {\n");
    (0..NUMBERS).try_for_each(|index| writeln!(text, "\"n{index}\": Number(0),"))?;
    (0..FLAGS).try_for_each(|index| writeln!(text, "\"f{index}\": Boolean(false),"))?;
    (0..TRIGGERS).try_for_each(|index| writeln!(text, "\"t{index}\": Trigger(),"))?;
    text += "}, layers: [(states: [\n";
    (0..states).try_for_each(|index| writeln!(text, "(name: \"S{index}\", motion: Clip(\"a.clip.ron\")),"))?;
    text += "], links: [\n";
    for (from, to, when, at) in links(shape, states) {
        writeln!(text, "(from: \"{from}\", to: \"S{to}\", when: \"{when}\"{at}, fade: 0.2),")?;
    }
    Ok(text + "])])\n")
}

pub fn report() -> Result<()> {
    let (folder, registry) = (tempfile::tempdir()?, Registry::new());
    let write = |file: &str, text: &str| std::fs::write(folder.path().join(file), text);
    write("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#)?;
    write(
        "main.scene.ron",
        r#"Scene(version: 1, entities: [(id: "a", components: [Animator(graph: "a.graph.ron")])])"#,
    )?;
    write("a.clip.ron", "Clip(version: 1, length: 1)")?;
    println!(
        "| Graph | States | Findings | Link and check, ms | From the files, with lines, ms |\n|---|--:|--:|--:|--:|"
    );
    for (shape, states) in
        [Shape::Sound, Shape::AnyState, Shape::Tangle].into_iter().flat_map(|shape| [(shape, 500), (shape, 5000)])
    {
        write("a.graph.ron", &graph_text(shape, states)?)?;
        let whole = || {
            let project = Project::open(folder.path(), &registry)?;
            let compiled = Compiler::default().compile(&project);
            Result::Ok((problems(&project, &compiled).len(), compiled.bundle))
        };
        let (findings, bundle) = whole()?;
        let least = |work: &dyn Fn()| (0..ROUNDS).map(|_| milliseconds(timed(work).1)).fold(f64::MAX, f64::min);
        let (checked, read) = (least(&|| drop(World::checked(&bundle, &registry))), least(&|| drop(whole())));
        println!("| {shape:?} | {states} | {findings} | {checked:.1} | {read:.1} |");
    }
    Ok(())
}
