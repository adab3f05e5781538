//! A live scene is always what a fresh one would be.

use crate::actions::for_any_actions;
use crate::fixture::{Fixture, GRAPH, HOUSE, SCENE};
use myrio_project::{Compiler, LiveScene};
use myrio_runtime::{World, components::Animator};

/// A line for each entity, in the order of the hierarchy, with all that can be seen of it.
fn describe(world: &World) -> Vec<String> {
    let describe = |entity| {
        let tables = world.components(entity).map(|component| world.registry().table(component));
        let paths = tables.flat_map(|table| table.fields.iter().map(|field| format!("{}.{}", table.name, field.name)));
        let fields: Vec<_> = paths.map(|path| (world.with_names(world.field(entity, &path).unwrap()), path)).collect();
        let names = [world.id(entity), world.name(entity), world.parent(entity).and_then(|parent| world.id(parent))];
        let graph = world.get::<Animator>(entity).and_then(|animator| world.assets().get(animator.graph));
        format!("{names:?} {fields:?} {:?} {:?} {graph:?}", world.drawn_at(entity), world.local_bounds(entity))
    };
    world.entities().map(describe).collect()
}

struct Viewport(LiveScene, Compiler);

impl Viewport {
    fn new(fixture: &Fixture) -> Self {
        let mut compiler = Compiler::default();
        Self(LiveScene::new(&fixture.project, &mut compiler, &SCENE.into()), compiler)
    }

    /// Returns whether it followed without being built again.
    fn sync_and_compare(&mut self, fixture: &mut Fixture) -> bool {
        let changes = fixture.project.take_changes();
        let followed = self.0.sync(&fixture.project, &mut self.1, &changes);
        let (live, fresh) = (describe(self.0.world()), describe(Self::new(fixture).0.world()));
        live.iter().zip(&fresh).for_each(|(live, fresh)| assert_eq!(live, fresh));
        assert_eq!(live.len(), fresh.len());
        followed
    }
}

#[test]
fn it_follows_any_edits_and_is_not_built_again_for_plain_ones() {
    for_any_actions(|mut fixture, actions| {
        let mut viewport = Viewport::new(&fixture);
        for gesture in actions.split_inclusive(|action| action.ends_gesture) {
            gesture.iter().for_each(|action| fixture.act(*action));
            fixture.project.commit();
            assert!(viewport.sync_and_compare(&mut fixture) || !gesture.iter().all(|action| action.is_plain()));
        }
    });
}

#[test]
fn it_follows_files_that_come_change_break_and_go() {
    let mut fixture = Fixture::new();
    let mut viewport = Viewport::new(&fixture);
    fixture.set("hat", "Sprite.image", "later.svg");
    let svg = fixture.read("sun.svg");
    let changes = [("later.svg", svg.clone()), ("later.svg", svg.replace('4', "12"))];
    let others = [GRAPH, HOUSE, "hills.prefab.ron", "walker.rhai"].map(|file| (file, fixture.read(file)));
    for (file, text) in changes.into_iter().chain(others) {
        for content in [Some(&*text), Some("("), Some(&text), None, Some(&text)] {
            viewport.sync_and_compare(&mut fixture);
            match content {
                Some(text) => fixture.write(file, text),
                None => std::fs::remove_file(fixture.path(file)).unwrap(),
            }
            fixture.project.refresh();
        }
    }
    viewport.sync_and_compare(&mut fixture);
}

#[test]
fn a_large_scene_compiles_after_any_edits_as_it_would_afresh() {
    let mut fixture = Fixture::new();
    let member =
        |index| format!(r#"(id: "e{index}", prefab: "{HOUSE}", components: [Transform(position: ({index}, 0, 0))]),"#);
    fixture.write(SCENE, &format!("Scene(version: 1, entities: [{}])", String::from_iter((0..700).map(member))));
    fixture.project.refresh();
    fixture.project.take_changes();
    let (mut viewport, mut random) = (Viewport::new(&fixture), fastrand::Rng::with_seed(3));
    for turn in 0..12 {
        let entities = Vec::from_iter(fixture.project.document(SCENE).unwrap().entities().map(|(id, _)| id.clone()));
        let some = Vec::from_iter((0..[1, 12][turn / 4 % 2]).map(|_| entities[random.usize(..entities.len())].clone()));
        let hierarchy = viewport.0.world().hierarchy_revision();
        match turn % 4 {
            0 => fixture
                .edits(SCENE)
                .set_field(&some[0], "Transform", "scale", Some(glam::DVec3::splat(2.0).into()))
                .unwrap(),
            1 => drop(fixture.edits(SCENE).duplicate(&some).unwrap()),
            2 => drop(fixture.project.undo()),
            _ => fixture.edits(SCENE).delete(&some).unwrap(),
        }
        fixture.project.commit();
        assert!(viewport.sync_and_compare(&mut fixture));
        assert_eq!(viewport.0.world().hierarchy_revision() == hierarchy, turn % 4 == 0);
        let [kept, fresh] = [&mut viewport.1, &mut Compiler::default()].map(|it| it.compile(&fixture.project).bundle);
        assert!(kept.assets[SCENE] == fresh.assets[SCENE]);
    }
}
