//! Cutting a font down to some characters, with the ligatures and kerning between them.

use super::OLD_KERNING;
use myrio_runtime::asset::FontAsset;
use skera::{DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags, subset_font};
use skrifa::raw::collections::IntSet;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};
use std::collections::BTreeSet;

/// Those for vertical text and other spacings, which would bring glyphs that are never shown.
const UNUSED_FEATURES: [&[u8; 4]; 9] =
    [b"vert", b"vrt2", b"valt", b"vkrn", b"vpal", b"vchw", b"vhal", b"halt", b"palt"];
const AMERICAN_ENGLISH: u16 = 0x0409;

/// The same characters give the same bytes.
pub(crate) fn cut(font: &FontAsset, characters: &BTreeSet<char>) -> Result<FontAsset, String> {
    let face = FontRef::new(&font.bytes).map_err(|error| error.to_string())?;
    let work = std::panic::AssertUnwindSafe(|| subset_font(&face, &plan(&face, characters)));
    let bytes = std::panic::catch_unwind(work).map_err(|_| "a table is damaged")?.map_err(|error| error.to_string())?;
    // The subsetter leaves out a table that it cannot read, and says nothing.
    let cut = FontRef::new(&bytes).map_err(|error| error.to_string())?;
    super::validate(&cut)?;
    let (before, after) = (face.charmap(), cut.charmap());
    match characters.iter().find(|character| before.map(**character).is_some() && after.map(**character).is_none()) {
        Some(lost) => Err(format!("it would lose {lost:?}")),
        None => Ok(FontAsset { bytes }),
    }
}

fn plan(face: &FontRef, characters: &BTreeSet<char>) -> Plan {
    let mut flags = SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_DESUBROUTINIZE;
    if face.table_data(OLD_KERNING).is_some() {
        // This table can only be copied, so the glyphs that it names must keep their numbers.
        flags |= SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS | SubsetFlags::SUBSET_FLAGS_PASSTHROUGH_UNRECOGNIZED;
    }
    let features = DEFAULT_LAYOUT_FEATURES.iter().filter(|tag| !UNUSED_FEATURES.contains(&&tag.to_be_bytes()));
    // Font licences ask that their notices stay with them.
    let names = [StringId::COPYRIGHT_NOTICE, StringId::FAMILY_NAME, StringId::SUBFAMILY_NAME, StringId::LICENSE_URL];
    Plan::new(
        &IntSet::empty(),
        &characters.iter().copied().map(u32::from).collect(),
        face,
        flags,
        &IntSet::empty(),
        &IntSet::all(),
        &features.copied().collect(),
        &names.into_iter().collect(),
        &[AMERICAN_ENGLISH].into_iter().collect(),
    )
}
