//! Drags, swipes and keys.

use crate::canvas::{Draggable, Pointer};
use crate::{Entity, EventKind, Flicks, Name, Result, Value, World, limits, part};
use glam::DVec2;
use serde::{Deserialize, Serialize};

const LONGEST_SWIPE: Flicks = Flicks(Flicks::SECOND.0 / 2);
/// A pointer reports about once a frame, so a move seems to take at least this long.
const SHORTEST_SWIPE: Flicks = Flicks(Flicks::SECOND.0 / 60);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Drag {
    entity: Entity,
    from: DVec2,
    at: DVec2,
    /// When and where a swipe may have set out. `None` once there has been one.
    run_up: Option<(Flicks, DVec2)>,
}

impl World {
    /// The Draggable that takes what nothing else does. Of several, the last in the scene.
    pub(super) fn backstop(&self) -> Option<Entity> {
        if !part::taps() {
            return None;
        }
        let takes = |(entity, it): &(Entity, &Draggable)| it.enabled && it.anywhere && self.is_visible(*entity);
        self.all::<Draggable>().filter(takes).map(|(entity, _)| entity).max()
    }

    pub(super) fn begin_drag(&mut self, entity: Entity, at: DVec2) {
        if !part::taps() {
            return;
        }
        if self.get::<Draggable>(entity).is_some_and(|draggable| draggable.enabled) {
            let drag =
                *self.clock.canvas.drag.insert(Drag { entity, from: at, at, run_up: Some((self.clock.now, at)) });
            self.report_drag(drag, "begin");
        }
    }

    pub(super) fn follow_drag(&mut self, pointer: Pointer) {
        if !part::taps() {
            return;
        }
        let Some(mut drag) = self.clock.canvas.drag.take().filter(|drag| self.contains(drag.entity)) else { return };
        let reach = self.get::<Draggable>(drag.entity).filter(|it| it.enabled).map(|it| it.swipe_distance);
        let (Pointer::Drag(at) | Pointer::Release(at), Some(reach)) = (pointer, reach) else {
            return self.report_drag(drag, "cancel");
        };
        let (before, now) = (std::mem::replace(&mut drag.at, at), self.clock.now);
        (at != before).then(|| self.report_drag(drag, "move"));
        drag.run_up = drag.run_up.map(|run_up| if now - run_up.0 > LONGEST_SWIPE { (now, before) } else { run_up });
        if let Some((since, start)) = drag.run_up.take_if(|(_, start)| start.distance(at) >= reach) {
            let velocity = (at - start) / (now - since).max(SHORTEST_SWIPE).seconds();
            let direction = match velocity.x.abs() > velocity.y.abs() {
                true => ["left", "right"][usize::from(velocity.x > 0.0)],
                false => ["down", "up"][usize::from(velocity.y > 0.0)],
            };
            self.emit(drag.entity, EventKind::Swipe, direction.into(), velocity.into());
        }
        match pointer {
            Pointer::Drag(_) => self.clock.canvas.drag = Some(drag),
            _ => self.report_drag(drag, "end"),
        }
    }

    fn report_drag(&mut self, Drag { entity, from, at, .. }: Drag, phase: &str) {
        self.emit(entity, EventKind::Drag, phase.into(), Value::List(vec![at.into(), from.into()]));
    }

    /// The names of those that are down, in the order in which they were pressed.
    pub fn held_keys(&self) -> &[Name] {
        &self.clock.canvas.keys
    }

    /// As [`crate::Input::Key`] does. A key that is down already, or up already, changes nothing.
    pub fn set_key(&mut self, name: Name, is_down: bool) -> Result<()> {
        let keys = &mut self.clock.canvas.keys;
        match (keys.iter().position(|held| *held == name), is_down) {
            (None, true) if keys.len() >= limits::HELD_KEYS => {
                return Err(format!("{} keys are down already", keys.len()).into());
            }
            (None, true) => keys.push(name.clone()),
            (Some(row), false) => _ = keys.remove(row),
            _ => return Ok(()),
        }
        self.send(if is_down { "key" } else { "key_up" }, name);
        Ok(())
    }
}
