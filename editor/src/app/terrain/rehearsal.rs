//! The scene's Terrain played without scripts, in worlds of its own: one moment, and one round to draw.

use glam::{DAffine3, DVec3};
use myrio_project::read::Inputs;
use myrio_runtime::components::{Bend, Place, Terrain, Transform};
use myrio_runtime::terrain::{Marker, TerrainMap};
use myrio_runtime::{Bundle, Entity, Event, EventKind, Flicks, Input, Name, Registry, Schedule, World, limits};

/// A moment is played from this long before it, so that the scene's own clips and the scenario's inputs show.
const RUN_UP: f64 = 30.0;
const SAMPLES_A_ROUND: f64 = 300.0;

pub struct Sample {
    pub time: f64,
    pub x: f64,
    /// The actor's head, or else the centre of what it draws, in the Terrain's space.
    pub actor: Option<DVec3>,
}

/// What became of a detector in the round.
#[derive(Clone, Default)]
pub struct Outcome {
    pub has_fired: bool,
    pub clip_seconds: Option<f64>,
    pub item: Option<Name>,
}

#[derive(Default)]
pub struct Round {
    /// From 0.
    pub number: i64,
    /// In order of time. Each x counts from the round's beginning.
    pub samples: Vec<Sample>,
    /// By marker.
    pub outcomes: Vec<Outcome>,
    pub error: Option<String>,
}

pub struct Rehearsal {
    pub terrain: Entity,
    pub map: TerrainMap,
    /// One round of blocks, laid straight, and nothing else.
    pub panorama: World,
    pub moment: World,
    pub round: Round,
    time: Option<f64>,
    unplayed: Vec<u8>,
    scenario: Inputs,
}

/// Goes on straight past either end.
fn between(samples: &[Sample], from: impl Fn(&Sample) -> f64, to: impl Fn(&Sample) -> f64, value: f64) -> f64 {
    let next = samples.partition_point(|sample| from(sample) < value).clamp(1, samples.len().max(2) - 1);
    match samples.get(next - 1..=next) {
        Some([one, other]) if from(other) > from(one) => {
            to(one) + (to(other) - to(one)) * (value - from(one)) / (from(other) - from(one))
        }
        _ => samples.get(next - 1).map_or(0.0, to),
    }
}

impl Round {
    pub fn time_at(&self, x: f64) -> f64 {
        between(&self.samples, |sample| sample.x, |sample| sample.time, x)
    }

    pub fn x_at(&self, time: f64) -> f64 {
        between(&self.samples, |sample| sample.time, |sample| sample.x, time)
    }

    /// Where the camera is this long after it reaches a marker.
    pub fn x_after(&self, marker: &Marker, seconds: f64) -> f64 {
        self.x_at(self.time_at(marker.x) + seconds)
    }
}

impl Rehearsal {
    /// Of the Terrain with this id, or else the first. `None` if it lays nothing.
    pub fn new(bundle: &Bundle, registry: &Registry, id: Option<&str>, scenario: Inputs) -> Option<Self> {
        let moment = World::draft(bundle, &registry.without_scripts());
        let terrains = || moment.all::<Terrain>().map(|(entity, _)| entity);
        let named = terrains().find(|entity| moment.id(*entity).map(|own| &**own) == id);
        let (terrain, unplayed) = (named.or(terrains().min())?, moment.save());
        let mut panorama = World::draft(bundle, &registry.without_scripts());
        scenario.schedule(&mut panorama);
        panorama.advance(Flicks::ZERO);
        let (theme, tier) = (panorama.get::<Terrain>(terrain)?.theme.clone(), panorama.tier());
        panorama.restore(&unplayed).ok()?;
        panorama.set_tier(tier);
        panorama
            .get_mut::<Terrain>(terrain)
            .into_iter()
            .for_each(|own| (own.theme, own.bend) = (theme.clone(), Bend::Straight));
        panorama.lay_out_terrains();
        let way_up: Vec<_> = std::iter::successors(Some(terrain), |entity| panorama.parent(*entity)).collect();
        let beside = way_up.iter().flat_map(|entity| panorama.children(panorama.parent(*entity)));
        let is_drawn = |top: &Entity| panorama.descendants(*top).any(|entity| panorama.local_bounds(entity).is_some());
        for other in beside.copied().filter(|other| !way_up.contains(other) && is_drawn(other)).collect::<Vec<_>>() {
            _ = panorama.set_visible(other, false);
        }
        panorama.refresh();
        let map = panorama.terrain_map(terrain)?;
        Some(Self { terrain, map, panorama, moment, round: Round::default(), time: None, unplayed, scenario })
    }

    pub fn world_from_terrain(&self) -> DAffine3 {
        self.panorama.world_from_local(self.terrain)
    }

    /// Where the camera is now, from the beginning of the round that is drawn.
    pub fn x(&self) -> f64 {
        self.moment.terrain_map(self.terrain).map_or(0.0, |map| map.x)
            - self.round.number as f64 * self.map.theme.length
    }

    /// `time` counts from the start of the run.
    fn play_to(&mut self, time: f64) {
        let (joined, mut inputs) = ((time - RUN_UP).max(0.0), self.scenario.clone());
        let endless = Schedule { end: limits::RUN_SECONDS, ..Schedule::default() };
        let schedule = inputs.scenario.schedule.take().unwrap_or(endless);
        // The schedule's end stops no terrain, so one may look past it.
        let (joined, played) = (joined.min(schedule.end - schedule.start), time.min(limits::RUN_SECONDS));
        inputs.scenario.schedule = Some(Schedule { now: schedule.start + joined, ..schedule });
        inputs.inputs.retain(|(_, input)| joined == 0.0 && !matches!(input, Input::Schedule(_) | Input::Clock { .. }));
        _ = self.moment.restore(&self.unplayed);
        inputs.schedule(&mut self.moment);
        self.moment.step(Flicks::from_seconds(played - joined));
    }

