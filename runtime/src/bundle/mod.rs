//! The exported form of a project, and how it becomes files and back.

mod atlas;
mod encoding;
mod erased;
mod failure;
mod manifest;
mod settings;

pub use atlas::{Atlas, Atlases};
pub use encoding::from_ron;
pub(crate) use encoding::{checksum, from_binary, is_deflated, to_binary, to_ron};
pub use manifest::{Entry, Listing, Manifest, WhenHidden};
pub use settings::Settings;

use crate::asset::Asset;
use crate::components::Tier;
use crate::{Error, Name, Result};
use std::{collections::BTreeMap, fmt::Display};

/// Everything that a game plays. Cloning it shares the assets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    /// Their `start` is the scene that a world made from this plays.
    pub settings: Settings,
    /// By the path of their source.
    pub assets: BTreeMap<Name, Asset>,
}

impl Bundle {
    /// The file that [`Bundle::load`] asks for first.
    pub const MANIFEST: &str = Manifest::FILE;

    /// Reads a whole export at the highest tier. `read` is given plain file names, `bundle.ron` first, and never a path.
    pub fn load<B: AsRef<[u8]>, E: Display>(mut read: impl FnMut(&str) -> Result<B, E>) -> Result<Self> {
        let mut read =
            |file: &str| read(file).map_err(|cause| Error::Unreadable { file: file.into(), cause: cause.to_string() });
        let manifest = Manifest::from_bytes(read(Self::MANIFEST)?.as_ref())?;
        let (mut atlases, mut assets, mut last) = (Atlases::default(), BTreeMap::new(), None::<(&Entry, Asset)>);
        let mut entries = Vec::from_iter(&manifest.assets);
        entries.sort_by_key(|(_, entry)| (&entry.file(Tier::High).0, entry.kind as u8));
        for (path, entry) in entries {
            let (file, _) = entry.file(Tier::High);
            let twin = last.filter(|(other, _)| entry.is_twin(other, Tier::High)).map(|(_, asset)| asset);
            let asset = match twin.or_else(|| atlases.picture(file, path)) {
                Some(known) => known,
                None => entry.decode(path, Tier::High, read(file)?.as_ref(), &mut atlases)?,
            };
            assets.insert(path.clone(), asset.clone());
            last = Some((entry, asset));
        }
        Ok(Self { settings: manifest.settings, assets })
    }

    /// Each file's name and bytes, uncompressed, with `bundle.ron` last. The others are named by `hash` of their bytes.
    pub fn to_files(&self, hash: impl Fn(&[u8]) -> String) -> Vec<(String, Vec<u8>)> {
        let (mut manifest, mut files) = (Manifest::new(self.settings.clone()), BTreeMap::new());
        for (path, asset) in &self.assets {
            let (entry, contents) = Entry::pack(std::slice::from_ref(asset), false, &hash);
            files.extend(entry.files.iter().map(|(file, _)| file.clone()).zip(contents));
            manifest.assets.insert(path.clone(), entry);
        }
        files.into_iter().chain([(Self::MANIFEST.into(), manifest.to_bytes())]).collect()
    }
}
