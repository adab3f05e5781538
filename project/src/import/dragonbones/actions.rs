//! What frames set off: events, sounds, and the clips of child armatures.

use super::animation::Draft;
use super::{Json, Reader, Result, Summary, values, warn};
use myrio_runtime::asset::ClipEvent;
use myrio_runtime::skeleton::{Shape, Steps, Track};
use myrio_runtime::{Action, Flicks, Name, Value};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Play,
    Event,
    Sound,
}

/// A frame's keys that hold cues, and what those are unless they say.
const LISTS: [(&str, Kind); 5] = [
    ("event", Kind::Event),
    ("sound", Kind::Sound),
    ("action", Kind::Play),
    ("events", Kind::Event),
    ("actions", Kind::Play),
];

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Armature,
    Bone(u32),
    Slot(u32),
}

pub(super) struct Cue {
    kind: Kind,
    name: Name,
    owner: Owner,
    /// What it carries besides its name.
    parts: Vec<(Name, Value)>,
}

/// The cues under a key, each with its name. There may be one name alone, or a list of objects.
fn listed<'j>(json: Json<'j>, key: &str, usual: Kind) -> Result<Vec<(Kind, &'j str, Json<'j>)>> {
    if let Some(name) = json.get(key).and_then(|Json(value)| value.as_str()) {
        return Ok(Vec::from_iter((!name.is_empty()).then_some((usual, name, Json(&serde_json::Value::Null)))));
    }
    let cue = |json: Json<'j>| {
        if let Some(clip) = json.text("gotoAndPlay")? {
            return Ok((Kind::Play, clip, json));
        }
        let kind = match json.get("type").map(|_| values::kind(json, "type", &["play"])).transpose()?.as_deref() {
            None => usual,
            Some("play") => Kind::Play,
            Some("frame" | "10") => Kind::Event,
            Some("sound" | "11") => Kind::Sound,
            Some(other) => {
                return Err(format!("\"{key}\" has the type \"{other}\", which Myriorama does not know").into());
            }
        };
        Ok((kind, json.required("name")?, json))
    };
    json.items(key)?.into_iter().map(cue).collect()
}

fn parts(cue: Json) -> Vec<(Name, Value)> {
    let part = |key: &str| {
        let single = |value: &serde_json::Value| {
            let number = if key == "ints" { value.as_i64().map(Value::from) } else { value.as_f64().map(Value::from) };
            number.or(value.as_str().map(Value::from))
        };
        let value = cue.get(key).filter(|_| values::has(cue, key))?.0;
        let list = value.as_array().map(|items| Value::List(items.iter().filter_map(single).collect()));
        Some((key.into(), list.or(single(value))?))
    };
    ["bone", "slot", "ints", "floats", "strings", "data"].into_iter().filter_map(part).collect()
}

impl Summary<'_> {
    /// The last of its clips that the actions under `key` ask for.
    pub(super) fn clip_asked(&self, json: Json, key: &str) -> Result<Option<u32>> {
        let mut asked = listed(json, key, Kind::Play)?.into_iter().rev().filter(|(kind, ..)| *kind == Kind::Play);
        Ok(asked.find_map(|(_, name, _)| self.clips.iter().position(|clip| *clip == name)).map(|clip| clip as u32))
    }
}

