//! The version of the documents' format, and the one place that brings older files up to date.

use crate::Node;
use crate::text::{TextError, skip_preamble};
use myrio_runtime::limits;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use std::borrow::Cow;

/// The first takes a file's text from version 1 to version 2, and so on. To change the format, add one.
/// They work on text so that comments survive, and a file keeps its old form on disk until it is edited.
const MIGRATIONS: [fn(&str) -> String; 0] = [];

pub(crate) const VERSION: f64 = (1 + MIGRATIONS.len()) as f64;

/// A file's text as this version writes it.
pub(crate) fn up_to_date(text: &str) -> Result<Cow<'_, str>, TextError> {
    let older = refuse_newer(text)?.filter(|version| *version >= 1.0).unwrap_or(VERSION);
    Ok(MIGRATIONS[older as usize - 1..].iter().fold(text.into(), |text, migrate| migrate(&text).into()))
}

/// Returns the version that the text declares. It reads no further than that, since the rest may be in a newer syntax.
pub(crate) fn refuse_newer(text: &str) -> Result<Option<f64>, TextError> {
    match declared(text) {
        Some((version, offset)) if version > VERSION => {
            let message =
                format!("it is of version {version}, from a newer Myriorama; this one reads version {VERSION}");
            Err(TextError { code: "version", offset, message })
        }
        found => Ok(found.map(|(version, _)| version)),
    }
}

/// Why a root that has been read is not of this version, if it is not.
pub(crate) fn mismatch(root: &Node) -> Option<String> {
    (root.get("version") != Some(&Node::Number(VERSION))).then(|| format!("it needs `version: {VERSION}`"))
}

/// With the offset of its field.
fn declared(text: &str) -> Option<(f64, usize)> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (fields, mut version) = (skip_preamble(text).trim_start_matches(is_in_name), None);
    let options = ron::Options::default().with_recursion_limit(4 * limits::NESTING);
    let mut reader = ron::Deserializer::from_str_with_options(fields, &options).ok()?;
    _ = reader.deserialize_struct("", &["version"], UpToVersion(&mut version));
    Some((version?, text[..text.len() - reader.remainder().len()].rfind("version")?))
}

struct UpToVersion<'a>(&'a mut Option<f64>);

#[derive(serde::Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Version,
    #[serde(other)]
    Other,
}

impl<'de> Visitor<'de> for UpToVersion<'_> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a file with a version")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Key::Other = fields.next_key()?.ok_or_else(|| A::Error::missing_field("version"))? {
            fields.next_value::<IgnoredAny>()?;
        }
        *self.0 = Some(fields.next_value()?).filter(|version: &f64| version.is_finite());
        // Only an error stops the reader where it is.
        Err(A::Error::custom("the rest is not needed"))
    }
}
