use crate::{Fields, Name, asset::Handle, graph::GraphDef};

/// Plays an animation graph on this entity's Model and on any keyed fields.
#[derive(Clone, Debug, Default, PartialEq, Fields)]
pub struct Animator {
    /// Without a graph, there is one looping state for each clip of the Model.
    pub graph: Handle<GraphDef>,
    /// The state to begin in. Empty for the graph's own start.
    pub start: Name,
}
