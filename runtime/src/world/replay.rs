//! Playing some graphs alone from an earlier time up to now, without the host or scripts hearing of the past.

use super::playback::PlaybackState;
use crate::graph::{Instance, Notice};
use crate::sort::SmallSort;
use crate::{Entity, Event, EventKind, Flicks, Name, World};

/// Past it, graphs are left where they have got to.
const MOST_STEPS: usize = 1_000_000;

/// A state or a range that has been reported and not yet closed, by the kind of event that opens it.
type Open = (Entity, EventKind, Name);

pub(super) struct Replay {
    pub now: Flicks,
    /// The kinds of event that are reported all the same.
    reports: fn(EventKind) -> bool,
    kept: Vec<Event>,
    first_event: usize,
    first_note: usize,
    playing: Vec<Entity>,
    were_open: Vec<Open>,
    open: Vec<Open>,
    steps: usize,
}

fn opening(closing: EventKind) -> Option<EventKind> {
    match closing {
        EventKind::Exit => Some(EventKind::Enter),
        EventKind::End => Some(EventKind::Begin),
        _ => None,
    }
}

fn take_one(list: &mut Vec<Open>, wanted: &Open) -> bool {
    list.iter().position(|known| known == wanted).map(|index| list.remove(index)).is_some()
}

impl World {
    pub(super) fn begin_replay(&mut self, reports: fn(EventKind) -> bool) -> Replay {
        self.bind_animators();
        let (kept, playing, were_open, open) = Default::default();
        Replay {
            now: self.clock.now,
            reports,
            kept,
            first_event: self.events.len(),
            first_note: self.animators.note_count(),
            playing,
            were_open,
            open,
            steps: 0,
        }
    }

    /// Takes an Animator back to `time`, in `state` or else where it starts. It keeps its variables.
    pub(super) fn restart_animator(&mut self, replay: &mut Replay, entity: Entity, time: Flicks, state: Option<&Name>) {
        let Some(playback) = self.animators.playbacks.get_mut(entity) else { return };
        let (graph, wiring) = (&playback.graph, playback.state.wiring.clone());
        let start = graph.find_state(state.unwrap_or(&wiring.start)).ok();
        let instance = Instance::new(graph, start, time).with_variables_of(&playback.state.instance);
        let old = std::mem::replace(&mut playback.state, PlaybackState::new(wiring, instance, time));
        (playback.state.is_stirred, playback.due) = (false, time);
        let mut notices = Vec::new();
        if old.instance.has_begun {
            old.instance.stop(graph, &mut notices);
        }
        replay.were_open.extend(notices.into_iter().filter_map(|notice| match notice {
            Notice::Event(EventKind::Exit, name, _) => Some((entity, EventKind::Enter, name)),
            _ => None,
        }));
        let mut ranges = old.open_ranges;
        ranges.small_sort();
        ranges.dedup();
        replay.were_open.extend(ranges.into_iter().map(|name| (entity, EventKind::Begin, name)));
        replay.playing.push(entity);
    }

    /// For what has just been spawned, with the clock in the past.
    pub(super) fn replay_too(&mut self, replay: &mut Replay, root: Entity) {
        replay.playing.extend(self.descendants(root).filter(|entity| self.animators.playbacks.get(*entity).is_some()));
    }

    /// Does what is due before `time`, and leaves the clock there.
    pub(super) fn replay_until(&mut self, replay: &mut Replay, time: Flicks) {
        while replay.steps < MOST_STEPS {
            let due = |entity: &Entity| {
                let playback = self.animators.playbacks.get(*entity)?;
                Some((if playback.state.is_stirred { self.clock.now } else { playback.due }, *entity))
            };
            let Some((due, entity)) = replay.playing.iter().filter_map(due).min().filter(|(due, _)| *due < time) else {
                break;
            };
            (self.clock.now, replay.steps) = (due, replay.steps + 1);
            let waiting = self.animators.actions.len();
            self.run_graph(entity);
            for (animator, actions) in self.animators.actions.split_off(waiting) {
                for action in actions.iter().filter(|action| action.lasts()) {
                    self.act(animator, self.target_of(action, animator), action);
                }
            }
            self.sift_events(replay);
        }
        self.clock.now = time;
        self.sift_events(replay);
    }

    /// Brings what is playing up to now, and lets go of it.
    pub(super) fn finish_replaying(&mut self, replay: &mut Replay) {
        self.replay_until(replay, replay.now);
        for entity in replay.playing.drain(..) {
            if let Some(playback) = self.animators.playbacks.get_mut(entity) {
                // Root motion moves an entity tick by tick, and ticks are not replayed.
                playback.state.stride = (Default::default(), replay.now);
                playback.state.is_stirred = true;
                self.animators.stirred.push(entity);
            }
        }
    }

    fn sift_events(&mut self, replay: &mut Replay) {
        for event in self.events.drain(replay.first_event..) {
            match (event.kind, opening(event.kind)) {
                (EventKind::Enter | EventKind::Begin, _) => replay.open.push((event.entity, event.kind, event.name)),
                (_, Some(kind)) if take_one(&mut replay.open, &(event.entity, kind, event.name.clone())) => {}
                (kind, closes) if closes.is_some() || (replay.reports)(kind) => replay.kept.push(event),
                _ => {}
            }
        }
    }

    /// Reports only the difference, so that every `enter` and `begin` still has its `exit` and `end`.
    pub(super) fn end_replay(&mut self, mut replay: Replay) {
        self.finish_replaying(&mut replay);
        self.events.extend(replay.kept.into_iter().map(|event| Event { time: replay.now, ..event }));
        for was in replay.were_open.into_iter().filter(|was| !take_one(&mut replay.open, was)) {
            let closing = if was.1 == EventKind::Enter { EventKind::Exit } else { EventKind::End };
            self.emit(was.0, closing, was.2, Default::default());
        }
        replay.open.into_iter().for_each(|(entity, kind, name)| self.emit(entity, kind, name, Default::default()));
        self.animators.restamp_notes(replay.now, replay.first_note);
    }
}
