//! A project on disk, typed by hand in mixed styles.

use myrio_project::ops::{GraphEdits, Location, SceneEdits};
use myrio_project::{Compiler, LiveScene, Project};
use myrio_runtime::{Name, Registry, Value};
use std::collections::BTreeMap;
use std::{fs, path::PathBuf};

pub const SCENE: &str = "main.scene.ron";
pub const HOUSE: &str = "house.prefab.ron";
pub const GRAPH: &str = "hero.graph.ron";

const FILES: [(&str, &str); 9] = [
    ("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#),
    (SCENE, include_str!("files/main.scene.ron")),
    (GRAPH, include_str!("files/hero.graph.ron")),
    (
        HOUSE,
        "\u{feff}Prefab(version: 1, entities: [\r\n\t(id: \"walls\", components: [Sprite(size: (80, 60))]), // 墙\r\n\t\
         (id: \"door\", parent: \"walls\")\r\n])\r\n",
    ),
    (
        "hills.prefab.ron",
        r#"Prefab(version: 1, entities: [(id: "hills", components: [Block(width: 500)]), (id: "tree", parent: "hills")])"#,
    ),
    ("idle.clip.ron", r#"Clip(version: 1, tracks: [(field: "Transform.scale.x", keys: [(0, 2), (1, 3)])])"#),
    ("hop.clip.ron", r#"Clip(version: 1, tracks: [(field: "Transform.position.y", keys: [(0, 7), (1, 9)])])"#),
    ("sun.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#),
    ("walker.rhai", "let pace = number(1).was(\"speed\");\nlet goal = entity();\n"),
];

pub struct Fixture {
    folder: tempfile::TempDir,
    pub project: Project,
    /// With the project's scripts.
    registry: Registry,
    scene: Name,
    graph: Location,
}

impl Fixture {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        FILES.iter().for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
        let project = Project::open(folder.path(), Registry::new().add_language(myrio_rhai::Rhai)).unwrap();
        let registry = LiveScene::new(&project, &mut Compiler::default(), &SCENE.into()).world().registry().clone();
        Self { folder, project, registry, scene: SCENE.into(), graph: Location::of_layer(&GRAPH.into(), 0) }
    }

    pub fn edits(&mut self, file: &str) -> SceneEdits<'_> {
        self.scene = file.into();
        SceneEdits { project: &mut self.project, registry: &self.registry, file: &self.scene }
    }

    pub fn graph(&mut self) -> GraphEdits<'_> {
        GraphEdits { project: &mut self.project, location: &self.graph }
    }

    /// Sets `Component.field` in the scene.
    pub fn set(&mut self, id: &str, address: &str, value: impl Into<Value>) {
        let (component, field) = address.split_once('.').unwrap();
        self.edits(SCENE).set_field(id, component, field, Some(value.into())).unwrap();
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    pub fn on_disk(&self) -> BTreeMap<PathBuf, String> {
        let entries = walkdir::WalkDir::new(self.folder.path()).into_iter().map(|entry| entry.unwrap().into_path());
        entries.filter(|path| path.is_file()).map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
    }

    /// What saving would write for each document, and nothing for the other files.
    pub fn texts(&self) -> BTreeMap<Name, String> {
        let text = |file: &Name| self.project.document(file).map(|document| document.text()).unwrap_or_default();
        self.project.files().map(|(file, _)| (file.clone(), text(file))).collect()
    }
}
