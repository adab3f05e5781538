//! The graph playing on its entity alone, in a world without scripts or terrain.

use crate::app::play::frame_time;
use crate::app::session::Session;
use crate::app::surface::Graphics;
use crate::app::viewport::{EditorCamera, corners};
use myrio_project::read;
use myrio_runtime::asset::{Asset, ComponentDef, EntityDef, SceneAsset};
use myrio_runtime::components::Model;
use myrio_runtime::graph::{GraphDef, VariableDef};
use myrio_runtime::{Entity, Flicks, Name, World};

struct Running {
    file: Name,
    graph: GraphDef,
    world: World,
    entity: Entity,
    bounds: Vec<glam::DVec3>,
}

#[derive(Default)]
pub struct Preview {
    is_on: bool,
    running: Option<Running>,
    orbit: glam::DVec2,
}

/// The entity of the open file that plays the graph, with its children; or else the model that its clips are in.
fn cast(session: &Session, file: &Name) -> (Name, Vec<EntityDef>) {
    let world = session.live.world();
    let host = super::host(world, file, session.selected.as_deref());
    let owner = host.zip(session.document()).and_then(|(host, document)| {
        Some((world.id(host)?, world.find_by_id(session.live.owner(document, host)?)?, document))
    });
    if let Some((id, owner, document)) = owner {
        let members = world
            .descendants(owner)
            .filter_map(|entity| world.id(entity))
            .filter_map(|id| Some(read::entity(file, id, document.entity(id)?).0));
        return (id.clone(), members.collect());
    }
    let motions = session.graph.layers.iter().flat_map(|layer| &layer.states).filter_map(|state| state.motion.as_ref());
    let model = motions.filter_map(|motion| session.project.file_named(motion).filter(|model| *model != motion)).next();
    let component =
        |name: &str, field: &str, path: &Name| ComponentDef(name.into(), vec![(field.into(), path.clone().into())]);
    let components = [component("Animator", "graph", file)]
        .into_iter()
        .chain(model.map(|model| component("Model", "file", model)))
        .collect();
    ("actor".into(), vec![EntityDef { id: "actor".into(), components, ..EntityDef::default() }])
}

impl Running {
    fn new(session: &mut Session, earlier: Option<Self>) -> Option<Self> {
        let file = session.graph_file.clone()?;
        let (id, entities) = cast(session, &file);
        let mut bundle =
            session.compiler.compile_files(&session.project, [file.clone(), session.live.file().clone()]).bundle;
        bundle.settings.start = "preview".into();
        bundle.assets.insert(
            "preview".into(),
            Asset::from(SceneAsset { entities: entities.into_iter().map(Into::into).collect() }),
        );
        let mut world = World::draft(&bundle, &myrio_runtime::Registry::new());
        let entity = world.find_by_id(&id)?;
        for earlier in earlier.iter().filter(|earlier| earlier.file == file) {
            let kept = session.graph.variables.iter().filter(|variable| {
                earlier.graph.variables.contains(variable) && !matches!(variable.1, VariableDef::Trigger { .. })
            });
            kept.for_each(|(name, _)| {
                _ = earlier.world.variable(earlier.entity, name).and_then(|value| world.set(entity, name, value))
            });
        }
        world.step(Flicks::ZERO);
        let bounds = world.entities().filter_map(|entity| corners(&world, entity)).flatten().collect();
        Some(Self { file, graph: session.graph.clone(), world, entity, bounds })
    }
}

impl Preview {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn toggle(&mut self) {
        (self.is_on, self.running, self.orbit) = (!self.is_on, None, glam::DVec2::new(0.35, -0.15));
    }

    pub fn restart(&mut self) {
        self.running = None;
    }

    pub fn running(&mut self) -> Option<(&mut World, Entity)> {
        self.running.as_mut().map(|running| (&mut running.world, running.entity))
    }

    /// It begins again when the graph changes, with the variables as they were.
    pub fn update(&mut self, context: &egui::Context, session: &mut Session) {
        if !self.is_on || session.play.is_some() {
            return;
        }
        if self
            .running
            .as_ref()
            .is_none_or(|running| running.graph != session.graph || Some(&running.file) != session.graph_file.as_ref())
        {
            self.running = Running::new(session, self.running.take());
        }
        self.running.iter_mut().for_each(|running| _ = running.world.step(frame_time(context)));
        context.request_repaint();
    }

    pub fn show(&mut self, ui: &mut egui::Ui, graphics: &mut Graphics) {
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), egui::Sense::DRAG);
        let Some(Running { world, bounds, .. }) = &self.running else { return };
        self.orbit -= glam::Vec2::new(response.drag_delta().x, response.drag_delta().y).as_dvec2() * 0.01;
        let mut camera = EditorCamera {
            orbit: self.orbit,
            is_flat: world.all::<Model>().next().is_none(),
            ..EditorCamera::default()
        };
        camera.frame(bounds.iter().copied(), response.rect.aspect_ratio().into());
        graphics.paint(ui, "preview", response.rect, world, Some(&camera.viewpoint()));
    }
}
