//! An entity's Material, split in two: a [`Look`], which draws must share to be instanced, and rows of numbers,
//! in which they may differ.

use crate::asset::{AssetId, Handle, ShaderAsset, TextureSlot};
use crate::components::{Blend, Blending, Cull, Depth, Lighting, Material, Sprite};
use crate::world::Layers;
use crate::{Entity, Fields, Kind, Value, World};
use glam::{DVec2, Vec4};
use std::sync::LazyLock;

/// How many image parameters a custom shader may have.
pub const MOST_SHADER_IMAGES: usize = 4;

/// What a Material puts in one texture slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Map {
    /// Whatever each part of the model has.
    #[default]
    Own,
    /// The field is set to no image, which takes the model's own away.
    Blank,
    /// One image, for every part.
    Image(AssetId),
}

/// What a Material changes in a draw call. Each `Auto` is left to the model's own parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    /// `None` for the built-in one.
    pub shader: Option<AssetId>,
    /// For the shader's image parameters, in order.
    pub images: [Option<AssetId>; MOST_SHADER_IMAGES],
    /// In the order of [`TextureSlot::ALL`].
    pub maps: [Map; 5],
    /// The material's, with `Auto` settled where the sprite or the colour's alpha decides it.
    pub blend: Blending,
    /// The material's, but a sprite in a 2D view has `Ignore` for `Auto`.
    pub depth: Depth,
    /// The material's own.
    pub cull: Cull,
    /// Its colour map is premultiplied in gamma space.
    pub is_sprite: bool,
    /// Its maps stop at their edges instead of repeating.
    pub clamps: bool,
}

impl Look {
    /// Whether every part is see-through, or none is. `None` leaves it to each part.
    pub fn blends(&self) -> Option<bool> {
        (self.blend != Blending::Auto).then_some(!matches!(self.blend, Blending::Opaque | Blending::Cutout))
    }
}

/// The fields that replace a value of the art's only when they are set.
struct Replacing {
    color: usize,
    metallic: usize,
    roughness: usize,
    emissive: usize,
    maps: [usize; 5],
}

static REPLACING: LazyLock<Replacing> = LazyLock::new(|| {
    let table = Material::table();
    let index = |name| table.index_of(name).expect("Material has this field");
    let [color, metallic, roughness, emissive] = ["color", "metallic", "roughness", "emissive"].map(index);
    let maps = ["color_map", "metal_map", "normal_map", "occlusion_map", "emissive_map"].map(index);
    Replacing { color, metallic, roughness, emissive, maps }
});

/// In a row, it stands for the art's own value.
const OWN: f32 = -1.0;

/// Adds the entity's rows to `rows`. `None` without a Material.
pub(super) fn of(
    world: &World,
    entity: Entity,
    sprite: Option<&Sprite>,
    is_flat: bool,
    rows: &mut Vec<Vec4>,
) -> Option<Look> {
    let (layers, material) = world.material_layers(entity).zip(world.material(entity))?;
    let map = |field| match layers.get(field) {
        Some(Value::Asset(image)) => Map::Image(*image),
        Some(_) => Map::Blank,
        None => Map::Own,
    };
    let Material { blend, depth, cull, .. } = material;
    let mut look = Look { maps: REPLACING.maps.map(map), blend, depth, cull, ..Look::default() };
    if let Some(sprite) = sprite {
        look.fit_to_sprite(sprite, &material, is_flat);
    } else if blend == Blending::Auto && material.color.0[3] < 1.0 {
        look.blend = Blending::Alpha;
    }
    rows.extend(material_rows(&material, &layers, &look, world.time().seconds()));
    if let Some((id, shader)) =
        layers.shader().and_then(|id| Some((id, world.assets().get(Handle::<ShaderAsset>::new(id))?)))
    {
        look.shader = Some(id);
        let mut images = look.images.iter_mut();
        for (field, value) in shader.table.fields.iter().zip(world.shader_values(entity, id, shader)) {
            match (&field.kind, value) {
                (Kind::Asset(_), Value::Asset(image)) => {
                    images.next().into_iter().for_each(|slot| *slot = Some(*image))
                }
                (Kind::Asset(_), _) => drop(images.next()),
                _ => rows.push(parameter_row(value)),
            }
        }
    }
    Some(look)
}

impl Look {
    /// Where the material leaves it open, a sprite is drawn as it would be without one.
    fn fit_to_sprite(&mut self, sprite: &Sprite, material: &Material, is_flat: bool) {
        self.is_sprite = true;
        self.clamps = material.uv_scale == DVec2::ONE && [material.uv_offset, material.uv_scroll] == [DVec2::ZERO; 2];
        if let (map @ Map::Own, Some(image)) = (&mut self.maps[TextureSlot::BaseColor as usize], sprite.image.id()) {
            *map = Map::Image(image);
        }
        if self.blend == Blending::Auto {
            self.blend = match sprite.blend {
                Blend::Normal => Blending::Alpha,
                // The nearest that a material has to Screen.
                Blend::Add | Blend::Screen => Blending::Add,
                Blend::Multiply => Blending::Multiply,
            };
        }
        if self.depth == Depth::Auto && is_flat {
            self.depth = Depth::Ignore;
        }
    }
}

/// `look_row` in `model.wgsl` reads them.
fn material_rows(material: &Material, layers: &Layers, look: &Look, seconds: f64) -> [Vec4; 5] {
    /// Repeats after which a scroll starts again, to stay precise. Most tilings divide it.
    const SCROLL_PERIOD: f64 = 240.0;
    let is_set = |field| layers.get(field).is_some();
    let number = |field, number: f64| if is_set(field) { number as f32 } else { OWN };
    let color = if is_set(REPLACING.color) { material.color.linear().into() } else { Vec4::splat(OWN) };
    let emissive = match look.maps[TextureSlot::Emissive as usize] {
        _ if is_set(REPLACING.emissive) => material.emissive.linear().into(),
        Map::Image(_) => Vec4::ONE,
        Map::Own | Map::Blank => Vec4::splat(OWN),
    };
    let offset = material.uv_offset + (material.uv_scroll * seconds).map(|moved| moved % SCROLL_PERIOD);
    let (cutoff, blends) = match look.blend {
        Blending::Auto => (OWN, OWN),
        Blending::Opaque => (0.0, 0.0),
        Blending::Cutout => (material.cutoff as f32, 0.0),
        Blending::Alpha => (0.0, 1.0),
        Blending::Add | Blending::Multiply => (0.0, 2.0),
    };
    let unlit = match material.lighting {
        Lighting::Auto => OWN,
        Lighting::Lit => 0.0,
        Lighting::Unlit => 1.0,
    };
    [
        color,
        emissive.with_w(material.emissive_strength as f32),
        Vec4::new(
            number(REPLACING.metallic, material.metallic),
            number(REPLACING.roughness, material.roughness),
            material.normal_strength as f32,
            material.occlusion_strength as f32,
        ),
        Vec4::from((material.uv_scale.as_vec2(), offset.as_vec2())),
        Vec4::new(cutoff, unlit, blends, material.depth_offset as f32),
    ]
}

fn parameter_row(value: &Value) -> Vec4 {
    match value {
        Value::Color(color) => color.linear().into(),
        Value::Vec2(vector) => vector.as_vec2().extend(0.0).extend(0.0),
        Value::Vec3(vector) => vector.as_vec3().extend(0.0),
        Value::Bool(flag) => Vec4::X * f32::from(*flag),
        other => Vec4::X * other.as_number().unwrap_or(0.0) as f32,
    }
}
