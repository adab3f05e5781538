//! Wiring without code: what a state, a clip event or a detector does.

use crate::{Choice, Name, Value};
use serde::{Deserialize, Serialize};

/// Each `entity` is an id. Empty, it is the Animator's own entity, or for a detector the Terrain's actor.
#[derive(Clone, Debug, PartialEq, Choice, Serialize, Deserialize)]
#[allow(missing_docs, reason = "comments on fields would be shown in the inspector")]
#[serde(remote = "Self")]
pub enum Action {
    /// Sets a Number or Boolean variable.
    Set { entity: Name, variable: Name, value: Value },
    /// Fires a Trigger variable.
    Fire { entity: Name, trigger: Name },
    /// Sets a field such as `Sprite.color`.
    SetField { entity: Name, field: Name, value: Value },
    /// Switches the entity's Visibility on.
    Show { entity: Name },
    /// Switches the entity's Visibility off, which hides its children too.
    Hide { entity: Name },
    /// Makes an instance of a prefab where the entity is, as a root of the scene.
    Spawn { entity: Name, prefab: Name },
    /// Sends the host a `message` event.
    Tell { entity: Name, name: Name, value: Value },
    /// Sets a value of the store.
    Store { entity: Name, key: Name, value: Value },
    /// As [`World::play_sound`](crate::World::play_sound).
    PlaySound {
        entity: Name,
        sound: Name,
        #[field(default = 1.0, min = 0, max = 1, precision = 2)]
        volume: f64,
        loops: bool,
    },
    /// As [`World::stop_sound`](crate::World::stop_sound).
    StopSound { entity: Name, sound: Name },
    /// Has the player change to the scene of a bundle.
    GoTo { entity: Name, bundle: Name },
}

crate::part::read_only_with!(actions, Action);

impl Action {
    /// The id of the entity that it acts on, as it was written.
    pub fn entity(&self) -> &Name {
        let (Self::Set { entity, .. }
        | Self::Fire { entity, .. }
        | Self::SetField { entity, .. }
        | Self::Show { entity }
        | Self::Hide { entity }
        | Self::Spawn { entity, .. }
        | Self::PlaySound { entity, .. }
        | Self::StopSound { entity, .. }
        | Self::GoTo { entity, .. }
        | Self::Store { entity, .. }
        | Self::Tell { entity, .. }) = self;
        entity
    }

    /// Whether it leaves something changed that is part of the scene, and so counts for one who joins later.
    pub(crate) fn lasts(&self) -> bool {
        matches!(
            self,
            Self::Set { .. } | Self::Fire { .. } | Self::SetField { .. } | Self::Show { .. } | Self::Hide { .. }
        )
    }

    /// Visits each text that may be a path.
    pub fn for_each_path(&self, visit: &mut impl FnMut(&Name)) {
        match self {
            Self::Spawn { prefab: path, .. }
            | Self::PlaySound { sound: path, .. }
            | Self::StopSound { sound: path, .. } => visit(path),
            Self::SetField { value, .. } => value.for_each_text(visit),
            _ => {}
        }
    }
}
