use crate::asset::{Handle, SceneAsset};
use crate::{Action, Entity, Fields, Name};

/// Lays prefab blocks end to end along +x, without end, and moves a camera along them.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Terrain {
    /// The entity that travels. Detectors fire when its centre reaches them.
    pub camera: Option<Entity>,
    /// The entity whose Animator the detectors drive.
    pub actor: Option<Entity>,
    /// Moves the actor along with the camera.
    pub carry_actor: bool,
    /// How fast the camera travels.
    #[field(min = 0, max = 1_000_000, unit = "/s")]
    pub speed: f64,
    /// The theme to lay. Empty for the first.
    pub theme: Name,
    /// For each theme, its block prefabs in order.
    pub themes: Vec<(Name, Vec<Handle<SceneAsset>>)>,
}

impl Terrain {
    pub(crate) fn chosen_blocks(&self) -> Option<&[Handle<SceneAsset>]> {
        let chosen = self.themes.iter().find(|(name, _)| self.theme.is_empty() || *name == self.theme);
        chosen.map(|(_, blocks)| blocks.as_slice())
    }
}

/// Makes a prefab a block of terrain.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Block {
    /// From this entity's origin to where the next block begins.
    #[field(min = 1)]
    pub width: f64,
}

impl Default for Block {
    fn default() -> Self {
        Self { width: 1500.0 }
    }
}

/// In a block: fires when the camera's centre reaches it. Only the editor draws it.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Detector {
    /// The state that the actor plays. Empty for none.
    pub play: Name,
    /// The z that the actor takes, to pass in front of or behind scenery.
    pub z: f64,
    /// How long the actor takes to fade into the state.
    #[field(min = 0, unit = "s", precision = 2)]
    pub fade: f64,
    /// What else happens. An id is looked for in the block first, and then beside the Terrain.
    pub actions: Vec<Action>,
}
