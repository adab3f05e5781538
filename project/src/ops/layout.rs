//! Where a graph's boxes go. Those that the file does not place are laid out in columns, by how many links
//! they are from the start.

use crate::Node;
use glam::DVec2;
use myrio_runtime::graph::ANY_STATE;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

const SPACING: DVec2 = DVec2::new(260.0, 100.0);

/// The centres of the boxes, with y down.
pub struct GraphLayout {
    pub any: DVec2,
    pub states: Vec<DVec2>,
}

fn written(node: &Node, key: &str) -> Option<DVec2> {
    if let [Node::Number(x), Node::Number(y)] = node.items_at(key) { Some(DVec2::new(*x, *y)) } else { None }
}

pub fn graph_layout(layer: &Node) -> GraphLayout {
    let states = layer.items_at("states");
    let index_of: FxHashMap<_, _> =
        states.iter().enumerate().filter_map(|(index, state)| Some((state.text_at("name")?, index))).collect();
    let end = |link: &Node, key| index_of.get(link.text_at(key)?).copied();
    let (mut onward, mut from_any) = (vec![Vec::new(); states.len()], Vec::new());
    for link in layer.items_at("links") {
        match (end(link, "from"), end(link, "to")) {
            (Some(from), Some(to)) => onward[from].push(to),
            (None, Some(to)) if link.text_at("from").is_some_and(|from| &**from == ANY_STATE) => from_any.push(to),
            _ => {}
        }
    }
    let start =
        layer.text_at("start").and_then(|start| index_of.get(start).copied()).or((!states.is_empty()).then_some(0));
    let seeds = start
        .map(|start| (start, 0))
        .into_iter()
        .chain(from_any.into_iter().chain(0..states.len()).map(|state| (state, 1)));
    let (mut cells, mut rows_used) = (vec![None; states.len()], FxHashMap::<usize, usize>::default());
    for seed in seeds {
        let mut waiting = VecDeque::from([seed]);
        while let Some((state, column)) = waiting.pop_front() {
            if cells[state].is_none() {
                let row = rows_used.entry(column).or_default();
                cells[state] = Some(DVec2::new(column as f64, *row as f64) * SPACING);
                *row += 1;
                waiting.extend(onward[state].iter().map(|next| (*next, column + 1)));
            }
        }
    }
    let any_row = rows_used.get(&1).map_or(1, |rows| rows.saturating_sub(1).max(1));
    GraphLayout {
        any: written(layer, "any_position").unwrap_or(DVec2::new(0.0, any_row as f64) * SPACING),
        states: states
            .iter()
            .zip(cells)
            .map(|(state, cell)| written(state, "position").or(cell).unwrap_or_default())
            .collect(),
    }
}
