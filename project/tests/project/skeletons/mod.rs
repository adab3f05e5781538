//! Small made-up Spine files, read and played.

mod constraints;
mod equipment;
mod playing;
mod reading;
mod rigs;
mod slots;

use glam::Vec2;
use myrio_project::{Compiler, Project, problems};
use myrio_runtime::draw::{FlatImage, FlatMesh};
use myrio_runtime::{Entity, Flicks, Registry, World};
use serde_json::{Value as Json, json};

/// A project whose entity `hero` shows `hero.json`. Its loose images are `a`, `b` and `c`.
struct Studio(tempfile::TempDir);

/// A 4.2 file with a root bone, and whatever `parts` add or replace.
fn spine(parts: Json) -> Json {
    let mut file = json!({ "skeleton": { "spine": "4.2.20" }, "bones": [{ "name": "root" }] });
    file.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
    file
}

fn square(path: &str) -> Json {
    json!({ "path": path, "width": 10, "height": 10 })
}

impl Studio {
    fn new(parts: Json) -> Self {
        let mut studio = Self(tempfile::tempdir().unwrap());
        studio = studio.write("project.ron", r#"Project(version: 1, start: "main.scene.ron")"#);
        for name in ["a", "b", "c"] {
            studio = studio.write(
                &format!("images/{name}.svg"),
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2"/>"#,
            );
        }
        studio.write("hero.json", spine(parts)).scene("", "Animator()", "")
    }

    fn write(self, file: &str, text: impl ToString) -> Self {
        let path = self.0.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text.to_string()).unwrap();
        self
    }

    fn scene(self, fields: &str, components: &str, others: &str) -> Self {
        let hero = format!(r#"(id: "hero", components: [Skeleton(file: "hero.json", {fields}), {components}])"#);
        self.write("main.scene.ron", format!("Scene(version: 1, entities: [{hero}, {others}])"))
    }

    /// In `layers`, `@name` stands for the motion of that clip.
    fn graph(self, layers: &str) -> Self {
        let motion = |part: &str| {
            let (name, rest) = part.split_at(part.find(|letter: char| !letter.is_alphanumeric()).unwrap());
            format!(r#"motion: Clip("hero.json#{name}"){rest}"#)
        };
        let mut parts = layers.split('@');
        let layers: String = parts.next().map(String::from).into_iter().chain(parts.map(motion)).collect();
        self.write(
            "hero.graph.ron",
            format!(r#"Graph(version: 1, variables: {{"mix": Number(0)}}, layers: [{layers}])"#),
        )
        .scene("", r#"Animator(graph: "hero.graph.ron")"#, "")
    }

    fn project(&self) -> Project {
        Project::open(self.0.path(), &Registry::new()).unwrap()
    }

    fn problems(&self) -> String {
        let project = self.project();
        problems(&project, &Compiler::default().compile(&project)).iter().map(|fault| format!("{fault}\n")).collect()
    }

    #[track_caller]
    fn complains(&self, words: &str) {
        assert!(self.problems().contains(words), "expected {words:?} in:\n{}", self.problems());
    }

    #[track_caller]
    fn play(&self) -> Stage {
        let compiled = Compiler::default().compile(&self.project());
        assert_eq!(compiled.faults, []);
        let world = World::new(&compiled.bundle, &Registry::new()).unwrap();
        let mut stage = Stage { hero: world.find("hero").unwrap(), world };
        stage.step(0.0);
        stage
    }
}

struct Stage {
    world: World,
    hero: Entity,
}

impl Stage {
    fn step(&mut self, seconds: f64) -> &mut Self {
        self.world.step(Flicks::from_seconds(seconds));
        self
    }

    fn go(&mut self, state: &str, fade: f64) -> &mut Self {
        self.world.cross_fade(self.hero, state, fade).unwrap();
        self.step(0.0)
    }

    fn frame_of(&self, entity: &str, bone: &str) -> glam::Affine2 {
        let (_, rig, figure) = self.world.figure(self.world.find(entity).unwrap()).unwrap();
        figure.bones()[rig.find_bone(bone).unwrap()]
    }

    #[track_caller]
    fn has(&mut self, bone: &str, place: [f32; 2]) -> &mut Self {
        near(self.frame_of("hero", bone).translation, place);
        self
    }

    fn painted(&self) -> FlatMesh {
        self.world.painted(self.hero)
    }

    /// The names of the images that are drawn, from back to front.
    fn images(&self) -> String {
        let name = |image: &FlatImage| {
            let FlatImage::Asset(id) = image else { panic!("{image:?}") };
            self.world.assets().path(*id).unwrap().rsplit(['#', '/']).next().unwrap().replace(".svg", "")
        };
        self.painted().runs.iter().map(|run| name(&run.image)).collect()
    }

    /// Of all that is drawn.
    fn corners(&self) -> [Vec2; 2] {
        let bounds = self.world.local_bounds(self.hero).unwrap();
        [bounds.min.truncate(), bounds.max.truncate()]
    }
}

#[track_caller]
fn near(found: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(found.abs_diff_eq(expected, 0.02), "{found} is not {expected}");
}
