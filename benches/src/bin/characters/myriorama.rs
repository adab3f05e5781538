//! Myriorama: a prefab for each pair of clips, whose graph is halfway through a very long fade between them.

use std::time::Duration;

use myrio_project::import;
use myrio_runtime::{
    Bundle, Entity, Flicks, Name, Registry, World,
    asset::{self, Asset, ComponentDef, EntityDef, SceneAsset},
    glam::{DVec2, Vec4},
    graph::{GraphDef, LayerBlend, LayerDef, LinkDef, MachineDef, Mix, MixPart, MotionDef, StateDef, VariableDef},
    pose::{self, Curve, JointClip, Target},
};

use crate::{
    Result,
    job::{CHARACTERS, Contender, Job, Kind, LEAD_IN, Layer, WEIGHTS, cpu_time_of},
    rig::{Channel, Clip, Interpolation, Property, seconds},
};

const SCENE: &str = "empty.scene.ron";

pub struct Myriorama {
    world: World,
    characters: Vec<Entity>,
    /// For each of the rig's joints, its index in a pose.
    joints: Vec<usize>,
    clip_bytes: usize,
}

impl Myriorama {
    pub fn new(job: &Job, threads: usize) -> Result<Self> {
        let (art, _warnings) = import::lone_file(&job.rig.path)?;
        let Some((model_path, Asset::Model(model))) = art.first().cloned() else { return Err("no model".into()) };
        let index_of = |wanted: &str| model.rig.names().iter().position(|name| **name == *wanted);
        let joints = job.rig.joints.iter().map(|joint| index_of(&joint.name));
        let joints = joints.collect::<Option<Vec<_>>>().ok_or("a joint is missing")?;

        let mut bundle = Bundle { assets: art.into_iter().collect(), ..Bundle::default() };
        let paths: Vec<Name> = job.rig.clips.iter().map(|clip| format!("{model_path}#{}", clip.name).into()).collect();
        let mut clip_bytes = 0;
        for (clip, path) in job.rig.clips.iter().zip(&paths) {
            if !bundle.assets.contains_key(path) {
                bundle.assets.insert(path.clone(), bake(clip, &model.rig, &joints)?.into());
            }
            if let Asset::Clip(clip) = &bundle.assets[path] {
                clip_bytes += clip.joints.as_ref().map_or(0, JointClip::bytes);
            }
        }
        bundle.settings.start = SCENE.into();
        bundle.assets.insert(SCENE.into(), SceneAsset::default().into());
        for &pair in &job.pairs {
            let graph = format!("{}.graph.ron", pair[0]);
            bundle.assets.insert(prefab_path(pair).into(), build_prefab(&model_path, &graph).into());
            bundle.assets.insert(graph.into(), build_graph(job, pair, &paths).into());
        }

        let mut world = World::new(&bundle, &Registry::new())?;
        world.set_threads(threads);
        let characters = spawn_characters(job, &mut world)?;
        Ok(Self { world, characters, joints, clip_bytes })
    }
}

impl Contender for Myriorama {
    fn name(&self) -> &str {
        "Myriorama"
    }

    fn play(&mut self, steps: &[i64]) -> Duration {
        cpu_time_of(steps, |step| _ = self.world.step(Flicks(step)))
    }

    fn joint_positions(&mut self, character: usize) -> Vec<[f32; 3]> {
        let (_, pose) = self.world.pose(self.characters[character]).expect("the prefab has a Model");
        self.joints.iter().map(|joint| pose.joints[*joint].w_axis.truncate().to_array()).collect()
    }

    fn clip_bytes(&self) -> Option<usize> {
        Some(self.clip_bytes)
    }
}

