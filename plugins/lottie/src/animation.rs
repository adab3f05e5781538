//! A parsed file: velato's model, with what that drops from the JSON put beside it.

use crate::mend;
use myrio_runtime::asset::{ImageAsset, LottieAsset};
use serde_json::Value as Json;
use std::{collections::HashMap, sync::Arc};
use velato::Composition;
use velato::model::{self, Content};
use vello_cpu::Pixmap;
use vello_cpu::color::AlphaColor;
use vello_cpu::kurbo::Size;
use vello_cpu::peniko::Compose;

pub(crate) struct Animation {
    pub size: Size,
    pub first_frame: f64,
    pub frame_rate: f64,
    pub layers: Vec<Layer>,
    pub precompositions: HashMap<String, Vec<Layer>>,
    pub images: HashMap<String, (Arc<Pixmap>, Size)>,
}

pub(crate) struct Layer {
    pub model: model::Layer,
    /// Its shapes as an animation of their own, which is the least that velato draws.
    pub shapes: Option<Composition>,
    /// For each mask, how it joins those before it, and whether it is inverted.
    pub mask_modes: Vec<(Compose, bool)>,
}

pub(crate) fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn mask_mode(mask: &Json) -> (Compose, bool) {
    let mode = match mask["mode"].as_str() {
        Some("s") => Compose::DestOut,
        Some("i" | "d") => Compose::DestIn,
        Some("f") => Compose::Xor,
        _ => Compose::SrcOver,
    };
    (mode, mask["inv"] == true)
}

fn layers(models: Vec<model::Layer>, owner: &Json) -> Vec<Layer> {
    let layer = |(mut model, json): (model::Layer, &Json)| {
        model.masks.iter_mut().for_each(|mask| mend::geometry(&mut mask.geometry));
        let shapes = if let Content::Shape(shapes) = &mut model.content { std::mem::take(shapes) } else { Vec::new() };
        let shapes = (!shapes.is_empty()).then(|| {
            let content = Content::Shape(mend::shapes(shapes, &json["shapes"]));
            let (opacity, frames) = (model::Value::Fixed(100.0), model.frames.clone());
            Composition {
                layers: vec![model::Layer { content, opacity, frames, ..Default::default() }],
                ..Default::default()
            }
        });
        Layer { model, shapes, mask_modes: items(&json["masksProperties"]).iter().map(mask_mode).collect() }
    };
    models.into_iter().zip(items(&owner["layers"])).map(layer).collect()
}

fn decode(image: &ImageAsset) -> Option<(Arc<Pixmap>, Size)> {
    let decoded = image::load_from_memory(&image.encoded).ok()?.into_rgba8();
    let pixels = decoded.as_chunks::<4>().0.iter();
    let pixels = pixels.map(|&[r, g, b, a]| AlphaColor::from_rgba8(r, g, b, a).premultiply().to_rgba8()).collect();
    let pixmap = Pixmap::from_parts(pixels, decoded.width().try_into().ok()?, decoded.height().try_into().ok()?);
    Some((Arc::new(pixmap), Size::new(image.size.x, image.size.y)))
}

impl Animation {
    pub fn parse(asset: &LottieAsset) -> Option<Self> {
        let json: Json = serde_json::from_str(&asset.json).ok()?;
        let mut composition = Composition::from_json(json.clone()).ok()?;
        // Of two with one id, velato keeps the later.
        let precompositions = items(&json["assets"]).iter().rev().filter_map(|owner| {
            let (id, models) = composition.assets.remove_entry(owner["id"].as_str()?)?;
            Some((id, layers(models, owner)))
        });
        Some(Self {
            precompositions: precompositions.collect(),
            size: Size::new(asset.size.x.into(), asset.size.y.into()),
            first_frame: composition.frames.start,
            frame_rate: composition.frame_rate,
            layers: layers(composition.layers, &json),
            images: asset.images.iter().filter_map(|(id, image)| Some((id.clone(), decode(image)?))).collect(),
        })
    }
}
