//! Short ways to write bundles and read events. The Rhai plugin's tests use this file too.

use myrio_runtime::asset::{Asset, Clip, ClipEvent, ComponentDef, EntityDef, Interpolation, Key, SceneAsset, Track};
use myrio_runtime::glam::{DVec2, DVec3, Mat4, Quat, Vec3, Vec4};
use myrio_runtime::graph::{
    GraphDef, LayerDef, LinkDef, MachineDef, Mix, MixPart, MotionDef, Repeat, StateDef, SubGraph, VariableDef,
};
use myrio_runtime::pose::{Curve, Joint, JointClip, Parent, Rig, Target};
use myrio_runtime::{Bundle, Entity, Event, Flicks, Name, Registry, Settings, Value, World};

macro_rules! component {
    ($name:ident $(, $field:ident: $value:expr)* $(,)?) => {
        myrio_runtime::asset::ComponentDef(
            stringify!($name).into(),
            vec![$((stringify!($field).into(), myrio_runtime::Value::from($value))),*],
        )
    };
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6, "found {found}, expected {expected}");
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{text:?} does not mention {part:?}");
}

pub fn seconds(seconds: f64) -> Flicks {
    Flicks::from_seconds(seconds)
}

pub struct Def(EntityDef);

/// Its name is its id in capitals.
pub fn entity(id: &str) -> Def {
    Def(EntityDef { id: id.into(), name: id.to_uppercase().into(), ..EntityDef::default() })
}

impl Def {
    pub fn under(self, parent: &str) -> Self {
        Self(EntityDef { parent: Some(parent.into()), ..self.0 })
    }

    pub fn instance_of(self, prefab: &str) -> Self {
        Self(EntityDef { prefab: Some(prefab.into()), ..self.0 })
    }

    pub fn with(mut self, component: ComponentDef) -> Self {
        self.0.components.push(component);
        self
    }

    pub fn at(self, x: f64, y: f64, z: f64) -> Self {
        self.with(component!(Transform, position: DVec3::new(x, y, z)))
    }
}

pub fn scene(entities: impl IntoIterator<Item = Def>) -> SceneAsset {
    SceneAsset::new(entities.into_iter().map(|entity| entity.0))
}

pub fn bundle(entities: impl IntoIterator<Item = Def>) -> Bundle {
    let settings = Settings { start: "main".into(), ..Settings::default() };
    Bundle { settings, ..Bundle::default() }.with("main", scene(entities))
}

pub trait BundleExt {
    fn with(self, path: &str, asset: impl Into<Asset>) -> Self;
    fn world(&self) -> World;
    fn all_fault_codes(&self) -> Vec<&'static str>;
    /// For a graph that has more variables and states than it uses, as most here do.
    fn fault_codes(&self) -> Vec<&'static str> {
        self.all_fault_codes()
            .into_iter()
            .filter(|code| !["unused-variable", "unreachable-state"].contains(code))
            .collect()
    }
}

impl BundleExt for Bundle {
    fn with(mut self, path: &str, asset: impl Into<Asset>) -> Self {
        self.assets.insert(path.into(), asset.into());
        self
    }

    #[track_caller]
    fn world(&self) -> World {
        World::new(self, &Registry::new()).unwrap()
    }

    fn all_fault_codes(&self) -> Vec<&'static str> {
        World::checked(self, &Registry::new()).faults().map(|fault| fault.code).collect()
    }
}

pub fn clip(length: f64, events: &[(f64, &str)], tracks: impl IntoIterator<Item = Track>) -> Clip {
    let event =
        |(time, name): &(f64, &str)| ClipEvent { time: seconds(*time), name: (*name).into(), actions: Vec::new() };
    Clip {
        length: seconds(length),
        events: events.iter().map(event).collect(),
        tracks: Vec::from_iter(tracks),
        ..Clip::default()
    }
}

pub fn track<T: Into<Value>>(field: &str, keys: impl IntoIterator<Item = (f64, T)>) -> Track {
    let keys =
        keys.into_iter().map(|(time, value)| Key { time: seconds(time), value: value.into(), ease: None }).collect();
    Track { entity: None, field: field.into(), interpolation: Interpolation::Linear, keys }
}

