//! DragonBones' JSON export, from 4.5 to 5.x. Its y is down and its angles are clockwise, so both are negated.

mod actions;
mod animation;
mod atlas;
mod constraints;
mod easing;
mod keys;
mod mesh;
mod nesting;
mod order;
mod setup;
mod skins;
mod values;

use super::allowance::Allowance;
use super::spine::json::{Index, Json};
use super::spine::{EXPANDED_VALUES, unsupported};
use super::{Detail, ReadBeside, Unusable, Warning, warn_once};
use myrio_runtime::skeleton::{Rig, SkeletonAsset};
use myrio_runtime::{Name, asset::Asset};
use rustc_hash::FxHashMap;

type Result<T> = std::result::Result<T, Unusable>;

const ARMATURE_KEYS: [&str; 12] = [
    "name",
    "type",
    "frameRate",
    "aabb",
    "canvas",
    "bone",
    "slot",
    "skin",
    "ik",
    "path",
    "animation",
    "defaultActions",
];

/// What other armatures need to know of one that they show.
struct Summary<'a> {
    name: &'a str,
    clips: Vec<&'a str>,
    idle: Option<u32>,
}

/// Reads one armature.
struct Reader<'a> {
    rig: Rig,
    armatures: &'a [Summary<'a>],
    bones: Index,
    /// Weights count bones in the file's order, in which a child may come first.
    bones_as_listed: Vec<u32>,
    slots: Index,
    /// By slot and display index.
    placeholders: FxHashMap<(u32, u32), u32>,
    meshes: Vec<mesh::Mesh>,
    allowed: &'a mut Allowance,
    warnings: &'a mut Vec<Warning>,
}

pub(super) fn import(
    path: &Name,
    bytes: &[u8],
    detail: Detail,
    read: ReadBeside,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>> {
    if path.to_lowercase().ends_with(".dbbin") {
        return Err(unsupported(
            "it is DragonBones' binary .dbbin format, which is not read; export it as JSON".into(),
        ));
    }
    let root = values::parse(bytes)?;
    let root = Json(&root);
    check_version(root)?;
    let armatures = main_first(root)?;
    let mut names = Index::of("armature");
    let summaries = armatures
        .iter()
        .enumerate()
        .map(|(index, json)| json.named("armature", |name| names.add(&name, index).and_then(|()| Summary::of(*json))));
    let summaries = summaries.collect::<Result<Vec<_>>>()?;
    let places = atlas::Places::of(path, root)?;
    let mut textures = places.open(root, detail, read)?;
    let (mut rigs, mut allowed) = (Vec::new(), EXPANDED_VALUES);
    for (json, summary) in armatures.into_iter().zip(&summaries) {
        rigs.push(json.named("armature", |name| {
            let rig = Rig { name, idle: summary.idle, turns_rigidly: true, ..Rig::default() };
            let mut reader = Reader::new(rig, &summaries, &mut allowed, warnings);
            reader.leave_out_unknown(json, &ARMATURE_KEYS);
            reader.read_setup(json)?;
            reader.read_skins(json, &mut textures)?;
            reader.read_constraints(json)?;
            reader.read_animations(json, keys::frame_rate(json, keys::frame_rate(root, 24.0)?)?)?;
            Ok(reader.rig)
        })?);
    }
    nesting::check(&rigs, warnings)?;
    let images = textures.pictures.finish(warnings)?;
    Ok(SkeletonAsset::into_assets(path, rigs, images)?)
}

fn check_version(root: Json) -> Result<()> {
    let advice = "Myriorama reads DragonBones 4.5 to 5.x, so export it as one of those";
    let is_read = |version: &str| version.split('.').take(2).eq(["4", "5"]) || version.starts_with("5.");
    match root.text("version")? {
        None => Err(unsupported(format!("it does not say its DragonBones version; {advice}"))),
        Some(version) if is_read(version) || root.text("compatibleVersion")?.is_some_and(is_read) => Ok(()),
        Some(version) => Err(unsupported(format!("it is DragonBones {version} data; {advice}"))),
    }
}

/// Exports sort armatures by name, so the first may be a bullet. The main one is named after the project.
fn main_first(root: Json) -> Result<Vec<Json>> {
    let (mut armatures, project) = (root.items("armature")?, root.text("name")?.unwrap_or_default());
    armatures.sort_by_key(|json| !json.required("name").is_ok_and(|name| name.eq_ignore_ascii_case(project)));
    if armatures.is_empty() { Err("it has no armature".into()) } else { Ok(armatures) }
}

fn warn(warnings: &mut Vec<Warning>, message: String) {
    warn_once(warnings, ("unsupported", message));
}

impl<'a> Summary<'a> {
    fn of(json: Json<'a>) -> Result<Self> {
        let clips = json.items("animation")?.into_iter().map(|clip| values::name_or_default(clip, "name"));
        let mut summary = Self { name: json.required("name")?, clips: clips.collect::<Result<_>>()?, idle: None };
        summary.idle = summary.clip_asked(json, "defaultActions")?.or((!summary.clips.is_empty()).then_some(0));
        Ok(summary)
    }
}

impl<'a> Reader<'a> {
    fn new(rig: Rig, armatures: &'a [Summary<'a>], allowed: &'a mut Allowance, warnings: &'a mut Vec<Warning>) -> Self {
        Self {
            rig,
            armatures,
            bones: Index::of("bone"),
            bones_as_listed: Vec::new(),
            slots: Index::of("slot"),
            placeholders: FxHashMap::default(),
            meshes: Vec::new(),
            allowed,
            warnings,
        }
    }

    fn leave_out(&mut self, what: &str) {
        warn(self.warnings, format!("\"{}\" is shown without {what}", self.rig.name));
    }

    fn leave_out_unknown(&mut self, json: Json, known: &[&str]) {
        let keys = json.0.as_object().into_iter().flat_map(|entries| entries.keys());
        let unknown = keys.filter(|key| !known.contains(&key.as_str()) && values::has(json, key));
        unknown.for_each(|key| self.leave_out(&format!("its \"{key}\"")));
    }

    /// The editor leaves behind references to things that were deleted, and its players pass over them.
    fn unless_stale<T>(&mut self, what: &str, found: Result<T>) -> Option<T> {
        found.map_err(|stale| self.leave_out(&format!("{what}, as {}", stale.cause))).ok()
    }
}
