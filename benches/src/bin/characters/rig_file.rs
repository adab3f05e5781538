//! Reads a [`Rig`] from a glTF file.

use std::{fs, path::Path};

use gltf::{Gltf, Node, animation::util::ReadOutputs, buffer::Source};

use crate::{
    Result,
    rig::{Channel, Clip, Interpolation, Joint, Property, Rig},
};

pub struct RigFile {
    pub name: &'static str,
    /// Relative to the assets folder.
    pub path: &'static str,
    pub metres_per_unit: f32,
    /// The two clips that are blended.
    pub pair: [&'static str; 2],
    /// The clip that a layer plays on `upper_body` and the joints below it.
    pub gesture: &'static str,
    pub upper_body: &'static str,
}

impl RigFile {
    pub fn read(&'static self, assets: &Path) -> Result<Rig> {
        let path = assets.join(self.path);
        Ok(self.read_at(&path).map_err(|error| format!("{}: {error}", path.display()))?)
    }

    fn read_at(&'static self, path: &Path) -> Result<Rig> {
        let file = Gltf::open(path)?;
        let buffers = read_buffers(&file, path)?;
        let nodes: Vec<Node> = file.skins().next().ok_or("no skin")?.joints().collect();
        let joints = read_joints(&nodes)?;
        let clips = file.animations().map(|animation| read_clip(&animation, &nodes, &buffers));
        let mut clips = clips.collect::<Result<Vec<_>>>()?;
        clips.retain(|clip| clip.duration > 0.0);
        let names = || clips.iter().map(|clip| &clip.name).chain(joints.iter().map(|joint| &joint.name));
        let mut needed = self.pair.into_iter().chain([self.gesture, self.upper_body]);
        match needed.find(|needed| names().all(|name| name != needed)) {
            Some(missing) => Err(format!("no clip or joint is named {missing}").into()),
            None => Ok(Rig { file: self, path: path.to_owned(), joints, clips }),
        }
    }
}

fn read_buffers(file: &Gltf, path: &Path) -> Result<Vec<Vec<u8>>> {
    file.buffers()
        .map(|buffer| match buffer.source() {
            Source::Bin => Ok(file.blob.clone().ok_or("no binary chunk")?),
            Source::Uri(uri) => Ok(fs::read(path.with_file_name(uri)).map_err(|error| format!("{uri}: {error}"))?),
        })
        .collect()
}

fn read_joints(nodes: &[Node]) -> Result<Vec<Joint>> {
    let mut joints = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let name = node.name().ok_or("a joint has no name")?.to_owned();
        let parent = nodes[..index].iter().position(|other| other.children().any(|child| is_same(&child, node)));
        if index > 0 && parent.is_none() {
            return Err(format!("joint {name} does not follow its parent in the skin").into());
        }
        let (translation, rotation, scale) = node.transform().decomposed();
        joints.push(Joint { name, parent, translation, rotation, scale });
    }
    Ok(joints)
}

fn read_clip(animation: &gltf::Animation, nodes: &[Node], buffers: &[Vec<u8>]) -> Result<Clip> {
    let name = animation.name().ok_or("a clip has no name")?.to_owned();
    let channels = animation
        .channels()
        .map(|channel| read_channel(&channel, nodes, buffers))
        .collect::<Result<Vec<_>>>()
        .map_err(|error| format!("clip {name}: {error}"))?;
    let duration = channels.iter().flat_map(|channel| &channel.times).copied().fold(0.0, f32::max);
    Ok(Clip { name, duration, channels })
}

fn read_channel(channel: &gltf::animation::Channel, nodes: &[Node], buffers: &[Vec<u8>]) -> Result<Channel> {
    let target = channel.target().node();
    let joint = nodes.iter().position(|node| is_same(node, &target)).ok_or("a channel's target is not a joint")?;
    let interpolation = match channel.sampler().interpolation() {
        gltf::animation::Interpolation::Step => Interpolation::Step,
        gltf::animation::Interpolation::Linear => Interpolation::Linear,
        gltf::animation::Interpolation::CubicSpline => Interpolation::Cubic,
    };
    let reader = channel.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let times = reader.read_inputs().ok_or("a channel has no times")?.collect();
    let (property, values) = match reader.read_outputs().ok_or("a channel has no values")? {
        ReadOutputs::Translations(values) => (Property::Translation, values.flatten().collect()),
        ReadOutputs::Rotations(values) => (Property::Rotation, values.into_f32().flatten().collect()),
        ReadOutputs::Scales(values) => (Property::Scale, values.flatten().collect()),
        ReadOutputs::MorphTargetWeights(_) => return Err("morph targets are not part of this benchmark".into()),
    };
    Ok(Channel { joint, property, interpolation, times, values })
}

fn is_same(a: &Node, b: &Node) -> bool {
    a.index() == b.index()
}
