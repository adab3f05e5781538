//! One asset as the bytes of a file, and back.

use super::erased;
use super::failure::Failure;
use crate::asset::{
    Asset, AssetKind, Clip, FlipbookAsset, FontAsset, ImageAsset, LottieAsset, MaterialAsset, ModelAsset, SceneAsset,
    ScriptAsset, ShaderAsset, SkeletonAsset, SoundAsset,
};
use crate::graph::GraphDef;
use crate::limits;
use crate::part;
use postcard::ser_flavors::Size;
use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::OnceLock;

const DEFLATED: &str = "z.bin";
const SMALL_CLIP: usize = 2000;
const LARGEST_INFLATED: usize = 1 << 30;

/// Web hosts compress text as they serve it, but seldom binary files. Pictures and sounds are compressed already, and a
/// small clip would save less than the code to unpack them costs.
pub(crate) fn is_deflated(asset: &Asset) -> bool {
    let is_large = |clip| postcard::serialize_with_flavor(clip, Size::default()).is_ok_and(|size| size > SMALL_CLIP);
    match asset {
        Asset::Clip(clip) => clip.joints.is_some() || is_large(clip),
        other => matches!(
            other.kind(),
            AssetKind::Model | AssetKind::Skeleton | AssetKind::Flipbook | AssetKind::Lottie | AssetKind::Font
        ),
    }
}

pub(super) fn compressed(asset: &Asset) -> (&'static str, &'static str, Vec<u8>) {
    match encode(asset) {
        (stem, "bin", bytes) if is_deflated(asset) => {
            let mut deflated = miniz_oxide::deflate::compress_to_vec(&bytes, 6);
            // Padding keeps one that packs very well within the limit.
            deflated.resize(deflated.len().max(bytes.len().div_ceil(limits::INFLATION)), 0);
            (stem, DEFLATED, deflated)
        }
        plain => plain,
    }
}

/// The start and the ending of its file's name, and its bytes.
pub(super) fn encode(asset: &Asset) -> (&'static str, &'static str, Vec<u8>) {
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
        Asset::Sound(sound) => ("sound", "bin", to_binary(sound)),
        Asset::Font(font) => ("font", "bin", to_binary(font)),
    }
}

pub(super) fn decode(kind: AssetKind, file: &str, bytes: &[u8]) -> Result<Asset, String> {
    if file.ends_with(DEFLATED) {
        if !part::inflation() {
            return Err(part::lack_of("deflated files"));
        }
        let most = bytes.len().saturating_mul(limits::INFLATION).min(LARGEST_INFLATED);
        let refusal = |_| format!("it is damaged, or unpacks to over {} times its size or 1 GiB", limits::INFLATION);
        return decode(kind, "", &miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, most).map_err(refusal)?);
    }
    if file.ends_with(".ron") && bytes.len() as u64 > limits::TEXT_BYTES {
        return Err(format!("it is larger than {} MiB", limits::TEXT_BYTES >> 20));
    }
    Ok(match kind {
        AssetKind::Image => from_binary::<ImageAsset>(bytes)?.into(),
        AssetKind::Model if part::models() => validated(bytes, ModelAsset::validate)?,
        AssetKind::Skeleton if part::skeletons() => validated(bytes, SkeletonAsset::validate)?,
        AssetKind::Flipbook if part::flipbooks() => validated(bytes, FlipbookAsset::validate)?,
        AssetKind::Lottie => validated(bytes, LottieAsset::validate)?,
        AssetKind::Sound if part::sounds() => from_binary::<SoundAsset>(bytes)?.into(),
        AssetKind::Font => from_binary::<FontAsset>(bytes)?.into(),
        AssetKind::Clip if part::animators() => {
            let clip: Clip = from_binary(bytes)?;
            if part::models() {
                clip.joints.iter().try_for_each(|joints| joints.validate())?;
            }
            clip.into()
        }
        AssetKind::Data if part::scripts() => from_ron::<crate::asset::DataAsset>(bytes)?.into(),
        AssetKind::Graph if part::animators() => from_ron::<GraphDef>(bytes)?.into(),
        AssetKind::Prefab => from_ron::<SceneAsset>(bytes)?.into(),
        AssetKind::Script if part::scripts() => from_ron::<ScriptAsset>(bytes)?.into(),
        AssetKind::Material if part::meshes() => from_ron::<MaterialAsset>(bytes)?.into(),
        AssetKind::Shader if part::meshes() => from_ron::<ShaderAsset>(bytes)?.into(),
        _ => return Err(part::lack_of(kind.describe())),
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

// `myrio-link` knows it by name.
#[inline(never)]
pub(crate) fn to_ron(content: &impl Serialize) -> Vec<u8> {
    // A fixed line ending, so that every system exports the same bytes.
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    let text = ron_options().without_recursion_limit().to_string_pretty(content, layout);
    text.unwrap_or_else(|error| panic!("assets are plain data: {error}")).into_bytes()
}

/// Reads RON as a bundle's files are read. The error gives the line and the cause. No field of `T` may have an alias, and each
/// type must ask for its value before it fails.
#[doc(hidden)]
pub fn from_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let describe = |line: usize, failure: Failure| format!("line {line}: {}", failure.into_cause());
    let mut input = ron::Deserializer::from_bytes_with_options(text, &ron_options())
        .map_err(|error| describe(error.span.start.line, Failure::of_parser(error.code)))?;
    let content =
        erased::deserialize(&mut input).and_then(|content| input.end().map(|()| content).map_err(Failure::of_parser));
    content.map_err(|failure| describe(input.span_error(failure.for_parser()).span.start.line, Failure))
}

/// CRC-32. Its 16 kB of tables are made on first use, so that a web player does not download them.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    type Crc = crc::Crc<u32, crc::Table<16>>;
    static CRC: OnceLock<Box<Crc>> = OnceLock::new();
    CRC.get_or_init(|| Box::new(Crc::new(&crc::CRC_32_ISO_HDLC))).checksum(bytes)
}

/// Binary files end in a checksum, so that a cut or damaged one is refused instead of misread.
pub(crate) fn to_binary(content: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(content).expect("assets are plain data");
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn from_binary<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match bytes.split_last_chunk() {
        Some((content, sum)) if checksum(content) == u32::from_le_bytes(*sum) => {
            postcard::from_bytes(content).map_err(|error| format!("it cannot be read: {error}"))
        }
        _ => Err("it is cut short or damaged".into()),
    }
}
