//! Edits that are sound apart and broken together: one side names what the other takes away, or each closes
//! half of a loop of parents.

use super::align::step_to;
use super::combine::Clashes;
use super::conflict::{Conflict, describe_place};
use super::version::Version;
use super::{BASE, OURS, THEIRS, VERSION_NAMES, undisputed};
use crate::{Document, FileKind, Node, read};
use myrio_runtime::{Bundle, Error, Fault, Name, Registry, Step, World, place};
use rustc_hash::{FxHashMap, FxHashSet};

/// What is inside a prefab belongs to that prefab's instance.
fn owner<'a>(versions: &'a [Version; 3], id: &str) -> Option<&'a Name> {
    let known = |id: &str| versions.iter().find_map(|version| Some(version.entities.get_key_value(id)?.0));
    known(id).or_else(|| known(id.split_once('/')?.0))
}

/// Each text that may be an id, with its place. Without the project's scripts, any field may hold one.
fn references(entity: &Node) -> Vec<(Vec<Step>, &Name)> {
    fn gather<'a>(node: &'a Node, place: &mut Vec<Step>, found: &mut Vec<(Vec<Step>, &'a Name)>) {
        found.extend(node.text().map(|text| (place.clone(), text)));
        let items = node.items().iter().map(|item| (item.name(), item));
        let entries = node.entries().iter().filter(|(key, _)| !matches!(&**key, "id" | "name" | "prefab" | "remove"));
        for (key, inner) in items.chain(entries.map(|(key, value)| (Some(key), value))) {
            let depth = place.len();
            place.extend(key.map(Step::from));
            gather(inner, place, found);
            place.truncate(depth);
        }
    }
    let mut found = Vec::new();
    gather(entity, &mut Vec::new(), &mut found);
    found
}

pub(super) fn of_entities(versions: &[Version; 3]) -> Clashes {
    let mut clashes = Clashes::default();
    find_dangling(versions, [OURS, THEIRS], &mut clashes);
    find_dangling(versions, [THEIRS, OURS], &mut clashes);
    find_overridden_removals(versions, [OURS, THEIRS], &mut clashes);
    find_overridden_removals(versions, [THEIRS, OURS], &mut clashes);
    find_loops(versions, &mut clashes);
    clashes
}

/// Finds what the `deleter` deletes and the `keeper` has come to need.
fn find_dangling(versions: &[Version; 3], [deleter, keeper]: [usize; 2], clashes: &mut Clashes) {
    let (base, kept) = (&versions[BASE].entities, &versions[keeper].entities);
    let is_deleted = |id: &Name| base.contains_key(id) && !versions[deleter].entities.contains_key(id);
    let mut waiting: Vec<_> = kept.iter().rev().filter(|(id, entity)| base.get(*id) != Some(entity)).collect();
    while let Some((id, entity)) = waiting.pop() {
        // One that the deleter has too is the deleter's to mend, but for what the keeper wrote in it.
        let old = base.get(id).filter(|_| !is_deleted(id));
        let old: FxHashSet<_> = old.into_iter().flat_map(|old| references(old)).collect();
        for (field, text) in references(entity).into_iter().filter(|reference| !old.contains(reference)) {
            let needed = owner(versions, text).filter(|needed| *needed != id && is_deleted(needed));
            let Some(needed) = needed.and_then(|needed| kept.get_key_value(needed)) else { continue };
            let user = describe_place(versions, &[place!["entities", id], field].concat());
            let reason =
                format!("{} deletes it, and {} needs it for {user}", VERSION_NAMES[deleter], VERSION_NAMES[keeper]);
            waiting.extend(clashes.add(place!["entities", needed.0], reason).then_some(needed));
        }
    }
}

/// Finds the components of instances that the `remover` takes away and the `keeper` sets fields of.
fn find_overridden_removals(versions: &[Version; 3], [remover, keeper]: [usize; 2], clashes: &mut Clashes) {
    for (id, entity) in versions[remover].entities.iter().filter(|(_, entity)| entity.get("prefab").is_some()) {
        let inner =
            entity.get("overrides").into_iter().flat_map(Node::entries).map(|(inner, _)| place!["overrides", inner]);
        for holder in [place![]].into_iter().chain(inner) {
            let within = |side: usize| versions[side].entities.get(id)?.at(&holder);
            let removed = |side| within(side).map_or(&[][..], |holder| holder.items_at("remove"));
            let is_new = |name: &&Node| !removed(BASE).contains(name) && !removed(keeper).contains(name);
            for name in removed(remover).iter().filter(is_new).filter_map(Node::text) {
                let component = |side| within(side)?.at(&place!["components", name]);
                if component(keeper).is_some() && component(keeper) != component(BASE) {
                    let reason = format!(
                        "{} removes {name}, and {} overrides it",
                        VERSION_NAMES[remover], VERSION_NAMES[keeper]
                    );
                    // Whichever of these is a single value on one side is what is in dispute.
                    for part in [place!["remove"], place!["components"], place!["components", name]] {
                        clashes.add([place!["entities", id], holder.clone(), part].concat(), reason.clone());
                    }
                }
            }
        }
    }
}

