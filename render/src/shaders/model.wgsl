struct Material {
    base_color: vec4f,
    emissive_and_cutoff: vec4f,
    metallic_roughness_normal_occlusion: vec4f,
    unlit_and_blends: vec4f,
    uv_rows: array<vec4f, 10>,
}

@group(0) @binding(1) var deformation: texture_2d<f32>;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_map: texture_2d<f32>;
@group(1) @binding(2) var base_sampler: sampler;
@group(1) @binding(3) var metal_map: texture_2d<f32>;
@group(1) @binding(4) var metal_sampler: sampler;
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_map: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_map: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;
@group(2) @binding(0) var morph_offsets: texture_2d<f32>;

const DATA_WIDTH = 2048u;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) bones: vec4u,
    @location(5) weights: vec4f,
}

struct Instance {
    @location(6) row_x: vec4f,
    @location(7) row_y: vec4f,
    @location(8) row_z: vec4f,
    @location(9) color: vec4f,
    // First bone row, first morph row, morph count and vertex count.
    @location(10) rows: vec4u,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) opacity: f32,
}

fn texel(index: u32) -> vec2i {
    return vec2i(vec2u(index % DATA_WIDTH, index / DATA_WIDTH));
}

// The columns of these matrices are the rows of a transform, so vectors multiply from the left.
fn bone(row: u32) -> mat3x4f {
    return mat3x4f(
        textureLoad(deformation, texel(row), 0),
        textureLoad(deformation, texel(row + 1u), 0),
        textureLoad(deformation, texel(row + 2u), 0),
    );
}

// By the cofactors, which keep a normal square to its surface under uneven scale.
fn turn_normal(normal: vec3f, rows: mat3x4f) -> vec3f {
    let x = cross(rows[1].xyz, rows[2].xyz);
    let turned = normal * mat3x3f(x, cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    return turned * sign(dot(rows[0].xyz, x)) / max(length(turned), 1e-30);
}

@vertex
fn vertex(in: Vertex, instance: Instance) -> Fragment {
    var position = in.position;
    var normal = in.normal;
    for (var morph = 0u; morph < instance.rows.z; morph++) {
        let weight = textureLoad(deformation, texel(instance.rows.y + morph), 0).x;
        let offsets = (morph * instance.rows.w + in.index) * 2u;
        position += textureLoad(morph_offsets, texel(offsets), 0).xyz * weight;
        normal += textureLoad(morph_offsets, texel(offsets + 1u), 0).xyz * weight;
    }
    // The weights fall in order, and a rigid part has just one.
    var skin = bone(instance.rows.x + in.bones.x * 3u) * in.weights.x;
    for (var slot = 1; slot < 4 && in.weights[slot] > 0.0; slot++) {
        skin += bone(instance.rows.x + in.bones[slot] * 3u) * in.weights[slot];
    }
    let placement = mat3x4f(instance.row_x, instance.row_y, instance.row_z);
    let world = vec4f(vec4f(position, 1.0) * skin, 1.0) * placement;
    let color = in.color * material.base_color * vec4f(instance.color.rgb, 1.0);
    let turned = turn_normal(turn_normal(normal, skin), placement);
    return Fragment(view.clip_from_world * vec4f(world, 1.0), world, turned, in.uv, color, instance.color.a);
}

fn uv_for(slot: u32, sets: vec4f) -> vec2f {
    let row = material.uv_rows[slot * 2u];
    let uv = vec3f(mix(sets.xy, sets.zw, row.w), 1.0);
    return vec2f(dot(row.xyz, uv), dot(material.uv_rows[slot * 2u + 1u].xyz, uv));
}

fn towards_eye(position: vec3f) -> vec3f {
    return normalize(mix(-position, view.flat_towards_eye.xyz, view.flat_towards_eye.w));
}

fn surface_normal(in: Fragment, is_front: bool) -> vec3f {
    let face = cross(dpdx(in.position), dpdy(in.position));
    let eye = towards_eye(in.position);
    if dot(in.normal, in.normal) > 1e-6 {
        return normalize(in.normal) * select(-1.0, 1.0, is_front);
    }
    // Lines and points have no face.
    return select(eye, normalize(face) * sign(dot(face, eye)), dot(face, face) > 1e-30);
}

struct Surface {
    base: vec4f,
    normal: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
    emissive: vec3f,
}

// GGX with height-correlated Smith visibility, times pi so that an intensity of 1 shows the base colour.
fn lit(surface: Surface, position: vec3f) -> vec3f {
    let eye = towards_eye(position);
    let diffuse = surface.base.rgb * (1.0 - surface.metallic);
    let reflectance = mix(vec3f(0.04), surface.base.rgb, surface.metallic);
    let alpha2 = pow(max(surface.roughness, 0.06), 4.0);
    let facing_eye = max(dot(surface.normal, eye), 1e-3);
    var total = surface.emissive + view.ambient_and_light_count.rgb * surface.base.rgb * surface.occlusion;
    for (var index = 0; index < i32(view.ambient_and_light_count.w); index++) {
        let light = view.lights[index];
        var towards = -light.direction_and_outer_cosine.xyz;
        var strength = 1.0;
        if light.color_and_range.w > 0.0 {
            let offset = light.position_and_inner_cosine.xyz - position;
            let reach = saturate(1.0 - dot(offset, offset) / (light.color_and_range.w * light.color_and_range.w));
            let outer = light.direction_and_outer_cosine.w;
            let edge = max(light.position_and_inner_cosine.w - outer, 1e-4);
            let cone = saturate((dot(normalize(offset), towards) - outer) / edge);
            strength = reach * reach * cone * cone;
            towards = normalize(offset);
        }
        let facing = saturate(dot(surface.normal, towards));
        let halfway = normalize(towards + eye + surface.normal * 1e-5);
        let aligned = saturate(dot(surface.normal, halfway));
        let spread = aligned * aligned * (alpha2 - 1.0) + 1.0;
        let shadowing = facing * sqrt(facing_eye * facing_eye * (1.0 - alpha2) + alpha2)
            + facing_eye * sqrt(facing * facing * (1.0 - alpha2) + alpha2);
        let fresnel = reflectance + (1.0 - reflectance) * pow(max(1.0 - dot(eye, halfway), 1e-6), 5.0);
        let specular = alpha2 / (spread * spread) * 0.5 / max(shadowing, 1e-5);
        total += mix(diffuse, vec3f(specular), fresnel) * light.color_and_range.rgb * strength * facing;
    }
    return total;
}

fn finish(surface: Surface, in: Fragment) -> vec4f {
    if surface.base.a < material.emissive_and_cutoff.w {
        discard;
    }
    var linear = surface.base.rgb;
    if material.unlit_and_blends.x == 0.0 {
        linear = lit(surface, in.position);
    }
    linear = saturate(linear);
    let encoded = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear <= vec3f(0.0031308));
    let alpha = mix(1.0, surface.base.a, material.unlit_and_blends.y) * in.opacity;
    return vec4f(encoded * alpha, alpha);
}

