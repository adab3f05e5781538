//! The Game panel: what the scene's own cameras show, on a screen of a chosen shape.

use super::inspector::pick;
use super::session::Session;
use super::surface::Graphics;
use super::theme::{GAP, tokens};
use super::widgets;
use super::words::tr;
use egui::{Color32, Rect, Response, Sense, Ui, Vec2, vec2};
use glam::DVec2;
use myrio_runtime::Input;

/// In CSS pixels. A size of zero is the design screen's.
const SHAPES: [(&str, Vec2); 7] = [
    ("Design screen", Vec2::ZERO),
    ("Small phone", vec2(375.0, 667.0)),
    ("Tall phone", vec2(390.0, 844.0)),
    ("Tablet", vec2(820.0, 1180.0)),
    ("Laptop", vec2(1440.0, 900.0)),
    ("Desktop", vec2(1920.0, 1080.0)),
    ("Ultrawide", vec2(3440.0, 1440.0)),
];

#[derive(Default)]
pub struct GameView {
    shape: usize,
    is_turned: bool,
}

fn fitted(size: Vec2, within: Rect) -> Rect {
    Rect::from_center_size(within.center(), (size * (within.size() / size).min_elem()).round())
}

impl GameView {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        let world = session
            .running
            .play()
            .filter(|_| session.running.is_game())
            .map_or(session.shown_world(), |play| play.recording.world());
        let (design, (name, shape)) =
            (vec2(world.settings().screen.0 as f32, world.settings().screen.1 as f32), SHAPES[self.shape]);
        let shape = if shape == Vec2::ZERO { design } else { shape };
        let shape = if self.is_turned { shape.yx() } else { shape };
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar(ui, |ui| {
            let options = || SHAPES.iter().enumerate().map(|(index, (name, _))| (tr(name).into(), index)).collect();
            let (list, chosen) = widgets::of_width(ui, 130.0, |ui| pick(ui, tr(name), options));
            widgets::name_widget(&list, "Screen shape");
            self.shape = chosen.unwrap_or(self.shape);
            self.is_turned ^=
                widgets::icon_button(ui, egui_phosphor::regular::DEVICE_ROTATE, "Turn the screen", self.is_turned)
                    .clicked();
            ui.weak(format!("{} × {}", shape.x, shape.y));
        });
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, "Game view");
        // The player keeps the design screen's shape too, with bars for the rest.
        let device = fitted(shape, response.rect.shrink(GAP));
        let screen = fitted(design, device);
        ui.painter().rect_filled(response.rect, 0, tokens(ui).well);
        if screen.size().min_elem() >= 2.0 {
            ui.painter().rect(device, 0, Color32::BLACK, (1.0, tokens(ui).line), egui::StrokeKind::Outside);
            graphics.paint(ui, "game", screen, world, None);
            session.running.is_game().then(|| send_input(ui, session, &response, screen, design));
        }
    }
}

fn send_input(ui: &Ui, session: &mut Session, response: &Response, screen: Rect, design: Vec2) {
    session.game_was_shown = true;
    let is_tap = |pointer: &egui::Pos2| screen.contains(*pointer) && ui.input(|input| input.pointer.primary_pressed());
    if let Some(pointer) = response.interact_pointer_pos().filter(is_tap) {
        let point = (pointer - screen.left_bottom()) * (design.y / screen.height());
        session.send(Input::Send { name: "tap".into(), value: DVec2::new(point.x.into(), (-point.y).into()).into() });
    }
    // During a pause, a key is more likely meant for the editor, and would cut the recording short.
    let has_keys = !ui.ctx().text_edit_focused() && session.running.play().is_some_and(|play| !play.is_paused);
    for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| has_keys) {
        if let egui::Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event
            && !modifiers.command
        {
            // The player's names: `ArrowLeft`, `Space`, `A`, `1`.
            let is_arrow = ["Left", "Right", "Up", "Down"].contains(&key.name());
            let value = format!("{}{}", if is_arrow { "Arrow" } else { "" }, key.name()).into();
            session.send(Input::Send { name: "key".into(), value });
        }
    }
    if response.hovered() {
        session.hint = "Clicks and keys go to the game's scripts. Select an entity to tune its fields.";
    }
}
