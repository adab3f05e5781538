use crate::asset::{Handle, ImageAsset, MaterialAsset, ShaderAsset};
use crate::{Choice, Color, Fields};
use glam::DVec2;

/// How a [`Material`] joins what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Choice)]
pub enum Blending {
    /// As the art has it, or `Alpha` if the material's colour is see-through.
    #[default]
    Auto,
    /// Hides it, whatever the alpha.
    Opaque,
    /// Hides it, but for holes where the alpha is below the cutoff.
    Cutout,
    /// Covers it in proportion to the alpha.
    Alpha,
    /// Brightens it.
    Add,
    /// Darkens it.
    Multiply,
}

/// How a [`Material`] uses the depth buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Choice)]
pub enum Depth {
    /// Tests, and writes unless it is see-through. A sprite in a 2D view does neither.
    #[default]
    Auto,
    /// Nearer things hide it, and it hides farther ones.
    TestAndWrite,
    /// Nearer things hide it, but it hides nothing that is drawn later.
    Test,
    /// It is drawn over whatever is there.
    Ignore,
}

/// The side of a surface that a [`Material`] does not draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Choice)]
pub enum Cull {
    /// The back, unless the art is double-sided.
    #[default]
    Auto,
    /// Only the outside shows.
    Back,
    /// Only the inside shows, as for a sky.
    Front,
    /// Both sides show.
    Nothing,
}

/// Whether lights shade a [`Material`].
#[derive(Clone, Copy, Debug, PartialEq, Choice)]
pub enum Lighting {
    /// A shape is lit, a sprite is not, and a model follows its file.
    Auto,
    /// Shaded by its layer's lights and environment.
    Lit,
    /// Shows its own colours, whatever the lights.
    Unlit,
}

/// How this entity's Model, Shape or Sprite looks. A field that is not set comes from the file, or else from the art.
#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Material {
    /// A material that entities share. Fields set here override it.
    pub file: Handle<MaterialAsset>,
    /// A WGSL file that moves vertices or changes the surface.
    pub shader: Handle<ShaderAsset>,
    /// Multiplies the colour map.
    pub color: Color,
    /// The surface's picture.
    pub color_map: Handle<ImageAsset>,
    /// 1 for bare metal, and 0 for everything else.
    #[field(min = 0, max = 1, precision = 2)]
    pub metallic: f64,
    /// 0 is a mirror, and 1 is chalk.
    #[field(min = 0, max = 1, precision = 2)]
    pub roughness: f64,
    /// Its green multiplies the roughness, and its blue the metallic.
    pub metal_map: Handle<ImageAsset>,
    /// Tilts the surface, with green up.
    pub normal_map: Handle<ImageAsset>,
    /// Multiplies the normal map's tilt.
    #[field(min = 0, precision = 2)]
    pub normal_strength: f64,
    /// Its red is how much ambient and environment light reaches the surface.
    pub occlusion_map: Handle<ImageAsset>,
    /// How much the occlusion map darkens.
    #[field(min = 0, max = 1, precision = 2)]
    pub occlusion_strength: f64,
    /// The light that the surface gives off.
    pub emissive: Color,
    /// Multiplies the emissive colour, which is white if only the map is set.
    pub emissive_map: Handle<ImageAsset>,
    /// Multiplies the light that the surface gives off.
    #[field(min = 0, precision = 2)]
    pub emissive_strength: f64,
    /// How many times the maps repeat.
    #[field(precision = 2)]
    pub uv_scale: DVec2,
    /// Shifts the maps, by fractions of their size.
    #[field(precision = 3)]
    pub uv_offset: DVec2,
    /// Is added to the offset each second.
    #[field(precision = 3, unit = "/s")]
    pub uv_scroll: DVec2,
    /// Auto lights a shape, does not light a sprite, and follows a model's file.
    pub lighting: Lighting,
    /// How it joins what is behind it. Auto follows the art, and the colour's alpha.
    pub blend: Blending,
    /// A Cutout surface has holes where its alpha is less than this.
    #[field(min = 0, max = 1, precision = 2)]
    pub cutoff: f64,
    /// Test lets nearer things hide it, and write lets it hide others. Auto writes unless it is see-through.
    pub depth: Depth,
    /// Counts it as this much nearer, so that a decal shows on the surface that it lies on.
    #[field(precision = 3)]
    pub depth_offset: f64,
    /// The side that is not drawn.
    pub cull: Cull,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            file: Handle::default(),
            shader: Handle::default(),
            color: Color::WHITE,
            color_map: Handle::default(),
            metallic: 0.0,
            roughness: Self::ROUGHNESS,
            metal_map: Handle::default(),
            normal_map: Handle::default(),
            normal_strength: 1.0,
            occlusion_map: Handle::default(),
            occlusion_strength: 1.0,
            emissive: Color([0.0, 0.0, 0.0, 1.0]),
            emissive_map: Handle::default(),
            emissive_strength: 1.0,
            uv_scale: DVec2::ONE,
            uv_offset: DVec2::ZERO,
            uv_scroll: DVec2::ZERO,
            lighting: Lighting::Auto,
            blend: Blending::Auto,
            cutoff: 0.5,
            depth: Depth::Auto,
            depth_offset: 0.0,
            cull: Cull::Auto,
        }
    }
}

impl Material {
    /// The places of `file` and `shader` in the table.
    pub const FILE: usize = 0;
    /// The index of `shader` in the table.
    pub const SHADER: usize = 1;
    /// The default, which the built-in shapes have too.
    pub(crate) const ROUGHNESS: f64 = 0.6;
}
