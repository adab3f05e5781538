//! What draws a dragged thing to the grid, or to the edges and middles of its neighbours.

use super::camera::Lens;
use super::overlay::{self, corners};
use crate::app::align::{Bounds, Edge};
use crate::app::selection::ancestry;
use crate::app::session::Session;
use egui::{Pos2, Rect};
use glam::{BVec3, DVec3};
use serde::{Deserialize, Serialize};

/// In points on the screen.
const REACH: f64 = 6.0;
/// With more, there would be an edge everywhere.
const MOST_NEIGHBOURS: usize = 16;
/// About so many boxes are gathered from a crowded scene.
const MOST_GATHERED: usize = 2000;
const EDGES: [Edge; 3] = [Edge::Low, Edge::Middle, Edge::High];

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Snapping {
    pub to_grid: bool,
    pub to_neighbours: bool,
    /// In the 3D view, and in the 2D view.
    pub steps: [f64; 2],
}

impl Default for Snapping {
    fn default() -> Self {
        Self { to_grid: false, to_neighbours: true, steps: [0.5, 10.0] }
    }
}

/// The boxes in sight, other than those of the selection. In a crowded scene, only those around the pointer.
pub struct Neighbours {
    boxes: Vec<Bounds>,
    /// Where the pointer can go before they must be gathered again.
    pub range: Rect,
}

pub type Guides = Vec<[DVec3; 2]>;

impl Neighbours {
    pub const NONE: Self = Self { boxes: Vec::new(), range: Rect::NOTHING };

    pub fn new(session: &Session, lens: &Lens, pointer: Pos2) -> Self {
        let world = session.shown_world();
        let stays =
            |entity| !ancestry(world, entity).filter_map(|entity| world.id(entity)).any(|id| session.is_selected(id));
        let share = (MOST_GATHERED as f32 / world.entity_count() as f32).sqrt();
        let around =
            if share < 1.0 { Rect::from_center_size(pointer, lens.rect.size() * share) } else { Rect::EVERYTHING };
        let art = lens.drawn_in(world, around.intersect(lens.rect)).into_iter().filter(|entity| stays(*entity));
        let art = art.filter_map(|entity| Bounds::around(corners(world, entity)?));
        let frames = overlay::screens(world)
            .into_iter()
            .filter(|(view, _)| view.camera.is_orthographic())
            .map(|(_, corners)| corners);
        let frames = frames.chain(overlay::blocks(world)).filter(|_| lens.camera.is_flat).filter_map(Bounds::around);
        Self { boxes: art.chain(frames).collect(), range: around.shrink2(lens.rect.size() * share.min(1.0) / 4.0) }
    }

    /// The shortest further move along each of `axes` that lines `moving` up with a neighbour, with lines to show it.
    fn pull(&self, moving: Bounds, axes: BVec3, reach: f64) -> (DVec3, Guides) {
        let gap =
            |other: &Bounds| (other.min - moving.max).max(moving.min - other.max).max(DVec3::ZERO).length_squared();
        let mut near = self.boxes.clone();
        if near.len() > MOST_NEIGHBOURS {
            near.select_nth_unstable_by(MOST_NEIGHBOURS, |one, other| gap(one).total_cmp(&gap(other)));
            near.truncate(MOST_NEIGHBOURS);
        }
        let (mut pull, mut guides) = (DVec3::ZERO, Guides::new());
        for axis in (0..3).filter(|axis| axes.test(*axis)) {
            let lines = near.iter().flat_map(|other| EDGES.map(|edge| (other, other.edge(edge)[axis])));
            let offers =
                lines.flat_map(|(other, line)| EDGES.map(|edge| (line - moving.edge(edge)[axis], line, other)));
            let best =
                offers.filter(|(by, ..)| by.abs() <= reach).min_by(|one, other| one.0.abs().total_cmp(&other.0.abs()));
            let Some((by, line, other)) = best else { continue };
            let (both, along) = (moving.union(*other), if axis == 0 { 1 + usize::from(axes.z) } else { 0 });
            let mut ends = [moving.min; 2];
            (pull[axis], ends[0][axis], ends[1][axis]) = (by, line, line);
            (ends[0][along], ends[1][along]) = (both.min[along], both.max[along]);
            guides.push(ends);
        }
        (pull, guides)
    }
}

/// How one drag snaps.
pub struct Magnet<'a> {
    pub snapping: Snapping,
    pub neighbours: &'a Neighbours,
    pub lens: Lens,
}

impl Magnet<'_> {
    /// Adjusts a move of `origin`, which carries `bounds` along. Without snapping it is rounded to about a pixel.
    pub fn adjust(&self, origin: DVec3, bounds: Bounds, moved: DVec3) -> (DVec3, Guides) {
        let pixel = self.lens.units_per_point(origin).abs();
        let (fine, Snapping { to_grid, to_neighbours, steps }) = (10f64.powf(pixel.log10().floor()), self.snapping);
        let (step, axes) = (
            if to_grid { steps[usize::from(self.lens.camera.is_flat)] } else { fine },
            moved.abs().cmpgt(DVec3::splat(fine * 1e-3)),
        );
        let moved = DVec3::select(axes, ((origin + moved) / step).round() * step - origin, DVec3::ZERO);
        let (pull, guides) = match to_neighbours && !to_grid {
            true => self.neighbours.pull(bounds.shifted(moved), axes, REACH * pixel),
            false => Default::default(),
        };
        (moved + pull, guides)
    }
}
