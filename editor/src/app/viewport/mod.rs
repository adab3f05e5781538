//! The scene as it is edited.

mod camera;
mod canvas;
mod devices;
mod framing;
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
use myrio_runtime::canvas::Particles;
use overlay::Overlay;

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
            framing::frame(session, response.rect.aspect_ratio().into());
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
