use crate::Name;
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LayerDef {
    pub name: Name,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateDef {
    pub name: Name,
    /// A clip's path.
    pub motion: Option<Name>,
    pub speed: f64,
    pub repeat: Repeat,
}

impl Default for StateDef {
    fn default() -> Self {
        Self { name: Name::default(), motion: None, speed: 1.0, repeat: Repeat::Forever }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkDef {
    pub from: Name,
    pub to: Name,
    /// Empty for a link that needs no condition.
    pub when: String,
    pub at: Option<f64>,
    pub fade: f64,
    pub interruptible: bool,
}

impl Default for LinkDef {
    fn default() -> Self {
        Self {
            from: Name::default(),
            to: Name::default(),
            when: String::new(),
            at: None,
            fade: 0.0,
            interruptible: true,
        }
    }
}

impl GraphDef {
    /// One looping state for each clip of a model.
    pub fn of_clips(model_path: &str, clips: &[Name]) -> Self {
        let state = |name: &Name| StateDef {
            name: name.clone(),
            motion: Some(format!("{model_path}#{name}").into()),
            ..StateDef::default()
        };
        let layer = LayerDef { name: "Base".into(), states: clips.iter().map(state).collect(), ..LayerDef::default() };
        Self { variables: Vec::new(), layers: vec![layer] }
    }
}
