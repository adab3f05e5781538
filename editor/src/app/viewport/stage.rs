//! A preview in the viewport: the graph's entity alone, with a camera that follows it.

use super::camera::{EditorCamera, Lens};
use super::overlay::Overlay;
use crate::app::running::{Framing, Running};
use crate::app::session::Session;
use crate::app::surface::Graphics;
use egui::{PointerButton, Response, Ui};
use glam::DVec2;
use myrio_runtime::components::Model;
use myrio_runtime::{Name, World};

/// The camera's target is kept as seen from the actor, which root motion may carry off.
#[derive(Default)]
pub struct StageView(Option<(Name, EditorCamera)>);

impl Session {
    /// The preview that the viewport shows in place of the scene, and what to call it.
    pub fn staged(&self) -> Option<(&World, &Framing, &'static str)> {
        match (&self.solo, &self.running) {
            (Some(solo), _) => Some((&solo.world, &solo.framing, "Previewing the selection alone")),
            (_, Running::Preview(play, framing)) => {
                Some((play.recording.world(), framing, "Live preview of the graph"))
            }
            _ => None,
        }
    }
}

impl StageView {
    pub fn show(&mut self, ui: &Ui, session: &mut Session, graphics: &mut Graphics, response: &Response) {
        let reframes = !session.camera.is_new && std::mem::take(&mut session.camera.wants_frame);
        let Some((world, framing, _)) = session.staged() else { return };
        self.0.take_if(|(graph, _)| *graph != framing.graph || reframes);
        let (_, camera) = self.0.get_or_insert_with(|| {
            let is_flat = world.all::<Model>().next().is_none();
            let mut camera = EditorCamera { orbit: DVec2::new(0.6, -0.2), is_flat, ..EditorCamera::default() };
            camera.frame(framing.bounds.iter().copied(), response.rect.aspect_ratio().into());
            (framing.graph.clone(), camera)
        });
        camera.navigate(ui, response);
        if response.dragged_by(PointerButton::Primary) {
            camera.orbit -= DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into()) * 0.01;
        }
        let drawn = world.drawn_at(framing.actor).filter(|_| !camera.is_flat);
        let actor = drawn.map_or(framing.origin, |(drawn, _)| drawn.translation.with_y(framing.origin.y));
        let lens = Lens { camera: EditorCamera { target: camera.target + actor, ..*camera }, rect: response.rect };
        Overlay { ui, lens, world }.paint_behind();
        graphics.paint(ui, "viewport", response.rect, world, Some(&lens.camera.viewpoint()));
        if response.hovered() {
            session.hint = "Drag to orbit; the wheel zooms. Select an entity to see the scene again.";
        }
    }
}
