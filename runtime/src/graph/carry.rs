//! Carrying an Animator's state over to an edited graph. Things are matched by name, and else by their place
//! in the file, which is how a rename looks.

use super::Instance;
use super::linked::{Graph, Layer};
use super::machine::{Machine, Notice, Outgoing};
use super::playhead::Playhead;
use super::variables::{Firing, Variable, Variables};
use crate::{EventKind, Flicks, Name};
use std::mem::discriminant;

/// For each new name, the index that it had.
fn earlier_index(old: &[&Name], new: &[&Name], index: usize) -> Option<usize> {
    let was_renamed = || old.get(index).is_some_and(|name| !new.contains(name)).then_some(index);
    old.iter().position(|name| *name == new[index]).or_else(was_renamed)
}

struct Carrier<'a> {
    old: &'a Layer,
    new: &'a Layer,
    variables: &'a Variables,
    now: Flicks,
}

impl Carrier<'_> {
    fn state(&self, index: usize) -> Option<usize> {
        let state = &self.old.states[index];
        let is_renamed = |other: &usize| {
            self.new.states[*other].origin == state.origin
                && !self.old.state_by_name.contains_key(&self.new.states[*other].name)
                && self.new.states[*other].parent == state.parent.and_then(|parent| self.state(parent))
        };
        let found =
            self.new.state_by_name.get(&state.name).copied().or_else(|| (0..self.new.states.len()).find(is_renamed));
        found.filter(|found| self.new.states[*found].is_sub_graph() == state.is_sub_graph())
    }

    fn is_timed_alike(&self, playhead: &Playhead) -> bool {
        let old = &self.old.states[playhead.state];
        let new = self.state(playhead.state).map(|index| &self.new.states[index]);
        new.is_some_and(|new| old.tree.is_timed_like(&new.tree) && old.cycles == new.cycles)
    }

    /// If its cycle has changed, it goes on from the same fraction.
    fn playhead(&self, playhead: &Playhead) -> Option<Playhead> {
        let index = self.state(playhead.state)?;
        if self.is_timed_alike(playhead) {
            let mut kept = playhead.clone();
            kept.state = index;
            return Some(kept);
        }
        let (old, new) = (&self.old.states[playhead.state], &self.new.states[index]);
        let mut refitted = Playhead::new(index, new, playhead.entered);
        // An outgoing state may have been stopped from wrapping.
        refitted.cycles = new.cycles.or(playhead.cycles.filter(|_| old.cycles.is_none()));
        refitted.is_reversed = playhead.is_reversed;
        refitted.draws.clone_from(&playhead.draws);
        refitted.draws.resize(new.tree.draws, 0.0);
        let (cycle, offset) = playhead.progress(old, self.now);
        let offset = i128::from(offset) * i128::from(new.tree.length) / i128::from(old.tree.length.max(1));
        let last = refitted.cycles.map_or(i64::MAX, |cycles| cycles - 1);
        let spot = match playhead.end(old).is_some_and(|end| end <= self.now) {
            true => (cycle.min(last) + 1, 0),
            false => (cycle.min(last), offset as i64),
        };
        refitted.put_at(new, self.now, spot, true);
        let read = |variable| self.variables.number(variable, 0, self.now);
        refitted.tune(new, self.now, &read, std::iter::empty(), &mut Vec::new());
        Some(refitted)
    }

    /// Those that are still there, which divide the shares of the rest and of the frozen pose.
    fn outgoing(&self, old: &Machine) -> Vec<Outgoing> {
        let mut playing = old.outgoing.iter().map(|outgoing| &outgoing.playhead).chain([&old.current]);
        let is_in_step = playing.all(|playhead| self.is_timed_alike(playhead));
        let keeps = |Outgoing { playhead, share, follows }: &Outgoing| {
            Some(Outgoing {
                playhead: self.playhead(playhead)?,
                share: *share,
                follows: follows.filter(|_| is_in_step),
            })
        };
        let mut kept: Vec<_> = old.outgoing.iter().filter_map(keeps).collect();
        let total: f64 = kept.iter().map(|outgoing| outgoing.share).sum();
        kept.retain(|_| total > 0.0);
        kept.iter_mut().for_each(|outgoing| outgoing.share /= total);
        kept
    }

    /// `None` if its current state is gone.
    fn machine(&self, old: &Machine, notices: &mut Vec<Notice>) -> Option<Machine> {
        let request = |(to, fade): &(usize, Flicks)| Some((self.state(*to)?, *fade));
        let mut machine = Machine {
            current: self.playhead(&old.current)?,
            began: old.began,
            outgoing: self.outgoing(old),
            forced: old.forced.iter().filter_map(request).collect(),
            open_ranges: old.open_ranges.clone(),
            has_jumped: true,
            reported_due: old.reported_due,
            reported_opening: old.reported_opening,
            ..Machine::default()
        };
        machine.fade = old.fade.filter(|_| !machine.outgoing.is_empty());
        for &state in &old.leaving {
            match self.state(state).filter(|_| machine.fade.is_some()) {
                Some(kept) => machine.leaving.push(kept),
                None => notices.push(self.old.states[state].notice(EventKind::Exit)),
            }
        }
        if let Some(goal) = old.goal(self.old).and_then(|goal| self.state(goal)) {
            // If the edit cut the way, the journey ends here.
            _ = machine.travel(self.new, goal);
        }
        Some(machine)
    }
}

impl Instance {
    /// Takes over what `earlier` was doing. What cannot go on reports its end.
    pub fn carry_on(&mut self, new: &Graph, earlier: Self, old: &Graph, now: Flicks, notices: &mut Vec<Notice>) {
        let names = [old, new].map(|graph| graph.variables.iter().map(|(name, _)| name).collect::<Vec<_>>());
        for (index, variable) in self.variables.0.iter_mut().enumerate() {
            let Some(was) = earlier_index(&names[0], &names[1], index) else { continue };
            *variable = match (*variable, earlier.variables.0[was]) {
                (fresh, held) if held == Variable::initial(old.variables[was].1) => fresh,
                (Variable::Trigger(_), Variable::Trigger(firing)) => {
                    Variable::Trigger(firing.map(|firing| Firing { spent: None, ..firing }))
                }
                (fresh, held) => {
                    if discriminant(&fresh) == discriminant(&held) {
                        held
                    } else {
                        fresh
                    }
                }
            };
        }
        if !earlier.has_begun {
            return;
        }
        self.has_begun = true;
        let names = [old, new].map(|graph| graph.layers.iter().map(|layer| &layer.name).collect::<Vec<_>>());
        let mut machines: Vec<_> = earlier.layers.into_iter().map(Some).collect();
        for (index, machine) in self.layers.iter_mut().enumerate() {
            let is_in_place = names[0].get(index) == Some(&names[1][index]);
            let was = if is_in_place { Some(index) } else { earlier_index(&names[0], &names[1], index) };
            let Some(was) = was else { continue };
            let carrier = Carrier { old: &old.layers[was], new: &new.layers[index], variables: &self.variables, now };
            if let Some(carried) = machines[was].as_ref().and_then(|earlier| carrier.machine(earlier, notices)) {
                (*machine, machines[was]) = (carried, None);
            }
        }
        for (left, layer) in machines.into_iter().zip(&old.layers) {
            left.into_iter().for_each(|machine| machine.stop(layer, notices));
        }
    }
}
