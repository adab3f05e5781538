//! The open animation graph: its layers, its variables, and its canvas or one state's blend tree.

mod arrows;
mod blend;
mod canvas;
mod diagram;
mod editing;
mod layers;
mod lettering;
mod search;
mod variables;
mod view;

pub use editing::CanvasState;
pub use view::{Cue, Detail, GraphView};

use super::commands::Command;
use super::running::Running;
use super::session::Session;
use super::theme::tokens;
use super::widgets::{self, Dragged, icon_button};
use super::words::{Verbatim, tr};
use egui::{Frame, Panel, Ui};
use egui_phosphor::regular as icon;
use myrio_project::FileKind;
use myrio_project::ops::title_of;
use myrio_runtime::Name;
use myrio_runtime::graph::LayerStatus;

#[derive(Default)]
pub struct GraphPanel {
    canvas: canvas::Canvas,
    tree: blend::TreeEditor,
    search: search::Search,
    /// A variable that has just been added, and waits for its name to be typed.
    to_name: Option<Name>,
}

impl Session {
    pub fn is_clip(&self, dragged: &Dragged) -> bool {
        let Dragged::Asset(path) = dragged else { return false };
        self.project.kind_of(path) == Some(FileKind::Clip)
            || self.project.file_named(path).is_some_and(|file| file != path)
    }

    /// A clip of a model gives way to the clip file that holds its events, if there is one.
    pub fn playable(&self, clip: &Name) -> Name {
        self.project.cue_file(clip).unwrap_or(clip).clone()
    }

    /// Every clip of the project, by its path.
    pub fn clips(&mut self) -> Vec<Name> {
        let art = self.files_of(FileKind::has_clips).into_iter().chain(self.compiler.cut_images());
        let in_models = art.flat_map(|model| self.clips_in(&model));
        let in_models: Vec<_> = in_models.collect();
        let without_file = in_models.into_iter().filter(|clip| self.project.cue_file(clip).is_none());
        self.files_of(|kind| kind == FileKind::Clip).into_iter().chain(without_file).collect()
    }

    /// A clip's name, which for a file that plays all of a source is the source's.
    pub fn clip_title<'a>(&'a self, clip: &'a str) -> &'a str {
        let whole = self.project.document(clip).map(|clip| clip.root()).filter(|root| root.get("window").is_none());
        title_of(whole.and_then(|root| root.text_at("source")).map_or(clip, |source| source))
    }

    /// What the open layer is playing.
    pub fn layer_status(&self) -> Option<&LayerStatus> {
        self.live_graph()?.layers.iter().find(|status| status.layer == self.graph.layer)
    }
}

impl GraphPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(file) = session.graph.file.clone() else {
            return widgets::empty(
                ui,
                "Select an entity with an Animator and press New graph in the inspector, or double-click a graph in Assets.",
            );
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::toolbar(ui, |ui| self.toolbar(ui, session, &file));
        ui.spacing_mut().item_spacing.y = 4.0;
        if let Some(fault) = session.project.failure(&file) {
            return widgets::empty(ui, &fault.to_string());
        }
        Panel::left("variables").default_size(176.0).min_size(160.0).frame(Frame::new().inner_margin(6)).show(
            ui,
            |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    layers::show(ui, session);
                    ui.separator();
                    variables::show(ui, session, &mut self.to_name);
                });
            },
        );
        session.sync();
        match session.graph.tree_of {
            Some(state) => self.tree.show(ui, session, state),
            // The same canvas in either layout.
            None => {
                _ = ui.scope_builder(egui::UiBuilder::new().id("canvas".into()), |ui| self.canvas.show(ui, session))
            }
        }
    }

    pub fn show_blend_space(&mut self, ui: &mut Ui, session: &mut Session) {
        session.graph.tree_of.into_iter().for_each(|state| self.tree.show_space(ui, session, state));
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, file: &Name) {
        widgets::menu(ui, icon::FLOW_ARROW, Verbatim(title_of(file)), |ui| {
            for other in session.files_of(|kind| kind == FileKind::Graph) {
                ui.selectable_label(other == *file, &*other).clicked().then(|| session.open(&other));
            }
        });
        crumbs(ui, session);
        ui.separator();
        if session.graph.tree_of.is_some() {
            widgets::menu(ui, icon::PLUS, "Add node", |ui| self.tree.add_menu(ui, session, None));
            icon_button(ui, icon::TREE_STRUCTURE, "Arrange the nodes", false).clicked().then(|| self.tree.arrange());
        } else {
            widgets::menu(ui, icon::PLUS, "Add to graph", |ui| editing::add_menu(ui, session, None));
            icon_button(ui, icon::TREE_STRUCTURE, "Arrange the states", false)
                .clicked()
                .then(|| session.run(Command::Arrange));
            icon_button(ui, icon::CORNERS_OUT, "Show the whole graph", false)
                .clicked()
                .then(|| session.canvas.view = None);
        }
        widgets::right_side(ui, |ui| {
            if matches!(session.running, Running::Nothing | Running::Preview(..)) {
                let toggle =
                    ui.selectable_label(session.running.is_preview(), format!("{}  {}", icon::EYE, tr("Live preview")));
                widgets::name_widget(&toggle, "Live preview");
                toggle.clicked().then(|| session.run(Command::Preview));
            }
            self.search.show(ui, session);
            if let Some(current) =
                session.layer_status().map(|status| &status.current).filter(|_| ui.available_width() > 60.0)
            {
                let fade = if current.weight < 1.0 {
                    tr!(", {percent}% faded in", percent = format!("{:.0}", current.weight * 100.0))
                } else {
                    String::new()
                };
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(tr!("Playing {state}{fade}", state = current.name, fade))
                            .color(tokens(ui).live),
                    )
                    .truncate(),
                );
            }
        });
    }
}

/// The way from the layer to what is shown. Each leads back there.
fn crumbs(ui: &mut Ui, session: &mut Session) {
    let view = &session.graph;
    let layer = view.root.layers.get(view.layer).map(|layer| layer.name.clone());
    let tree = view.tree_of.and_then(|state| view.machine.states.get(state)).map(|state| state.name.clone());
    let names: Vec<_> = layer.into_iter().chain(view.crumbs.clone()).chain(tree).collect();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (depth, name) in names.iter().enumerate() {
            ui.weak(icon::CARET_RIGHT);
            let color = if depth + 1 == names.len() { tokens(ui).text } else { tokens(ui).accent };
            let crumb = ui.add(egui::Button::new(egui::RichText::new(&**name).color(color)).frame_when_inactive(false));
            widgets::name_widget(&crumb, &tr!("Go to {name}", name));
            (crumb.clicked() && depth + 1 < names.len()).then(|| session.graph.go_up(&session.project, depth));
        }
    });
}
