//! Edits to a clip's tracks and keys. A key that is not changed keeps its text.

use super::key_text::{key_node, put_in_clip, time_node, track_node};
use crate::{Document, Error, FileKind, Node, Project, Result, read};
use myrio_runtime::asset::{Ease, Key, Track};
use myrio_runtime::{Flicks, Kind, Name, Registry, Value, place};
use std::collections::BTreeSet;

/// Keys by their track's row and their time.
pub type KeySet = BTreeSet<(usize, Flicks)>;

/// Edits to one clip file. The registry has the project's scripts in it.
pub struct KeyEdits<'a> {
    /// Gets the edits, in its open undo step.
    pub project: &'a mut Project,
    /// Gives each track's field its kind.
    pub registry: &'a Registry,
    /// The clip file's path.
    pub file: &'a Name,
}

/// With its keys in order, and their values of the field's kind wherever they can be. Also returns whether every
/// key could be read.
fn read_track(node: &Node, registry: &Registry) -> (Track, bool) {
    let (mut track, faults) = read::one_track(node);
    if let Ok((_, kind)) = registry.keyable(&track.field) {
        for key in &mut track.keys {
            kind.conform(key.value.clone()).into_iter().for_each(|value| key.value = value);
        }
    }
    track.keys.sort_by_key(|key| key.time);
    (track, !faults.iter().any(|fault| fault.is_error()))
}

fn rows_of(keys: &KeySet) -> BTreeSet<usize> {
    keys.iter().map(|(row, _)| *row).collect()
}

impl Project {
    fn track_nodes(&self, clip: &str) -> &[Node] {
        self.document(clip).map_or(&[], |document| document.root().items_at("tracks"))
    }

    /// A clip's tracks, row for row as its file has them.
    pub fn tracks_of(&self, clip: &str, registry: &Registry) -> Vec<Track> {
        self.track_nodes(clip).iter().map(|node| read_track(node, registry).0).collect()
    }
}

