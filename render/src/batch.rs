//! Turns a draw list into as few draw calls as its order allows. It touches no GPU.

use crate::pipelines::{MeshKey, PipelineKey};
use crate::sprites::{Sprites, share_texture};
use crate::stage::Stage;
use crate::view::ViewUniform;
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use myrio_runtime::asset::{AssetId, Assets};
use myrio_runtime::components::Blend;
use myrio_runtime::draw::{DrawList, FlatImage, FlatRun, Geometry, Item, ModelDraw, SpriteDraw};
use myrio_runtime::part;
use std::ops::Range;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct ModelInstance {
    world_from_model: [Vec4; 3],
    color: [f32; 4],
    first_bone_row: u32,
    first_morph_row: u32,
    morph_count: u32,
    vertex_count: u32,
    first_look_row: u32,
    padding: [u32; 3],
}

pub(crate) enum Command {
    /// Starts a pass on a level of groups. With a colour, it clears the level first.
    Pass {
        level: usize,
        color: Option<[f32; 4]>,
        clears_depth: bool,
        /// The level whose depths it tests against.
        depth_level: usize,
    },
    /// Starts a pass on the shadow map.
    ShadowPass,
    /// `view` 0 is clip space itself, for what covers the screen. Of images in one atlas, `image` is the first.
    Sprites {
        view: usize,
        key: PipelineKey,
        image: Option<AssetId>,
        instances: Range<u32>,
    },
    Flat {
        view: usize,
        key: PipelineKey,
        image: FlatImage,
        indices: Range<u32>,
    },
    Part {
        view: usize,
        key: MeshKey,
        geometry: Geometry,
        look: usize,
        part: usize,
        instances: Range<u32>,
    },
}

impl Command {
    pub fn key(&self) -> Option<PipelineKey> {
        match *self {
            Self::Pass { .. } | Self::ShadowPass => None,
            Self::Sprites { key, .. } | Self::Flat { key, .. } => Some(key),
            Self::Part { key, .. } => Some(PipelineKey::Mesh(key)),
        }
    }
}

/// The textures that a view reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct ViewTextures {
    pub has_shadow_map: bool,
    pub panorama: Option<AssetId>,
}

/// A frame's instances and draw calls. A [`crate::Renderer`] keeps its own; build one only to time that work.
#[derive(Default)]
pub struct Batches {
    pub(crate) views: Vec<ViewUniform>,
    pub(crate) view_textures: Vec<ViewTextures>,
    pub(crate) sprites: Sprites,
    pub(crate) models: Vec<ModelInstance>,
    /// Those of the list's flat mesh, in drawing order.
    pub(crate) flat_indices: Vec<u32>,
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

fn add_sprites(
    commands: &mut Vec<Command>,
    assets: &Assets,
    (view, key, image): (usize, PipelineKey, Option<AssetId>),
    instances: Range<u32>,
) {
    match commands.last_mut() {
        Some(Command::Sprites { view: last_view, key: last_key, image: last_image, instances: last })
            if (*last_view, *last_key, last.end) == (view, key, instances.start)
                && share_texture(*last_image, image, assets) =>
        {
            last.end = instances.end;
        }
        _ => commands.push(Command::Sprites { view, key, image, instances }),
    }
}

impl Batches {
    /// Without a backdrop, it draws over what is there.
    pub fn build(&mut self, list: &DrawList, assets: &Assets, backdrop: Option<[f32; 4]>, fills_target: bool) {
        self.views.clear();
        self.view_textures.clear();
        self.sprites.follow(&list.sheets[..list.views.len()], assets);
        self.models.clear();
        self.flat_indices.clear();
        self.commands.clear();
        self.add_view(ViewUniform::screen(), ViewTextures::default());
        for (sheet, view) in list.views.iter().enumerate() {
            let uniform = ViewUniform::of(view, list);
            if let Some(shadow) = &view.shadow
                && part::meshes()
            {
                let index = self.add_view(uniform.seen_by_light(), ViewTextures::default());
                let stage = Stage { list, assets, view, index, is_shadow_map: true };
                self.commands.push(Command::ShadowPass);
                for run in list.casters[shadow.casters.clone()].chunk_by(|one, other| stage.can_share_calls(one, other))
                {
                    self.add_models(stage, run.iter());
                }
            }
            // Clearing is quicker than drawing, but reaches past a viewport.
            let clears = fills_target && view.background[3] >= 1.0;
            let color = if clears { Some(view.background) } else { backdrop.filter(|_| sheet == 0) };
            self.commands.push(Command::Pass { level: 0, color, clears_depth: true, depth_level: 0 });
            if view.background[3] > 0.0 && !clears {
                self.add_sprite(
                    assets,
                    0,
                    PipelineKey::Sprite { tests_depth: false, fog: false },
                    &SpriteDraw { color: view.background, ..SCREEN },
                );
            }
            let panorama = view.environment.and_then(|environment| environment.panorama);
            let textures = ViewTextures { has_shadow_map: view.shadow.is_some(), panorama };
            let (index, shift) = (self.add_view(uniform, textures), list.sheets[sheet].shift);
            let sheet_view = if shift == Vec3::ZERO { index } else { self.add_view(uniform.shifted(shift), textures) };
            self.add_items(Stage { list, assets, view, index, is_shadow_map: false }, [sheet, sheet_view]);
        }
    }

