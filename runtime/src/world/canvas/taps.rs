//! Presses and taps: who takes one, and what that sets off.

use crate::canvas::{Button, Draggable, Pointer, Tappable};
use crate::{Action, Entity, EventKind, Result, World, part};
use glam::DVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Press {
    button: Entity,
    /// Whether the pointer is still on it.
    is_over: bool,
}

impl World {
    /// Whether a Button or a Draggable is held. If not, a host need send no drags.
    pub fn follows_pointer(&self) -> bool {
        self.clock.canvas.press.is_some() || self.clock.canvas.drag.is_some()
    }

    pub(in crate::world) fn looks_pressed(&self, button: Entity) -> bool {
        self.clock.canvas.press.is_some_and(|press| press.is_over && press.button == button)
    }

    /// A press and a release at one instant, as [`crate::Input::Tap`] is.
    pub fn tap(&mut self, at: DVec2) -> Result<()> {
        self.point(Pointer::Press(at))?;
        self.point(Pointer::Release(at))
    }

    /// As [`crate::Input::Pointer`] does. A press that nothing takes is sent to every script, as a `tap` message.
    pub fn point(&mut self, pointer: Pointer) -> Result<()> {
        if let Pointer::Press(at) | Pointer::Drag(at) | Pointer::Release(at) = pointer
            && !at.is_finite()
        {
            return Err(format!("the pointer cannot be at ({}, {})", at.x, at.y).into());
        }
        self.follow_drag(pointer);
        // Without the press a Button has its usual size, so that it cannot shrink from under the finger.
        match (pointer, self.clock.canvas.press.take()) {
            (Pointer::Press(at), _) => match self.taker_at(at) {
                Some((taker, part)) => {
                    self.begin_drag(taker, at);
                    match self.get::<Button>(taker) {
                        Some(button) => {
                            self.clock.canvas.press = button.enabled.then_some(Press { button: taker, is_over: true })
                        }
                        None if self.is_tappable(taker) => self.take_tap(taker, part, at),
                        None => {}
                    }
                }
                None if self.visible_area().contains(at) => {
                    self.backstop().into_iter().for_each(|entity| self.begin_drag(entity, at));
                    self.send("tap", at)
                }
                None => {}
            },
            (Pointer::Drag(at), Some(Press { button, .. })) => {
                self.clock.canvas.press = Some(Press { button, is_over: self.part_of(button, at).is_some() });
            }
            (Pointer::Release(at), Some(Press { button, .. })) => {
                self.part_of(button, at).into_iter().for_each(|part| self.take_tap(button, part, at));
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a Tappable, a Button or a Draggable would take a press here.
    pub fn takes_press(&mut self, at: DVec2) -> bool {
        self.taker_at(at).is_some() || (self.backstop().is_some() && self.visible_area().contains(at))
    }

    fn is_tappable(&self, entity: Entity) -> bool {
        self.get::<Tappable>(entity).is_some_and(|tappable| tappable.enabled)
    }

    /// What is hit, if it belongs to this Button and that is still enabled.
    fn part_of(&mut self, button: Entity, at: DVec2) -> Option<Entity> {
        let (taker, part) = self.taker_at(at)?;
        (taker == button && self.get::<Button>(button)?.enabled).then_some(part)
    }

    /// The front entity that takes taps here, and the part of it that is hit.
    fn taker_at(&mut self, at: DVec2) -> Option<(Entity, Entity)> {
        if !part::taps() {
            return None;
        }
        self.tap_lists().map(drop).chain(self.all::<Draggable>().map(drop)).next()?;
        self.settle();
        self.refresh();
        let takes_taps = |entity: &Entity| {
            self.get::<Button>(*entity).is_some()
                || self.is_tappable(*entity)
                || self.get::<Draggable>(*entity).is_some_and(|draggable| draggable.enabled)
        };
        let taker_of = |part| self.tree.ancestry(Some(part)).find(takes_taps);
        let part = self.pick(at, &|part| taker_of(part).is_some())?;
        Some((taker_of(part)?, part))
    }

    /// Every list of tap actions, with its entity and the name of its component.
    pub(in crate::world) fn tap_lists(&self) -> impl Iterator<Item = (Entity, &'static str, &[Action])> {
        let buttons = self.all::<Button>().map(|(entity, button)| (entity, "Button", &button.on_tap[..]));
        buttons.chain(self.all::<Tappable>().map(|(entity, tappable)| (entity, "Tappable", &tappable.on_tap[..])))
    }

    fn take_tap(&mut self, taker: Entity, part: Entity, at: DVec2) {
        if !part::taps() {
            return;
        }
        self.emit(taker, EventKind::Tap, self.name(part).cloned().unwrap_or_default(), at.into());
        let lists = self.tap_lists().filter(|(entity, ..)| *entity == taker);
        for action in lists.flat_map(|(.., actions)| actions.to_vec()).collect::<Vec<_>>() {
            self.act(taker, self.target_of(&action, taker), &action);
        }
    }
}
