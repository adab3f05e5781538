//! Picks the nodes that must be joints: those that skins or clips name, and those between them.
//! The rest never move, and are folded into fixed matrices.

use super::{Result, lookup};
use crate::import::allowance::Allowance;
use glam::{Mat4, Quat, Vec3};
use gltf::json;
use myrio_runtime::asset::Bone;
use myrio_runtime::pose::{Joint, Parent, Rig};
use std::{collections::BTreeSet, ops::Range};

/// Counted once for each node that shows them.
const MOST_PARTS: u64 = 1_000_000;

pub(super) struct Skeleton {
    pub rig: Rig,
    /// The nodes of the scene that is shown.
    pub shown: Vec<usize>,
    /// By node.
    pub morphs: Vec<Range<usize>>,
    /// By node: the nearest joint at or above it, and its matrix in that joint's space or else the model's.
    frames: Vec<(Option<u32>, Mat4)>,
}

fn transform(node: &json::Node) -> (Vec3, Quat, Vec3) {
    if let Some(matrix) = node.matrix {
        let (scale, rotation, translation) = Mat4::from_cols_array(&matrix).to_scale_rotation_translation();
        // One that flattens an axis has no rotation to find.
        return (scale, if rotation.is_finite() { rotation } else { Quat::IDENTITY }, translation);
    }
    let rotation =
        node.rotation.map_or(glam::Vec4::W, |rotation| glam::Vec4::from(rotation.0).normalize_or(glam::Vec4::W));
    (
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

fn matrix(node: &json::Node) -> Mat4 {
    let (scale, rotation, translation) = transform(node);
    node.matrix.map_or_else(
        || Mat4::from_scale_rotation_translation(scale, rotation, translation),
        |matrix| Mat4::from_cols_array(&matrix),
    )
}

/// Level by level, so that neighbouring joints seldom wait for each other's matrices.
fn breadth_first(root: &json::Root, mut order: Vec<usize>) -> Vec<usize> {
    let mut next = 0;
    while let Some(&node) = order.get(next) {
        order.extend(root.nodes[node].children.iter().flatten().map(|child| child.value()));
        next += 1;
    }
    order
}

/// `order`, but with the branches that hardly any clip moves at the end. Joints are stored in blocks, and a block
/// that stands still costs a clip no keys.
fn still_last(root: &json::Root, parents: &[Option<usize>], order: &[usize]) -> Vec<usize> {
    const ONE_CLIP_IN: usize = 10;
    let mut clips_moving = vec![0; order.len()];
    for animation in &root.animations {
        // Exporters give a channel that stands still a key at each end.
        let moves = |channel: &&json::animation::Channel| {
            let sampler = animation.samplers.get(channel.sampler.value());
            sampler.and_then(|sampler| root.accessors.get(sampler.input.value())).is_some_and(|times| times.count.0 > 2)
        };
        let moved: BTreeSet<_> =
            animation.channels.iter().filter(moves).map(|channel| channel.target.node.value()).collect();
        moved.into_iter().for_each(|node| clips_moving[node] += 1);
    }
    for &node in order.iter().rev() {
        parents[node]
            .into_iter()
            .for_each(|parent| clips_moving[parent] = clips_moving[parent].max(clips_moving[node]));
    }
    let mut order = order.to_vec();
    order.sort_by_key(|node| clips_moving[*node] * ONE_CLIP_IN < root.animations.len());
    order
}

fn parents(root: &json::Root) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; root.nodes.len()];
    for (index, node) in root.nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            lookup(&root.nodes, child, "node")?;
            if parents[child.value()].replace(index).is_some() {
                return Err(format!("node {child} has two parents").into());
            }
        }
    }
    Ok(parents)
}

fn morph_weights(root: &json::Root, node: &json::Node) -> Result<Vec<f32>> {
    let Some(mesh) = node.mesh.map(|mesh| lookup(&root.meshes, mesh, "mesh")).transpose()? else {
        return Ok(Vec::new());
    };
    let mut weights = node.weights.as_ref().or(mesh.weights.as_ref()).cloned().unwrap_or_default();
    weights.resize(
        mesh.primitives.iter().filter_map(|primitive| primitive.targets.as_ref()).map(Vec::len).max().unwrap_or(0),
        0.0,
    );
    Ok(weights)
}

