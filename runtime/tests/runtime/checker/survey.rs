//! Playing a random graph in every way that matters, to see which links it takes.

use super::random::*;
use super::*;
use myrio_runtime::graph::{FadeCurve, GraphDef};
use myrio_runtime::{EventKind, Flicks, Name, Note, Step, place};

/// The links of the layer, which are numbered before those of `G`.
const OUTER_LINKS: usize = 5;

/// Writes each link's number into its fade, where a timeline shows it. Returns the links by number.
pub fn tag_links(graph: &mut GraphDef) -> Vec<LinkDef> {
    let MachineDef { states, links, .. } = &mut graph.layers[0].machine;
    let Some(SubGraph::Inline(inner)) = &mut states[2].sub_graph else { unreachable!() };
    let tag = |(number, link): (usize, &mut LinkDef)| {
        (link.fade, link.curve) = (link.fade.max(0.25), FadeCurve::Bezier([number as f64 / 8.0, 0.0, 1.0, 1.0]));
        link.clone()
    };
    links.iter_mut().chain(&mut inner.links).enumerate().map(tag).collect()
}

pub fn link_place(number: usize) -> Vec<Step> {
    match number.checked_sub(OUTER_LINKS) {
        None => place!["layers", 0, "links", number],
        Some(row) => place!["layers", 0, "states", 2, "links", row],
    }
}

pub fn state_place(name: &str) -> Vec<Step> {
    let rows = name.split('/').map(|own| ["A", "B", "G", "C", "D"].iter().position(|known| *known == own).unwrap() % 3);
    [place!["layers", 0]].into_iter().chain(rows.map(|row| place!["states", row])).flatten().collect()
}

/// One way in which a state was left.
pub struct Move {
    pub from: &'static str,
    pub link: usize,
    pub to: Name,
    /// Whether the target has a motion.
    pub shows: bool,
    /// Whether the target was left at that same instant.
    pub is_brief: bool,
    /// The links that were taken after it, while the variables stayed as they were.
    pub later: Vec<usize>,
}

/// The links that have been taken since the last call, with when and to where.
fn links_taken(world: &mut World) -> Vec<(usize, Flicks, Name)> {
    let taken = world.take_notes().into_iter().filter_map(|(time, _, note)| match note {
        Note::Entered { state, fade: Some(fade), .. } => match fade.curve {
            FadeCurve::Bezier([tag, ..]) => Some(((tag * 8.0) as usize, time, state)),
            _ => None,
        },
        _ => None,
    });
    taken.collect()
}

fn advance(world: &mut World, duration: Flicks) -> Option<()> {
    world.advance(duration).iter().all(|event| event.kind != EventKind::Error).then_some(())
}

/// Enters each state, and tries all values at each quarter second for as long as some keep it there.
/// `None` if play meets a loop, since links that rest after one can sleep through an exit point.
pub fn survey(bundle: &Bundle) -> Option<Vec<Move>> {
    let (mut world, mut moves) = (bundle.world(), Vec::new());
    let (_, graph) = world.assets().load::<GraphDef>("graph").unwrap();
    let showing: Vec<_> =
        graph.all_states().filter(|(_, state)| state.motion.is_some()).map(|(name, _)| name).collect();
    advance(&mut world, Flicks(1))?;
    let begun = world.save();
    for from in STATES {
        world.restore(&begun).unwrap();
        world.cross_fade(world.the("hero"), from, 0.0).unwrap();
        let mut saved = Some(world.save());
        for wait in [0.0, 0.25, 0.25, 0.25, 0.25].map(seconds) {
            let Some(before) = saved.take() else { break };
            for values in Values::all() {
                world.restore(&before).unwrap();
                world.take_notes();
                let time = world.time() + wait;
                values.apply(&mut world, time);
                advance(&mut world, wait)?;
                let mut taken = links_taken(&mut world);
                let Some((link, time, to)) = taken.first().cloned() else {
                    saved.get_or_insert_with(|| world.save());
                    continue;
                };
                advance(&mut world, seconds(2.0))?;
                taken.extend(links_taken(&mut world));
                let (is_brief, shows) = (taken.get(1).is_some_and(|next| next.1 == time), showing.contains(&to));
                moves.push(Move {
                    from,
                    link,
                    to,
                    shows,
                    is_brief,
                    later: taken[1..].iter().map(|next| next.0).collect(),
                });
            }
        }
    }
    Some(moves)
}
