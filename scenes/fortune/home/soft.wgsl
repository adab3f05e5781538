// Gives a model a toy's soft look: its own colour fills its shadows, and light catches its edges.

/// How much of its own colour it gives off.
param fill: f32 = 0.16 in 0..1;
/// The light on edges that face away from the camera.
param rim: color = "#ffd9b0";
/// How bright that is.
param rim_strength: f32 = 0.35 in 0..2;

fn fragment(in: Surface) -> Surface {
    var out = in;
    let edge = smoothstep(0.45, 1.0, 1.0 - max(dot(in.normal, in.towards_eye), 0.0));
    let above = smoothstep(-0.4, 0.7, in.normal.y);
    out.emissive += in.color.rgb * params.fill + params.rim.rgb * params.rim_strength * edge * above;
    return out;
}
