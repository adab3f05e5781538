//! What the inspector shows of a file: where it lies, a preview, and all that uses it.

use super::specimen::Specimen;
use super::symbol_of;
use crate::app::commands::Command;
use crate::app::inspector::{heading, material, named, pick};
use crate::app::problems::{self, go_to, subject};
use crate::app::running::frame_time;
use crate::app::session::Session;
use crate::app::surface::Graphics;
use crate::app::theme::{CORNER, GAP, tokens};
use crate::app::widgets::{self, Row, property};
use crate::app::words::{Verbatim, tr};
use egui::{PointerButton, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use glam::DVec2;
use myrio_project::FileKind;
use myrio_project::import::FontFacts;
use myrio_project::ops::{Usage, title_of};
use myrio_runtime::{Name, asset::Asset, skeleton::Rig};

const MOST_LISTED: usize = 200;

#[derive(Default)]
pub struct Details {
    /// The path, and the revision of the project, that the rest was made for.
    made_for: (Name, u64),
    specimen: Option<Specimen>,
    lacked_art: bool,
    usages: Vec<Usage>,
    is_paused: bool,
}

impl Details {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics, path: &Name) {
        let file = session.project.file_named(path).cloned();
        if self.made_for != (path.clone(), session.revision) {
            let camera =
                self.specimen.take().filter(|_| self.made_for.0 == *path && !self.lacked_art).map(|old| old.camera);
            self.specimen =
                Specimen::new(session, path).map(|new| Specimen { camera: camera.unwrap_or(new.camera), ..new });
            // Dragging one of the file's own fields changes none of its usages.
            if self.made_for.0 != *path || !session.project.has_open_step() {
                self.usages =
                    file.as_ref().map(|_| session.project.usages(&mut session.compiler, path)).unwrap_or_default();
            }
            (self.made_for, self.lacked_art) = ((path.clone(), session.revision), session.import_progress().is_some());
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::new().inner_margin(GAP).show(ui, |ui| {
                let kind = file.as_ref().and_then(|file| session.project.kind_of(file));
                heading(ui, kind.map_or(icon::FOLDER, symbol_of), Verbatim(title_of(path)), "", |_| {});
                path_field(ui, session, file.as_ref().unwrap_or(path));
                let Some(file) = &file else { return };
                session.checker.within(file, &[]).take(8).for_each(|fault| problems::inline(ui, fault));
                self.preview(
                    ui,
                    session,
                    graphics,
                    file != path || matches!(kind, Some(FileKind::Clip | FileKind::Shader)),
                );
                facts(ui, session, file, path);
                (kind == Some(FileKind::Material)).then(|| material::show(ui, session, file));
                self.list_usages(ui, session);
            });
        });
    }

    fn preview(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics, moves: bool) {
        let Some(Specimen { world, camera }) = &mut self.specimen else { return };
        let side = ui.available_width().max(2.0);
        let (rect, response) = ui.allocate_exact_size(vec2(side, side.min(220.0)), Sense::CLICK | Sense::DRAG);
        widgets::name_widget(&response, "Asset preview");
        camera.navigate(ui, &response);
        if response.dragged_by(PointerButton::Primary) {
            camera.orbit -= DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into()) * 0.01;
        }
        self.is_paused ^= response.clicked();
        if moves && !self.is_paused {
            world.step(frame_time(ui.ctx()));
            ui.ctx().request_repaint();
        }
        ui.painter().rect_filled(rect, CORNER, tokens(ui).well);
        graphics.paint(ui, "asset", rect, world, Some(&camera.viewpoint()));
        if response.hovered() {
            session.hint = "Drag to orbit; the wheel zooms. A click pauses a clip.";
        }
    }

    fn list_usages(&self, ui: &mut Ui, session: &mut Session) {
        heading(ui, icon::LINK, &tr!("Usages: {count}", count = self.usages.len()), "Click one to go to it.", |_| {});
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, Usage { file, place, line }) in self.usages.iter().take(MOST_LISTED).enumerate() {
            let within = line.map(|line| line.to_string()).or_else(|| subject(session.project.document(file)?, place));
            let label = within.map_or(file.to_string(), |within| format!("{}: {within}", title_of(file)));
            let row = Row { is_flush: true, ..Row::new(session.project.kind_of(file).map_or("", symbol_of), &label) };
            row.show(ui, index).response.on_hover_text(&**file).clicked().then(|| go_to(session, file, place, *line));
        }
    }
}

fn path_field(ui: &mut Ui, session: &mut Session, path: &Name) {
    let (field, tip) =
        (egui::Id::new(("path", path)), "Type another to rename or move it. All that refers to it follows.");
    std::mem::take(&mut session.wants_rename).then(|| widgets::begin_typing(ui.ctx(), field, path));
    let (_, typed) =
        property(ui, "Path", tip, true, |ui| widgets::finished_text(ui, field, path, ui.available_width()));
    typed.into_iter().for_each(|typed| session.move_path(path, &typed));
}

fn facts(ui: &mut Ui, session: &mut Session, file: &Name, path: &Name) {
    let mut fact = |label: &'static str, words: String| {
        _ = property(ui, label, "", false, |ui| ui.horizontal(|ui| ui.label(words)))
    };
    let asset = session
        .compiler
        .is_ready(&session.project, path)
        .then(|| session.compiler.asset(&session.project, path).ok())
        .flatten();
    match asset {
        Some(Asset::Image(image)) => fact("Size", format!("{} × {}", image.size.x, image.size.y)),
        Some(Asset::Font(font)) => {
            let FontFacts { family, glyphs, .. } = FontFacts::of(font);
            fact("Family", family);
            fact("Glyphs", glyphs.to_string());
        }
        Some(Asset::Clip(clip)) if clip.source.is_none() => fact("Length", format!("{:.3} s", clip.length.seconds())),
        Some(Asset::Model(model)) => {
            fact(
                "Vertices",
                model
                    .parts
                    .iter()
                    .map(|part| model.meshes[part.mesh as usize].vertices.len())
                    .sum::<usize>()
                    .to_string(),
            );
            fact("Joints", model.rig.joint_count().to_string());
        }
        Some(Asset::Skeleton(skeleton)) => {
            let count = |count: fn(&Rig) -> usize| skeleton.rigs.iter().map(count).sum::<usize>().to_string();
            (skeleton.rigs.len() > 1).then(|| fact("Rigs", count(|_| 1)));
            fact("Bones", count(|rig| rig.bones.len()));
            fact("Slots", count(|rig| rig.slots.len()));
            fact("Skins", count(|rig| rig.skins.len()));
        }
        _ => {}
    }
    let clips = if asset.is_some() { session.clips_in(file) } else { Vec::new() };
    if !clips.is_empty() {
        let options = || {
            [
                vec![(tr("Rest pose").into(), file.clone())],
                named(clips).into_iter().map(|(_, clip)| (title_of(&clip).into(), clip)).collect(),
            ]
            .concat()
        };
        let (_, (_, chosen)) = property(ui, "Clip", "", true, |ui| {
            pick(ui, if file == path { tr("Rest pose") } else { title_of(path) }, options)
        });
        chosen.into_iter().for_each(|clip| session.inspect(clip));
    }
    if Command::NewVariant.is_possible(Some(session)) && widgets::action(ui, icon::GIT_FORK, "New variant").clicked() {
        session.run(Command::NewVariant);
    }
}
