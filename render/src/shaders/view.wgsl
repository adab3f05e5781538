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
}

@group(0) @binding(0) var<uniform> view: View;
