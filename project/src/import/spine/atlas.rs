//! The text of a `.atlas` file, as 3.8 writes it and as 4.x does.

use super::Result;
use crate::import::{format::without_bom, with_slashes};
use glam::Vec2;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(in crate::import) struct Page {
    pub file: String,
    pub size: Option<Vec2>,
    /// `None` in the old form, which does not say.
    pub is_premultiplied: Option<bool>,
    pub is_unfiltered: bool,
}

/// In pixels, and as it was before it was turned.
#[derive(Default)]
pub(in crate::import) struct Entry {
    pub page: usize,
    pub corner: Vec2,
    pub size: Vec2,
    /// What was trimmed from the left and from the bottom.
    pub trimmed: Vec2,
    pub whole: Option<Vec2>,
    /// Anticlockwise.
    pub quarter_turns: u32,
}

#[derive(Default)]
pub(in crate::import) struct Atlas {
    pub pages: Vec<Page>,
    pub entries: FxHashMap<String, Entry>,
}

fn points<const N: usize>(text: &str) -> Result<[Vec2; N]> {
    let number = |part: &str| part.trim().parse::<f32>().ok().filter(|number| number.is_finite());
    let numbers = text.split(',').map(number).collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() == N * 2);
    let numbers = numbers.ok_or_else(|| format!("expected {} numbers, found \"{text}\"", N * 2))?;
    Ok(std::array::from_fn(|index| Vec2::from_slice(&numbers[index * 2..])))
}

impl Page {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "size" => self.size = Some(points::<1>(value)?[0]).filter(|size| size.min_element() > 0.0),
            "pma" => self.is_premultiplied = Some(value == "true"),
            "filter" => self.is_unfiltered = value.ends_with("Nearest"),
            _ => {}
        }
        Ok(())
    }
}

impl Entry {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "xy" => [self.corner] = points(value)?,
            "size" => [self.size] = points(value)?,
            "bounds" => [self.corner, self.size] = points(value)?,
            "offset" => [self.trimmed] = points(value)?,
            "orig" => self.whole = Some(points::<1>(value)?[0]),
            "offsets" => points(value).map(|[trimmed, whole]| (self.trimmed, self.whole) = (trimmed, Some(whole)))?,
            "rotate" => {
                self.quarter_turns = match value {
                    "false" | "0" => 0,
                    "true" | "90" => 1,
                    "180" => 2,
                    "270" => 3,
                    _ => return Err(format!("a region is turned by \"{value}\", which is no quarter turn").into()),
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Atlas {
    /// A name after a blank line begins a page, and any other begins a region.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = with_slashes(std::str::from_utf8(without_bom(bytes)).map_err(|_| "it is not UTF-8 text")?);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut atlas, mut expects_page, mut entries) = (Self::default(), true, Vec::<(&str, Entry)>::new());
        for (index, line) in text.lines().map(str::trim).enumerate() {
            let page = atlas.pages.len().saturating_sub(1);
            let entry = entries.last_mut().filter(|(_, entry)| entry.page == page);
            // The colon after a drive or a scheme is part of a name.
            let setting = line.split_once(':').filter(|(_, value)| !value.starts_with('/'));
            match (setting.map(|(key, value)| (key.trim(), value.trim())), entry, atlas.pages.last_mut()) {
                _ if line.is_empty() => expects_page = true,
                (Some((key, value)), entry, Some(page)) => {
                    // The new form says so when a page is premultiplied.
                    (key == "bounds").then(|| page.is_premultiplied.get_or_insert(false));
                    let set = entry.map_or_else(|| page.set(key, value), |(_, entry)| entry.set(key, value));
                    set.map_err(|cause| cause.within(format_args!("line {}", index + 1)))?;
                }
                (Some(_), _, None) => {}
                (None, ..) if std::mem::take(&mut expects_page) => {
                    atlas.pages.push(Page { file: line.into(), ..Page::default() })
                }
                (None, ..) => entries.push((line, Entry { page, ..Entry::default() })),
            }
        }
        atlas.entries.extend(entries.into_iter().rev().map(|(name, entry)| (name.to_owned(), entry)));
        Ok(atlas)
    }
}
