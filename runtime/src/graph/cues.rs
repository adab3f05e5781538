//! The current state's clip events and ranges.

use super::machine::{Machine, Notice, Run};
use crate::{EventKind, Flicks, Name};

impl Machine {
    /// The cycle that is playing, and whether it begins at this instant.
    pub fn cycle_now(&self, run: &Run) -> (i64, bool) {
        let state = run.state(self.current.state);
        let cycle = self.current.cycle(state, run.now);
        (cycle, self.current.time_of(state, (cycle, 0)) == run.now)
    }

    /// Events up to this instant, except those at the very start of a cycle, and `finished`.
    pub fn report_due(&mut self, run: &mut Run) {
        if self.reported_due.replace(run.now) == Some(run.now) {
            return;
        }
        let (cycle, begins_now) = self.cycle_now(run);
        self.report_cues(run, if begins_now { cycle - 1 } else { cycle });
        if self.current.end(run.state(self.current.state)) == Some(run.now) {
            run.report(EventKind::Finished, self.current.state);
        }
    }

    pub fn report_opening(&mut self, run: &mut Run) {
        let (cycle, begins_now) = self.cycle_now(run);
        if begins_now && self.reported_opening.replace(run.now) != Some(run.now) {
            self.report_cues(run, cycle);
        }
        if std::mem::take(&mut self.has_jumped) {
            self.match_ranges(run);
        }
    }

    fn report_cues(&mut self, run: &mut Run, cycle: i64) {
        let state = run.state(self.current.state);
        for (offset, kind, cue) in self.current.cues(state) {
            if !self.current.passes(state, (cycle, offset), run.now) {
                continue;
            }
            match kind {
                EventKind::Clip => run.scratch.notices.push(Notice::Event(kind, cue.name.clone(), cue.actions.clone())),
                _ => self.set_range(&cue.name, kind, &mut run.scratch.notices),
            }
        }
    }

    /// A range's `begin` and `end` alternate, whatever the playhead does.
    fn set_range(&mut self, name: &Name, kind: EventKind, notices: &mut Vec<Notice>) {
        match (self.open_ranges.iter().position(|open| open == name), kind) {
            (None, EventKind::Begin) => self.open_ranges.push(name.clone()),
            (Some(index), EventKind::End) => drop(self.open_ranges.remove(index)),
            _ => return,
        }
        notices.push(Notice::Event(kind, name.clone(), None));
    }

    pub fn close_ranges(&mut self, notices: &mut Vec<Notice>) {
        notices.extend(self.open_ranges.drain(..).map(|name| Notice::Event(EventKind::End, name, None)));
    }

    /// Opens the ranges that the playhead is in, which are those whose end comes next, and closes the others.
    fn match_ranges(&mut self, run: &mut Run) {
        let (state, now) = (run.state(self.current.state), run.now);
        let ends = self.current.cues(state).filter(|(_, kind, _)| *kind != EventKind::Clip);
        let is_inside = |machine: &Self, name: &Name| {
            let own = ends.clone().filter(|(.., cue)| cue.name == *name);
            let next = own.map(|(offset, kind, _)| (machine.current.order_ahead(state, offset, now), kind));
            next.filter_map(|(order, kind)| Some((order?, kind))).min_by_key(|(order, _)| *order).map(|(_, kind)| kind)
                == Some(EventKind::End)
        };
        while let Some(name) = self.open_ranges.iter().find(|name| !is_inside(self, name)).cloned() {
            self.set_range(&name, EventKind::End, &mut run.scratch.notices);
        }
        for (.., cue) in ends.clone() {
            if is_inside(self, &cue.name) {
                self.set_range(&cue.name, EventKind::Begin, &mut run.scratch.notices);
            }
        }
    }
}

impl super::playhead::Playhead {
    /// The next spot with this offset. Times would not serve to order them, since at speed 0 all are never.
    fn order_ahead(&self, state: &super::linked::State, offset: i64, now: Flicks) -> Option<(i64, i64)> {
        let cycle = self.cycle(state, now);
        let spots = [(cycle, offset), (cycle + 1, offset)].into_iter();
        spots.filter(|spot| self.plays(spot.0)).find(|spot| self.time_of(state, *spot) > now)
    }
}
