//! The scene as it is edited.

mod camera;
mod canvas;
mod devices;
mod gestures;
mod gizmo;
mod overlay;
mod picking;
mod presets;
mod rectangle;
mod snapping;
mod stage;
mod toolbar;

pub use camera::EditorCamera;
pub use devices::{Device, has_notch};
pub use gizmo::Tool;
pub use overlay::corners;
pub use snapping::Snapping;

use super::session::Session;
use super::surface::Graphics;
use super::theme::tokens;
use super::widgets::{self, Dragged};
use super::words::tr;
use camera::Lens;
use egui::{Sense, Ui};
use glam::DVec3;
use myrio_runtime::canvas::Particles;
use myrio_runtime::components::{Camera, Model, Shape, Sprite};
use overlay::Overlay;

/// With fewer, a scene that has 2D layers too opens in 2D.
const FEWEST_MODELS_OF_A_3D_GAME: usize = 6;

#[derive(Default)]
pub struct Viewport {
    gestures: gestures::Gestures,
    stage: stage::StageView,
}

impl Viewport {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar(ui, |ui| toolbar::show(ui, session));
        if let Some(fault) = session.project.failure(session.live.file()) {
            return widgets::empty(
                ui,
                &tr!("{fault}\n\nFix the file in a text editor. It is not changed from here.", fault),
            );
        }
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, "Scene view");
        if response.rect.size().min_elem() < 2.0 {
            return;
        }
        if session.terrain.moment().is_some() {
            return super::terrain::show_moment(ui, session, graphics, &response);
        }
        if session.staged().is_some() {
            return self.stage.show(ui, session, graphics, &response);
        }
        session.lay_out_for_device();
        if session.camera.wants_frame {
            frame(session, response.rect.aspect_ratio().into());
            // A scene that has just been opened is framed again as its art comes.
            session.camera.is_new &= session.import_progress().is_some() && !response.is_pointer_button_down_on();
            session.camera.wants_frame = session.camera.is_new;
        }
        session.camera.layer = overlay::solid_layer(session.shown_world()).filter(|_| !session.camera.is_flat);
        session.camera.navigate(ui, &response);
        let lens = Lens { camera: session.camera, rect: response.rect };
        self.gestures.continue_drag(ui, session, &response, lens);
        let overlay = Overlay { ui, lens, world: session.shown_world() };
        overlay.paint_behind();
        if let Some(around) = &session.tabs.surroundings {
            let mut viewpoint = lens.camera.viewpoint();
            viewpoint.world_from_view = around.host_from_prefab * viewpoint.world_from_view;
            graphics.paint(ui, "surroundings", response.rect, around.host.world(), Some(&viewpoint));
            ui.painter().rect_filled(response.rect, 0, tokens(ui).well.gamma_multiply(0.6));
        }
        // A selected emitter plays, so that it can be tuned.
        if let Some(emitter) =
            session.selected_entity().filter(|entity| overlay.world.get::<Particles>(*entity).is_some())
        {
            graphics.rehearsal = Some((emitter, ui.input(|input| input.time)));
            ui.ctx().request_repaint();
        }
        graphics.paint(ui, "viewport", response.rect, overlay.world, Some(&lens.camera.viewpoint()));
        let markers = overlay.paint_over(
            session.tabs.surroundings.is_none(),
            session.device.name(),
            session.selection().filter_map(|id| overlay.world.find_by_id(id)),
        );
        session.timeline.paint_badge(ui, response.rect);
        self.gestures.paint(ui, session, &response, lens);
        self.gestures.use_pointer(ui, session, &response, lens, &markers);
        let accepts = |dragged: &Dragged| matches!(dragged, Dragged::Asset(path) if session.can_place(path) || session.is_material(path));
        if let (Some(Dragged::Asset(path)), Some(pointer)) =
            (widgets::drop_target(ui, response.rect, accepts), ui.ctx().pointer_interact_pos())
        {
            if !session.is_material(&path) {
                return session.place_asset(&path, None, lens.drop_point(pointer));
            }
            let under = picking::entities_at(session, &lens, &Vec::new(), pointer);
            under.first().into_iter().for_each(|id| session.drop_material(id, &path));
        }
    }
}

/// The longer side of the rectangle round them.
fn span(points: &[DVec3]) -> f64 {
    let [low, high] = [DVec3::min, DVec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
    (high - low).truncate().max_element()
}

/// The selection, or else everything.
fn frame(session: &mut Session, aspect: f64) {
    let world = session.timeline.world(&session.live);
    if session.camera.is_new {
        let has_flat_parts =
            world.all::<Sprite>().next().is_some() || world.all::<Camera>().any(|(_, camera)| camera.is_orthographic());
        let has_solid_parts = world.all::<Model>().next().is_some()
            || world.all::<Shape>().next().is_some()
            || world.all::<Camera>().next().is_some();
        session.camera.is_flat = has_flat_parts || !has_solid_parts || overlay::blocks(world).next().is_some();
        session.camera.is_flat &=
            overlay::solid_layer(world).is_none() || world.all::<Model>().count() < FEWEST_MODELS_OF_A_3D_GAME;
    }
    session.camera.layer = overlay::solid_layer(world).filter(|_| !session.camera.is_flat);
    let selected = session.selected_tops().into_iter().filter(|_| !session.camera.is_new);
    let mut points: Vec<DVec3> = selected
        .map(|(_, top)| super::align::Bounds::of(world, top))
        .flat_map(|bounds| [bounds.min, bounds.max])
        .collect();
    if points.is_empty() {
        points.extend(
            world
                .entities()
                .filter(|entity| session.camera.shows(world, *entity))
                .filter_map(|entity| corners(world, entity))
                .flatten(),
        );
        let is_facing = |(viewpoint, _): &(myrio_runtime::draw::Viewpoint, _)| {
            viewpoint.camera.is_orthographic() == session.camera.is_flat
        };
        let screens =
            Vec::from_iter(overlay::screens(world).into_iter().filter(is_facing).flat_map(|(_, corners)| corners));
        let blocks = Vec::from_iter(overlay::blocks(world).flatten());
        let is_scene = session.project.kind_of(session.live.file()) == Some(myrio_project::FileKind::Scene);
        // A backdrop for the widest windows would leave the screen a speck.
        if session.camera.is_new
            && session.camera.is_flat
            && is_scene
            && blocks.is_empty()
            && !screens.is_empty()
            && span(&points) > 3.0 * span(&screens)
        {
            points.clear();
        }
        points.extend(screens.into_iter().chain(blocks));
    }
    session.camera.frame(points, aspect);
    // As the game's camera sees it, since a sky or a long road would leave the rest a speck.
    let own = overlay::screens(world)
        .into_iter()
        .map(|(it, _)| it)
        .find(|it| it.layer.is_some() && it.layer == session.camera.layer);
    if let Some(own) = own.filter(|_| session.camera.is_new) {
        let models = world.all::<Model>().filter(|(entity, _)| session.camera.shows(world, *entity));
        let mut depths = Vec::from_iter(
            models.map(|(entity, _)| own.depth_of(world.world_from_local(entity).translation)).filter(|it| *it > 0.0),
        );
        depths.sort_by(f64::total_cmp);
        depths.get(depths.len() / 4).into_iter().for_each(|depth| session.camera.look_as(&own, *depth));
    }
}
