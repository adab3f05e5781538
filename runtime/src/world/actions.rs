//! Checking and running the actions of states, clip events, detectors and taps.

use super::fields::missing_entity;
use crate::asset::SceneAsset;
use crate::components::Transform;
use crate::graph::Origin;
use crate::{Action, Entity, EventKind, Fault, Refusal, Result, World, part};

impl World {
    /// The entity that an action of an Animator or a tap names.
    pub(super) fn target_of(&self, action: &Action, animator: Entity) -> Option<Entity> {
        if action.entity().is_empty() { Some(animator) } else { self.tree.by_id_near(animator, action.entity()) }
    }

    /// Those that graphs have set off at this instant.
    pub(super) fn run_actions(&mut self) {
        if self.animators.actions.is_empty() || !part::actions() {
            return;
        }
        self.settle();
        for (animator, actions) in std::mem::take(&mut self.animators.actions) {
            for action in actions.iter() {
                if self.contains(animator) {
                    self.act(animator, self.target_of(action, animator), action);
                }
            }
        }
    }

    /// A failure becomes an `error` event of `owner`.
    pub(super) fn act(&mut self, owner: Entity, target: Option<Entity>, action: &Action) {
        if !part::actions() {
            return;
        }
        let target = target.ok_or_else(|| missing_entity(action.entity()).into());
        if let Err(error) = target.and_then(|target| self.perform(target, action)) {
            self.emit_error(owner, "action-failed", error);
        }
    }

    fn perform(&mut self, target: Entity, action: &Action) -> Result<()> {
        match action {
            Action::Set { variable, value, .. } => self.set(target, variable, value.clone()),
            Action::Fire { trigger, .. } => self.fire(target, trigger),
            Action::SetField { field, value, .. } => self.set_field(target, field, value.clone()),
            Action::Show { .. } => self.set_visible(target, true),
            Action::Hide { .. } => self.set_visible(target, false),
            Action::Spawn { prefab, .. } => {
                let (place, spawned) = (self.world_from_local(target).translation, self.spawn(prefab, None)?);
                self.get_mut::<Transform>(spawned).into_iter().for_each(|transform| transform.position += place);
                Ok(())
            }
            Action::PlaySound { sound, volume, loops, .. } => self.play_sound(target, sound, *volume, *loops),
            Action::StopSound { sound, .. } => self.stop_sound(target, sound),
            Action::Store { key, value, .. } => self.set_stored(key, value.clone().with_integers()),
            Action::GoTo { bundle, .. } => self.go_to(target, bundle),
            Action::Tell { name, value, .. } => {
                self.emit(target, EventKind::Message, name.clone(), value.clone());
                Ok(())
            }
        }
    }

    /// Why an action would fail, were it run now.
    pub(super) fn check_action(&self, target: Option<Entity>, action: &Action) -> Result<(), Refusal> {
        let target = target.ok_or_else(|| missing_entity(action.entity()))?;
        match action {
            Action::Set { variable, value, .. } => self.playback(target)?.graph.accepts(variable, Some(value)),
            Action::Fire { trigger, .. } => self.playback(target)?.graph.accepts(trigger, None),
            Action::SetField { field, value, .. } => {
                self.conformed(target, self.registry().address(field)?, value.clone()).map(drop)
            }
            Action::Spawn { prefab, .. } => self.assets().load::<SceneAsset>(prefab).map(drop),
            Action::PlaySound { sound, volume, .. } => self.check_sound(sound, *volume).map(drop),
            Action::StopSound { sound, .. } => self.check_sound(sound, 0.0).map(drop),
            Action::GoTo { bundle, .. } => self.check_scene(bundle),
            Action::Tell { name, .. } if name.is_empty() => Err(Refusal::new("bad-value", "a message needs a name")),
            Action::Store { key, .. } if key.is_empty() => Err(Refusal::new("bad-value", "a stored value needs a key")),
            Action::Show { .. } | Action::Hide { .. } | Action::Tell { .. } | Action::Store { .. } => Ok(()),
        }
    }

    /// Checks the actions of every Animator and every tap, so that a mistake shows before they run.
    pub(super) fn check_actions(&mut self) {
        self.bind_animators();
        let mut faults = Vec::<Fault>::new();
        let mut check = |owner: Entity, origin: &Origin, actions: &[Action]| {
            let refusal = |(row, action)| Some((row, self.check_action(self.target_of(action, owner), action).err()?));
            let refusals = actions.iter().enumerate().filter_map(refusal);
            faults.extend(refusals.map(|(row, refusal)| origin.then(row).fault(refusal)));
        };
        for (animator, playback) in self.animators.playbacks.iter() {
            playback.graph.actions.iter().for_each(|(origin, actions)| check(animator, origin, actions));
        }
        for (entity, component, actions) in self.tap_lists() {
            self.component_origin(entity, component).inspect(|origin| check(entity, &origin.then("on_tap"), actions));
        }
        self.faults.extend(faults);
    }
}
