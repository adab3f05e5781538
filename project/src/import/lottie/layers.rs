//! Layers, with their masks and mattes.

use super::keys::{fixed, is_ever_other_than};
use super::shapes::outlines_in;
use super::{Load, Result, Rewriter, is_set, items, keep_only, take_objects};
use crate::import::Unusable;
use myrio_runtime::Color;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use velato::schema::layers::AnyLayer;

const PRECOMPOSITION: u64 = 0;
const SOLID: u64 = 1;
const IMAGE: u64 = 2;
const NULL: u64 = 3;
const SHAPE: u64 = 4;
/// An effect that only holds values for expressions.
const CONTROLS: u64 = 5;
/// The blend modes after this are Add and Hard Mix.
const LAST_BLEND_MODE: u64 = 15;
const MOST_ANCESTORS: usize = 256;

const KEPT: [&str; 20] = [
    "ty",
    "ind",
    "parent",
    "hd",
    "ip",
    "op",
    "st",
    "sr",
    "ks",
    "bm",
    "tt",
    "td",
    "tp",
    "masksProperties",
    "shapes",
    "refId",
    "w",
    "h",
    "tm",
    "ao",
];

fn solid_as_shapes(layer: &Json) -> Result<Json> {
    let color = layer["sc"].as_str().and_then(Color::from_hex).ok_or("its colour is not like #ff8800")?;
    let size = ["sw", "sh"].map(|side| layer[side].as_f64().unwrap_or(0.0));
    Ok(json!([
        { "ty": "rc", "p": fixed(size.map(|side| side / 2.0)), "s": fixed(size), "r": fixed(0) },
        { "ty": "fl", "c": fixed(color.0), "o": fixed(color.0[3] * 100.0) },
    ]))
}

/// `by_index` has each layer's parent.
fn check_lineage(layer: &Json, by_index: &FxHashMap<i64, Option<i64>>) -> Result {
    let ancestors = std::iter::successors(layer["parent"].as_i64(), |parent| *by_index.get(parent)?);
    let too_many = || Unusable::limit(format!("its parents go round in a ring, or are over {MOST_ANCESTORS} deep"));
    (ancestors.take(MOST_ANCESTORS + 1).count() <= MOST_ANCESTORS).then_some(()).ok_or_else(too_many)
}

impl Rewriter {
    /// Takes them out of the animation or the precomposition.
    pub(super) fn layers(&mut self, owner: &mut Json) -> Result<(Vec<Json>, Load)> {
        let (mut layers, mut load) = (take_objects(owner, "layers")?, Load::default());
        for index in 1..layers.len() {
            if is_set(&layers[index]["tt"]) && layers[index]["tp"].is_null() {
                layers[index - 1]["td"] = 1.into();
            }
        }
        let parents =
            layers.iter().filter_map(|layer| Some((layer["ind"].as_i64()?, layer["parent"].as_i64()))).collect();
        for (layer, number) in layers.iter_mut().zip(1..) {
            self.layer = layer["nm"].as_str().map_or(number.to_string(), String::from);
            let rewritten = check_lineage(layer, &parents).and_then(|()| self.rewrite_layer(layer, &mut load));
            rewritten.map_err(|fault| fault.within(format!("layer \"{}\"", self.layer)))?;
        }
        Ok((layers, load))
    }

    /// A layer that cannot be drawn becomes a null, as others may have it as their parent.
    fn kind_of_layer(&mut self, layer: &mut Json) -> Result<u64> {
        let feature = match layer["ty"].as_u64().ok_or("it has no type")? {
            _ if is_set(&layer["hd"]) && !is_set(&layer["td"]) => return Ok(NULL),
            SOLID => return solid_as_shapes(layer).map(|shapes| layer["shapes"] = shapes).map(|()| SHAPE),
            kind @ (PRECOMPOSITION | IMAGE | NULL | SHAPE) => return Ok(kind),
            5 => "text layers",
            6 => "sound layers",
            13 => "camera layers",
            _ => "layers of unknown kinds",
        };
        self.leave_out(feature);
        Ok(NULL)
    }

    fn leave_out_extras(&mut self, layer: &mut Json) {
        let is_drawn = |effect: &Json| effect["ty"] != CONTROLS && effect.get("en").is_none_or(is_set);
        items(&layer["ef"]).iter().any(is_drawn).then(|| self.leave_out("effects"));
        (!items(&layer["sy"]).is_empty()).then(|| self.leave_out("layer styles"));
        is_set(&layer["mb"]).then(|| self.leave_out("motion blurs"));
        is_set(&layer["ddd"]).then(|| self.leave_out("depth and perspective"));
        if layer["tt"].as_u64().is_some_and(|mode| mode > 2) {
            self.leave_out("mattes by brightness, rather than by alpha,");
        }
        if layer["bm"].as_u64().is_some_and(|mode| mode > LAST_BLEND_MODE) {
            self.leave_out("the blend modes Add and Hard Mix");
            layer["bm"] = Json::Null;
        }
    }

    fn masks(&mut self, layer: &mut Json) -> Result {
        let mut masks = take_objects(layer, "masksProperties")?;
        masks.retain(|mask| mask["mode"] != "n" && !mask["pt"].is_null());
        for mask in &mut masks {
            self.properties(mask).map_err(|fault| fault.within("a mask"))?;
            let is_soft = is_ever_other_than(&mask["x"], 0.0) || is_ever_other_than(&mask["f"], 0.0);
            is_soft.then(|| self.leave_out("the expansion and feather of masks"));
            mask["inv"] = is_set(&mask["inv"]).into();
            keep_only(mask, &["mode", "inv", "pt", "o"]);
        }
        layer["masksProperties"] = masks.into();
        Ok(())
    }

    fn rewrite_layer(&mut self, layer: &mut Json, load: &mut Load) -> Result {
        let kind = self.kind_of_layer(layer)?;
        if kind == NULL {
            keep_only(layer, &["ind", "parent", "ip", "op", "ks", "ao", "td"]);
        }
        self.leave_out_extras(layer);
        self.masks(layer)?;
        for key in ["ks", "tm"] {
            self.properties(&mut layer[key]).map_err(|fault| fault.within(format!("\"{key}\"")))?;
        }
        let follows_path = is_set(&layer["ao"].take());
        self.transform(&mut layer["ks"], follows_path)?;
        let mut shapes = take_objects(layer, "shapes")?;
        let masks: f64 = items(&layer["masksProperties"]).iter().map(|mask| outlines_in(&mask["pt"])).sum();
        load.shapes += 1.0 + masks + self.shapes(&mut shapes, false)?.shapes;
        if matches!(kind, PRECOMPOSITION | IMAGE) {
            load.nested.push(layer["refId"].as_str().unwrap_or_default().into());
        }
        (layer["ty"], layer["shapes"], layer["hd"]) = (kind.into(), shapes.into(), Json::Null);
        layer["td"] = u8::from(is_set(&layer["td"])).into();
        layer["st"] = layer["st"].as_f64().unwrap_or(0.0).into();
        for side in ["w", "h"].into_iter().filter(|_| kind == PRECOMPOSITION) {
            layer[side] = layer[side].as_f64().unwrap_or(0.0).into();
        }
        for key in ["tt", "sr"] {
            (!is_set(&layer[key])).then(|| layer[key].take());
        }
        keep_only(layer, &KEPT);
        AnyLayer::deserialize(&*layer).map(drop).map_err(|error| error.to_string().into())
    }
}
