//! How far along a Terrain its camera sees, and so how far from it blocks must be laid.

use super::blocks::Theme;
use super::course::Course;
use crate::components::{Camera, Fog};
use crate::{Entity, World};
use glam::{DAffine3, DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::{FRAC_PI_2, PI};

/// In screens: room for a camera that sways, and for art that clips and scripts move.
const SLACK: f64 = 0.25;
const LIVELY_SLACK: f64 = 1.0;
pub(super) const MOST_BLOCKS_EACH_WAY: f64 = 2000.0;

/// Distances are along the way, in the Terrain's units.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Sight {
    pub lens: Option<Entity>,
    /// The lens in the Terrain's space, were the camera's centre at 0.
    pose: DAffine3,
    /// What the rest was worked out from.
    pub optics: [f64; 4],
    /// From the camera's centre to the edges of the screen.
    pub behind: f64,
    pub ahead: f64,
    /// The same as `behind`, on the design screen.
    pub designed_behind: f64,
    /// A block is there from this far before its beginning, until this far past its end.
    pub lay_before: f64,
    pub keep_past: f64,
}

impl World {
    pub(super) fn sight_of(&self, terrain: Entity, camera: Option<Entity>, centre: DVec3) -> Sight {
        let lens = camera.and_then(|rig| self.descendants(rig).find(|entity| self.get::<Camera>(*entity).is_some()));
        let (_, rotation, eye) =
            self.world_from_local(lens.or(camera).unwrap_or(terrain)).to_scale_rotation_translation();
        let unscaled = DAffine3::from_rotation_translation(rotation.normalize(), eye);
        let pose = DAffine3::from_translation(-centre) * self.world_from_local(terrain).inverse() * unscaled;
        Sight { lens, pose: if pose.is_finite() { pose } else { DAffine3::IDENTITY }, ..Sight::default() }
    }

    fn lens(&self, sight: &Sight) -> Camera {
        sight.lens.and_then(|lens| self.get(lens)).copied().unwrap_or_else(|| self.screen_viewpoint().camera)
    }

    pub(super) fn optics(&self, sight: &Sight) -> [f64; 4] {
        let (lens, screen) = (self.lens(sight), self.visible_size());
        [lens.height_at(1.0), lens.far, screen.x, screen.y]
    }

    /// The nearest and farthest depths at which the lens may see any of the theme.
    fn depths(&self, sight: &Sight, theme: &Theme, along: DVec3) -> [f64; 2] {
        let (lens, lens_from_terrain) = (self.lens(sight), sight.pose.inverse());
        let slant = sight.pose.matrix3.z_axis.normalize_or_zero().dot(along).abs();
        if slant > 0.5 && !lens.is_orthographic() {
            let fogs = self.all::<Fog>().filter(|(_, fog)| fog.color.0[3] >= 1.0);
            return [0.0, fogs.map(|(_, fog)| fog.end).fold(lens.far, f64::min)];
        }
        let scenery = theme.blocks.iter().flat_map(|(_, plan)| plan.scenery.iter().map(|art| (art, plan.origin_aside)));
        let corners = scenery.flat_map(|(art, aside)| {
            [art.low, art.low.with_y(art.high.y), art.high.with_y(art.low.y), art.high].map(|corner| corner + aside)
        });
        let depth = |corner: DVec3| -lens_from_terrain.transform_point3(corner.reject_from_normalized(along)).z;
        let (near, far) = corners
            .chain([DVec3::ZERO])
            .map(depth)
            .fold((0.0, 0.0), |(near, far), depth| (depth.min(near), depth.max(far)));
        // A lens at a slant meets the far side further off than it is square to the way.
        let stretch = if slant > 1e-6 { 2.0 / (1.0 - slant * slant).max(0.05) } else { 1.0 };
        [if lens.is_orthographic() { near * stretch } else { 0.0 }, (far * stretch).min(lens.far)]
    }

    pub(super) fn measure_sight(&self, sight: Sight, theme: &Theme, course: Course) -> Sight {
        let (lens, along, depths) = (self.lens(&sight), course.along(), self.depths(&sight, theme, course.along()));
        let design = DVec2::new(self.settings().screen.0.into(), self.settings().screen.1.into());
        let edges = |screen: DVec2| {
            let corners = depths.into_iter().flat_map(|depth| {
                let half = screen * lens.height_at(depth) / design.y / 2.0;
                [half, -half, half.with_x(-half.x), half.with_y(-half.y)].map(|corner| corner.extend(-depth))
            });
            let distances = corners.map(|corner| sight.pose.transform_point3(corner).dot(along));
            distances.fold((0.0, 0.0), |(behind, ahead), distance| ((-distance).max(behind), distance.max(ahead)))
        };
        let (behind, ahead): (f64, f64) = edges(self.visible_size());
        // What an arc shows of itself is longer than the screen is wide.
        let stretch = if course.arc().is_some() { FRAC_PI_2 } else { 1.0 };
        let (mut lay_before, mut keep_past) = (ahead * stretch, behind * stretch);
        for (_, plan) in &theme.blocks {
            for art in &plan.scenery {
                let slack =
                    2.0 * behind.min(ahead) * if plan.is_lively && !art.is_backdrop { LIVELY_SLACK } else { SLACK };
                let ((anchor, factor), ends) = (art.parallax, [art.low.dot(along), art.high.dot(along)]);
                let (first, last) = (ends[0].min(ends[1]) - anchor - slack, ends[0].max(ends[1]) - anchor + slack);
                lay_before = lay_before.max((ahead * stretch - first) / factor - anchor);
                keep_past = keep_past.max((behind * stretch + last) / factor + anchor - plan.width);
            }
        }
        for marker in &theme.markers {
            let past_the_end =
                marker.slot.as_ref().map_or(0.0, |(_, slot)| slot.dot(along) - theme.blocks[marker.block].1.width);
            keep_past =
                keep_past.max(behind * stretch + past_the_end + behind.min(ahead) * f64::from(marker.slot.is_some()));
        }
        let average_width = theme.average_width();
        // Further round than this, blocks would lie on top of each other.
        let half_way_round =
            course.arc().map_or(f64::INFINITY, |(_, radius)| (PI * radius.abs() - average_width).max(0.0));
        let most = half_way_round.min(average_width * MOST_BLOCKS_EACH_WAY);
        let [behind, ahead, lay_before, keep_past] = [behind, ahead, lay_before, keep_past].map(|far| far.min(most));
        Sight {
            optics: self.optics(&sight),
            behind,
            ahead,
            designed_behind: edges(design).0,
            lay_before,
            keep_past,
            ..sight
        }
    }
}
