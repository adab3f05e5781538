//! The JSON that TexturePacker writes, and Aseprite's dialect of it.

use super::clips::{Sequence, Tag};
use super::{Cell, Sheet, check_frames};
use crate::import::{ReadBeside, Unusable, Warning, format::without_bom, path_beside, read_relative, with_slashes};
use glam::{UVec2, Vec2};
use indexmap::{IndexMap, IndexSet};
use myrio_runtime::Flicks;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    frames: Json,
    /// All the pages of a multi-pack in one file, as Phaser has it.
    #[serde(default)]
    textures: Vec<Page>,
    #[serde(default)]
    animations: IndexMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    image: Option<String>,
    scale: Json,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<FrameTag>,
}

#[derive(Deserialize)]
struct Page {
    image: Option<String>,
    #[serde(default)]
    scale: Json,
    frames: Json,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: Whole,
    to: Whole,
    #[serde(default)]
    direction: String,
    #[serde(default)]
    repeat: Json,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    frame: Rectangle,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    /// In milliseconds.
    duration: Option<f64>,
}

#[derive(Deserialize)]
struct Rectangle {
    x: Whole,
    y: Whole,
    w: Whole,
    h: Whole,
}

/// Some packers give every number a point.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Whole(u32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_whole = f64::from(number as u32) == number;
        is_whole.then_some(Self(number as u32)).ok_or_else(|| format!("{number:?} is not a whole number from 0 up"))
    }
}

#[derive(Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

/// Both programs write some numbers as text.
fn number(value: &Json) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite() && *number > 0.0)
}

fn parse(bytes: &[u8]) -> Result<File, Unusable> {
    serde_json::from_slice(without_bom(bytes))
        .map_err(|error| format!("it is not a whole sprite sheet: {error}").into())
}

impl Page {
    fn add_to(self, sheet: &mut Sheet, owner: &str, read: ReadBeside) -> Result<(), Unusable> {
        let entries: Vec<_> = match &self.frames {
            Json::Object(frames) => frames.iter().map(|(name, entry)| (name.clone(), entry)).collect(),
            Json::Array(frames) => {
                let name = |index: usize| frames[index]["filename"].as_str().map_or(index.to_string(), String::from);
                (0..frames.len()).map(name).zip(frames).collect()
            }
            _ => Vec::new(),
        };
        check_frames(sheet.cells.len() + entries.len())?;
        let image = sheet.load_image(owner, self.image.as_deref(), read)?;
        for (name, entry) in entries {
            let entry = Entry::deserialize(entry).map_err(|error| format!("frame \"{name}\": {error}"))?;
            let (Rectangle { x, y, w, h }, point) = (entry.frame, |Point { x, y }| Vec2::new(x, y));
            let mut cell = Cell::new(&name, image, UVec2::new(x.0, y.0), UVec2::new(w.0, h.0));
            cell.region.is_turned = entry.rotated;
            if let Some(Size { w, h }) = entry.source_size {
                (cell.whole, cell.offset) = (Vec2::new(w, h), entry.sprite_source_size.map_or(Vec2::ZERO, point));
            }
            cell.pivot = entry.pivot.or(entry.anchor).map_or(cell.pivot, point);
            cell.pixels_per_unit = number(&self.scale).unwrap_or(1.0) as f32;
            cell.duration = entry.duration.map(|ms| Flicks::from_seconds(ms.clamp(1.0, 86_400_000.0) / 1000.0));
            sheet.cells.push(cell);
        }
        Ok(())
    }
}

impl File {
    fn add_pages(&mut self, sheet: &mut Sheet, owner: &str, read: ReadBeside) -> Result<(), Unusable> {
        let mut pages = std::mem::take(&mut self.textures);
        if pages.is_empty() {
            pages.push(Page {
                image: self.meta.image.take(),
                scale: self.meta.scale.take(),
                frames: self.frames.take(),
            });
        }
        pages.into_iter().try_for_each(|page| page.add_to(sheet, owner, read))
    }
}

impl FrameTag {
    fn tag(self, warnings: &mut Vec<Warning>) -> Tag {
        let Self { name, from, to, direction, repeat } = self;
        let (first, last) = (from.0 as usize, to.0 as usize);
        if !["", "forward", "reverse", "pingpong", "pingpong_reverse"].contains(&&*direction) {
            warnings.push(("unsupported", format!("tag \"{name}\" has the unknown direction \"{direction}\"")));
        }
        let (begins_backwards, turns_round) = (direction.ends_with("reverse"), direction.starts_with("pingpong"));
        Tag { name, first, last, begins_backwards, turns_round, passes: number(&repeat).unwrap_or(0.0) as usize }
    }
}

pub(super) fn read(path: &str, bytes: &[u8], read: ReadBeside, warnings: &mut Vec<Warning>) -> Result<Sheet, Unusable> {
    let (mut file, mut sheet) = (parse(bytes)?, Sheet::default());
    file.add_pages(&mut sheet, path, read)?;
    let tags = file.meta.tags.into_iter().map(|tag| tag.tag(warnings)).collect();
    sheet.sequences = Tag::sequences(tags, sheet.cells.len())?;
    for pack in IndexSet::<String>::from_iter(file.meta.related_multi_packs) {
        let (owner, bytes) = (path_beside(path, &pack)?, read_relative(path, &pack, read)?);
        if owner != path {
            let add = |mut other: File| other.add_pages(&mut sheet, &owner, read).map(|()| other.animations);
            let animations = parse(&bytes).and_then(add).map_err(|fault| fault.within(&pack))?;
            animations.into_iter().for_each(|(name, frames)| _ = file.animations.entry(name).or_insert(frames));
        }
    }
    let by_name: FxHashMap<_, _> = sheet.cells.iter().map(|cell| &cell.name).zip(0..).collect();
    for (name, frames) in file.animations {
        let missing = |frame| format!("animation \"{name}\" lists \"{frame}\", which is not one of its frames");
        let frames =
            frames.iter().map(|frame| by_name.get(&with_slashes(frame)).copied().ok_or_else(|| missing(frame)));
        match frames.collect::<Result<Vec<_>, _>>()? {
            frames if frames.is_empty() => warnings.push(("bad-art", format!("animation \"{name}\" has no frames"))),
            frames => sheet.sequences.push(Sequence { name, frames }),
        }
    }
    Ok(sheet)
}
