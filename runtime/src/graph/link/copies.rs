//! How much one use of a sub-graph file copies. A limit on states is not enough, since one state can hold any amount.

use crate::graph::{GraphDef, LinkDef, MachineDef, MotionDef, StateDef, SubGraph};

/// Leaves out the files that it uses in turn.
pub(super) fn parts_of(graph: &GraphDef) -> usize {
    let variables = graph.variables.iter().map(|(name, _)| of_text(name));
    variables.chain(graph.layers.iter().map(|layer| of_machine(&layer.machine))).sum()
}

/// A long name or condition counts as several parts.
fn of_text(text: &str) -> usize {
    1 + text.len() / 16
}

fn of_machine(machine: &MachineDef) -> usize {
    machine.states.iter().map(of_state).chain(machine.links.iter().map(of_link)).sum()
}

fn of_state(state: &StateDef) -> usize {
    let inside = if let Some(SubGraph::Inline(machine)) = &state.sub_graph { of_machine(machine) } else { 0 };
    of_text(&state.name) + of_motion(state.motion.as_ref()) + state.on_enter.len() + state.on_exit.len() + inside
}

fn of_motion(motion: Option<&MotionDef>) -> usize {
    match motion {
        Some(MotionDef::Mix(_, parts)) => parts.iter().map(|part| 1 + of_motion(part.motion.as_ref())).sum(),
        _ => 0,
    }
}

fn of_link(link: &LinkDef) -> usize {
    of_text(&link.when) + link.from.len().saturating_sub(1)
}
