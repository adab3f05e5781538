/// How much of its own colour it gives off.
param fill: f32 = 0.2 in 0..1;

fn fragment(in: Surface) -> Surface {
    var out = in;
    out.emissive += in.color.rgb * params.fill;
    return out;
}
