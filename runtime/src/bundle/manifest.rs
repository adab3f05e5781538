//! `bundle.ron`: which files an export has, and which of them each named bundle needs.

use super::atlas::is_atlas;
use super::encoding::{compressed, decode, encode, from_ron, to_ron};
use super::{Atlases, Settings};
use crate::asset::{Asset, AssetKind, AssetType, ImageAsset, SoundAsset};
use crate::components::Tier;
use crate::{Error, Format, Name, Result};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The table of contents of an export.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Bundle")]
pub struct Manifest {
    version: u32,
    /// The project's, as they were at export.
    pub settings: Settings,
    /// By their names.
    pub bundles: BTreeMap<Name, Listing>,
    /// By the path of their source. Bundles that share one name the same file.
    pub assets: BTreeMap<Name, Entry>,
}

/// What a scene does about the time that passes while its page is hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhenHidden {
    /// It goes on from where it was.
    #[default]
    Pause,
    /// It plays the time that it missed, over the next frames.
    CatchUp,
}

impl WhenHidden {
    /// Each with its word in `project.ron`.
    pub const WORDS: [(&str, Self); 2] = [("Pause", Self::Pause), ("CatchUp", Self::CatchUp)];
}

/// One named bundle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// `None` for one that only adds to the scene that plays.
    pub scene: Option<Name>,
    /// For its scene.
    pub when_hidden: WhenHidden,
    /// The paths of all that it needs. Each is a key of [`Manifest::assets`].
    pub assets: Vec<Name>,
}

/// The files of one asset, and what must be known of it before they come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Says how its file is decoded.
    pub kind: AssetKind,
    /// A plain name and a length for each tier, from the highest. The last serves those below it too.
    pub files: Vec<(String, u64)>,
    /// What a tier has in place of its file, on a GPU that reads ASTC.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub astc: Vec<(Tier, (String, u64))>,
    /// Of an image, so that play can begin without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<DVec2>,
    /// Play neither waits for it nor stops if it fails.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// A hash of what the files were made from, so that the next export need not make them again.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub made_from: String,
}

/// Names a file by its bytes.
pub type Hash<'a> = &'a (dyn Fn(&[u8]) -> String + 'a);

impl Entry {
    /// `tiers` is the asset for each tier, from the highest, and is not empty. Also returns each one's bytes.
    pub fn pack(tiers: &[Asset], compresses: bool, hash: Hash) -> (Self, Vec<Vec<u8>>) {
        let file = |asset| {
            let (stem, ending, bytes) = if compresses { compressed(asset) } else { encode(asset) };
            ((format!("{stem}-{}.{ending}", hash(&bytes)), bytes.len() as u64), bytes)
        };
        let (files, contents) = tiers.iter().map(file).unzip();
        let (kind, size) = (tiers[0].kind(), ImageAsset::within(&tiers[0]).map(|image| image.size));
        (
            Self { kind, files, astc: Vec::new(), size, optional: kind == AssetKind::Sound, made_from: String::new() },
            contents,
        )
    }

    /// The name of the file that this tier fetches, and its length in bytes.
    pub fn file(&self, tier: Tier) -> &(String, u64) {
        &self.files[(tier as usize).min(self.files.len() - 1)]
    }

    /// Whether both are one asset at that tier, which need be decoded and held only once.
    pub fn is_twin(&self, other: &Self, tier: Tier) -> bool {
        let (file, _) = self.file(tier);
        (self.kind, file) == (other.kind, &other.file(tier).0) && !(self.kind == AssetKind::Image && is_atlas(file))
    }

    /// For every tier and GPU.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().chain(self.astc.iter().map(|(_, file)| file)).map(|(file, _)| file.as_str())
    }

    /// What plays in its place until it comes. `None` for what can affect events, which is never late.
    pub fn stand_in(&self) -> Option<Asset> {
        match self.kind {
            AssetKind::Image => Some(ImageAsset::new(self.size?, Vec::new()).into()),
            AssetKind::Sound => Some(SoundAsset::default().into()),
            _ => None,
        }
    }

    /// `bytes` are those of the tier's file, and `path` is the asset's.
    pub fn decode(&self, path: &str, tier: Tier, bytes: &[u8], atlases: &mut Atlases) -> Result<Asset> {
        let (file, _) = self.file(tier);
        let packed = (self.kind == AssetKind::Image).then(|| atlases.read(file, path, bytes)).flatten();
        packed
            .unwrap_or_else(|| decode(self.kind, file, bytes))
            .map_err(|cause| Error::Unreadable { file: format!("{file} ({path})"), cause })
    }
}

impl Manifest {
    /// Its name in an export. No other file has a fixed name.
    pub const FILE: &str = "bundle.ron";

    /// One of this runtime's version, which lists nothing.
    pub fn new(settings: Settings) -> Self {
        Self { version: Format::Bundle.version(), settings, ..Self::default() }
    }

    /// Refuses another version, bad settings, a file name that is not plain, and an asset with no file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes).map_err(|cause| Error::Unreadable { file: Self::FILE.into(), cause })
    }

    /// As RON.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_ron(self)
    }

    /// The name of each other file, for every tier. One that is shared comes more than once.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.assets.values().flat_map(Entry::file_names)
    }

    /// Makes it the manifest of a device of that tier whose GPU reads ASTC.
    pub fn prefer_astc(&mut self, tier: Tier) {
        for entry in self.assets.values_mut() {
            if let Some((_, file)) = entry.astc.iter().find(|(asker, _)| *asker == tier) {
                entry.files = vec![file.clone()];
            }
        }
    }

    /// The bundle that has the start scene.
    pub fn start(&self) -> Option<&Name> {
        let has_it = |(_, listing): &(&Name, &Listing)| listing.scene.as_ref() == Some(&self.settings.start);
        self.bundles.iter().find(has_it).map(|(name, _)| name)
    }

    fn read(bytes: &[u8]) -> Result<Self, String> {
        let manifest: Self = from_ron(&Format::Bundle.migrate(bytes)?)?;
        manifest.settings.validate().map_err(|(_, cause)| cause)?;
        if let Some(file) = manifest.files().find(|file| !is_plain(file)) {
            return Err(format!("\"{file}\" is not a plain file name"));
        }
        let mut paths = manifest.bundles.values().flat_map(|listing| &listing.assets).chain(manifest.assets.keys());
        match paths.find(|path| manifest.assets.get(*path).is_none_or(|entry| entry.files.is_empty())) {
            Some(path) => Err(format!("it names no file for \"{path}\"")),
            None => Ok(manifest),
        }
    }
}

/// As `scene-1a2b.ron`, which no system takes for a path, an address or a device such as `NUL.bin`.
fn is_plain(file: &str) -> bool {
    let is_named = |(kind, _): (&str, _)| !kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_lowercase());
    file.split_once('-').is_some_and(is_named)
        && file.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}
