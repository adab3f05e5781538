//! Animations: each timeline becomes one or more tracks.

use super::actions::{Cue, Owner};
use super::constraints::reach;
use super::keys::{Clock, Keys, Tween};
use super::{Json, Reader, Result, values};
use crate::import::allowance::{at_most, weight};
use crate::import::spine::{animation::reordered, json::MOST_OF_A_KIND};
use myrio_runtime::skeleton::{Animation, Dial, Ease, Key, Number, Steps, Track};

const ANIMATION_KEYS: [&str; 12] = [
    "name",
    "duration",
    "playTimes",
    "scale",
    "fadeInTime",
    "frame",
    "zOrder",
    "bone",
    "slot",
    "ffd",
    "ik",
    "timeline",
];

/// A timeline, and the key of its list of frames.
type Frames<'j> = (Json<'j>, &'j str);

/// An animation as it is read.
pub(super) struct Draft {
    pub clock: Clock,
    pub tracks: Vec<Track>,
    pub cues: Steps<Cue>,
}

impl Draft {
    /// A track for one of the keys' numbers, which `stored` puts in the rig's terms.
    fn add(&mut self, number: Number, keys: &Keys, channel: usize, stored: impl Fn(f32) -> f32) {
        let value = |key: &Key<Vec<f32>>| stored(key.value[channel]);
        let mut own = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let next = keys.get(index + 1).map(value).filter(|next| *next != value(key));
            let ease = next.map_or(Ease::Step, |next| key.ease.between(value(key), next));
            // Frames key every number at once, and most of them stay as they were.
            if ease != Ease::Step || own.last().is_none_or(|last: &Key<f32>| last.value != value(key)) {
                own.push(Key { time: key.time, value: value(key), ease });
            }
        }
        self.tracks.extend((!own.is_empty()).then_some(Track::Number(number, own)));
    }
}

fn steps<T>(keys: &Keys, mut value: impl FnMut(&[f32]) -> T) -> Steps<T> {
    keys.iter().map(|key| (key.time, value(&key.value))).collect()
}

fn pair(frame: Json, default: f32) -> Result<Vec<f32>> {
    Ok(frame.pair("x", "y", default)?.to_array().into())
}

