//! JSON and XML files: which format each is, and what reading them has in common.

use crate::FileKind;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Spine,
    DragonBones,
    Sheet,
    Lottie,
}

/// Keeps the first key that gives a format away, even if the file is broken further on.
struct Telltale<'a>(&'a mut Option<Format>);

impl<'de> Visitor<'de> for Telltale<'_> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            *self.0 = match &*key {
                "skeleton" | "bones" => Some(Format::Spine),
                "armature" | "compatibleVersion" => Some(Format::DragonBones),
                "frames" | "textures" => Some(Format::Sheet),
                "fr" | "op" => Some(Format::Lottie),
                _ => None,
            };
            if self.0.is_some() {
                break;
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// JSON in which `4.0` is `4`, as some tools give every number a point.
pub(super) fn parse_json(bytes: &[u8]) -> Result<Value, String> {
    fn make_whole(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(make_whole),
            Value::Object(entries) => entries.values_mut().for_each(make_whole),
            _ => {
                let number = value.as_f64().filter(|number| value.is_f64() && f64::from(*number as u32) == *number);
                number.into_iter().for_each(|number| *value = (number as u32).into());
            }
        }
    }
    let mut value = serde_json::from_slice(bytes).map_err(|error| format!("it is not whole JSON: {error}"))?;
    make_whole(&mut value);
    Ok(value)
}

impl Format {
    pub const SUFFIXES: [&str; 2] = [".json", ".xml"];

    pub fn may_be(path: &str) -> bool {
        Self::SUFFIXES.iter().any(|suffix| path.to_lowercase().ends_with(suffix))
    }

    pub fn of(bytes: &[u8]) -> Option<Self> {
        let (bytes, mut format) = (without_bom(bytes).trim_ascii_start(), None);
        if bytes.starts_with(b"<") {
            return String::from_utf8_lossy(bytes).contains("<TextureAtlas").then_some(Self::Sheet);
        }
        // Stopping at the key counts as an error too.
        _ = serde_json::Deserializer::from_slice(bytes).deserialize_map(Telltale(&mut format));
        format
    }

    pub fn kind(self) -> FileKind {
        match self {
            Self::Spine | Self::DragonBones => FileKind::Skeleton,
            Self::Sheet => FileKind::Flipbook,
            Self::Lottie => FileKind::Lottie,
        }
    }
}
