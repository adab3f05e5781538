use crate::{Flicks, Name, Value, pose::JointClip};
use serde::{Deserialize, Serialize};

/// Keyed fields, joint motion or both, with named events.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub length: Flicks,
    pub events: Vec<(Flicks, Name)>,
    pub tracks: Vec<Track>,
    pub joints: Option<JointClip>,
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
