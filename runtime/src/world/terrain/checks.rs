//! Mistakes in themes, found before their blocks come round.

use super::blocks::{Marker, Theme};
use super::course::{Course, position_axis};
use super::items::PHASES;
use crate::components::{Bend, Detector, Heading, Place, Terrain};
use crate::graph::Origin;
use crate::{Action, Entity, Fault, Name, Refusal, Severity, World, part};

fn warning(origin: Origin, code: &'static str, message: String) -> Fault {
    Fault::warning(code, &origin.file, origin.place, message)
}

impl World {
    pub(in crate::world) fn check_terrains(&mut self) {
        if !part::terrain() || !part::checks() {
            return;
        }
        let terrains: Vec<_> = self.all::<Terrain>().map(|(entity, terrain)| (entity, terrain.clone())).collect();
        for stray in
            self.all::<Detector>().filter(|_| !terrains.is_empty()).map(|(entity, _)| entity).collect::<Vec<_>>()
        {
            let message = "a Detector fires only in a block; move it into one of the Terrain's prefabs";
            let origin = self.component_origin(stray, "Detector");
            self.faults.extend(origin.map(|origin| warning(origin, "stray-detector", message.into())));
        }
        for (entity, terrain) in terrains {
            self.check_terrain_fields(entity, &terrain);
            for (name, blocks) in &terrain.themes {
                let prefabs: Vec<_> = blocks.iter().filter_map(|block| block.id()).collect();
                let Some(theme) = self.theme(&prefabs, terrain.heading) else { continue };
                let mut faults = Vec::new();
                for (index, marker) in theme.markers.iter().enumerate() {
                    self.check_marker(entity, &terrain, marker, &mut faults);
                    faults.extend(check_pattern(name, &theme, marker));
                    faults.extend(self.check_layers(&terrain, &theme, marker));
                    faults.extend(self.check_room(entity, &terrain, &theme, index));
                }
                faults.extend(self.check_actor(entity, &terrain, &theme));
                self.faults.extend(faults);
            }
        }
    }

    fn check_terrain_fields(&mut self, entity: Entity, terrain: &Terrain) {
        let mut found = Vec::new();
        if terrain.camera.is_none() {
            let message = "the Terrain has no camera to move, so it stands still";
            found.push(("camera", Severity::Warning, Refusal::new("missing-entity", message)));
        }
        for (field, moved) in [("camera", terrain.camera), ("actor", terrain.actor.filter(|_| terrain.carry_actor))] {
            if self.rides(entity, moved) {
                let message =
                    format!("the Terrain is inside its own {field}, so cannot move it; put them side by side");
                found.push((field, Severity::Warning, Refusal::new("rides-along", message)));
            }
        }
        for (theme, _) in terrain.themes.iter().filter(|(_, blocks)| blocks.is_empty()) {
            found.push((
                "themes",
                Severity::Warning,
                Refusal::new("no-blocks", format!("the theme \"{theme}\" has no blocks")),
            ));
        }
        if terrain.themes.is_empty() {
            found.push(("themes", Severity::Warning, Refusal::new("no-blocks", "the Terrain has no theme to lay")));
        }
        if terrain.bend != Bend::Straight && (Course { heading: terrain.heading, bend: terrain.bend }).arc().is_none() {
            found.push(("bend", Severity::Error, Refusal::new("bad-value", "a radius is at least 1, or at most -1")));
        }
        if !terrain.theme.is_empty() && terrain.chosen_blocks().is_none() {
            found.push(("theme", Severity::Error, terrain.unknown_theme(&terrain.theme)));
        }
        for (kind, prefab) in terrain.items.iter().filter_map(|(kind, prefab)| Some((kind, prefab.id()?))) {
            let plan = self.item_plan(prefab);
            let missing: Vec<_> =
                PHASES.into_iter().zip(&*plan).filter(|(_, state)| state.is_none()).map(|(phase, _)| phase).collect();
            if !missing.is_empty() {
                let message =
                    format!("the prefab for \"{kind}\" has no Animator with a state {}", missing.join(" or "));
                found.push(("items", Severity::Warning, Refusal::new("unknown-state", message)));
            }
        }
        for (field, severity, refusal) in found {
            self.faults.extend(
                self.component_fault(entity, "Terrain", field, refusal).map(|fault| Fault { severity, ..fault }),
            );
        }
    }

    pub(super) fn action_fault(
        &self,
        target: Option<Entity>,
        action: &Action,
        detector: &Origin,
        row: usize,
    ) -> Option<Fault> {
        self.check_action(target, action).err().map(|refusal| detector.then("actions").then(row).fault(refusal))
    }

