//! The contents of shape layers.

use super::keys::{all_numbers, fixed, is_ever_other_than, keys, value_at};
use super::transform::map_numbers;
use super::{Result, Rewriter, is_set, items, take_objects};
use serde_json::{Value as Json, json};

/// Labels and editors' notes, some of which the library would refuse.
const UNUSED: [&str; 12] = ["nm", "mn", "ix", "cix", "np", "ind", "cl", "ln", "hd", "bm", "ml2", "closed"];
const OUTLINES: [&str; 4] = ["sh", "rc", "el", "sr"];
/// A path counts as one more shape for each so many points.
const POINTS_IN_A_SHAPE: f64 = 50.0;

/// What some shapes come to, with repeaters expanded.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    outlines: f64,
    /// With the outlines again for each style that paints them.
    pub shapes: f64,
}

/// What a path's property counts for.
pub(super) fn outlines_in(path: &Json) -> f64 {
    let keyed = keys(path).iter().map(|key| &key["s"][0]);
    let points = keyed.chain([&path["k"], &path["k"][0]]).map(|path| items(&path["v"]).len()).max();
    1.0 + points.unwrap_or(0) as f64 / POINTS_IN_A_SHAPE
}

fn kind_of(shape: &Json) -> &str {
    shape["ty"].as_str().unwrap_or_default()
}

fn count_outlines(shapes: &[Json]) -> usize {
    shapes
        .iter()
        .map(|shape| count_outlines(items(&shape["it"])) + usize::from(OUTLINES.contains(&kind_of(shape))))
        .sum()
}

/// The most that a count ever is. Its keys lose their overshoot, so that this holds between them too.
fn bound(count: &mut Json) -> f64 {
    let keys = count.get_mut("k").and_then(Json::as_array_mut).into_iter().flatten().filter_map(Json::as_object_mut);
    let handles = keys.flatten().filter(|(name, _)| ["i", "o"].contains(&name.as_str()));
    handles.filter_map(|(_, handle)| handle.get_mut("y")).for_each(|y| map_numbers(y, &|y| y.clamp(0.0, 1.0)));
    all_numbers(count).fold(1.0, f64::max)
}

/// After Effects writes a midpoint as one more stop, half way in colour between its neighbours.
/// Near the centre, its curve hardly differs from two straight ramps.
fn has_moved_midpoint(gradient: &Json) -> bool {
    let numbers = value_at(&gradient["k"], 0.0);
    let stops: Vec<_> = numbers.as_chunks::<4>().0.iter().take(gradient["p"].as_u64().unwrap_or(0) as usize).collect();
    stops.windows(3).step_by(2).any(|three| {
        let off_centre = |column: usize| (three[1][column] - three[0][column].midpoint(three[2][column])).abs();
        let span = |column: usize| (three[2][column] - three[0][column]).abs();
        let is_midpoint = (1..4).all(|channel| off_centre(channel) < 0.005);
        is_midpoint && off_centre(0) > 0.15 * span(0) && (1..4).any(|channel| span(channel) > 0.25)
    })
}

/// Old files say whether a path is closed beside it.
fn close(path: &mut Json) {
    match path {
        Json::Object(object) if object.contains_key("v") => _ = object.insert("c".into(), true.into()),
        Json::Object(object) => object.values_mut().for_each(close),
        Json::Array(list) => list.iter_mut().for_each(close),
        _ => {}
    }
}

impl Rewriter {
    fn is_drawn(&mut self, shape: &Json) -> bool {
        let feature = match kind_of(shape) {
            _ if is_set(&shape["hd"]) => return false,
            "gr" | "tr" | "sh" | "rc" | "el" | "sr" | "fl" | "st" | "gf" | "gs" | "rp" | "tm" => return true,
            // Paths under one fill are joined anyway.
            "mm" if shape["mm"] == 1 => return false,
            "no" => return false,
            "mm" => "merged paths",
            "pb" => "pucker and bloat",
            "op" => "offset paths",
            "rd" => "rounded corners",
            "zz" => "zig-zags",
            "tw" => "twists",
            _ => "shapes of unknown kinds",
        };
        self.leave_out(feature);
        false
    }

