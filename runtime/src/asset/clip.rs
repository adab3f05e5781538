use crate::{Action, Flicks, Name, Value, pose::JointClip};
use serde::{Deserialize, Serialize};

/// Keyed fields, joint motion or both, with named moments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub length: Flicks,
    /// A clip inside a model, which gives this one its length and its joints' motion.
    pub source: Option<Name>,
    pub events: Vec<ClipEvent>,
    /// Each reports `begin` and `end`.
    pub ranges: Vec<(Flicks, Flicks, Name)>,
    /// Moments, such as footfalls, that are kept in step with those of the same names in other clips.
    pub markers: Vec<(Flicks, Name)>,
    pub tracks: Vec<Track>,
    pub joints: Option<JointClip>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClipEvent {
    pub time: Flicks,
    pub name: Name,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    Step,
    #[default]
    Linear,
    /// For a track, eases in and out of each key. For a joint curve, a glTF cubic spline.
    Cubic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// An id; `None` is the Animator's own entity.
    pub entity: Option<Name>,
    /// Such as `Transform.position.x`.
    pub field: Name,
    pub interpolation: Interpolation,
    pub keys: Vec<(Flicks, Value)>,
}

impl Clip {
    /// Visits each text that may be a path.
    pub fn for_each_path(&self, visit: &mut impl FnMut(&Name)) {
        self.source.iter().for_each(&mut *visit);
        self.tracks.iter().flat_map(|track| &track.keys).for_each(|(_, value)| value.for_each_text(visit));
        self.events.iter().flat_map(|event| &event.actions).for_each(|action| action.for_each_path(visit));
    }
}
