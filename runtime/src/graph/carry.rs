//! Carrying an Animator's state over to an edited graph. Things are matched by name, and else by their place
//! in the file, which is how a rename looks.

use super::Instance;
use super::linked::{Graph, Layer};
use super::machine::{Machine, Notice, Outgoing};
use super::playhead::Playhead;
use super::variables::{Firing, Variable};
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

    /// If it plays just as it did.
    fn unchanged(&self, playhead: &Playhead) -> Option<Playhead> {
        let index = self.state(playhead.state)?;
        let (old, new) = (&self.old.states[playhead.state], &self.new.states[index]);
        let mut playhead = playhead.clone();
        playhead.state = index;
        (old.tree == new.tree && old.cycles == new.cycles).then_some(playhead)
    }

    /// At the same fraction of a cycle that has changed.
    fn refitted(&self, playhead: &Playhead) -> Option<Playhead> {
        let index = self.state(playhead.state)?;
        let (old, new) = (&self.old.states[playhead.state], &self.new.states[index]);
        let (cycle, offset) = playhead.progress(old, self.now);
        let offset = i128::from(offset) * i128::from(new.tree.length) / i128::from(old.tree.length.max(1));
        let mut refitted = Playhead::new(index, new, playhead.entered);
        refitted.is_reversed = playhead.is_reversed;
        refitted.draws.clone_from(&playhead.draws);
        refitted.draws.resize(new.tree.draws, 0.0);
        let cycle = cycle.clamp(0, new.cycles.map_or(i64::MAX, |cycles| cycles - 1));
        refitted.put_at(new, self.now, (cycle, offset as i64), true);
        Some(refitted)
    }

    /// `None` if its current state is gone.
    fn machine(&self, old: &Machine, notices: &mut Vec<Notice>) -> Option<Machine> {
        let current = self.unchanged(&old.current).or_else(|| self.refitted(&old.current))?;
        let keeps = |outgoing: &Outgoing| {
            let follows = outgoing.follows.filter(|_| self.unchanged(&old.current).is_some());
            Some(Outgoing { playhead: self.unchanged(&outgoing.playhead)?, share: outgoing.share, follows })
        };
        let outgoing: Option<Vec<_>> = old.outgoing.iter().map(keeps).collect();
        let leaving: Option<Vec<_>> = old.leaving.iter().map(|state| self.state(*state)).collect();
        let request = |(to, fade): &(usize, Flicks)| Some((self.state(*to)?, *fade));
        let mut machine = Machine {
            current,
            began: old.began,
            forced: old.forced.iter().filter_map(request).collect(),
            open_ranges: old.open_ranges.clone(),
            has_jumped: true,
            reported_due: old.reported_due,
            reported_opening: old.reported_opening,
            ..Machine::default()
        };
        match outgoing.zip(leaving).filter(|_| old.frozen_share == 0.0) {
            Some((outgoing, leaving)) => {
                (machine.fade, machine.outgoing, machine.leaving) = (old.fade, outgoing, leaving)
            }
            None => notices.extend(old.leaving.iter().map(|state| self.old.states[*state].notice(EventKind::Exit))),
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
            let carrier = Carrier { old: &old.layers[was], new: &new.layers[index], now };
            if let Some(carried) = machines[was].as_ref().and_then(|earlier| carrier.machine(earlier, notices)) {
                (*machine, machines[was]) = (carried, None);
            }
        }
        for (mut machine, layer) in
            machines.into_iter().zip(&old.layers).filter_map(|(left, layer)| Some((left?, layer)))
        {
            machine.close_ranges(notices);
            let current = machine.began.map(|_| machine.current.state);
            let around = current.into_iter().flat_map(|state| layer.sub_graphs_around(state, None));
            let states = machine.leaving.into_iter().chain(current).chain(around);
            notices.extend(states.map(|state| layer.states[state].notice(EventKind::Exit)));
        }
    }
}