    fn check_marker(&self, entity: Entity, terrain: &Terrain, marker: &Marker, faults: &mut Vec<Fault>) {
        let Marker { detector, origin, name, .. } = marker;
        for row in &marker.outward {
            let action = &detector.actions[*row];
            faults.extend(self.action_fault(self.target_beside(entity, action), action, origin, *row));
        }
        let bad_condition = |when: &str, origin: &Origin| {
            self.condition_holds(entity, when, 1, false).err().map(|refusal| origin.then("when").fault(refusal))
        };
        let missing_state =
            |actor: Entity, state: &Name| self.playback(actor).map(|playback| playback.graph.find_state(state).err());
        faults.extend(bad_condition(&detector.when, origin));
        match terrain.actor.filter(|_| !detector.play.is_empty()).map(|actor| missing_state(actor, &detector.play)) {
            Some(Err(refusal)) => faults.extend(self.component_fault(entity, "Terrain", "actor", refusal)),
            Some(Ok(refusal)) => faults.extend(refusal.map(|refusal| origin.then("play").fault(refusal))),
            None => {}
        }
        for (row, cue) in detector.others.iter().enumerate() {
            let (origin, state) = (origin.then("others").then(row), detector.state_for(cue));
            faults.extend(bad_condition(&cue.when, &origin));
            let refusal = match self.actor_of(entity, cue) {
                None if cue.actor.is_empty() => {
                    Some(Refusal::new("missing-entity", "it drives the Terrain's friend, and the Terrain has none"))
                }
                None => Some(crate::world::fields::missing_entity(&cue.actor)),
                Some(_) if state.is_empty() => None,
                Some(actor) => missing_state(actor, state).unwrap_or_else(Some),
            };
            faults.extend(refusal.map(|refusal| origin.fault(refusal)));
        }
        if marker.slot.is_some() && detector.hide <= detector.appear {
            let (appear, hide) = (detector.appear, detector.hide);
            let message =
                format!("the item of \"{name}\" hides at {hide} s, which is not after it appears at {appear} s");
            faults.push(origin.then("hide").fault(Refusal::new("hides-before-appearing", message)));
        }
    }

    /// What keeps a theme's detectors from doing to the actor what they say.
    fn check_actor(&self, entity: Entity, terrain: &Terrain, theme: &Theme) -> Vec<Fault> {
        let any = |is_so: &dyn Fn(&Detector) -> bool| theme.markers.iter().any(|marker| is_so(&marker.detector));
        let about_it = |code, message: &str| {
            Some(warning(self.component_origin(entity, "Terrain")?.then("actor"), code, message.into()))
        };
        let Some(actor) = terrain.actor else {
            let message = "detectors play states, and the Terrain has no actor to play them";
            return Vec::from_iter(about_it("missing-entity", message).filter(|_| any(&|own| !own.play.is_empty())));
        };
        let (layers, places) =
            (terrain.heading == Heading::X && any(&|own| own.z != 0.0), any(&|own| own.place != Place::Stay));
        let is_keyed = |axis| self.driven.contains(actor, position_axis(axis));
        let mut faults = Vec::new();
        if (layers && is_keyed(2)) || (places && (is_keyed(0) || is_keyed(1))) {
            let message =
                "the actor's clips key its own position, which undoes where detectors put it; key a child's instead";
            faults.extend(about_it("keyed-actor", message));
        }
        let offset = self.parent_from_terrain(entity, actor).translation.z;
        if layers && offset.abs() > 1e-6 {
            let message = format!(
                "a detector sets the actor's own z, and in its parent the blocks' z 0 is {offset}; \
                 put the actor beside the Terrain, at the same depth, and carry it if it should travel"
            );
            faults.extend(about_it("other-depth", &message));
        }
        // One with nothing else to do is there for its z.
        let has_a_job = |own: &Detector| !own.actions.is_empty() || own.slot.is_some();
        let resets = |own: &Detector| layers && own.play.is_empty() && has_a_job(own) && own.z == 0.0 && !own.keep_z;
        faults.extend(theme.markers.iter().filter(|marker| resets(&marker.detector)).map(|marker| {
            let message =
                format!("\"{}\" plays nothing, but takes the actor to z 0; set `keep_z` if it should not", marker.name);
            warning(marker.origin.then("z"), "resets-z", message)
        }));
        faults
    }

    /// How long a detector's clip needs, if it is meant to be seen to its end.
    fn needed_seconds(&self, terrain: &Terrain, marker: &Marker) -> Option<f64> {
        let (length, loops) = self.playback(terrain.actor?).ok()?.graph.length_of(&marker.detector.play)?;
        (!loops || terrain.hide_actor).then_some(length.seconds())
    }

