//! The items of a schedule: which slot each takes, and how it appears, idles and hides there.
//!
//! A slot takes the earliest waiting item at the moment that it opens, so no forecast of conditions or speeds is needed.

use super::Passing;
use super::blocks::Marker;
use super::travel::Milestone;
use crate::asset::AssetId;
use crate::components::{Animator, Terrain};
use crate::sort::SmallSort;
use crate::{Entity, EventKind, Flicks, ItemStatus, Name, Schedule, World};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// The states that an item plays, in order.
pub(super) const PHASES: [&str; 3] = ["appear", "idle", "hide"];
const HIDE: usize = 2;

/// For each phase, the state that an item's prefab has for it, with its length.
pub(super) type ItemPlan = [Option<(Name, Flicks)>; 3];

#[derive(Clone, Serialize, Deserialize)]
struct Item {
    id: Name,
    kind: Name,
    time: Flicks,
    is_pending: bool,
    takes_a_slot: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Slot {
    opens: Flicks,
    closes: Flicks,
    block: i64,
    id: Name,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ShownItem {
    item: Item,
    slot: Slot,
    phase: usize,
    pub since: Flicks,
    until: Flicks,
    pub root: Option<Entity>,
}

/// Its times count from the schedule's start.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Run {
    /// On the host's clock.
    pub start: f64,
    pub length: Flicks,
    /// Of several Terrains, the one that has the items and reports the end.
    is_lead: bool,
    /// Whether a script began it.
    pub is_own: bool,
    has_ended: bool,
    /// All of the schedule's, and those still waiting, each in order of time.
    items: Vec<Item>,
    for_slots: VecDeque<Item>,
    for_host: VecDeque<Item>,
    /// Those that have had their turn, and whether that was in a slot.
    placed: BTreeMap<Name, bool>,
    handed_over: BTreeSet<Name>,
    /// What the host has heard, by id and by the kind of event, so that it hears nothing twice in one run.
    told: BTreeSet<(Name, u8)>,
    /// While it is being joined, the host hears of no item.
    pub is_quiet: bool,
    slots: Vec<Slot>,
    pub shown: Vec<ShownItem>,
}

impl Run {
    pub fn new(is_lead: bool) -> Self {
        Self { is_lead, ..Self::default() }
    }

    pub fn is_sound(&self) -> bool {
        self.shown.iter().all(|shown| shown.phase <= HIDE)
    }

    pub fn milestones(&self) -> impl Iterator<Item = (Flicks, Milestone)> {
        let shown = self.shown.iter().enumerate().map(|(index, shown)| (shown.until, Milestone::ItemMovesOn(index)));
        let slots = self.slots.iter().enumerate().map(|(index, slot)| (slot.opens, Milestone::SlotOpens(index)));
        let due = self.for_host.front().map(|item| (item.time.max(Flicks::ZERO), Milestone::ItemIsDue));
        let end = (!self.has_ended || !self.for_slots.is_empty()).then_some((self.length, Milestone::RunEnds));
        shown.chain(slots).chain(due).chain(end)
    }

    /// Takes a schedule's items, less those that have had their turn. `now` is the run's time.
    pub fn adopt(&mut self, schedule: &Schedule, terrain: &Terrain, now: Flicks) {
        let since_start = |time: f64| Flicks::from_seconds(time - schedule.start);
        (self.start, self.length) = (schedule.start, since_start(schedule.end));
        self.has_ended &= self.length <= now;
        let items = schedule.items.iter().filter(|_| self.is_lead).map(|item| Item {
            id: item.id.clone(),
            kind: item.kind.clone(),
            time: since_start(item.time),
            is_pending: item.status == ItemStatus::Pending,
            takes_a_slot: terrain.prefab_for(&item.kind).is_some(),
        });
        self.items = items.collect();
        self.items.small_stable_sort_by_key(|item| item.time);
        for shown in self.shown.iter_mut().filter(|shown| shown.phase != HIDE) {
            if !self.items.iter().any(|item| item.id == shown.item.id && item.is_pending) {
                (shown.until, shown.slot.closes) = (now, now);
            }
        }
        self.queue_items();
    }

