//! Lottie files. The library that draws them reads only part of the format, and panics on some of the rest.
//! So import rewrites what can be said in other words, and takes out the rest with a warning.

mod keys;
mod layers;
mod outlines;
mod shapes;
mod transform;

use super::allowance::{Allowance, weight};
use super::flipbook::clips::{ALL, ClipList};
use super::picture::{self, Pixels};
use super::{ReadBeside, Unusable, Warning, embedded, read_relative};
use glam::DVec2;
use indexmap::IndexMap;
use myrio_runtime::asset::{Asset, ImageAsset, LottieAsset};
use myrio_runtime::{Flicks, Name, limits};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

const LARGEST_FILE: usize = 32 << 20;
/// In one frame, with repeaters and precompositions expanded.
const MOST_SHAPES: f64 = 200_000.0;
/// Those that rewriting adds: filled slots, and keys that are sampled or repeated.
const ADDED_VALUES: Allowance =
    Allowance::of(2_500_000, "values to add, in slots and in the keys that its motion needs");

type Result<T = ()> = std::result::Result<T, Unusable>;

struct Rewriter {
    /// The name of the layer being rewritten.
    layer: String,
    /// Each feature that is left out, with the layers that have it.
    left_out: IndexMap<&'static str, Vec<String>>,
    allowed: Allowance,
}

impl Rewriter {
    fn leave_out(&mut self, feature: &'static str) {
        let layers = self.left_out.entry(feature).or_default();
        (layers.last() != Some(&self.layer)).then(|| layers.push(self.layer.clone()));
    }

    fn warnings(self) -> impl Iterator<Item = Warning> {
        self.left_out.into_iter().map(|(feature, layers)| {
            let others = if layers.len() > 1 { format!(" and {} more", layers.len() - 1) } else { String::new() };
            ("unsupported", format!("{feature} are not supported, and are left out of layer \"{}\"{others}", layers[0]))
        })
    }
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Takes a list of objects out of an object. Assigning to a key of anything else would panic.
fn take_objects(owner: &mut Json, key: &str) -> Result<Vec<Json>> {
    match owner.get_mut(key).map(Json::take).unwrap_or_default() {
        Json::Null => Ok(Vec::new()),
        Json::Array(list) if list.iter().all(Json::is_object) => Ok(list),
        _ => Err(format!("\"{key}\" is not a list of objects").into()),
    }
}

fn is_set(flag: &Json) -> bool {
    *flag == true || flag.as_f64().is_some_and(|number| number != 0.0)
}

fn keep_only(object: &mut Json, keys: &[&str]) {
    object
        .as_object_mut()
        .into_iter()
        .for_each(|object| object.retain(|key, value| keys.contains(&&**key) && !value.is_null()));
}

/// Puts each slot's value where it is used.
fn fill_slots(value: &mut Json, slots: &Json, allowed: &mut Allowance) -> Result {
    match value {
        Json::Array(list) => list.iter_mut().try_for_each(|item| fill_slots(item, slots, allowed)),
        Json::Object(object) => {
            object.values_mut().try_for_each(|item| fill_slots(item, slots, allowed))?;
            let Some(filling) = object.get("sid").and_then(Json::as_str).map(|id| &slots[id]["p"]) else {
                return Ok(());
            };
            allowed.spend(weight(filling))?;
            object.extend(filling.as_object().cloned().unwrap_or_default());
            Ok(())
        }
        _ => Ok(()),
    }
}

/// What drawing some layers takes: their own shapes, and the precompositions that they show.
#[derive(Default)]
struct Load {
    shapes: f64,
    nested: Vec<String>,
}

/// Also says how deep the precompositions in it nest.
fn total_load<'a>(
    load: &'a Load,
    all: &'a FxHashMap<String, Load>,
    known: &mut FxHashMap<&'a str, (f64, usize)>,
    depth: usize,
) -> Result<(f64, usize)> {
    let (mut shapes, mut height) = (load.shapes, 0);
    for id in &load.nested {
        let inner = all.get(id).ok_or_else(|| format!("a layer shows \"{id}\", which is not among its assets"))?;
        if !known.contains_key(&**id) && depth < limits::NESTING {
            let total = total_load(inner, all, known, depth + 1)?;
            known.insert(id, total);
        }
        let too_deep = || Unusable::limit(format!("\"{id}\" is inside itself, or over {} deep", limits::NESTING));
        let total = known.get(&**id).filter(|(_, below)| depth + below < limits::NESTING).ok_or_else(too_deep)?;
        (shapes, height) = (shapes + total.0, height.max(total.1 + 1));
    }
    Ok((shapes, height))
}

fn image(path: &str, asset: &Json, read: ReadBeside, allowed: &mut Pixels) -> Result<ImageAsset> {
    let [folder, file] = ["u", "p"].map(|key| asset[key].as_str().unwrap_or_default());
    // Some exporters begin the folder with a slash, and still mean the one beside the file.
    let beside = || read_relative(path, &format!("{}{file}", folder.trim_start_matches(['/', '\\'])), read);
    let image = picture::raster(embedded(file).unwrap_or_else(beside)?, allowed)?;
    let size = asset["w"].as_f64().zip(asset["h"].as_f64()).map(DVec2::from);
    Ok(ImageAsset { size: size.filter(|size| size.min_element() > 0.0).unwrap_or(image.size), ..image })
}

