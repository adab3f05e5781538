//! A graph as it is authored. An empty name stands for none.

use super::FadeCurve;
use crate::{Action, Name};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// What a link's `from` says to leave any state.
pub const ANY_STATE: &str = "*";

/// An animation graph as its file has it. A world links it once for all the Animators that play it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GraphDef {
    /// By name, in file order.
    pub variables: Vec<(Name, VariableDef)>,
    /// From the bottom up: each is blended over those before it.
    pub layers: Vec<LayerDef>,
}

/// The type of a graph's variable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum VariableDef {
    /// With the value that it starts at.
    Number(f64),
    /// With the value that it starts at.
    Boolean(bool),
    /// Stays set for `buffer` seconds after it is fired.
    Trigger {
        /// In seconds. A link that takes the Trigger spends it sooner.
        buffer: f64,
    },
}

impl VariableDef {
    /// The seconds that a Trigger stays set, where its file does not say.
    pub const DEFAULT_BUFFER: f64 = 0.15;

    /// Its word in a graph file.
    pub fn label(self) -> &'static str {
        match self {
            Self::Number(_) => "Number",
            Self::Boolean(_) => "Boolean",
            Self::Trigger { .. } => "Trigger",
        }
    }
}

/// How a layer joins those below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LayerBlend {
    /// Takes their place, in proportion to its weight.
    #[default]
    Override,
    /// Adds how far each clip is from its own first frame.
    Additive,
    /// Adds how far each clip is from the rest pose.
    AdditiveFromRest,
}

/// One state machine of a graph, and how it joins the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct LayerDef {
    pub name: Name,
    /// From 0 to 1.
    pub weight: f64,
    /// A variable that multiplies the weight.
    pub weight_by: Name,
    pub blend: LayerBlend,
    /// A joint's weight holds for those under it too. Unless this is empty, the rest have none.
    pub mask: Vec<(Name, f64)>,
    pub machine: MachineDef,
}

impl Default for LayerDef {
    fn default() -> Self {
        let (name, weight_by, blend, mask, machine) = Default::default();
        Self { name, weight: 1.0, weight_by, blend, mask, machine }
    }
}

/// The states and links of a layer or of a sub-graph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MachineDef {
    /// Empty for the first state.
    pub start: Name,
    /// One that is a sub-graph holds more.
    pub states: Vec<StateDef>,
    /// Of several that are open at once, the order decides.
    pub links: Vec<LinkDef>,
}

/// How often a state plays its motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repeat {
    /// It loops until the state is left.
    #[default]
    Forever,
    /// After so many cycles it holds the last frame, and gives a `finished` event.
    Times(u32),
}

/// What is taken out of a clip's root joint and given to the entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RootMotion {
    /// Nothing: the joint moves as it was keyed.
    #[default]
    Off,
    /// Its travel.
    Move,
    /// Its travel and its turning.
    MoveAndTurn,
}

/// The states inside a state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum SubGraph {
    /// Written in the same file.
    Inline(MachineDef),
    /// The first layer of another graph.
    File(Name),
}

crate::part::read_only_with!(sub_graphs, SubGraph);

/// One state, which plays a motion or holds a sub-graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "plain data, whose names say the rest")]
pub struct StateDef {
    /// Unique among the states beside it.
    pub name: Name,
    pub motion: Option<MotionDef>,
    pub sub_graph: Option<SubGraph>,
    /// Below 0 it plays backwards.
    pub speed: f64,
    /// A variable that multiplies the speed.
    pub speed_by: Name,
    pub repeat: Repeat,
    pub root_motion: RootMotion,
    /// Tells the checker that the game plays it by name, so it needs no link.
    pub by_code: bool,
    pub on_enter: Vec<Action>,
    pub on_exit: Vec<Action>,
}

impl Default for StateDef {
    fn default() -> Self {
        let (name, motion, sub_graph, speed_by, repeat, root_motion, by_code, on_enter, on_exit) = Default::default();
        Self { name, motion, sub_graph, speed: 1.0, speed_by, repeat, root_motion, by_code, on_enter, on_exit }
    }
}

/// What a state plays: a clip, or a blend tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MotionDef {
    /// By its path.
    Clip(Name),
    /// A node of a blend tree, and the parts that it weighs.
    Mix(Mix, Vec<MixPart>),
}

/// How a node of a blend tree weighs its parts. The names are variables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Mix {
    /// Mixes the parts on either side of a value.
    Blend1d {
        /// The variable that is compared with each part's x.
        by: Name,
    },
    /// Mixes the parts around a point.
    Blend2d {
        /// The variable that gives the point's x.
        x: Name,
        /// The variable that gives the point's y.
        y: Name,
    },
    /// Each part has a weight of its own. The rest pose takes up what they leave of 1.
    Direct,
    /// One part plays, drawn by its odds on entry and as each later cycle begins.
    Random,
}

crate::part::read_only_with!(blends, Mix);

