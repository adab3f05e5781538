//! The exported form of a project, and how it becomes files and back.

use crate::asset::{
    Asset, AssetKind, AssetType, Clip, FlipbookAsset, FontAsset, ImageAsset, LottieAsset, MaterialAsset, ModelAsset,
    SceneAsset, ScriptAsset, ShaderAsset, SkeletonAsset,
};
use crate::canvas::Fit;
use crate::graph::GraphDef;
use crate::{Error, Name, Result, limits};
use glam::DVec2;
use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{collections::BTreeMap, fmt::Display};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub name: String,
    /// The design screen's width and height.
    pub screen: (u32, u32),
    /// How it meets a screen of another shape.
    #[serde(default)]
    pub fit: Fit,
    /// The path of the scene that plays.
    pub start: Name,
    /// Ticks a second.
    pub tick_rate: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { name: String::new(), screen: (750, 1000), fit: Fit::default(), start: Name::default(), tick_rate: 60 }
    }
}

impl Settings {
    /// Where a project keeps them.
    pub const FILE: &str = "project.ron";

    pub fn design_size(&self) -> glam::DVec2 {
        glam::UVec2::from(self.screen).as_dvec2()
    }

    pub fn aspect(&self) -> f64 {
        f64::from(self.screen.0) / f64::from(self.screen.1)
    }

    pub fn validate(&self) -> Result<(), (&'static str, String)> {
        let sides = 1..=limits::IMAGE_SIDE;
        if !sides.contains(&self.screen.0) || !sides.contains(&self.screen.1) {
            return Err(("screen", format!("each side of the screen must be from 1 to {}", limits::IMAGE_SIDE)));
        }
        if !(1..=1000).contains(&self.tick_rate) {
            return Err(("tick_rate", "the tick rate must be from 1 to 1000".into()));
        }
        Ok(())
    }
}

/// Everything that a game plays. Cloning it shares the assets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle {
    pub settings: Settings,
    /// By the path of their source.
    pub assets: BTreeMap<Name, Asset>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Bundle")]
struct Manifest {
    version: u32,
    settings: Settings,
    assets: BTreeMap<Name, (AssetKind, String)>,
    /// Of each image, so that play can begin without it.
    sizes: BTreeMap<Name, DVec2>,
}

#[derive(Deserialize)]
#[serde(rename = "Bundle")]
struct Versioned {
    version: u32,
}

/// An image of a bundle that has not been read yet. Give its bytes to [`crate::World::receive`].
#[derive(Clone, Debug, PartialEq)]
pub struct LatePicture {
    pub path: Name,
    /// A plain file name, beside `bundle.ron`.
    pub file: String,
}

impl LatePicture {
    pub(crate) fn decode(&self, bytes: &[u8]) -> Result<Asset> {
        decode_listed(&self.path, AssetKind::Image, &self.file, bytes)
    }
}

fn decode_listed(path: &str, kind: AssetKind, file: &str, bytes: &[u8]) -> Result<Asset> {
    decode(kind, file, bytes).map_err(|cause| Error::Unreadable { file: format!("{file} ({path})"), cause })
}

impl Bundle {
    pub const MANIFEST: &str = "bundle.ron";
    const VERSION: u32 = 1;

    /// Reads a bundle. `read` is given plain file names, `bundle.ron` first, and never a path.
    pub fn load<B: AsRef<[u8]>, E: Display>(read: impl FnMut(&str) -> Result<B, E>) -> Result<Self> {
        Self::load_some(read, true).map(|(bundle, _)| bundle)
    }

    /// Reads all that can affect events, and lists the pictures. See [`crate::World::sort_by_need`].
    pub fn load_without_pictures<B: AsRef<[u8]>, E: Display>(
        read: impl FnMut(&str) -> Result<B, E>,
    ) -> Result<(Self, Vec<LatePicture>)> {
        Self::load_some(read, false)
    }

    fn load_some<B: AsRef<[u8]>, E: Display>(
        mut read: impl FnMut(&str) -> Result<B, E>,
        with_pictures: bool,
    ) -> Result<(Self, Vec<LatePicture>)> {
        let unreadable = |file: &str, cause: String| Error::Unreadable { file: file.into(), cause };
        let mut read = |file: &str| read(file).map_err(|cause| unreadable(file, cause.to_string()));
        let manifest = read_manifest(read(Self::MANIFEST)?.as_ref());
        let manifest = manifest.map_err(|cause| unreadable(Self::MANIFEST, cause))?;
        let (mut assets, mut late) = (BTreeMap::new(), Vec::new());
        for (path, (kind, file)) in manifest.assets {
            let asset = match manifest.sizes.get(&path).filter(|_| !with_pictures && kind == AssetKind::Image) {
                Some(&size) => {
                    late.push(LatePicture { path: path.clone(), file });
                    ImageAsset { size, encoded: Vec::new() }.into()
                }
                None => decode_listed(&path, kind, &file, read(&file)?.as_ref())?,
            };
            assets.insert(path, asset);
        }
        Ok((Self { settings: manifest.settings, assets }, late))
    }

    /// The names of the other files that a `bundle.ron` lists.
    pub fn listed_files(manifest: &[u8]) -> Result<Vec<String>> {
        let manifest = read_manifest(manifest);
        let manifest = manifest.map_err(|cause| Error::Unreadable { file: Self::MANIFEST.into(), cause })?;
        Ok(manifest.assets.into_values().map(|(_, file)| file).collect())
    }

