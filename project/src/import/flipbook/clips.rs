//! Clips that step through frames, for flipbooks and for Lottie files.

use crate::import::{Unusable, Warning, file_of};
use myrio_runtime::asset::{Asset, Clip, Interpolation, Key, Track};
use myrio_runtime::{Flicks, Name, Value, limits};
use rustc_hash::FxHashSet;

/// In all of a file's clips together.
const MOST_KEYS: usize = 1_000_000;
/// The name of the clip of every frame.
pub(in crate::import) const ALL: &str = "all";

pub(super) struct Sequence {
    pub name: String,
    pub frames: Vec<usize>,
}

fn too_long() -> Unusable {
    Unusable::limit(format!("its clips have more than {MOST_KEYS} frames together"))
}

/// A run of frames with a name, in Aseprite.
pub(super) struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub begins_backwards: bool,
    pub turns_round: bool,
    /// 0 is one seamless cycle.
    pub passes: usize,
}

impl Tag {
    pub fn sequences(tags: Vec<Self>, frame_count: usize) -> Result<Vec<Sequence>, Unusable> {
        let mut room = MOST_KEYS;
        tags.into_iter().map(|tag| tag.sequence(frame_count, &mut room)).collect()
    }

    fn sequence(self, frame_count: usize, room: &mut usize) -> Result<Sequence, Unusable> {
        let Self { name, first, last, .. } = self;
        if first > last || last >= frame_count {
            return Err(format!("tag \"{name}\" spans frames {first} to {last}, of {frame_count} frames").into());
        }
        let mut pass: Vec<_> = (first..=last).collect();
        let passes = if self.passes == 0 { 1 + usize::from(self.turns_round) } else { self.passes };
        *room = room.checked_sub(passes.saturating_mul(pass.len())).ok_or_else(too_long)?;
        self.begins_backwards.then(|| pass.reverse());
        let mut frames = pass.clone();
        for _ in 1..passes {
            // The frame at a turn shows once.
            self.turns_round.then(|| pass.reverse());
            frames.extend(&pass[usize::from(self.turns_round)..]);
        }
        if self.turns_round && self.passes == 0 && first < last {
            frames.pop();
        }
        Ok(Sequence { name, frames })
    }
}

pub(in crate::import) struct ClipList<'a> {
    path: &'a Name,
    component: &'static str,
    pub names: Vec<Name>,
    pub assets: Vec<(Name, Asset)>,
    taken: FxHashSet<String>,
    keys: usize,
}

impl<'a> ClipList<'a> {
    pub fn new(path: &'a Name, component: &'static str) -> Self {
        Self { path, component, names: Vec::new(), assets: Vec::new(), taken: FxHashSet::default(), keys: 0 }
    }

    /// `steps` are frames, each with the time at which it comes.
    pub fn add(
        &mut self,
        name: &str,
        length: Flicks,
        steps: impl Iterator<Item = (Flicks, usize)>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), Unusable> {
        let key = |time, value| Key { time, value, ease: None };
        let steps = steps.take(MOST_KEYS + 1).map(|(time, frame)| key(time, Value::Integer(frame as i64)));
        let keys: Vec<_> = steps.collect();
        self.keys += keys.len();
        if self.keys > MOST_KEYS {
            return Err(too_long());
        } else if self.names.len() == limits::STATES {
            return Err(Unusable::limit(format!("it has more than {} clips", limits::STATES)));
        }
        let track = |field: &str, keys| {
            let field = format!("{}.{field}", self.component).into();
            Track { entity: None, field, interpolation: Interpolation::Step, keys }
        };
        let tracks = vec![track("frame", keys), track("source", vec![key(Flicks::ZERO, self.path.clone().into())])];
        let name = self.free_name(name, warnings);
        let clip = Clip { length, tracks, ..Clip::default() };
        self.assets.push((format!("{}#{name}", file_of(self.path)).into(), clip.into()));
        self.names.push(name.into());
        Ok(())
    }

    fn free_name(&mut self, wanted: &str, warnings: &mut Vec<Warning>) -> String {
        // These would read as parts of a path.
        let wanted = wanted.trim().replace(['#', '/', '\\'], "_");
        let wanted = if wanted.is_empty() { "clip".to_owned() } else { wanted };
        let mut name = wanted.clone();
        while !self.taken.insert(name.clone()) {
            name = format!("{}_{}", name, self.names.len() + 1);
        }
        if name != wanted {
            warnings.push(("duplicate", format!("two clips are named \"{wanted}\"; the later one is \"{name}\"")));
        }
        name
    }
}
