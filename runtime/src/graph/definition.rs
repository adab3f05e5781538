//! A graph as it is authored. An empty name stands for none.

use super::FadeCurve;
use crate::{Action, Name};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// What a link's `from` says to leave any state.
pub const ANY_STATE: &str = "*";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GraphDef {
    pub variables: Vec<(Name, VariableDef)>,
    pub layers: Vec<LayerDef>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum VariableDef {
    Number(f64),
    Boolean(bool),
    /// Stays set for `buffer` seconds after it is fired.
    Trigger {
        buffer: f64,
    },
}

impl VariableDef {
    pub const DEFAULT_BUFFER: f64 = 0.15;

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
    #[default]
    Override,
    /// Adds how far each clip is from its own first frame.
    Additive,
    /// Adds how far each clip is from the rest pose.
    AdditiveFromRest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerDef {
    pub name: Name,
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
    pub states: Vec<StateDef>,
    pub links: Vec<LinkDef>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repeat {
    #[default]
    Forever,
    Times(u32),
}

/// What is taken out of a clip's root joint and given to the entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RootMotion {
    #[default]
    Off,
    Move,
    MoveAndTurn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SubGraph {
    Inline(MachineDef),
    /// The first layer of another graph.
    File(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateDef {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MotionDef {
    /// By its path.
    Clip(Name),
    Mix(Mix, Vec<MixPart>),
}

/// How a node of a blend tree weighs its parts. The names are variables.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mix {
    Blend1d { by: Name },
    Blend2d { x: Name, y: Name },
    Direct,
    Random,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

impl Default for MixPart {
    fn default() -> Self {
        Self { motion: None, at: DVec2::ZERO, weight: 1.0, weight_by: Name::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkDef {
    /// States, or [`ANY_STATE`] alone. One inside a sub-graph goes by a path such as `Jump/Land`.
    pub from: Vec<Name>,
    pub to: Name,
    /// Empty for a link that needs no condition.
    pub when: String,
    pub at: Option<f64>,
    pub fade: f64,
    pub curve: FadeCurve,
    /// Begins the fade early, so that it ends at `at`.
    pub end_with_clip: bool,
    /// The fraction of its clip at which the target begins.
    pub offset: f64,
    /// The target begins in phase with the state that is left, which keeps in step while it fades.
    pub sync: bool,
    pub interruptible: bool,
}

impl Default for LinkDef {
    fn default() -> Self {
        let (from, to, when, at, fade, curve, end_with_clip, offset, sync) = Default::default();
        Self { from, to, when, at, fade, curve, end_with_clip, offset, sync, interruptible: true }
    }
}

impl LinkDef {
    pub fn is_from_any(&self) -> bool {
        matches!(&self.from[..], [only] if &**only == ANY_STATE)
    }
}

impl Mix {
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
