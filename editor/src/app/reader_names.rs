//! Names for screen readers, for the controls that are not given one where they are drawn.

use super::words::tr;
use egui::accesskit::{Action, Node, NodeId, Role};
use egui::{Context, FullOutput, Response, Ui};
use std::collections::HashMap;

const THICKEST_DIVIDER: f64 = 12.0;

/// Each control in `ui` that has no name takes that of `label`.
pub fn label_contents(ui: &Ui, label: &Response) {
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
        node.set_role(Role::Group);
        node.push_labelled_by(label.id.accesskit_id());
    });
}

/// Completes each frame's AccessKit tree. There is one only while a screen reader is listening.
pub struct ReaderNames;

impl egui::Plugin for ReaderNames {
    fn debug_name(&self) -> &'static str {
        "reader names"
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let Some(update) = &mut output.platform_output.accesskit_update else { return };
        let mut tree: Tree = update.nodes.iter_mut().map(|(id, node)| (*id, node)).collect();
        let groups: Vec<_> = tree.iter().filter_map(|(id, node)| Some((*id, label_of_group(node)?))).collect();
        groups.into_iter().for_each(|(group, label)| name_members(&mut tree, group, label));
        for layer in context.memory(|memory| memory.layer_ids().collect::<Vec<_>>()) {
            // egui gives an area's background this id.
            let background = tree.get_mut(&layer.id.with("move").accesskit_id()).filter(|node| needs_name(node));
            background.into_iter().for_each(|node| node.set_label(tr("Popup")));
        }
        for node in tree.into_values().filter(|node| needs_name(node)) {
            own_name(node).into_iter().for_each(|name| node.set_label(name));
        }
    }
}

type Tree<'a> = HashMap<NodeId, &'a mut Node>;

fn label_of_group(node: &Node) -> Option<NodeId> {
    node.labelled_by().first().copied().filter(|_| node.role() == Role::Group)
}

fn needs_name(node: &Node) -> bool {
    let is_control = node.supports_action(Action::Focus) || node.supports_action(Action::Click);
    is_control && node.role() != Role::Label && node.label().is_none_or(str::is_empty)
}

/// In the order drawn. An inner group keeps its own.
fn unnamed_in(tree: &Tree, parent: NodeId) -> Vec<NodeId> {
    let children = tree[&parent].children().iter().filter_map(|id| Some((*id, tree.get(id)?)));
    let children = children.filter(|(_, node)| label_of_group(node).is_none());
    children.flat_map(|(id, node)| needs_name(node).then_some(id).into_iter().chain(unnamed_in(tree, id))).collect()
}

/// Two or three numbers side by side are a vector's axes. Others of one kind are numbered.
fn name_members(tree: &mut Tree, group: NodeId, label: NodeId) {
    let Some(name) = tree.get(&label).and_then(|node| node.label().or(node.value())).map(String::from) else { return };
    let look = |id| (id, tree[&id].role(), tree[&id].bounds().unwrap_or_default().y0);
    let members: Vec<_> = unnamed_in(tree, group).into_iter().map(look).collect();
    for &(id, role, top) in &members {
        let alike: Vec<_> = members.iter().filter(|(_, other, _)| *other == role).collect();
        let place = alike.iter().take_while(|(other, ..)| *other != id).count();
        let is_vector = role == Role::SpinButton && alike.iter().all(|(.., other)| (other - top).abs() < 8.0);
        let name = match alike.len() {
            1 => name.clone(),
            2 | 3 if is_vector => format!("{name} {}", ['X', 'Y', 'Z'][place]),
            _ => format!("{name} {}", place + 1),
        };
        tree.entry(id).and_modify(|node| {
            node.set_label(name);
            node.push_labelled_by(label);
        });
    }
}

/// For what egui and the dock draw themselves.
fn own_name(node: &Node) -> Option<String> {
    let is_thin = node.bounds().is_some_and(|rect| rect.width().min(rect.height()) <= THICKEST_DIVIDER);
    match node.role() {
        Role::ScrollBar => Some(tr("Scroll bar")),
        Role::Splitter | Role::Unknown if is_thin => Some(tr("Divider")),
        _ => node.placeholder(),
    }
    .map(String::from)
}
