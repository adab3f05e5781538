//! Animations: each timeline becomes one or more tracks.

use super::json::MOST_OF_A_KIND;
use super::keys::{seconds, steps};
use super::setup::{Family, inherit, reach};
use super::skins::pairs;
use super::{Json, Reader, Result};
use crate::import::allowance::{Allowance, at_most};
use myrio_runtime::asset::ClipEvent;
use myrio_runtime::skeleton::{Animation, Dial, Ease, Key, Number, Points, Sequence, SequenceMode, Track};
use myrio_runtime::{Action, Flicks, Value};

/// The time of the last key of any kind, even one that is left out.
fn length(json: Json) -> Flicks {
    let own = seconds(json, "time").ok().flatten().unwrap_or_default();
    let inner =
        json.0.as_array().into_iter().flatten().chain(json.0.as_object().into_iter().flat_map(|map| map.values()));
    inner.filter(|value| value.is_object() || value.is_array()).map(|value| length(Json(value))).fold(own, Flicks::max)
}

impl Reader<'_> {
    pub(super) fn read_animations(&mut self, root: Json) -> Result<()> {
        root.each_in("events", "event", |name, event| {
            event.text("audio")?.filter(|file| !file.is_empty()).into_iter().for_each(|file| {
                self.leave_out(&format!("the sound \"{file}\" of the event \"{name}\""));
            });
            Ok(())
        })?;
        root.each_in("animations", "animation", |name, json| {
            let mut animation = Animation { name: name.into(), length: length(json), ..Animation::default() };
            json.each("section", |section, json| match section {
                "events" => steps(json, |key| event(key, root, &mut self.allowed)).map(|events| {
                    animation.events = events.into_iter().map(|(time, event)| ClipEvent { time, ..event }).collect();
                }),
                _ => self.read_section(section, json, &mut animation.tracks),
            })?;
            self.rig.animations.push(animation);
            at_most(MOST_OF_A_KIND as u64, self.rig.animations.len(), "animations")
        })?;
        self.rig.idle = self.rig.animations.iter().position(|animation| &*animation.name == "idle").map(|at| at as u32);
        Ok(())
    }

    fn read_section(&mut self, section: &str, json: Json, tracks: &mut Vec<Track>) -> Result<()> {
        let mut add = |new: Result<Vec<Track>>| new.map(|new| tracks.extend(new));
        match section {
            "bones" => json.each("bone", |bone, json| {
                let bone = self.bones.find(bone)?;
                json.each("timeline", |kind, keys| add(self.bone_tracks(bone, kind, keys)))
            }),
            "slots" => json.each("slot", |slot, json| {
                let slot = self.slots.find(slot)?;
                json.each("timeline", |kind, keys| add(self.slot_tracks(slot, kind, keys)))
            }),
            "ik" => json.each("constraint", |name, keys| {
                let constraint = self.constraints[Family::Ik as usize].find(name)?;
                add(Ok(vec![Track::Reach { constraint, keys: steps(keys, reach)? }]))?;
                add(self.mix_tracks(Family::Ik, name, keys))
            }),
            "transform" => json.each("constraint", |name, keys| add(self.mix_tracks(Family::Transform, name, keys))),
            "path" | "paths" => json.each("constraint", |name, json| {
                json.each("timeline", |kind, keys| add(self.path_tracks(name, kind, keys)))
            }),
            "deform" | "attachments" => json.each("skin", |skin, json| {
                json.each("slot", |slot, json| {
                    json.each("attachment", |name, json| {
                        let attachment = self.find_attachment(skin, self.slots.find(slot)?, name)?;
                        match section {
                            "deform" => add(self.attachment_tracks(attachment, section, json)),
                            _ => {
                                json.each("timeline", |kind, keys| add(self.attachment_tracks(attachment, kind, keys)))
                            }
                        }
                    })
                })
            }),
            "drawOrder" | "draworder" => add(Ok(vec![Track::Order(steps(json, |key| self.draw_order(key))?)])),
            // The warning about the constraints covers their keys.
            "physics" => Ok(()),
            _ => add(self.unknown(section)),
        }
    }

    fn unknown(&mut self, kind: &str) -> Result<Vec<Track>> {
        self.leave_out(&format!("its \"{kind}\" keys"));
        Ok(Vec::new())
    }

    fn bone_tracks(&mut self, bone: u32, kind: &str, keys: Json) -> Result<Vec<Track>> {
        use Number::{Angle, ScaleX, ScaleY, ShearX, ShearY, X, Y};
        let (numbers, names): (&[Number], &[&str]) = match kind {
            "rotate" => (&[Angle(bone)], &[self.key("angle", "value")]),
            "translate" => (&[X(bone), Y(bone)], &["x", "y"]),
            "scale" => (&[ScaleX(bone), ScaleY(bone)], &["x", "y"]),
            "shear" => (&[ShearX(bone), ShearY(bone)], &["x", "y"]),
            "translatex" => (&[X(bone)], &["value"]),
            "translatey" => (&[Y(bone)], &["value"]),
            "scalex" => (&[ScaleX(bone)], &["value"]),
            "scaley" => (&[ScaleY(bone)], &["value"]),
            "shearx" => (&[ShearX(bone)], &["value"]),
            "sheary" => (&[ShearY(bone)], &["value"]),
            "inherit" => return Ok(vec![Track::Inherit { bone, keys: steps(keys, |key| inherit(key, "inherit"))? }]),
            _ => return self.unknown(kind),
        };
        let default = if kind.starts_with("scale") { 1.0 } else { 0.0 };
        self.number_tracks(keys, numbers, |key| names.iter().map(|name| key.number(name, default)).collect())
    }

    fn slot_tracks(&mut self, slot: u32, kind: &str, keys: Json) -> Result<Vec<Track>> {
        let (light_key, lights, darks) = match kind {
            "color" | "rgba" => ("color", 4, 0),
            "rgb" => ("color", 3, 0),
            "twoColor" | "rgba2" => ("light", 4, 3),
            "rgb2" => ("light", 3, 3),
            "alpha" => {
                return self.number_tracks(keys, &[Number::Color(slot, 3)], |key| Ok(vec![key.number("value", 0.0)?]));
            }
            "attachment" => {
                let keys = steps(keys, |key| Ok(key.text("name")?.map(|name| self.placeholder(slot, name))))?;
                return Ok(vec![Track::Shows { slot, keys }]);
            }
            _ => return self.unknown(kind),
        };
        let numbers = (0..lights).map(|channel| Number::Color(slot, channel));
        let numbers: Vec<_> = numbers.chain((0..darks).map(|channel| Number::Dark(slot, channel))).collect();
        self.number_tracks(keys, &numbers, |key| {
            Ok([&key.color(light_key, [1.0; 4])?[..lights.into()], &key.color("dark", [0.0; 4])?].concat())
        })
    }

    fn mix_tracks(&self, family: Family, name: &str, keys: Json) -> Result<Vec<Track>> {
        let constraint = self.constraints[family as usize].find(name)?;
        let numbers: Vec<_> = family.dials().iter().map(|dial| Number::Dial(constraint, *dial)).collect();
        self.number_tracks(keys, &numbers, |key| self.mixes(family, key))
    }

    fn path_tracks(&mut self, name: &str, kind: &str, keys: Json) -> Result<Vec<Track>> {
        let dial = match kind {
            "position" => Dial::Position,
            "spacing" => Dial::Spacing,
            "mix" => return self.mix_tracks(Family::Path, name, keys),
            _ => return self.unknown(kind),
        };
        let number = Number::Dial(self.constraints[Family::Path as usize].find(name)?, dial);
        self.number_tracks(keys, &[number], |key| Ok(vec![key.number(self.key(kind, "value"), 0.0)?]))
    }

    fn attachment_tracks(&mut self, attachment: u32, kind: &str, keys: Json) -> Result<Vec<Track>> {
        match kind {
            "deform" => Ok(vec![self.deform(attachment, keys)?]),
            "sequence" => Ok(vec![sequence(attachment, keys)?]),
            _ => self.unknown(kind),
        }
    }

    fn deform(&mut self, attachment: u32, keys: Json) -> Result<Track> {
        let room = self.rig.attachments[attachment as usize].shape.points().map_or(0, Points::offset_count) * 2;
        let keys = steps(keys, |key| {
            let (skipped, numbers) = (key.count("offset", 0)? as usize, key.numbers("vertices")?);
            if skipped.saturating_add(numbers.len()) > room {
                return Err("it moves more points than the attachment has".into());
            }
            self.allowed.spend(skipped)?;
            Ok((key, pairs(&[vec![0.0; skipped], numbers].concat())))
        })?;
        let times: Vec<_> = keys.iter().map(|(time, _)| *time).collect();
        let key = |(index, (time, (json, value))): (usize, (Flicks, _))| {
            let ease = |next: &Flicks| self.ease(json, 0, [(time, 0.0), (*next, 1.0)], |fraction| fraction);
            Ok(Key { time, value, ease: times.get(index + 1).map_or(Ok(Ease::Step), ease)? })
        };
        Ok(Track::Deform { attachment, keys: keys.into_iter().enumerate().map(key).collect::<Result<_>>()? })
    }

    fn draw_order(&mut self, key: Json) -> Result<Vec<u32>> {
        self.allowed.spend(self.rig.slots.len())?;
        let read = |entry: Json| Ok((self.slots.find(entry.required("slot")?)?, entry.number("offset", 0.0)? as isize));
        let moves = key.items("offsets")?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        reordered(self.rig.slots.len(), moves).map_err(|slot| {
            format!("\"{}\" is moved outside the slots, or onto another", self.rig.slots[slot as usize].name).into()
        })
    }
}

