//! TTF, OTF and TTC files. An asset holds one face, with only the tables that export can cut down, so that the
//! editor shows what the exported game will.

mod cut;

pub(crate) use cut::cut;

use super::Unusable;
use myrio_runtime::Name;
use myrio_runtime::asset::{FontAsset, Lettering};
use skrifa::raw::{FileRef, TableProvider};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use write_fonts::FontBuilder;

const KEPT_TABLES: [&[u8; 4]; 15] = [
    b"cmap", b"head", b"hhea", b"hmtx", b"maxp", b"name", b"OS/2", b"post", b"glyf", b"loca", b"CFF ", b"CFF2",
    b"GDEF", b"GSUB", b"GPOS",
];
/// The kerning of fonts that have no `GPOS`.
const OLD_KERNING: Tag = Tag::new(b"kern");

pub(super) fn import(bytes: &[u8]) -> Result<FontAsset, Unusable> {
    let face = face_in(bytes)?;
    let mut builder = FontBuilder::new();
    let is_kept =
        |tag: &Tag| KEPT_TABLES.contains(&&tag.to_be_bytes()) || (*tag == OLD_KERNING && face.gpos().is_err());
    for tag in face.table_directory().table_records().iter().map(|record| record.tag()).filter(is_kept) {
        let table = face.table_data(tag).ok_or_else(|| format!("it is cut short, in its \"{tag}\" table"))?;
        builder.add_raw(tag, table.as_bytes());
    }
    validate(&face)?;
    Ok(FontAsset { bytes: builder.build() })
}

/// Of a collection, the face for Simplified Chinese, or else the first. Noto and Source Han begin with Japanese.
fn face_in(bytes: &[u8]) -> Result<FontRef<'_>, String> {
    if bytes.starts_with(b"wOF") {
        return Err("it is a WOFF font; convert it to TTF or OTF".into());
    }
    let file = FileRef::new(bytes).map_err(|_| "it is not a TrueType or OpenType font")?;
    let faces = || file.fonts().map_while(Result::ok);
    let is_simplified = |face: &FontRef| family(face).split(' ').any(|word| word == "SC");
    Ok(faces().find(is_simplified).or_else(|| faces().next()).ok_or("the collection has no font that can be read")?)
}

fn validate(face: &FontRef) -> Result<(), String> {
    let damaged = |table: &str| format!("its \"{table}\" table is missing or damaged");
    let is_sized = face.head().is_ok_and(|head| (16..=16_384).contains(&head.units_per_em()));
    let needed = [
        ("head", is_sized),
        ("maxp", face.maxp().is_ok_and(|maxp| maxp.num_glyphs() > 0)),
        ("hhea", face.hhea().is_ok()),
        ("hmtx", face.hmtx().is_ok()),
        ("cmap", face.cmap().is_ok()),
    ];
    needed.into_iter().try_for_each(|(table, is_sound)| is_sound.then_some(()).ok_or_else(|| damaged(table)))?;
    if !face.charmap().has_map() {
        return Err("it has no map from Unicode characters to its glyphs".into());
    }
    let has_outlines = face.outline_glyphs().format().is_some();
    has_outlines.then_some(()).ok_or("it has no outlines that can be read; bitmap fonts are not supported".into())
}

fn family(face: &FontRef) -> String {
    face.localized_strings(StringId::FAMILY_NAME).english_or_first().map(|name| name.to_string()).unwrap_or_default()
}

/// What to tell a designer of a font.
#[derive(Default)]
pub struct FontFacts {
    /// The name of its family, in English if it has one.
    pub family: String,
    /// How many glyphs it has.
    pub glyphs: u16,
    /// A few characters that it has, to show it by.
    pub sample: Name,
}

impl FontFacts {
    /// They are empty for a font that cannot be read.
    pub fn of(font: &FontAsset) -> Self {
        let Ok(face) = FontRef::new(&font.bytes) else { return Self::default() };
        let charmap = face.charmap();
        let mut sample: String = "Ag永".chars().filter(|character| charmap.map(*character).is_some()).collect();
        if sample.is_empty() {
            let characters = charmap.mappings().filter_map(|(code, _)| char::from_u32(code));
            sample.extend(characters.filter(|character| Lettering::needs_glyph(*character)).take(3));
        }
        Self { family: family(&face), glyphs: face.maxp().map_or(0, |maxp| maxp.num_glyphs()), sample: sample.into() }
    }
}
