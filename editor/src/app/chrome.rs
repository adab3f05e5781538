//! What surrounds the panels: the menu bar and the status bar.

use super::commands::{Command, MENUS};
use super::theme::{GAP, tokens};
use super::widgets::{self, icon_button};
use super::words::tr;
use super::{
    App,
    dock::{Tab, Workspace},
    session::Session,
};
use egui::{Frame, Margin, Panel, Rect, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

fn bar(ui: &Ui) -> Frame {
    Frame::new().fill(tokens(ui).bar).inner_margin(Margin::symmetric(8, 4))
}

fn transport(ui: &mut Ui, session: &Session) -> Option<Command> {
    let is_paused = session.running.play().map(|play| play.is_paused);
    let buttons = [
        if session.running.is_game() {
            (icon::STOP, "Stop", true, Command::Play)
        } else {
            (icon::PLAY, "Play", false, Command::Play)
        },
        (icon::PAUSE, "Pause", is_paused == Some(true), Command::Pause),
        (icon::SKIP_FORWARD, "Step", false, Command::Step),
    ];
    let mut chosen = None;
    for (symbol, name, is_on, command) in buttons {
        let button = ui.add_enabled_ui(command.is_possible(Some(session)), |ui| icon_button(ui, symbol, name, is_on));
        chosen = chosen.or(button.inner.clicked().then_some(command));
    }
    session.inspection.iter().for_each(|live| _ = ui.weak(format!("{:.2} s", live.time.seconds())));
    chosen
}

impl App {
    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        let (mut chosen, session) = (None, self.session());
        Panel::top("menu").frame(bar(ui)).show(ui, |ui| {
            let middle = Rect::from_min_size(ui.max_rect().center_top() - vec2(45.0, 0.0), vec2(200.0, 22.0));
            egui::MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = GAP;
                for (title, groups) in MENUS {
                    ui.menu_button(tr(title), |ui| {
                        for (index, group) in groups.iter().enumerate() {
                            (index > 0).then(|| ui.separator());
                            chosen = group
                                .iter()
                                .copied()
                                .filter(|command| command.menu_item(ui, session))
                                .fold(chosen, |_, command| Some(command));
                        }
                    });
                }
                let Some(session) = session else { return };
                ui.separator();
                for (workspace, name) in [(Workspace::Scene, tr("Scene")), (Workspace::Animate, tr("Animate"))] {
                    let button = ui.selectable_label(session.workspace == workspace, name);
                    widgets::name_widget(&button, &tr!("{name} workspace", name));
                    chosen = button.clicked().then_some(Command::Show(workspace)).or(chosen);
                }
                let mut centre = ui.new_child(UiBuilder::new().max_rect(middle));
                chosen = transport(&mut centre, session).or(chosen);
                widgets::right_side(ui, |ui| {
                    chosen =
                        widgets::action(ui, icon::EXPORT, "Export").clicked().then_some(Command::Export).or(chosen);
                    let save = ui.add_enabled_ui(!session.project.unsaved().is_empty(), |ui| {
                        widgets::action(ui, icon::FLOPPY_DISK, "Save all")
                    });
                    chosen = save.inner.clicked().then_some(Command::Save).or(chosen);
                });
            });
        });
        chosen.into_iter().for_each(|command| self.run(command, ui.ctx()));
    }
}

pub fn status_bar(ui: &mut Ui, session: &mut Session) {
    Panel::bottom("status").frame(bar(ui).inner_margin(Margin::symmetric(8, 1))).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.weak(tr(std::mem::take(&mut session.hint)));
            widgets::right_side(ui, |ui| {
                let (problems, tokens) = (&session.checker.problems, tokens(ui));
                let (text, color) = match problems.first() {
                    None => (format!("{} {}", icon::CHECK_CIRCLE, tr("No problems")), tokens.weak),
                    Some(worst) => {
                        let (symbol, color) = super::problems::symbol_and_color(ui, worst);
                        (format!("{symbol} {}", tr!("{count} to look at", count = problems.len())), color)
                    }
                };
                if ui.add(egui::Button::new(RichText::new(text).color(color)).frame(false)).clicked() {
                    session.wants_tabs.push(Tab::Problems);
                }
                if let Some((done, all)) = session.import_progress() {
                    ui.add(egui::ProgressBar::new(done as f32 / all as f32).desired_width(90.0).desired_height(6.0));
                    ui.label(tr!("Importing {number} of {all}", number = done + 1, all));
                }
                if let Some(notice) = &session.notice {
                    ui.add_space(GAP);
                    ui.add(
                        egui::Label::new(RichText::new(&notice.text).color(if notice.is_error {
                            tokens.error
                        } else {
                            tokens.text
                        }))
                        .truncate(),
                    );
                }
            });
        });
    });
}
