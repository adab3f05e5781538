//! Where Anchors and Follows put entities. It is worked out whenever it is asked for, and no field is written.

use crate::canvas::{Anchor, AnchorFrame, Area, Follow};
use crate::components::{Camera, Layer, Sprite, Transform};
use crate::draw::Viewpoint;
use crate::{Entity, Refusal, World, did_you_mean, part};
use glam::{DAffine3, DVec2, DVec3};
use std::cell::RefCell;

thread_local! {
    /// Placing only reads the world, so it has nowhere else to keep its lists of ancestors.
    static SPARE_LINES: RefCell<Vec<Vec<Entity>>> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::world) enum Moment {
    /// This very instant, as code sees it.
    Exact,
    /// With the latest poses, and the smoothing between ticks.
    Drawn,
}

/// Cameras obey neither component and a followed entity only its Anchors, so that nothing depends on itself.
#[derive(Clone, Copy, PartialEq)]
enum Obeying {
    Nothing,
    Anchors,
    Both,
}

#[derive(Clone, Copy, Default)]
pub(in crate::world) struct Placement {
    pub world_from_local: DAffine3,
    /// Added to its position.
    pub shift: DVec3,
    /// Added to its size.
    pub stretch: DVec2,
    /// What it follows is hidden, or behind the camera.
    pub is_lost: bool,
    /// How far Anchors have moved it and its ancestors, in the world.
    carried: DVec3,
    layer: i64,
}

impl World {
    /// `None` if neither it nor an ancestor has an Anchor or a Follow.
    pub(in crate::world) fn placement(&self, entity: Entity, moment: Moment) -> Option<Placement> {
        if !part::anchors() {
            return None;
        }
        let (anchors, follows) = (self.column::<Anchor>()?, self.column::<Follow>()?);
        let has_any = !(anchors.entities().is_empty() && follows.entities().is_empty());
        let is_placed = |above| anchors.get(above).is_some() || follows.get(above).is_some();
        (has_any && self.tree.ancestry(Some(entity)).any(is_placed))
            .then(|| self.place_line(entity, moment, Obeying::Both))
    }

    fn place_line(&self, entity: Entity, moment: Moment, obeying: Obeying) -> Placement {
        let mut line = SPARE_LINES.with_borrow_mut(Vec::pop).unwrap_or_default();
        line.extend(self.tree.ancestry(Some(entity)));
        let place = |above, entity| self.place_under(&above, entity, moment, obeying);
        let placement = line.drain(..).rfold(Placement::default(), place);
        SPARE_LINES.with_borrow_mut(|spare| spare.push(line));
        placement
    }

    fn place_under(&self, above: &Placement, entity: Entity, moment: Moment, obeying: Obeying) -> Placement {
        let (local, joint) = match moment {
            Moment::Exact => (self.get::<Transform>(entity).copied(), self.parent_from_joint(entity)),
            Moment::Drawn => (self.drawn_transform(entity), self.drawn_parent_from_joint(entity)),
        };
        let (local, parent) = (local.unwrap_or_default(), above.world_from_local * joint.unwrap_or_default());
        let mut own = Placement {
            world_from_local: parent * local.parent_from_local(),
            carried: above.carried,
            layer: self.layer_under(above.layer, entity),
            ..Placement::default()
        };
        if let Some(follow) = self.get::<Follow>(entity).filter(|_| obeying == Obeying::Both)
            && let Some(target) = follow.target.filter(|target| self.contains(*target))
        {
            let shift = self.follow_shift(follow, target, (&parent, local.position.z), own.layer, moment);
            (own.shift, own.is_lost) = (shift.unwrap_or_default(), shift.is_none() || !self.is_visible(target));
        } else if let Some(anchor) = self.get::<Anchor>(entity).filter(|_| obeying != Obeying::Nothing) {
            let response = match anchor.to {
                AnchorFrame::Parent { placed_for } => {
                    let (shift, growth) = anchor.response(self.parent_growth(entity, above.stretch, placed_for));
                    Some((shift.extend(0.0), growth / local.scale.truncate().abs()))
                }
                AnchorFrame::Screen => self.keep_to(self.visible_area(), anchor, &own, &parent, moment),
                AnchorFrame::SafeArea => self.keep_to(self.safe_area(), anchor, &own, &parent, moment),
            };
            let (shift, stretch) = response.filter(|(shift, _)| shift.is_finite()).unwrap_or_default();
            (own.shift, own.stretch) = (shift, if stretch.is_finite() { stretch } else { DVec2::ZERO });
            own.carried += parent.transform_vector3(own.shift);
        }
        own.world_from_local.translation += parent.transform_vector3(own.shift);
        own
    }

    fn layer_under(&self, above: i64, entity: Entity) -> i64 {
        self.get::<Layer>(entity).map_or(above, |layer| layer.number)
    }

    /// How far the corners of the parent's rectangle are from where they were designed.
    fn parent_growth(&self, entity: Entity, stretch: DVec2, placed_for: DVec2) -> Area {
        let stretched = Area::around(DVec2::ZERO, stretch);
        let Some(sprite) = self.parent(entity).and_then(|parent| self.get::<Sprite>(parent)) else { return stretched };
        let (first, second) = sprite.corners(self.assets());
        let gained =
            DVec2::select(placed_for.cmpgt(DVec2::ZERO), 1.0 - placed_for / (second - first).abs(), DVec2::ZERO);
        Area { low: stretched.low + first.min(second) * gained, high: stretched.high + first.max(second) * gained }
    }

