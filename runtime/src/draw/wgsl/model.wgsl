// The vertex stage: posing, then the custom function, then placing.

struct OwnMaterial {
    base_color: vec4f,
    emissive_and_cutoff: vec4f,
    metallic_roughness_normal_occlusion: vec4f,
    unlit_and_blends: vec4f,
    uv_rows: array<vec4f, 10>,
}

@group(0) @binding(1) var deformation: texture_2d<f32>;
@group(1) @binding(0) var<uniform> own_material: OwnMaterial;
@group(2) @binding(0) var morph_offsets: texture_2d<f32>;
@group(3) @binding(0) var tiling: sampler;

const DATA_WIDTH = 2048u;

var<private> time: f32;
var<private> first_look_row: u32;

struct MeshVertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) bones: vec4u,
    @location(5) weights: vec4f,
}

struct MeshInstance {
    @location(6) row_x: vec4f,
    @location(7) row_y: vec4f,
    @location(8) row_z: vec4f,
    @location(9) color: vec4f,
    // First bone row, first morph row, morph count and vertex count.
    @location(10) rows: vec4u,
    @location(11) first_look_row: u32,
}

// What a custom `vertex` takes and returns.
struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    world_position: vec3f,
    extra: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) opacity: f32,
    @location(5) @interpolate(flat, either) first_look_row: u32,
    @location(6) local_position: vec3f,
    @location(7) extra: vec4f,
}

fn data_texel(index: u32) -> vec2i {
    return vec2i(vec2u(index % DATA_WIDTH, index / DATA_WIDTH));
}

// The columns of these matrices are the rows of a transform, so vectors multiply from the left.
fn bone_rows(row: u32) -> mat3x4f {
    return mat3x4f(
        textureLoad(deformation, data_texel(row), 0),
        textureLoad(deformation, data_texel(row + 1u), 0),
        textureLoad(deformation, data_texel(row + 2u), 0),
    );
}

// By the cofactors, which keep a normal square to its surface under uneven scale.
fn turn_normal(normal: vec3f, rows: mat3x4f) -> vec3f {
    let x = cross(rows[1].xyz, rows[2].xyz);
    let turned = normal * mat3x3f(x, cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    return turned * sign(dot(rows[0].xyz, x)) / max(length(turned), 1e-30);
}

// 0: colour. 1: emissive, and its strength. 2: metallic, roughness, and the strengths of normals and occlusion.
// 3: uv scale and offset. 4: cutoff, unlit, blending and depth offset. Then the custom parameters.
fn look_row(row: u32) -> vec4f {
    return textureLoad(deformation, data_texel(first_look_row + row), 0);
}

// A negative number in a look's row stands for the model's own.
fn own_or_given(own: vec4f, given: vec4f) -> vec4f {
    return select(given, own, given < vec4f(0.0));
}

fn begin_stage(look_rows: u32) {
    time = view.eye_and_time.w;
    first_look_row = look_rows;
    load_params();
}

fn direction_to_eye(position: vec3f) -> vec3f {
    return normalize(mix(-position, view.flat_towards_eye.xyz, view.flat_towards_eye.w));
}

@vertex
fn vertex_main(in: MeshVertex, instance: MeshInstance) -> Varyings {
    begin_stage(instance.first_look_row);
    var position = in.position;
    var normal = in.normal;
    for (var morph = 0u; morph < instance.rows.z; morph++) {
        let weight = textureLoad(deformation, data_texel(instance.rows.y + morph), 0).x;
        let offsets = (morph * instance.rows.w + in.index) * 2u;
        position += textureLoad(morph_offsets, data_texel(offsets), 0).xyz * weight;
        normal += textureLoad(morph_offsets, data_texel(offsets + 1u), 0).xyz * weight;
    }
    // The weights fall in order, and a rigid part has just one.
    var skin = bone_rows(instance.rows.x + in.bones.x * 3u) * in.weights.x;
    for (var slot = 1; slot < 4 && in.weights[slot] > 0.0; slot++) {
        skin += bone_rows(instance.rows.x + in.bones[slot] * 3u) * in.weights[slot];
    }
    let placement = mat3x4f(instance.row_x, instance.row_y, instance.row_z);
    var uv = in.uv;
    var base_color = own_material.base_color;
    if HAS_LOOK {
        uv = uv * look_row(3u).xyxy + look_row(3u).zwzw;
        base_color = own_or_given(base_color, look_row(0u));
    }
    let local = vec4f(position, 1.0) * skin;
    let in_world = vec4f(local, 1.0) * placement + view.eye_and_time.xyz;
    let posed = custom_vertex(Vertex(local, turn_normal(normal, skin), uv.xy, in.color, in_world, vec4f(0.0)));
    let world = vec4f(posed.position, 1.0) * placement;
    var clip = view.clip_from_world * vec4f(world, 1.0);
    var color = posed.color * base_color * vec4f(instance.color.rgb, 1.0);
    if IS_PLANAR_SHADOW {
        color = vec4f(instance.color.rgb, color.a);
    } else if HAS_LOOK && view.forward.w > 0.0 {
        // Only its depth changes, so it covers the same pixels.
        let offset = look_row(4u).w;
        let nearer = view.clip_from_world * vec4f(world + direction_to_eye(world) * offset, 1.0);
        if offset != 0.0 && min(clip.w, nearer.w) > 0.0 {
            clip.z = nearer.z / nearer.w * clip.w;
        }
    }
    let turned = turn_normal(posed.normal, placement);
    return Varyings(
        clip, world, turned, vec4f(posed.uv, uv.zw), color, instance.color.a, first_look_row, posed.position, posed.extra,
    );
}
