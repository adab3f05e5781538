//! Going from one state to another: fades, sub-graphs' boundaries and the phase.

use super::Fade;
use super::linked::State;
use super::machine::{Follow, Machine, Notice, Outgoing, Run};
use super::plan::for_each_leaf;
use super::playhead::Playhead;
use crate::{EventKind, Flicks};

const MOST_OUTGOING: usize = 8;

pub(super) struct Move {
    /// A state or a sub-graph.
    pub to: usize,
    pub fade: Fade,
    /// Stops the state that is left from wrapping while it fades.
    pub last_cycle: Option<i64>,
    pub offset: f64,
    pub sync: bool,
}

impl Machine {
    pub fn take(&mut self, run: &mut Run, Move { to, mut fade, last_cycle, offset, mut sync }: Move) {
        let (from, to) = (self.current.state, run.state(to).entry);
        self.close_ranges(&mut run.scratch.notices);
        if self.is_passing_through(run.layer, run.now) {
            run.report(EventKind::Exit, from);
            sync |= run.carries_phase;
            fade = match self.fade.filter(|_| Some(run.now) != self.began) {
                Some(into) => Fade {
                    interruptible: fade.interruptible && into.interruptible,
                    ..if into.length > fade.length { into } else { fade }
                },
                // Nothing has been shown yet, so there is nothing to fade from.
                None => Fade { length: Flicks::ZERO, ..fade },
            };
        } else {
            self.send_current_out(run, last_cycle, sync || !run.state(to).has_motion);
        }
        self.leaving.extend(run.layer.sub_graphs_around(from, Some(to)));
        let source = self.outgoing.last().filter(|_| sync).map(|outgoing| {
            let state = run.state(outgoing.playhead.state);
            (state, outgoing.playhead.spot(state, run.now))
        });
        (self.fade, run.carries_phase) = (Some(fade), sync);
        if !run.state(to).has_motion {
            run.exits_belong_at.get_or_insert((run.scratch.notices.len(), self.leaving.len()));
        } else if fade.length == Flicks::ZERO {
            self.end_fade(run);
        } else {
            run.exits_belong_at = None;
        }
        let (mut follows, now) = (None, run.now);
        self.enter(run, Some(from), to, |playhead, state| match source {
            Some((source, spot)) if source.tree.length > 0 && state.tree.length > 0 => {
                follows = Some(playhead.fall_in(state, source, spot, now));
            }
            _ if offset > 0.0 => {
                let offset = Playhead::offset_of(state, offset).min(state.tree.length - 1).max(0);
                playhead.put_at(state, now, (0, offset), false);
            }
            _ => {}
        });
        self.outgoing.last_mut().filter(|_| follows.is_some()).into_iter().for_each(|last| last.follows = follows);
    }

    /// `is_needed` keeps it even with no weight, to give its phase.
    fn send_current_out(&mut self, run: &mut Run, last_cycle: Option<i64>, is_needed: bool) {
        let weight = self.weight(run.now);
        let is_kept = weight > 0.0 || is_needed || self.outgoing.last().is_some_and(|last| last.follows.is_some());
        if is_kept && self.outgoing.len() == MOST_OUTGOING {
            self.freeze_oldest(run);
        }
        self.frozen_share *= 1.0 - weight;
        self.outgoing.iter_mut().for_each(|outgoing| outgoing.share *= 1.0 - weight);
        let mut playhead = self.current.clone();
        playhead.cycles = playhead.cycles.or(last_cycle.map(|cycle| cycle + 1));
        if is_kept {
            self.outgoing.push(Outgoing { playhead, share: weight, follows: None });
        }
        self.leaving.push(self.current.state);
    }

    fn freeze_oldest(&mut self, run: &mut Run) {
        let mut oldest_spot = (0, 0);
        self.for_each_playing(run.layer, run.now, |_, spot, _| oldest_spot = spot);
        let (Outgoing { playhead, share, .. }, mut motions) = (self.outgoing.remove(0), Vec::new());
        if share > 0.0 {
            for_each_leaf(run.state(playhead.state), &playhead, oldest_spot, |motion, weight| {
                motions.push((motion, weight));
            });
            self.frozen_share += share;
            let share = share / self.frozen_share;
            run.scratch.notices.push(Notice::Freeze { layer: run.layer_index, motions, share });
        }
    }

    /// Makes `to` current. `place` may move its playhead from the start.
    pub fn enter(&mut self, run: &mut Run, from: Option<usize>, to: usize, place: impl FnOnce(&mut Playhead, &State)) {
        let (layer, state) = (run.layer, run.state(to));
        // What is entered again while it fades out reports its exit first, and a sub-graph after all in it.
        let outermost = run.state(layer.sub_graphs_around(to, from).last().unwrap_or(to));
        if let Some((_, count)) = &mut run.exits_belong_at {
            *count = self.leaving[..*count].iter().filter(|leaving| !outermost.span.contains(leaving)).count();
        }
        let returning = self.leaving.extract_if(.., |leaving| outermost.span.contains(leaving));
        run.scratch.notices.extend(returning.map(|leaving| layer.states[leaving].notice(EventKind::Exit)));
        let first = run.scratch.notices.len();
        layer.sub_graphs_around(to, from).for_each(|group| run.report(EventKind::Enter, group));
        run.scratch.notices[first..].reverse();
        if self.just_entered.is_empty() {
            self.first_entered = run.now;
        }
        self.just_entered.push(to);
        self.current = Playhead::new(to, state, run.now);
        self.draw(run);
        self.tune(run);
        place(&mut self.current, state);
        (self.reported_due, self.reported_opening, self.has_jumped) = (None, None, true);
        run.report(EventKind::Enter, to);
        let (layer, fade) = (layer.index_in_file, self.fade);
        run.scratch.notices.push(Notice::Entered { layer, state: state.name.clone(), fade });
        // A state that plays a held pose has finished as soon as it begins.
        self.report_due(run);
    }
}

impl Playhead {
    /// Begins at the phase that `source` has at `spot`. Returns how `source` can keep in step from then on.
    fn fall_in(&mut self, state: &State, source: &State, spot: (i64, i64), now: Flicks) -> Follow {
        let by_markers = state.tree.shares_marks(&source.tree);
        let (mark, fraction) = source.tree.phase_at(spot, by_markers);
        let name = source.tree.marks.get(mark.rem_euclid(source.tree.marks.len().max(1) as i64) as usize);
        let own = state.tree.marks.iter().position(|(_, own)| by_markers && Some(own) == name.map(|(_, name)| name));
        let offset = state.tree.spot_at((own.unwrap_or(0) as i64, fraction), by_markers).1;
        let progress = self.mirror(state, offset) % state.tree.length;
        // The source has sent its own events for this phase, unless a cycle is only now beginning.
        self.put_at(state, now, (0, progress), progress > 0);
        let (own_mark, own_fraction) = state.tree.phase_at(self.spot(state, now), by_markers);
        Follow { by_markers, marks_ahead: mark - own_mark + libm::round(fraction - own_fraction) as i64 }
    }
}
