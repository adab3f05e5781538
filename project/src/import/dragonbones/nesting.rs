//! Armatures that show other armatures.

use super::{Result, Unusable, Warning, order, warn};
use crate::import::allowance::at_most;
use myrio_runtime::skeleton::{Rig, Shape};
use std::collections::BTreeMap;

/// A player draws no deeper, nor more at once.
const DEEPEST: usize = 8;
const MOST_SHOWN: u64 = 1024;

/// Each slot and a rig that it may show.
fn inner_rigs(rig: &Rig) -> impl Iterator<Item = (u32, usize)> {
    rig.skins.iter().flat_map(|skin| &skin.attachments).filter_map(|&(placeholder, attachment)| {
        let Shape::Rig { rig: inner, .. } = rig.attachments[attachment as usize].shape else { return None };
        Some((rig.placeholders[placeholder as usize].slot, inner as usize))
    })
}

pub(super) fn check(rigs: &[Rig], warnings: &mut Vec<Warning>) -> Result<()> {
    let place = |rig: usize| format!("armature \"{}\"", rigs[rig].name);
    let shown: Vec<Vec<_>> = rigs.iter().map(|rig| inner_rigs(rig).map(|(_, inner)| inner).collect()).collect();
    let order = order::needed_first(&shown).map_err(|rig| format!("{}: it contains itself", place(rig)))?;
    let (mut counts, mut depths) = (vec![1; rigs.len()], vec![0; rigs.len()]);
    for rig in order {
        let mut by_slot = BTreeMap::<u32, usize>::new();
        for (slot, inner) in inner_rigs(&rigs[rig]) {
            let most = by_slot.entry(slot).or_default();
            (*most, depths[rig]) = (counts[inner].max(*most), depths[rig].max(depths[inner] + 1));
        }
        counts[rig] += by_slot.values().sum::<usize>();
        at_most(MOST_SHOWN, counts[rig], "armatures showing at once").map_err(|cause| cause.within(place(rig)))?;
        if depths[rig] > DEEPEST {
            return Err(Unusable::limit(format!("{}: armatures nest more than {DEEPEST} deep in it", place(rig))));
        }
    }
    for rig in shown.iter().flatten().map(|rig| &rigs[*rig]) {
        if rig.animations.iter().any(|animation| !animation.events.is_empty()) {
            warn(warnings, format!("\"{}\" sends no events while it plays inside another armature", rig.name));
        }
    }
    Ok(())
}
