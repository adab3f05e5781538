//! Which keys go to commands, and which are left to what is being typed or played.

use super::{Command::*, all_commands, holds_entities};
use crate::app::App;
use egui::{Event, Key, Modifiers};
use glam::DVec3;

impl App {
    pub(in crate::app) fn run_shortcuts(&mut self, context: &egui::Context) {
        let mut bound: Vec<_> =
            all_commands().flat_map(|command| command.describe().1.iter().map(move |keys| (keys, command))).collect();
        // egui lets Ctrl+Z match Ctrl+Shift+Z, so the longer goes first.
        bound.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        let is_typing = context.text_edit_focused();
        let game_has_keys = self
            .session()
            .is_some_and(|session| session.running.is_game() && session.game_was_shown && !session.graph.has_focus());
        if !is_typing {
            self.take_clipboard_events(context);
            (!game_has_keys).then(|| self.nudge(context));
        }
        // Keys that fall in one frame act in the order that they were pressed.
        let pressed = |key: Key| {
            context.input(|input| {
                input
                    .events
                    .iter()
                    .position(|event| matches!(event, Event::Key { key: known, pressed: true, .. } if *known == key))
            })
        };
        bound.sort_by_key(|(keys, _)| pressed(keys.logical_key));
        for (keys, command) in bound {
            let is_global =
                matches!(command, Save | Export | Quit | Palette | Play | Preview | Pause | Step | StepBack);
            let is_taken = is_typing || context.dragged_id().is_some() || (game_has_keys && keys.modifiers.is_none());
            if (is_global || !is_taken) && context.input_mut(|input| input.consume_shortcut(keys)) {
                // A field being typed in gives up its text in this frame, and the command runs in the next.
                // Code is stored without that, and the next keys must not reach the scene.
                let keeps_typing = command == Save && crate::app::code::has_focus(context);
                (!keeps_typing).then(|| context.memory_mut(|memory| memory.stop_text_input()));
                self.queued.push((command, is_typing));
                // The keys after it are being typed there.
                if command == Palette {
                    break;
                }
            }
        }
        for (command, waits) in std::mem::take(&mut self.queued) {
            if waits {
                self.queued.push((command, false));
                context.request_repaint();
            } else {
                self.run(command, context);
            }
        }
    }

    /// The arrow keys move the selection by a tenth of the grid's step, or with Shift by a whole one.
    fn nudge(&mut self, context: &egui::Context) {
        let is_free = context.memory(|memory| memory.focused().is_none());
        let Some((session, _)) = self
            .open
            .as_mut()
            .filter(|(session, _)| is_free && session.selected.is_some() && !session.graph.has_focus())
        else {
            return;
        };
        let (is_flat, is_far) = (session.camera.is_flat, context.input(|input| input.modifiers.shift));
        let (step, up) = (
            session.snapping.steps[usize::from(is_flat)] / if is_far { 1.0 } else { 10.0 },
            if is_flat { DVec3::Y } else { DVec3::NEG_Z },
        );
        for (key, way) in
            [(Key::ArrowLeft, DVec3::NEG_X), (Key::ArrowRight, DVec3::X), (Key::ArrowUp, up), (Key::ArrowDown, -up)]
        {
            if context.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
                context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                session.nudge(way * step);
            }
        }
    }

    /// The window system turns these three shortcuts into events of their own.
    fn take_clipboard_events(&mut self, context: &egui::Context) {
        let Some((session, _)) = &mut self.open else { return };
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Cut => self.queued.push((Cut, false)),
                Event::Copy => self.queued.push((Copy, false)),
                Event::Paste(text) if session.timeline_takes(Paste) => session.paste_keys(&text),
                Event::Paste(text) if session.graph_has_keys() || holds_entities(&text) => {
                    session.canvas.copied = Some(text);
                    self.queued.push((Paste, false));
                }
                _ => {}
            }
        }
    }
}
