//! Entities that ride on a joint of their parent's model.

use crate::components::{Attachment, Model};
use crate::pose::{Mixer, Pose};
use crate::{ComponentId, Entity, Fault, Refusal, Severity, World, did_you_mean};
use glam::{DAffine3, Mat4};

fn frame_of(joint: &Mat4) -> DAffine3 {
    DAffine3::from_mat4(joint.as_dmat4())
}

impl World {
    /// The parent that carries `entity`, the joint that it does so by, and its pose as of the latest step.
    fn carrier(&self, entity: Entity) -> Option<(Entity, usize, &Pose)> {
        let attachment = self.column_at::<Attachment>(ComponentId::ATTACHMENT)?.get(entity)?;
        let parent = self.parent(entity)?;
        let (model, pose) = self.pose(parent)?;
        Some((parent, model.rig.names().iter().position(|name| *name == attachment.joint)?, pose))
    }

    /// Of the joint that `entity` is attached to, in the pose that is drawn.
    pub(super) fn drawn_parent_from_joint(&self, entity: Entity) -> Option<DAffine3> {
        self.carrier(entity).map(|(_, joint, pose)| frame_of(&pose.joints[joint]))
    }

    /// The same at this very instant. The drawn pose is that of the last frame, which a script must not depend on.
    pub(super) fn parent_from_joint(&self, entity: Entity) -> Option<DAffine3> {
        let (parent, joint, rest) = self.carrier(entity)?;
        let present = self.body_of(parent, self.pose(parent)?.0).map(|(playback, body)| {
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
            let (severity, refusal) = match self.pose(parent) {
                Some((model, _)) => {
                    let hint = did_you_mean(joint, model.rig.names().iter().map(|name| &**name));
                    let message = format!("the parent's model has no joint \"{joint}\"{hint}");
                    (Severity::Error, Refusal::new("unknown-joint", message))
                }
                None if self.get::<Model>(parent).is_some() => return None,
                None => (Severity::Warning, self.require_component(parent, ComponentId::MODEL).err()?),
            };
            Some(Fault { severity, ..self.component_fault(entity, "Attachment", "joint", refusal)? })
        };
        let faults: Vec<_> = self.all::<Attachment>().filter_map(fault_of).collect();
        self.faults.extend(faults);
    }
}
