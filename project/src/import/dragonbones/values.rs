//! The small values that turn up all over a file: flags, transforms, points and colours.

use super::{Json, Reader, Result};
use glam::Vec2;
use myrio_runtime::skeleton::{Local, Tint, shortest_turn};
use serde_json::Value;

/// Turns y down into y up, and back.
pub(super) const FLIP: Vec2 = Vec2::new(1.0, -1.0);

pub(super) fn parse(bytes: &[u8]) -> Result<Value> {
    let mut root = crate::import::format::parse_json(bytes)?;
    settle_types(&mut root);
    Ok(root)
}

/// Exporters write `"false"` or `0` for false, `"NaN"` for nothing, and numbers for names that look like them.
fn settle_types(value: &mut Value) {
    value.as_array_mut().into_iter().flatten().for_each(settle_types);
    for (key, value) in value.as_object_mut().into_iter().flatten() {
        let is_flag = key.starts_with("inherit") || matches!(&**key, "bendPositive" | "rotated");
        let is_name = matches!(&**key, "name" | "parent" | "version" | "compatibleVersion");
        match value {
            Value::String(text) if is_flag => *value = text.parse().map_or(value.clone(), Value::Bool),
            Value::Number(number) if is_flag => *value = Value::Bool(number.as_f64() != Some(0.0)),
            Value::Number(number) if is_name => *value = Value::String(number.to_string()),
            Value::String(text) if !is_name && text == "NaN" => *value = Value::Null,
            _ => settle_types(value),
        }
    }
}

/// Whether a key has anything in it.
pub(super) fn has(json: Json, key: &str) -> bool {
    json.get(key).is_some_and(|Json(value)| match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => !entries.is_empty(),
        other => other != "",
    })
}

/// An empty object stands in for one that is left out.
pub(super) fn object<'a>(json: Json<'a>, key: &str) -> Result<Json<'a>> {
    Ok(Json(json.read(key, "an object", |value| value.is_object().then_some(value))?.unwrap_or(&Value::Null)))
}

pub(super) fn name<'a>(json: Json<'a>, key: &str) -> Result<Option<&'a str>> {
    Ok(json.text(key)?.filter(|name| !name.is_empty()))
}

pub(super) fn name_or_default<'a>(json: Json<'a>, key: &str) -> Result<&'a str> {
    Ok(name(json, key)?.unwrap_or("default"))
}

/// A word in lower case. The format may give its place in `words` instead, and the first is the default.
pub(super) fn kind(json: Json, key: &str, words: &[&str]) -> Result<String> {
    let word = json.read(key, "a word", |value| match value.as_u64() {
        Some(index) => Some(words.get(index as usize).map_or(index.to_string(), |word| (*word).into())),
        None => value.as_str().map(str::to_lowercase),
    })?;
    Ok(word.filter(|word| !word.is_empty()).unwrap_or(words[0].into()))
}

/// The `transform` of a bone, a display or an old key, with y up.
pub(super) fn transform(owner: Json) -> Result<Local> {
    let json = object(owner, "transform")?;
    // `skY` turns the x axis and `skX` the y axis, as in Flash.
    let flash = json.pair("skX", "skY", 0.0)?;
    Ok(Local {
        position: json.pair("x", "y", 0.0)? * FLIP,
        angle: -json.number("rotate", flash.y)?,
        scale: json.pair("scX", "scY", 1.0)?,
        shear: Vec2::NEG_Y * json.number("skew", shortest_turn(flash.x - flash.y))?,
    })
}

/// -1 shows nothing.
pub(super) fn display_index(number: f32) -> Option<u32> {
    (number >= 0.0).then_some(number as u32)
}

impl Reader<'_> {
    /// `image × multiplier + offset` takes black to the offset, and white to the sum of the two.
    pub(super) fn tint(&mut self, owner: Json, key: &str) -> Result<Tint> {
        let (json, mut tint) = (object(owner, key)?, Tint::default());
        for (channel, [multiplier, offset]) in
            [["rM", "rO"], ["gM", "gO"], ["bM", "bO"], ["aM", "aO"]].iter().enumerate()
        {
            let offset = json.number(offset, 0.0)? / 255.0;
            let white = json.number(multiplier, 100.0)? / 100.0 + offset;
            // Multipliers are whole percents, so a plain tint may add up to a little over 1.
            if offset < 0.0 || white > 1.01 || (channel == 3 && offset != 0.0) {
                self.leave_out("colour offsets that are negative, pass white, or add to alpha");
            }
            tint.color[channel] = white.clamp(0.0, 1.0);
            tint.dark.get_mut(channel).into_iter().for_each(|dark| *dark = offset.clamp(0.0, 1.0));
        }
        Ok(tint)
    }
}