    /// Brings the moment to `time`, and the round to the one that it is in. Returns whether anything changed.
    pub fn go_to(&mut self, time: f64) -> bool {
        if self.time.replace(time) == Some(time) {
            return false;
        }
        self.play_to(time);
        let Some(map) = self.moment.terrain_map(self.terrain) else { return true };
        let number = ((map.x / map.theme.length).floor() as i64).max(0);
        if self.round.samples.is_empty() || number != self.round.number {
            self.survey(number, time);
            self.play_to(time);
        }
        true
    }

    /// Plays a round through. `time` is one within it.
    fn survey(&mut self, number: i64, mut time: f64) -> Option<()> {
        let (length, theme) = (self.map.theme.length, self.map.theme.clone());
        let begins = number as f64 * length;
        let mut map = self.moment.terrain_map(self.terrain)?;
        let seconds = length / [map.speed, self.map.speed, length / 60.0].into_iter().find(|speed| *speed > 0.0)?;
        for tries in 0..8 {
            if time > 0.0 && (tries == 0 || map.x >= begins) {
                time = (time - ((map.x - begins) / length + 0.01) * seconds * f64::from(1 << tries)).max(0.0);
                self.play_to(time);
                map = self.moment.terrain_map(self.terrain)?;
            }
        }
        if time == 0.0 {
            self.play_to(0.0);
        }
        let (step, actor) = (seconds / SAMPLES_A_ROUND, self.moment.get::<Terrain>(self.terrain)?.actor);
        let (mut samples, mut events) = (Vec::new(), self.moment.events().to_vec());
        let world_began = time - self.moment.time().seconds();
        while samples.last().is_none_or(|last: &Sample| last.x < length * 1.25)
            && samples.len() < 4 * SAMPLES_A_ROUND as usize
        {
            let x = self.moment.terrain_map(self.terrain)?.x - begins;
            let is_placed = |event: &Event| {
                theme.markers.iter().any(|marker| marker.name == event.name && marker.detector.place != Place::Stay)
            };
            let has_jumped =
                self.moment.events().iter().any(|event| event.kind == EventKind::Detector && is_placed(event));
            samples.push(Sample {
                time,
                x,
                actor: actor.filter(|_| !has_jumped).and_then(|actor| self.centre_of(actor, begins)),
            });
            events.extend_from_slice(self.moment.step(Flicks::from_seconds(step)));
            time += step;
        }
        let error = events
            .iter()
            .find(|event| event.kind == EventKind::Error)
            .map(|event| event.value.as_text().unwrap_or(&event.name).to_string());
        self.round = Round { number, samples, outcomes: Vec::new(), error };
        let near = |kind, time: f64| {
            let gap = move |event: &Event| (world_began + event.time.seconds() - time).abs();
            let mut near: Vec<_> = events.iter().filter(|event| event.kind == kind && gap(event) < step).collect();
            near.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
            near.into_iter()
        };
        let outcome = |marker: &Marker| {
            let fired = near(EventKind::Detector, self.round.time_at(marker.x)).find(|event| event.name == marker.name);
            let appears = fired
                .filter(|_| marker.slot.is_some())
                .map(|fired| world_began + fired.time.seconds() + marker.detector.appear);
            Outcome {
                has_fired: fired.is_some(),
                clip_seconds: actor
                    .and_then(|actor| self.moment.state_length(actor, &marker.detector.play))
                    .map(Flicks::seconds),
                item: appears.and_then(|time| near(EventKind::ItemAppear, time).next()).map(|event| event.name.clone()),
            }
        };
        self.round.outcomes = theme.markers.iter().map(outcome).collect();
        Some(())
    }

    fn centre_of(&self, actor: Entity, round_begins: f64) -> Option<DVec3> {
        let world = &self.moment;
        let head = world.descendants(actor).find_map(|part| {
            let joint = world.joint_names(part).position(|name| name.eq_ignore_ascii_case("head"))?;
            Some(world.drawn_at(part)?.0.transform_point3(world.drawn_joint(part, joint)?.translation))
        });
        let middle = || {
            let corners =
                world.descendants(actor).filter_map(|part| crate::app::viewport::corners(world, part)).flatten();
            let (low, high) =
                corners.map(|corner| (corner, corner)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
            Some((low + high) / 2.0)
        };
        let centre = self.world_from_terrain().inverse().transform_point3(head.or_else(middle)?);
        (world.get::<Terrain>(self.terrain)?.bend == Bend::Straight)
            .then_some(centre - self.map.course.along() * round_begins)
    }

    /// An entity of a block's prefab: its position there, and what takes a move in the Terrain's space into its parent's.
    pub fn handle(&self, block: usize, id: &str) -> Option<(DVec3, DAffine3)> {
        let entity = self.panorama.find_by_id(&format!("{}/{block}/{id}", self.panorama.id(self.terrain)?))?;
        let parent = self.panorama.parent(entity).filter(|parent| *parent != self.terrain)?;
        let position = self.panorama.get::<Transform>(entity)?.position;
        Some((position, self.panorama.world_from_local(parent).inverse() * self.world_from_terrain()))
    }
}
