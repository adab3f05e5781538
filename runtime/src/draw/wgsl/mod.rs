//! The WGSL that meshes are drawn with. It is here, as plain text, so that a project can check a custom shader
//! inside the very program that the renderer will compile, with no GPU.

use super::MOST_SHADER_IMAGES;
use crate::asset::ShaderCode;
use crate::{Field, Kind};
use std::fmt::Write;

/// The uniforms of a view, which sprites use too. It needs a constant `HAS_FOG`.
pub const VIEW: &str = include_str!("view.wgsl");

/// What a program does. Whatever is off costs nothing, as it is behind a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features {
    /// The entity has a Material.
    pub look: bool,
    /// Other maps than the colour map.
    pub maps: bool,
    /// It draws a sprite, whose colour map is premultiplied in gamma space.
    pub sprite: bool,
    /// The view has an Environment.
    pub environment: bool,
    /// The view has a Fog.
    pub fog: bool,
    /// The view has a shadow map to read.
    pub shadow_map: bool,
    /// It draws a planar shadow.
    pub planar: bool,
}

impl Features {
    /// Declares `HAS_FOG` and the like.
    pub fn constants(self) -> String {
        let Self { look, maps, sprite, environment, fog, shadow_map, planar } = self;
        format!(
            "const HAS_LOOK = {look};\nconst HAS_MAPS = {maps};\nconst IS_SPRITE = {sprite};\n\
            const HAS_ENVIRONMENT = {environment};\nconst HAS_FOG = {fog};\nconst HAS_SHADOW_MAP = {shadow_map};\n\
            const IS_PLANAR_SHADOW = {planar};\n"
        )
    }
}

/// A whole program, which ends with the custom code. Its entry points are `vertex_main`, `fragment_main`,
/// and for a shadow map `fragment_cut`.
pub fn program(features: Features, parameters: &[Field], code: &ShaderCode) -> String {
    let call = |is_there, name: &str| if is_there { format!("{name}(in)") } else { "in".into() };
    let hooks = format!(
        "fn custom_vertex(in: Vertex) -> Vertex {{ return {}; }}\n\
        fn custom_fragment(in: Surface) -> Surface {{ return {}; }}\n",
        call(code.has_vertex, "vertex"),
        call(code.has_fragment, "fragment"),
    );
    [
        "diagnostic(off, derivative_uniformity);\n",
        &features.constants(),
        VIEW,
        include_str!("model.wgsl"),
        include_str!("surface.wgsl"),
        include_str!("lighting.wgsl"),
        &declare(parameters),
        &hooks,
        &code.wgsl,
    ]
    .concat()
}

/// `params`, the function that fills it from an instance's rows, and a texture for each image.
fn declare(parameters: &[Field]) -> String {
    const FIRST_ROW: usize = 5;
    let (images, numbers): (Vec<_>, Vec<_>) = parameters.iter().partition(|field| matches!(field.kind, Kind::Asset(_)));
    let (mut text, mut members, mut loads) = (String::new(), String::new(), String::new());
    for (Field { name, .. }, binding) in images.into_iter().zip(1..=MOST_SHADER_IMAGES) {
        _ = writeln!(text, "@group(3) @binding({binding}) var {name}: texture_2d<f32>;");
    }
    for (Field { name, kind, .. }, row) in numbers.into_iter().zip(FIRST_ROW..) {
        let (type_name, axes) = match kind {
            Kind::Bool => ("bool", "x"),
            Kind::Integer => ("i32", "x"),
            Kind::Vec2 => ("vec2f", "xy"),
            Kind::Vec3 => ("vec3f", "xyz"),
            Kind::Color => ("vec4f", "xyzw"),
            _ => ("f32", "x"),
        };
        _ = writeln!(members, "{name}: {type_name},");
        _ = writeln!(loads, "params.{name} = {type_name}(look_row({row}u).{axes});");
    }
    if !members.is_empty() {
        _ = writeln!(text, "struct Params {{\n{members}}}\nvar<private> params: Params;");
    }
    text + &format!("fn load_params() {{\n{loads}}}\n")
}
