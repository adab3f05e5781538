//! Loops that take no time.
//!
//! Following paths would meet exponentially many. Instead this keeps the links that may lie on a cycle, and splits
//! them on one comparison after another, until each knot of them is gone or is a single ring to ask the solver about.

use super::entries::Entries;
use super::facts::{Facts, Mark};
use super::formula::Formula;
use super::knots::{Arrow, Search, arrows_of, as_ring};
use super::{Checker, Kind};
use crate::Flicks;
use crate::graph::VariableDef;

/// In one layer. A tangle holds more loops than anyone would read.
const MOST_REPORTED: usize = 32;

impl Checker<'_> {
    pub(super) fn check_loops(&mut self) {
        let (layer, facts) = (self.layer, Facts::new(self.graph.variables.len()));
        self.solver.begin_pass();
        facts.budget.set(self.solver.allowance);
        // A Trigger that is set is spent by the first link that names it, and only closes others until then.
        let whens = layer.links.iter().zip(&self.whens).map(|(link, when)| match link.triggers.is_empty() {
            true => when.clone(),
            false => Formula::of_link(link, &|variable| {
                matches!(self.graph.variables[variable].1, VariableDef::Trigger { .. })
            }),
        });
        let whens: Vec<_> = whens.collect();
        let Some(entries) = self.entries(&whens, &facts) else { return };
        let mut search = Search::new(&entries, facts, layer.links.len());
        // Any-state links tie all states into one knot, so each gets a search of its own, which stays near its target.
        let mut from_any: Vec<_> = (0..layer.links.len()).filter(|link| layer.links[*link].is_from_any).collect();
        from_any.sort_by_key(|link| layer.links[*link].scope);
        for link in from_any {
            if search.facts.force(&whens[link], true, false) {
                let targets = entries.nodes_of(layer.states[layer.links[link].to].entry).collect();
                self.find_loops(&mut search, targets, Some(link));
            }
            search.facts.undo(Mark::default());
            search.is_done[link] = true;
        }
        let is_complete = search.facts.budget.replace(self.solver.allowance) >= 0;
        self.find_loops(&mut search, (0..entries.edges.len()).collect(), None);
        if !is_complete || !search.facts.spend(0) {
            self.find_short_loops(&mut search);
        }
    }

    /// For a tangle that was too much work: loops of one or two links are the usual mistake, and are cheap to try.
    fn find_short_loops(&mut self, search: &mut Search) {
        let entries = search.entries;
        self.solver.begin_pass();
        for out in (0..entries.edges.len()).flat_map(|node| arrows_of(entries, node)).filter(|out| out.edge.is_own) {
            let Some(to) = out.to else { continue };
            if !self.solver.spend(entries.edges[to].len()) {
                return;
            }
            for back in arrows_of(entries, to).filter(|back| back.to == Some(out.from)) {
                let mut ring = vec![out, back];
                ring.sort_by_key(|arrow| entries.state(arrow.from));
                ring.dedup_by_key(|arrow| arrow.from);
                self.report_ring(search, &ring);
            }
        }
    }

    /// Among `nodes` and what they lead to. With `through`, only those that take that link.
    fn find_loops(&mut self, search: &mut Search, nodes: Vec<usize>, through: Option<usize>) {
        search.seen.clear();
        let mut waiting = vec![(search.facts.mark(), None, search.spread(nodes))];
        while let Some((mark, assumed, arrows)) = waiting.pop() {
            search.facts.undo(mark);
            assumed.into_iter().for_each(|order| search.facts.assume(order));
            let mut open = Vec::with_capacity(arrows.len());
            for own in arrows.chunk_by(|one, other| one.from == other.from) {
                search.keep_open(own.iter().copied(), &mut open);
            }
            let is_wanted = |arrow: &Arrow| arrow.to.is_some() && through.is_none_or(|link| link == arrow.edge.link);
            for knot in search.knots(&open).into_iter().filter(|knot| knot.iter().any(is_wanted)) {
                if search.reported.len() == MOST_REPORTED || !search.facts.spend(0) {
                    return;
                }
                if let Some(ring) = as_ring(&knot, search.entries) {
                    if search.is_new(&ring, &[]) {
                        self.report_ring(search, &ring);
                    }
                } else if let Some(order) = search.split(&knot) {
                    let mark = search.facts.mark();
                    waiting.extend([(mark, Some(!order), knot.clone()), (mark, Some(order), knot)]);
                }
            }
        }
    }

    /// Whether a state that plays from its start lasts until the arrow's exit point.
    fn can_begin_with(&mut self, entries: &Entries, arrow: &Arrow) -> bool {
        let Some(rivals) = self.rivals(entries.state(arrow.from)) else { return false };
        let deadline = self.deadline_from(&rivals, Flicks::ZERO);
        let is_in_time = |rival| deadline.as_ref().is_none_or(|deadline| !deadline.comes_before(rival));
        rivals.list.iter().any(|rival| rival.index == arrow.edge.link && is_in_time(rival))
    }

    /// If there are values for which each of its links is the first that is open.
    fn report_ring(&mut self, search: &mut Search, ring: &[Arrow]) {
        let (layer, entries) = (self.layer, search.entries);
        let links = || ring.iter().map(|arrow| arrow.edge.link);
        // The link that is written last is the likeliest to have closed the loop.
        let Some(last) = links().max_by_key(|link| (!layer.links[*link].is_from_any, &layer.links[*link].origin))
        else {
            return;
        };
        if search.reported.len() == MOST_REPORTED || search.reported.contains(&last) {
            return;
        }
        let earlier = ring.iter().flat_map(|arrow| {
            entries.edges[arrow.from].iter().take_while(|edge| edge.link != arrow.edge.link).map(|edge| !&edge.wins)
        });
        let goals: Vec<_> = ring.iter().map(|arrow| arrow.edge.wins.clone()).chain(earlier).collect();
        search.facts.spend(goals.len());
        self.solver.spend(goals.len());
        let Some(example) = self.solver.example(&goals) else { return };
        if ring.iter().all(|arrow| entries.has_offset(arrow.from) && !self.can_begin_with(entries, arrow)) {
            return;
        }
        let describe = |arrow: &Arrow| {
            let (link, from) = (&layer.links[arrow.edge.link], &layer.states[entries.state(arrow.from)]);
            format!(
                "{} → {}{}",
                from.name,
                layer.states[link.to].name,
                if link.is_from_any { " (any state)" } else { "" }
            )
        };
        let message = format!(
            "{} would go round for ever without time passing{}; \
             give one link an `at` or a Trigger, or make the conditions exclude each other",
            ring.iter().map(describe).collect::<Vec<_>>().join(", "),
            self.in_words(&example, links())
        );
        self.report(Kind::EndlessLoop, &layer.links[last].origin, message);
        search.is_done[last] = true;
        search.reported.push(last);
    }
}
