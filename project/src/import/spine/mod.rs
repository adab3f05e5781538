//! Spine's JSON export, from 3.8 to 4.2.

pub(super) mod animation;
pub(super) mod atlas;
pub(super) mod json;
mod keys;
pub(super) mod pictures;
mod setup;
pub(super) mod skins;

use super::allowance::Allowance;
use super::{Detail, ReadBeside, Unusable, Warning, warn_once};
use json::{Index, Json};
use myrio_runtime::skeleton::{Placeholder, Rig, SkeletonAsset};
use myrio_runtime::{Name, asset::Asset};
use pictures::Pictures;
use rustc_hash::FxHashMap;

type Result<T> = std::result::Result<T, Unusable>;

const KNOWN_SECTIONS: [&str; 10] =
    ["skeleton", "bones", "slots", "ik", "transform", "path", "physics", "skins", "events", "animations"];

/// For what a file gives briefly and a rig holds in full: shared meshes, deform keys, draw orders and repeats.
pub(super) const EXPANDED_VALUES: Allowance =
    Allowance::of(10_000_000, "values, once its meshes and keys are expanded");
/// Each may have all the bones placed again.
pub(super) const MOST_CONSTRAINTS: u64 = 1000;

struct Reader<'a> {
    /// 3.8 has other names for many keys, and gives curves as fractions.
    is_version_3: bool,
    rig: Rig,
    bones: Index,
    slots: Index,
    skins: Index,
    /// For IK, transform and path constraints, which may share names.
    constraints: [Index; 3],
    placeholders: FxHashMap<(u32, Name), u32>,
    /// By skin and placeholder.
    attachments: FxHashMap<(u32, u32), u32>,
    allowed: Allowance,
    warnings: &'a mut Vec<Warning>,
}

pub(super) fn unsupported(cause: String) -> Unusable {
    Unusable { code: "unsupported", cause }
}

pub(super) fn is_binary(path: &str) -> bool {
    path.to_lowercase().ends_with(".skel")
}

pub(super) fn import(
    path: &Name,
    bytes: &[u8],
    detail: Detail,
    read: ReadBeside,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>> {
    if is_binary(path) {
        return Err(unsupported("it is Spine's binary .skel format, which is not read; export it as JSON".into()));
    }
    let root = super::format::parse_json(bytes)?;
    let root = Json(&root);
    let header = root.get("skeleton").unwrap_or(root);
    let mut reader = Reader {
        is_version_3: major_version(header.text("spine")?)? == 3,
        rig: Rig::default(),
        bones: Index::of("bone"),
        slots: Index::of("slot"),
        skins: Index::of("skin"),
        constraints: ["IK constraint", "transform constraint", "path constraint"].map(Index::of),
        placeholders: FxHashMap::default(),
        attachments: FxHashMap::default(),
        allowed: EXPANDED_VALUES,
        warnings,
    };
    let sections = root.0.as_object().into_iter().flat_map(|sections| sections.keys());
    sections
        .filter(|key| !KNOWN_SECTIONS.contains(&key.as_str()))
        .for_each(|key| reader.leave_out(&format!("\"{key}\"")));
    reader.read_setup(root)?;
    let mut pictures = Pictures::open(path, header.text("images")?, detail, read)?;
    reader.read_skins(root, &mut pictures)?;
    reader.read_animations(root)?;
    let images = pictures.finish(reader.warnings)?;
    Ok(SkeletonAsset::into_assets(path, vec![reader.rig], images)?)
}

fn major_version(version: Option<&str>) -> Result<u32> {
    let advice = "Myriorama reads Spine 3.8 to 4.2, so export it from one of those";
    let version = version.ok_or_else(|| unsupported(format!("it does not say its Spine version; {advice}")))?;
    let mut parts = version.split(|letter: char| !letter.is_ascii_digit()).map(str::parse::<u32>);
    match (parts.next(), parts.next()) {
        (Some(Ok(major)), Some(Ok(minor))) if matches!((major, minor), (3, 8) | (4, 0..=2)) => Ok(major),
        _ => Err(unsupported(format!("it is from Spine {version}; {advice}"))),
    }
}

impl Reader<'_> {
    fn leave_out(&mut self, what: &str) {
        warn_once(self.warnings, ("unsupported", format!("it is shown without {what}")));
    }

    /// The key that this version has for something.
    fn key<'k>(&self, in_3: &'k str, in_4: &'k str) -> &'k str {
        if self.is_version_3 { in_3 } else { in_4 }
    }

    fn placeholder(&mut self, slot: u32, name: &str) -> u32 {
        *self.placeholders.entry((slot, name.into())).or_insert_with(|| {
            self.rig.placeholders.push(Placeholder { slot, name: name.into() });
            self.rig.placeholders.len() as u32 - 1
        })
    }

    fn find_attachment(&self, skin: &str, slot: u32, name: &str) -> Result<u32> {
        let (index, placeholder) = (self.skins.find(skin)?, self.placeholders.get(&(slot, name.into())));
        let found = placeholder.and_then(|placeholder| self.attachments.get(&(index, *placeholder)));
        Ok(*found.ok_or_else(|| format!("the skin \"{skin}\" has no \"{name}\" in that slot"))?)
    }
}