/// For a clip that is not in the file, what the importer would do with it.
fn bake(clip: &Clip, rig: &pose::Rig, joints: &[usize]) -> Result<asset::Clip> {
    let vector = |numbers: &[f32]| Vec4::from_array(std::array::from_fn(|axis| *numbers.get(axis).unwrap_or(&0.0)));
    let curve = |channel: &Channel| Curve {
        target: match channel.property {
            Property::Translation => Target::Translation(joints[channel.joint]),
            Property::Rotation => Target::Rotation(joints[channel.joint]),
            Property::Scale => Target::Scale(joints[channel.joint]),
        },
        interpolation: match channel.interpolation {
            Interpolation::Step => asset::Interpolation::Step,
            Interpolation::Linear => asset::Interpolation::Linear,
            Interpolation::Cubic => asset::Interpolation::Cubic,
        },
        times: channel.times.iter().copied().map(Flicks::from_art_seconds).collect(),
        values: channel.values.chunks_exact(channel.property.width()).map(vector).collect(),
    };
    let joints = JointClip::bake(rig, &clip.channels.iter().map(curve).collect::<Vec<_>>())?;
    Ok(asset::Clip { length: Flicks(clip.length()), joints: Some(joints), ..asset::Clip::default() })
}

fn build_graph(job: &Job, pair: [usize; 2], paths: &[Name]) -> GraphDef {
    let clip = |clip: usize| Some(MotionDef::Clip(paths[clip].clone()));
    let state = |name: &str, motion| StateDef { name: name.into(), motion, ..StateDef::default() };
    let only = |motion| MachineDef { states: vec![state("Only", motion)], ..MachineDef::default() };
    let machine = if job.kind == Kind::BlendTree {
        let part = |side: usize| MixPart { motion: clip(pair[side]), at: DVec2::X * side as f64, ..MixPart::default() };
        only(Some(MotionDef::Mix(Mix::Blend1d { by: "pace".into() }, vec![part(0), part(1)])))
    } else {
        // The link is always open, so both clips begin at the instant of the spawn.
        let fade = seconds(LEAD_IN) / f64::from(WEIGHTS[1]);
        MachineDef {
            states: vec![state("First", clip(pair[0])), state("Second", clip(pair[1]))],
            links: vec![LinkDef { from: vec!["First".into()], to: "Second".into(), fade, ..LinkDef::default() }],
            ..MachineDef::default()
        }
    };
    let upper = |(index, layer): (usize, &Layer)| LayerDef {
        name: index.to_string().into(),
        weight: layer.weight.into(),
        blend: if layer.adds { LayerBlend::Additive } else { LayerBlend::Override },
        mask: vec![(job.rig.joints[layer.top_joint].name.as_str().into(), 1.0)],
        machine: only(clip(layer.clip)),
        ..LayerDef::default()
    };
    let layers =
        [LayerDef { machine, ..LayerDef::default() }].into_iter().chain(job.layers.iter().enumerate().map(upper));
    GraphDef { variables: vec![("pace".into(), VariableDef::Number(WEIGHTS[1].into()))], layers: layers.collect() }
}

fn prefab_path(pair: [usize; 2]) -> String {
    format!("{}.prefab.ron", pair[0])
}

fn build_prefab(model_path: &str, graph: &str) -> SceneAsset {
    let components = vec![
        ComponentDef("Model".into(), vec![("file".into(), model_path.into())]),
        ComponentDef("Animator".into(), vec![("graph".into(), graph.into())]),
    ];
    let character = EntityDef { id: "character".into(), name: "Character".into(), components, ..EntityDef::default() };
    SceneAsset::new([character])
}

/// Spawns the oldest character first, and lets time pass until each has its age.
fn spawn_characters(job: &Job, world: &mut World) -> Result<Vec<Entity>> {
    let end = Flicks(job.ages[CHARACTERS - 1]);
    let mut characters = Vec::new();
    for character in (0..CHARACTERS).rev() {
        world.advance(end - Flicks(job.ages[character]) - world.time());
        characters.push(world.spawn(&prefab_path(job.pair_of(character)), None)?);
    }
    world.step(end - world.time());
    characters.reverse();
    Ok(characters)
}
