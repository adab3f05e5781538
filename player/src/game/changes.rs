//! Going from one scene to the next, under a cover or without.

use super::cover::{Cover, CoverStage};
use super::pace::Budget;
use super::scene::{Arrival, Visit};
use super::{Game, Notice};
use myrio_runtime::canvas::Pointer;
use myrio_runtime::{Flicks, Input, Name, Result};

impl Game {
    /// Loads a bundle's scene, and makes it the one that plays once its first frame can be drawn. It takes the place
    /// of any change that is under way. Going to the scene that plays begins that afresh.
    pub fn go(&mut self, mut visit: Visit) -> Result<()> {
        if visit.bundle.is_empty() {
            visit.bundle =
                self.loader.manifest.start().cloned().ok_or_else(|| "no bundle has the start scene".to_owned())?;
        }
        let usual = Some(self.settings().cover.clone()).filter(|_| self.current.is_some());
        let cover = visit.cover.clone().or(usual).filter(|cover| !cover.is_empty());
        for bundle in cover.iter().chain([&visit.bundle]) {
            self.loader
                .listing(bundle)?
                .scene
                .as_ref()
                .ok_or_else(|| format!("the bundle \"{bundle}\" has no scene"))?;
        }
        self.set_aside_next();
        match (&self.cover, cover) {
            (Some(cover), _) if cover.stage == CoverStage::End => self.move_cover(CoverStage::Start),
            (None, Some(cover)) => self.next_cover = Some(Arrival::new(Visit::to(&cover), None, &mut self.loader)),
            _ => {}
        }
        let kept = self.kept.take_if(|kept| kept.bundle == visit.bundle);
        self.next = Some(Arrival::new(visit, kept, &mut self.loader));
        self.release();
        Ok(())
    }

    /// Gives up the change of scene that is under way. Any cover plays its end.
    pub fn stay(&mut self) {
        self.set_aside_next();
        self.release();
    }

    /// For assets that have changed under a world that is half made.
    pub(super) fn open_afresh(&mut self) {
        self.next.iter_mut().chain(&mut self.next_cover).for_each(Arrival::open_afresh);
    }

    fn set_aside_next(&mut self) {
        self.next_cover = None;
        self.kept = self.next.take().and_then(Arrival::into_kept).or(self.kept.take());
    }

    fn move_cover(&mut self, stage: CoverStage) {
        self.cover.iter_mut().for_each(|cover| cover.begin(stage));
        self.notices.push(Notice::Cover(stage));
        if stage == CoverStage::Removed {
            self.cover = None;
            self.release();
        }
    }

    pub(super) fn step_cover(&mut self, duration: Flicks) {
        let Some(cover) = &mut self.cover else { return };
        cover.scene.world.step(duration);
        Self::report(&mut cover.scene, self.has_sound, &mut self.notices);
        let is_idle = cover.stage == CoverStage::Loop && self.next.is_none();
        cover.next_stage().or(is_idle.then_some(CoverStage::End)).into_iter().for_each(|stage| self.move_cover(stage));
    }

    fn is_drawable(&self) -> bool {
        self.is_uploading.is_none_or(|is_uploading| !is_uploading && !self.shared.has_new_art)
    }

    pub(super) fn change_scene(&mut self, budget: &Budget) {
        self.raise_cover(budget);
        let Some(next) = &mut self.next else { return };
        let bundle = next.visit.bundle.clone();
        let outcome = next.is_ready(&mut self.loader, &mut self.shared, budget);
        self.take_in_assets();
        let is_hidden =
            self.next_cover.is_none() && self.cover.as_ref().is_none_or(|cover| cover.stage == CoverStage::Loop);
        match outcome {
            Ok(true) if is_hidden && self.is_drawable() => self.enter(bundle),
            Ok(_) => {}
            Err(error) => {
                self.notices.push(Notice::Failed { bundle, cause: error.to_string() });
                self.stay();
            }
        }
    }

    fn raise_cover(&mut self, budget: &Budget) {
        let Some(arrival) = &mut self.next_cover else { return };
        let (path, outcome) =
            (arrival.visit.bundle.clone(), arrival.is_ready(&mut self.loader, &mut self.shared, budget));
        self.take_in_assets();
        if outcome.as_ref().is_ok_and(|is_ready| !is_ready || !self.is_drawable()) {
            return;
        }
        let arrival = self.next_cover.take();
        let scene = outcome.map(|_| arrival.and_then(|arrival| arrival.finish(&mut self.loader, &self.shared)));
        match scene.and_then(|scene| scene.map(Cover::new).transpose()) {
            Ok(cover) => {
                self.cover = cover;
                self.cover
                    .iter_mut()
                    .for_each(|cover| Self::report(&mut cover.scene, self.has_sound, &mut self.notices));
                self.notices.push(Notice::Cover(CoverStage::Start));
                self.step_cover(Flicks::ZERO);
            }
            Err(error) => self.notices.push(Notice::Lacks { path, cause: error.to_string() }),
        }
    }

    fn enter(&mut self, bundle: Name) {
        self.seed = self.next.as_ref().map_or(self.seed, |next| next.visit.seed);
        let scene = self.next.take().and_then(|next| next.finish(&mut self.loader, &self.shared));
        let options = &self.shared.options;
        let left = std::mem::replace(&mut self.current, scene);
        if let Some(mut left) = left {
            left.give(Input::Pointer(Pointer::Cancel));
            left.world.held_keys().to_vec().into_iter().for_each(|name| left.give(Input::Key { name, down: false }));
            self.kept =
                Some(left).filter(|left| left.bundle != bundle && options.cache.keeps(&options.device, options.tier));
            self.silence();
        }
        self.loads.remove(&bundle);
        self.loading.remove(&bundle);
        self.notices.push(Notice::Entered { bundle });
        (self.shared.state, self.shared.is_paused_by_scene) = (self.shared.lasting_state(), false);
        self.hear_scene();
        _ = self.interrupt(|_| {});
        // The next change should not have to wait for it.
        let cover = self.loader.paths(&self.settings().cover).to_vec();
        self.loader.want(&cover);
        self.release();
    }

    /// For free memory that has changed. A kept scene that the policy no longer allows is disposed of.
    pub fn set_device(&mut self, device: super::Device) {
        let options = &mut self.shared.options;
        options.device = device;
        self.kept.take_if(|_| !options.cache.keeps(&options.device, options.tier));
        self.release();
    }
}
