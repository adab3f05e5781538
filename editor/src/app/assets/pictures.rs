//! Thumbnails of images, models, clips and prefabs. Few are made in a frame, so that a large folder does not stall.

use super::specimen::Specimen;
use crate::app::session::Session;
use crate::app::surface::{Graphics, Picture};
use egui::Ui;
use myrio_project::FileKind;
use myrio_runtime::{Name, asset::Asset};
use std::collections::HashMap;
use std::time::{Duration, Instant};

const SIDE: f32 = 72.0;
const MOST_KEPT: usize = 2000;
const TIME_FOR_A_FRAME: Duration = Duration::from_millis(6);

#[derive(Default)]
pub struct Pictures {
    /// Each with what it was drawn from.
    drawn: HashMap<Name, (Asset, Option<Picture>)>,
    /// In pixels.
    side: u32,
    spent: Duration,
}

impl Pictures {
    pub fn begin_frame(&mut self, ui: &Ui) {
        let side = (SIDE * ui.pixels_per_point()) as u32;
        let has_rescaled = std::mem::replace(&mut self.side, side) != side;
        self.spent = Duration::ZERO;
        (has_rescaled || self.drawn.len() > MOST_KEPT).then(|| self.drawn.clear());
    }

    /// A square one.
    pub fn get(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        graphics: &mut Graphics,
        path: &Name,
    ) -> Option<egui::TextureId> {
        let kind = session.project.kind_of(session.project.file_named(path)?)?;
        if (kind.is_art() || matches!(kind, FileKind::Prefab | FileKind::Material | FileKind::Shader))
            && session.compiler.is_ready(&session.project, path)
        {
            let asset = session.compiler.asset(&session.project, path).ok()?.clone();
            // A prefab or a material is drawn once its art is in, and not at each step of a drag.
            let can_wait = matches!(kind, FileKind::Prefab | FileKind::Material)
                && (session.project.has_open_step() || session.import_progress().is_some());
            if !can_wait && self.drawn.get(path).is_none_or(|(known, _)| !known.is_same(&asset)) {
                ui.ctx().request_repaint();
                (self.spent < TIME_FOR_A_FRAME).then(|| self.draw(session, graphics, path, asset));
            }
        }
        Some(self.drawn.get(path)?.1.as_ref()?.id)
    }

    fn draw(&mut self, session: &mut Session, graphics: &mut Graphics, path: &Name, asset: Asset) {
        let (began, specimen) = (Instant::now(), Specimen::new(session, path));
        if !matches!(asset, Asset::Prefab(_) | Asset::Material(_)) || session.import_progress().is_none() {
            let picture = specimen
                .and_then(|Specimen { world, camera }| graphics.picture(&world, &camera.viewpoint(), self.side));
            self.drawn.insert(path.clone(), (asset, picture));
        }
        self.spent += began.elapsed();
    }
}