fn find_loops(versions: &[Version; 3], clashes: &mut Clashes) {
    let parents = |id: &Name| {
        let parent_in = |version: &Version| owner(versions, version.entities.get(id)?.text_at("parent")?);
        versions.each_ref().map(parent_in)
    };
    let merged_parent = |id: &Name| {
        let parents = parents(id);
        parents[undisputed(parents)?]
    };
    let is_moved = |id: &&Name| versions[OURS].entities.get(*id) != versions[THEIRS].entities.get(*id);
    let moved = versions[OURS].entities.keys().chain(versions[THEIRS].entities.keys()).filter(is_moved);
    // For each entity, the climb that first came by it.
    let mut climbs = FxHashMap::default();
    for (climb, start) in moved.enumerate() {
        let mut ancestry = std::iter::successors(Some(start), |id| merged_parent(id));
        let Some(met) = ancestry.find(|id| climbs.contains_key(id) || climbs.insert(*id, climb).is_some()) else {
            continue;
        };
        if climbs[met] != climb {
            continue;
        }
        let rest = std::iter::successors(merged_parent(met), |id| merged_parent(id)).take_while(|id| *id != met);
        let ring: Vec<_> = rest.chain([met]).collect();
        let is_one_sides_own = |side: usize| ring.iter().all(|id| parents(id)[side] == merged_parent(id));
        if !is_one_sides_own(OURS) && !is_one_sides_own(THEIRS) {
            for id in ring.into_iter().filter(|id| parents(id)[OURS] != parents(id)[THEIRS]) {
                clashes.add(place!["entities", id, "parent"], "with both sides' moves it would be under itself".into());
            }
        }
    }
}

/// The faults in a graph's own names, as the runtime finds them.
fn naming_faults(text: &str) -> Vec<Fault> {
    let path = Name::from("merged.graph.ron");
    let Ok(document) = Document::parse(&path, FileKind::Graph, text.as_bytes()) else { return Vec::new() };
    let assets = [(path.clone(), read::graph(&path, &document).0.into())].into();
    let Err(Error::Faults(mut faults)) = World::new(&Bundle { assets, ..Bundle::default() }, &Registry::new()) else {
        return Vec::new();
    };
    faults.retain(|fault| {
        matches!(fault.code, "unknown-state" | "unknown-variable" | "duplicate")
            || fault.place.last() == Some(&"when".into())
    });
    // A hint depends on what else there is.
    faults.iter_mut().for_each(|fault| fault.message.truncate(fault.message.find("; ").unwrap_or(usize::MAX)));
    faults
}

/// Adds a clash for each state and variable that only the `merged` graph misses. Returns the faults that are
/// new in it but have no such cause.
pub(super) fn of_graph(versions: &[Version; 3], merged: &str, clashes: &mut Clashes) -> Vec<Conflict> {
    if versions[OURS].root.get("layers").is_none() {
        return Vec::new();
    }
    let mut faults = naming_faults(merged);
    for side in [OURS, THEIRS].into_iter().filter(|_| !faults.is_empty()).collect::<Vec<_>>() {
        let known: FxHashSet<_> = naming_faults(versions[side].text).into_iter().map(|fault| fault.message).collect();
        faults.retain(|fault| !known.contains(&fault.message));
    }
    let declared = versions.each_ref().map(|version| declarations(&version.root));
    let mut unplaced = Vec::new();
    for fault in faults {
        let user = describe_place(versions, &fault.place);
        let words: Vec<_> = fault.message.split('"').skip(1).step_by(2).flat_map(|path| path.split('/')).collect();
        let is_taken_away =
            |entry: &&(Name, Vec<Step>)| declared[OURS].contains(entry) != declared[THEIRS].contains(entry);
        let causes: Vec<_> =
            declared[BASE].iter().filter(|(name, _)| words.contains(&&**name)).filter(is_taken_away).collect();
        for (_, place) in &causes {
            let reason = format!("one side renames or deletes it, and the other needs it for {user}");
            clashes.add([&place[..], &place!["name"]].concat(), reason.clone());
            clashes.add(place.clone(), reason);
        }
        let message = format!("with both sides' edits, {}", fault.message);
        unplaced.extend(causes.is_empty().then_some(Conflict { place: user, message }));
    }
    unplaced
}

/// A graph's variables and states, with their places.
fn declarations(graph: &Node) -> Vec<(Name, Vec<Step>)> {
    fn states(list: &str, owner: &Node, place: &[Step], found: &mut Vec<(Name, Vec<Step>)>) {
        for (index, item) in owner.items_at(list).iter().enumerate() {
            let place = [place, &[list.into(), step_to(list, item, index)]].concat();
            found.extend(item.text_at("name").filter(|_| list == "states").map(|name| (name.clone(), place.clone())));
            states("states", item, &place, found);
        }
    }
    let variables = graph.get("variables").into_iter().flat_map(Node::entries);
    let mut found = variables.map(|(name, _)| (name.clone(), place!["variables", name])).collect();
    states("layers", graph, &[], &mut found);
    found
}