    fn add_view(&mut self, uniform: ViewUniform, textures: ViewTextures) -> usize {
        self.views.push(uniform);
        self.view_textures.push(textures);
        self.views.len() - 1
    }

    /// Each draw call, as the image or model that it draws, if any, and its number of triangles.
    pub fn calls(&self, assets: &Assets) -> impl Iterator<Item = (Option<AssetId>, usize)> {
        self.commands.iter().filter_map(|command| match command {
            Command::Pass { .. } | Command::ShadowPass => None,
            Command::Sprites { image, instances, .. } => Some((*image, 2 * instances.len())),
            Command::Flat { image, indices, .. } => {
                Some((if let FlatImage::Asset(id) = image { Some(*id) } else { None }, indices.len() / 3))
            }
            Command::Part { geometry, part, instances, .. } => {
                let model = geometry.model(assets)?;
                let triangles = model.meshes[model.parts[*part].mesh as usize].indices.len() / 3 * instances.len();
                Some((if let Geometry::Model(id) = geometry { Some(*id) } else { None }, triangles))
            }
        })
    }

    pub(crate) fn has_planar_shadows(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, Command::Part { key, .. } if key.features.planar))
    }

    fn add_items(&mut self, stage @ Stage { list, view, index, .. }: Stage, [sheet, sheet_view]: [usize; 2]) {
        let (mut level, is_flat) = (0, view.flat_towards_eye.is_some());
        // In perspective, what stands before a group must hide it.
        let depth_of = |level| if is_flat { level } else { 0 };
        let (tests_depth, fog) = (!is_flat, view.fog.is_some());
        let sprite_key = PipelineKey::Sprite { tests_depth, fog };
        let resume = |level| Command::Pass { level, color: None, clears_depth: false, depth_level: depth_of(level) };
        let runs = |first: u32, end: u32| list.flat.runs[first as usize..end as usize].iter();
        let can_share_calls = |one: &Item, other: &Item| match (one, other) {
            (Item::Model(one), Item::Model(other)) => stage.can_share_calls(one, other),
            _ => false,
        };
        for run in list.items[view.items.clone()].chunk_by(can_share_calls) {
            match &run[0] {
                &Item::Sprites { first, end } => {
                    for (image, instances) in self.sprites.runs(sheet, first..end) {
                        add_sprites(&mut self.commands, stage.assets, (sheet_view, sprite_key, image), instances);
                    }
                }
                Item::Model(_) => {
                    let draws =
                        run.iter().filter_map(|item| if let Item::Model(draw) = item { Some(draw) } else { None });
                    self.add_models(stage, draws);
                }
                &Item::Flat { first_run, end_run } => runs(first_run, end_run).for_each(|run| {
                    self.add_flat(stage, PipelineKey::Flat { tests_depth, fog, blend: run.blend }, run)
                }),
                _ if !part::groups() => {}
                Item::BeginGroup => {
                    level += 1;
                    self.commands.push(Command::Pass {
                        level,
                        color: Some([0.0; 4]),
                        clears_depth: is_flat,
                        depth_level: depth_of(level),
                    });
                }
                &Item::EndGroupThrough { first_run, end_run } => {
                    level -= 1;
                    self.commands.push(resume(level));
                    runs(first_run, end_run).for_each(|run| self.add_flat(stage, PipelineKey::FlatComposite, run));
                }
                Item::EndGroup { opacity, mask } => {
                    level -= 1;
                    self.commands.push(resume(level));
                    let (view, quad) = mask.map_or((0, SCREEN), |mask| (index, mask));
                    self.add_sprite(
                        stage.assets,
                        view,
                        PipelineKey::Composite,
                        &SpriteDraw { color: [quad.color[3] * opacity; 4], blend: Blend::Normal, ..quad },
                    );
                }
            }
        }
    }

    fn add_sprite(&mut self, assets: &Assets, view: usize, key: PipelineKey, sprite: &SpriteDraw) {
        add_sprites(&mut self.commands, assets, (view, key, sprite.image), self.sprites.push(sprite, assets));
    }

    fn add_flat(&mut self, Stage { list, index, .. }: Stage, key: PipelineKey, run: &FlatRun) {
        let start = self.flat_indices.len() as u32;
        self.flat_indices.extend(&list.flat.indices[run.indices.clone()]);
        let end = self.flat_indices.len() as u32;
        match self.commands.last_mut() {
            Some(Command::Flat { view, key: last_key, image, indices })
                if (*view, *last_key, &*image) == (index, key, &run.image) =>
            {
                indices.end = end
            }
            _ => self.commands.push(Command::Flat { view: index, key, image: run.image.clone(), indices: start..end }),
        }
    }

    /// The draws are of one model, with one look.
    fn add_models<'a>(&mut self, stage: Stage, draws: impl Iterator<Item = &'a ModelDraw> + Clone) {
        if !part::meshes() {
            return;
        }
        let Some(first) = draws.clone().next() else { return };
        let Some(model) = first.geometry.model(stage.assets) else { return };
        for (index, part) in model.parts.iter().enumerate() {
            let (mesh, material) = (&model.meshes[part.mesh as usize], &model.materials[part.material as usize]);
            let Some(key) = stage.key_for(first, mesh.topology, material) else { continue };
            let bone = part.first_bone + u32::from(mesh.vertices[0].bones[0]);
            let is_mirrored = |draw| !key.features.planar && stage.is_mirrored(draw, bone);
            let instance = |draw: &ModelDraw| ModelInstance {
                world_from_model: draw.world_from_model,
                color: draw.color,
                first_bone_row: draw.bones + part.first_bone * 3,
                first_morph_row: draw.morphs + part.first_morph,
                morph_count: mesh.morphs.len() as u32,
                vertex_count: mesh.vertices.len() as u32,
                first_look_row: draw.look_rows,
                padding: [0; 3],
            };
            for mirrored in [false, true] {
                let start = self.models.len() as u32;
                self.models.extend(draws.clone().filter(|&draw| is_mirrored(draw) == mirrored).map(instance));
                let (instances, key) = (start..self.models.len() as u32, MeshKey { mirrored, ..key });
                let (view, geometry, look) = (stage.index, first.geometry, first.look as usize);
                let command = Command::Part { view, key, geometry, look, part: index, instances };
                self.commands.extend((start < self.models.len() as u32).then_some(command));
            }
        }
    }
}