fn check_nodes(root: &json::Root) -> Result<()> {
    let parts_of = |mesh: &json::Mesh| -> usize {
        let with_targets = mesh.primitives.iter().map(|primitive| 1 + primitive.targets.as_ref().map_or(0, Vec::len));
        with_targets.sum::<usize>().max(mesh.weights.as_ref().map_or(0, Vec::len))
    };
    let parts: Vec<_> = root.meshes.iter().map(parts_of).collect();
    let mut allowed = Allowance::of(MOST_PARTS, "primitives and morph targets, counted for each node that shows them");
    for (index, node) in root.nodes.iter().enumerate() {
        allowed.spend(node.mesh.and_then(|mesh| parts.get(mesh.value()).copied()).unwrap_or(0))?;
        if !matrix(node).is_finite() || !morph_weights(root, node)?.iter().all(|weight| weight.is_finite()) {
            return Err(format!("node {index} has a number that is out of range").into());
        }
    }
    Ok(())
}

impl Skeleton {
    pub fn read(root: &json::Root) -> Result<Self> {
        check_nodes(root)?;
        let parents = parents(root)?;
        let tops: Vec<_> = (0..root.nodes.len()).filter(|node| parents[*node].is_none()).collect();
        let order = breadth_first(root, tops.clone());
        if order.len() != root.nodes.len() {
            return Err("its nodes are their own ancestors".into());
        }
        let scene = root.scene.map(|scene| lookup(&root.scenes, scene, "scene")).transpose()?.or(root.scenes.first());
        let listed: Option<BTreeSet<_>> = scene.map(|scene| scene.nodes.iter().map(|node| node.value()).collect());
        let is_listed = |top: &usize| listed.as_ref().is_none_or(|listed| listed.contains(top));
        let shown = breadth_first(root, tops.into_iter().filter(is_listed).collect());

        let mut is_named = vec![false; order.len()];
        let animated =
            root.animations.iter().flat_map(|animation| &animation.channels).map(|channel| channel.target.node);
        for node in root.skins.iter().flat_map(|skin| skin.joints.iter().copied()).chain(animated) {
            lookup(&root.nodes, node, "node")?;
            is_named[node.value()] = true;
        }
        let mut leads_to_named = is_named.clone();
        for &node in order.iter().rev() {
            parents[node].into_iter().for_each(|parent| leads_to_named[parent] |= leads_to_named[node]);
        }

        let (mut joints, mut anchors, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        let (mut frames, mut morphs) = (vec![(None, Mat4::IDENTITY); order.len()], vec![0..0; order.len()]);
        for index in still_last(root, &parents, &order) {
            let node = &root.nodes[index];
            let (above, frame) = parents[index].map_or((None, Mat4::IDENTITY), |parent| frames[parent]);
            frames[index] = if is_named[index] || (above.is_some() && leads_to_named[index]) {
                anchors.extend(above.is_none().then_some(frame));
                let parent = above.map_or_else(|| Parent::Anchor(anchors.len() as u32 - 1), Parent::Joint);
                let name = node.name.clone().unwrap_or_else(|| format!("node {index}")).into();
                let (scale, rotation, translation) = transform(node);
                joints.push(Joint { name, parent, translation, rotation, scale });
                (Some(joints.len() as u32 - 1), Mat4::IDENTITY)
            } else {
                (above, frame * matrix(node))
            };
        }
        for index in order {
            let first = weights.len();
            weights.extend(morph_weights(root, &root.nodes[index])?);
            morphs[index] = first..weights.len();
        }
        Ok(Self { rig: Rig::new(&joints, anchors, &weights)?, shown, morphs, frames })
    }

    /// For a node that a clip or skin names.
    pub fn joint(&self, node: usize) -> usize {
        self.frames[node].0.unwrap_or_default() as usize
    }

    pub fn bone(&self, node: usize, node_from_mesh: Mat4) -> Bone {
        let (joint, joint_from_node) = self.frames[node];
        Bone { joint, joint_from_mesh: joint_from_node * node_from_mesh, bounds: None }
    }
}