    /// The shift and stretch that keep an entity to an area of the screen, whatever its ancestors keep to.
    fn keep_to(
        &self,
        area: Area,
        anchor: &Anchor,
        own: &Placement,
        parent: &DAffine3,
        moment: Moment,
    ) -> Option<(DVec3, DVec2)> {
        let (design, view) = (self.settings().design_size(), self.design_viewpoint(own.layer, moment)?);
        let (shift, growth) = anchor.response(Area { high: area.high - design, ..area });
        let unit = view.camera.height_at(view.depth_of(own.world_from_local.translation)) / design.y;
        let wanted = view.world_from_view.transform_vector3((shift * unit).extend(0.0));
        let axes = own.world_from_local.matrix3;
        let scale = DVec2::new(axes.x_axis.length(), axes.y_axis.length());
        Some((parent.inverse().transform_vector3(wanted - own.carried), growth * unit / scale))
    }

    /// Where the followed point appears on the plane at this z of the parent's space.
    fn follow_shift(
        &self,
        follow: &Follow,
        target: Entity,
        (parent, z): (&DAffine3, f64),
        layer: i64,
        moment: Moment,
    ) -> Option<DVec3> {
        let placed = self.place_line(target, moment, Obeying::Anchors);
        let joint = self.joint_position(target, &follow.joint, moment).unwrap_or_default();
        let point = placed.world_from_local.transform_point3(joint) + follow.offset;
        let across = self.design_viewpoint(placed.layer, moment)?.across(point)?;
        let (view, parent_from_world) = (self.design_viewpoint(layer, moment)?, parent.inverse());
        let (from_eye, along) = view.ray(across);
        let from = parent_from_world.transform_point3(view.world_from_view.translation + from_eye);
        let along = parent_from_world.transform_vector3(along);
        Some((from + along * (z - from.z) / along.z).with_z(0.0)).filter(|shift| shift.is_finite())
    }

    fn joint_position(&self, entity: Entity, name: &str, moment: Moment) -> Option<DVec3> {
        let joint = self.joint_names(entity).position(|known| !name.is_empty() && **known == *name)?;
        let frame =
            if moment == Moment::Exact { self.present_joint(entity, joint) } else { self.drawn_joint(entity, joint) };
        Some(frame?.translation)
    }

    /// How a layer is seen on the design screen: by its first visible camera, or as a scene without any is.
    fn design_viewpoint(&self, layer: i64, moment: Moment) -> Option<Viewpoint> {
        let cameras = || self.all::<Camera>().filter(|(entity, _)| self.is_visible(*entity));
        if cameras().next().is_none() {
            return Some(Viewpoint::of_design(self.settings().design_size()));
        }
        let placed =
            cameras().map(|(entity, camera)| (entity, camera, self.place_line(entity, moment, Obeying::Nothing)));
        let (_, camera, placed) =
            placed.filter(|(.., placed)| placed.layer == layer).min_by_key(|(entity, ..)| *entity)?;
        Some(Viewpoint::of_camera(*camera, &placed.world_from_local, layer))
    }

    fn exact_viewpoint_of(&self, entity: Entity) -> Option<(Viewpoint, DVec3)> {
        let placed = self.contains(entity).then(|| self.place_line(entity, Moment::Exact, Obeying::Both))?;
        Some((self.design_viewpoint(placed.layer, Moment::Exact)?, placed.world_from_local.translation))
    }

    /// Where an entity's origin is at this very instant, in design coordinates. `None` if no camera faces it.
    pub fn screen_point_of(&self, entity: Entity) -> Option<DVec2> {
        let ((view, point), design) = (self.exact_viewpoint_of(entity)?, self.settings().design_size());
        Some(self.visible_area().centre() + view.across(point)? * design.y)
    }

    /// The point of the world under `at` that is as far from the camera as the entity is.
    pub fn point_under(&self, entity: Entity, at: DVec2) -> Option<DVec3> {
        let (view, point) = self.exact_viewpoint_of(entity)?;
        let (from_eye, along) = view.ray((at - self.visible_area().centre()) / self.settings().design_size().y);
        Some(view.world_from_view.translation + from_eye + along * view.depth_of(point))
    }

    pub(in crate::world) fn check_follows(&mut self) {
        let fault_of = |(entity, Follow { target, joint, .. }): (Entity, &Follow)| {
            let target = target.filter(|_| !joint.is_empty())?;
            let message = self.joint_names(target).all(|name| name != joint).then(|| {
                let hint = did_you_mean(joint, self.joint_names(target).map(|name| &**name));
                format!("the target has no model or skeleton with a joint \"{joint}\"{hint}")
            })?;
            self.component_fault(entity, "Follow", "joint", Refusal::new("unknown-joint", message))
        };
        let faults: Vec<_> = self.all::<Follow>().filter_map(fault_of).collect();
        self.faults.extend(faults);
    }
}