    /// Each file's name and bytes, with `bundle.ron` last. The others are named by `hash` of their bytes.
    pub fn to_files(&self, hash: impl Fn(&[u8]) -> String) -> Vec<(String, Vec<u8>)> {
        let mut files = BTreeMap::new();
        let mut assets = BTreeMap::new();
        for (path, asset) in &self.assets {
            let (kind, extension, bytes) = encode(asset);
            let file = format!("{kind}-{}.{extension}", hash(&bytes));
            assets.insert(path.clone(), (asset.kind(), file.clone()));
            files.insert(file, bytes);
        }
        let size = |(path, asset): (&Name, &Asset)| Some((path.clone(), ImageAsset::within(asset)?.size));
        let sizes = self.assets.iter().filter_map(size).collect();
        let manifest = Manifest { version: Self::VERSION, settings: self.settings.clone(), assets, sizes };
        files.into_iter().chain([(Self::MANIFEST.into(), to_ron(&manifest))]).collect()
    }
}

fn read_manifest(bytes: &[u8]) -> Result<Manifest, String> {
    let Versioned { version } = from_ron(bytes)?;
    if version != Bundle::VERSION {
        return Err(format!("it is of version {version}, and this runtime reads version {}", Bundle::VERSION));
    }
    let manifest: Manifest = from_ron(bytes)?;
    manifest.settings.validate().map_err(|(_, cause)| cause)?;
    let is_plain = |file: &str| {
        file.starts_with(char::is_alphanumeric) && file.chars().all(|c| c.is_alphanumeric() || "._-".contains(c))
    };
    match manifest.assets.values().find(|(_, file)| !is_plain(file)) {
        Some((_, file)) => Err(format!("\"{file}\" is not a plain file name")),
        None => Ok(manifest),
    }
}

fn encode(asset: &Asset) -> (&'static str, &'static str, Vec<u8>) {
    match asset {
        Asset::Image(image) => ("image", "bin", to_binary(image)),
        Asset::Model(model) => ("model", "bin", to_binary(model)),
        Asset::Clip(clip) => ("clip", "bin", to_binary(clip)),
        Asset::Data(data) => ("data", "ron", to_ron(data)),
        Asset::Graph(graph) => ("graph", "ron", to_ron(graph)),
        Asset::Prefab(scene) => ("scene", "ron", to_ron(scene)),
        Asset::Script(script) => ("script", "ron", to_ron(script)),
        Asset::Material(material) => ("material", "ron", to_ron(material)),
        Asset::Shader(shader) => ("shader", "ron", to_ron(shader)),
        Asset::Skeleton(skeleton) => ("skeleton", "bin", to_binary(skeleton)),
        Asset::Flipbook(flipbook) => ("flipbook", "bin", to_binary(flipbook)),
        Asset::Lottie(lottie) => ("lottie", "bin", to_binary(lottie)),
        Asset::Font(font) => ("font", "bin", to_binary(font)),
    }
}

fn decode(kind: AssetKind, file: &str, bytes: &[u8]) -> Result<Asset, String> {
    if file.ends_with(".ron") && bytes.len() as u64 > limits::TEXT_BYTES {
        return Err(format!("it is larger than {} MiB", limits::TEXT_BYTES >> 20));
    }
    Ok(match kind {
        AssetKind::Image => from_binary::<ImageAsset>(bytes)?.into(),
        AssetKind::Model => validated(bytes, ModelAsset::validate)?,
        AssetKind::Skeleton => validated(bytes, SkeletonAsset::validate)?,
        AssetKind::Flipbook => validated(bytes, FlipbookAsset::validate)?,
        AssetKind::Lottie => validated(bytes, LottieAsset::validate)?,
        AssetKind::Font => from_binary::<FontAsset>(bytes)?.into(),
        AssetKind::Clip => {
            let clip: Clip = from_binary(bytes)?;
            clip.joints.iter().try_for_each(|joints| joints.validate())?;
            clip.into()
        }
        AssetKind::Data => from_ron::<crate::asset::DataAsset>(bytes)?.into(),
        AssetKind::Graph => from_ron::<GraphDef>(bytes)?.into(),
        AssetKind::Prefab => from_ron::<SceneAsset>(bytes)?.into(),
        AssetKind::Script => from_ron::<ScriptAsset>(bytes)?.into(),
        AssetKind::Material => from_ron::<MaterialAsset>(bytes)?.into(),
        AssetKind::Shader => from_ron::<ShaderAsset>(bytes)?.into(),
    })
}

fn validated<T: DeserializeOwned + Into<Asset>, E: Into<String>>(
    bytes: &[u8],
    validate: fn(&T) -> Result<(), E>,
) -> Result<Asset, String> {
    let content = from_binary(bytes)?;
    validate(&content).map(|()| content.into()).map_err(Into::into)
}

fn ron_options() -> Options {
    // Blend trees nest inside nested sub-graphs, and a level of either takes up to ten of these.
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(20 * limits::NESTING)
}

fn to_ron(content: &impl Serialize) -> Vec<u8> {
    // A fixed line ending, so that every system exports the same bytes.
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    ron_options()
        .without_recursion_limit()
        .to_string_pretty(content, layout)
        .expect("assets are plain data")
        .into_bytes()
}

fn from_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    ron_options().from_bytes(text).map_err(|error| format!("line {}: {}", error.span.start.line, error.code))
}

/// Binary files end in a checksum, so that a cut or damaged one is refused instead of misread.
pub(crate) fn to_binary(content: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(content).expect("assets are plain data");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn from_binary<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match bytes.split_last_chunk() {
        Some((content, sum)) if crc32fast::hash(content) == u32::from_le_bytes(*sum) => {
            postcard::from_bytes(content).map_err(|error| format!("it cannot be read: {error}"))
        }
        _ => Err("it is cut short or damaged".into()),
    }
}
