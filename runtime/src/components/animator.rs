use crate::asset::{Clip, Handle, ModelAsset};
use crate::{Entity, Fields, Name, graph::GraphDef};

/// Plays an animation graph on this entity's Model or 2D art, and on any keyed fields.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Animator {
    /// Without a graph, there is one looping state for each clip of the entity's art.
    pub graph: Handle<GraphDef>,
    /// The state to begin in. Empty for the graph's own start.
    pub start: Name,
    /// More entities whose Models or Skeletons play in step. Each uses its own clip of the same name, if it has one.
    pub models: Vec<Option<Entity>>,
    /// A model whose clips replace the graph's clips of the same names.
    pub clips_from: Handle<ModelAsset>,
    /// For a clip of the graph, by its name or path, the clip to play instead.
    pub clips: Vec<(Name, Handle<Clip>)>,
    /// For a variable of the graph, the key of the store whose value it takes, at the start and at each change.
    pub stored: Vec<(Name, Name)>,
}
