//! The History panel: every undo step, to click back or on to.

use super::session::Session;
use super::theme::{ROW, tokens};
use super::widgets::Row;
use super::words::tr;
use egui::Ui;
use egui_phosphor::regular as icon;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let ([done, undone], mut chosen) = (session.project.steps(), None);
    let present = done.len();
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ROW, 1 + present + undone.len(), |ui, rows| {
        let steps = done.iter().chain(&undone).map(Some);
        let label = |step: Option<&&str>| step.map_or(tr("Before these steps").into(), |step| session.step_label(step));
        let labels = [None].into_iter().chain(steps).skip(rows.start).map(label);
        for (index, label) in rows.zip(labels) {
            let (symbol, tint) =
                if index <= present { (icon::CHECK, Some(tokens(ui).accent)) } else { (icon::ARROW_CLOCKWISE, None) };
            let row = Row { is_selected: index == present, is_flush: true, tint, ..Row::new(symbol, &label) };
            chosen = row.show(ui, index).response.clicked().then_some(index).or(chosen);
        }
    });
    if ui.rect_contains_pointer(ui.max_rect()) {
        session.hint = "Click a step to undo or redo up to it.";
    }
    chosen.into_iter().for_each(|step| session.travel(step as isize - present as isize));
}

impl Session {
    /// Undoes, or for a positive count redoes. Shows the file that was changed last, unless that is a sub-graph's
    /// which is open already.
    pub fn travel(&mut self, steps: isize) {
        let (revision, scene) =
            (|session: &Self| session.document().map(|document| document.revision()), self.live.file().clone());
        let before = revision(self);
        let step = |_| if steps > 0 { self.project.redo() } else { self.project.undo() };
        let file = (0..steps.abs()).filter_map(step).last();
        self.notice = None;
        self.sync();
        let is_scene_changed = scene == *self.live.file() && revision(self) != before;
        match file.map(|file| {
            if is_scene_changed && self.project.kind_of(&file).is_some_and(myrio_project::FileKind::has_entities) {
                scene
            } else {
                file
            }
        }) {
            Some(file) if file == self.graph.location.file => self.wants_tabs.push(super::dock::Tab::Graph),
            Some(file) if self.project.document(&file).is_some() => self.open(&file),
            _ => {}
        }
    }
}
