//! Myriorama: a prefab for each character, whose graph is halfway through a very long fade between the two clips.

use myrio_project::import;
use myrio_runtime::{
    Bundle, Entity, Flicks, Name, Registry, World,
    asset::{Asset, ComponentDef, EntityDef, SceneAsset},
    graph::{GraphDef, LayerDef, LinkDef, MachineDef, MotionDef, StateDef},
};

use crate::{
    Result,
    job::{CHARACTERS, Contender, FRAME_SECONDS, WEIGHTS, head_start},
    rig::Rig,
};

const SCENE: &str = "empty.scene.ron";
const PREFAB: &str = "character.prefab.ron";
const GRAPH: &str = "character.graph.ron";
/// So long that the weights hardly move while the benchmark runs.
const SHORTEST_LEAD_IN: Flicks = Flicks(Flicks::SECOND.0 * 1_000_000);

pub struct Myriorama {
    world: World,
    characters: Vec<Entity>,
    /// For each of the rig's joints, its index in a pose.
    joints: Vec<usize>,
}

impl Myriorama {
    pub fn new(rig: &Rig) -> Result<Self> {
        let (art, _warnings) = import::lone_file(&rig.path)?;
        let model_path = art.first().ok_or("the file has no model")?.0.clone();
        let mut bundle = Bundle { assets: art.into_iter().collect(), ..Bundle::default() };
        let clips = rig.clips.each_ref().map(|clip| Name::from(format!("{model_path}#{}", clip.name)));
        let lead_in = lead_in(&bundle, &clips)?;
        bundle.settings.start = SCENE.into();
        bundle.assets.extend([
            (SCENE.into(), SceneAsset::default().into()),
            (PREFAB.into(), build_prefab(&model_path).into()),
            (GRAPH.into(), build_graph(&clips, lead_in.seconds() / f64::from(WEIGHTS[1])).into()),
        ]);

        let mut world = World::new(&bundle, &Registry::new())?;
        let characters = spawn_characters(&mut world)?;
        world.step(lead_in);

        let names = world.pose(characters[0]).ok_or("the character has no model")?.0.rig.names();
        let index_of = |wanted: &str| names.iter().position(|name| **name == *wanted).ok_or("a joint is missing");
        let joints = rig.joints.iter().map(|joint| Ok(index_of(&joint.name)?)).collect::<Result<_>>()?;
        Ok(Self { world, characters, joints })
    }
}

impl Contender for Myriorama {
    fn name(&self) -> &str {
        "Myriorama"
    }

    fn frame(&mut self) {
        self.world.step(Flicks::from_art_seconds(FRAME_SECONDS));
    }

    fn joint_position(&self, character: usize, joint: usize) -> [f32; 3] {
        let (_, pose) = self.world.pose(self.characters[character]).expect("the prefab has a Model");
        pose.joints[self.joints[joint]].w_axis.truncate().to_array()
    }
}

/// The part of the fade that is played before the first frame: whole cycles of both clips, so neither is shifted.
fn lead_in(bundle: &Bundle, clips: &[Name; 2]) -> Result<Flicks> {
    let length = |path: &Name| match bundle.assets.get(path) {
        Some(Asset::Clip(clip)) => Ok(clip.length.0),
        _ => Err(format!("there is no clip {path}")),
    };
    let (first, second) = (length(&clips[0])?, length(&clips[1])?);
    let common_cycle = first / greatest_common_divisor(first, second) * second;
    Ok(Flicks((SHORTEST_LEAD_IN.0 / common_cycle + 1) * common_cycle))
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The link is always open, so both clips begin at the instant of the spawn.
fn build_graph([first, second]: &[Name; 2], fade: f64) -> GraphDef {
    let state = |name: &str, clip: &Name| StateDef {
        name: name.into(),
        motion: Some(MotionDef::Clip(clip.clone())),
        ..StateDef::default()
    };
    let link = LinkDef { from: vec!["First".into()], to: "Second".into(), fade, ..LinkDef::default() };
    let machine = MachineDef {
        states: vec![state("First", first), state("Second", second)],
        links: vec![link],
        ..MachineDef::default()
    };
    let layer = LayerDef { machine, ..LayerDef::default() };
    GraphDef { variables: Vec::new(), layers: vec![layer] }
}

fn build_prefab(model_path: &str) -> SceneAsset {
    let components = vec![
        ComponentDef("Model".into(), vec![("file".into(), model_path.into())]),
        ComponentDef("Animator".into(), vec![("graph".into(), GRAPH.into())]),
    ];
    let character = EntityDef { id: "character".into(), name: "Character".into(), components, ..EntityDef::default() };
    SceneAsset { entities: vec![character.into()] }
}

/// Spawns the character with the longest head start first, and lets time pass until each has its own.
fn spawn_characters(world: &mut World) -> Result<Vec<Entity>> {
    let played = |character| Flicks::from_seconds(head_start(character).into());
    let end = played(CHARACTERS - 1);
    let mut characters = Vec::new();
    for character in (0..CHARACTERS).rev() {
        world.advance(end - played(character) - world.time());
        characters.push(world.spawn(PREFAB, None)?);
    }
    characters.reverse();
    Ok(characters)
}
