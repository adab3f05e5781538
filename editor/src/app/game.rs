//! The Game panel: what the scene's own cameras show, on a screen of a chosen shape.

use super::session::Session;
use super::surface::Graphics;
use super::theme::{GAP, tokens};
use super::viewport::has_notch;
use super::widgets;
use super::words::tr;
use egui::{Color32, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use glam::DVec2;
use myrio_runtime::canvas::{Area, Fit, Pointer, Screen};
use myrio_runtime::{Input, World};

#[derive(Default)]
pub struct GameView {
    /// Where the pointer was last said to be, while a press that began on the picture lasts.
    held_at: Option<DVec2>,
    held_keys: Vec<egui::Key>,
}

fn fitted(size: DVec2, within: Rect) -> Rect {
    let size = vec2(size.x as f32, size.y as f32);
    Rect::from_center_size(within.center(), (size * (within.size() / size).min_elem()).round())
}

fn shown_game(session: &Session) -> &World {
    let play = session.running.play().filter(|_| session.running.is_game());
    play.map_or(session.shown_world(), |play| play.recording.world())
}

impl GameView {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar(ui, |ui| {
            let is_new = session.device.choose(ui);
            session.lay_out_for_device();
            tell_screen(session, is_new);
            let (screen, settings) = (shown_game(session).screen(), shown_game(session).settings());
            ui.weak(format!("{} × {}", screen.size.x, screen.size.y));
            if settings.fit == Fit::Bars && screen.size.x / screen.size.y != settings.aspect() {
                ui.weak(tr("The project's fit leaves bars"));
            }
        });
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, "Game view");
        let world = shown_game(session);
        let (device, visible) = (fitted(world.screen().size, response.rect.shrink(GAP)), world.visible_area());
        let picture = fitted(visible.size(), device);
        ui.painter().rect_filled(response.rect, 0, tokens(ui).well);
        if picture.size().min_elem() >= 2.0 {
            ui.painter().rect(device, 0, Color32::BLACK, (1.0, tokens(ui).line), egui::StrokeKind::Outside);
            graphics.paint(ui, "game", picture, world, None);
            paint_insets(ui, device, &world.screen());
            if session.running.is_game() {
                self.send_pointer(ui, session, &response, picture, visible);
                send_keys(ui, session, &response, &mut self.held_keys);
            }
        }
    }

    fn send_pointer(&mut self, ui: &Ui, session: &mut Session, response: &Response, picture: Rect, visible: Area) {
        let design_point = |pointer: Pos2| {
            let part = (pointer - picture.left_bottom()) / picture.size();
            // Rounded, for the sake of a recording that is saved as a test.
            ((visible.low + visible.size() * DVec2::new(part.x.into(), (-part.y).into())) * 100.0).round() / 100.0
        };
        let (is_pressed, is_down) = ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
        let pointer = response.interact_pointer_pos();
        if let Some(pressed) = pointer.filter(|pointer| is_pressed && picture.contains(*pointer)).map(design_point) {
            self.held_at = Some(pressed);
            session.send(Input::Pointer(Pointer::Press(pressed)));
        }
        let Some(before) = self.held_at else { return };
        let at = pointer.map(design_point);
        self.held_at = at.filter(|_| is_down);
        match at {
            None => session.send(Input::Pointer(Pointer::Cancel)),
            Some(at) if !is_down => session.send(Input::Pointer(Pointer::Release(at))),
            Some(at) if at != before && shown_game(session).follows_pointer() => {
                session.send(Input::Pointer(Pointer::Drag(at)))
            }
            Some(_) => {}
        }
    }
}

/// In the past of a recording an input starts a new future, so there it waits for the designer to ask.
fn tell_screen(session: &mut Session, is_asked: bool) {
    let Some(play) = session.running.play().filter(|_| session.running.is_game()) else { return };
    let (recording, world) = (&play.recording, play.recording.world());
    let (screen, is_at_end) = (session.device.screen(world.settings()), world.time() == recording.span().1);
    if screen != world.screen() && (is_asked || (is_at_end && !recording.has_waiting_input())) {
        session.send(Input::Screen(screen));
    }
}

/// The notch or the status bar, and the bar to swipe home from.
fn paint_insets(ui: &Ui, device: Rect, screen: &Screen) {
    let (painter, scale) = (ui.painter_at(device), device.width() / screen.size.x as f32);
    let pill = |centre: Pos2, size: Vec2, color| {
        painter.rect_filled(Rect::from_center_size(centre, size * scale), 16.0 * scale, color)
    };
    if has_notch(screen) && screen.top > 0.0 {
        pill(device.center_top(), vec2(160.0, 68.0), Color32::BLACK);
    } else if has_notch(screen) {
        pill(device.left_center(), vec2(68.0, 160.0), Color32::BLACK);
    } else {
        painter.rect_filled(
            device.with_max_y(device.top() + screen.top as f32 * scale),
            0,
            Color32::from_black_alpha(110),
        );
    }
    if screen.bottom > 0.0 {
        pill(device.center_bottom() - vec2(0.0, 10.0 * scale), vec2(134.0, 5.0), Color32::GRAY);
    }
}

/// With the player's names: `ArrowLeft`, `Space`, `A`, `1`.
fn key_input(key: egui::Key, down: bool) -> Input {
    let is_arrow = ["Left", "Right", "Up", "Down"].contains(&key.name());
    Input::Key { name: format!("{}{}", if is_arrow { "Arrow" } else { "" }, key.name()).into(), down }
}

fn send_keys(ui: &Ui, session: &mut Session, response: &Response, held: &mut Vec<egui::Key>) {
    session.game_was_shown = true;
    // During a pause, a key is more likely meant for the editor, and would cut the recording short.
    // The Enter that ends typing has taken the focus away by now.
    let (id, is_typing) = (response.id.with("typing"), ui.ctx().text_edit_focused());
    let was_typing = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<bool>(id), is_typing));
    let has_keys = !(is_typing || was_typing) && session.running.play().is_some_and(|play| !play.is_paused);
    for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| has_keys) {
        if let egui::Event::Key { key, pressed: down, repeat: false, modifiers, .. } = event
            && (down && !modifiers.command || !down && held.contains(&key))
        {
            held.retain(|other| *other != key);
            held.extend(down.then_some(key));
            session.send(key_input(key, down));
        }
    }
    // One may have come up unseen, during a pause or while the window lacked the focus.
    for key in held.extract_if(.., |key| has_keys && !ui.input(|input| input.key_down(*key))) {
        session.send(key_input(key, false));
    }
    if response.hovered() {
        session.hint = "Clicks and keys go to the game's scripts. Select an entity to tune its fields.";
    }
}
