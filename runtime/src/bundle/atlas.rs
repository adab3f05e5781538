//! Atlases: one file that is the file of several pictures.

use super::encoding::{from_binary, to_binary};
use super::manifest::Hash;
use crate::Name;
use crate::asset::{Asset, AtlasPlace, ImageAsset};
use glam::DVec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

const STEM: &str = "atlas-";

pub(super) fn is_atlas(file: &str) -> bool {
    file.starts_with(STEM)
}

/// By path, each picture's size in the world and its place.
type Pictures = BTreeMap<Name, (DVec2, AtlasPlace)>;

/// Several pictures packed into one, as an export's file holds them.
#[derive(Serialize, Deserialize)]
pub struct Atlas {
    /// The whole sheet.
    pub image: ImageAsset,
    /// By path, each picture's size in the world and its place on the sheet.
    pub pictures: Pictures,
}

impl Atlas {
    /// Its name and bytes.
    pub fn to_file(&self, hash: Hash) -> (String, Vec<u8>) {
        let bytes = to_binary(self);
        (format!("{STEM}{}.bin", hash(&bytes)), bytes)
    }
}

/// Those that have been read, for as long as a picture of theirs lives. So each is read and held once.
#[derive(Default)]
pub struct Atlases(FxHashMap<String, (Weak<ImageAsset>, Pictures)>);

impl Atlases {
    /// The picture at `path`, if its file is one of them.
    pub fn picture(&self, file: &str, path: &str) -> Option<Asset> {
        let (image, pictures) = self.0.get(file)?;
        let &(size, place) = pictures.get(path)?;
        Some(ImageAsset { size, encoded: Vec::new(), packed: Some((image.upgrade()?, place)) }.into())
    }

    /// `None` if the file is no atlas.
    pub(super) fn read(&mut self, file: &str, path: &str, bytes: &[u8]) -> Option<Result<Asset, String>> {
        is_atlas(file).then_some(())?;
        Some(self.picture(file, path).map(Ok).unwrap_or_else(|| {
            let Atlas { image, pictures } = from_binary(bytes)?;
            let image = Arc::new(image);
            self.0.retain(|_, (image, _)| image.strong_count() > 0);
            self.0.insert(file.into(), (Arc::downgrade(&image), pictures));
            self.picture(file, path).ok_or_else(|| "it does not have that picture".into())
        }))
    }
}
