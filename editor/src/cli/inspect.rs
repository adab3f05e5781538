use super::seconds;
use crate::preview::{ArtPreview, skeleton};
use anyhow::{Result, anyhow, bail};
use glam::{Vec2, Vec3};
use myrio_project::ops::unused_name;
use myrio_runtime::asset::{Aabb, Asset, Clip, ModelAsset, SkeletonAsset};
use myrio_runtime::skeleton::{Figure, Rig};
use myrio_runtime::{Flicks, Name, Refusal, Registry, did_you_mean};
use serde_json::{Map, Value as Json, json};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Inspect {
    /// An image, a model, a 2D skeleton, a sprite sheet, a Lottie file or a font
    file: PathBuf,
    #[command(flatten)]
    choice: ArtChoice,
    /// Seconds into the clip
    #[arg(long, value_name = "T", requires = "clip", value_parser = seconds)]
    time: Option<f64>,
    /// One JSON object, with the joints' positions and the bounds of the posed vertices
    #[arg(long)]
    json: bool,
}

/// What to show of one art file.
#[derive(clap::Args, Default, PartialEq)]
pub struct ArtChoice {
    /// Which rig of a 2D skeleton file [default: the first]
    #[arg(long, value_name = "R")]
    rig: Option<Name>,
    /// A skin for a 2D skeleton to wear. Give it again for more
    #[arg(long, value_name = "S")]
    skin: Vec<Name>,
    /// Poses the art with this clip. One without a name goes by its index
    #[arg(long, value_name = "C")]
    clip: Option<Name>,
}

impl ArtChoice {
    /// The file's assets, its own first, once it is known to have all that is chosen.
    pub fn load(&self, file: &Path) -> Result<Vec<(Name, Asset)>> {
        let (assets, warnings) = myrio_project::import::lone_file(file)?;
        warnings.iter().for_each(|warning| eprintln!("{warning}"));
        let checked = assets.first().map_or(Ok(()), |(_, art)| self.check(art));
        checked.map(|()| assets).map_err(|cause| anyhow!("{}: {cause}", file.display()))
    }

    fn check(&self, art: &Asset) -> Result<(), String> {
        match (art, &self.clip) {
            (Asset::Skeleton(file), _) => self.rig_of(file).map(drop).map_err(|refusal| refusal.message),
            _ if self.rig.is_some() || !self.skin.is_empty() => Err("--rig and --skin are for 2D skeletons".into()),
            (_, None) => Ok(()),
            (_, Some(clip)) => match art.clips() {
                Some(clips) if clips.contains(clip) => Ok(()),
                Some(clips) => {
                    Err(format!("it has no clip \"{clip}\"{}", did_you_mean(clip, clips.iter().map(|name| &**name))))
                }
                None => Err(format!("{} has no clips", art.kind().describe())),
            },
        }
    }

    fn rig_of<'a>(&self, file: &'a SkeletonAsset) -> Result<&'a Rig, Refusal> {
        let rig = file.require_rig(self.rig.as_deref().unwrap_or_default())?;
        self.skin.iter().try_for_each(|skin| rig.require_skin(skin))?;
        self.clip.iter().try_for_each(|clip| rig.require_clip(clip)).map(|()| rig)
    }

    pub fn preview(&self, assets: Vec<(Name, Asset)>, time: Flicks, registry: &Registry) -> ArtPreview {
        let shown = match assets.first() {
            Some((path, Asset::Skeleton(file))) => {
                self.rig_of(file).ok().map(|rig| skeleton(path, file, rig, &self.skin))
            }
            _ => None,
        };
        ArtPreview::new(assets, shown, (self.clip.as_ref(), time), registry)
    }
}

fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e6).round() / 1e6 + 0.0
}

fn point(point: Vec3) -> Json {
    json!(point.to_array().map(rounded))
}

fn corners(bounds: Option<Aabb>) -> Json {
    json!(bounds.map(|bounds| [point(bounds.min), point(bounds.max)]))
}

fn lengths<'a>(clips: impl Iterator<Item = (&'a Name, Flicks)>) -> Json {
    clips.map(|(name, length)| (name.to_string(), json!(rounded(length.seconds())))).collect()
}

fn by_name<'a>(entries: impl Iterator<Item = (&'a Name, Json)>) -> Map<String, Json> {
    entries.fold(Map::new(), |mut map, (name, value)| {
        map.insert(unused_name(name, " ", |name| map.contains_key(name)).to_string(), value);
        map
    })
}

