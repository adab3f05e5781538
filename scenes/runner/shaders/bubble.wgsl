// A soap bubble: clear in the middle, and bright at the rim.

/// The colour of the film.
param tint: color = "#6fe8ff";

fn fragment(in: Surface) -> Surface {
    var out = in;
    let rim = pow(1.0 - min(abs(dot(in.normal, in.towards_eye)), 1.0), 2.0);
    let ripple = smoothstep(0.9, 1.0, sin(in.position.y * 5.0 - time * 5.0));
    out.color = vec4f(mix(params.tint.rgb, vec3f(1.0), rim), min(0.03 + 1.4 * rim + 0.12 * ripple, 0.95));
    return out;
}
