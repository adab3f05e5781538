//! Links, and for each state the order in which they are tried.

use super::states::Scope;
use super::{Linker, is_duration};
use crate::graph::condition::Condition;
use crate::graph::linked::{Layer, Link, LinkId, Origin};
use crate::graph::{Fade, LinkDef};
use crate::sort::SmallSort;
use crate::{Flicks, limits, part};

impl Layer {
    fn playing_states(&self, within: std::ops::Range<usize>) -> Vec<usize> {
        within.filter(|state| !self.states[*state].is_sub_graph()).collect()
    }

    /// Whether no link of the sub-graph leads on from `state`, which is inside it. Any-state links do not count.
    fn is_last_of(&self, group: usize, state: usize) -> bool {
        let firsts = self.states[state].links.iter().map(|run| &self.links[run.start]);
        firsts.filter(|link| !link.is_from_any).all(|link| link.scope.is_none_or(|scope| scope < group))
    }
}

impl Linker<'_> {
    /// Each state gets them in reverse, the one tried last first.
    pub(super) fn add_links(&mut self, layer: &mut Layer, scope: &Scope) {
        let (list, mut from_any) = (scope.origin.then("links"), Vec::new());
        let mut own = Vec::new();
        for (row, definition) in scope.definition.links.iter().enumerate() {
            let origin = list.then(row);
            let sources = if definition.is_from_any() {
                Some(Vec::new())
            } else {
                self.sources(layer, scope, definition, &origin)
            };
            match (sources, self.link(layer, scope, row, definition, origin)) {
                (Some(_), Some(link)) if link.is_from_any => from_any.push(link),
                (Some(sources), Some(link)) => own.push((sources, link)),
                _ => {}
            }
        }
        for (sources, link) in own.into_iter().rev() {
            self.add_own_link(layer, &sources, link);
        }
        let run = layer.links.len()..layer.links.len() + from_any.len();
        layer.links.extend(from_any);
        let within = scope.state.map_or(0..layer.states.len(), |group| layer.states[group].span.clone());
        for state in layer.playing_states(within).into_iter().filter(|_| !run.is_empty()) {
            layer.states[state].links.push(run.clone());
        }
    }

    /// From a sub-graph, a link with an `at` leaves only its last states. From a set, it never leaves its target.
    fn add_own_link(&mut self, layer: &mut Layer, sources: &[usize], link: Link) {
        if self.link_count > limits::LINKS_FROM_STATES {
            return;
        }
        let mut states = Vec::new();
        for &source in sources {
            let mut inside = layer.playing_states(layer.states[source].span.clone());
            inside.retain(|state| *state == source || link.at.is_none() || layer.is_last_of(source, *state));
            if inside.is_empty() && part::checks() {
                let name = &layer.states[source].name;
                let message = format!(
                    "with an `at`, this leaves the states of \"{name}\" that no link leads on from, and there are none; \
                     name one, as in \"{}\"",
                    layer.states[layer.states[source].span.end - 1].name
                );
                self.refuse("bad-value", &link.origin.then("from"), message);
            }
            states.extend(inside);
        }
        states.retain(|state| sources.len() == 1 || !layer.states[link.to].span.contains(state));
        states.small_sort();
        states.dedup();
        self.link_count += states.len();
        if self.link_count > limits::LINKS_FROM_STATES && part::checks() {
            let message = format!(
                "counted once for each state that they leave, there are at most {} links",
                limits::LINKS_FROM_STATES
            );
            return self.refuse("limit", &link.origin, message);
        }
        let index = layer.links.len();
        states.into_iter().for_each(|state| layer.states[state].links.push(index..index + 1));
        layer.links.push(link);
    }

    fn sources(&mut self, layer: &Layer, scope: &Scope, link: &LinkDef, origin: &Origin) -> Option<Vec<usize>> {
        let names = link.from.iter().map(|name| &**name).chain(link.from.is_empty().then_some(""));
        let found = names.map(|name| self.accept(self.find_state(layer, scope.state, name), || origin.then("from")));
        found.collect::<Vec<_>>().into_iter().collect()
    }

    fn link(&mut self, layer: &Layer, scope: &Scope, row: usize, link: &LinkDef, origin: Origin) -> Option<Link> {
        let to = self.accept(self.find_state(layer, scope.state, &link.to), || origin.then("to"));
        let when = (!link.when.trim().is_empty()).then(|| Condition::parse(&link.when, &self.graph.variables));
        let when = self.accept(when.transpose(), || origin.then("when"));
        let rules = [
            (
                link.at.is_none_or(|at| at > 0.0 && at <= 1.0),
                "at",
                "`at` is a fraction of the clip, above 0 and up to 1",
            ),
            (is_duration(link.fade), "fade", "a fade cannot be negative"),
            (link.curve.is_valid(), "curve", "each number of a Bezier curve goes from 0 to 1"),
            ((0.0..1.0).contains(&link.offset), "offset", "`offset` is a fraction of the clip, from 0 and below 1"),
            (!link.sync || link.offset == 0.0, "offset", "a link with `sync` takes its offset from the phase"),
        ];
        let broken = rules.into_iter().filter(|(holds, key, message)| !self.require(*holds, &origin, key, message));
        if part::checks() && broken.count() > 0 {
            return None;
        }
        let (when, triggers) = when?.unzip();
        let sub_graph = scope.state.map(|group| layer.states[group].name.clone()).unwrap_or_default();
        Some(Link {
            id: LinkId { layer: layer.index_in_file, sub_graph, row },
            origin,
            scope: scope.state,
            is_from_any: link.is_from_any(),
            to: to?,
            when,
            triggers: triggers.unwrap_or_default(),
            at: link.at.or(link.end_with_clip.then_some(1.0)),
            fade: Fade {
                length: Flicks::from_seconds(link.fade),
                curve: link.curve,
                interruptible: link.interruptible,
            },
            end_with_clip: link.end_with_clip,
            offset: link.offset,
            sync: link.sync,
        })
    }
}
