//! The command palette: any command, panel or file by a few typed letters.

use super::App;
use super::commands::{Command, all_commands};
use super::theme::{GAP, small_font, tokens};
use super::widgets::{self, Row};
use super::words::tr;
use egui::{Align2, Event, Key, Modifiers, Ui, vec2};
use egui_phosphor::regular as icon;
use myrio_runtime::Name;

const MOST_LISTED: usize = 12;

pub struct Palette {
    typed: String,
    row: usize,
}

impl Palette {
    /// In a slow frame, the first letters come before its field can have the focus.
    pub fn opening(context: &egui::Context) -> Self {
        let events =
            context.input_mut(|input| Vec::from_iter(input.events.extract_if(.., |it| matches!(it, Event::Text(_)))));
        let letters =
            events.into_iter().filter_map(|event| if let Event::Text(text) = event { Some(text) } else { None });
        Self { typed: letters.collect(), row: 0 }
    }
}

#[derive(Clone)]
enum Entry {
    Command(Command),
    File(Name),
}

impl App {
    /// With its symbol and label. Those that begin with what was typed come first.
    fn palette_entries(&self, typed: &str) -> Vec<(&'static str, String, Entry)> {
        let commands =
            all_commands().filter(|command| command.is_possible(self.session()) && *command != Command::Palette);
        let mut entries: Vec<_> = commands
            .map(|command| (icon::CARET_RIGHT, tr(command.describe().0).to_owned(), Entry::Command(command)))
            .collect();
        let files = self.project().into_iter().flat_map(|project| project.files());
        entries.extend(
            files.map(|(path, kind)| (super::assets::symbol_of(kind), path.to_string(), Entry::File(path.clone()))),
        );
        let typed = typed.trim().to_lowercase();
        let has_words = |label: &str| typed.split_whitespace().all(|word| label.to_lowercase().contains(word));
        // English names find commands too, so that the input method need not be switched.
        entries.retain(|(_, label, entry)| {
            has_words(label) || matches!(entry, Entry::Command(command) if has_words(command.describe().0))
        });
        entries.sort_by_key(|(_, label, _)| !label.to_lowercase().starts_with(&typed));
        entries.truncate(MOST_LISTED);
        entries
    }

    pub(super) fn show_palette(&mut self, context: &egui::Context) {
        let Some(mut palette) = self.palette.take() else { return };
        let area = egui::Modal::default_area("palette".into()).anchor(Align2::CENTER_TOP, vec2(0.0, 90.0));
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(GAP);
        let modal = egui::Modal::new("palette".into())
            .area(area)
            .frame(frame)
            .show(context, |ui| self.palette_contents(ui, &mut palette));
        match (modal.should_close(), modal.inner, &mut self.open) {
            (_, Some(Entry::Command(command)), _) => self.run(command, context),
            (_, Some(Entry::File(file)), Some((session, _))) => {
                session.inspect(file.clone());
                session.open(&file);
            }
            (false, ..) => self.palette = Some(palette),
            _ => {}
        }
    }

    fn palette_contents(&self, ui: &mut Ui, palette: &mut Palette) -> Option<Entry> {
        ui.set_width(480.0);
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field =
            widgets::text_field(ui, &mut palette.typed, "Type a command or a file's name", ui.available_width());
        (!field.has_focus()).then(|| field.request_focus());
        let entries = self.palette_entries(&palette.typed);
        let row = if field.changed() { 0 } else { (palette.row + usize::from(down)).saturating_sub(up.into()) };
        palette.row = row.min(entries.len().saturating_sub(1));
        entries.is_empty().then(|| ui.weak(tr("Nothing has those words.")));
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut chosen = None;
        for (index, (symbol, label, entry)) in entries.into_iter().enumerate() {
            let row = Row { is_selected: index == palette.row, is_flush: true, ..Row::new(symbol, &label) }
                .show(ui, index)
                .response;
            if let Entry::Command(command) = entry {
                let (at, keys) = (row.rect.right_center() - vec2(GAP, 0.0), command.keys(ui.ctx()));
                ui.painter().text(at, Align2::RIGHT_CENTER, keys, small_font(), tokens(ui).weak);
            }
            chosen = chosen.or((row.clicked() || (enter && index == palette.row)).then_some(entry));
        }
        chosen
    }
}
