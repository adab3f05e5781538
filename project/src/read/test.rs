use super::Inputs;
use super::cursor::{read, seconds, text};
use crate::Document;
use myrio_runtime::{Fault, Flicks, Name};

/// A recording that is kept as a test. Its trace stays in the document.
pub struct Test {
    /// `None` for the project's start scene.
    pub scene: Option<Name>,
    /// How long it plays.
    pub length: Flicks,
    /// What it is given meanwhile.
    pub inputs: Inputs,
}

/// Reads a `*.test.ron` document.
pub fn test(file: &Name, document: &Document) -> (Test, Vec<Fault>) {
    read(file, &[], document.root(), |root| {
        root.fields(&["version", "scene", "seconds", "seed", "inputs", "trace"]);
        root.list("trace", |_| Some(()));
        let length = root.require("seconds", seconds).unwrap_or_default();
        Test { scene: root.get("scene", text), length, inputs: super::inputs::inputs_in(root) }
    })
}