    fn queue_items(&mut self) {
        let waiting = self
            .items
            .iter()
            .filter(|item| !self.placed.contains_key(&item.id) && !self.handed_over.contains(&item.id));
        (self.for_slots, self.for_host) = waiting.cloned().partition(|item| item.takes_a_slot);
    }

    /// Returns the items that were showing.
    pub fn begin_again(&mut self, is_another_run: bool) -> Vec<Entity> {
        self.told.retain(|_| !is_another_run);
        self.handed_over.clear();
        self.placed.clear();
        self.slots.clear();
        self.has_ended = false;
        self.queue_items();
        self.shown.drain(..).filter_map(|shown| shown.root).collect()
    }
}

impl World {
    /// How far a Terrain has gone, in the units of its speed.
    pub fn distance_travelled(&self, terrain: Entity) -> Option<f64> {
        let travel = self.terrains.get(&terrain)?;
        Some((travel.x_at(self.clock.now - travel.origin) - travel.start_x) * travel.scale)
    }

    /// How many seconds of its schedule's run have passed, and how many are left.
    pub fn run_clock(&self, terrain: Entity) -> Option<(f64, f64)> {
        let travel = self.terrains.get(&terrain)?;
        let (length, now) = (travel.run.as_ref()?.length, self.clock.now - travel.origin);
        Some((now.seconds(), (length - now).clamp(Flicks::ZERO, length).seconds()))
    }

    /// How many items of a kind have come and gone in slots, or gone to the host. Those before a join count too.
    pub fn items_passed(&self, terrain: Entity, kind: &str) -> usize {
        let Some(run) = self.terrains.get(&terrain).and_then(|travel| travel.run.as_ref()) else { return 0 };
        let is_showing = |item: &Item| run.shown.iter().any(|shown| shown.item.id == item.id && shown.phase != HIDE);
        let has_passed = |item: &Item| run.handed_over.contains(&item.id) || run.placed.get(&item.id) == Some(&true);
        run.items
            .iter()
            .filter(|item| item.kind.trim().eq_ignore_ascii_case(kind) && has_passed(item) && !is_showing(item))
            .count()
    }

    pub(super) fn run_of(&mut self, terrain: Entity) -> Option<&mut Run> {
        self.terrains.get_mut(&terrain)?.run.as_mut()
    }

    pub(super) fn item_plan(&mut self, prefab: AssetId) -> Arc<ItemPlan> {
        if let Some(known) = self.blocks.items.get(&prefab) {
            return known.clone();
        }
        // An item with a Terrain in it could go round for ever.
        self.blocks.items.insert(prefab, Arc::default());
        let item = self.scratch(&self.assets().path(prefab).cloned().unwrap_or_default());
        let playback = item.entities().find_map(|entity| item.animators.playbacks.get(entity));
        let plan = Arc::new(PHASES.map(|phase| {
            let graph = &playback?.graph;
            let state = graph.state_names().find(|state| state.eq_ignore_ascii_case(phase))?;
            Some((state.clone(), graph.length_of(state)?.0))
        }));
        self.blocks.items.insert(prefab, plan.clone());
        plan
    }

    fn prefab_for(&self, terrain: Entity, item: &Item) -> Option<AssetId> {
        self.get::<Terrain>(terrain)?.prefab_for(&item.kind)?.id()
    }

    pub(super) fn state_of_item(&mut self, terrain: Entity, shown: &ShownItem) -> Option<(Name, Flicks)> {
        self.item_plan(self.prefab_for(terrain, &shown.item)?)[shown.phase].clone()
    }

    pub(super) fn animator_in(&self, root: Entity) -> Option<Entity> {
        self.descendants(root).find(|entity| self.get::<Animator>(*entity).is_some())
    }

    pub(super) fn await_slot(&mut self, Passing { terrain, time, .. }: &Passing, marker: &Marker, block: i64) {
        let [opens, closes] =
            [marker.detector.appear, marker.detector.hide].map(|after| *time + Flicks::from_seconds(after));
        if let (Some((id, _)), Some(run)) = (&marker.slot, self.run_of(*terrain).filter(|run| opens <= run.length)) {
            run.slots.push(Slot { opens, closes: closes.max(opens), block, id: id.clone() });
        }
    }

