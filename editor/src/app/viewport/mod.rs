//! The scene as it is edited, or the game as it plays.

mod camera;
mod gizmo;
mod overlay;
mod picking;
mod stage;

pub use camera::EditorCamera;
pub use gizmo::Tool;
pub use overlay::corners;

use super::commands::Command;
use super::session::Session;
use super::surface::Graphics;
use super::theme::tokens;
use super::widgets::{self, Dragged, icon_button};
use camera::Lens;
use egui::{PointerButton, Pos2, Rect, Response, Sense, Ui};
use egui_phosphor::regular as icon;
use gizmo::{Gizmo, Handle};
use glam::{DVec2, DVec3};
use myrio_project::{FileKind, ops::title_of};
use myrio_runtime::components::{Camera, Model, Sprite};
use myrio_runtime::{Entity, Input, Name};
use overlay::Overlay;

struct Drag {
    id: Name,
    gizmo: Gizmo,
    handle: Handle,
    from: Pos2,
}

#[derive(Default)]
pub struct Viewport {
    drag: Option<Drag>,
    stage: stage::StageView,
}

impl Viewport {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar(ui, |ui| toolbar(ui, session));
        if let Some(fault) = session.project.failure(session.live.file()) {
            return widgets::empty(
                ui,
                &format!("{fault}\n\nFix the file in a text editor. It is not changed from here."),
            );
        }
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, "Scene view");
        if response.rect.size().min_elem() < 2.0 {
            return;
        }
        if session.staged().is_some() {
            return self.stage.show(ui, session, graphics, &response);
        }
        if session.running.is_game() {
            return show_game(ui, session, graphics, &response);
        }
        if let Some(subject) = session.camera.wants_frame.take() {
            frame(session, subject, response.rect.aspect_ratio().into());
        }
        session.camera.navigate(ui, &response);
        let lens = Lens { camera: session.camera, rect: response.rect };
        self.continue_drag(ui, session, &response);
        let overlay = Overlay { ui, lens, world: session.shown_world() };
        overlay.paint_behind();
        graphics.paint(ui, "viewport", response.rect, overlay.world, Some(&lens.camera.viewpoint()));
        let markers = overlay.paint_over(session.selected_entity());
        self.use_pointer(ui, session, &response, lens, &markers);
        session.timeline.paint_badge(ui, response.rect);
        let accepts = |dragged: &Dragged| matches!(dragged, Dragged::Asset(path) if session.can_place(path));
        if let (Some(Dragged::Asset(path)), Some(pointer)) =
            (widgets::drop_target(ui, response.rect, accepts), ui.ctx().pointer_interact_pos())
        {
            session.place_asset(&path, None, lens.drop_point(pointer));
        }
    }

    fn continue_drag(&mut self, ui: &Ui, session: &mut Session, response: &Response) {
        let (pointer, snaps) = ui.input(|input| (input.pointer.interact_pos(), input.modifiers.command));
        let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
        if let (Some(Drag { id, gizmo, handle, from }), Some(to), false) = (&self.drag, pointer, is_cancelled) {
            session.set_transform(id, &gizmo.dragged(*handle, *from, to, snaps));
            session.sync();
        }
        self.drag = self.drag.take().filter(|_| response.dragged() && !is_cancelled);
    }

    fn use_pointer(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        response: &Response,
        lens: Lens,
        markers: &[(Pos2, Entity)],
    ) {
        let gizmo_of =
            |session: &Session| Gizmo::new(session.shown_world(), session.selected_entity()?, session.tool, lens);
        if let Some(gizmo) = gizmo_of(session) {
            let hovered = || gizmo.handle_at(response.hover_pos()?);
            gizmo.paint(ui, self.drag.as_ref().map(|drag| drag.handle).or_else(hovered));
        }
        if response.hovered() {
            session.hint = match (&self.drag, lens.camera.is_flat) {
                (Some(_), _) => "Hold Ctrl to snap. Escape puts it back.",
                (None, true) => {
                    "Click to select, again for what is behind. Drag to move. Right or middle button pans; the wheel zooms; F frames."
                }
                (None, false) => {
                    "Click to select. The right button orbits, the middle one pans, and the wheel zooms. F frames."
                }
            };
        }
        let (pressed_at, navigates) =
            ui.input(|input| (input.pointer.press_origin(), input.modifiers.alt || input.key_down(egui::Key::Space)));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let hits = picking::entities_at(ui.ctx(), session, &lens, markers, pointer);
            let behind = hits.iter().skip_while(|hit| Some(*hit) != session.selected.as_ref()).nth(1);
            session.select(behind.or(hits.first()).cloned());
        } else if let Some(from) = pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary) && !navigates)
        {
            let mut handle = gizmo_of(session).and_then(|gizmo| gizmo.handle_at(from));
            if handle.is_none() && session.tool == Tool::Move {
                let hits = picking::entities_at(ui.ctx(), session, &lens, markers, from);
                let grabbed = hits.iter().find(|hit| Some(*hit) == session.selected.as_ref()).or(hits.first());
                handle = grabbed.map(|_| None);
                session.select(grabbed.cloned());
            }
            let parts = session.selected.clone().zip(gizmo_of(session)).zip(handle);
            self.drag = parts.map(|((id, gizmo), handle)| Drag { id, gizmo, handle, from });
        }
    }
}