/// The slots in `moves` go so many places, and the others fill the gaps in their usual order.
/// The error is a slot that has nowhere to go.
pub(in crate::import) fn reordered(
    count: usize,
    moves: impl IntoIterator<Item = (u32, isize)>,
) -> std::result::Result<Vec<u32>, u32> {
    let (mut order, mut has_moved) = (vec![None; count], vec![false; count]);
    for (slot, places) in moves {
        has_moved.get_mut(slot as usize).filter(|moved| !**moved).map(|moved| *moved = true).ok_or(slot)?;
        let place = (slot as usize).checked_add_signed(places).and_then(|place| order.get_mut(place));
        *place.filter(|place| place.is_none()).ok_or(slot)? = Some(slot);
    }
    let mut others = (0..count as u32).filter(|slot| !has_moved[*slot as usize]);
    Ok(order.into_iter().filter_map(|slot| slot.or_else(|| others.next())).collect())
}

fn sequence(attachment: u32, keys: Json) -> Result<Track> {
    use SequenceMode::{Hold, Loop, Once, PingPong};
    let modes = [
        ("hold", (Hold, false)),
        ("once", (Once, false)),
        ("loop", (Loop, false)),
        ("pingpong", (PingPong, false)),
        ("onceReverse", (Once, true)),
        ("loopReverse", (Loop, true)),
        ("pingpongReverse", (PingPong, true)),
    ];
    let mut frame_length = Flicks::ZERO;
    let keys = steps(keys, |key| {
        let (mode, is_reversed) = key.word("mode", &modes)?;
        frame_length = seconds(key, "delay")?.unwrap_or(frame_length);
        Ok(Sequence { mode, is_reversed, first: key.count("index", 0)?, frame_length })
    })?;
    Ok(Track::Sequence { attachment, keys })
}

/// A clip event has only a name, so one that carries values also tells them to the host.
fn event(key: Json, root: Json, allowed: &mut Allowance) -> Result<ClipEvent> {
    let name = key.required("name")?;
    let usual = root.get("events").and_then(|events| events.get(name));
    allowed.spend(usual.and_then(|usual| usual.0["string"].as_str()).map_or(0, str::len))?;
    let part = |part: &str| {
        let value = key.get(part).or(usual?.get(part))?.0;
        let number = if part == "int" { value.as_i64().map(Value::from) } else { value.as_f64().map(Value::from) };
        Some((part.into(), number.or(value.as_str().map(Value::from))?))
    };
    let parts: Vec<_> = ["int", "float", "string"].into_iter().filter_map(part).collect();
    let tell = |parts| Action::Tell { entity: "".into(), name: name.into(), value: Value::Map(parts) };
    let actions = (!parts.is_empty()).then(|| tell(parts)).into_iter().collect();
    Ok(ClipEvent { name: name.into(), actions, ..ClipEvent::default() })
}
