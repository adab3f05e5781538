//! Puts back what velato drops from shapes: easing of paths, dashes, fill rules, and the opacity of gradients.
//! Import has left the JSON's keys with one pair of handles each.

use crate::animation::items;
use serde_json::Value as Json;
use velato::model::animated::{self, SplineKeyframeValues};
use velato::model::{
    Animated, Brush, ColorStops, Draw, Easing, EasingHandle, Geometry, Shape, Stroke, Time, Tween, Value, fixed,
};
use vello_cpu::peniko::{ColorStop, Gradient};

/// velato hands a stroke on to the canvas, and no fill rule. A stroke of this width stands for an even-odd fill.
pub(crate) const EVEN_ODD: f64 = f64::NEG_INFINITY;
/// Between two keys of a path.
const MOST_STEPS: f64 = 120.0;

fn numbers(list: &Json) -> Vec<f64> {
    items(list).iter().filter_map(Json::as_f64).collect()
}

/// Gives an eased path a key for each frame.
pub(crate) fn geometry(geometry: &mut Geometry) {
    let Geometry::Spline(spline) = geometry else { return };
    let keys: Vec<_> = spline.times.drain(..).zip(spline.values.drain(..)).collect();
    for (index, (time, value)) in keys.iter().enumerate() {
        spline.times.push(*time);
        spline.values.push(value.clone());
        let easing = time.out_tangent.zip(time.in_tangent).filter(|_| !time.hold).map(|(o, i)| Easing { o, i });
        let Some((easing, (end, goal))) = easing.zip(keys.get(index + 1)) else { continue };
        let span = end.frame - time.frame;
        let step = (span / MOST_STEPS).ceil().max(1.0);
        let frames = (1..=MOST_STEPS as u32).map(|count| time.frame.floor() + f64::from(count) * step);
        for frame in frames.take_while(|frame| *frame < end.frame) {
            let t = 0.0.tween(&1.0, (frame - time.frame) / span, &easing);
            let start = value.start.iter().zip(&goal.start).map(|(from, to)| from.lerp(*to, t)).collect();
            spline.times.push(Time { frame, ..*time });
            spline.values.push(SplineKeyframeValues { start, end: None });
        }
    }
}

fn scalar(property: &Json) -> Value<f64> {
    let handle = |handle: &Json| Some(EasingHandle { x: handle["x"].as_f64()?, y: handle["y"].as_f64()? });
    let key = |key: &Json| {
        let (in_tangent, out_tangent) = (handle(&key["i"]), handle(&key["o"]));
        Some((Time { frame: key["t"].as_f64()?, in_tangent, out_tangent, hold: key["h"] == 1 }, key["s"][0].as_f64()?))
    };
    let (times, values) = items(&property["k"]).iter().filter_map(key).unzip();
    property["k"].as_f64().map_or(Value::Animated(Animated { times, values }), Value::Fixed)
}

/// `ramp` has rows that begin with an offset.
fn ramp_at<const N: usize>(ramp: &[[f64; N]], offset: f64) -> Option<[f64; N]> {
    let next = ramp.partition_point(|row| row[0] <= offset);
    let (from, to) = (ramp.get(next.saturating_sub(1))?, ramp.get(next).or(ramp.last())?);
    let t = if to[0] > from[0] { (offset - from[0]) / (to[0] - from[0]) } else { 0.0 };
    Some(std::array::from_fn(|column| from[column] + (to[column] - from[column]) * t))
}

/// A file lists `count` colours and then any opacities, each at offsets of their own. This gives a stop of
/// offset, red, green, blue and alpha for each of either.
fn stops(list: &Json, count: usize) -> Vec<[f64; 5]> {
    let numbers = numbers(list);
    let (colors, alphas) = numbers.split_at(count.saturating_mul(4).min(numbers.len()));
    let (colors, alphas) = (colors.as_chunks::<4>().0, alphas.as_chunks::<2>().0);
    let stop = |[_, r, g, b]: [f64; 4], [offset, alpha]: [f64; 2]| [offset, r, g, b, alpha];
    let of_colors = colors.iter().map(|row| stop(*row, [row[0], ramp_at(alphas, row[0]).map_or(1.0, |at| at[1])]));
    let of_alphas = alphas.iter().filter_map(|row| Some(stop(ramp_at(colors, row[0])?, *row)));
    let mut stops: Vec<_> = of_colors.chain(of_alphas).collect();
    stops.sort_by(|one, other| one[0].total_cmp(&other[0]));
    stops
}

fn gradient(brush: &mut Brush, json: &Json) {
    let (count, value) = (json["p"].as_u64().unwrap_or(0) as usize, &json["k"]["k"]);
    match brush {
        Brush::Fixed(fixed::Brush::Gradient(Gradient { stops: known, .. }))
        | Brush::Animated(animated::Brush::Gradient(animated::Gradient { stops: ColorStops::Fixed(known), .. })) => {
            let stop = |[offset, color @ ..]: [f32; 5]| ColorStop::from((offset, fixed::Color::new(color)));
            known.clear();
            known.extend(stops(value, count).into_iter().map(|row| stop(row.map(|number| number as f32))));
        }
        Brush::Animated(animated::Brush::Gradient(animated::Gradient {
            stops: ColorStops::Animated(known), ..
        })) => {
            known.values = items(value).iter().map(|key| stops(&key["s"], count).concat()).collect();
            known.count = known.values.iter().map(|stops| stops.len() / 5).min().unwrap_or(0);
        }
        _ => {}
    }
}

fn style(draw: &mut Draw, json: &Json) {
    draw.opacity = scalar(&json["o"]);
    gradient(&mut draw.brush, &json["g"]);
    match &mut draw.stroke {
        None if json["r"] == 2 => draw.stroke = Some(Stroke::Fixed(fixed::Stroke::new(EVEN_ODD))),
        Some(Stroke::Fixed(stroke)) => {
            for dash in items(&json["d"]) {
                let length = dash["v"]["k"].as_f64().unwrap_or(0.0);
                if dash["n"] == "o" { stroke.dash_offset = length } else { stroke.dash_pattern.push(length.max(0.0)) }
            }
        }
        _ => {}
    }
}

fn find_styles<'a>(list: &'a Json, found: &mut Vec<&'a Json>) {
    for shape in items(list) {
        match shape["ty"].as_str() {
            Some("fl" | "st" | "gf" | "gs") => found.push(shape),
            _ => find_styles(&shape["it"], found),
        }
    }
}

fn visit<'a>(shapes: &mut [Shape], styles: &mut impl Iterator<Item = &'a Json>) {
    for shape in shapes {
        match shape {
            Shape::Group(inner, _) => visit(inner, styles),
            Shape::Geometry(outline) => geometry(outline),
            Shape::Draw(draw) => styles.next().into_iter().for_each(|json| style(draw, json)),
            Shape::Repeater(_) | Shape::Trim(_) => {}
        }
    }
}

/// `json` is the list that they were read from.
pub(crate) fn shapes(mut shapes: Vec<Shape>, json: &Json) -> Vec<Shape> {
    let mut styles = Vec::new();
    find_styles(json, &mut styles);
    visit(&mut shapes, &mut styles.into_iter());
    shapes
}
