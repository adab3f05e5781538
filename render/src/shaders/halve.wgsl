// Fills a mip level with the means of four texels of the one above.

@group(0) @binding(0) var larger: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let first = vec2u(pixel.xy) * 2u;
    // A side of one pixel pairs with itself.
    let last = min(first + 1u, textureDimensions(larger) - 1u);
    let upper = textureLoad(larger, first, 0) + textureLoad(larger, vec2u(last.x, first.y), 0);
    let lower = textureLoad(larger, vec2u(first.x, last.y), 0) + textureLoad(larger, last, 0);
    return (upper + lower) / 4.0;
}