/// One input of a node of a blend tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct MixPart {
    /// `None` is the rest pose.
    pub motion: Option<MotionDef>,
    /// Its place in a 2D blend. A 1D blend reads only x.
    pub at: DVec2,
    /// Its share of a direct blend, or its odds in a random choice.
    pub weight: f64,
    /// In a direct blend, a variable that multiplies the weight.
    pub weight_by: Name,
}

crate::part::read_only_with!(blends, MixPart);

impl Default for MixPart {
    fn default() -> Self {
        Self { motion: None, at: DVec2::ZERO, weight: 1.0, weight_by: Name::default() }
    }
}

/// A transition between states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkDef {
    /// States, or [`ANY_STATE`] alone. One inside a sub-graph goes by a path such as `Jump/Land`.
    pub from: Vec<Name>,
    /// A state, which may be a sub-graph.
    pub to: Name,
    /// Empty for a link that needs no condition.
    pub when: String,
    /// The exit point, as a fraction of the cycle of the state that it leaves. `None` does not wait.
    pub at: Option<f64>,
    /// In seconds. At 0 it cuts.
    pub fade: f64,
    /// The shape of that fade.
    pub curve: FadeCurve,
    /// Begins the fade early, so that it ends at `at`.
    pub end_with_clip: bool,
    /// The fraction of its clip at which the target begins.
    pub offset: f64,
    /// The target begins in phase with the state that is left, which keeps in step while it fades.
    pub sync: bool,
    /// If not, no link is taken until its fade ends.
    pub interruptible: bool,
}

impl Default for LinkDef {
    fn default() -> Self {
        let (from, to, when, at, fade, curve, end_with_clip, offset, sync) = Default::default();
        Self { from, to, when, at, fade, curve, end_with_clip, offset, sync, interruptible: true }
    }
}

impl LinkDef {
    /// Whether its `from` is [`ANY_STATE`].
    pub fn is_from_any(&self) -> bool {
        matches!(&self.from[..], [only] if &**only == ANY_STATE)
    }
}

impl Mix {
    /// Its word in a graph file.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Blend1d { .. } => "Blend1d",
            Self::Blend2d { .. } => "Blend2d",
            Self::Direct => "Direct",
            Self::Random => "Random",
        }
    }
}

impl MotionDef {
    /// The paths of its clips, in file order.
    pub fn clips(&self) -> Vec<&Name> {
        match self {
            Self::Clip(path) => vec![path],
            Self::Mix(_, parts) => parts.iter().flat_map(|part| &part.motion).flat_map(Self::clips).collect(),
        }
    }
}

impl MachineDef {
    /// Its states and those of its inline sub-graphs, each with its path.
    pub fn all_states(&self) -> Vec<(Name, &StateDef)> {
        let mut found = Vec::new();
        for state in &self.states {
            found.push((state.name.clone(), state));
            if let Some(SubGraph::Inline(inner)) = &state.sub_graph {
                let inside = inner.all_states().into_iter();
                found.extend(inside.map(|(path, inner)| (format!("{}/{path}", state.name).into(), inner)));
            }
        }
        found
    }
}

impl GraphDef {
    /// One looping state for each clip of a model.
    pub fn of_clips(model_path: &str, clips: &[Name]) -> Self {
        // The flipbook made from an image is `image#`.
        Self::of_namesakes(&format!("{}#", model_path.trim_end_matches('#')), clips.iter())
    }

    /// The same for one rig of a skeleton file.
    pub fn of_rig(path: &str, file: &crate::asset::SkeletonAsset, rig: usize) -> Self {
        let names = file.rigs.get(rig).into_iter().flat_map(|rig| &rig.animations).map(|animation| &animation.name);
        Self::of_namesakes(&format!("{path}#{}", file.clip_prefix(rig)), names)
    }

    fn of_namesakes<'a>(prefix: &str, clips: impl Iterator<Item = &'a Name>) -> Self {
        let state = |name: &Name| StateDef {
            name: name.clone(),
            motion: Some(MotionDef::Clip(format!("{prefix}{name}").into())),
            ..StateDef::default()
        };
        let machine = MachineDef { states: clips.map(state).collect(), ..MachineDef::default() };
        Self { variables: Vec::new(), layers: vec![LayerDef { name: "Base".into(), machine, ..LayerDef::default() }] }
    }

    /// Those of every layer and its inline sub-graphs, each with its path in its layer.
    pub fn all_states(&self) -> impl Iterator<Item = (Name, &StateDef)> {
        self.layers.iter().flat_map(|layer| layer.machine.all_states())
    }

    /// Visits each text that may be a path.
    pub fn for_each_path(&self, visit: &mut impl FnMut(&Name)) {
        for (_, state) in self.all_states() {
            state.motion.iter().flat_map(MotionDef::clips).for_each(&mut *visit);
            state.on_enter.iter().chain(&state.on_exit).for_each(|action| action.for_each_path(visit));
            if let Some(SubGraph::File(path)) = &state.sub_graph {
                visit(path);
            }
        }
    }
}