fn clips<'a>(
    path: &'a Name,
    root: &Json,
    [rate, first, end]: [f64; 3],
    warnings: &mut Vec<Warning>,
) -> Result<ClipList<'a>> {
    let (mut clips, count) = (ClipList::new(path, "Lottie"), end - first);
    let mut add = |name: &str, start: usize, frames: f64, warnings: &mut _| {
        let steps =
            (0..frames.ceil().max(1.0) as usize).map(|step| (Flicks::of_frame(step as u64, rate), start + step));
        clips.add(name, Flicks::from_seconds(frames / rate), steps, warnings)
    };
    add(ALL, 0, count, warnings)?;
    for marker in items(&root["markers"]) {
        // After Effects may write the comment as JSON.
        let comment = marker["cm"].as_str().unwrap_or_default();
        let details: Json = serde_json::from_str(comment).unwrap_or_default();
        let name = details["name"].as_str().unwrap_or(comment);
        let [start, frames] = ["tm", "dr"].map(|key| marker[key].as_f64().unwrap_or(0.0).round());
        let start = start - first.round();
        if (0.0..=count).contains(&start) {
            add(name, start as usize, frames.clamp(0.0, count - start), warnings)?;
        } else {
            warnings.push(("bad-art", format!("the marker \"{name}\" is outside the animation, and makes no clip")));
        }
    }
    Ok(clips)
}

pub(super) fn import(
    path: &Name,
    bytes: &[u8],
    read: ReadBeside,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>> {
    if bytes.len() > LARGEST_FILE {
        return Err(Unusable::limit(format!("it is larger than {} MiB", LARGEST_FILE >> 20)));
    }
    let mut root = super::format::parse_json(bytes)?;
    let mut rewriter = Rewriter { layer: String::new(), left_out: IndexMap::new(), allowed: ADDED_VALUES };
    if let Some(slots) = root.get_mut("slots").map(Json::take) {
        fill_slots(&mut root, &slots, &mut rewriter.allowed)?;
    }
    let number = |key: &str, meaning: &str, lowest: f64, highest: f64| {
        let number = root[key].as_f64().filter(|number| (lowest..=highest).contains(number));
        number.ok_or_else(|| format!("\"{key}\", its {meaning}, must be a number from {lowest} to {highest}"))
    };
    let side = limits::IMAGE_SIDE.into();
    let size = DVec2::new(number("w", "width", 1.0, side)?, number("h", "height", 1.0, side)?).round().as_uvec2();
    let (rate, first) = (number("fr", "frame rate", 0.01, 1000.0)?, number("ip", "first frame", -1e6, 1e6)?);
    let end = number("op", "end", first + 1.0, first + 1e5)?;
    // After Effects writes 90 frames as 90.0000036657751.
    let [first, end] = [first, end].map(|frame| (frame * 100.0).round() / 100.0);

    let (mut pixels, mut loads) = (Pixels::default(), FxHashMap::default());
    let (mut precompositions, mut images) = (Vec::new(), Vec::new());
    for mut asset in take_objects(&mut root, "assets")? {
        let id = asset["id"].as_str().unwrap_or_default().to_owned();
        let within = |fault: Unusable| fault.within(format!("asset \"{id}\""));
        if asset.get("layers").is_some() {
            let (layers, load) = rewriter.layers(&mut asset).map_err(within)?;
            precompositions.push(json!({ "id": id, "layers": layers }));
            loads.insert(id, load);
        } else if asset.get("w").is_some() || asset["p"].as_str().is_some_and(|file| file.starts_with("data:image")) {
            images.push((id.clone(), image(path, &asset, read, &mut pixels).map_err(within)?));
            loads.insert(id, Load::default());
        }
    }
    let (layers, load) = rewriter.layers(&mut root)?;
    if total_load(&load, &loads, &mut FxHashMap::default(), 0)?.0 > MOST_SHAPES {
        return Err(Unusable::limit(format!("one frame may have more than {MOST_SHAPES} shapes")));
    }
    warnings.extend(rewriter.warnings());

    let mut plain = json!({ "w": size.x, "h": size.y, "fr": rate, "ip": first, "op": end });
    (plain["assets"], plain["layers"]) = (precompositions.into(), layers.into());
    let json = plain.to_string();
    serde_json::from_str::<Json>(&json).map_err(|_| Unusable::limit("its groups nest too deeply".into()))?;
    let clips = clips(path, &root, [rate, first, end], warnings)?;
    let own = LottieAsset { clips: clips.names, size, frames: (end - first).ceil() as u32, json, images };
    Ok([(path.clone(), own.into())].into_iter().chain(clips.assets).collect())
}