    pub(super) fn open_slot(&mut self, passing: Passing, index: usize) {
        let Some(run) = self.run_of(passing.terrain) else { return };
        let slot = run.slots.remove(index);
        let Some(item) = run.for_slots.pop_front_if(|item| item.time <= slot.opens) else { return };
        run.placed.insert(item.id.clone(), true);
        if item.is_pending {
            self.report_item(passing.terrain, EventKind::ItemAppear, &item);
            let mut shown = ShownItem { item, slot, phase: 0, since: passing.time, until: passing.time, root: None };
            self.time_phase(passing.terrain, &mut shown);
            if passing.haste.is_none() {
                self.spawn_item(passing.terrain, &mut shown);
            }
            self.run_of(passing.terrain).into_iter().for_each(|run| run.shown.push(shown.clone()));
        }
    }

    fn time_phase(&mut self, terrain: Entity, shown: &mut ShownItem) {
        let end = shown.since + self.state_of_item(terrain, shown).map_or(Flicks::ZERO, |(_, length)| length);
        shown.until = [end.min(shown.slot.closes), shown.slot.closes, end][shown.phase];
    }

    /// It begins in the state of its phase.
    pub(super) fn spawn_item(&mut self, terrain: Entity, shown: &mut ShownItem) -> Option<Entity> {
        let prefab = self.assets().path(self.prefab_for(terrain, &shown.item)?)?.clone();
        let slot = self
            .find_in_block(terrain, shown.slot.block, &shown.slot.id)
            .filter(|_| !self.clock.failed.contains(&prefab))?;
        let id = format!("{}/item/{}", self.id(terrain)?, shown.item.id);
        let root = self
            .spawn_prefab(&prefab, id.into(), Some(slot))
            .map_err(|error| self.emit_error(terrain, "limit", error))
            .ok()?;
        shown.root = Some(root);
        let (animator, (state, _)) = (self.animator_in(root)?, self.state_of_item(terrain, shown)?);
        self.get_mut::<Animator>(animator)?.start = state;
        self.bind_animators();
        Some(animator)
    }

    pub(super) fn move_item_on(&mut self, Passing { terrain, time, .. }: Passing, index: usize) {
        let Some(mut shown) = self.run_of(terrain).map(|run| run.shown.remove(index)) else { return };
        if shown.phase == HIDE {
            return shown.root.into_iter().for_each(|root| self.destroy(root));
        }
        (shown.phase, shown.since) = (if time >= shown.slot.closes { HIDE } else { 1 }, time);
        if shown.phase == HIDE {
            self.report_item(terrain, EventKind::ItemHide, &shown.item);
        }
        self.time_phase(terrain, &mut shown);
        if let Some((animator, (state, _))) =
            shown.root.and_then(|root| self.animator_in(root)).zip(self.state_of_item(terrain, &shown))
            && let Err(error) = self.cross_fade(animator, &state, 0.0)
        {
            self.emit_error(terrain, "unknown-state", error);
        }
        self.run_of(terrain).into_iter().for_each(|run| run.shown.insert(index, shown.clone()));
    }

    pub(super) fn hand_over_item(&mut self, terrain: Entity) {
        let Some(run) = self.run_of(terrain) else { return };
        let Some(item) = run.for_host.pop_front() else { return };
        run.handed_over.insert(item.id.clone());
        item.is_pending.then(|| self.report_item(terrain, EventKind::Item, &item));
    }

    pub(super) fn end_run(&mut self, terrain: Entity) {
        let Some(run) = self.run_of(terrain) else { return };
        let (left_over, is_news) =
            (std::mem::take(&mut run.for_slots), !std::mem::replace(&mut run.has_ended, true) && run.is_lead);
        run.placed.extend(left_over.iter().map(|item| (item.id.clone(), false)));
        left_over
            .iter()
            .filter(|item| item.is_pending)
            .for_each(|item| self.report_item(terrain, EventKind::ItemUnplaced, item));
        if is_news {
            self.emit(terrain, EventKind::RunEnd, "run".into(), crate::Value::None);
        }
    }

    fn report_item(&mut self, terrain: Entity, kind: EventKind, item: &Item) {
        if self.run_of(terrain).is_some_and(|run| !run.is_quiet && run.told.insert((item.id.clone(), kind as u8))) {
            self.emit(terrain, kind, item.id.clone(), item.kind.clone().into());
        }
    }
}
