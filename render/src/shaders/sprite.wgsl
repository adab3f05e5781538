@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;
@group(2) @binding(0) var group_picture: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) place: vec3f,
    // With 1 in its alpha, the image has only red, which is coverage.
    @location(3) dark: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) index: u32,
    @location(0) corner: vec3f,
    @location(1) right: vec3f,
    @location(2) up: vec3f,
    @location(3) color: vec4f,
    @location(4) uv: vec4f,
) -> Fragment {
    let along = vec2f(f32(index & 1u), f32(index >> 1u));
    let place = corner + right * along.x + up * along.y;
    return Fragment(view.clip_from_world * vec4f(place, 1.0), mix(uv.xy, uv.zw, along), color, place, vec4f());
}

@vertex
fn flat_vertex(
    @location(0) place: vec3f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) dark: vec4f,
) -> Fragment {
    return Fragment(view.clip_from_world * vec4f(place, 1.0), uv, color, place, dark);
}

@fragment
fn sprite(in: Fragment) -> @location(0) vec4f {
    let sampled = textureSample(image, image_sampler, in.uv);
    let texel = select(sampled, sampled.rrrr, in.dark.a > 0.5);
    let color = texel * in.color + vec4f(max(texel.a - texel.rgb, vec3f()) * in.dark.rgb, 0.0);
    if HAS_FOG {
        return vec4f(mix(color.rgb, view.fog_color.rgb * color.a, fog_at(in.place)), color.a);
    }
    return color;
}

@fragment
fn composite(in: Fragment) -> @location(0) vec4f {
    let mask = textureSample(image, image_sampler, in.uv).a * in.color.a;
    return textureLoad(group_picture, vec2i(in.position.xy), 0) * mask;
}
