//! Bones, slots and constraints.

use super::{Json, MOST_CONSTRAINTS, Reader, Result};
use crate::import::allowance::at_most;
use myrio_runtime::components::Blend;
use myrio_runtime::skeleton::{
    Bone, Constraint, ConstraintKind, Dial, Dials, Inherit, Local, PathRotation, PathSpacing, Reach, Slot, Tint,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Ik,
    Transform,
    Path,
}

/// Each with its key, in the file's root, in a skin and in an animation.
pub(super) const FAMILIES: [(&str, Family); 3] =
    [("ik", Family::Ik), ("transform", Family::Transform), ("path", Family::Path)];

pub(super) fn inherit(json: Json, key: &str) -> Result<Inherit> {
    let takes = |rotation, scale, reflection| Inherit { translation: true, rotation, scale, reflection };
    let modes = [
        ("normal", Inherit::ALL),
        ("onlyTranslation", takes(false, false, false)),
        ("noRotationOrReflection", takes(false, true, false)),
        ("noScale", takes(true, false, true)),
        ("noScaleOrReflection", takes(true, false, false)),
    ];
    json.word(key, &modes)
}

pub(super) fn local(json: Json, scale: f32) -> Result<Local> {
    Ok(Local {
        position: json.pair("x", "y", 0.0)?,
        angle: json.number("rotation", 0.0)?,
        scale: json.pair("scaleX", "scaleY", scale)?,
        shear: json.pair("shearX", "shearY", 0.0)?,
    })
}

pub(super) fn reach(json: Json) -> Result<Reach> {
    let (compress, stretch) = (json.flag("compress", false)?, json.flag("stretch", false)?);
    Ok(Reach { bends_clockwise: !json.flag("bendPositive", true)?, compress, stretch })
}

impl Family {
    /// In the order in which a key's curves come.
    pub fn dials(self) -> &'static [Dial] {
        match self {
            Self::Ik => &[Dial::Angle, Dial::Softness],
            Self::Transform => &[Dial::Angle, Dial::X, Dial::Y, Dial::ScaleX, Dial::ScaleY, Dial::Shear],
            Self::Path => &[Dial::Angle, Dial::X, Dial::Y],
        }
    }
}

impl Reader<'_> {
    /// The values of [`Family::dials`], in a constraint or in one of its keys.
    pub(super) fn mixes(&self, family: Family, json: Json) -> Result<Vec<f32>> {
        if family == Family::Ik {
            return Ok(vec![json.number("mix", 1.0)?, json.number("softness", 0.0)?]);
        }
        let mix = |in_3, in_4| json.number(self.key(in_3, in_4), 1.0);
        let (x, scale_x) = (mix("translateMix", "mixX")?, mix("scaleMix", "mixScaleX")?);
        let (y, scale_y) = (json.number("mixY", x)?, json.number("mixScaleY", scale_x)?);
        let all = [mix("rotateMix", "mixRotate")?, x, y, scale_x, scale_y, mix("shearMix", "mixShearY")?];
        Ok(all[..family.dials().len()].to_vec())
    }

    pub(super) fn read_setup(&mut self, root: Json) -> Result<()> {
        root.items("bones")?.into_iter().try_for_each(|json| self.read_bone(json))?;
        root.items("slots")?.into_iter().try_for_each(|json| self.read_slot(json))?;
        let mut constraints = Vec::new();
        for (key, family) in FAMILIES {
            for json in root.items(key)? {
                constraints.push(json.named("constraint", |_| Ok((json.count("order", 0)?, family, json)))?);
            }
        }
        at_most(MOST_CONSTRAINTS, constraints.len(), "constraints")?;
        constraints.sort_by_key(|(order, ..)| *order);
        constraints.into_iter().try_for_each(|(_, family, json)| self.read_constraint(family, json))?;
        let physics: Vec<_> = root.items("physics")?.iter().map(|json| json.required("name")).collect::<Result<_>>()?;
        if !physics.is_empty() {
            self.leave_out(&format!("its physics constraints, which are not supported: {}", physics.join(", ")));
        }
        Ok(())
    }

    fn read_bone(&mut self, json: Json) -> Result<()> {
        json.named("bone", |name| {
            let parent = json.text("parent")?.map(|parent| self.bones.find(parent)).transpose()?;
            self.bones.add(&name, self.rig.bones.len())?;
            self.rig.bones.push(Bone {
                name,
                parent,
                rest: local(json, 1.0)?,
                length: json.number("length", 0.0)?,
                inherit: inherit(json, if json.get("inherit").is_some() { "inherit" } else { "transform" })?,
                needs_skin: json.flag("skin", false)?,
            });
            Ok(())
        })
    }

    fn read_slot(&mut self, json: Json) -> Result<()> {
        const BLENDS: [(&str, Blend); 4] = [
            ("normal", Blend::Normal),
            ("additive", Blend::Add),
            ("multiply", Blend::Multiply),
            ("screen", Blend::Screen),
        ];
        json.named("slot", |name| {
            let (index, [dark @ .., _]) = (self.rig.slots.len(), json.color("dark", [0.0; 4])?);
            self.slots.add(&name, index)?;
            let slot = Slot {
                name,
                bone: self.bones.find(json.required("bone")?)?,
                shows: json.text("attachment")?.map(|shown| self.placeholder(index as u32, shown)),
                tint: Tint { color: json.color("color", [1.0; 4])?, dark },
                blend: json.word("blend", &BLENDS)?,
            };
            self.rig.slots.push(slot);
            Ok(())
        })
    }

    fn read_constraint(&mut self, family: Family, json: Json) -> Result<()> {
        json.named("constraint", |name| {
            self.constraints[family as usize].add(&name, self.rig.constraints.len())?;
            let targets = if family == Family::Path { &self.slots } else { &self.bones };
            let along =
                [(Dial::Position, json.number("position", 0.0)?), (Dial::Spacing, json.number("spacing", 0.0)?)];
            let constraint = Constraint {
                name,
                bones: self.bones.find_all(json.texts("bones")?)?,
                target: targets.find(json.required("target")?)?,
                kind: kind(family, json)?,
                dials: Dials::of(family.dials().iter().copied().zip(self.mixes(family, json)?).chain(along)),
                needs_skin: json.flag("skin", false)?,
            };
            self.rig.constraints.push(constraint);
            Ok(())
        })
    }
}

fn kind(family: Family, json: Json) -> Result<ConstraintKind> {
    use {PathRotation::*, PathSpacing::*};
    Ok(match family {
        Family::Ik => ConstraintKind::Ik { reach: reach(json)?, uniform: json.flag("uniform", false)? },
        Family::Transform => ConstraintKind::Transform {
            offset: local(json, 0.0)?,
            local: json.flag("local", false)?,
            relative: json.flag("relative", false)?,
        },
        Family::Path => ConstraintKind::Path {
            is_fraction: json.word("positionMode", &[("percent", true), ("fixed", false)])?,
            spacing: json.word(
                "spacingMode",
                &[("length", Length), ("fixed", Fixed), ("percent", Fraction), ("proportional", Proportional)],
            )?,
            rotation: json.word("rotateMode", &[("tangent", Tangent), ("chain", Chain), ("chainScale", ChainScale)])?,
            extra_angle: json.number("rotation", 0.0)?,
        },
    })
}
