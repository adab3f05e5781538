//! Art files to assets. Art needs no import step or side file: it is read when something names it.

mod allowance;
mod companions;
mod copy;
mod dragonbones;
mod flipbook;
mod font;
mod format;
mod gltf;
mod ktx2;
mod lottie;
pub(crate) mod pack;
pub(crate) mod picture;
mod sound;
mod spine;
mod svg;

pub(crate) use companions::{Find, Found, is_namesake};
pub use font::FontFacts;
pub(crate) use font::cut as cut_font;
pub(crate) use format::Format;

use crate::{Error, FileKind, Result, disk};
use companions::{Companions, ReadBeside, embedded, find_near, look_for, path_beside, read_relative, with_slashes};
use myrio_runtime::asset::Asset;
use myrio_runtime::{Fault, Name, Registry, limits, place};
use picture::Pixels;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// A file's assets by path, its own first, and warnings about what was left out.
pub type Imported = (Vec<(Name, Asset)>, Vec<Fault>);

/// Why a file cannot be used.
pub(crate) struct Unusable {
    code: &'static str,
    cause: String,
}

impl<T: Into<String>> From<T> for Unusable {
    fn from(cause: T) -> Self {
        Self { code: "bad-art", cause: cause.into() }
    }
}

impl Unusable {
    fn limit(cause: String) -> Self {
        Self { code: "limit", cause }
    }

    /// Names the part of the file that is at fault.
    fn within(self, part: impl std::fmt::Display) -> Self {
        Self { cause: format!("{part}: {}", self.cause), ..self }
    }
}

/// A problem code, and what to say.
type Warning = (&'static str, String);

/// A file may have the same fault in any number of places, and nobody reads more than so many.
fn warn_once(warnings: &mut Vec<Warning>, warning: Warning) {
    const MOST_WARNINGS: usize = 100;
    if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
        warnings.push(warning);
    }
}

/// Whether an SVG is drawn, which takes far longer than reading it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Detail {
    #[default]
    Pixels,
    SizeOnly,
}

/// What is said of a file on which a decoder panics.
pub(crate) const UNDECODABLE: &str = "it is damaged in a way that its decoder cannot explain";

pub(crate) fn art(
    path: &Name,
    kind: FileKind,
    bytes: Vec<u8>,
    detail: Detail,
    find: Find,
) -> Result<Imported, Box<Fault>> {
    let (mut warnings, mut companions) = (Vec::new(), Companions::default());
    let mut read = |path: &str, ending| companions.read(path, ending, find);
    let work = AssertUnwindSafe(|| assets_of(path, kind, bytes, detail, &mut read, &mut warnings));
    let assets = catch_unwind(work).unwrap_or_else(|_| Err(UNDECODABLE.into()));
    let assets = companions.finish().map(|more| warnings.extend(more)).and(assets);
    let path = &Name::from(file_of(path));
    let assets = assets.map_err(|Unusable { code, cause }| Fault::error(code, path, place![], cause).on_line(1))?;
    Ok((
        assets,
        warnings.into_iter().map(|(code, cause)| Fault::warning(code, path, place![], cause).on_line(1)).collect(),
    ))
}

fn assets_of(
    path: &Name,
    kind: FileKind,
    bytes: Vec<u8>,
    detail: Detail,
    read: ReadBeside,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>, Unusable> {
    let (text, alone) = (format::without_bom(&bytes), |asset| vec![(path.clone(), asset)]);
    match kind {
        FileKind::Model => gltf::import(path, &bytes, read, warnings),
        FileKind::Skeleton if Format::of(&bytes) == Some(Format::Spine) || spine::is_binary(path) => {
            spine::import(path, text, detail, read, warnings)
        }
        FileKind::Skeleton => dragonbones::import(path, text, detail, read, warnings),
        FileKind::Flipbook => flipbook::import(path, text, read, warnings),
        FileKind::Lottie => lottie::import(path, text, read, warnings),
        FileKind::Sound => sound::import(bytes).map(Asset::from).map(alone),
        FileKind::Font => font::import(&bytes).map(Asset::from).map(alone),
        _ if path.to_lowercase().ends_with(".svg") => {
            svg::import(text, detail, &mut Pixels::default(), warnings).map(Asset::from).map(alone)
        }
        _ => picture::raster(bytes, &mut Pixels::default()).map(Asset::from).map(alone),
    }
}

/// The file that some art is made from. `run_01.png#` is the flipbook made from the image `run_01.png`.
pub(crate) fn file_of(art: &str) -> &str {
    art.strip_suffix('#').unwrap_or(art)
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    disk::read_at_most(path, disk::LARGEST_ART_FILE).map_err(|(_, cause)| Error::file(path, cause))
}

fn name_and_kind(path: &Path, registry: &Registry) -> Result<(Name, FileKind)> {
    let name: Name = path.file_name().unwrap_or_default().to_string_lossy().into();
    let kind = FileKind::of(&name, registry).or_else(|| kind_by_content(&name, path));
    let readable = "Myriorama reads PNG, JPEG, WebP, SVG, glTF, GLB, Spine and DragonBones JSON, sprite sheets, \
                    Aseprite, Lottie, TTF, OTF, TTC, Ogg, MP3 and WAV, and not this";
    // JSON that is broken from its first lines gives no format away.
    let broken = || {
        let bytes = name.to_lowercase().ends_with(".json").then(|| disk::read_at_most(path, limits::TEXT_BYTES))?;
        format::parse_json(format::without_bom(&bytes.ok()?)).err()
    };
    let kind = kind.ok_or_else(|| Error::file(path, broken().unwrap_or(readable.into())))?;
    Ok((name, kind))
}

pub(crate) fn kind_by_content(name: &str, path: &Path) -> Option<FileKind> {
    let bytes = Format::may_be(name).then(|| disk::read_at_most(path, limits::TEXT_BYTES))?;
    Some(Format::of(&bytes.ok()?)?.kind())
}

/// Imports one art file that is in no project. Its assets go by its bare name.
pub fn lone_file(path: &Path) -> Result<Imported> {
    let bytes = read_file(path)?;
    match name_and_kind(path, &Registry::new())? {
        (name, kind) if kind.is_art() => art(&name, kind, bytes, Detail::Pixels, &mut |other| find_near(path, other))
            .map_err(|fault| Error::file(path, fault.message)),
        _ => Err(Error::file(path, "it is not art")),
    }
}
