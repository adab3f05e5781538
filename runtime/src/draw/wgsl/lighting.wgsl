@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;
@group(0) @binding(4) var panorama: texture_2d<f32>;
@group(0) @binding(5) var panorama_sampler: sampler;

// How much of the shadowed light reaches a point.
fn unshadowed(position: vec3f, normal: vec3f, towards_light: vec3f) -> f32 {
    // Out along the normal by as far as the filter reaches, so that a slanted surface does not shadow itself.
    let texel = view.shadow_light_texel_and_distance.y * (view.shadow_from_world * vec4f(position, 1.0)).w;
    let facing = saturate(dot(normal, towards_light));
    let lifted = position + (normal * 1.9 * sqrt(1.0 - facing * facing) + towards_light * 0.5) * texel;
    let clip = view.shadow_from_world * vec4f(lifted, 1.0);
    let in_map = clip.xyz / clip.w;
    if clip.w <= 0.0 || max(abs(in_map.x), abs(in_map.y)) > 1.0 {
        return 1.0;
    }
    let uv = in_map.xy * vec2f(0.5, -0.5) + 0.5;
    let spacing = 0.75 / vec2f(textureDimensions(shadow_map));
    var light = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let offset = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * spacing;
        light += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, saturate(in_map.z)) / 9.0;
    }
    let depth = abs(dot(position, view.forward.xyz)) / view.shadow_light_texel_and_distance.z;
    return mix(light, 1.0, saturate(depth * 10.0 - 9.0));
}

// The light from around a direction. A panorama's smaller mip levels stand in for blurring it.
fn environment_towards(direction: vec3f, roughness: f32) -> vec3f {
    const TURN = 6.2831853;
    let height = clamp(direction.y / mix(0.15, 1.0, roughness), -1.0, 1.0);
    let gradient = mix(view.horizon.rgb, select(view.ground.rgb, view.sky.rgb, height > 0.0), abs(height));
    let around = (atan2(direction.x, 1e-6 - direction.z) + view.sky.w) / TURN + 0.5;
    let down = acos(clamp(direction.y, -1.0, 1.0)) * 2.0 / TURN;
    let level = log2(f32(textureDimensions(panorama).x) / 4.0 * max(roughness * roughness, 1e-4));
    return gradient * textureSampleLevel(panorama, panorama_sampler, vec2f(around, down), max(level, 0.0)).rgb;
}

// The share that is reflected is Karis's fit to the split-sum integral.
fn environment_light(surface: Surface, diffuse: vec3f, reflectance: vec3f, facing_eye: f32) -> vec3f {
    let fit = surface.roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let terms = vec2f(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * facing_eye)) * fit.x + fit.y) + fit.zw;
    let share = saturate(reflectance * terms.x + terms.y);
    let mirrored = environment_towards(reflect(-surface.towards_eye, surface.normal), surface.roughness);
    return diffuse * (1.0 - share) * environment_towards(surface.normal, 1.0) + share * mirrored;
}

// GGX with height-correlated Smith visibility, times pi so that an intensity of 1 shows the base colour.
fn lit_color(surface: Surface, position: vec3f, smooth_normal: vec3f) -> vec3f {
    let eye = surface.towards_eye;
    let diffuse = surface.color.rgb * (1.0 - surface.metallic);
    let reflectance = mix(vec3f(0.04), surface.color.rgb, surface.metallic);
    let alpha2 = pow(max(surface.roughness, 0.06), 4.0);
    let facing_eye = max(dot(surface.normal, eye), 1e-3);
    var total = view.ambient_and_light_count.rgb * surface.color.rgb;
    if HAS_ENVIRONMENT {
        total += environment_light(surface, diffuse, reflectance, facing_eye);
    }
    total *= surface.occlusion;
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
        if HAS_SHADOW_MAP && index == i32(view.shadow_light_texel_and_distance.x) && facing * strength > 0.0 {
            strength *= unshadowed(position, smooth_normal, towards);
        }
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
