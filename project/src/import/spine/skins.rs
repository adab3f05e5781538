//! Skins and their attachments.

use super::setup::{FAMILIES, local};
use super::{Json, Pictures, Reader, Result};
use crate::import::allowance::at_most;
use glam::Vec2;
use myrio_runtime::skeleton::{Attachment, Influence, Look, Points, Shape, Skin};

const DEFAULT_SKIN: &str = "default";
const MOST_FRAMES: u64 = 10_000;
/// Each frame cuts the outline into pieces, and every triangle against those.
const MOST_CLIPPING_POINTS: u64 = 500;

/// A mesh that takes its points from another, which may come later in the file.
struct Link<'a> {
    attachment: usize,
    slot: u32,
    json: Json<'a>,
}

pub(in crate::import) fn pairs(numbers: &[f32]) -> Vec<Vec2> {
    numbers.chunks(2).map(|pair| Vec2::new(pair[0], pair.get(1).copied().unwrap_or(0.0))).collect()
}

/// If there are more numbers than two for each point, then each has a count of bones, and four numbers for each.
fn points(json: Json, count: usize) -> Result<Points> {
    let numbers = json.numbers("vertices")?;
    if numbers.len() == count.saturating_mul(2) {
        return Ok(Points::Rigid(pairs(&numbers)));
    }
    let (mut counts, mut influences, mut left) = (Vec::new(), Vec::new(), &numbers[..]);
    while let [bones, rest @ ..] = left
        && let Some((own, rest)) = rest.split_at_checked((*bones as usize).saturating_mul(4))
    {
        let influence =
            |&[bone, x, y, weight]: &[f32; 4]| Influence { bone: bone as u32, position: Vec2::new(x, y), weight };
        counts.push(*bones as u32);
        influences.extend(own.as_chunks().0.iter().map(influence));
        left = rest;
    }
    if !left.is_empty() || counts.len() != count {
        return Err(format!("its \"vertices\" do not make {count} points").into());
    }
    Ok(Points::Weighted { counts, influences })
}

fn look(json: Json, name: &str, pictures: &mut Pictures) -> Result<Look> {
    let (path, color) = (json.text("path")?.unwrap_or(name), json.color("color", [1.0; 4])?);
    let Some(sequence) = json.get("sequence") else { return Ok(Look { color, ..Look::of(pictures.region(path)?) }) };
    let (count, start) = (sequence.count("count", 0)?, u64::from(sequence.count("start", 1)?));
    at_most(MOST_FRAMES, count as usize, "frames in its sequence")?;
    let digits = sequence.count("digits", 0)?.min(20) as usize;
    let frames = (start..start + u64::from(count)).map(|number| pictures.region(&format!("{path}{number:0digits$}")));
    let regions = frames.filter_map(Result::transpose).collect::<Result<_>>()?;
    Ok(Look { regions, frame: sequence.count("setup", 0)?, color })
}

impl Reader<'_> {
    pub(super) fn read_skins(&mut self, root: Json, pictures: &mut Pictures) -> Result<()> {
        let (mut skins, mut links) = (root.items("skins")?, Vec::new());
        let is_default = |json: &Json| matches!(json.text("name"), Ok(Some(DEFAULT_SKIN)));
        skins.sort_by_key(|json| !is_default(json));
        if !skins.first().is_some_and(is_default) {
            self.rig.skins.push(Skin { name: DEFAULT_SKIN.into(), ..Skin::default() });
        }
        skins.into_iter().try_for_each(|json| self.read_skin(json, pictures, &mut links))?;
        links.iter().try_for_each(|link| {
            let name = self.rig.attachments[link.attachment].name.clone();
            self.link(link).map_err(|cause| cause.within(format_args!("linked mesh \"{name}\"")))
        })
    }

    fn read_skin<'a>(&mut self, json: Json<'a>, pictures: &mut Pictures, links: &mut Vec<Link<'a>>) -> Result<()> {
        json.named("skin", |name| {
            let index = self.rig.skins.len();
            self.skins.add(&name, index)?;
            let mut skin = Skin { name, bones: self.bones.find_all(json.texts("bones")?)?, ..Skin::default() };
            for (key, family) in FAMILIES {
                skin.constraints.extend(self.constraints[family as usize].find_all(json.texts(key)?)?);
            }
            json.each_in("attachments", "slot", |slot, entries| {
                let slot = self.slots.find(slot)?;
                entries.each("attachment", |placeholder, json| {
                    let name = json.text("name")?.unwrap_or(placeholder);
                    let Some(shape) = self.shape(json, name, pictures)? else { return Ok(()) };
                    let (placeholder, attachment) = (self.placeholder(slot, placeholder), self.rig.attachments.len());
                    links.extend(json.get("parent").map(|_| Link { attachment, slot, json }));
                    self.rig.attachments.push(Attachment { name: name.into(), shape, follows: None });
                    self.attachments.insert((index as u32, placeholder), attachment as u32);
                    skin.attachments.push((placeholder, attachment as u32));
                    Ok(())
                })
            })?;
            self.rig.skins.push(skin);
            Ok(())
        })
    }

    fn shape(&mut self, json: Json, name: &str, pictures: &mut Pictures) -> Result<Option<Shape>> {
        let outline = || points(json, json.count("vertexCount", 0)? as usize);
        Ok(Some(match json.text("type")?.unwrap_or("region") {
            "region" => {
                let (frame, size) = (local(json, 1.0)?.matrix(), json.pair("width", "height", 32.0)?);
                Shape::image(look(json, name, pictures)?, frame, size, Vec2::splat(0.5))
            }
            "mesh" | "linkedmesh" => {
                let (uvs, triangles) = (pairs(&json.numbers("uvs")?), json.counts("triangles")?);
                Shape::Mesh { look: look(json, name, pictures)?, points: points(json, uvs.len())?, uvs, triangles }
            }
            "clipping" => {
                let points = outline()?;
                at_most(MOST_CLIPPING_POINTS, points.count(), "points to clip by")?;
                Shape::Clipping { points, until: json.text("end")?.map(|end| self.slots.find(end)).transpose()? }
            }
            "path" => Shape::Path {
                points: outline()?,
                lengths: json.numbers("lengths")?,
                closed: json.flag("closed", false)?,
                constant_speed: json.flag("constantSpeed", true)?,
            },
            "boundingbox" => Shape::Outline { points: outline()? },
            "point" => Shape::Outline { points: Points::Rigid(vec![json.pair("x", "y", 0.0)?]) },
            other => {
                self.leave_out(&format!("attachments of type \"{other}\""));
                return Ok(None);
            }
        }))
    }

    fn link(&mut self, &Link { attachment, slot, json }: &Link) -> Result<()> {
        let parent =
            self.find_attachment(json.text("skin")?.unwrap_or(DEFAULT_SKIN), slot, json.required("parent")?)?;
        if let Shape::Mesh { points, uvs, triangles, .. } = &self.rig.attachments[parent as usize].shape {
            self.allowed.spend(4 * points.offset_count() + 2 * uvs.len() + triangles.len())?;
        }
        let (mut shape, linked) =
            (self.rig.attachments[parent as usize].shape.clone(), &mut self.rig.attachments[attachment]);
        let (Shape::Mesh { look, .. }, Shape::Mesh { look: own, .. }) = (&mut shape, &linked.shape) else {
            return Err("it or its parent is not a mesh".into());
        };
        look.clone_from(own);
        linked.shape = shape;
        // The key was "deform" until 4.1.
        linked.follows = json.flag("timelines", json.flag("deform", true)?)?.then_some(parent);
        Ok(())
    }
}