    fn style(&mut self, style: &mut Json) {
        if style["o"].is_null() {
            style["o"] = fixed(100);
        }
        // Old files count colours up to 255.
        if all_numbers(&style["c"]).any(|channel| channel > 2.0) {
            map_numbers(&mut style["c"], &|channel| channel / 255.0);
        }
        if style["t"] == 2 && is_ever_other_than(&style["h"], 0.0) {
            self.leave_out("the highlights of radial gradients");
        }
        has_moved_midpoint(&style["g"]).then(|| self.leave_out("the curves round off-centre midpoints of gradients"));
        let is_animated = |property: &Json| !keys(property).is_empty();
        let dashes = items(&style["d"]);
        if !dashes.is_empty() && (is_animated(&style["w"]) || dashes.iter().any(|dash| is_animated(&dash["v"]))) {
            self.leave_out("dashes that change in length, offset or width");
            style["d"] = Json::Null;
        }
        for key in ["lc", "lj", "r"] {
            (style[key] == 0).then(|| style[key].take());
        }
    }

    pub(super) fn shapes(&mut self, shapes: &mut Vec<Json>, is_trimmed: bool) -> Result<Count> {
        shapes.retain(|shape| self.is_drawn(shape));
        let is_trimmed = is_trimmed || shapes.iter().any(|shape| kind_of(shape) == "tm");
        let is_in_turn = |index: &usize| kind_of(&shapes[*index]) == "tm" && shapes[*index]["m"] == 2;
        if (0..shapes.len()).rfind(is_in_turn).is_some_and(|trim| count_outlines(&shapes[..trim]) > 1) {
            self.leave_out("trims of several paths one after another");
        }
        let mut count = Count::default();
        for shape in shapes {
            let name = shape["nm"].as_str().unwrap_or(kind_of(shape)).to_owned();
            count = self.shape(shape, is_trimmed, count).map_err(|fault| fault.within(format!("shape \"{name}\"")))?;
        }
        Ok(count)
    }

    /// `count` is that of the shapes before it, and is returned with this one.
    fn shape(&mut self, shape: &mut Json, is_trimmed: bool, mut count: Count) -> Result<Count> {
        is_set(&shape["bm"]).then(|| self.leave_out("the blend modes of shapes"));
        is_set(&shape["closed"]).then(|| close(&mut shape["ks"]));
        let (kind, mut inner) = (kind_of(shape).to_owned(), take_objects(shape, "it")?);
        self.properties(shape)?;
        match &*kind {
            "gr" => {
                let more = self.shapes(&mut inner, is_trimmed)?;
                count = Count { outlines: count.outlines + more.outlines, shapes: count.shapes + more.shapes };
                shape["it"] = inner.into();
            }
            "tr" => self.transform(shape, false)?,
            "rp" => {
                self.transform(&mut shape["tr"], false)?;
                let copies = bound(&mut shape["c"]);
                count = Count { outlines: count.outlines * copies, shapes: count.shapes.max(1.0) * copies };
            }
            "fl" | "st" | "gf" | "gs" => {
                count.shapes += count.outlines;
                self.style(shape);
            }
            "sr" => {
                let points = bound(&mut shape["pt"]);
                count = Count { outlines: count.outlines + points / POINTS_IN_A_SHAPE, shapes: count.shapes + points };
            }
            _ => {}
        }
        let is_outline = OUTLINES.contains(&&*kind);
        if is_outline {
            self.outline(shape, is_trimmed)?;
            count.outlines += outlines_in(&shape["ks"]);
        }
        shape
            .as_object_mut()
            .into_iter()
            .for_each(|object| object.retain(|key, value| !UNUSED.contains(&&**key) && !value.is_null()));
        // The library would trim neighbours as one path.
        if is_outline && is_trimmed {
            *shape = json!({ "ty": "gr", "it": [shape.take()] });
        }
        Ok(Count { shapes: count.shapes + 1.0, ..count })
    }
}
