//! The Terrain panel: one round of a theme to drag along, while the viewport shows that moment.

mod depth;
mod grip;
mod panorama;
mod rehearsal;
mod strip;

pub use depth::show_moment;

use super::dock::Tab;
use super::session::Session;
use super::surface::Graphics;
use super::theme::tokens;
use super::widgets::{self, icon_button};
use super::words::tr;
use egui::{Rect, Ui};
use egui_phosphor::regular as icon;
use grip::Grip;
use myrio_project::FileKind;
use myrio_runtime::components::Terrain;
use myrio_runtime::{Name, World, limits};
use panorama::Scale;
use rehearsal::Rehearsal;

#[derive(Default)]
pub struct TerrainState {
    /// The scene whose Terrain is shown. It stays while one of its blocks is open.
    scene: Option<Name>,
    /// Seconds into the run.
    pub time: f64,
    rehearsal: Option<Rehearsal>,
    /// What the rehearsal was made from: the project's revision, the scene, its Terrain and the scenario.
    made_from: Option<(u64, Name, Option<Name>, Option<Name>)>,
    wants_moment: bool,
    shows_depth: bool,
    /// In the last frame.
    was_visible: bool,
    is_visible: bool,
}

impl TerrainState {
    pub fn begin_frame(&mut self) {
        self.was_visible = std::mem::take(&mut self.is_visible);
    }

    /// What the viewport shows in place of the scene.
    pub fn moment(&self) -> Option<&World> {
        let is_shown = self.wants_moment && (self.is_visible || self.was_visible);
        self.rehearsal.as_ref().filter(|_| is_shown).map(|rehearsal| &rehearsal.moment)
    }

    /// Whether the viewport has yet to learn that the panel has come or gone.
    pub fn is_stale(&self) -> bool {
        self.wants_moment && self.is_visible != self.was_visible
    }
}

impl Session {
    fn show_moment(&mut self, time: f64) {
        self.terrain.time = time.clamp(0.0, limits::RUN_SECONDS);
        if !std::mem::replace(&mut self.terrain.wants_moment, true) && !self.running.is_game() {
            self.wants_tabs.push(Tab::Viewport);
        }
    }

    /// The open scene if it has a Terrain, or else the last that had, or the start scene.
    pub fn terrain_scene(&mut self) -> Name {
        let is_scene = self.project.kind_of(self.live.file()) == Some(FileKind::Scene);
        if is_scene && self.live.world().all::<Terrain>().next().is_some() {
            self.terrain.scene = Some(self.live.file().clone());
        }
        let known = self.terrain.scene.clone().filter(|scene| self.project.document(scene).is_some());
        known.unwrap_or_else(|| self.project.settings().start)
    }

    /// Returns whether the moment has changed.
    fn rehearse(&mut self) -> bool {
        let (scene, world) = (self.terrain_scene(), self.live.world());
        let selected = self
            .selected
            .clone()
            .filter(|_| self.selected_entity().is_some_and(|one| world.get::<Terrain>(one).is_some()));
        let chosen = selected.or_else(|| self.terrain.made_from.as_ref()?.2.clone());
        let source = Some((self.revision, scene.clone(), chosen.clone(), self.host.scenario.clone()));
        if self.terrain.made_from != source {
            let mut bundle = self.compiler.compile_files(&self.project, [scene.clone()]).bundle;
            bundle.settings.start = scene;
            self.terrain.rehearsal =
                Rehearsal::new(&bundle, self.project.registry(), chosen.as_deref(), self.scenario());
            self.terrain.made_from = source;
        }
        self.terrain.rehearsal.as_mut().is_some_and(|rehearsal| rehearsal.go_to(self.terrain.time))
    }
}

#[derive(Default)]
pub struct TerrainPanel {
    /// The middle of what is in view and its width, along the way. `None` fits the round.
    window: Option<(f64, f64)>,
    grip: Option<Grip>,
}

