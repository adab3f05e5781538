//! A state's clip or blend tree.

use super::Linker;
use crate::graph::linked::Origin;
use crate::graph::tree::{Leaf, Node, Tree};
use crate::graph::{Mix, MixPart, MotionDef, Repeat, RootMotion, StateDef};
use crate::{Fault, limits, part};
use glam::DVec2;

impl Linker<'_> {
    pub(super) fn tree(&mut self, state: &StateDef, motion: &MotionDef, origin: &Origin) -> Tree {
        let (mut tree, origin) = (Tree::default(), origin.then("motion"));
        let root = self.node(&mut tree, Some(motion), state.root_motion, &origin);
        tree.root = Some(root).filter(|root| !matches!(root, Node::Leaf(_)));
        if !tree.align(&self.graph.clips, state.repeat == Repeat::Forever) && part::checks() {
            let message = format!(
                "the clips of \"{}\" do not have the same markers in the same order, so whole cycles are kept in step instead",
                state.name
            );
            self.faults.push(Fault::warning("marker-mismatch", &origin.file, origin.place, message));
        }
        tree
    }

    fn node(&mut self, tree: &mut Tree, motion: Option<&MotionDef>, root_motion: RootMotion, origin: &Origin) -> Node {
        let clip = match motion {
            Some(MotionDef::Mix(..)) if !part::blends() => None,
            Some(MotionDef::Mix(..)) if self.blend_depth >= limits::NESTING => {
                self.refuse("limit", origin, format!("blends nest more than {} deep", limits::NESTING));
                None
            }
            Some(MotionDef::Mix(_, parts)) if parts.len() > limits::BLEND_PARTS => {
                self.refuse("limit", origin, format!("a blend has at most {} motions", limits::BLEND_PARTS));
                None
            }
            Some(MotionDef::Mix(_, parts)) if parts.is_empty() => {
                self.refuse("bad-value", origin, "a blend or a random choice needs at least one motion");
                None
            }
            Some(MotionDef::Mix(mix, parts)) => return self.mix(tree, mix, parts, root_motion, origin),
            Some(MotionDef::Clip(path)) => self.clip(path, root_motion, origin),
            None => None,
        };
        tree.leaves.push(Leaf { clip, ..Leaf::default() });
        Node::Leaf(tree.leaves.len() - 1)
    }

    fn mix(&mut self, tree: &mut Tree, mix: &Mix, parts: &[MixPart], root_motion: RootMotion, origin: &Origin) -> Node {
        let origins: Vec<_> = (0..parts.len()).map(|row| origin.then("motions").then(row)).collect();
        let placed = || parts.iter().zip(&origins);
        self.blend_depth += 1;
        let nodes =
            placed().map(|(part, here)| self.node(tree, part.motion.as_ref(), root_motion, &here.then("motion")));
        let nodes: Vec<_> = nodes.collect();
        self.blend_depth -= 1;
        match mix {
            Mix::Blend1d { by } => {
                let points = self.points(placed().map(|(part, here)| (part.at.with_y(0.0), here)));
                Node::Space { x: self.axis(by, origin, "by"), y: None, is_2d: false, points, parts: nodes }
            }
            Mix::Blend2d { x, y } => {
                let points = self.points(placed().map(|(part, here)| (part.at, here)));
                Node::Space {
                    x: self.axis(x, origin, "x"),
                    y: self.axis(y, origin, "y"),
                    is_2d: true,
                    points,
                    parts: nodes,
                }
            }
            Mix::Direct => Node::Direct(
                placed().map(|(part, here)| self.weight(part.weight, &part.weight_by, here)).zip(nodes).collect(),
            ),
            Mix::Random => {
                let mut odds = |(part, here): (&MixPart, &Origin)| {
                    let is_valid = part.weight > 0.0 && part.weight.is_finite();
                    if self.require(is_valid, here, "weight", "odds must be above 0") { part.weight } else { 1.0 }
                };
                tree.draws += 1;
                Node::Random { draw: tree.draws - 1, choices: placed().map(&mut odds).zip(nodes).collect() }
            }
        }
    }

    fn axis(&mut self, variable: &str, origin: &Origin, key: &str) -> Option<usize> {
        if variable.is_empty() {
            self.refuse("unknown-variable", origin, format!("the blend needs a variable for `{key}`"));
        }
        self.number_variable(variable, origin, key)
    }

    fn points<'b>(&mut self, places: impl Iterator<Item = (DVec2, &'b Origin)>) -> Vec<DVec2> {
        let mut points = Vec::new();
        for (point, origin) in places {
            let is_finite = self.require(point.is_finite(), origin, "at", "it is not finite");
            self.require(!points.contains(&point), origin, "at", "two motions of the blend are at the same place");
            points.push(if is_finite { point } else { DVec2::ZERO });
        }
        points
    }
}