fn plain_surface(in: Fragment, is_front: bool) -> Surface {
    let base = in.color * textureSample(base_map, base_sampler, uv_for(0u, in.uv));
    let factors = material.metallic_roughness_normal_occlusion;
    return Surface(base, surface_normal(in, is_front), factors.x, factors.y, 1.0, material.emissive_and_cutoff.rgb);
}

@fragment
fn plain(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return finish(plain_surface(in, is_front), in);
}

// The tangents come from how position and texture coordinates change across the screen.
fn bump(normal: vec3f, position: vec3f, uv: vec2f, scale: f32) -> vec3f {
    let slope = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    let across_y = cross(dpdy(position), normal);
    let across_x = cross(normal, dpdx(position));
    let handedness = sign(dot(dpdx(position), across_y));
    let along_u = (across_y * dpdx(uv).x + across_x * dpdy(uv).x) * handedness;
    let along_v = (across_y * dpdx(uv).y + across_x * dpdy(uv).y) * handedness;
    let size = sqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-36));
    return normalize((along_u * slope.x - along_v * slope.y) * scale / size + normal * max(slope.z, 1e-3));
}

@fragment
fn mapped(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    var surface = plain_surface(in, is_front);
    let factors = material.metallic_roughness_normal_occlusion;
    let metal = textureSample(metal_map, metal_sampler, uv_for(1u, in.uv));
    surface.metallic *= metal.b;
    surface.roughness *= metal.g;
    surface.normal = bump(surface.normal, in.position, uv_for(2u, in.uv), factors.z);
    surface.occlusion = mix(1.0, textureSample(occlusion_map, occlusion_sampler, uv_for(3u, in.uv)).r, factors.w);
    surface.emissive *= textureSample(emissive_map, emissive_sampler, uv_for(4u, in.uv)).rgb;
    return finish(surface, in);
}