impl Inspect {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (assets, time) = (self.choice.load(&self.file)?, Flicks::from_seconds(self.time.unwrap_or(0.0)));
        let Some((path, art)) = assets.first() else { bail!("{}: it is empty", self.file.display()) };
        let clip = |name: &Name| match assets.iter().find(|(known, _)| **known == format!("{path}#{name}")) {
            Some((_, Asset::Clip(clip))) => Some(&**clip),
            _ => None,
        };
        let clips = art.clips().unwrap_or_default().iter();
        let clips = lengths(clips.filter_map(|name| Some((name, clip(name)?.length))));
        let description = match art {
            Asset::Model(model) => describe_model(model, clips, self.choice.clip.as_ref().and_then(clip), time),
            Asset::Skeleton(file) => self.describe_skeleton(file, time)?,
            Asset::Image(image) => {
                json!({ "kind": "image", "size": image.size, "bounds": [[0, 0], image.size], "joints": {} })
            }
            Asset::Font(font) => {
                let facts = myrio_project::import::FontFacts::of(font);
                json!({ "kind": "font", "family": facts.family, "glyphs": facts.glyphs })
            }
            _ => {
                let preview = art.clips().map(|_| self.choice.preview(assets.clone(), time, registry));
                let (kind, bounds) =
                    (format!("{:?}", art.kind()).to_lowercase(), preview.map(|preview| preview.bounds));
                json!({ "kind": kind, "bounds": corners(bounds), "clips": clips, "joints": {} })
            }
        };
        let mut out = std::io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{description}")?);
        }
        for (key, value) in description.as_object().into_iter().flatten() {
            match value {
                Json::Object(entries) => {
                    writeln!(out, "{key}: {}", entries.len())?;
                    entries.iter().try_for_each(|(name, value)| writeln!(out, "  {name}  {value}"))?;
                }
                value => writeln!(out, "{key}: {value}")?,
            }
        }
        Ok(())
    }

    /// `slots` are those that show a picture, from back to front, each with the mean of its vertices.
    fn describe_skeleton(&self, file: &SkeletonAsset, time: Flicks) -> Result<Json> {
        let (rig, mut figure) = (self.choice.rig_of(file).map_err(myrio_runtime::Error::from)?, Figure::default());
        let animation = self.choice.clip.as_ref().and_then(|clip| rig.find_animation(clip));
        figure.hold(rig, &self.choice.skin, animation.map(|animation| (animation, time)));
        let (mut slots, mut points, mut all) = (Vec::new(), Vec::new(), Vec::new());
        for (slot, shown) in figure.slots(rig) {
            let Some(shown) = shown.filter(|shown| rig.attachments[*shown].shape.look().is_some()) else { continue };
            figure.points(rig, slot, shown, &mut points);
            let mean = points.iter().sum::<Vec2>() / points.len().max(1) as f32;
            slots.push((&rig.slots[slot].name, json!(mean.to_array().map(rounded))));
            all.extend(points.iter().map(|point| point.extend(0.0)));
        }
        let bones = rig.bones.iter().zip(figure.bones()).enumerate().filter(|(index, _)| figure.has_bone(rig, *index));
        Ok(json!({
            "kind": "skeleton",
            "rigs": file.rigs.iter().map(|rig| &rig.name).filter(|name| !name.is_empty()).collect::<Vec<_>>(),
            "skins": rig.skins.iter().map(|skin| &skin.name).collect::<Vec<_>>(),
            "images": file.images.len(),
            "bounds": corners(Aabb::around(all)),
            "clips": lengths(rig.animations.iter().map(|animation| (&animation.name, animation.length))),
            "joints": by_name(bones.map(|(_, (bone, frame))| (&bone.name, point(frame.translation.extend(0.0))))),
            "slots": by_name(slots.into_iter()),
        }))
    }
}

fn describe_model(model: &ModelAsset, clips: Json, clip: Option<&Clip>, time: Flicks) -> Json {
    let posed = clip.and_then(|clip| model.rig.sample(clip.joints.as_ref()?, time));
    let pose = posed.as_ref().unwrap_or(model.rig.rest_pose());
    let positions = pose.joints.iter().map(|matrix| point(matrix.w_axis.truncate()));
    json!({
        "kind": "model",
        "parts": model.parts.len(),
        "vertices": model.parts.iter().map(|part| model.meshes[part.mesh as usize].vertices.len()).sum::<usize>(),
        "images": model.images.len(),
        "morph_targets": model.rig.morph_count(),
        "bounds": corners(model.exact_bounds(&pose.joints, &pose.morphs)),
        "clips": clips,
        "joints": by_name(model.rig.names().iter().zip(positions)),
    })
}
