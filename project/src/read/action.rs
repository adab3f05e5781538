use super::cursor::Cursor;
use crate::Node;
use myrio_runtime::{Action, FieldType};

/// They are read through the same table as a Detector's. One that cannot be read takes the rest of the list with
/// it, because faults point at actions by index.
pub(super) fn actions(cursor: &Cursor) -> Option<Vec<Action>> {
    let Node::List(items) = cursor.node else { return cursor.expected("a list of actions [..]") };
    let kind = Action::kind();
    let action = |cursor: &Cursor| {
        let value = cursor.node.to_value();
        kind.unknown_members(&value).into_iter().for_each(|refusal| cursor.warn(refusal.code, refusal.message));
        Action::from_value(kind.conform(value).map_err(|refusal| cursor.refuse(refusal.code, refusal.message)).ok()?)
    };
    Some((0..items.len()).map_while(|index| cursor.item(index, action)).collect())
}
