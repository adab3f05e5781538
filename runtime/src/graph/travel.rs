//! The shortest way along links.

use super::linked::Layer;
use super::machine::Machine;
use crate::Refusal;
use std::collections::VecDeque;

impl Layer {
    /// The fewest links from a state to `goal`, the last one first. Of equal ways, the one tried first.
    fn route(&self, from: usize, goal: usize, through_any: bool) -> Option<Vec<usize>> {
        let is_there = |state: usize| self.states[goal].span.contains(&state);
        let mut came_by = vec![None::<(usize, usize)>; self.states.len()];
        let mut waiting = VecDeque::from([from]);
        while let Some(state) = waiting.pop_front() {
            if is_there(state) {
                let steps = std::iter::successors(came_by[state], |(earlier, _)| came_by[*earlier]);
                return Some(steps.map(|(_, link)| link).collect());
            }
            for (index, link) in self.links_of(state).filter(|(_, link)| self.leads_away(link, state)) {
                let next = self.states[link.to].entry;
                if next != from && came_by[next].is_none() && (through_any || !link.is_from_any || is_there(next)) {
                    came_by[next] = Some((state, index));
                    waiting.push_back(next);
                }
            }
        }
        None
    }
}

impl Machine {
    /// An any-state link, as to a hurt state, is a short cut only if it ends the journey or there is no other way.
    pub fn travel(&mut self, layer: &Layer, goal: usize) -> Result<(), Refusal> {
        let from = self.forced.last().map_or(self.current.state, |(to, _)| layer.states[*to].entry);
        self.route = layer.route(from, goal, false).or_else(|| layer.route(from, goal, true)).ok_or_else(|| {
            let (from, goal) = (&layer.states[from].name, &layer.states[goal].name);
            Refusal::new("no-route", format!("no links lead from \"{from}\" to \"{goal}\"; cross_fade needs none"))
        })?;
        Ok(())
    }

    pub fn goal(&self, layer: &Layer) -> Option<usize> {
        self.route.first().map(|last| layer.links[*last].to)
    }
}
