//! Detectors set up in one step, and scenarios.

use super::SceneEdits;
use crate::{Document, FileKind, Node, Project, Result};
use myrio_runtime::components::{Cue, Detector};
use myrio_runtime::{FieldType, Name, place};

/// How a detector behaves when a friend helps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    /// It fires alike with a friend and without.
    Common,
    /// With a friend's help, the friend plays the clip too, once.
    Friend,
    /// With a friend's help, it is skipped in the first round.
    NearFriend,
}

impl Preset {
    /// The preset and the state that a name such as `commonDetector_common_2` stands for.
    fn named(name: &str) -> Option<(Self, &str)> {
        let (kind, state) = name.trim().split_once('_').filter(|(_, state)| !state.is_empty())?;
        let preset = match kind.to_lowercase().strip_suffix("detector")? {
            "friend" => Self::Friend,
            "nearfriend" => Self::NearFriend,
            _ => Self::Common,
        };
        Some((preset, state))
    }
}

impl SceneEdits<'_> {
    /// Conditions and further actors that are not a preset's are kept.
    pub fn apply_preset(&mut self, id: &Name, preset: Preset) -> Result<()> {
        let views = super::components_of(self.project, self.registry, self.file, id);
        let mut detector = Detector::default();
        for (index, field) in
            views.iter().filter(|view| &*view.name == "Detector").flat_map(|view| view.fields.iter().enumerate())
        {
            myrio_runtime::Record::set(&mut detector, index, field.value.clone());
        }
        detector.others.retain(|cue| !cue.actor.is_empty() || *cue.when != *Detector::WITH_FRIEND);
        let friend = Cue { z: detector.z, when: Detector::WITH_FRIEND.into(), protect: true, ..Cue::default() };
        detector.others.extend((preset == Preset::Friend).then_some(friend));
        let own = detector.when.trim().trim_start_matches(&format!("({}) && ", Detector::WITHOUT_FRIEND));
        let own = if own == Detector::WITHOUT_FRIEND { "" } else { own };
        let when = match preset {
            Preset::NearFriend if own.is_empty() => Detector::WITHOUT_FRIEND.into(),
            Preset::NearFriend if own.contains("||") => format!("({}) && ({own})", Detector::WITHOUT_FRIEND),
            Preset::NearFriend => format!("({}) && {own}", Detector::WITHOUT_FRIEND),
            _ => own.to_owned(),
        };
        self.set_field(id, "Detector", "when", Some(when.into()))?;
        self.set_field(id, "Detector", "others", Some(detector.others.to_value()))
    }

    /// Makes a detector of each entity that is named like one and is none yet. Returns their ids.
    pub fn detectors_from_names(&mut self) -> Result<Vec<Name>> {
        let document = self.document()?;
        let name_of = |entity: &'_ Node| entity.text_at("name").cloned().unwrap_or_default();
        let plain = document.entities().filter(|(_, entity)| entity.at(&place!["components", "Detector"]).is_none());
        let found = plain.filter_map(|(id, entity)| {
            let name = name_of(entity);
            let (preset, state) = Preset::named(&name)?;
            let slot_name = format!("redpacket_{}", state.rsplit('_').next()?);
            let mut siblings = document.entities().filter(|(_, other)| other.get("parent") == entity.get("parent"));
            let slot = siblings.find(|(_, other)| name_of(other).trim().eq_ignore_ascii_case(&slot_name));
            Some((id.clone(), preset, Name::from(state), slot.map(|(slot, _)| slot.clone())))
        });
        let found: Vec<_> = found.collect();
        for (id, preset, state, slot) in &found {
            self.write_field("Make detectors from names", id, "Detector", "play", Some(state.into()))?;
            self.set_field(id, "Detector", "place", Some("AsAuthored".into()))?;
            self.set_field(id, "Detector", "slot", slot.clone().map(Into::into))?;
            self.apply_preset(id, *preset)?;
        }
        Ok(found.into_iter().map(|(id, ..)| id).collect())
    }
}

impl Project {
    /// A copy of `like`, or else an empty one.
    pub fn new_scenario(&mut self, name: &str, like: Option<&Name>) -> Name {
        let fields = like.and_then(|like| self.document(like)).map(|like| like.root().entries().to_vec());
        let path = self.add_document("New scenario", "scenarios/", name, Document::new(FileKind::Inputs, []));
        self.update("New scenario", &path, place![], |root| {
            fields.into_iter().flatten().for_each(|(key, value)| root.set(&key, Some(value)))
        });
        path
    }
}
