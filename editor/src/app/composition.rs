//! While an input method is composing, the keys are its own.
//!
//! Some platforms report those keys too. egui would then end the edit at Enter or Escape, and shortcuts would fire.

use egui::{Context, Event, Id, ImeEvent, RawInput, Ui};

#[derive(Default)]
pub struct Composition {
    is_open: bool,
    /// The text field that had the focus as the last frame ended.
    field: Option<Id>,
}

pub fn is_composing(context: &Context) -> bool {
    context.plugin::<Composition>().lock().is_open
}

impl egui::Plugin for Composition {
    fn debug_name(&self) -> &'static str {
        "composition"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        // The key that ends a composition may come before or after the event that says so.
        let mut has_keys = self.is_open;
        for event in &input.events {
            self.is_open = match event {
                Event::Ime(ImeEvent::Preedit { text, .. }) => !text.is_empty() && self.field.is_some(),
                Event::Ime(ImeEvent::Commit(_))
                | Event::PointerButton { pressed: true, .. }
                | Event::WindowFocused(false) => false,
                _ => self.is_open,
            };
            has_keys |= self.is_open;
        }
        input.events.retain(|event| !has_keys || !matches!(event, Event::Key { pressed: true, .. }));
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let field = ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused());
        self.is_open &= std::mem::replace(&mut self.field, field) == field;
    }
}
