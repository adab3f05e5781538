// The fragment stage: the maps, then the custom function, then light and fog.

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

// What a custom `fragment` takes and returns. Colours are linear, and not premultiplied.
struct Surface {
    color: vec4f,
    normal: vec3f,
    metallic: f32,
    roughness: f32,
    occlusion: f32,
    emissive: vec3f,
    uv: vec2f,
    position: vec3f,
    world_position: vec3f,
    towards_eye: vec3f,
    extra: vec4f,
}

fn uv_for(slot: u32, sets: vec4f) -> vec2f {
    let row = own_material.uv_rows[slot * 2u];
    let uv = vec3f(mix(sets.xy, sets.zw, row.w), 1.0);
    return vec2f(dot(row.xyz, uv), dot(own_material.uv_rows[slot * 2u + 1u].xyz, uv));
}

fn surface_normal(in: Varyings, is_front: bool) -> vec3f {
    let face = cross(dpdx(in.position), dpdy(in.position));
    let eye = direction_to_eye(in.position);
    if dot(in.normal, in.normal) > 1e-6 {
        return normalize(in.normal) * select(-1.0, 1.0, is_front);
    }
    // Lines and points have no face.
    return select(eye, normalize(face) * sign(dot(face, eye)), dot(face, face) > 1e-30);
}

// The tangents come from how position and texture coordinates change across the screen.
fn bumped_normal(normal: vec3f, position: vec3f, uv: vec2f, scale: f32) -> vec3f {
    let slope = textureSample(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    let across_y = cross(dpdy(position), normal);
    let across_x = cross(normal, dpdx(position));
    let handedness = sign(dot(dpdx(position), across_y));
    let along_u = (across_y * dpdx(uv).x + across_x * dpdy(uv).x) * handedness;
    let along_v = (across_y * dpdx(uv).y + across_x * dpdy(uv).y) * handedness;
    let size = sqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-36));
    return normalize((along_u * slope.x - along_v * slope.y) * scale / size + normal * max(slope.z, 1e-3));
}

fn linear_from_gamma(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn gamma_from_linear(color: vec3f) -> vec3f {
    return select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= vec3f(0.0031308));
}

fn base_map_at(sets: vec4f) -> vec4f {
    let color = textureSample(base_map, base_sampler, uv_for(0u, sets));
    if IS_SPRITE {
        return vec4f(linear_from_gamma(saturate(color.rgb / max(color.a, 1e-5))), color.a);
    }
    return color;
}

// For custom code that bends or blurs the picture.
fn color_map_at(uv: vec2f) -> vec4f {
    return base_map_at(uv.xyxy);
}

// Cutoff, unlit and blending: 0 for none, 1 for alpha, and 2 for what adds or multiplies.
fn surface_modes() -> vec3f {
    let own = vec4f(own_material.emissive_and_cutoff.w, own_material.unlit_and_blends.xy, 0.0);
    if HAS_LOOK {
        return own_or_given(own, look_row(4u)).xyz;
    }
    return own.xyz;
}

fn surface_of(in: Varyings, smooth_normal: vec3f) -> Surface {
    var factors = own_material.metallic_roughness_normal_occlusion;
    var emissive = own_material.emissive_and_cutoff.rgb;
    if HAS_LOOK {
        factors = vec4f(own_or_given(factors, look_row(2u)).xy, factors.zw * look_row(2u).zw);
        emissive = own_or_given(vec4f(emissive, 0.0), look_row(1u)).rgb * look_row(1u).w;
    }
    var surface = Surface(
        in.color * base_map_at(in.uv), smooth_normal, factors.x, factors.y, 1.0, emissive, in.uv.xy,
        in.local_position, in.position + view.eye_and_time.xyz, direction_to_eye(in.position), in.extra,
    );
    if HAS_MAPS {
        let metal = textureSample(metal_map, metal_sampler, uv_for(1u, in.uv));
        surface.metallic *= metal.b;
        surface.roughness *= metal.g;
        surface.normal = bumped_normal(smooth_normal, in.position, uv_for(2u, in.uv), factors.z);
        surface.occlusion = mix(1.0, textureSample(occlusion_map, occlusion_sampler, uv_for(3u, in.uv)).r, factors.w);
        surface.emissive *= textureSample(emissive_map, emissive_sampler, uv_for(4u, in.uv)).rgb;
    }
    surface = custom_fragment(surface);
    if surface.color.a < surface_modes().x {
        discard;
    }
    return surface;
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    begin_stage(in.first_look_row);
    let smooth_normal = surface_normal(in, is_front);
    let surface = surface_of(in, smooth_normal);
    let fog = fog_at(in.position);
    if IS_PLANAR_SHADOW {
        return vec4f(in.color.rgb, 1.0) * in.opacity * (1.0 - fog);
    }
    let modes = surface_modes();
    var color = surface.color.rgb;
    if modes.y == 0.0 {
        color = lit_color(surface, in.position, smooth_normal) + surface.emissive;
    } else if HAS_LOOK {
        color += surface.emissive;
    }
    color = gamma_from_linear(saturate(color));
    let alpha = select(saturate(surface.color.a), 1.0, modes.z == 0.0) * in.opacity;
    if modes.z > 1.0 {
        return vec4f(color, 1.0) * alpha * (1.0 - fog);
    }
    return vec4f(mix(color, view.fog_color.rgb, fog), 1.0) * alpha;
}

// For a shadow map, which needs only the holes.
@fragment
fn fragment_cut(in: Varyings, @builtin(front_facing) is_front: bool) {
    begin_stage(in.first_look_row);
    surface_of(in, surface_normal(in, is_front));
}
