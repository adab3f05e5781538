//! One asset in a world of its own, for its thumbnail and its preview.

use crate::app::session::Session;
use crate::app::viewport::{EditorCamera, corners};
use crate::preview::{component, font_sample, on_a_sphere, showing};
use myrio_project::{FileKind, ops::title_of};
use myrio_runtime::asset::{Asset, EntityDef, SceneAsset};
use myrio_runtime::components::{Model, Sprite};
use myrio_runtime::graph::{GraphDef, LayerDef, MachineDef, MotionDef, StateDef};
use myrio_runtime::{Flicks, Name, World};
use myrio_text::Text;

pub struct Specimen {
    pub world: World,
    pub camera: EditorCamera,
}

fn looping(clip: &Name) -> Asset {
    let states =
        vec![StateDef { name: "clip".into(), motion: Some(MotionDef::Clip(clip.clone())), ..StateDef::default() }];
    GraphDef {
        layers: vec![LayerDef { machine: MachineDef { states, ..MachineDef::default() }, ..LayerDef::default() }],
        ..GraphDef::default()
    }
    .into()
}

impl Specimen {
    /// `None` if it has nothing to show. Art that is still being read is left out.
    pub fn new(session: &mut Session, path: &Name) -> Option<Self> {
        let (project, graph) = (&session.project, Name::from("specimen graph"));
        let file = project.file_named(path)?;
        let (mut entity, mut clip) = (EntityDef { id: "specimen".into(), ..EntityDef::default() }, None);
        let mut art = None;
        match project.kind_of(file)? {
            FileKind::Image => entity.components.push(component("Sprite", "image", path)),
            kind @ (FileKind::Material | FileKind::Shader) => {
                entity.components = on_a_sphere(path, kind == FileKind::Shader)
            }
            FileKind::Prefab | FileKind::Scene => entity.prefab = Some(path.clone()),
            kind if kind.has_clips() && file == path => art = Some((file, None)),
            kind if kind.has_clips() || kind == FileKind::Clip => {
                let source = project.document(path).map_or(Some(path), |clip| clip.root().text_at("source"))?;
                art = Some((project.file_named(source)?, Some(title_of(source))));
                entity.components.push(component("Animator", "graph", &graph));
                clip = Some((graph, looping(path)));
            }
            FileKind::Font => {}
            _ => return None,
        }
        let mut bundle = session.compiler.compile_files(project, [file.clone()]).bundle;
        entity.components.extend(art.and_then(|(file, clip)| showing(file, bundle.assets.get(file)?, clip)));
        if let Some(Asset::Font(font)) = bundle.assets.get(path) {
            entity.components.push(font_sample(path, font));
        }
        bundle.settings.start = "specimen".into();
        bundle.assets.extend(clip.into_iter().chain([("specimen".into(), SceneAsset::new([entity]).into())]));
        // Looking at a prefab runs none of its scripts.
        let mut world = World::draft(&bundle, &project.registry().without_scripts());
        world.step(Flicks::ZERO);
        let points: Vec<_> = world.entities().filter_map(|entity| corners(&world, entity)).flatten().collect();
        let is_flat_art = |entity| world.art_of(entity).is_some() && world.get::<Model>(entity).is_none();
        let is_flat = world.all::<Sprite>().next().is_some()
            || world.all::<Text>().next().is_some()
            || world.entities().any(is_flat_art);
        let mut camera = EditorCamera { is_flat, ..EditorCamera::default() };
        camera.frame(points.iter().copied(), 1.0);
        (!points.is_empty()).then_some(Self { world, camera })
    }
}
