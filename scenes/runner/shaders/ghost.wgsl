// A see-through copy of a model, whose slices jump sideways.

/// How far the slices jump, in metres.
param glitch: f32 = 0.1 in 0..2;
/// How solid it is.
param opacity: f32 = 0.75 in 0..1;
/// The colour of the side that faces the camera. The edges are white.
param tint: color = "#3fe6ff";
/// The colour of a slice that has jumped.
param torn: color = "#ff6be6";

// From -1 to 1 for a few slices, and 0 for the rest. It changes 14 times a second.
fn slice_jump(height: f32) -> f32 {
    let chance = fract(sin(floor(height * 7.0) * 12.9898 + floor(time % 8.0 * 14.0) * 7.233) * 437.585) * 2.0 - 1.0;
    return chance * step(0.88 - params.glitch, abs(chance));
}

fn vertex(in: Vertex) -> Vertex {
    var out = in;
    out.position.x += slice_jump(in.position.y) * params.glitch;
    out.extra.x = in.position.y;
    return out;
}

fn fragment(in: Surface) -> Surface {
    var out = in;
    let rim = 1.0 - abs(dot(in.normal, in.towards_eye));
    let body = mix(params.tint.rgb, params.torn.rgb, abs(slice_jump(in.extra.x)));
    let scan = 0.93 + 0.07 * sin(in.extra.x * 70.0 - time * 9.0);
    out.color = vec4f(mix(body, vec3f(1.0), min(rim * rim + 0.7 * in.color.g, 1.0)), params.opacity * scan * (0.85 + 0.15 * rim));
    return out;
}