impl TerrainPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, graphics: &mut Graphics) {
        session.terrain.is_visible = true;
        if session.rehearse() {
            ui.ctx().request_repaint();
        }
        let Some(rehearsal) = session.terrain.rehearsal.take() else {
            return widgets::empty(ui, "Add a Terrain to the scene and give it a block, to drag along it here.");
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let time = session.terrain.time;
        widgets::toolbar(ui, |ui| self.toolbar(ui, session, &rehearsal));
        let all = ui.available_rect_before_wrap();
        let (picture, strip) = all.split_top_bottom_at_y((all.bottom() - strip::HEIGHT).max(all.top()));
        if picture.size().min_elem() >= 20.0 {
            let scale = self.scale(ui, &rehearsal, all, picture);
            let mut view = View { ui, session, rehearsal: &rehearsal, scale, grip: &mut self.grip };
            view.panorama(graphics, picture);
            view.strip(strip);
            view.follow_grip();
        }
        session.terrain.rehearsal = Some(rehearsal);
        (session.terrain.time != time).then(|| ui.ctx().request_repaint());
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &mut Session, rehearsal: &Rehearsal) {
        let (round, length) = (&rehearsal.round, rehearsal.map.theme.length);
        widgets::of_width(ui, 130.0, |ui| super::host::pick_scenario(ui, session));
        ui.separator();
        let (mut time, a_round) =
            (session.terrain.time, if rehearsal.map.speed > 0.0 { length / rehearsal.map.speed } else { 0.0 });
        let before = ui
            .add_enabled_ui(round.number > 0, |ui| icon_button(ui, icon::CARET_LEFT, "The round before", false))
            .inner;
        ui.label(tr!("Round {number}", number = round.number + 1));
        time -= if before.clicked() { a_round } else { 0.0 };
        time += if icon_button(ui, icon::CARET_RIGHT, "The next round", false).clicked() { a_round } else { 0.0 };
        let field = ui.add_sized(
            [78.0, 22.0],
            widgets::number(&mut time, 0.0..=limits::RUN_SECONDS, 0.02).max_decimals(2).suffix(" s"),
        );
        widgets::name_widget(&field.on_hover_text(tr("Time into the run")), "Time into the run");
        (time != session.terrain.time).then(|| session.show_moment(time));
        ui.separator();
        let TerrainState { wants_moment, shows_depth, .. } = session.terrain;
        session.terrain.wants_moment ^=
            icon_button(ui, icon::EYE, "Show the moment in the viewport", wants_moment).clicked();
        if icon_button(ui, icon::STACK, "Spread out the layers", shows_depth && wants_moment).clicked() {
            session.terrain.shows_depth = !(shows_depth && wants_moment);
            session.show_moment(session.terrain.time);
        }
        icon_button(ui, icon::CORNERS_OUT, "Fit the round", false).clicked().then(|| self.window = None);
        let problem = round
            .error
            .clone()
            .or((rehearsal.map.speed <= 0.0).then(|| tr("Give the Terrain a camera and a speed").into()));
        problem.into_iter().for_each(|text| {
            _ = ui.add(egui::Label::new(egui::RichText::new(text).color(tokens(ui).warning)).truncate())
        });
    }

    /// The wheel zooms to the pointer, and the middle or right button pans.
    fn scale(&mut self, ui: &Ui, rehearsal: &Rehearsal, all: Rect, picture: Rect) -> Scale {
        let whole = Scale::fitting(rehearsal, picture);
        let scale = self.window.map_or(whole, |(middle, width)| Scale { middle, width, ..whole });
        let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(all)) else {
            return scale;
        };
        let (zoom, pan) = ui.input(|input| {
            let is_panning = input.pointer.middle_down() || input.pointer.secondary_down();
            let pan = input.smooth_scroll_delta.x + if is_panning { input.pointer.delta().x } else { 0.0 };
            (f64::from((-input.smooth_scroll_delta.y * 0.003).exp() / input.zoom_delta()), f64::from(pan))
        });
        if zoom != 1.0 || pan != 0.0 {
            let (width, under) =
                ((scale.width * zoom).clamp(whole.width / 100.0, whole.width * 2.0), scale.x_at(pointer.x));
            let middle = under + (scale.middle - under) * width / scale.width - pan * scale.per_point();
            self.window = Some((middle.clamp(0.0, rehearsal.map.theme.length), width));
            ui.ctx().request_repaint();
        }
        scale
    }
}

/// One frame of the panel.
struct View<'a> {
    ui: &'a mut Ui,
    session: &'a mut Session,
    rehearsal: &'a Rehearsal,
    scale: Scale,
    grip: &'a mut Option<Grip>,
}
