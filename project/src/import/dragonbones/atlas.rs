//! Finds a skeleton's atlas, which has one JSON file for each page.

use super::{Detail, Json, ReadBeside, Result, values};
use crate::import::spine::atlas::{Atlas, Entry, Page};
use crate::import::spine::pictures::Pictures;
use crate::import::{format::without_bom, look_for, with_slashes};
use glam::{Vec2, Vec2Swizzles};
use myrio_runtime::skeleton::Region;
use rustc_hash::FxHashMap;

/// Where a skeleton's pictures may be. The file does not say, so they go by its name or its project's.
pub(super) struct Places<'a> {
    /// The skeleton's.
    path: &'a str,
    /// Without `.json` or a page number.
    atlases: Vec<String>,
    loose_folders: Vec<String>,
}

pub(super) struct Textures<'a> {
    pub pictures: Pictures<'a>,
    /// Those of packed pictures, before they were trimmed or scaled.
    sizes: FxHashMap<String, Vec2>,
}

#[derive(Default)]
struct Pages {
    atlas: Atlas,
    sizes: FxHashMap<String, Vec2>,
}

impl<'a> Places<'a> {
    pub fn of(path: &'a str, root: Json) -> Result<Self> {
        let file = path.rsplit('/').next().unwrap_or(path);
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let stem =
            stem.rsplit_once('_').filter(|(_, tail)| tail.eq_ignore_ascii_case("ske")).map_or(stem, |(it, _)| it);
        let project = values::name(root, "name")?.filter(|name| *name != stem && !name.contains(['/', '\\', ':']));
        let named = |endings: &[&str]| {
            let titles = [stem].into_iter().chain(project);
            let names = titles.flat_map(|title| endings.iter().map(move |ending| format!("{title}{ending}")));
            names.chain(["texture".into()]).collect::<Vec<_>>()
        };
        let loose_folders = [named(&["_texture"]), vec!["images".into(), ".".into()]].concat();
        Ok(Self { path, atlases: named(&["_tex", "_texture", "_atlas"]), loose_folders })
    }

    pub fn open(&'a self, root: Json, detail: Detail, read: ReadBeside<'a>) -> Result<Textures<'a>> {
        let (mut pages, mut first_file) = (Pages::default(), None);
        for page in root.items("textureAtlas")? {
            pages.add(page, &self.atlases[0]).map_err(|cause| cause.within("\"textureAtlas\""))?;
            first_file = Some("textureAtlas".into());
        }
        for atlas in &self.atlases {
            if first_file.is_some() {
                break;
            }
            let mut add = |stem: String| -> Result<bool> {
                let file = format!("{stem}.json");
                let Some(bytes) = look_for(self.path, &file, read) else { return Ok(false) };
                let added = values::parse(without_bom(&bytes)).and_then(|page| pages.add(Json(&page), &stem));
                added.map_err(|cause| cause.within(&file))?;
                first_file.get_or_insert(file);
                Ok(true)
            };
            add(atlas.clone())?;
            // Pages are numbered from 0 or from 1.
            let mut number = 0;
            while add(format!("{atlas}_{number}"))? || number == 0 {
                number += 1;
            }
        }
        let atlas = first_file.is_some().then_some(pages.atlas);
        let name = first_file.unwrap_or_else(|| format!("{}.json", self.atlases[0]));
        let loose_folders = self.loose_folders.iter().map(String::as_str).collect();
        let pictures = Pictures::new(self.path, (name, atlas), loose_folders, detail, read);
        Ok(Textures { pictures, sizes: pages.sizes })
    }
}

impl Pages {
    fn add(&mut self, json: Json, stem: &str) -> Result<()> {
        let scale = json.number("scale", 1.0)?;
        if scale <= 0.0 {
            return Err("\"scale\" is not above 0".into());
        }
        for region in json.items("SubTexture")? {
            region.named("region", |name| {
                let entry = entry(region, self.atlas.pages.len())?;
                self.sizes.insert(with_slashes(&name), entry.whole.unwrap_or(entry.size) / scale);
                self.atlas.entries.insert(with_slashes(&name), entry);
                Ok(())
            })?;
        }
        self.atlas.pages.push(Page {
            file: values::name(json, "imagePath")?.map_or_else(|| format!("{stem}.png"), with_slashes),
            size: area(json, "width", "height")?,
            is_premultiplied: Some(false),
            ..Page::default()
        });
        Ok(())
    }
}

fn area(json: Json, width: &str, height: &str) -> Result<Option<Vec2>> {
    Ok(Some(json.pair(width, height, 0.0)?).filter(|size| size.min_element() > 0.0))
}

fn entry(json: Json, page: usize) -> Result<Entry> {
    // One that is rotated lies a quarter turn clockwise, and its size is given as it lies.
    let (is_rotated, packed) = (json.flag("rotated", false)?, json.pair("width", "height", 0.0)?);
    let (size, whole) = (if is_rotated { packed.yx() } else { packed }, area(json, "frameWidth", "frameHeight")?);
    let top_left = -json.pair("frameX", "frameY", 0.0)?;
    Ok(Entry {
        page,
        corner: json.pair("x", "y", 0.0)?,
        size,
        trimmed: whole.map_or(Vec2::ZERO, |whole| top_left.with_y(whole.y - size.y - top_left.y)),
        whole,
        quarter_turns: if is_rotated { 3 } else { 0 },
    })
}

impl Textures<'_> {
    /// A picture's region, if it is found, and its size in the rig.
    pub fn find(&mut self, name: &str) -> Result<(Option<Region>, Vec2)> {
        let region = self.pictures.region(name)?;
        let loose = || region.map_or(Vec2::ONE, |region| self.pictures.image_size(region.image));
        Ok((region, self.sizes.get(&with_slashes(name)).copied().unwrap_or_else(loose)))
    }
}