fn toolbar(ui: &mut Ui, session: &mut Session) {
    if let Some((.., words)) = session.staged() {
        ui.set_min_height(22.0);
        ui.colored_label(tokens(ui).live, format!("{}  {words}", icon::EYE));
        return;
    }
    let (start, file) = (session.project.settings().start, session.live.file().clone());
    if file != start && icon_button(ui, icon::ARROW_LEFT, "Back to the start scene", false).clicked() {
        session.open(&start);
    }
    let symbol = super::assets::symbol_of(session.project.kind_of(&file).unwrap_or(FileKind::Scene));
    widgets::menu(ui, symbol, if ui.available_width() < 400.0 { title_of(&file) } else { &file }, |ui| {
        session
            .files_of(FileKind::has_entities)
            .iter()
            .filter(|other| ui.selectable_label(**other == file, &***other).clicked())
            .for_each(|other| session.open(other));
    });
    ui.separator();
    if session.running.is_game() {
        let words = "Playing. Graph edits apply at once; scene edits, when you play again.";
        ui.add(egui::Label::new(egui::RichText::new(words).color(tokens(ui).live)).truncate());
        return;
    }
    for (tool, symbol, name) in [
        (Tool::Move, icon::ARROWS_OUT_CARDINAL, "Move (W)"),
        (Tool::Rotate, icon::ARROW_CLOCKWISE, "Rotate (E)"),
        (Tool::Scale, icon::RESIZE, "Scale (R)"),
    ] {
        icon_button(ui, symbol, name, session.tool == tool).clicked().then(|| session.run(Command::Use(tool)));
    }
    ui.separator();
    ui.selectable_value(&mut session.camera.is_flat, true, "2D");
    ui.selectable_value(&mut session.camera.is_flat, false, "3D");
    icon_button(ui, icon::CORNERS_OUT, "Frame selection (F)", false).clicked().then(|| session.run(Command::Frame));
}

fn frame(session: &mut Session, subject: Option<Entity>, aspect: f64) {
    let world = session.timeline.world(&session.live);
    if std::mem::take(&mut session.camera.is_new) {
        let has_flat_parts =
            world.all::<Sprite>().next().is_some() || world.all::<Camera>().any(|(_, camera)| camera.is_orthographic());
        let has_solid_parts = world.all::<Model>().next().is_some() || world.all::<Camera>().next().is_some();
        session.camera.is_flat = has_flat_parts || !has_solid_parts || overlay::blocks(world).next().is_some();
    }
    let entities: Vec<_> = subject.map_or_else(|| world.entities().collect(), |top| world.descendants(top).collect());
    let mut points: Vec<DVec3> = entities.into_iter().filter_map(|entity| corners(world, entity)).flatten().collect();
    match subject {
        Some(entity) => points.extend(points.is_empty().then(|| world.world_from_local(entity).translation)),
        None => {
            let screens = overlay::screens(world)
                .into_iter()
                .filter(|(viewpoint, _)| viewpoint.camera.is_orthographic() == session.camera.is_flat);
            points.extend(screens.map(|(_, corners)| corners).chain(overlay::blocks(world)).flatten());
        }
    }
    session.camera.frame(points, aspect);
}

fn show_game(ui: &Ui, session: &mut Session, graphics: &mut Graphics, response: &Response) {
    let Some(world) = session.running.play().map(|play| play.recording.world()) else { return };
    let (width, height) = world.settings().screen;
    let design = egui::vec2(width as f32, height as f32);
    let screen =
        Rect::from_center_size(response.rect.center(), (design * (response.rect.size() / design).min_elem()).round());
    ui.painter().rect_filled(response.rect, 0, tokens(ui).well);
    graphics.paint(ui, "viewport", screen, world, None);
    if let Some(pointer) = response
        .interact_pointer_pos()
        .filter(|pointer| screen.contains(*pointer) && ui.input(|input| input.pointer.primary_pressed()))
    {
        let point = (pointer - screen.left_bottom()) * (design.y / screen.height());
        session.send(Input::Send { name: "tap".into(), value: DVec2::new(point.x.into(), (-point.y).into()).into() });
    }
    // During a pause, a key is more likely meant for the editor, and would cut the recording short.
    let has_keys = !ui.ctx().text_edit_focused() && session.running.play().is_some_and(|play| !play.is_paused);
    for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| has_keys) {
        if let egui::Event::Key { key, pressed: true, repeat: false, .. } = event {
            // The player's names: `ArrowLeft`, `Space`, `A`, `1`.
            let is_arrow = ["Left", "Right", "Up", "Down"].contains(&key.name());
            let value = format!("{}{}", if is_arrow { "Arrow" } else { "" }, key.name()).into();
            session.send(Input::Send { name: "key".into(), value });
        }
    }
    if response.hovered() {
        session.hint = "Clicks and keys go to the game's scripts. Variables can be changed in the Graph panel.";
    }
}
