//! The Problems and Events panels, and the check that runs behind the editor.

use super::graph::{Cue, Detail};
use super::session::Session;
use super::theme::{ROW, tokens};
use super::widgets::{self, Row};
use super::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::{Compiled, Compiler, Document, FileKind, Project, bundle_faults, explain};
use myrio_runtime::{Fault, Name, Step};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

const RELINK_WIDTH: f32 = 100.0;

#[derive(Default)]
pub struct Checker {
    pub problems: Vec<Fault>,
    is_current: bool,
    running: Option<Receiver<(Compiled, Vec<Fault>)>>,
}

impl Checker {
    pub fn invalidate(&mut self) {
        self.is_current = false;
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current || self.running.is_some()
    }

    /// Linking a large project takes longer than a frame, so it is done on another thread.
    pub fn poll(&mut self, context: &egui::Context, project: &Project, compiler: &mut Compiler) {
        match self.running.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok((compiled, faults))) => {
                self.problems = explain(project, &compiled, faults);
                context.request_repaint();
            }
            _ => {}
        }
        self.running = None;
        let is_busy = context.input(|input| input.pointer.any_down()) || !compiler.importing().is_empty();
        if !is_busy && !std::mem::replace(&mut self.is_current, true) {
            let (compiled, registry, context) =
                (compiler.compile(project), project.registry().clone(), context.clone());
            let (sender, receiver) = channel();
            self.running = Some(receiver);
            std::thread::spawn(move || {
                let faults = bundle_faults(&compiled.bundle, &registry);
                _ = sender.send((compiled, faults));
                context.request_repaint();
            });
        }
    }

    /// The colour of the worst problem at a place or inside it.
    pub fn tint(&self, ui: &Ui, file: &str, place: &[Step]) -> Option<egui::Color32> {
        self.within(file, place).next().map(|worst| symbol_and_color(ui, worst).1)
    }

    /// The problems at a place or inside it.
    pub fn within<'a>(&'a self, file: &'a str, place: &'a [Step]) -> impl Iterator<Item = &'a Fault> {
        self.problems.iter().filter(move |fault| *fault.file == *file && fault.place.starts_with(place))
    }
}

pub fn symbol_and_color(ui: &Ui, fault: &Fault) -> (&'static str, egui::Color32) {
    if fault.is_error() { (icon::WARNING_CIRCLE, tokens(ui).error) } else { (icon::WARNING, tokens(ui).warning) }
}

/// A problem in full, beside the thing that has it.
pub fn inline(ui: &mut Ui, fault: &Fault) {
    let (symbol, color) = symbol_and_color(ui, fault);
    ui.add(egui::Label::new(egui::RichText::new(format!("{symbol} {}", fault.message)).color(color)).wrap());
}

/// A button that points all that names a missing file at another.
pub fn relink_menu(ui: &mut Ui, session: &mut Session, fault: &Fault) {
    let Some(missing) =
        fault.missing_file.as_ref().filter(|path| !path.is_empty() && session.project.file_named(path).is_none())
    else {
        return;
    };
    widgets::menu(ui, icon::LINK, "Relink", |ui| {
        ui.weak(tr!("Use in place of {missing}:", missing));
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            let chosen =
                session.project.likely_files(missing).into_iter().filter(|file| ui.button(&**file).clicked()).last();
            chosen.into_iter().for_each(|file| session.project.relink(missing, &file));
        });
    });
}

/// Opens a file, and selects what is at a place or a line of it.
pub fn go_to(session: &mut Session, file: &Name, place: &[Step], line: Option<usize>) {
    session.open_at_line(file, line.unwrap_or(1));
    match place {
        [_, Step::Key(id), Step::Key(list), Step::Key(inner), ..]
            if file == session.live.file() && &**list == "overrides" =>
        {
            let inner = format!("{id}/{inner}");
            session.select(Some(if session.project.has_entity(file, &inner) { inner.into() } else { id.clone() }));
        }
        [_, Step::Key(id), ..] if file == session.live.file() => session.select(Some(id.clone())),
        place if session.graph.file.as_ref() == Some(file) => session.graph.go_to_place(&session.project, place),
        [Step::Key(list), Step::Index(row), ..] if session.project.kind_of(file) == Some(FileKind::Clip) => {
            let cues = [("events", Cue::Event(*row)), ("ranges", Cue::Range(*row)), ("markers", Cue::Marker(*row))];
            let cue = cues.into_iter().find(|(name, _)| **name == **list);
            session.graph.detail = cue.map(|(_, cue)| Detail::Cue(file.clone(), cue));
        }
        _ if session.tabs.front != *file => session.inspect(file.clone()),
        _ => {}
    }
}

/// The innermost entity, layer, state or link around a place.
pub fn subject(document: &Document, place: &[Step]) -> Option<String> {
    (1..=place.len()).rev().filter_map(|depth| document.at(&place[..depth])).find_map(|node| {
        let from = node.get("from").map(|from| from.text().map_or_else(|| from.to_string(), |from| from.to_string()));
        let link = from.zip(node.text_at("to")).map(|(from, to)| format!("{from} → {to}"));
        link.or_else(|| Some(node.text_at("name").filter(|_| node.name().is_none())?.to_string()))
    })
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    if session.checker.problems.is_empty() {
        return widgets::empty(
            ui,
            "No problems. Errors, and mistakes in the logic of graphs, are listed here as you edit.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, session.checker.problems.len(), |ui, rows| {
        for (index, fault) in rows.clone().zip(session.checker.problems[rows].to_vec()) {
            let is_text =
                session.project.document(&fault.file).is_none_or(|document| document.kind() == FileKind::Script);
            let entity = session.project.document(&fault.file).and_then(|document| subject(document, &fault.place));
            let line = fault
                .line
                .filter(|_| is_text)
                .map(|line| format!(":{line}"))
                .or(entity.map(|name| format!(", {name}")))
                .unwrap_or_default();
            let (label, (symbol, color)) =
                (format!("{}{line}   {}", fault.file, fault.message), symbol_and_color(ui, &fault));
            let wrap_margin = Some(if fault.missing_file.is_some() { RELINK_WIDTH } else { 12.0 });
            let row = Row { tint: Some(color), is_flush: true, wrap_margin, ..Row::new(symbol, &label) }
                .show(ui, index)
                .response;
            let end = egui::UiBuilder::new().id_salt(index).max_rect(row.rect.shrink2(egui::vec2(12.0, 1.0)));
            widgets::right_side(&mut ui.new_child(end), |ui| relink_menu(ui, session, &fault));
            row.on_hover_text(&fault.message).clicked().then(|| go_to(session, &fault.file, &fault.place, fault.line));
        }
    });
}