    /// Looks at the scenery that the camera passes while the clip plays.
    fn check_layers(&self, terrain: &Terrain, theme: &Theme, marker: &Marker) -> Option<Fault> {
        let lens =
            self.descendants(terrain.camera?).find_map(|entity| self.get::<crate::components::Camera>(entity))?;
        let seconds = self.state_length(terrain.actor?, &marker.detector.play)?.seconds();
        (terrain.heading == Heading::X && lens.is_orthographic() && !marker.detector.keep_z).then_some(())?;
        let half_screen = lens.height_at(0.0) * self.settings().aspect() / 2.0;
        let (from, to) = (marker.x - half_screen, marker.x + (seconds * terrain.speed).min(theme.length) + half_screen);
        let first = theme.block_at(from);
        let mut blocks =
            (first..=theme.block_at(to).min(first + theme.blocks.len() as i64)).map(|number| theme.block(number));
        let z = marker.detector.z;
        let layer = blocks.find_map(|(x, plan)| {
            let mut passed = plan.scenery.iter().filter(|art| x + art.high.x > from && x + art.low.x < to);
            passed.find(|art| [art.low.z, art.high.z].map(|own| own + plan.origin_aside.z) == [z; 2])
        })?;
        let message = format!(
            "\"{}\" puts the actor at z {z}, where \"{}\" is too, so the hierarchy decides which is in front; \
             choose a z between two layers",
            marker.name, layer.name
        );
        Some(warning(marker.origin.then("z"), "same-z", message))
    }

    /// Tries the first rounds with and without a friend, and the actor's variables as they begin.
    fn check_room(&self, entity: Entity, terrain: &Terrain, theme: &Theme, index: usize) -> Option<Fault> {
        let marker = &theme.markers[index];
        let needed =
            self.needed_seconds(terrain, marker).filter(|_| !marker.detector.protect && terrain.speed > 0.0)?;
        let (count, scale) = (theme.markers.len() as i64, self.world_from_local(entity).matrix3.x_axis.length());
        let speed_after = |number: i64| {
            let earlier = ((number - count).max(0)..=number).rev().filter_map(|number| theme.marker(number));
            let set =
                earlier.flat_map(|(_, marker)| marker.detector.actions.iter().rev()).find_map(|action| match action {
                    Action::SetField { field, value, .. } if &**field == "Terrain.speed" => value.as_number(),
                    _ => None,
                });
            set.unwrap_or(terrain.speed) / scale
        };
        let fires = |number: i64, friend: bool| {
            let detector = &theme.marker(number)?.1.detector;
            let holds = self.condition_holds(entity, &detector.when, theme.whereabouts(number).0, friend).ok()?;
            (holds && !detector.play.is_empty()).then_some(number)
        };
        let cases = (0..3).flat_map(|round| [false, true].map(|friend| (round * count + index as i64, friend)));
        let cut_by = |(own, friend): (i64, bool)| {
            fires(own, friend)?;
            let number = (own + 1..=own + count).find_map(|next| fires(next, friend))?;
            let leg = |from: i64| Some((theme.marker(from + 1)?.0 - theme.marker(from)?.0) / speed_after(from));
            let (room, next) = ((own..number).map(leg).sum::<Option<f64>>()?, theme.marker(number)?.1);
            (room + next.detector.fade < needed - 1e-3).then_some((next, room, speed_after(number - 1)))
        };
        let (next, room, speed) = cases.filter_map(cut_by).next()?;
        let message = format!(
            "\"{}\" lasts {needed:.2} s, but \"{}\" comes {room:.2} s after \"{}\" and cuts it short; \
             move them {:.0} further apart, or protect the clip",
            marker.detector.play,
            next.name,
            marker.name,
            ((needed - room - next.detector.fade) * speed).ceil()
        );
        Some(warning(marker.origin.then("play"), "clip-cut-short", message))
    }
}

fn check_pattern(theme_name: &Name, theme: &Theme, Marker { detector, name, origin, .. }: &Marker) -> Option<Fault> {
    let message = format!(
        "\"{name}\" places the actor as \"{}\" was authored, but no detector in the first block of \"{theme_name}\" \
         plays that, so its offset is unknown",
        detector.play
    );
    let is_lost = detector.place == Place::AsAuthored && theme.pattern_for(&detector.play).is_none();
    is_lost.then(|| origin.then("place").fault(Refusal::new("no-offset", message)))
}
