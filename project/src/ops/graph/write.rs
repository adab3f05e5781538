//! Definitions as nodes. Only what has changed is written, so the rest keeps its text, and defaults are left out.

use crate::Node;
use crate::read::{FADE_CURVES, LAYER_BLENDS, LAYER_FIELDS, LINK_FIELDS, MACHINE_FIELDS, ROOT_MOTIONS, STATE_FIELDS};
use glam::DVec2;
use myrio_runtime::graph::{
    FadeCurve, LayerDef, LinkDef, Mix, MixPart, MotionDef, Repeat, StateDef, SubGraph, VariableDef,
};
use myrio_runtime::{Action, FieldType, Name};

pub(super) fn point(position: DVec2) -> Node {
    Node::vector(&position.round().to_array())
}

/// A new field goes where `order` has it.
pub(in crate::ops) fn put(node: &mut Node, order: &[&str], key: &str, value: Option<Node>) {
    let rank = |key: &str| order.iter().chain(&MACHINE_FIELDS).position(|known| *known == key).unwrap_or(usize::MAX);
    match value {
        Some(value) if node.get(key).is_none() => {
            let entries = node.entries_mut();
            let index = entries.iter().take_while(|(known, _)| rank(known) < rank(key)).count();
            entries.insert(index, (key.into(), value));
        }
        value => node.set(key, value),
    }
}

/// Writes each `field => how to write it` that differs between two definitions.
macro_rules! write_changes {
    ($node:expr, $order:expr, $old:expr, $new:expr, $default:expr, { $($field:ident => $write:expr),* $(,)? }) => {{
        let default = $default;
        $(if $old.$field != $new.$field {
            put($node, &$order, stringify!($field), ($new.$field != default.$field).then_some(&$new.$field).map($write));
        })*
    }};
}

fn plain<T: Copy + Into<Node>>(value: &T) -> Node {
    (*value).into()
}

fn word<T: PartialEq>(words: &[(&str, T)], value: &T) -> Node {
    Node::Word(words.iter().find(|(_, known)| known == value).map_or("None", |(word, _)| word).into())
}

pub(in crate::ops) fn actions_node(actions: &[Action]) -> Node {
    Node::from_value(&actions.to_vec().to_value(), &Vec::<Action>::kind())
}

pub(super) fn motion_node(motion: &MotionDef) -> Node {
    let (mix, parts) = match motion {
        MotionDef::Clip(path) => return Node::call("Clip", path),
        MotionDef::Mix(mix, parts) => (mix, parts),
    };
    let named = |name: &Name| (!name.is_empty()).then(|| name.into());
    let part = |part: &MixPart| {
        let (mut node, weight) = (Node::record(None, []), (part.weight != 1.0).then(|| part.weight.into()));
        match mix {
            Mix::Blend1d { .. } => node.set("at", Some(part.at.x.into())),
            Mix::Blend2d { .. } => node.set("at", Some(Node::vector(&part.at.to_array()))),
            Mix::Direct | Mix::Random => node.set("weight", weight),
        }
        node.set("weight_by", named(&part.weight_by).filter(|_| *mix == Mix::Direct));
        node.set("motion", part.motion.as_ref().map(motion_node));
        node
    };
    let mut node = Node::record(Some(mix.label()), []);
    match mix {
        Mix::Blend1d { by } => node.set("by", named(by)),
        Mix::Blend2d { x, y } => [("x", x), ("y", y)].into_iter().for_each(|(key, name)| node.set(key, named(name))),
        Mix::Direct | Mix::Random => {}
    }
    node.set("motions", Some(Node::List(parts.iter().map(part).collect())));
    node
}

/// All but its name, and the states of an inline sub-graph.
pub(super) fn write_state(node: &mut Node, old: &StateDef, new: &StateDef) {
    write_changes!(node, STATE_FIELDS, old, new, StateDef::default(), {
        motion => |motion| motion.as_ref().map_or(Node::Word("None".into()), motion_node),
        speed => plain,
        speed_by => Node::from,
        repeat => |repeat| match repeat {
            Repeat::Forever => Node::Word("Forever".into()),
            Repeat::Times(times) => Node::call("Times", f64::from(*times)),
        },
        root_motion => |root_motion| word(&ROOT_MOTIONS, root_motion),
        by_code => plain,
        on_enter => |actions| actions_node(actions),
        on_exit => |actions| actions_node(actions),
    });
    if old.sub_graph != new.sub_graph {
        let file = if let Some(SubGraph::File(path)) = &new.sub_graph { Some(path.into()) } else { None };
        put(node, &STATE_FIELDS, "graph", file);
        match new.sub_graph {
            Some(SubGraph::Inline(_)) => _ = node.list_mut("states"),
            _ => MACHINE_FIELDS.into_iter().for_each(|key| node.set(key, None)),
        }
    }
}

pub(super) fn names_node(names: &[Name]) -> Node {
    if let [only] = names { only.into() } else { Node::List(names.iter().map(Node::from).collect()) }
}

pub(super) fn write_link(node: &mut Node, old: &LinkDef, new: &LinkDef) {
    write_changes!(node, LINK_FIELDS, old, new, LinkDef::default(), {
        from => |names| names_node(names),
        to => Node::from,
        when => |when| when.as_str().into(),
        at => |at| at.unwrap_or(1.0).into(),
        fade => plain,
        curve => |curve| match curve {
            FadeCurve::Bezier(handles) => Node::Tuple(Some("Bezier".into()), handles.iter().map(plain).collect()),
            named => word(&FADE_CURVES, named),
        },
        end_with_clip => plain,
        offset => plain,
        sync => plain,
        interruptible => plain,
    });
}

/// All but its states and links.
pub(super) fn write_layer(node: &mut Node, old: &LayerDef, new: &LayerDef) {
    write_changes!(node, LAYER_FIELDS, old, new, LayerDef::default(), {
        name => Node::from,
        weight => plain,
        weight_by => Node::from,
        blend => |blend| word(&LAYER_BLENDS, blend),
        mask => |mask| Node::Map(mask.iter().map(|(joint, weight)| (joint.clone(), plain(weight))).collect()),
    });
}

pub(super) fn variable_node(variable: VariableDef) -> Node {
    match variable {
        VariableDef::Number(number) => Node::call("Number", number),
        VariableDef::Boolean(flag) => Node::call("Boolean", flag),
        VariableDef::Trigger { buffer: VariableDef::DEFAULT_BUFFER } => Node::record(Some("Trigger"), []),
        VariableDef::Trigger { buffer } => Node::record(Some("Trigger"), [("buffer", buffer.into())]),
    }
}
