//! Bones and slots.

use super::{Index, Json, Reader, Result, order, values};
use myrio_runtime::components::Blend;
use myrio_runtime::skeleton::{Bone, Inherit, Slot};

/// In the order of their numbers.
const BLEND_MODES: [&str; 14] = [
    "normal",
    "add",
    "alpha",
    "darken",
    "difference",
    "erase",
    "hardlight",
    "invert",
    "layer",
    "lighten",
    "multiply",
    "overlay",
    "screen",
    "subtract",
];

impl Reader<'_> {
    pub(super) fn read_setup(&mut self, armature: Json) -> Result<()> {
        let bones = armature.items("bone")?;
        self.bones_as_listed = vec![0; bones.len()];
        for listed in parents_first(&bones)? {
            self.bones_as_listed[listed] = self.rig.bones.len() as u32;
            self.read_bone(bones[listed])?;
        }
        armature.items("slot")?.into_iter().try_for_each(|slot| self.read_slot(slot))
    }

    fn read_bone(&mut self, json: Json) -> Result<()> {
        json.named("bone", |name| {
            if values::kind(json, "type", &["bone", "surface"])? != "bone" {
                self.leave_out("its surfaces, which stay still as plain bones");
            }
            if json.number("alpha", 1.0)? != 1.0 {
                self.leave_out("the alpha of its bones");
            }
            self.leave_out_user_data(json);
            self.bones.add(&name, self.rig.bones.len())?;
            self.rig.bones.push(Bone {
                name,
                parent: values::name(json, "parent")?.map(|parent| self.bones.find(parent)).transpose()?,
                rest: values::transform(json)?,
                length: json.number("length", 0.0)?,
                inherit: Inherit {
                    translation: json.flag("inheritTranslation", true)?,
                    rotation: json.flag("inheritRotation", true)?,
                    scale: json.flag("inheritScale", true)?,
                    reflection: json.flag("inheritReflection", true)?,
                },
                ..Bone::default()
            });
            Ok(())
        })
    }

    /// What it shows is set once the skins have named its displays.
    fn read_slot(&mut self, json: Json) -> Result<()> {
        json.named("slot", |name| {
            if json.number("alpha", 1.0)? != 1.0 || json.number("zIndex", 0.0)? != 0.0 {
                self.leave_out("the \"alpha\" and \"zIndex\" of its slots");
            }
            self.leave_out_user_data(json);
            self.slots.add(&name, self.rig.slots.len())?;
            let bone = self.bones.find(json.required("parent")?)?;
            let slot = Slot { name, bone, shows: None, tint: self.tint(json, "color")?, blend: self.blend(json)? };
            self.rig.slots.push(slot);
            Ok(())
        })
    }

    fn blend(&mut self, slot: Json) -> Result<Blend> {
        Ok(match &*values::kind(slot, "blendMode", &BLEND_MODES)? {
            "normal" | "layer" => Blend::Normal,
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            other => {
                self.leave_out(&format!("the blend mode \"{other}\""));
                Blend::Normal
            }
        })
    }

    fn leave_out_user_data(&mut self, json: Json) {
        if values::has(json, "userData") {
            self.leave_out("its \"userData\"");
        }
    }
}

fn parents_first(bones: &[Json]) -> Result<Vec<usize>> {
    let mut listed = Index::of("bone");
    bones.iter().enumerate().try_for_each(|(index, json)| json.named("bone", |name| listed.add(&name, index)))?;
    let parent = |json: &Json| {
        json.named("bone", |_| {
            values::name(*json, "parent")?.iter().map(|name| Ok(listed.find(name)? as usize)).collect()
        })
    };
    let parents = bones.iter().map(parent).collect::<Result<Vec<_>>>()?;
    order::needed_first(&parents).or_else(|bone| bones[bone].named("bone", |_| Err("it is its own ancestor".into())))
}
