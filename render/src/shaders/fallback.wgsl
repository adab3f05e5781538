// Stands in for a custom shader that has an error: magenta, whatever the light.
fn fragment(in: Surface) -> Surface {
    var out = in;
    out.color = vec4f(0.0, 0.0, 0.0, in.color.a);
    out.metallic = 1.0;
    out.roughness = 1.0;
    out.emissive = vec3f(1.0, 0.0, 1.0);
    return out;
}
