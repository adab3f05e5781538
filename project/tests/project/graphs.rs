//! A project with two graphs that share a sub-graph file, and everything that can name a state or a variable.

use myrio_project::ops::{GraphEdits, Location};
use myrio_project::{Compiler, Project, problems};
use myrio_runtime::{Name, Registry};
use std::collections::BTreeMap;
use std::fs;

pub const HERO: &str = "hero.graph.ron";
pub const JUMP: &str = "jump.graph.ron";

const FILES: [(&str, &str); 10] = [
    ("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#),
    (
        "main.scene.ron",
        r#"Scene(version: 1, entities: [
    (id: "eye"),
    (id: "hero", components: [Animator(graph: "hero.graph.ron", start: "Jump/Air"), Pilot()]),
    (id: "bird", components: [Animator(graph: "bird.graph.ron", start: "Idle")]),
    (id: "land", components: [Terrain(camera: "eye", actor: "hero", speed: 100, themes: {"day": ["hill.prefab.ron"]})]),
])"#,
    ),
    (
        "hill.prefab.ron",
        r#"Prefab(version: 1, entities: [
    (id: "hill", components: [Block(width: 500)]),
    (id: "a", parent: "hill", components: [Transform(position: (100, 0, 0)), Detector(play: "Jump/Air", actions: [Set(variable: "speed", value: 2)])]),
    (id: "b", parent: "hill", components: [Transform(position: (400, 0, 0)), Detector(play: "Idle")]),
])"#,
    ),
    (HERO, include_str!("files/graphs/hero.graph.ron")),
    (
        JUMP,
        r#"Graph(version: 1, variables: {"speed": Number(0)}, layers: [(states: [
    (name: "Air", motion: Clip("step.clip.ron"), speed_by: "speed"),
    (name: "Land", motion: Clip("step.clip.ron"), repeat: Times(1)),
], links: [(from: "Air", to: "Land", when: "speed<1")])])"#,
    ),
    (
        "bird.graph.ron",
        r#"Graph(version: 1, variables: {"go": Trigger()}, layers: [(states: [(name: "Idle")], links: [(from: "Idle", to: "Idle", when: "go")])])"#,
    ),
    ("step.clip.ron", r#"Clip(version: 1, length: 1, events: [(0.5, "step", [Set(variable: "speed", value: 0)])])"#),
    (
        "run.inputs.ron",
        r#"Inputs(version: 1, inputs: [
    (1, Set(entity: "hero", variable: "speed", value: 1)),
    (2, Travel(entity: "hero", state: "Idle")),
    (2, Fire(entity: "hero", trigger: "go")),
    (3, CrossFade(entity: "bird", state: "Idle")),
    (3, Fire(entity: "bird", trigger: "go")),
])"#,
    ),
    (
        "pilot.rhai",
        "\u{feff}fn state_enter(state) {\r\n    if state == \"Jump/Air\" { this.entity.set(\"speed\", 3); emit(\"speed\"); }\r\n}\r\n",
    ),
    ("notes.txt", "speed"),
];

pub struct Graphs {
    folder: tempfile::TempDir,
    pub project: Project,
    location: Location,
}

impl Graphs {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        FILES.iter().for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
        let project = Project::open(folder.path(), Registry::new().add_language(myrio_rhai::Rhai)).unwrap();
        Self { folder, project, location: Location::default() }
    }

    /// Its first layer.
    pub fn edits(&mut self, file: &str) -> GraphEdits<'_> {
        self.edits_at(Location::of_layer(&file.into(), 0))
    }

    pub fn edits_at(&mut self, location: Location) -> GraphEdits<'_> {
        self.location = location;
        GraphEdits { project: &mut self.project, location: &self.location }
    }

    pub fn errors(&self) -> Vec<String> {
        let faults = problems(&self.project, &Compiler::default().compile(&self.project));
        faults
            .iter()
            .filter(|fault| fault.is_error() || fault.code == "unknown-field")
            .map(ToString::to_string)
            .collect()
    }

    /// Every file, after a save.
    pub fn saved(&mut self) -> BTreeMap<Name, String> {
        self.project.save().unwrap();
        let read = |file: &Name| (file.clone(), fs::read_to_string(self.folder.path().join(&**file)).unwrap());
        self.project.files().map(|(file, _)| read(file)).collect()
    }
}
