//! Art files to assets. Art needs no import step or side file: it is read when something names it.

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

pub use font::FontFacts;
pub(crate) use font::cut as cut_font;
pub(crate) use format::Format;

use crate::{Error, FileKind, Result, disk};
use base64::{Engine, prelude::BASE64_STANDARD};
use myrio_runtime::asset::Asset;
use myrio_runtime::{Fault, Name, Registry, limits, place};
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

/// Reads a file that another refers to, by its path from the project's root.
type ReadBeside<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// Whether an SVG is drawn, which takes far longer than reading it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Detail {
    #[default]
    Pixels,
    SizeOnly,
}

pub(crate) fn art(
    path: &Name,
    kind: FileKind,
    bytes: Vec<u8>,
    detail: Detail,
    read: ReadBeside,
) -> Result<Imported, Box<Fault>> {
    let (mut warnings, text) = (Vec::new(), format::without_bom(&bytes));
    let assets = match kind {
        FileKind::Model => gltf::import(path, &bytes, read, &mut warnings),
        FileKind::Skeleton if Format::of(&bytes) == Some(Format::Spine) || spine::is_binary(path) => {
            spine::import(path, text, detail, read, &mut warnings)
        }
        FileKind::Skeleton => dragonbones::import(path, text, detail, read, &mut warnings),
        FileKind::Flipbook => flipbook::import(path, text, read, &mut warnings),
        FileKind::Lottie => lottie::import(path, text, read, &mut warnings),
        FileKind::Sound => sound::import(bytes).map(|sound| vec![(path.clone(), sound.into())]),
        FileKind::Font => font::import(path, &bytes, read, &mut warnings),
        _ if path.to_lowercase().ends_with(".svg") => {
            picture::svg(&bytes, detail, &mut warnings).map(|image| vec![(path.clone(), image.into())])
        }
        _ => picture::raster(bytes).map(|image| vec![(path.clone(), image.into())]),
    };
    let path = &Name::from(file_of(path));
    let assets = assets.map_err(|Unusable { code, cause }| Fault::error(code, path, place![], cause).on_line(1))?;
    Ok((
        assets,
        warnings.into_iter().map(|(code, cause)| Fault::warning(code, path, place![], cause).on_line(1)).collect(),
    ))
}

/// The file that some art is made from. `run_01.png#` is the flipbook made from the image `run_01.png`.
pub(crate) fn file_of(art: &str) -> &str {
    art.strip_suffix('#').unwrap_or(art)
}

/// The path of a file that `owner` names from its own folder. Never an address, nor anything above the root.
fn path_beside(owner: &str, relative: &str) -> Result<String, Unusable> {
    let outside = || format!("it refers to \"{relative}\", outside its folder; put that file beside it");
    if relative.contains(':') || relative.starts_with(['/', '\\']) {
        return Err(outside().into());
    }
    let mut parts: Vec<_> = owner.split('/').collect();
    parts.pop();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop().ok_or_else(outside)?,
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

fn read_relative(owner: &str, relative: &str, read: ReadBeside) -> Result<Vec<u8>, Unusable> {
    let missing = |cause| Unusable { code: "missing-file", cause: format!("it needs \"{relative}\": {cause}") };
    read(&path_beside(owner, relative)?).map_err(missing)
}

/// The bytes of a `data:` address, if that is what it is.
fn embedded(uri: &str) -> Option<Result<Vec<u8>, Unusable>> {
    let (_, encoded) = uri.strip_prefix("data:")?.split_once(";base64,")?;
    Some(BASE64_STANDARD.decode(encoded).map_err(|error| format!("its embedded data is damaged: {error}").into()))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    disk::read_at_most(path, disk::LARGEST_ART_FILE).map_err(|(_, cause)| Error::file(path, cause))
}

/// Reads a file that `owner` refers to, and only from `owner`'s own folder or below.
fn read_near(owner: &Path, relative: &str) -> Result<Vec<u8>, String> {
    let folder = owner.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let named = folder.join(relative);
    let is_namesake = |other: &std::path::PathBuf| other.as_os_str().eq_ignore_ascii_case(&named);
    let namesake = || named.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path()).find(is_namesake);
    let path = (!named.exists()).then(namesake).flatten().unwrap_or(named.clone());
    if path.exists() && !disk::is_within(folder, &path) {
        return Err("it is outside the file's folder".into());
    }
    disk::read_at_most(&path, disk::LARGEST_ART_FILE).map_err(|(_, cause)| cause)
}

fn name_and_kind(path: &Path, registry: &Registry) -> Result<(Name, FileKind)> {
    let name: Name = path.file_name().unwrap_or_default().to_string_lossy().into();
    let kind = FileKind::of(&name, registry).or_else(|| kind_by_content(&name, path));
    let readable = "Myriorama reads PNG, JPEG, WebP, SVG, glTF, GLB, Spine and DragonBones JSON, sprite sheets, \
                    Aseprite, Lottie, TTF, OTF, TTC, Ogg, MP3 and WAV, and not this";
    Ok((name, kind.ok_or_else(|| Error::file(path, readable))?))
}

pub(crate) fn kind_by_content(name: &str, path: &Path) -> Option<FileKind> {
    let bytes = Format::may_be(name).then(|| disk::read_at_most(path, limits::TEXT_BYTES))?;
    Some(Format::of(&bytes.ok()?)?.kind())
}

/// Imports one art file that is in no project. Its assets go by its bare name.
pub fn lone_file(path: &Path) -> Result<Imported> {
    let bytes = read_file(path)?;
    match name_and_kind(path, &Registry::new())? {
        (name, kind) if kind.is_art() => art(&name, kind, bytes, Detail::Pixels, &mut |other| read_near(path, other))
            .map_err(|fault| Error::file(path, fault.message)),
        _ => Err(Error::file(path, "it is not art")),
    }
}
