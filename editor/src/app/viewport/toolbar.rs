use super::Tool;
use crate::app::commands::{ALIGNMENTS, Command};
use crate::app::session::Session;
use crate::app::theme::tokens;
use crate::app::widgets::{self, icon_button};
use crate::app::words::tr;
use egui::{Popup, PopupCloseBehavior, Ui};
use egui_phosphor::regular as icon;
use myrio_project::ops::title_of;

pub fn show(ui: &mut Ui, session: &mut Session) {
    if let Some((.., words)) = session.staged() {
        ui.set_min_height(22.0);
        ui.colored_label(tokens(ui).live, format!("{}  {}", icon::EYE, tr(words)));
        return;
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    let (back, name) = match &session.tabs.surroundings {
        Some(around) => (around.host.file().clone(), "Back to the scene around it"),
        None => (session.project.settings().start, "Back to the start scene"),
    };
    if back != *session.live.file() {
        icon_button(ui, icon::ARROW_LEFT, name, false).clicked().then(|| session.open(&back));
        ui.separator();
    }
    for (tool, symbol, name) in [
        (Tool::Move, icon::ARROWS_OUT_CARDINAL, "Move (W)"),
        (Tool::Rotate, icon::ARROW_CLOCKWISE, "Rotate (E)"),
        (Tool::Scale, icon::RESIZE, "Scale (R)"),
        (Tool::Rectangle, icon::BOUNDING_BOX, "Size and pivot (T)"),
    ] {
        icon_button(ui, symbol, name, session.tool == tool).clicked().then(|| session.run(Command::Use(tool)));
    }
    ui.separator();
    let (symbol, name) =
        if session.uses_local_axes { (icon::CUBE, "Local axes (X)") } else { (icon::GLOBE, "World axes (X)") };
    icon_button(ui, symbol, name, false).clicked().then(|| session.run(Command::SwitchAxes));
    let snapping = &mut session.snapping;
    let menu = Popup::menu(&icon_button(ui, icon::MAGNET, "Snapping", snapping.to_grid));
    menu.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.checkbox(&mut snapping.to_neighbours, tr("Snap to neighbours"));
        ui.checkbox(&mut snapping.to_grid, tr("Snap to the grid"))
            .on_hover_text(tr("Also turns by 15° and scales by quarters."));
        let step = &mut snapping.steps[usize::from(session.camera.is_flat)];
        widgets::of_width(ui, 170.0, |ui| {
            widgets::property(ui, "Grid step", "", true, |ui| {
                widgets::fill(ui, widgets::number(step, 0.001..=1e6, 0.05))
            })
        });
    });
    Popup::menu(&icon_button(ui, icon::ALIGN_LEFT, "Align and distribute", false)).show(|ui| {
        for (index, group) in ALIGNMENTS.iter().enumerate() {
            (index > 0).then(|| ui.separator());
            session.command_items(ui, group);
        }
    });
    ui.separator();
    ui.selectable_value(&mut session.camera.is_flat, true, "2D");
    ui.selectable_value(&mut session.camera.is_flat, false, "3D");
    icon_button(ui, icon::CORNERS_OUT, "Frame selection (F)", false).clicked().then(|| session.run(Command::Frame));
    // The scene is laid out for the Game panel's device, and this is the way back.
    if session.device != Default::default() {
        ui.separator();
        session.device.choose(ui);
    }
    if let Some(around) = &session.tabs.surroundings {
        let words = tr!(
            "Editing {prefab} in {scene}",
            prefab = title_of(session.live.file()),
            scene = title_of(around.host.file())
        );
        ui.add(egui::Label::new(egui::RichText::new(words).color(tokens(ui).accent)).truncate());
    }
}
