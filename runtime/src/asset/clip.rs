use crate::{Action, Flicks, Name, Value, pose::JointClip};
use serde::{Deserialize, Serialize};

/// Keyed fields, joint motion or both, with named moments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// Of the whole clip, whatever its window.
    pub length: Flicks,
    /// A clip inside a model, which gives this one its length and its joints' motion.
    pub source: Option<Name>,
    /// The stretch of the source that plays. The times of keys, events, ranges and markers stay the source's.
    pub window: Option<(Flicks, Flicks)>,
    /// Each gives a `clip` event when play passes it.
    pub events: Vec<ClipEvent>,
    /// Each reports `begin` and `end`.
    pub ranges: Vec<(Flicks, Flicks, Name)>,
    /// Moments, such as footfalls, that are kept in step with those of the same names in other clips.
    pub markers: Vec<(Flicks, Name)>,
    /// One for each field that it keys.
    pub tracks: Vec<Track>,
    /// The baked motion of a clip that is inside a model.
    pub joints: Option<JointClip>,
}

/// A named moment of a clip, such as a footstep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClipEvent {
    /// From the start of the clip.
    pub time: Flicks,
    /// Becomes the name of the `clip` event.
    pub name: Name,
    /// Run at that instant.
    pub actions: Vec<Action>,
}

/// How a value goes from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    /// Holds until the next key.
    Step,
    /// At an even pace.
    #[default]
    Linear,
    /// For a track, eases in and out of each key. For a joint curve, a glTF cubic spline.
    Cubic,
}

/// The keys of one field of one entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// An id; `None` is the Animator's own entity.
    pub entity: Option<Name>,
    /// Such as `Transform.position.x`.
    pub field: Name,
    /// For keys without an ease of their own.
    pub interpolation: Interpolation,
    /// In order of time, or the track is refused.
    pub keys: Vec<Key>,
}

/// A field's value at one moment of a clip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    /// From the start of the clip.
    pub time: Flicks,
    /// Anything that conforms to the field's kind. An asset is its path.
    pub value: Value,
    /// `None` follows the track's interpolation.
    pub ease: Option<Ease>,
}

/// How a value leaves a key. `Auto` and `Bezier` also say how it arrives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ease {
    /// Holds until the next key.
    Step,
    /// At an even pace.
    Linear,
    /// Sets off slowly.
    EaseIn,
    /// Slows as it nears the next key.
    EaseOut,
    /// Slow at both ends.
    Smooth,
    /// Flows through the key, and never overshoots its neighbours.
    Auto,
    /// Arriving and leaving.
    Bezier(Box<[Tangent; 2]>),
}

/// Where a Bézier handle is, as seen from its key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tangent {
    /// Along the time axis. Below 0 for the handle that arrives.
    pub seconds: f64,
    /// For each number of the key's value.
    pub rise: [f64; 4],
}

impl Track {
    /// The key's own ease, or else the one that the track's interpolation stands for.
    pub fn ease_of<'a>(&self, key: &'a Key) -> &'a Ease {
        key.ease.as_ref().unwrap_or(match self.interpolation {
            Interpolation::Step => &Ease::Step,
            Interpolation::Linear => &Ease::Linear,
            Interpolation::Cubic => &Ease::Smooth,
        })
    }

    /// The keys from `begin` up to and including `end`, by their indices.
    pub fn between(&self, begin: Flicks, end: Flicks) -> std::ops::Range<usize> {
        let first = self.keys.partition_point(|key| key.time < begin);
        first..self.keys.partition_point(|key| key.time <= end).max(first)
    }

    /// Of two at one time, the one that holds from then on.
    pub fn key_at(&self, time: Flicks) -> Option<&Key> {
        self.keys[self.between(time, time)].last()
    }
}

impl Clip {
    /// The begin and end of what plays, which is never outside its length.
    pub fn played(&self) -> (Flicks, Flicks) {
        let fitting = self.window.map(|(begin, end)| (begin.max(Flicks::ZERO), end.min(self.length)));
        fitting.filter(|(begin, end)| begin < end).unwrap_or((Flicks::ZERO, self.length))
    }

    /// Visits each text that may be a path.
    pub fn for_each_path(&self, visit: &mut impl FnMut(&Name)) {
        self.source.iter().for_each(&mut *visit);
        self.tracks.iter().flat_map(|track| &track.keys).for_each(|key| key.value.for_each_text(visit));
        self.events.iter().flat_map(|event| &event.actions).for_each(|action| action.for_each_path(visit));
    }
}
