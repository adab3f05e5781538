//! Finds a skeleton's pictures: in the atlas beside it, or else as loose images.

use super::atlas::Atlas;
use super::{Detail, ReadBeside, Result, Unusable, Warning};
use crate::import::allowance::Allowance;
use crate::import::picture::{self, Pixels};
use crate::import::{look_for, read_relative, svg, with_slashes};
use glam::Vec2;
use myrio_runtime::{Name, asset::ImageAsset, skeleton::Region};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

const LOOSE_ENDINGS: [&str; 4] = [".png", ".svg", ".webp", ".jpg"];
const MOST_USES: u64 = 200_000;
/// Each that is missing is looked for in many places.
const MOST_MISSING: usize = 1000;

pub(in crate::import) struct Pictures<'a> {
    /// The skeleton's.
    path: &'a str,
    read: ReadBeside<'a>,
    detail: Detail,
    /// The one that was found, or else the first that was looked for.
    atlas_name: String,
    atlas: Option<Atlas>,
    /// Where loose images may be, from its folder.
    loose_folders: Vec<&'a str>,
    images: Vec<(Name, ImageAsset)>,
    /// By the name of a page or a loose image.
    known: FxHashMap<String, Option<u32>>,
    missing: BTreeSet<String>,
    uses: Allowance,
    allowed: Pixels,
    warnings: Vec<Warning>,
}

/// `hero-pro.json` may go with `hero-pro.atlas` or with `hero.atlas`.
fn atlas_names(file: &str) -> impl Iterator<Item = String> {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let stems = std::iter::successors(Some(stem), |stem| Some(stem.rsplit_once(['-', '_'])?.0));
    stems.flat_map(|stem| [".atlas", ".atlas.txt", "-pma.atlas"].map(|ending| format!("{stem}{ending}")))
}

impl<'a> Pictures<'a> {
    pub fn open(path: &'a str, images: Option<&'a str>, detail: Detail, read: ReadBeside<'a>) -> Result<Self> {
        let file = path.rsplit('/').next().unwrap_or(path);
        let found = atlas_names(file).find_map(|name| Some((look_for(path, &name, read)?, name)));
        let parse = |(bytes, name): &(Vec<u8>, String)| Atlas::parse(bytes).map_err(|cause| cause.within(name));
        let mut loose_folders: Vec<_> = images.filter(|images| !images.is_empty()).into_iter().collect();
        loose_folders.extend(["images", "."]);
        let atlas = found.as_ref().map(parse).transpose()?;
        let atlas_name = found.map(|(_, name)| name).or(atlas_names(file).next()).unwrap_or_default();
        Ok(Self::new(path, (atlas_name, atlas), loose_folders, detail, read))
    }

    pub fn new(
        path: &'a str,
        (atlas_name, atlas): (String, Option<Atlas>),
        loose_folders: Vec<&'a str>,
        detail: Detail,
        read: ReadBeside<'a>,
    ) -> Self {
        Self {
            path,
            read,
            detail,
            atlas,
            atlas_name,
            loose_folders,
            images: Vec::new(),
            known: FxHashMap::default(),
            missing: BTreeSet::new(),
            uses: Allowance::of(MOST_USES, "uses of pictures"),
            allowed: Pixels::default(),
            warnings: Vec::new(),
        }
    }

    pub fn image_size(&self, image: u32) -> Vec2 {
        self.images[image as usize].1.size.as_vec2()
    }

    pub fn region(&mut self, name: &str) -> Result<Option<Region>> {
        self.uses.spend(1)?;
        let name = &with_slashes(name);
        let region = if self.atlas.is_some() { self.packed(name)? } else { self.loose(name)?.map(Region::whole) };
        self.missing.extend(region.is_none().then(|| name.to_owned()));
        (self.missing.len() > MOST_MISSING).then(|| self.lack()).flatten().map_or(Ok(region), Err)
    }

    fn add(&mut self, name: &str, image: ImageAsset) -> Option<u32> {
        self.images.push((name.into(), image));
        Some(self.images.len() as u32 - 1)
    }

    /// Pages are read as they are needed, since several skeletons may share an atlas.
    fn packed(&mut self, name: &str) -> Result<Option<Region>> {
        let Some((atlas, entry)) = self.atlas.as_ref().and_then(|atlas| Some((atlas, atlas.entries.get(name)?))) else {
            return Ok(None);
        };
        let (page, whole) = (&atlas.pages[entry.page], entry.whole.unwrap_or(entry.size));
        let kept = (Vec2::new(entry.trimmed.x, whole.y - entry.size.y - entry.trimmed.y), entry.size);
        let (file, size, corner, turns) = (page.file.clone(), page.size, entry.corner, entry.quarter_turns);
        if !self.known.contains_key(&file) {
            let bytes = read_relative(self.path, &file, self.read)?;
            let image =
                picture::page(bytes, page.is_premultiplied, &mut self.allowed).map_err(|cause| cause.within(&file))?;
            if page.is_unfiltered {
                self.warnings
                    .push(("unsupported", format!("\"{file}\" asks for the Nearest filter, and is drawn smoothly")));
            }
            let index = self.add(&file, image);
            self.known.insert(file.clone(), index);
        }
        let size = |image: u32| size.unwrap_or(self.image_size(image));
        Ok(self.known[&file].map(|image| Region::packed((image, size(image)), corner, turns, kept, whole)))
    }

    fn loose(&mut self, name: &str) -> Result<Option<u32>> {
        if let Some(known) = self.known.get(name) {
            return Ok(*known);
        }
        let mut places =
            self.loose_folders.iter().flat_map(|folder| LOOSE_ENDINGS.iter().map(move |ending| (folder, ending)));
        let found = places.find_map(|(folder, ending)| {
            Some((look_for(self.path, &format!("{folder}/{name}{ending}"), self.read)?, format!("{name}{ending}")))
        });
        let mut index = None;
        if let Some((bytes, file)) = found {
            let mut warnings = Vec::new();
            let image = match file.ends_with(".svg") {
                true => svg::import(&bytes, self.detail, &mut self.allowed, &mut warnings),
                false => picture::raster(bytes, &mut self.allowed),
            };
            self.warnings.extend(warnings.into_iter().map(|(code, cause)| (code, format!("{file}: {cause}"))));
            index = self.add(&file, image.map_err(|cause| cause.within(&file))?);
        }
        self.known.insert(name.into(), index);
        Ok(index)
    }

    fn lack(&self) -> Option<Unusable> {
        let first = self.missing.first()?;
        let others =
            if self.missing.len() > 1 { format!(", nor {} more", self.missing.len() - 1) } else { String::new() };
        let (atlas, folder) = (&self.atlas_name, self.loose_folders[0]);
        let cause = match self.atlas {
            Some(_) => format!("\"{atlas}\" has no region \"{first}\"{others}"),
            None => format!("there is no \"{atlas}\" beside it, and \"{folder}\" has no image \"{first}\"{others}"),
        };
        Some(Unusable { code: "missing-file", cause })
    }

    /// A skeleton that lacks some pictures still shows the others.
    pub fn finish(mut self, warnings: &mut Vec<Warning>) -> Result<Vec<(Name, ImageAsset)>> {
        warnings.append(&mut self.warnings);
        match self.lack() {
            Some(lack) if self.images.is_empty() => return Err(lack),
            lack => warnings.extend(lack.map(|Unusable { code, cause }| (code, cause))),
        }
        Ok(self.images)
    }
}
