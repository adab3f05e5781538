//! docs/runtime.md, against the program that it builds.

use crate::page::{Page, root};
use myrio_project::{Compiler, Project};
use myrio_runtime::Registry;
use std::{collections::HashSet, process::Command};

const PAGE: &str = "docs/runtime.md";

fn code_lines(source: &str) -> Vec<&str> {
    source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//!")).collect()
}

#[test]
fn the_blocks_put_together_as_the_guide_says_are_the_program() {
    let page = Page::read(PAGE);
    let blocks = page.blocks("rust");
    let assembled = blocks[0].replace("Ok(())", &format!("{}Ok(())", blocks[1..].concat()));
    assert_eq!(code_lines(&assembled), code_lines(include_str!("../../src/main.rs")));
}

#[test]
fn the_program_prints_what_the_guide_shows_and_draws_a_frame() {
    let folder = tempfile::tempdir().unwrap();
    let project = Project::open(&root().join("scenes/flight"), Registry::new().add_language(myrio_rhai::Rhai)).unwrap();
    myrio_project::export(&project, &mut Compiler::default(), &folder.path().join("out")).unwrap();

    let run = Command::new(env!("CARGO_BIN_EXE_guide")).current_dir(&folder).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    assert_eq!(String::from_utf8(run.stdout).unwrap(), Page::read(PAGE).blocks("text").concat());
    let frame = image::open(folder.path().join("frame.png")).unwrap().into_rgba8();
    assert_eq!(frame.dimensions(), (375, 500));
    assert!(frame.pixels().collect::<HashSet<_>>().len() > 1000, "the frame is blank");
}