impl KeyEdits<'_> {
    fn kind_of(&self, field: &str) -> Result<&Kind> {
        self.registry.keyable(field).map(|(_, kind)| kind).map_err(|refusal| Error::Refused(refusal.message))
    }

    fn track(&self, row: usize) -> Result<Track> {
        match self.project.track_nodes(self.file).get(row).map(|node| read_track(node, self.registry)) {
            Some((track, true)) => Ok(track),
            Some((Track { field, .. }, false)) => Err(Error::Refused(format!(
                "{}: the track of {field} has a mistake that editing it would lose; see Problems",
                self.file
            ))),
            None => Err(Error::Refused(format!("{} has no such track", self.file))),
        }
    }

    /// `keys` take the place of the `old` track's.
    fn write(&mut self, label: &str, row: usize, old: &Track, mut keys: Vec<Key>) {
        keys.sort_by_key(|key| key.time);
        let kind = self.kind_of(&old.field).unwrap_or(&Kind::Any);
        let mut written: Vec<_> = self.project.track_nodes(self.file)[row].items_at("keys").iter().collect();
        written.sort_by_key(|key| key.items().first().and_then(Node::number).map(Flicks::from_seconds));
        let node = |key: &Key| {
            let same = old.between(key.time, key.time).find(|index| old.keys[*index] == *key);
            same.map_or_else(|| key_node(key, kind), |index| written[index].clone())
        };
        let nodes = Node::List(keys.iter().map(node).collect());
        self.project.update(label, self.file, place!["tracks", row], |track| track.set("keys", Some(nodes)));
        let length = self.project.document(self.file).and_then(|document| document.root().get("length")?.number());
        let [old_last, last] = [&old.keys, &keys].map(|keys| keys.last().map(|key| key.time));
        if let Some(last) = last.filter(|last| Some(*last) > old_last && length.is_some_and(|end| last.seconds() > end))
        {
            self.project.update(label, self.file, place!["length"], |length| *length = time_node(last));
        }
    }

    /// The track is made if there is none.
    fn row_for(&mut self, label: &str, entity: Option<&Name>, field: &str) -> Result<usize> {
        let address = self.registry.address(field).ok();
        let is_it = |node: &Node| {
            node.text_at("entity") == entity
                && node.text_at("field").is_some_and(|known| self.registry.address(known).ok() == address)
        };
        let tracks = self.project.track_nodes(self.file);
        let (known, count) = (tracks.iter().position(is_it), tracks.len());
        if self.project.document(self.file).is_none() {
            return Err(Error::Refused(format!("{} cannot be edited", self.file)));
        } else if known.is_none() {
            self.project.update(label, self.file, place![], |root| {
                root.get("tracks").is_none().then(|| put_in_clip(root, "tracks", Some(Node::List(Vec::new()))));
                root.list_mut("tracks").push(track_node(entity, field, Vec::new()));
            });
        }
        Ok(known.unwrap_or(count))
    }

    /// Gives a field a value at a time. `entity` is as in a [`Track`]. A new key eases as the one before it does.
    pub fn set_key(&mut self, entity: Option<&Name>, field: &str, time: Flicks, value: Value) -> Result<()> {
        const LABEL: &str = "Set key";
        let value = self.kind_of(field)?.conform(value).map_err(|refusal| Error::Refused(refusal.message))?;
        let row = self.row_for(LABEL, entity, field)?;
        let old = self.track(row)?;
        let (mut keys, here) = (old.keys.clone(), old.between(time, time));
        if let Some(key) = keys[here.clone()].last_mut() {
            key.value = value;
        } else {
            let flows = matches!(value, Value::Number(_)) || !value.axes().is_empty();
            let ease = match keys.get(here.start.saturating_sub(1)).map(|neighbour| &neighbour.ease) {
                None | Some(Some(Ease::Bezier(_))) => flows.then_some(Ease::Auto),
                Some(ease) => ease.clone(),
            };
            keys.push(Key { time, value, ease });
        }
        self.write(LABEL, row, &old, keys);
        Ok(())
    }

    /// `change` is given each key with its row. One that lands on another key replaces it. Returns where they are now.
    pub fn change(&mut self, label: &str, chosen: &KeySet, change: impl Fn(usize, &mut Key)) -> Result<KeySet> {
        let tracks = rows_of(chosen).into_iter().map(|row| Ok((row, self.track(row)?)));
        let mut changed = KeySet::new();
        for (row, old) in tracks.collect::<Result<Vec<_>>>()? {
            let (picked, mut kept): (Vec<_>, Vec<_>) =
                old.keys.iter().cloned().partition(|key| chosen.contains(&(row, key.time)));
            let (mut moved, mut previous) = (Vec::new(), None);
            for mut key in picked {
                // Two keys that shared a time make a jump, and go on sharing it.
                let is_twin = previous.replace(key.time) == Some(key.time);
                change(row, &mut key);
                key.time = key.time.max(Flicks::ZERO);
                if changed.insert((row, key.time)) || is_twin {
                    moved.push(key);
                }
            }
            kept.retain(|key| !changed.contains(&(row, key.time)));
            self.write(label, row, &old, [kept, moved].concat());
        }
        Ok(changed)
    }

    /// A track goes with its last key.
    pub fn delete(&mut self, chosen: &KeySet) -> Result<()> {
        const LABEL: &str = "Delete keys";
        let tracks = rows_of(chosen).into_iter().map(|row| Ok((row, self.track(row)?)));
        let mut emptied = BTreeSet::new();
        for (row, old) in tracks.collect::<Result<Vec<_>>>()? {
            let kept: Vec<_> = old.keys.iter().filter(|key| !chosen.contains(&(row, key.time))).cloned().collect();
            emptied.extend(kept.is_empty().then_some(row));
            self.write(LABEL, row, &old, kept);
        }
        self.remove_tracks(&emptied);
        Ok(())
    }

    /// By their rows.
    pub fn remove_tracks(&mut self, doomed: &BTreeSet<usize>) {
        if doomed.is_empty() {
            return;
        }
        self.project.update("Remove track", self.file, place![], |root| {
            let kept = root.items_at("tracks").iter().enumerate().filter(|(row, _)| !doomed.contains(row));
            let kept: Vec<_> = kept.map(|(_, track)| track.clone()).collect();
            root.set("tracks", (!kept.is_empty()).then_some(Node::List(kept)));
        });
    }

    /// The text of a clip file with just these keys, the first of them at time 0.
    pub fn copy(&self, chosen: &KeySet) -> Option<String> {
        let first = chosen.iter().map(|(_, time)| *time).min()?;
        let copy = |row: usize| {
            let track = self.track(row).ok()?;
            let kind = self.kind_of(&track.field).unwrap_or(&Kind::Any);
            let keys = track.keys.iter().filter(|key| chosen.contains(&(row, key.time))).map(|key| {
                // The track that it is pasted into may have another default.
                let ease = Some(track.ease_of(key).clone());
                key_node(&Key { time: key.time - first, value: key.value.clone(), ease }, kind)
            });
            Some(track_node(track.entity.as_ref(), &track.field, keys.collect()))
        };
        let tracks = Node::List(rows_of(chosen).into_iter().filter_map(copy).collect());
        Some(Document::new(FileKind::Clip, [("tracks", tracks)]).text())
    }

    /// Puts copied keys on the tracks of the same entities and fields, from `time` on. Returns them.
    pub fn paste(&mut self, text: &str, time: Flicks) -> Result<KeySet> {
        const LABEL: &str = "Paste keys";
        let document = Document::parse(&Name::default(), FileKind::Clip, text.as_bytes()).ok();
        let nodes = document.iter().flat_map(|document| document.root().items_at("tracks"));
        let tracks = nodes.map(|node| read_track(node, self.registry).0);
        let tracks: Vec<_> = tracks.filter(|track| !track.keys.is_empty()).collect();
        if tracks.is_empty() {
            return Err(Error::Refused("the clipboard holds no keys".into()));
        }
        tracks.iter().try_for_each(|track| self.kind_of(&track.field).map(drop))?;
        let mut pasted = KeySet::new();
        for copied in &tracks {
            let row = self.row_for(LABEL, copied.entity.as_ref(), &copied.field)?;
            let old = self.track(row)?;
            let arriving = copied.keys.iter().map(|key| {
                let plain = Key { time: key.time + time, value: key.value.clone(), ease: None };
                Key { ease: Some(copied.ease_of(key)).filter(|ease| *ease != old.ease_of(&plain)).cloned(), ..plain }
            });
            let arriving: Vec<_> = arriving.collect();
            pasted.extend(arriving.iter().map(|key| (row, key.time)));
            let kept = old.keys.iter().filter(|key| !pasted.contains(&(row, key.time))).cloned();
            self.write(LABEL, row, &old, kept.chain(arriving).collect());
        }
        Ok(pasted)
    }
}
