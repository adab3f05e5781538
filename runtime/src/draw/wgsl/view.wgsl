struct Light {
    // A range of 0 is a directional light.
    color_and_range: vec4f,
    position_and_inner_cosine: vec4f,
    direction_and_outer_cosine: vec4f,
}

// World positions are relative to the eye.
struct View {
    clip_from_world: mat4x4f,
    // w is 1 for an orthographic view.
    flat_towards_eye: vec4f,
    ambient_and_light_count: vec4f,
    lights: array<Light, 8>,
    eye_and_time: vec4f,
    // w is 0 while a shadow map is drawn.
    forward: vec4f,
    shadow_from_world: mat4x4f,
    shadow_light_texel_and_distance: vec4f,
    fog_color: vec4f,
    fog_start_and_length: vec4f,
    // w is the panorama's turn.
    sky: vec4f,
    horizon: vec4f,
    ground: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;

// From 0 for clear air to 1.
fn fog_at(position: vec3f) -> f32 {
    if !HAS_FOG {
        return 0.0;
    }
    let away = mix(length(position), dot(position, view.forward.xyz), view.flat_towards_eye.w);
    return saturate((away - view.fog_start_and_length.x) / view.fog_start_and_length.y) * view.fog_color.a;
}
