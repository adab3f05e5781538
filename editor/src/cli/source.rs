//! What `play`, `trace`, `render` and `profile` run: a project or a bundle, and its inputs.

use anyhow::{Result, bail, ensure};
use myrio_project::{Compiler, Project, explain, load_bundle, missing_glyphs, read};
use myrio_runtime::{Bundle, Event, EventKind, Fault, Registry, Settings, World};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Source {
    /// A project or an exported bundle
    pub path: PathBuf,
    /// An *.inputs.ron or *.test.ron file of timed inputs
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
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

    fn world_from(&self, mut compiler: Compiler, registry: &Registry) -> Result<World> {
        let folder =
            if self.path.ends_with(Bundle::MANIFEST) { self.path.parent().unwrap_or(&self.path) } else { &self.path };
        let (mut world, faults) =
            if folder.join(Bundle::MANIFEST).is_file() && !self.path.join(Settings::FILE).is_file() {
                let world = World::checked(&load_bundle(folder)?, registry);
                let faults: Vec<_> = world.faults().cloned().collect();
                (world, faults)
            } else {
                let project = Project::open(&self.path, registry)?;
                let compiled = compiler.compile(&project);
                let world = World::checked(&compiled.bundle, project.registry());
                let glyphs = missing_glyphs(&compiled.bundle, project.registry());
                let faults = explain(&project, &compiled, world.faults().cloned().chain(glyphs));
                (world, faults)
            };
        faults.iter().for_each(|fault| eprintln!("{fault}"));
        let stops_start =
            |fault: &Fault| fault.is_error() && [Settings::FILE, &world.settings().start].contains(&&*fault.file);
        if world.entity_count() == 0 && faults.iter().any(stops_start) {
            bail!("{}: the start scene does not load", self.path.display());
        }
        if let Some(path) = &self.inputs {
            let (inputs, warnings) = read::inputs_file(path)?;
            warnings.iter().for_each(|warning| eprintln!("{warning}"));
            inputs.schedule(&mut world);
        }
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
