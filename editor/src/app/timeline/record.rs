//! Where a change to a field goes: into a key at the playhead, or into the scene.
//!
//! While the scene is posed, a field that the clip keys always gets a key, since its own value is not what is seen.
//! Recording does the same for every field that can be keyed.

use super::clip::{axis_names, numbers_mut, rounded};
use crate::app::session::Session;
use crate::app::words::tr;
use myrio_runtime::components::Transform;
use myrio_runtime::{Fields, Flicks, Name, Record, Value};

/// The paths below `path`, with their values.
fn parts_of(path: &str, value: &Value) -> Vec<(String, Value)> {
    match value {
        Value::Choice(_, members) | Value::Map(members) => {
            members.iter().map(|(name, member)| (format!("{path}.{name}"), member.clone())).collect()
        }
        _ => axis_names(value)
            .iter()
            .zip(value.axes())
            .map(|(name, axis)| (format!("{path}.{name}"), (*axis).into()))
            .collect(),
    }
}

impl Session {
    /// The open clip's tracks for a field, whole or in part.
    pub(super) fn rows_of_field(&self, id: &Name, path: &str) -> Vec<usize> {
        let found = self.timeline.open.as_ref().zip(self.live.world().registry().address(path).ok());
        found.map(|(open, address)| open.rows_of_field(id, address)).unwrap_or_default()
    }

    fn row_of(&self, id: &Name, path: &str) -> Option<usize> {
        self.timeline.open.as_ref()?.row_of(id, self.live.world().registry().address(path).ok()?)
    }

    pub(super) fn can_key(&self, path: &str) -> bool {
        self.timeline.posed.is_some() && self.live.world().registry().keyable(path).is_ok()
    }

    fn records(&self, id: &Name, path: &str) -> bool {
        self.can_key(path) && (self.timeline.is_recording || !self.rows_of_field(id, path).is_empty())
    }

    fn value_in_view(&self, id: &Name, path: &str) -> Option<Value> {
        let keyed = || self.timeline.open.as_ref()?.value_at(self.row_of(id, path)?, self.timeline.time());
        let world = self.shown_world();
        let is_whole = self.rows_of_field(id, path).len() == 1;
        keyed().filter(|_| is_whole).or_else(|| Some(world.with_names(world.field(world.find_by_id(id)?, path).ok()?)))
    }

    /// What the open clip gives a field at the playhead. `None` if the scene's own value is what is seen.
    pub fn posed_value(&self, id: &Name, component: &str, field: &str) -> Option<Value> {
        let path = self.timeline.posed.as_ref().map(|_| format!("{component}.{field}"))?;
        (!self.rows_of_field(id, &path).is_empty()).then(|| self.value_in_view(id, &path)).flatten()
    }

    pub fn key_or_set(&mut self, id: &Name, component: &str, field: &str, value: Value) {
        match format!("{component}.{field}") {
            path if self.records(id, &path) => self.key_field(id, &path, Some(value)),
            _ => _ = self.attempt(|session| session.edits().set_field(id, component, field, Some(value))),
        }
    }

    /// As [`Session::key_or_set`], for each field that differs from what is shown.
    pub fn set_transform(&mut self, id: &Name, transform: &Transform) {
        let get = |world: &myrio_runtime::World| world.get::<Transform>(world.find_by_id(id)?).copied();
        let Some((mut own, shown)) = get(self.live.world()).zip(get(self.shown_world())) else { return };
        let mut edits_scene = self.timeline.posed.is_none();
        for (index, field) in Transform::table().fields.iter().enumerate() {
            let (path, old, mut new) = (format!("Transform.{}", field.name), shown.get(index), transform.get(index));
            if !self.records(id, &path) {
                edits_scene |= new != own.get(index);
                own.set(index, new);
                continue;
            }
            let mut has_moved = false;
            for (axis, before) in new.axes_mut().iter_mut().zip(old.axes()) {
                // Angles come back within half a turn of 0, and keys would then turn the long way round.
                let turns = if &*field.name == "rotation" { ((before - *axis) / 360.0).round() } else { 0.0 };
                *axis = rounded(*axis + turns * 360.0, 4);
                has_moved |= *axis != rounded(*before, 4);
            }
            has_moved.then(|| self.key_field(id, &path, Some(new)));
        }
        if edits_scene {
            self.attempt(|session| session.edits().set_transform(id, &own));
        }
    }

    /// What a track says to mean this entity: nothing for the host, or else the shortest id that finds it, so that
    /// the clip serves every instance of a prefab.
    fn track_entity(&self, id: &Name) -> Option<Option<Name>> {
        let (world, host) = (self.live.world(), self.timeline_host()?);
        let entity = world.find_by_id(id)?;
        let mut ends = id.rmatch_indices('/').map(|(slash, _)| &id[slash + 1..]).chain([&**id]);
        if entity == host {
            Some(None)
        } else {
            ends.find(|end| world.find_near(host, end) == Some(entity)).map(|end| Some(end.into()))
        }
    }

    /// A field is keyed whole, unless it has tracks for its parts, or only its parts can flow from key to key.
    fn paths_to_key(&self, id: &Name, path: &str, old: &Value, new: Value) -> Vec<(String, Value)> {
        let (before, mut parts) = (parts_of(path, old), parts_of(path, &new));
        parts.retain(|(part, _)| self.can_key(part));
        let has_track = |path: &str| self.row_of(id, path).is_some();
        let is_in_parts = match (old, &new) {
            (Value::Choice(old, _), Value::Choice(new, _)) => old == new && !parts.is_empty(),
            _ => parts.iter().any(|(part, _)| has_track(part)),
        };
        if has_track(path) || !is_in_parts {
            return vec![(path.into(), new)];
        }
        let is_wanted = |part: &(String, Value)| has_track(&part.0) || !before.contains(part);
        if parts.iter().any(is_wanted) {
            parts.retain(is_wanted);
        }
        parts
    }

    /// Keys a field at the playhead: with `new`, or with what it shows.
    pub(super) fn key_field(&mut self, id: &Name, path: &str, new: Option<Value>) {
        self.timeline.pause();
        let Some((old, entity)) = self.value_in_view(id, path).zip(self.track_entity(id)) else {
            return self.warn(tr("This clip plays inside a prefab, and cannot key what is outside it"));
        };
        let (time, before) = (self.timeline.time(), [parts_of(path, &old), vec![(path.into(), old.clone())]].concat());
        for (path, value) in self.paths_to_key(id, path, &old, new.unwrap_or_else(|| old.clone())) {
            // A first key alone would hold all through the clip, and nothing would move.
            let first = before.iter().find(|(known, old)| *known == path && *old != value);
            let begin = self.timeline.open.as_ref().map_or(time, |open| open.cues.played().0);
            if let Some((_, old)) = first.filter(|_| time > begin && self.row_of(id, &path).is_none()) {
                self.set_key(entity.as_ref(), &path, begin, old.clone());
            }
            self.set_key(entity.as_ref(), &path, time, value);
        }
        self.sync();
    }

    /// Rounded, so that a value from between two keys stays readable in the file.
    pub(super) fn set_key(&mut self, entity: Option<&Name>, path: &str, time: Flicks, mut value: Value) {
        if !matches!(value, Value::Color(color) if myrio_runtime::Color::from_bytes(color.to_bytes()) == color) {
            numbers_mut(&mut value).iter_mut().for_each(|number| *number = rounded(*number, 6));
        }
        self.edit_keys(|edits| edits.set_key(entity, path, time, value));
    }
}