/// Each joint has a name, its parent's index and a place.
pub fn rig_of(joints: &[(&str, Option<u32>, Vec3)], anchor: Mat4) -> Rig {
    let joint = |&(name, parent, translation): &(&str, Option<u32>, Vec3)| {
        let parent = parent.map_or(Parent::Anchor(0), Parent::Joint);
        Joint { name: name.into(), parent, translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    };
    Rig::new(&joints.iter().map(joint).collect::<Vec<_>>(), vec![anchor], &[0.0]).unwrap()
}

/// The keys of each curve are spread evenly over the clip.
pub fn joint_clip(rig: &Rig, length: f64, curves: &[(Target, &[Vec4])]) -> Clip {
    let curve = |&(target, values): &(Target, &[Vec4])| Curve {
        target,
        interpolation: Interpolation::Linear,
        times: (0..values.len()).map(|key| seconds(length * key as f64 / (values.len() - 1).max(1) as f64)).collect(),
        values: values.into(),
    };
    let joints = JointClip::bake(rig, &curves.iter().map(curve).collect::<Vec<_>>()).unwrap();
    Clip { length: seconds(length), joints: Some(joints), ..Clip::default() }
}

pub fn part(clip: &str, x: f64, y: f64) -> MixPart {
    MixPart { motion: Some(MotionDef::Clip(clip.into())), at: DVec2::new(x, y), ..MixPart::default() }
}

pub fn mixing(name: &str, mix: Mix, parts: impl IntoIterator<Item = MixPart>) -> StateDef {
    StateDef { motion: Some(MotionDef::Mix(mix, Vec::from_iter(parts))), ..no_motion(name) }
}

pub fn group(
    name: &str,
    states: impl IntoIterator<Item = StateDef>,
    links: impl IntoIterator<Item = LinkDef>,
) -> StateDef {
    StateDef { sub_graph: Some(SubGraph::Inline(layer(states, links).machine)), ..no_motion(name) }
}

pub fn no_motion(name: &str) -> StateDef {
    StateDef { name: name.into(), ..StateDef::default() }
}

pub fn looping(name: &str, clip: &str) -> StateDef {
    StateDef { motion: Some(MotionDef::Clip(clip.into())), ..no_motion(name) }
}

pub fn times(name: &str, clip: &str, count: u32) -> StateDef {
    StateDef { repeat: Repeat::Times(count), ..looping(name, clip) }
}

pub fn link(from: &str, to: &str, when: &str) -> LinkDef {
    LinkDef { from: vec![from.into()], to: to.into(), when: when.into(), ..LinkDef::default() }
}

pub fn layer(states: impl IntoIterator<Item = StateDef>, links: impl IntoIterator<Item = LinkDef>) -> LayerDef {
    let machine = MachineDef { states: Vec::from_iter(states), links: Vec::from_iter(links), ..MachineDef::default() };
    LayerDef { machine, ..LayerDef::default() }
}

/// With the Number `n`, the Booleans `a` and `b`, and the Triggers `go` and `hit`.
pub fn graph(layers: impl IntoIterator<Item = LayerDef>) -> GraphDef {
    let (flag, trigger) = (VariableDef::Boolean(false), VariableDef::Trigger { buffer: VariableDef::DEFAULT_BUFFER });
    let variables = [("n", VariableDef::Number(0.0)), ("a", flag), ("b", flag), ("go", trigger), ("hit", trigger)];
    GraphDef { variables: variables.map(|(name, kind)| (name.into(), kind)).into(), layers: Vec::from_iter(layers) }
}

pub fn themes(themes: &[(&str, &[&str])]) -> Value {
    let blocks = |paths: &[&str]| Value::List(paths.iter().map(|path| (*path).into()).collect());
    Value::Map(themes.iter().map(|(name, paths)| (Name::from(*name), blocks(paths))).collect())
}

/// As `0.25 enter Walk`.
pub fn line(event: &Event) -> String {
    let value = if event.value == Value::None { String::new() } else { format!(" {}", event.value) };
    format!("{} {} {}{value}", (event.time.seconds() * 1e6).round() / 1e6, event.kind.label(), event.name)
}

/// Without the blocks that enter and leave.
pub fn lines(events: &[Event]) -> Vec<String> {
    events.iter().filter(|event| !event.kind.label().starts_with("block-")).map(line).collect()
}

pub trait WorldExt {
    fn play(&mut self, duration: f64) -> Vec<String>;
    fn the(&self, what: &str) -> Entity;
    fn value(&self, what: &str, field: &str) -> Value;
    fn number(&self, what: &str, field: &str) -> f64;
}

impl WorldExt for World {
    fn play(&mut self, duration: f64) -> Vec<String> {
        lines(self.step(seconds(duration)))
    }

    #[track_caller]
    fn the(&self, what: &str) -> Entity {
        self.find(what).unwrap()
    }

    /// With entities and assets as their ids and paths.
    #[track_caller]
    fn value(&self, what: &str, field: &str) -> Value {
        self.with_names(self.field(self.the(what), field).unwrap())
    }

    #[track_caller]
    fn number(&self, what: &str, field: &str) -> f64 {
        self.value(what, field).as_number().unwrap()
    }
}

pub const NO_EVENTS: [&str; 0] = [];
