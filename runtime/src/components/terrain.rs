use crate::asset::{Handle, SceneAsset};
use crate::{Action, Choice, Entity, Fields, Name, Refusal, did_you_mean};
use serde::{Deserialize, Serialize};

/// The way that a [`Terrain`] travels, in its own space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Choice, Serialize, Deserialize)]
pub enum Heading {
    /// To the right, along +x.
    #[default]
    X,
    /// Into the screen, along -z.
    Z,
}

/// The arc onto which a [`Terrain`] carries its blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice, Serialize, Deserialize)]
pub enum Bend {
    /// None: blocks stay as they were built.
    #[default]
    Straight,
    /// Over a hill, or through a dip.
    Over {
        /// The way curves down, as over a small planet. Below 0 it curves up.
        #[field(default = 1000.0)]
        radius: f64,
    },
    /// Round a corner.
    Round {
        /// The way turns right. Below 0 it turns left.
        #[field(default = 1000.0)]
        radius: f64,
    },
}

/// Lays prefab blocks end to end, without end, and moves a camera along them.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Terrain {
    /// The entity that travels. Detectors fire when its centre reaches them.
    pub camera: Option<Entity>,
    /// How fast the camera travels.
    #[field(min = 0, max = 1_000_000, unit = "/s")]
    pub speed: f64,
    /// X travels to the right, along +x. Z travels into the screen, along -z.
    pub heading: Heading,
    /// Blocks are built straight, and each child of a block is carried onto the arc.
    pub bend: Bend,
    /// The entity whose Animator the detectors drive.
    #[field(group = "Actors")]
    pub actor: Option<Entity>,
    /// Moves the actor along with the camera.
    #[field(group = "Actors")]
    pub carry_actor: bool,
    /// Shows an actor only while it plays a detector's clip.
    #[field(group = "Actors")]
    pub hide_actor: bool,
    /// A second actor, which is shown only while it plays a detector's clip.
    #[field(group = "Actors")]
    pub friend: Option<Entity>,
    /// Whether a friend helps on this run. Conditions read it as `friend`.
    #[field(group = "Actors")]
    pub friend_help: bool,
    /// The theme to lay. Empty for the first.
    #[field(group = "Themes")]
    pub theme: Name,
    /// If no theme is set when play begins, one is picked at random.
    #[field(group = "Themes")]
    pub random_theme: bool,
    /// For each theme, its block prefabs in order.
    #[field(group = "Themes")]
    pub themes: Vec<(Name, Vec<Handle<SceneAsset>>)>,
    /// For each kind of scheduled item that takes a slot, its prefab. Other kinds go to the host.
    #[field(group = "Schedule")]
    pub items: Vec<(Name, Handle<SceneAsset>)>,
}

impl Terrain {
    pub(crate) fn chosen_blocks(&self) -> Option<&[Handle<SceneAsset>]> {
        let chosen = self.themes.iter().find(|(name, _)| self.theme.is_empty() || *name == self.theme);
        chosen.map(|(_, blocks)| blocks.as_slice())
    }

    /// A kind is known in any letter case, unless two differ only in that.
    pub(crate) fn prefab_for(&self, kind: &str) -> Option<Handle<SceneAsset>> {
        let alike = self.items.iter().filter(|(known, _)| known.trim().eq_ignore_ascii_case(kind.trim()));
        alike.min_by_key(|(known, _)| **known != *kind).map(|(_, prefab)| *prefab)
    }

    pub(crate) fn unknown_theme(&self, theme: &str) -> Refusal {
        let hint = did_you_mean(theme, self.themes.iter().map(|(name, _)| &**name));
        Refusal::new("bad-value", format!("there is no theme \"{theme}\"{hint}"))
    }

    pub(crate) fn choose_theme(&mut self, theme: &Name) -> Result<(), Refusal> {
        let is_known = self.themes.iter().any(|(name, _)| name == theme);
        self.theme = if is_known { theme.clone() } else { return Err(self.unknown_theme(theme)) };
        Ok(())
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

/// In a block: passes the camera slower or faster than the rest. It is where you put it when the camera is level with it.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Parallax {
    /// Below 1 it seems far away, and above 1 near. A strip joins up if it is the block's width times this.
    #[field(min = 0.05, max = 20, precision = 2)]
    pub factor: f64,
}

impl Default for Parallax {
    fn default() -> Self {
        Self { factor: 0.5 }
    }
}

/// Where a [`Detector`] puts the actor that it drives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Place {
    /// It is left where it is.
    #[default]
    Stay,
    /// At the detector.
    AtDetector,
    /// At the detector, less the place of the one that plays the same state in the first block.
    AsAuthored,
}

/// A further actor that a detector drives.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Cue {
    /// The id of an entity beside the Terrain. Empty for the Terrain's friend.
    pub actor: Name,
    /// The state that it plays. Empty for the detector's.
    pub play: Name,
    /// The z that it takes.
    pub z: f64,
    /// It is left alone unless this holds.
    pub when: Name,
    /// Until the clip ends, no other detector interrupts it.
    pub protect: bool,
}

/// In a block: fires when the camera's centre reaches it. Only the editor draws it.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Detector {
    /// The state that the actor plays. Empty for none.
    pub play: Name,
    /// The z that the actor takes, to pass in front of or behind scenery.
    pub z: f64,
    /// Leaves the z as it is, for a detector that only has actions, a slot or further actors.
    pub keep_z: bool,
    /// How long the actor takes to fade into the state.
    #[field(min = 0, unit = "s", precision = 2)]
    pub fade: f64,
    /// As authored is for a clip drawn from the first block's origin: the detector, less where its like is in that block.
    pub place: Place,
    /// It is skipped unless this holds. It can read the actor's variables, `round` (from 1) and `friend`.
    pub when: Name,
    /// Until the clip ends, no other detector interrupts it.
    pub protect: bool,
    /// Further actors to drive.
    pub others: Vec<Cue>,
    /// What else happens. An id is looked for in the block first, and then beside the Terrain.
    pub actions: Vec<Action>,
    /// The entity of this block at which a scheduled item shows.
    #[field(group = "Item slot")]
    pub slot: Option<Entity>,
    /// How long after the detector fires the item appears.
    #[field(min = 0, max = 86_400, unit = "s", precision = 2, group = "Item slot")]
    pub appear: f64,
    /// How long after the detector fires the item hides.
    #[field(min = 0, max = 86_400, unit = "s", precision = 2, group = "Item slot")]
    pub hide: f64,
}

impl Default for Detector {
    fn default() -> Self {
        let (play, place, when, others, actions) = Default::default();
        Self {
            play,
            z: 0.0,
            keep_z: false,
            fade: 0.0,
            place,
            when,
            protect: false,
            others,
            actions,
            slot: None,
            appear: 0.0,
            hide: 1.0,
        }
    }
}

impl Detector {
    /// The condition of a friend's cue.
    pub const WITH_FRIEND: &str = "friend && round == 1";
    /// The condition of a detector that would be in a friend's way.
    pub const WITHOUT_FRIEND: &str = "!friend || round > 1";
}
