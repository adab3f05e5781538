//! The world's 2D skeletons: posing them, and changing what they wear.

use super::puppets::PuppetMixer;
use super::store::Column;
use crate::asset::SkeletonAsset;
use crate::skeleton::{Equipment, Figure, Rig, Skeleton, Solver};
use crate::{Entity, Name, Result, World, part};
use glam::Affine2;
use std::{borrow::Cow, cell::RefCell, sync::Arc};

struct Posed {
    file: Arc<SkeletonAsset>,
    rig: usize,
    skins: Vec<Name>,
    figure: Figure,
}

#[derive(Default)]
struct Scratch {
    mixer: PuppetMixer,
    solver: Solver,
}

thread_local! {
    /// For asking where a bone is, which only reads the world.
    static SPARE: RefCell<(Scratch, Figure)> = RefCell::default();
}

/// As of the latest step. It follows from the rest of the world, and is not saved.
#[derive(Default)]
pub(super) struct Figures {
    posed: Column<Posed>,
    scratch: Scratch,
}

impl World {
    /// An entity's skeleton file and rig, with its pose as of the latest step.
    pub fn figure(&self, entity: Entity) -> Option<(&Arc<SkeletonAsset>, &Rig, Cow<'_, Figure>)> {
        if !part::skeletons() {
            return None;
        }
        let (file, rig) = self.get::<Skeleton>(entity)?.art(self.assets())?;
        let figure = match self.animators.figures.posed.get(entity) {
            Some(posed) if Arc::ptr_eq(&posed.file, file) && posed.rig == rig => Cow::Borrowed(&posed.figure),
            _ => Cow::Owned(self.with_present_figure(entity, Figure::clone)?),
        };
        Some((file, &file.rigs[rig], figure))
    }

    /// The rig that an entity's Skeleton shows.
    pub fn rig_of(&self, entity: Entity) -> Option<&Rig> {
        if !part::skeletons() {
            return None;
        }
        self.get::<Skeleton>(entity)?.art(self.assets()).map(|(file, rig)| &file.rigs[rig])
    }

    /// At this very instant.
    pub(super) fn present_bone(&self, entity: Entity, bone: usize) -> Option<Affine2> {
        if !part::skeletons() {
            return None;
        }
        self.with_present_figure(entity, |figure| figure.bones()[bone])
    }

    fn with_present_figure<T>(&self, entity: Entity, read: impl FnOnce(&Figure) -> T) -> Option<T> {
        let (skeleton, rig) = self.get::<Skeleton>(entity).zip(self.rig_of(entity))?;
        SPARE.with_borrow_mut(|(scratch, figure)| {
            figure.dress(rig, &skeleton.skins);
            self.pose_figure(entity, rig, scratch, figure);
            Some(read(figure))
        })
    }

    /// `figure` comes in at rest.
    fn pose_figure(&self, entity: Entity, rig: &Rig, Scratch { mixer, solver }: &mut Scratch, figure: &mut Figure) {
        let moved = self.playbacks_over(entity).find_map(|playback| {
            let mut puppets = playback.puppets.iter();
            Some((playback, puppets.position(|it| it.entity == entity && std::ptr::eq(it.strings.rig(), rig))?))
        });
        if let Some((playback, puppet)) = moved {
            playback.pose_puppet(puppet, playback.graph.layers.len(), self.clock.now, mixer, &mut figure.pose);
        }
        figure.solve(solver, rig);
    }

    pub(super) fn refresh_figures(&mut self) {
        if !part::skeletons() {
            return;
        }
        let Figures { mut posed, mut scratch } = std::mem::take(&mut self.animators.figures);
        for row in (0..posed.entities().len()).rev() {
            let entity = posed.entities()[row];
            if self.rig_of(entity).is_none() {
                posed.remove(entity);
            }
        }
        for (entity, skeleton @ Skeleton { skins, .. }) in self.all::<Skeleton>() {
            let Some((file, index)) = skeleton.art(self.assets()) else { continue };
            let rig = &file.rigs[index];
            let fits = |old: &Posed| Arc::ptr_eq(&old.file, file) && old.rig == index && old.skins == *skins;
            if !posed.get(entity).is_some_and(fits) {
                let mut figure = Figure::default();
                figure.dress(rig, skins);
                posed.insert(entity, Posed { file: file.clone(), rig: index, skins: skins.clone(), figure });
            }
            let Some(Posed { figure, .. }) = posed.get_mut(entity) else { continue };
            figure.pose.reset(rig);
            self.pose_figure(entity, rig, &mut scratch, figure);
        }
        self.animators.figures = Figures { posed, scratch };
    }

    fn require_rig(&self, entity: Entity) -> Result<&Rig> {
        let name = &self.require(entity)?.name;
        Ok(self.rig_of(entity).ok_or_else(|| format!("\"{name}\" shows no skeleton"))?)
    }

    /// Has a slot show something in place of its own art, or with `None`, its own art again.
    pub fn equip(&mut self, entity: Entity, slot: &str, item: Option<Equipment>) -> Result<()> {
        self.require_rig(entity)?.check_equipment(slot, item.as_ref().unwrap_or(&Equipment::Nothing), self.assets())?;
        if let Some(Skeleton { equipment, .. }) = self.get_mut(entity) {
            equipment.retain(|(known, _)| **known != *slot);
            equipment.extend(item.map(|item| (slot.into(), item)));
        }
        Ok(())
    }

    /// Replaces the skins that a skeleton wears. Later ones cover earlier ones.
    pub fn wear(&mut self, entity: Entity, skins: &[&str]) -> Result<()> {
        let rig = self.require_rig(entity)?;
        skins.iter().try_for_each(|skin| rig.require_skin(skin))?;
        if let Some(skeleton) = self.get_mut::<Skeleton>(entity) {
            skeleton.skins = skins.iter().map(|skin| Name::from(*skin)).collect();
        }
        Ok(())
    }

    pub(super) fn check_skeletons(&mut self) {
        let mut faults = Vec::new();
        for (entity, skeleton) in self.all::<Skeleton>() {
            let strays = skeleton.children().filter_map(|(slot, child)| {
                let fits = self.parent(child) == Some(entity) && self.get::<Skeleton>(child).is_some();
                let message = format!("in slot \"{slot}\": the entity must be a child that has a Skeleton");
                (!fits).then(|| ("equipment", crate::Refusal::new("bad-value", message)))
            });
            let mistakes = skeleton.mistakes(self.assets()).into_iter().chain(strays);
            faults.extend(
                mistakes.filter_map(|(field, refusal)| self.component_fault(entity, "Skeleton", field, refusal)),
            );
        }
        self.faults.extend(faults);
    }
}
