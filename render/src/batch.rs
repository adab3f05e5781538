//! Turns a draw list into as few draw calls as its order allows. It touches no GPU.

use crate::pipelines::PipelineKey;
use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3, Vec4};
use myrio_runtime::asset::{Alpha, AssetId, Assets, Handle, ModelAsset};
use myrio_runtime::components::Blend;
use myrio_runtime::draw::{DrawList, Item, MOST_LIGHTS, ModelDraw, Parts, SpriteDraw, View};
use std::ops::Range;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct SpriteInstance {
    corner: Vec3,
    right: Vec3,
    up: Vec3,
    color: [f32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ModelInstance {
    world_from_model: [Vec4; 3],
    color: [f32; 4],
    first_bone_row: u32,
    first_morph_row: u32,
    morph_count: u32,
    vertex_count: u32,
}

/// Mirrors `View` in `view.wgsl`, and is padded to a multiple of 256 bytes for dynamic offsets.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ViewUniform {
    clip_from_world: Mat4,
    flat_towards_eye: Vec4,
    ambient_and_light_count: Vec4,
    lights: [[Vec4; 3]; MOST_LIGHTS],
    padding: [Vec4; 2],
}

impl ViewUniform {
    fn of(view: &View, list: &DrawList) -> Self {
        let mut lights = [[Vec4::ZERO; 3]; MOST_LIGHTS];
        for (rows, light) in lights.iter_mut().zip(&list.lights[view.lights.clone()]) {
            let (inner, outer) = light.cone.unwrap_or((-1.0, -2.0));
            *rows = [light.color.extend(light.range), light.position.extend(inner), light.direction.extend(outer)];
        }
        Self {
            clip_from_world: view.clip_from_world,
            flat_towards_eye: view.flat_towards_eye.map_or(Vec4::ZERO, |towards| towards.extend(1.0)),
            ambient_and_light_count: view.ambient.extend(view.lights.len() as f32),
            lights,
            padding: [Vec4::ZERO; 2],
        }
    }
}

pub(crate) enum Command {
    /// Starts a pass on a level of groups. With a colour, it clears the level first.
    Pass {
        level: usize,
        color: Option<[f32; 4]>,
        clears_depth: bool,
    },
    /// `view` 0 is clip space itself, for what covers the screen.
    Sprites {
        view: usize,
        key: PipelineKey,
        image: Option<AssetId>,
        instances: Range<u32>,
    },
    Part {
        view: usize,
        key: PipelineKey,
        model: AssetId,
        part: usize,
        instances: Range<u32>,
    },
}

/// A frame's instances and draw calls. A [`crate::Renderer`] keeps its own; build one only to time that work.
#[derive(Default)]
pub struct Batches {
    pub(crate) views: Vec<ViewUniform>,
    pub(crate) sprites: Vec<SpriteInstance>,
    pub(crate) models: Vec<ModelInstance>,
    pub(crate) commands: Vec<Command>,
}

const SCREEN: SpriteDraw = SpriteDraw {
    image: None,
    corner: Vec3::new(-1.0, -1.0, 0.5),
    right: Vec3::new(2.0, 0.0, 0.0),
    up: Vec3::new(0.0, 2.0, 0.0),
    color: [1.0; 4],
    blend: Blend::Normal,
};

fn is_mirroring(rows: &[Vec4]) -> bool {
    Mat3::from_cols(rows[0].truncate(), rows[1].truncate(), rows[2].truncate()).determinant() < 0.0
}

impl Batches {
    pub fn build(&mut self, list: &DrawList, assets: &Assets, backdrop: [f32; 4], fills_target: bool) {
        self.views.clear();
        self.sprites.clear();
        self.models.clear();
        self.commands.clear();
        self.views.push(ViewUniform { clip_from_world: Mat4::IDENTITY, ..Zeroable::zeroed() });
        for (index, view) in list.views.iter().enumerate() {
            // Clearing is quicker than drawing, but reaches past a viewport.
            let clears = fills_target && view.background[3] >= 1.0;
            let color = if clears { Some(view.background) } else { (index == 0).then_some(backdrop) };
            self.commands.push(Command::Pass { level: 0, color, clears_depth: true });
            if view.background[3] > 0.0 && !clears {
                self.add_sprite(
                    0,
                    PipelineKey::Sprite { tests_depth: false },
                    &SpriteDraw { color: view.background, ..SCREEN },
                );
            }
            self.views.push(ViewUniform::of(view, list));
            self.add_items(list, assets, view);
        }
    }

    fn add_items(&mut self, list: &DrawList, assets: &Assets, view: &View) {
        let (index, mut level) = (self.views.len() - 1, 0);
        let can_share_calls = |one: &Item, other: &Item| match (one, other) {
            // See-through parts must stay in order, from one model to the next.
            (Item::Model(one), Item::Model(other)) => {
                one.model == other.model && [one.parts, other.parts] == [Parts::Solid; 2]
            }
            _ => false,
        };
        for run in list.items[view.items.clone()].chunk_by(can_share_calls) {
            match &run[0] {
                Item::Sprite(sprite) => {
                    self.add_sprite(index, PipelineKey::Sprite { tests_depth: view.flat_towards_eye.is_none() }, sprite)
                }
                Item::Model(first) => {
                    let draws =
                        run.iter().filter_map(|item| if let Item::Model(draw) = item { Some(draw) } else { None });
                    if let Some(model) = assets.get(Handle::<ModelAsset>::new(first.model)) {
                        self.add_models(index, model, first, draws, &list.deformation);
                    }
                }
                Item::BeginGroup => {
                    level += 1;
                    self.commands.push(Command::Pass { level, color: Some([0.0; 4]), clears_depth: true });
                }
                Item::EndGroup { opacity, mask } => {
                    level -= 1;
                    self.commands.push(Command::Pass { level, color: None, clears_depth: false });
                    let (view, quad) = mask.map_or((0, SCREEN), |mask| (index, mask));
                    self.add_sprite(
                        view,
                        PipelineKey::Composite,
                        &SpriteDraw { color: [quad.color[3] * opacity; 4], blend: Blend::Normal, ..quad },
                    );
                }
            }
        }
    }

    fn add_sprite(&mut self, view: usize, key: PipelineKey, sprite: &SpriteDraw) {
        let SpriteDraw { image, corner, right, up, mut color, blend } = *sprite;
        // With premultiplied colour, no alpha means adding, so both blends share a batch.
        if blend == Blend::Add {
            color[3] = 0.0;
        }
        let index = self.sprites.len() as u32;
        self.sprites.push(SpriteInstance { corner, right, up, color });
        match self.commands.last_mut() {
            Some(Command::Sprites { view: last_view, key: last_key, image: last_image, instances })
                if (*last_view, *last_key, *last_image) == (view, key, image) =>
            {
                instances.end += 1;
            }
            _ => self.commands.push(Command::Sprites { view, key, image, instances: index..index + 1 }),
        }
    }

    fn add_models<'a>(
        &mut self,
        view: usize,
        model: &ModelAsset,
        first: &ModelDraw,
        draws: impl Iterator<Item = &'a ModelDraw> + Clone,
        rows: &[Vec4],
    ) {
        for (index, part) in model.parts.iter().enumerate() {
            let (mesh, material) = (&model.meshes[part.mesh as usize], &model.materials[part.material as usize]);
            let blends = first.parts != Parts::Solid;
            if first.parts != Parts::AllBlended && blends != (material.alpha == Alpha::Blend) {
                continue;
            }
            let bone = part.first_bone + u32::from(mesh.vertices[0].bones[0]);
            let is_mirrored = |draw: &ModelDraw| {
                is_mirroring(&draw.world_from_model) != is_mirroring(&rows[(draw.bones + bone * 3) as usize..])
            };
            for mirrored in [false, true] {
                let start = self.models.len() as u32;
                self.models.extend(draws.clone().filter(|draw| is_mirrored(draw) == mirrored).map(|draw| {
                    ModelInstance {
                        world_from_model: draw.world_from_model,
                        color: draw.color,
                        first_bone_row: draw.bones + part.first_bone * 3,
                        first_morph_row: draw.morphs + part.first_morph,
                        morph_count: mesh.morphs.len() as u32,
                        vertex_count: mesh.vertices.len() as u32,
                    }
                }));
                let (instances, is_plain) =
                    (start..self.models.len() as u32, material.textures[1..].iter().all(Option::is_none));
                let key = PipelineKey::Model {
                    topology: mesh.topology,
                    blends,
                    double_sided: material.double_sided,
                    mirrored,
                    is_plain,
                };
                self.commands.extend((!instances.is_empty()).then_some(Command::Part {
                    view,
                    key,
                    model: first.model,
                    part: index,
                    instances,
                }));
            }
        }
    }
}
