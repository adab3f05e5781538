//! Where a graph's boxes go. Those that the file does not place are laid out in columns, by how many links
//! they are from the start, and each as near as can be to the level of the state that leads to it.

use super::{first_of_path, write::point};
use crate::Node;
use glam::DVec2;
use myrio_runtime::Name;
use myrio_runtime::graph::ANY_STATE;
use rustc_hash::FxHashMap;

const SPACING: DVec2 = DVec2::new(300.0, 100.0);

/// A note behind the boxes.
#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    /// What it says.
    pub text: Name,
    /// Of its top left corner.
    pub position: DVec2,
    /// Its width and height.
    pub size: DVec2,
}

/// The centres of the boxes, with y down.
#[derive(Clone, Default)]
pub struct GraphLayout {
    /// The box that stands for any state.
    pub any: DVec2,
    /// In file order.
    pub states: Vec<DVec2>,
    /// In file order.
    pub comments: Vec<Comment>,
}

impl Comment {
    /// Of one whose file gives no size.
    pub const USUAL_SIZE: DVec2 = DVec2::new(260.0, 120.0);

    pub(super) fn to_node(&self) -> Node {
        Node::record(
            None,
            [("text", (&self.text).into()), ("position", point(self.position)), ("size", point(self.size))],
        )
    }
}

fn written(node: &Node, key: &str) -> Option<DVec2> {
    if let [Node::Number(x), Node::Number(y)] = node.items_at(key) { Some(DVec2::new(*x, *y)) } else { None }
}

/// For each state the states that it leads to, and those that any state leads to.
fn successors(machine: &Node, index_of: &FxHashMap<&str, usize>) -> (Vec<Vec<usize>>, Vec<usize>) {
    let index = |name: &Node| index_of.get(first_of_path(name.text()?)).copied();
    let (mut onward, mut from_any) = (vec![Vec::new(); machine.items_at("states").len()], Vec::new());
    for link in machine.items_at("links") {
        let Some((from, to)) = link.get("from").zip(link.get("to").and_then(index)) else { continue };
        from_any.extend(from.text().filter(|from| &***from == ANY_STATE).map(|_| to));
        from.items().iter().chain([from]).filter_map(index).for_each(|from| onward[from].push(to));
    }
    (onward, from_any)
}

/// Whatever the file says.
pub(super) fn arranged(machine: &Node) -> GraphLayout {
    let states = machine.items_at("states");
    let names = states.iter().enumerate().filter_map(|(index, state)| Some((&**state.text_at("name")?, index)));
    let index_of: FxHashMap<_, _> = names.collect();
    let (onward, from_any) = successors(machine, &index_of);
    let start = machine.text_at("start").and_then(|start| index_of.get(first_of_path(start)).copied());
    let (mut cells, mut bottom) = (vec![None::<DVec2>; states.len()], 0.0);
    // Each band of rows holds what can be reached from its seeds, and has not been placed above.
    let mut place_band = |seeds: &[usize], first_column: f64| {
        let top = bottom;
        let (mut column, mut x): (Vec<_>, _) = (seeds.iter().map(|seed| (*seed, top)).collect(), first_column);
        while !column.is_empty() {
            let (mut next, mut free_row) = (Vec::new(), top);
            for (state, wanted_row) in column {
                if cells[state].is_none() {
                    let row = f64::max(wanted_row, free_row);
                    (cells[state], free_row, bottom) =
                        (Some(DVec2::new(x, row)), row + 1.0, f64::max(bottom, row + 1.0));
                    next.extend(onward[state].iter().map(|onward| (*onward, row)));
                }
            }
            (column, x) = (next, x + 1.0);
        }
        (top, bottom)
    };
    place_band(&Vec::from_iter(start.or((!states.is_empty()).then_some(0))), 0.0);
    let (top, bottom) = place_band(&from_any, 1.0);
    let any = DVec2::new(0.0, if bottom > top { (top + bottom - 1.0) / 2.0 } else { -1.0 });
    (0..states.len()).for_each(|state| _ = place_band(&[state], 0.0));
    let comment = |node: &Node| Comment {
        text: node.text_at("text").cloned().unwrap_or_default(),
        position: written(node, "position").unwrap_or_default(),
        size: written(node, "size").unwrap_or(Comment::USUAL_SIZE),
    };
    GraphLayout {
        any: any * SPACING,
        states: cells.into_iter().map(|cell| cell.unwrap_or_default() * SPACING).collect(),
        comments: machine.items_at("comments").iter().map(comment).collect(),
    }
}

/// `machine` is a layer, or a state with an inline sub-graph.
pub fn graph_layout(machine: &Node) -> GraphLayout {
    let mut layout = arranged(machine);
    layout.any = written(machine, "any_position").unwrap_or(layout.any);
    for (position, state) in layout.states.iter_mut().zip(machine.items_at("states")) {
        *position = written(state, "position").unwrap_or(*position);
    }
    layout
}
