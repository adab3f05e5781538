//! A blend tree as nodes and wires, and back.

use egui::{Pos2, pos2};
use egui_snarl::{InPinId, NodeId, OutPinId, Snarl};
use glam::DVec2;
use myrio_runtime::Name;
use myrio_runtime::graph::{Mix, MixPart, MotionDef};

const COLUMN: f32 = 275.0;
const CLIP_HEIGHT: f32 = 50.0;

pub enum BlendNode {
    /// The state.
    Output,
    Clip(Name),
    /// Its parts hold no motions here; the wires give those.
    Mix(Mix, Vec<MixPart>),
}

/// What is wired to the state, and the trees that are wired to nothing.
pub type Trees = (Option<MotionDef>, Vec<MotionDef>);

pub struct Nodes {
    pub snarl: Snarl<BlendNode>,
    output: NodeId,
}

/// Beside the last part, where no other is.
pub fn next_place(parts: &[MixPart]) -> DVec2 {
    DVec2::new(parts.iter().map(|part| part.at.x + 1.0).reduce(f64::max).unwrap_or(0.0), 0.0)
}

pub fn source(snarl: &Snarl<BlendNode>, node: NodeId, input: usize) -> Option<NodeId> {
    snarl.in_pin(InPinId { node, input }).remotes.first().map(|pin| pin.node)
}

/// The node, the one that it feeds, and so on.
pub fn downstream(snarl: &Snarl<BlendNode>, node: NodeId) -> impl Iterator<Item = NodeId> {
    let fed = |node: &NodeId| snarl.out_pin(OutPinId { node: *node, output: 0 }).remotes.first().map(|pin| pin.node);
    std::iter::successors(Some(node), fed)
}

/// Each node feeds one input and each input has one node, so it stays a tree. The input after a blend's last
/// makes a new part.
pub fn connect(snarl: &mut Snarl<BlendNode>, from: NodeId, to: InPinId) {
    if downstream(snarl, to.node).any(|node| node == from) {
        return;
    }
    if let BlendNode::Mix(_, parts) = &mut snarl[to.node]
        && to.input == parts.len()
    {
        parts.push(MixPart { at: next_place(parts), ..MixPart::default() });
    }
    snarl.drop_outputs(OutPinId { node: from, output: 0 });
    snarl.drop_inputs(to);
    snarl.connect(OutPinId { node: from, output: 0 }, to);
}

/// The later parts move up, with their wires.
pub fn remove_part(snarl: &mut Snarl<BlendNode>, node: NodeId, index: usize) {
    let BlendNode::Mix(_, parts) = &mut snarl[node] else { return };
    parts.remove(index);
    for input in index..=parts.len() {
        let (next, pin) = (source(snarl, node, input + 1), InPinId { node, input });
        snarl.drop_inputs(pin);
        next.into_iter().for_each(|next| _ = snarl.connect(OutPinId { node: next, output: 0 }, pin));
    }
}

impl Nodes {
    pub fn new((motion, spare): &Trees) -> Self {
        let mut snarl = Snarl::new();
        let output = snarl.insert_node(Pos2::ZERO, BlendNode::Output);
        let mut nodes = Self { snarl, output };
        let root = motion.as_ref().map(|motion| nodes.insert(motion));
        root.into_iter().for_each(|root| connect(&mut nodes.snarl, root, InPinId { node: output, input: 0 }));
        spare.iter().for_each(|motion| _ = nodes.insert(motion));
        nodes.arrange();
        nodes
    }

    fn insert(&mut self, motion: &MotionDef) -> NodeId {
        let (mix, parts) = match motion {
            MotionDef::Clip(path) => return self.snarl.insert_node(Pos2::ZERO, BlendNode::Clip(path.clone())),
            MotionDef::Mix(mix, parts) => (mix, parts),
        };
        let bare =
            parts.iter().map(|part| MixPart { motion: None, weight_by: part.weight_by.clone(), ..*part }).collect();
        let node = self.snarl.insert_node(Pos2::ZERO, BlendNode::Mix(mix.clone(), bare));
        for (input, motion) in parts.iter().enumerate().filter_map(|(input, part)| Some((input, part.motion.as_ref()?)))
        {
            let from = self.insert(motion);
            connect(&mut self.snarl, from, InPinId { node, input });
        }
        node
    }

    fn motion(&self, node: NodeId) -> Option<MotionDef> {
        match &self.snarl[node] {
            BlendNode::Output => self.motion(source(&self.snarl, node, 0)?),
            BlendNode::Clip(path) => Some(MotionDef::Clip(path.clone())),
            BlendNode::Mix(mix, parts) => {
                let wired = |(input, part): (usize, &MixPart)| MixPart {
                    motion: source(&self.snarl, node, input).and_then(|from| self.motion(from)),
                    ..part.clone()
                };
                Some(MotionDef::Mix(mix.clone(), parts.iter().enumerate().map(wired).collect()))
            }
        }
    }

    fn loose_ends(&self) -> Vec<NodeId> {
        let is_loose = |node: &NodeId| self.snarl.out_pin(OutPinId { node: *node, output: 0 }).remotes.is_empty();
        self.snarl.node_ids().map(|(node, _)| node).filter(|node| *node != self.output).filter(is_loose).collect()
    }

    pub fn trees(&self) -> Trees {
        (self.motion(self.output), self.loose_ends().into_iter().filter_map(|node| self.motion(node)).collect())
    }

    /// The node that is wired to the state.
    pub fn root(&self) -> Option<NodeId> {
        source(&self.snarl, self.output, 0)
    }

    /// Returns the node. A state with nothing wired to it takes the first node that comes.
    pub fn add(&mut self, position: Option<Pos2>, content: BlendNode) -> NodeId {
        let node = self.snarl.insert_node(position.unwrap_or_default(), content);
        if self.root().is_none() {
            connect(&mut self.snarl, node, InPinId { node: self.output, input: 0 });
        }
        node
    }

    /// A part that loses its node goes too.
    pub fn remove(&mut self, node: NodeId) {
        if node != self.output && self.snarl.get_node(node).is_some() {
            let fed = self.snarl.out_pin(OutPinId { node, output: 0 }).remotes;
            self.snarl.remove_node(node);
            fed.into_iter().for_each(|pin| remove_part(&mut self.snarl, pin.node, pin.input));
        }
    }

    /// The state is at the right, and loose nodes are below.
    pub fn arrange(&mut self) {
        let mut top = self.place(self.output, 0.0, 0.0) + 30.0;
        for node in self.loose_ends() {
            top = self.place(node, -COLUMN, top);
        }
    }

    /// Returns the bottom of what it placed.
    fn place(&mut self, node: NodeId, x: f32, top: f32) -> f32 {
        let (inputs, height) = match &self.snarl[node] {
            BlendNode::Output => (1, CLIP_HEIGHT),
            BlendNode::Clip(_) => (0, CLIP_HEIGHT),
            BlendNode::Mix(_, parts) => (parts.len(), 90.0 + 26.0 * parts.len() as f32),
        };
        let sources: Vec<_> = (0..inputs).filter_map(|input| source(&self.snarl, node, input)).collect();
        let bottom = sources.into_iter().fold(top, |top, from| self.place(from, x - COLUMN, top)).max(top + height);
        self.snarl
            .get_node_info_mut(node)
            .into_iter()
            .for_each(|info| info.pos = pos2(x, (top + bottom - height) / 2.0));
        bottom
    }
}
