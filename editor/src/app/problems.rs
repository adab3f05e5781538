//! The Problems and Events panels, and the check that runs behind the editor.

use super::graph::{Cue, Detail};
use super::session::Session;
use super::theme::{ROW, tokens};
use super::widgets::{self, Row};
use egui::Ui;
use egui_phosphor::regular as icon;
use myrio_project::{Compiled, Compiler, Document, FileKind, Project, explain};
use myrio_runtime::{Fault, Step, World};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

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
        if !context.input(|input| input.pointer.any_down()) && !std::mem::replace(&mut self.is_current, true) {
            let (compiled, registry, context) =
                (compiler.compile(project), project.registry().clone(), context.clone());
            let (sender, receiver) = channel();
            self.running = Some(receiver);
            std::thread::spawn(move || {
                let faults = World::checked(&compiled.bundle, &registry).faults().cloned().collect();
                _ = sender.send((compiled, faults));
                context.request_repaint();
            });
        }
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

fn go_to(session: &mut Session, fault: &Fault) {
    session.open(&fault.file);
    match &fault.place[..] {
        [_, Step::Key(id), ..] if fault.file == *session.live.file() => session.select(Some(id.clone())),
        place if session.graph.file.as_ref() == Some(&fault.file) => session.graph.go_to_place(&session.project, place),
        [Step::Key(list), Step::Index(row), ..] if session.project.kind_of(&fault.file) == Some(FileKind::Clip) => {
            let cues = [("events", Cue::Event(*row)), ("ranges", Cue::Range(*row)), ("markers", Cue::Marker(*row))];
            let cue = cues.into_iter().find(|(name, _)| **name == **list);
            session.graph.detail = cue.map(|(_, cue)| Detail::Cue(fault.file.clone(), cue));
        }
        _ => {}
    }
}

/// The innermost entity, layer, state or link around a place.
fn subject(document: &Document, place: &[Step]) -> Option<String> {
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
            let is_text = session.project.document(&fault.file).is_none();
            let entity = session.project.document(&fault.file).and_then(|document| subject(document, &fault.place));
            let line = fault
                .line
                .filter(|_| is_text)
                .map(|line| format!(":{line}"))
                .or(entity.map(|name| format!(", {name}")))
                .unwrap_or_default();
            let (label, (symbol, color)) =
                (format!("{}{line}   {}", fault.file, fault.message), symbol_and_color(ui, &fault));
            if (Row { tint: Some(color), ..Row::new(symbol, &label) })
                .show(ui, index)
                .response
                .on_hover_text(&fault.message)
                .clicked()
            {
                go_to(session, &fault);
            }
        }
    });
}

pub fn show_events(ui: &mut Ui, session: &Session) {
    if session.log.is_empty() {
        return widgets::empty(
            ui,
            "Press Play to see states, clip events, detectors and script messages as they happen.",
        );
    }
    egui::Frame::new().inner_margin(8).show(ui, |ui| {
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        egui::ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            height,
            session.log.len(),
            |ui, rows| {
                session
                    .log
                    .range(rows)
                    .for_each(|(_, line)| _ = ui.add(egui::Label::new(egui::RichText::new(line).monospace()).extend()));
            },
        );
    });
}
