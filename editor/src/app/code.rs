//! The Code panel: a script's text, which becomes an edit whenever typing pauses.

use super::composition::is_composing;
use super::problems;
use super::session::Session;
use super::theme::{GAP, tokens};
use super::widgets;
use egui::text::{CCursor, CCursorRange};
use egui::{Align2, TextStyle, Ui, pos2};
use myrio_runtime::Name;

const BOM: &str = "\u{feff}";
const PAUSE_SECONDS: f64 = 0.7;
const GUTTER: f32 = 40.0;

pub struct Code {
    pub file: Name,
    /// As the project has it.
    stored: String,
    /// With plain line ends and no BOM.
    text: String,
    typed_at: Option<f64>,
    wants_line: Option<usize>,
}

fn field() -> egui::Id {
    egui::Id::new("code")
}

pub fn has_focus(context: &egui::Context) -> bool {
    context.memory(|memory| memory.has_focus(field()))
}

impl Session {
    pub(super) fn show_code(&mut self, file: &Name) {
        self.store_code();
        let Some(stored) = self.project.script(file).map_err(|fault| self.warn(fault)).ok() else { return };
        let text = stored.trim_start_matches(BOM).replace("\r\n", "\n");
        self.code = Some(Code { file: file.clone(), stored, text, typed_at: None, wants_line: None });
    }

    /// Counted from 1.
    pub fn open_at_line(&mut self, file: &Name, line: usize) {
        self.open(file);
        self.code.iter_mut().filter(|code| code.file == *file).for_each(|code| code.wants_line = Some(line));
    }

    /// After an undo, a rename or a change on disk.
    pub(super) fn reload_code(&mut self) {
        let Some(Code { file, stored, .. }) = &self.code else { return };
        if self.project.script(file).is_ok_and(|now| now != *stored) {
            self.show_code(&file.clone());
        }
    }

    pub(super) fn store_code(&mut self) {
        let Some(code) = self.code.as_mut().filter(|code| code.typed_at.is_some()) else { return };
        let (bom, newline) = (
            if code.stored.starts_with(BOM) { BOM } else { "" },
            if code.stored.contains("\r\n") { "\r\n" } else { "\n" },
        );
        (code.stored, code.typed_at) =
            (format!("{bom}{}", code.text.replace("\r\n", "\n").replace('\n', newline)), None);
        self.project.set_script("Edit code", &code.file, &code.stored);
        // Escape leaves the panel, and must not take the typing with it.
        self.project.commit();
    }

    pub(super) fn store_code_at_a_pause(&mut self, context: &egui::Context) {
        let Some(typed_at) = self.code.as_ref().and_then(|code| code.typed_at) else { return };
        let has_paused = context.input(|input| input.time) > typed_at + PAUSE_SECONDS && !is_composing(context);
        if has_paused || !has_focus(context) {
            self.store_code();
        }
        context.request_repaint_after_secs(PAUSE_SECONDS as f32);
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let Some(code) = &mut session.code else {
        return widgets::empty(ui, "Double-click a script or a shader in Assets to edit it here.");
    };
    let faults: Vec<_> = session.checker.within(&code.file, &[]).collect();
    egui::Panel::bottom("code problems").show_separator_line(false).show(ui, |ui| {
        for fault in faults.iter().take(4) {
            let (symbol, color) = problems::symbol_and_color(ui, fault);
            let text =
                egui::RichText::new(format!("{symbol} {}: {}", fault.line.unwrap_or(1), fault.message)).color(color);
            ui.add(egui::Label::new(text).wrap().sense(egui::Sense::CLICK))
                .clicked()
                .then(|| code.wants_line = fault.line);
        }
        faults.is_empty().then(|| ui.weak(&*code.file));
    });
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, tokens(ui).well);
    let room = ui.available_size();
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let margin = egui::Margin { left: (GUTTER + GAP) as i8, ..egui::Margin::same(GAP as i8) };
        let editor = egui::TextEdit::multiline(&mut code.text)
            .id(field())
            .code_editor()
            .frame(egui::Frame::new().inner_margin(margin));
        let mut shown = editor.desired_width(f32::INFINITY).min_size(room).show(ui);
        widgets::name_field(&shown.response, "Code editor");
        shown.response.changed().then(|| code.typed_at = Some(ui.input(|input| input.time)));
        let (font, mut line, mut begins_line) = (TextStyle::Monospace.resolve(ui.style()), 1, true);
        for row in &shown.galley.rows {
            let rect = row.rect().translate(shown.galley_pos.to_vec2());
            if begins_line && ui.clip_rect().y_range().intersects(rect.y_range()) {
                let color = if faults.iter().any(|fault| fault.line == Some(line)) {
                    tokens(ui).error
                } else {
                    tokens(ui).weak
                };
                ui.painter().text(
                    pos2(shown.galley_pos.x - GAP * 1.5, rect.top()),
                    Align2::RIGHT_TOP,
                    line,
                    font.clone(),
                    color,
                );
            }
            if code.wants_line.take_if(|wanted| *wanted == line).is_some() {
                let start =
                    code.text.split_inclusive('\n').take(line - 1).map(|line| line.chars().count()).sum::<usize>();
                shown.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(start))));
                shown.state.clone().store(ui.ctx(), field());
                shown.response.request_focus();
                ui.scroll_to_rect(rect.expand(GUTTER), Some(egui::Align::Center));
            }
            (line, begins_line) = (line + usize::from(row.ends_with_newline), row.ends_with_newline);
        }
    });
}
