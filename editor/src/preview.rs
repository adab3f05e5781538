//! One art file in a world of its own, framed and lit.

use glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot, Vec2, Vec3};
use myrio_project::import::FontFacts;
use myrio_runtime::asset::{Aabb, Asset, ComponentDef, EntityDef, FontAsset, SceneAsset, SkeletonAsset};
use myrio_runtime::components::{Camera, Projection, Shape};
use myrio_runtime::skeleton::Rig;
use myrio_runtime::{Bundle, Flicks, Name, Registry, Value, World, draw::Viewpoint};

pub struct ArtPreview {
    pub world: World,
    pub bounds: Aabb,
    is_flat: bool,
}

/// With one field, which is text.
pub fn component(name: &str, field: &str, text: &Name) -> ComponentDef {
    ComponentDef(name.into(), vec![(field.into(), text.clone().into())])
}

/// The component that shows art with clips. `clip`, a name from [`Asset::clips`], says which rig of a skeleton.
pub fn showing(path: &Name, art: &Asset, clip: Option<&str>) -> Option<ComponentDef> {
    let name = match art {
        Asset::Model(_) => "Model",
        Asset::Flipbook(_) => "Flipbook",
        Asset::Lottie(_) => "Lottie",
        Asset::Skeleton(file) => {
            let rig = clip.and_then(|clip| file.find_clip(clip)).map_or(file.rigs.first()?, |(rig, _)| rig);
            return Some(skeleton(path, file, rig, &[]));
        }
        _ => return None,
    };
    Some(component(name, "file", path))
}

/// Without `skins`, it wears one if it would otherwise be mostly missing.
pub fn skeleton(path: &Name, file: &SkeletonAsset, rig: &Rig, skins: &[Name]) -> ComponentDef {
    let mut shown = component("Skeleton", "file", path);
    let skins = skins.iter().chain(rig.fullest_skin().filter(|_| skins.is_empty()));
    let skins: Vec<_> = skins.cloned().map(Value::from).collect();
    shown.1.extend((file.find_rig(&rig.name) != Some(0)).then(|| ("rig".into(), rig.name.clone().into())));
    shown.1.extend((!skins.is_empty()).then(|| ("skins".into(), Value::List(skins))));
    shown
}

/// The components that show a material or a shader.
pub fn on_a_sphere(path: &Name, is_shader: bool) -> Vec<ComponentDef> {
    vec![
        component("Shape", "kind", &"Sphere".into()),
        component("Material", if is_shader { "shader" } else { "file" }, path),
        ComponentDef("Environment".into(), Vec::new()),
        ComponentDef("Light".into(), vec![("intensity".into(), 0.6.into())]),
    ]
}

/// The component that shows a font.
pub fn font_sample(path: &Name, font: &FontAsset) -> ComponentDef {
    let mut text = component("Text", "font", path);
    text.1.extend([("text".into(), FontFacts::of(font).sample.into()), ("size".into(), 200.0.into())]);
    text
}

impl ArtPreview {
    /// The first of `assets` is the art, material or shader. Art with clips plays `clip`, or else its first, and is
    /// `shown` by that component if one is given. A material is shown on a sphere, and needs the assets that it names.
    pub fn new(
        assets: Vec<(Name, Asset)>,
        shown: Option<ComponentDef>,
        (clip, time): (Option<&Name>, Flicks),
        registry: &Registry,
    ) -> Self {
        let shown = shown.or_else(|| assets.first().and_then(|(path, art)| showing(path, art, None)));
        let components = match (assets.first(), shown) {
            (_, Some(shown)) => vec![shown, component("Animator", "start", &clip.cloned().unwrap_or_default())],
            (Some((path, asset @ (Asset::Material(_) | Asset::Shader(_)))), _) => {
                on_a_sphere(path, matches!(asset, Asset::Shader(_)))
            }
            (Some((path, Asset::Font(font))), _) => vec![font_sample(path, font)],
            (Some((path, _)), _) => vec![component("Sprite", "image", path)],
            (None, _) => Vec::new(),
        };
        let mut bundle = Bundle { assets: assets.into_iter().collect(), ..Bundle::default() };
        bundle.settings.start = "preview".into();
        let entities = [EntityDef { id: "art".into(), components, ..EntityDef::default() }];
        bundle.assets.insert("preview".into(), SceneAsset::new(entities).into());
        let mut world = World::draft(&bundle, registry);
        world.step(time);
        let art = world.find_by_id("art");
        let posed = art
            .and_then(|art| world.pose(art))
            .and_then(|(model, pose)| model.exact_bounds(&pose.joints, &pose.morphs));
        let bounds =
            posed.or(art.and_then(|art| world.local_bounds(art))).unwrap_or(Aabb { min: Vec3::ZERO, max: Vec3::ONE });
        let is_flat = posed.is_none() && art.is_none_or(|art| world.get::<Shape>(art).is_none());
        Self { world, bounds, is_flat }
    }

    pub fn natural_size(&self) -> [u32; 2] {
        let size = self.bounds.size().truncate();
        if self.is_flat {
            (size * (4096.0 / size.max_element()).min(1.0)).ceil().max(Vec2::ONE).as_uvec2().into()
        } else {
            [800; 2]
        }
    }

    pub fn viewpoint(&self, aspect: f64) -> Viewpoint {
        const FOV: f64 = 30.0;
        let (centre, size) = (self.bounds.centre().as_dvec3(), self.bounds.size().as_dvec3());
        if self.is_flat {
            let camera = Camera {
                projection: Projection::Orthographic { height: size.y.max(size.x / aspect) },
                ..Camera::default()
            };
            return Viewpoint { camera, world_from_view: DAffine3::from_translation(centre), layer: None };
        }
        let turn = DQuat::from_euler(EulerRot::YXZ, 0.45, -0.25, 0.0);
        let spread = DVec2::new(aspect, 1.0) * (FOV / 2.0).to_radians().tan() * 0.92;
        let corners = self.bounds.corners().map(|corner| turn.inverse() * (corner.as_dvec3() - centre));
        let distance = corners
            .iter()
            .map(|corner| corner.z + (corner.truncate().abs() / spread).max_element())
            .fold(1e-6, f64::max);
        let camera = Camera {
            projection: Projection::Perspective { fov: FOV },
            near: distance / 100.0,
            far: distance * 10.0,
            ..Camera::default()
        };
        Viewpoint {
            camera,
            world_from_view: DAffine3::from_rotation_translation(turn, centre + turn * DVec3::Z * distance),
            layer: None,
        }
    }
}
