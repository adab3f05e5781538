//! The open animation graph: its variables, its canvas and its live preview.

mod arrows;
mod canvas;
mod preview;
mod variables;

use super::session::Session;
use super::surface::Graphics;
use super::theme::tokens;
use super::widgets::{self, Dragged, icon_button};
use egui::{Frame, Panel, Ui};
use egui_phosphor::regular as icon;
use myrio_project::FileKind;
use myrio_runtime::components::Animator;
use myrio_runtime::{Entity, World};

#[derive(Default)]
pub struct GraphPanel {
    canvas: canvas::Canvas,
    preview: preview::Preview,
    /// A variable that has just been added, and waits for its name to be typed.
    to_name: Option<myrio_runtime::Name>,
}

/// The entity that plays a graph: the one with the `preferred` id if it does, or else the first.
fn host(world: &World, graph: &str, preferred: Option<&str>) -> Option<Entity> {
    let plays_it = |animator: &Animator| {
        animator.graph.id().and_then(|id| world.assets().path(id)).is_some_and(|path| **path == *graph)
    };
    let hosts = world.all::<Animator>().filter(|(_, animator)| plays_it(animator)).map(|(entity, _)| entity);
    hosts.min_by_key(|entity| (world.id(*entity).map(|id| &**id) != preferred, *entity))
}

impl Session {
    pub fn is_clip(&self, dragged: &Dragged) -> bool {
        let Dragged::Asset(path) = dragged else { return false };
        self.project.kind_of(path) == Some(FileKind::Clip)
            || self.project.file_named(path).is_some_and(|file| file != path)
    }
}

impl GraphPanel {
    /// The game's world while it plays, or else the preview's.
    fn running<'a>(&'a mut self, session: &'a mut Session) -> Option<(&'a mut World, Entity)> {
        let Some(play) = &mut session.play else { return self.preview.running() };
        let entity = host(&play.world, session.graph_file.as_ref()?, session.selected.as_deref())?;
        Some((&mut play.world, entity))
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        let Some(file) = session.graph_file.clone() else {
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
        self.preview.update(ui.ctx(), session);
        Panel::left("variables")
            .default_size(190.0)
            .min_size(170.0)
            .frame(Frame::new().inner_margin(6))
            .show(ui, |ui| variables::show(ui, session, self));
        if session.play.is_none() && self.preview.is_on() {
            Panel::right("preview")
                .default_size(200.0)
                .min_size(100.0)
                .frame(Frame::new().fill(tokens(ui).control))
                .show(ui, |ui| self.preview.show(ui, graphics));
        }
        let status = self.status(session);
        self.canvas.show(ui, session, status.as_ref());
    }

    fn status(&mut self, session: &mut Session) -> Option<myrio_runtime::graph::LayerStatus> {
        let layer = session.layer;
        self.running(session)
            .and_then(|(world, entity)| world.status(entity).into_iter().find(|status| status.layer == layer))
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, file: &str) {
        widgets::menu(ui, icon::FLOW_ARROW, file, |ui| {
            session
                .files_of(|kind| kind == FileKind::Graph)
                .iter()
                .filter(|other| ui.selectable_label(***other == *file, &***other).clicked())
                .for_each(|other| session.open(other));
        });
        for (index, layer) in session.graph.layers.iter().enumerate().filter(|_| session.graph.layers.len() > 1) {
            if ui.selectable_value(&mut session.layer, index, &*layer.name).changed() {
                session.graph_part = None;
            }
        }
        ui.separator();
        widgets::action(ui, icon::PLUS, "Add state").clicked().then(|| self.canvas.add_state(session, None, None));
        icon_button(ui, icon::CORNERS_OUT, "Show the whole graph", false).clicked().then(|| self.canvas.fit());
        if let Some(status) = self.status(session) {
            let fade = if status.current.weight < 1.0 {
                format!(", {:.0}% faded in", status.current.weight * 100.0)
            } else {
                String::new()
            };
            ui.colored_label(tokens(ui).live, format!("Playing {}{fade}", status.current.name));
        }
        if session.play.is_none() {
            widgets::right_side(ui, |ui| {
                let toggle = ui.selectable_label(self.preview.is_on(), format!("{}  Live preview", icon::EYE));
                widgets::name_widget(&toggle, "Live preview");
                toggle.clicked().then(|| self.preview.toggle());
                (self.preview.is_on() && icon_button(ui, icon::SKIP_BACK, "Restart the preview", false).clicked())
                    .then(|| self.preview.restart());
            });
        }
    }
}
