//! Entities that ride on a joint of their parent's model, or a bone of its skeleton.

use crate::components::{Attachment, Model};
use crate::pose::{Mixer, Pose};
use crate::skeleton::Skeleton;
use crate::{ComponentId, Entity, Fault, Name, Refusal, Severity, World, did_you_mean, part};
use glam::{Affine2, DAffine3, DVec3, Mat4};

fn frame_of(joint: &Mat4) -> DAffine3 {
    DAffine3::from_mat4(joint.as_dmat4())
}

fn frame_of_bone(bone: &Affine2) -> DAffine3 {
    let [x_axis, y_axis, origin] = bone.to_cols_array_2d().map(|[x, y]| DVec3::new(x.into(), y.into(), 0.0));
    DAffine3::from_cols(x_axis, y_axis, DVec3::Z, origin)
}

impl World {
    /// Of an entity's model, or else of its skeleton.
    pub fn joint_names(&self, entity: Entity) -> impl Iterator<Item = &Name> {
        let model = self.pose(entity).map(|(model, _)| model.rig.names());
        let bones = self.rig_of(entity).filter(|_| model.is_none()).into_iter().flat_map(|rig| &rig.bones);
        model.into_iter().flatten().chain(bones.map(|bone| &bone.name))
    }

    /// The parent that carries `entity`, and the joint that it does so by.
    fn carrier(&self, entity: Entity) -> Option<(Entity, usize)> {
        if !part::models() && !part::skeletons() {
            return None;
        }
        let parent = self.parent(entity)?;
        if let Some(slot) = self.get::<Skeleton>(parent).and_then(|wearer| wearer.slot_of(entity)) {
            return Some((parent, self.rig_of(parent)?.slots.iter().find(|known| known.name == *slot)?.bone as usize));
        }
        let attachment = self.column_at::<Attachment>(ComponentId::ATTACHMENT)?.get(entity)?;
        Some((parent, self.joint_names(parent).position(|name| *name == attachment.joint)?))
    }

    /// Those that are attached to a joint, or worn in a slot.
    pub(super) fn riders(&self) -> impl Iterator<Item = Entity> {
        let worn = self.all::<Skeleton>().flat_map(|(_, wearer)| wearer.children()).map(|(_, child)| child);
        self.all::<Attachment>().map(|(entity, _)| entity).chain(worn.filter(|child| self.contains(*child)))
    }

    /// Of the joint that `entity` is attached to, in the pose that is drawn.
    pub(super) fn drawn_parent_from_joint(&self, entity: Entity) -> Option<DAffine3> {
        self.carrier(entity).and_then(|(parent, joint)| self.drawn_joint(parent, joint))
    }

    /// The same at this very instant. The drawn pose is that of the last frame, which a script must not depend on.
    pub(super) fn parent_from_joint(&self, entity: Entity) -> Option<DAffine3> {
        self.carrier(entity).and_then(|(parent, joint)| self.present_joint(parent, joint))
    }

    /// As of the latest step, in the entity's own space. `joint` counts among [`World::joint_names`].
    pub fn drawn_joint(&self, entity: Entity, joint: usize) -> Option<DAffine3> {
        match self.pose(entity) {
            Some((_, pose)) => pose.joints.get(joint).map(frame_of),
            None => self.figure(entity)?.2.bones().get(joint).map(frame_of_bone),
        }
    }

    pub(super) fn present_joint(&self, parent: Entity, joint: usize) -> Option<DAffine3> {
        let Some((model, rest)) = self.pose(parent) else {
            return self.present_bone(parent, joint).as_ref().map(frame_of_bone);
        };
        if !part::models() {
            return None;
        }
        let present = self.body_of(parent, model).map(|(playback, body)| {
            let mut pose = Pose::default();
            playback.pose_body(body, self.clock.now, &mut Mixer::default(), &mut pose);
            pose
        });
        Some(frame_of(&present.as_ref().unwrap_or(rest).joints[joint]))
    }

    /// The space that an entity's Transform is in: its parent's, or that of the joint which it is attached to.
    pub fn world_from_parent(&self, entity: Entity) -> DAffine3 {
        let parent = self.parent(entity).map_or(DAffine3::IDENTITY, |parent| self.world_from_local(parent));
        let parent = self.parent_from_joint(entity).map_or(parent, |joint| parent * joint);
        let placement = self.placement(entity, super::canvas::Moment::Exact);
        placement.map_or(parent, |placement| parent * DAffine3::from_translation(placement.shift))
    }

    pub(super) fn check_attachments(&mut self) {
        let fault_of = |(entity, Attachment { joint }): (Entity, &Attachment)| {
            // The root of a prefab gets its parent where it is used.
            let parent = self.parent(entity).filter(|_| !joint.is_empty() && self.carrier(entity).is_none())?;
            let (severity, refusal) = match self.joint_names(parent).next() {
                Some(_) => {
                    let hint = did_you_mean(joint, self.joint_names(parent).map(|name| &**name));
                    let message = format!("the parent's model has no joint \"{joint}\"{hint}");
                    (Severity::Error, Refusal::new("unknown-joint", message))
                }
                None if self.get::<Model>(parent).is_some() || self.get::<Skeleton>(parent).is_some() => return None,
                None => (Severity::Warning, self.require_component(parent, ComponentId::MODEL).err()?),
            };
            Some(Fault { severity, ..self.component_fault(entity, "Attachment", "joint", refusal)? })
        };
        let faults: Vec<_> = self.all::<Attachment>().filter_map(fault_of).collect();
        self.faults.extend(faults);
    }
}