impl Reader<'_> {
    pub(super) fn read_animations(&mut self, armature: Json, frame_rate: f64) -> Result<()> {
        let animations = armature.items("animation")?;
        at_most(MOST_OF_A_KIND as u64, animations.len(), "animations")?;
        for json in animations {
            let name = values::name_or_default(json, "name")?;
            let animation = self.animation(name, json, frame_rate);
            self.rig.animations.push(animation.map_err(|cause| cause.within(format_args!("animation \"{name}\"")))?);
        }
        Ok(())
    }

    fn animation(&mut self, name: &str, json: Json, frame_rate: f64) -> Result<Animation> {
        let clock = Clock::of(json, frame_rate)?;
        let mut draft = Draft { clock, tracks: Vec::new(), cues: Vec::new() };
        self.leave_out_unknown(json, &ANIMATION_KEYS);
        self.read_cues(&mut draft, (json, "frame"), Owner::Armature)?;
        self.draw_order(&mut draft, values::object(json, "zOrder")?).map_err(|cause| cause.within("\"zOrder\""))?;
        for section in ["bone", "slot", "ffd", "ik", "timeline"] {
            for timeline in json.items(section)? {
                timeline.named(section, |name| {
                    if clock.drifts(timeline)? {
                        self.leave_out(&format!("the drift of \"{name}\": its timeline starts again with each loop"));
                    }
                    self.spend_on_frames(clock, timeline, 0)?;
                    self.timeline(&mut draft, section, &name, timeline)
                })?;
            }
        }
        let events = self.act_on_cues(name, &mut draft)?;
        let (length, plays, tracks) = (clock.length, clock.plays, draft.tracks);
        Ok(Animation { name: name.into(), length, plays, events, tracks, ..Animation::default() })
    }

    /// Pays for a timeline's repeats, and for `values` that each of its frames stands for.
    fn spend_on_frames(&mut self, clock: Clock, timeline: Json, values: usize) -> Result<()> {
        /// About what a key takes, with its lists.
        const VALUES_IN_A_KEY: usize = 16;
        let lists =
            timeline.0.as_object().into_iter().flat_map(|lists| lists.values().filter_map(|list| list.as_array()));
        let (frames, laps) = (lists.map(Vec::len).sum::<usize>(), clock.laps(timeline)?);
        let repeats =
            (laps - 1).saturating_mul(frames * VALUES_IN_A_KEY + if laps > 1 { weight(timeline.0) } else { 0 });
        self.allowed.spend(repeats.saturating_add(frames.saturating_mul(values).saturating_mul(laps)))
    }

    /// In the section `timeline`, which came with 5.6, each has a `type` and keeps its numbers in `x` and `y`.
    fn timeline(&mut self, draft: &mut Draft, section: &str, name: &str, json: Json) -> Result<()> {
        let (frames, kind) = ((json, "frame"), if section == "timeline" { json.count("type", 0)? } else { 0 });
        let either = |list| if json.get(list).is_some() { (json, list) } else { frames };
        match (section, kind) {
            ("bone", _) | (_, 11..=13) => {
                let Some(bone) = self.unless_stale("some keys", self.bones.find(name)) else { return Ok(()) };
                match kind {
                    11 => self.translate(draft, bone, &draft.clock.keys(frames, Tween::Straight, |at| pair(at, 0.0))?),
                    12 => {
                        let angles = |frame: Json| Ok((-frame.pair("x", "y", 0.0)?).to_array().into());
                        self.rotate(draft, bone, &draft.clock.keys(frames, Tween::Straight, angles)?)
                    }
                    13 => self.scale(draft, bone, &draft.clock.keys(frames, Tween::Straight, |at| pair(at, 1.0))?),
                    _ => self.bone_timeline(draft, bone, json)?,
                }
                Ok(())
            }
            ("slot", _) | (_, 20 | 21) => {
                let Some(slot) = self.unless_stale("some keys", self.slots.find(name)) else { return Ok(()) };
                (kind != 21).then(|| self.displays(draft, slot, either("displayFrame"))).transpose()?;
                (kind != 20).then(|| self.colors(draft, slot, either("colorFrame"))).transpose().map(drop)
            }
            ("ffd", _) | (_, 22) => self.deform(draft, name, json),
            ("ik", _) | (_, 30) => self.ik_keys(draft, name, json),
            _ => {
                let what = match kind {
                    23 => "its z index keys".into(),
                    24 | 60 => "its alpha keys for bones and slots".into(),
                    40..=42 => "the keys with which one animation drives others".into(),
                    50 => "its surface keys".into(),
                    _ => format!("its timelines of type {kind}"),
                };
                self.leave_out(&what);
                Ok(())
            }
        }
    }

    fn bone_timeline(&mut self, draft: &mut Draft, bone: u32, json: Json) -> Result<()> {
        let clock = draft.clock;
        self.leave_out_unknown(
            json,
            &["name", "scale", "offset", "frame", "translateFrame", "rotateFrame", "scaleFrame"],
        );
        self.translate(draft, bone, &clock.keys((json, "translateFrame"), Tween::Straight, |frame| pair(frame, 0.0))?);
        let angles = |frame: Json| Ok((-frame.pair("rotate", "skew", 0.0)?).to_array().into());
        self.rotate(draft, bone, &clock.keys((json, "rotateFrame"), Tween::Turning("clockwise"), angles)?);
        self.scale(draft, bone, &clock.keys((json, "scaleFrame"), Tween::Straight, |frame| pair(frame, 1.0))?);
        // Until 5.5, one frame held them all.
        let whole = clock.keys((json, "frame"), Tween::Turning("tweenRotate"), |frame| {
            let local = values::transform(frame)?;
            Ok(vec![local.angle, local.shear.y, local.position.x, -local.position.y, local.scale.x, local.scale.y])
        })?;
        let from = |first: usize| -> Keys {
            whole.iter().map(|key| Key { value: key.value[first..].into(), ease: key.ease.clone(), ..*key }).collect()
        };
        self.rotate(draft, bone, &whole);
        self.translate(draft, bone, &from(2));
        self.scale(draft, bone, &from(4));
        self.read_cues(draft, (json, "frame"), Owner::Bone(bone))
    }

    /// Its keys have y down.
    fn translate(&self, draft: &mut Draft, bone: u32, keys: &Keys) {
        let rest = self.rig.bones[bone as usize].rest.position;
        draft.add(Number::X(bone), keys, 0, |x| rest.x + x);
        draft.add(Number::Y(bone), keys, 1, |y| rest.y - y);
    }

    /// Its keys are anticlockwise.
    fn rotate(&self, draft: &mut Draft, bone: u32, keys: &Keys) {
        let rest = self.rig.bones[bone as usize].rest;
        draft.add(Number::Angle(bone), keys, 0, |angle| rest.angle + angle);
        draft.add(Number::ShearY(bone), keys, 1, |skew| rest.shear.y + skew);
    }

    fn scale(&self, draft: &mut Draft, bone: u32, keys: &Keys) {
        let rest = self.rig.bones[bone as usize].rest.scale;
        draft.add(Number::ScaleX(bone), keys, 0, |x| rest.x * x);
        draft.add(Number::ScaleY(bone), keys, 1, |y| rest.y * y);
    }

    fn displays(&mut self, draft: &mut Draft, slot: u32, frames: Frames) -> Result<()> {
        let index = |frame: Json| Ok(vec![frame.number("value", frame.number("displayIndex", 0.0)?)?]);
        let keys = steps(&draft.clock.keys(frames, Tween::Never, index)?, |value| self.shown(slot, value[0]));
        draft.tracks.extend((!keys.is_empty()).then_some(Track::Shows { slot, keys }));
        self.read_cues(draft, frames, Owner::Slot(slot))
    }

    fn colors(&mut self, draft: &mut Draft, slot: u32, frames: Frames) -> Result<()> {
        let keys = draft.clock.keys(frames, Tween::Straight, |frame| {
            let tint = self.tint(frame, if frame.get("value").is_some() { "value" } else { "color" })?;
            Ok([&tint.color[..], &tint.dark].concat())
        })?;
        let light = (0..4).map(|channel| Number::Color(slot, channel));
        let numbers = light.chain((0..3).map(|channel| Number::Dark(slot, channel)));
        numbers.enumerate().for_each(|(channel, number)| draft.add(number, &keys, channel, |value| value));
        Ok(())
    }

    fn deform(&mut self, draft: &mut Draft, name: &str, json: Json) -> Result<()> {
        let (skin, slot) = (values::name_or_default(json, "skin")?, values::name(json, "slot")?);
        let is_in_slot = |index: u32| slot.is_none_or(|slot| *self.rig.slots[index as usize].name == *slot);
        let named = self.meshes.iter().filter(|mesh| *mesh.address.name == *name && is_in_slot(mesh.address.slot));
        let found = named.min_by_key(|mesh| *mesh.address.skin != *skin);
        let found = found.map(|mesh| (mesh.keyed_as.clone(), mesh.binding.point_count() * 2));
        let found = found.ok_or_else(|| format!("there is no mesh \"{name}\"").into());
        let Some((source, room)) = self.unless_stale("some keys", found) else { return Ok(()) };
        let followers = self.meshes.iter().filter(|mesh| mesh.keyed_as == source);
        let followers = followers.filter(|mesh| self.rig.attachments[mesh.attachment as usize].follows.is_none());
        self.spend_on_frames(
            draft.clock,
            json,
            followers.map(|mesh| mesh.binding.offset_count()).sum::<usize>().max(room / 2),
        )?;
        let keys = draft.clock.keys((json, "frame"), Tween::Straight, |frame| {
            let numbers = frame.numbers(if frame.get("value").is_some() { "value" } else { "vertices" })?;
            let mut offsets = [vec![0.0; room.min(frame.count("offset", 0)? as usize)], numbers].concat();
            offsets.resize(offsets.len().next_multiple_of(2).min(room), 0.0);
            Ok(offsets)
        })?;
        for mesh in self.meshes.iter().filter(|mesh| mesh.keyed_as == source && !keys.is_empty()) {
            if self.rig.attachments[mesh.attachment as usize].follows.is_none() {
                let bound = |key: &Key<Vec<f32>>| Key {
                    time: key.time,
                    value: mesh.binding.offsets(&key.value),
                    ease: key.ease.clone(),
                };
                draft
                    .tracks
                    .push(Track::Deform { attachment: mesh.attachment, keys: keys.iter().map(bound).collect() });
            }
        }
        Ok(())
    }

    fn ik_keys(&mut self, draft: &mut Draft, name: &str, json: Json) -> Result<()> {
        let found = self.rig.constraints.iter().position(|constraint| *constraint.name == *name);
        let found =
            found.map(|index| index as u32).ok_or_else(|| format!("there is no IK constraint \"{name}\"").into());
        let Some(constraint) = self.unless_stale("some keys", found) else { return Ok(()) };
        let bend = |frame: Json| Ok(vec![frame.number("x", frame.flag("bendPositive", true)?.into())?]);
        let bends = steps(&draft.clock.keys((json, "frame"), Tween::Never, bend)?, |value| reach(value[0] != 0.0));
        draft.tracks.extend((!bends.is_empty()).then_some(Track::Reach { constraint, keys: bends }));
        let weight = |frame: Json| Ok(vec![frame.number("y", frame.number("weight", 1.0)?)?]);
        let weights = draft.clock.keys((json, "frame"), Tween::Straight, weight)?;
        draft.add(Number::Dial(constraint, Dial::Angle), &weights, 0, |weight| weight);
        Ok(())
    }

    /// A frame lists slots, each with how many places it moves.
    fn draw_order(&mut self, draft: &mut Draft, json: Json) -> Result<()> {
        self.spend_on_frames(draft.clock, json, self.rig.slots.len())?;
        let keys = draft.clock.keys((json, "frame"), Tween::Never, |frame| frame.numbers("zOrder"))?;
        let orders = steps(&keys, |numbers| {
            let moves = numbers.as_chunks().0.iter().map(|&[slot, places]| (slot as u32, places as isize));
            let order = reordered(self.rig.slots.len(), moves);
            let order = order.map_err(|slot| format!("slot {slot} is moved outside the slots, or onto another").into());
            self.unless_stale("a draw order key", order).unwrap_or_default()
        });
        draft.tracks.extend((!orders.is_empty()).then_some(Track::Order(orders)));
        Ok(())
    }
}
