/// How bright it is.
param strength: f32 = 1 in 0..4;

fn fragment(in: Surface) -> Surface {
    var out = in;
    out.color = vec4f(in.color.rgb * params.strength, in.color.a);
    return out;
}