impl Reader<'_> {
    pub(super) fn read_cues(&mut self, draft: &mut Draft, frames: (Json, &str), owner: Owner) -> Result<()> {
        let cues = draft.clock.frames(frames, |frame| self.cues(frame, owner))?;
        let reached = cues.into_iter().filter(|(time, _)| *time <= draft.clock.length);
        draft.cues.extend(reached.flat_map(|(time, cues)| cues.into_iter().map(move |cue| (time, cue))));
        Ok(())
    }

    fn cues(&mut self, frame: Json, owner: Owner) -> Result<Vec<Cue>> {
        let mut cues = Vec::new();
        for (key, usual) in LISTS {
            // The Flash exporter writes these for graphic symbols, and DragonBones' own players ignore them.
            if frame.get(key).is_some_and(|Json(value)| value.is_object()) {
                self.leave_out("its actions that name no clip");
                continue;
            }
            for (kind, name, json) in listed(frame, key, usual)? {
                let slot = values::name(json, "slot")?.map(|slot| self.slots.find(slot).map(Owner::Slot));
                let bone = values::name(json, "bone")?.map(|bone| self.bones.find(bone).map(Owner::Bone));
                let owner = slot.or(bone).filter(|_| kind == Kind::Play).unwrap_or(Ok(owner));
                let owner = self.unless_stale("an action", owner);
                cues.extend(owner.map(|owner| Cue { kind, name: name.into(), owner, parts: parts(json) }));
            }
        }
        Ok(cues)
    }

    /// Adds the tracks that tell child armatures what to play, and returns the other cues as events.
    pub(super) fn act_on_cues(&mut self, clip: &str, draft: &mut Draft) -> Result<Vec<ClipEvent>> {
        let to_bones =
            draft.cues.iter().filter(|(_, cue)| matches!((cue.kind, cue.owner), (Kind::Play, Owner::Bone(_))));
        self.allowed.spend(to_bones.count().saturating_mul(self.rig.slots.len()) + self.rig.attachments.len())?;
        let (mut plays, mut events) = (self.unasked_plays(clip, &draft.tracks), Vec::new());
        for (time, Cue { kind, name, owner, parts }) in draft.cues.drain(..) {
            let name: Name = match (kind, owner) {
                (Kind::Event, _) => name,
                (Kind::Sound, _) => {
                    warn(self.warnings, "it plays no sounds itself: each is an event, \"sound:\" and its name".into());
                    format!("sound:{name}").into()
                }
                (Kind::Play, Owner::Armature) => {
                    let advice = "link the two in a graph; each such action is an event, \"play:\" and the clip's name";
                    warn(self.warnings, format!("one clip does not start another itself: {advice}"));
                    format!("play:{name}").into()
                }
                (Kind::Play, Owner::Bone(bone)) => {
                    let slots = (0..).zip(&self.rig.slots).filter(|(_, slot)| slot.bone == bone);
                    slots.for_each(|(slot, _)| plays.entry(slot).or_default().push((time, name.clone())));
                    continue;
                }
                (Kind::Play, Owner::Slot(slot)) => {
                    plays.entry(slot).or_default().push((time, name));
                    continue;
                }
            };
            // A clip event has only a name, so one that carries values also tells them to the host.
            let tell = |parts| Action::Tell { entity: "".into(), name: name.clone(), value: Value::Map(parts) };
            let actions = (!parts.is_empty()).then(|| tell(parts)).into_iter().collect();
            events.push(ClipEvent { time, name, actions });
        }
        for (slot, mut keys) in plays {
            keys.sort_by_key(|(time, _)| *time);
            draft.tracks.push(Track::Plays { slot, keys });
        }
        events.sort_by_key(|event| event.time);
        Ok(events)
    }

    /// By slot. A child plays its clip of the same name as its parent's, and its usual one when it comes into view.
    fn unasked_plays(&self, clip: &str, tracks: &[Track]) -> BTreeMap<u32, Steps<Name>> {
        let (mut plays, mut usual) = (BTreeMap::<u32, Steps<Name>>::new(), BTreeMap::new());
        for &(placeholder, attachment) in self.rig.skins.iter().flat_map(|skin| &skin.attachments) {
            let Shape::Rig { rig, animation, .. } = self.rig.attachments[attachment as usize].shape else { continue };
            let child = &self.armatures[rig as usize];
            if child.clips.contains(&clip) {
                plays.insert(self.rig.placeholders[placeholder as usize].slot, vec![(Flicks::ZERO, clip.into())]);
            }
            usual.entry(placeholder).or_insert(animation.or(child.idle).map(|index| child.clips[index as usize]));
        }
        for track in tracks {
            let Track::Shows { slot, keys } = track else { continue };
            let mut before = self.rig.slots[*slot as usize].shows;
            for &(time, shows) in keys.iter().filter(|(_, shows)| std::mem::replace(&mut before, *shows) != *shows) {
                if let Some(clip) = shows.and_then(|placeholder| *usual.get(&placeholder)?) {
                    plays.entry(*slot).or_default().push((time, clip.into()));
                }
            }
        }
        plays
    }
}
