// Each `param` is a field of the materials that use this shader. Either function may be left out.

/// The colour of the glow at the edges.
param rim: color = "#40c0ff";
/// How often a second it pulses.
param rate: f32 = 0.5 in 0..10;
/// How far the surface swells with each pulse.
param swell: f32 = 0;

fn pulse() -> f32 {
    return 0.75 + 0.25 * sin(time * params.rate * 6.2832);
}

// Runs for each vertex, after bones have moved it. Positions are in the entity's own space.
fn vertex(in: Vertex) -> Vertex {
    var out = in;
    out.position += in.normal * params.swell * pulse();
    return out;
}

// Runs for each pixel, after the maps and before the lights.
fn fragment(in: Surface) -> Surface {
    var out = in;
    let edge = 1.0 - 0.8 * abs(dot(in.normal, in.towards_eye));
    out.emissive += params.rim.rgb * edge * edge * pulse();
    return out;
}
