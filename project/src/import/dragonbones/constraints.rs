//! IK and path constraints.

use super::{Json, Reader, Result, order, values};
use crate::import::allowance::{Allowance, at_most};
use crate::import::spine::MOST_CONSTRAINTS;
use myrio_runtime::Name;
use myrio_runtime::skeleton::{Constraint, ConstraintKind, Dial, Dials, PathRotation, PathSpacing, Reach, Rig};

pub(super) fn reach(bends_clockwise: bool) -> Reach {
    Reach { bends_clockwise, ..Reach::default() }
}

impl Reader<'_> {
    pub(super) fn read_constraints(&mut self, armature: Json) -> Result<()> {
        for json in armature.items("ik")? {
            let constraint = json.named("IK constraint", |name| self.ik(name, json))?;
            self.rig.constraints.push(constraint);
        }
        for json in armature.items("path")? {
            let constraint = json.named("path constraint", |name| self.path(name, json))?;
            self.rig.constraints.push(constraint);
        }
        at_most(MOST_CONSTRAINTS, self.rig.constraints.len(), "constraints")?;
        match order::needed_first(&dependencies(&self.rig, self.allowed)?) {
            Ok(order) => self.rig.constraints = order.iter().map(|at| self.rig.constraints[*at].clone()).collect(),
            Err(_) => self.leave_out("a sure order for constraints that move each other's targets"),
        }
        Ok(())
    }

    fn ik(&mut self, name: Name, json: Json) -> Result<Constraint> {
        let (bone, chain) = (self.bones.find(json.required("bone")?)?, json.count("chain", 0)?);
        if chain > 1 {
            self.leave_out(&format!("all but the last two bones of the IK chain \"{name}\""));
        }
        let parent = self.rig.bones[bone as usize].parent.filter(|_| chain > 0);
        Ok(Constraint {
            name,
            bones: parent.into_iter().chain([bone]).collect(),
            target: self.bones.find(json.required("target")?)?,
            kind: ConstraintKind::Ik { reach: reach(json.flag("bendPositive", true)?), uniform: false },
            dials: Dials::of([(Dial::Angle, json.number("weight", 1.0)?)]),
            needs_skin: false,
        })
    }

    fn path(&self, name: Name, json: Json) -> Result<Constraint> {
        use {PathRotation::*, PathSpacing::*};
        let translation = json.number("translateMix", 1.0)?;
        let rotations = [("tangent", Tangent), ("chain", Chain), ("chainScale", ChainScale)];
        if !values::has(json, "bones") {
            return Err("it has no \"bones\"".into());
        }
        Ok(Constraint {
            name,
            bones: self.bones.find_all(json.texts("bones")?)?,
            target: self.slots.find(json.required("target")?)?,
            kind: ConstraintKind::Path {
                is_fraction: json.word("positionMode", &[("percent", true), ("fixed", false)])?,
                spacing: json.word("spacingMode", &[("length", Length), ("fixed", Fixed), ("percent", Fraction)])?,
                rotation: json.word("rotateMode", &rotations)?,
                extra_angle: -json.number("rotateOffset", 0.0)?,
            },
            dials: Dials::of([
                (Dial::Angle, json.number("rotateMix", 1.0)?),
                (Dial::X, translation),
                (Dial::Y, translation),
                (Dial::Position, json.number("position", 0.0)?),
                (Dial::Spacing, json.number("spacing", 0.0)?),
            ]),
            needs_skin: false,
        })
    }
}

/// The file gives no order. A constraint comes after those that move its target, or a bone above its own.
fn dependencies(rig: &Rig, allowed: &mut Allowance) -> Result<Vec<Vec<usize>>> {
    let mut movers = vec![Vec::new(); rig.bones.len()];
    for (index, constraint) in rig.constraints.iter().enumerate() {
        constraint.bones.iter().for_each(|bone| movers[*bone as usize].push(index));
    }
    let parent = |bone: &u32| rig.bones[*bone as usize].parent;
    let needs = |(index, constraint): (usize, &Constraint)| {
        let is_path = matches!(constraint.kind, ConstraintKind::Path { .. });
        let target = if is_path { rig.slots[constraint.target as usize].bone } else { constraint.target };
        let lines = [Some(target), constraint.bones.first().and_then(parent)];
        let read = lines.into_iter().flat_map(|lowest| std::iter::successors(lowest, parent));
        let others = read.flat_map(|bone| &movers[bone as usize]).copied().filter(|other| *other != index);
        let others: Vec<_> = others.collect();
        allowed.spend(others.len()).map(|()| others)
    };
    rig.constraints.iter().enumerate().map(needs).collect()
}
