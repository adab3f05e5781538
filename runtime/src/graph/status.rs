//! What an Animator is playing, for a host or a debugger to show.

use super::plan::{Motion, for_each_leaf};
use super::{Graph, Instance, LinkId};
use crate::{Flicks, Name};
use serde::{Deserialize, Serialize};

/// One clip that a state is playing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClipStatus {
    /// For a clip file with a `source`, that source.
    pub path: Name,
    /// The moment of the clip that shows.
    pub time: Flicks,
    /// Within its state.
    pub weight: f64,
}

/// A state that is playing, or fading out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateStatus {
    /// With the sub-graphs that it is in, as in `Jump/Land`.
    pub name: Name,
    /// Its share of its layer, from 0 to 1. It is below 1 during a fade.
    pub weight: f64,
    /// How far through its cycle, from 0 to 1.
    pub progress: f64,
    /// How long a cycle lasts at its present speed and blend. Infinite at speed 0.
    pub seconds: f64,
    /// Those that have any weight.
    pub clips: Vec<ClipStatus>,
}

/// What one layer of an Animator is playing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerStatus {
    /// The layer's index in the graph file.
    pub layer: usize,
    /// From 0 to 1, with the variable that multiplies it.
    pub weight: f64,
    /// The state that was entered last, even while it is still fading in.
    pub current: StateStatus,
    /// Oldest first.
    pub outgoing: Vec<StateStatus>,
    /// The link that led to the current state.
    pub link: Option<LinkId>,
    /// The links that `travel` has yet to take, in order.
    pub route: Vec<LinkId>,
}

impl Graph {
    /// Its layer and its index there. `None` for a link with a fault, which was left out.
    pub(super) fn find_link(&self, id: &LinkId) -> Option<(usize, usize)> {
        let layer = self.layers.iter().position(|layer| layer.index_in_file == id.layer)?;
        Some((layer, self.layers[layer].links.iter().position(|link| link.id == *id)?))
    }
}

impl Instance {
    pub fn status(&self, graph: &Graph, now: Flicks) -> Vec<LayerStatus> {
        let layers = self.layers.iter().zip(&graph.layers).enumerate().map(|(index, (machine, layer))| {
            let mut playing = Vec::new();
            machine.for_each_playing(layer, now, |playhead, spot, weight| {
                let (state, mut clips) = (&layer.states[playhead.state], Vec::new());
                for_each_leaf(state, playhead, spot, |motion, weight| {
                    if let Motion::Clip { clip, time, .. } = motion {
                        let clip = &graph.clips[clip];
                        let path = clip.window.as_ref().map_or(&clip.path, |(file, _)| file).clone();
                        clips.push(ClipStatus { path, time, weight });
                    }
                });
                let progress = playhead.mirror(state, spot.1) as f64 / state.tree.length.max(1) as f64;
                let (name, seconds) = (state.name.clone(), playhead.cycle_seconds(state));
                playing.push(StateStatus { name, weight, progress, seconds, clips });
            });
            let id = |link: usize| layer.links[link].id.clone();
            LayerStatus {
                layer: layer.index_in_file,
                weight: self.layer_weight(graph, index),
                current: playing.remove(0),
                outgoing: playing.into_iter().rev().collect(),
                link: machine.departures.last().and_then(|departure| departure.link).map(id),
                route: machine.route.iter().rev().copied().map(id).collect(),
            }
        });
        layers.collect()
    }
}
