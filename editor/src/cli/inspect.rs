use super::seconds;
use anyhow::{Context, Result, bail};
use myrio_project::ops::unused_name;
use myrio_runtime::asset::{Asset, Clip, ModelAsset};
use myrio_runtime::{Flicks, Name, did_you_mean};
use serde_json::{Map, Value as Json, json};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Inspect {
    /// An image, or a glTF or GLB model
    file: PathBuf,
    /// For 2D rigs, which are not read yet
    #[arg(long, value_name = "R")]
    rig: Option<String>,
    /// For 2D rigs, which are not read yet
    #[arg(long, value_name = "S")]
    skin: Option<String>,
    /// Poses the model with this clip. One without a name goes by its index
    #[arg(long, value_name = "C")]
    clip: Option<String>,
    /// Seconds into the clip
    #[arg(long, value_name = "T", requires = "clip", value_parser = seconds)]
    time: Option<f64>,
    /// One JSON object, with the joints' positions and the bounds of the posed vertices
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        if self.rig.is_some() || self.skin.is_some() {
            bail!("--rig and --skin are for 2D rigs, which are not read yet");
        }
        let (assets, warnings) = myrio_project::import::lone_file(&self.file)?;
        warnings.iter().for_each(|warning| eprintln!("{warning}"));
        let description = match assets.first() {
            Some((_, Asset::Model(model))) => {
                let clips = assets
                    .iter()
                    .filter_map(|(_, asset)| if let Asset::Clip(clip) = asset { Some(&**clip) } else { None });
                self.describe(model, &model.clips.iter().zip(clips).collect::<Vec<_>>())?
            }
            Some((_, Asset::Image(image))) if self.clip.is_none() => {
                json!({ "kind": "image", "size": image.size, "bounds": [[0, 0], image.size], "joints": {} })
            }
            Some((_, Asset::Font(font))) => {
                let facts = myrio_project::import::FontFacts::of(font);
                json!({ "kind": "font", "family": facts.family, "glyphs": facts.glyphs })
            }
            _ => bail!("{}: an image has no clips", self.file.display()),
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

    fn describe(&self, model: &ModelAsset, clips: &[(&Name, &Clip)]) -> Result<Json> {
        let mut pose = model.rig.rest_pose().clone();
        if let Some(wanted) = &self.clip {
            let (_, clip) = clips.iter().find(|(name, _)| ***name == **wanted).with_context(|| {
                format!(
                    "{}: it has no clip \"{wanted}\"{}",
                    self.file.display(),
                    did_you_mean(wanted, model.clips.iter().map(|name| &**name))
                )
            })?;
            let time = Flicks::from_seconds(self.time.unwrap_or(0.0));
            pose = clip.joints.as_ref().and_then(|joints| model.rig.sample(joints, time)).unwrap_or(pose);
        }
        let point = |point: glam::Vec3| json!(point.as_dvec3().map(|axis| (axis * 1e6).round() / 1e6 + 0.0));
        let mut joints = Map::new();
        for (name, matrix) in model.rig.names().iter().zip(&pose.joints) {
            joints.insert(
                unused_name(name, " ", |name| joints.contains_key(name)).to_string(),
                point(matrix.w_axis.truncate()),
            );
        }
        Ok(json!({
            "kind": "model",
            "parts": model.parts.len(),
            "vertices": model.parts.iter().map(|part| model.meshes[part.mesh as usize].vertices.len()).sum::<usize>(),
            "images": model.images.len(),
            "morph_targets": model.rig.morph_count(),
            "bounds": model.exact_bounds(&pose.joints, &pose.morphs).map(|bounds| [point(bounds.min), point(bounds.max)]),
            "clips": clips.iter().map(|(name, clip)| (name.to_string(), json!((clip.length.seconds() * 1e6).round() / 1e6))).collect::<Json>(),
            "joints": joints,
        }))
    }
}
