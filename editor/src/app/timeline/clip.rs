//! The open clip as of the latest edit, with its tracks matched to the scene's entities.

use crate::app::session::Session;
use crate::app::words::tr;
use myrio_project::ops::KeySet;
use myrio_runtime::asset::{Asset, Clip, Track};
use myrio_runtime::graph::Keys;
use myrio_runtime::{Address, Flicks, Name, Value};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

/// A clip without a source grows to hold its keys, up to a day.
const LATEST: Flicks = Flicks(Flicks::SECOND.0 * 86_400);

/// The tracks of one entity.
pub struct Group {
    /// In the open scene. `None` if it is not there.
    pub id: Option<Name>,
    pub label: String,
    pub rows: Vec<usize>,
    times: OnceCell<Vec<Flicks>>,
}

pub struct OpenClip {
    /// As graphs name it.
    pub path: Name,
    /// The same, unless that is in a model and a clip file stands for it.
    pub file: Name,
    pub cues: Clip,
    pub tracks: Rc<[Track]>,
    pub groups: Vec<Group>,
    /// By row. `None` for a field that is unknown or cannot be keyed.
    pub addresses: Vec<Option<Address>>,
    /// How long its source stands still at first.
    pub pause: Flicks,
    curves: Vec<OnceCell<Vec<Keys>>>,
}

impl Session {
    /// `tracks` are the clip's, if they are known not to have changed.
    pub(super) fn read_clip(&mut self, path: &Name, tracks: Option<Rc<[Track]>>) -> Option<OpenClip> {
        let file = self.playable(path);
        // A file that does not parse, or whose source is missing, stays open to show why.
        let is_there = self.project.failure(&file).is_some() || self.project.document(&file).is_some();
        let cues = self.cues_of(path).or_else(|| is_there.then(Clip::default))?;
        let pause = match cues.source.as_ref().map(|source| self.compiler.asset(&self.project, source)) {
            Some(Ok(Asset::Clip(source))) => source.joints.as_ref().and_then(|joints| joints.first_motion()),
            _ => None,
        };
        let world = self.live.world();
        let tracks = tracks.unwrap_or_else(|| self.project.tracks_of(&file, world.registry()).into());
        let host = self.timeline.host.as_ref().and_then(|id| world.find_by_id(id));
        let (mut groups, mut known) = (Vec::<Group>::new(), HashMap::new());
        for (row, track) in tracks.iter().enumerate() {
            let entity = host.and_then(|host| track.entity.as_ref().map_or(Some(host), |id| world.find_near(host, id)));
            let index = *known.entry(entity.ok_or(&track.entity)).or_insert(groups.len());
            if index == groups.len() {
                let label = match entity.and_then(|entity| world.name(entity)) {
                    Some(name) => name.to_string(),
                    None if track.entity.is_none() => tr("The Animator's entity").into(),
                    None => tr("An entity that is not here").into(),
                };
                let id = entity.and_then(|entity| world.id(entity)).cloned();
                groups.push(Group { id, label, rows: Vec::new(), times: OnceCell::new() });
            }
            groups[index].rows.push(row);
        }
        let address = |track: &Track| world.registry().keyable(&track.field).ok().map(|(address, _)| address);
        let (addresses, curves) = (tracks.iter().map(address).collect(), vec![OnceCell::new(); tracks.len()]);
        Some(OpenClip {
            path: path.clone(),
            file,
            cues,
            tracks,
            groups,
            addresses,
            pause: pause.unwrap_or_default(),
            curves,
        })
    }
}

impl OpenClip {
    pub fn played_seconds(&self) -> (f64, f64) {
        let (begin, end) = self.cues.played();
        (begin.seconds(), end.seconds())
    }

    /// The latest that a key can be.
    pub fn last_time(&self) -> Flicks {
        if self.cues.source.is_some() { self.cues.length } else { LATEST }
    }

    /// Its end, or its last key if that is later.
    pub fn extent(&self) -> Flicks {
        self.tracks.iter().filter_map(|track| Some(track.keys.last()?.time)).fold(self.cues.length, Flicks::max)
    }

    /// One for each of the track's numbers.
    pub fn curves(&self, row: usize) -> &[Keys] {
        self.curves[row].get_or_init(|| Keys::of_track(&self.tracks[row]))
    }

    /// How many numbers of a track flow between its keys. None do in one that holds text or a switch.
    pub fn axes(&self, row: usize) -> usize {
        match self.tracks[row].keys.first().map(|key| &key.value) {
            Some(Value::Number(_)) => 1,
            value => value.map_or(0, |value| value.axes().len()),
        }
    }

    pub fn value_at(&self, row: usize, time: Flicks) -> Option<Value> {
        let (mut value, curves) = (self.tracks[row].keys.first()?.value.clone(), self.curves(row));
        if let [only] = curves {
            return Some(only.at(time));
        }
        let highest = if matches!(value, Value::Color(_)) { Some(1.0) } else { None };
        for (axis, curve) in value.axes_mut().iter_mut().zip(curves) {
            let number = curve.at(time).as_number()?;
            *axis = highest.map_or(number, |highest| number.clamp(0.0, highest));
        }
        Some(value)
    }

    /// When any of a group's tracks has a key, in order.
    pub fn times_of(&self, group: usize) -> &[Flicks] {
        let group = &self.groups[group];
        group.times.get_or_init(|| {
            let keys = group.rows.iter().flat_map(|row| &self.tracks[*row].keys);
            let mut times: Vec<_> = keys.map(|key| key.time).collect();
            times.sort();
            times.dedup();
            times
        })
    }

    /// The keys of some rows from `begin` up to and including `end`.
    pub fn keys_in(&self, rows: impl IntoIterator<Item = usize>, begin: Flicks, end: Flicks) -> KeySet {
        let of_row = |row: usize| {
            let track = &self.tracks[row];
            track.keys[track.between(begin, end)].iter().map(move |key| (row, key.time))
        };
        rows.into_iter().flat_map(of_row).collect()
    }

    pub fn group_of(&self, row: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.rows.contains(&row))
    }

    /// The tracks that key a field of an entity, whole or in part.
    pub fn rows_of_field(&self, id: &Name, field: Address) -> Vec<usize> {
        let rows = self.groups.iter().filter(|group| group.id.as_ref() == Some(id)).flat_map(|group| &group.rows);
        let is_it = |known: Address| (known.component, known.field) == (field.component, field.field);
        rows.copied().filter(|row| self.addresses[*row].is_some_and(is_it)).collect()
    }

    /// The track that keys just this.
    pub fn row_of(&self, id: &Name, address: Address) -> Option<usize> {
        self.rows_of_field(id, address).into_iter().find(|row| self.addresses[*row] == Some(address))
    }
}

/// The times of the first and the last.
pub fn span_of(keys: &KeySet) -> Option<(Flicks, Flicks)> {
    let times = || keys.iter().map(|(_, time)| *time);
    times().min().zip(times().max())
}

/// The numbers in a value that a curve can show.
pub fn numbers_mut(value: &mut Value) -> &mut [f64] {
    match value {
        Value::Number(number) => std::slice::from_mut(number),
        other => other.axes_mut(),
    }
}

/// What the numbers of a vector or a colour are called in a path.
pub fn axis_names(value: &Value) -> &'static [&'static str] {
    let names = if matches!(value, Value::Color(_)) { &["r", "g", "b", "a"][..] } else { &["x", "y", "z"] };
    &names[..value.axes().len()]
}

pub fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals.abs());
    if decimals < 0 { (number / scale).round() * scale } else { (number * scale).round() / scale }
}
