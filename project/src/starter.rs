//! What a new project and a new script start as.

use crate::disk::write_whole;
use crate::ops::{component, entity, file_stem};
use crate::{Document, Error, FileKind, Node, Project, Result};
use myrio_runtime::{Name, Registry, Settings};
use std::path::Path;

const FIRST_SCENE: &str = "main.scene.ron";

impl Project {
    /// Makes a project with one 2D scene, in a folder that may hold other files already.
    pub fn create(folder: &Path, registry: &Registry) -> Result<Self> {
        if let Some(taken) = [Settings::FILE, FIRST_SCENE].into_iter().find(|file| folder.join(file).exists()) {
            return Err(Error::file(folder, format!("it has a {taken} already")));
        }
        let absolute = std::path::absolute(folder).map_err(|error| Error::file(folder, error))?;
        let name = absolute.file_name().unwrap_or_default().to_string_lossy();
        let screen = Settings::default().screen;
        let (width, height) = (f64::from(screen.0), f64::from(screen.1));
        let projection = Node::record(Some("Orthographic"), [("height", height.into())]);
        let components = vec![
            component("Transform", [("position", Node::vector(&[width / 2.0, height / 2.0, 100.0]))]),
            component("Camera", [("projection", projection), ("background", "#bfdcec".into())]),
        ];
        let scene = Document::new(
            FileKind::Scene,
            [("entities", Node::List(vec![entity("camera", "Camera", None, components)]))],
        );
        let fields =
            [("name", Node::from(&*name)), ("screen", Node::vector(&[width, height])), ("start", FIRST_SCENE.into())];
        for (file, document) in [(FIRST_SCENE, scene), (Settings::FILE, Document::new(FileKind::Settings, fields))] {
            write_whole(&folder.join(file), document.text().as_bytes())?;
        }
        Self::open(folder, registry)
    }

    /// Writes a script from its language's template, at once.
    /// A script is a component named after its file, so the name is numbered if a component has it already.
    pub fn create_script(&mut self, name: &str, extension: &str) -> Result<Name> {
        let suffix = format!(".{extension}");
        let language = self.registry().language_of(&suffix).cloned();
        let language = language.ok_or_else(|| Error::Refused(format!("no language reads {suffix} files")))?;
        let component_of = |path: &Name| language.compile(path, "", &mut |_| None).ok().map(|(table, _)| table.name);
        let scripts: Vec<_> = self.files_of_kind(FileKind::Script).iter().filter_map(component_of).collect();
        let is_taken = |component: Name| scripts.contains(&component) || self.registry().id_of(&component).is_some();
        let stem = format!("scripts/{}", file_stem(name));
        let stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        let mut paths = stems.map(|stem| self.unused_path(&stem, &suffix));
        let path = paths.find(|path| !component_of(path).is_some_and(is_taken)).unwrap_or_default();
        write_whole(&self.root().join(&*path), language.template().as_bytes())?;
        self.refresh();
        Ok(path)
    }
}
