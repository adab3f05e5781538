//! What `play`, `trace`, `render` and `profile` run: a project or a bundle, and its inputs.

use anyhow::{Context, Result, bail, ensure};
use myrio_project::{Compiler, Project, explain, load_bundle, missing_glyphs, read, read_bundle_file};
use myrio_runtime::{Bundle, Event, EventKind, Fault, Manifest, Name, Registry, Settings, World};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Source {
    /// A project or an exported bundle
    pub path: PathBuf,
    /// An *.inputs.ron or *.test.ron file of timed inputs
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// The bundle whose scene to play, in place of the start scene
    #[arg(long, value_name = "NAME")]
    pub scene: Option<String>,
}

fn folder_of(path: &Path) -> &Path {
    if path.ends_with(Bundle::MANIFEST) { path.parent().unwrap_or(path) } else { path }
}

fn is_export(path: &Path) -> bool {
    folder_of(path).join(Bundle::MANIFEST).is_file() && !path.join(Settings::FILE).is_file()
}

/// Of a project or an export, with the registry that plays it. A project with errors is refused.
pub fn bundle_at(path: &Path, compiler: &mut Compiler, registry: &Registry) -> Result<(Bundle, Registry)> {
    if is_export(path) {
        return Ok((load_bundle(folder_of(path))?, registry.clone()));
    }
    let checked = myrio_project::export::Checked::new(&Project::open(path, registry)?, compiler)?;
    Ok((checked.bundle, checked.registry))
}

impl Source {
    /// Plays whatever loads, and lists the problems on standard error.
    pub fn world(&self, registry: &Registry) -> Result<World> {
        self.world_from(Compiler::default(), registry)
    }

    /// Quicker to load, but its SVG pictures are empty.
    pub fn undrawn_world(&self, registry: &Registry) -> Result<World> {
        self.world_from(Compiler::without_drawing(), registry)
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    pub fn is_export(&self) -> bool {
        is_export(&self.path)
    }

    pub fn inputs(&self) -> Result<Option<read::Inputs>> {
        let Some(path) = &self.inputs else { return Ok(None) };
        let (inputs, warnings) = read::inputs_file(path)?;
        warnings.iter().for_each(|warning| eprintln!("{warning}"));
        Ok(Some(inputs))
    }

    /// `list` gives the bundles, each with its scene.
    fn choose_scene(
        &self,
        bundle: &mut Bundle,
        list: impl FnOnce() -> Result<Vec<(Name, Option<Name>)>>,
    ) -> Result<()> {
        let Some(wanted) = &self.scene else { return Ok(()) };
        let scenes = list()?;
        let found = scenes.iter().find(|(name, _)| **name == **wanted).and_then(|(_, scene)| scene.clone());
        let known =
            || Vec::from_iter(scenes.iter().filter(|(_, scene)| scene.is_some()).map(|(name, _)| &**name)).join(", ");
        bundle.settings.start =
            found.with_context(|| format!("there is no bundle \"{wanted}\" with a scene; there are: {}", known()))?;
        Ok(())
    }

    /// Lists the problems, and refuses a start scene that does not load.
    fn report(&self, world: &World, faults: &[Fault]) -> Result<()> {
        faults.iter().for_each(|fault| eprintln!("{fault}"));
        let stops_start =
            |fault: &Fault| fault.is_error() && [Settings::FILE, &world.settings().start].contains(&&*fault.file);
        if world.entity_count() == 0 && faults.iter().any(stops_start) {
            bail!("{}: the start scene does not load", self.path.display());
        }
        Ok(())
    }

    /// The project, what it compiles to, and its start scene.
    pub fn compile(&self, compiler: &mut Compiler, registry: &Registry) -> Result<(Project, Bundle, World)> {
        let project = Project::open(&self.path, registry)?;
        let mut compiled = compiler.compile(&project);
        let start = compiled.bundle.settings.start.clone();
        self.choose_scene(&mut compiled.bundle, || {
            Ok(project.plan().bundles.into_iter().map(|(name, it)| (name, it.scene)).collect())
        })?;
        let world = World::checked(&compiled.bundle, project.registry());
        let glyphs = missing_glyphs(&compiled.bundle, project.registry());
        self.report(&world, &explain(&project, &compiled, world.faults().cloned().chain(glyphs)))?;
        compiled.bundle.settings.start = start;
        Ok((project, compiled.bundle, world))
    }

    fn world_from(&self, mut compiler: Compiler, registry: &Registry) -> Result<World> {
        let mut world = if self.is_export() {
            let mut bundle = load_bundle(self.folder())?;
            self.choose_scene(&mut bundle, || {
                let manifest = read_bundle_file(self.folder(), Manifest::FILE).map_err(anyhow::Error::msg)?;
                Ok(Manifest::from_bytes(&manifest)?.bundles.into_iter().map(|(name, it)| (name, it.scene)).collect())
            })?;
            let world = World::checked(&bundle, registry);
            self.report(&world, &Vec::from_iter(world.faults().cloned()))?;
            world
        } else {
            self.compile(&mut compiler, registry)?.2
        };
        self.inputs()?.into_iter().for_each(|inputs| inputs.schedule(&mut world));
        Ok(world)
    }
}

/// Prints a run's error events on standard error, and remembers whether an input was refused.
#[derive(Default)]
pub struct ErrorLog {
    has_bad_input: bool,
}

fn is_bad_input(event: &Event) -> bool {
    event.kind == EventKind::Error && &*event.name == "bad-input"
}

impl ErrorLog {
    /// For commands that print no trace.
    pub fn report_all(&mut self, events: &[Event]) {
        events.iter().filter(|event| event.kind == EventKind::Error).for_each(|event| self.report(event));
    }

    pub fn report_bad_inputs(&mut self, events: &[Event]) {
        events.iter().filter(|event| is_bad_input(event)).for_each(|event| self.report(event));
    }

    fn report(&mut self, event: &Event) {
        eprintln!("{event}");
        self.has_bad_input |= is_bad_input(event);
    }

    pub fn finish(self) -> Result<()> {
        ensure!(!self.has_bad_input, "some of the inputs could not be applied");
        Ok(())
    }
}
