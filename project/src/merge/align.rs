//! Finding which items of the three versions are the same item.

use super::version::Item;
use super::{BASE, OURS, THEIRS};
use crate::Node;
use crate::text::pair_up;
use myrio_runtime::Step;
use similar::{Algorithm, DiffOp, capture_diff_slices_deadline};
use std::time::{Duration, Instant};

/// One item's position in each version that has it.
pub(super) type Row = [Option<usize>; 3];

/// Past its time it gives a coarser answer, which is still a true one.
pub(super) fn differences<T: Ord + std::hash::Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices_deadline(Algorithm::Patience, old, new, Some(Instant::now() + Duration::from_secs(5)))
}

/// How a place names an item of a list. `index` is its position in the base, if it is there.
pub(super) fn step_to(list: &str, item: &Node, index: usize) -> Step {
    let label = match list {
        "components" => item.name(),
        _ => item.text_at("id").or(item.text_at("name")).filter(|label| !label.is_empty()),
    };
    label.map_or(Step::Index(index), Step::from)
}

/// What an item keeps through any edit. With another key, it is another item.
fn fixed_key(list: &str, item: &Item) -> Option<String> {
    let node = item.value.node;
    let key = match list {
        _ if item.key.is_some() => item.key,
        "components" => node.name(),
        "entities" => node.text_at("id"),
        "remove" | "from" => node.text(),
        _ => None,
    };
    key.map(ToString::to_string)
}

fn fields(node: &Node, keys: &[&str]) -> String {
    format!("{:?} {:?}", node.name(), keys.iter().map(|key| node.get(key)).collect::<Vec<_>>())
}

fn label(node: &Node) -> Option<&'static str> {
    ["id", "name"].into_iter().find(|key| node.get(key).is_some_and(|label| *label != "".into()))
}

/// What two items of one list should not share: a state's name, a link's ends and condition, a key's time.
fn identity(list: &str, node: &Node) -> Option<String> {
    match (list, label(node)) {
        ("links", _) => Some(fields(node, &["from", "to", "when", "at"])),
        ("tracks", _) => Some(fields(node, &["entity", "field"])),
        ("keys", _) => node.items().first().map(Node::to_string),
        (_, label) => Some(fields(node, &[label?])),
    }
}

/// How much they share, or 0 if `new` cannot be an edit of `old`.
fn likeness(list: &str, old: &Node, new: &Node) -> usize {
    let shares = |key: &str| old.get(key) == new.get(key);
    let shared = old.entries().iter().filter(|(key, _)| shares(key)).count()
        + old.items().iter().zip(new.items()).filter(|(one, other)| one == other).count();
    let is_plausible = match list {
        "links" => shares("from") || shares("to"),
        // A renamed state keeps most of what it had, and one made in the place of another does not.
        "states" | "layers" => 2 * shared >= old.entries().len().max(new.entries().len()),
        _ => true,
    };
    // A title says more of which item it is than any count of numbers.
    let texts = old.entries().iter().filter(|(key, value)| value.text().is_some() && shares(key)).count();
    if is_plausible && old.name() == new.name() { shared + texts * old.entries().len() } else { 0 }
}

/// The pairs, in order, whose scores add up to the most. One that an item left over would suit as well is a guess,
/// and is left out, since an edit to the wrong item is worse than a conflict.
fn best_pairs(old: usize, new: usize, score: impl Fn(usize, usize) -> usize) -> Vec<(usize, usize)> {
    const MOST_COMPARED: usize = 1 << 20;
    if old.saturating_mul(new) > MOST_COMPARED {
        return (0..if old == new { old } else { 0 }).filter(|at| score(*at, *at) > 0).map(|at| (at, at)).collect();
    }
    let mut best = vec![vec![0; new + 1]; old + 1];
    for (from, to) in (0..old).rev().flat_map(|from| (0..new).rev().map(move |to| (from, to))) {
        best[from][to] = (best[from + 1][to + 1] + score(from, to)).max(best[from + 1][to]).max(best[from][to + 1]);
    }
    let (mut pairs, mut from, mut to) = (Vec::new(), 0, 0);
    while from < old && to < new {
        let gain = score(from, to);
        if gain > 0 && best[from][to] == best[from + 1][to + 1] + gain {
            pairs.push((from, to));
            (from, to) = (from + 1, to + 1);
        } else if best[from][to] == best[from + 1][to] {
            from += 1;
        } else {
            to += 1;
        }
    }
    let left_over = |count, end: fn(&(usize, usize)) -> usize| -> Vec<_> {
        (0..count).filter(|item| pairs.binary_search_by_key(item, end).is_err()).collect()
    };
    let (gone, come) = (left_over(old, |pair| pair.0), left_over(new, |pair| pair.1));
    pairs.retain(|&(from, to)| {
        let mut rivals = gone.iter().map(|other| score(*other, to)).chain(come.iter().map(|other| score(from, *other)));
        rivals.all(|rival| rival < score(from, to))
    });
    pairs
}

/// What became of the base's items on one side.
struct Pairing {
    /// By position in the base.
    successors: Vec<Option<usize>>,
    is_old: Vec<bool>,
    /// An item that is gone, and an unlike one that stands where it stood.
    replaced: Vec<(usize, usize)>,
}

impl Pairing {
    fn of(list: &str, old: &[Item], new: &[Item], is_keyed: bool) -> Self {
        let mut pairing =
            Self { successors: vec![None; old.len()], is_old: vec![false; new.len()], replaced: Vec::new() };
        if is_keyed {
            pairing.by_key(old, new, |item| fixed_key(list, item));
            return pairing;
        }
        let printed = |items: &[Item]| items.iter().map(|item| item.value.node.to_string()).collect::<Vec<_>>();
        let changes = differences(&printed(old), &printed(new));
        for change in changes.iter().filter(|change| matches!(change, DiffOp::Equal { .. })) {
            change.old_range().zip(change.new_range()).for_each(|pair| pairing.join(pair));
        }
        pairing.by_key(old, new, |item| Some(item.value.node.to_string()));
        pairing.by_key(old, new, |item| identity(list, item.value.node));
        pairing.by_key(old, new, |item| (list == "links").then(|| fields(item.value.node, &["from", "to"])));
        for change in changes.iter().filter(|change| matches!(change, DiffOp::Replace { .. })) {
            let (gone, come) = pairing.unpaired(change.old_range(), change.new_range());
            let score = |from: usize, to: usize| likeness(list, old[gone[from]].value.node, new[come[to]].value.node);
            for (from, to) in best_pairs(gone.len(), come.len(), score) {
                pairing.join((gone[from], come[to]));
            }
            let (gone, come) = pairing.unpaired(change.old_range(), change.new_range());
            pairing
                .replaced
                .extend(gone.into_iter().zip(come).filter(|_| !matches!(list, "states" | "layers" | "links")));
        }
        pairing
    }

    fn join(&mut self, (old, new): (usize, usize)) {
        (self.successors[old], self.is_old[new]) = (Some(new), true);
    }

    fn unpaired(&self, old: std::ops::Range<usize>, new: std::ops::Range<usize>) -> (Vec<usize>, Vec<usize>) {
        (old.filter(|at| self.successors[*at].is_none()).collect(), new.filter(|at| !self.is_old[*at]).collect())
    }

    fn by_key(&mut self, old: &[Item], new: &[Item], key_of: impl Fn(&Item) -> Option<String>) {
        let (gone, come) = self.unpaired(0..old.len(), 0..new.len());
        let keys =
            |items: &[Item], positions: &[usize]| positions.iter().map(|at| key_of(&items[*at])).collect::<Vec<_>>();
        for (to, from) in pair_up(&keys(old, &gone), &keys(new, &come), &[&Clone::clone], false).into_iter().enumerate()
        {
            from.into_iter().for_each(|from| self.join((gone[from], come[to])));
        }
    }

    /// Each new item's position, and that of the last old one before it in the base.
    fn additions(&self) -> Vec<(usize, Option<usize>)> {
        let mut origins = vec![None; self.is_old.len()];
        self.successors.iter().enumerate().for_each(|(old, new)| new.iter().for_each(|new| origins[*new] = Some(old)));
        let mut after = None;
        let added = origins.into_iter().enumerate().filter_map(|(position, origin)| {
            after = origin.or(after);
            origin.is_none().then_some((position, after))
        });
        added.collect()
    }
}

/// The base's items in order, then what the sides added. `list` is the key that the items are under.
pub(super) fn rows(list: &str, items: [&[Item]; 3]) -> Vec<Row> {
    let is_keyed = items.iter().copied().flatten().all(|item| fixed_key(list, item).is_some());
    let mut sides = [OURS, THEIRS].map(|side| Pairing::of(list, items[BASE], items[side], is_keyed));
    // If both sides did away with an item, what stands in its place is an edit of it, or both edits would be kept.
    let is_gone: Vec<_> =
        (0..items[BASE].len()).map(|at| sides.iter().all(|side| side.successors[at].is_none())).collect();
    for side in &mut sides {
        std::mem::take(&mut side.replaced)
            .into_iter()
            .filter(|(old, _)| is_gone[*old])
            .for_each(|pair| side.join(pair));
    }
    let [ours, theirs] = &sides;
    let mut rows: Vec<Row> =
        (0..items[BASE].len()).map(|at| [Some(at), ours.successors[at], theirs.successors[at]]).collect();
    let (ours, theirs) = (ours.additions(), theirs.additions());
    let keys = |side: usize, added: &[(usize, Option<usize>)]| -> Vec<_> {
        let key = |(position, after): &(usize, Option<usize>)| {
            let item = &items[side][*position];
            let node = item.value.node;
            fixed_key(list, item).or_else(|| identity(list, node)).or_else(|| Some(format!("{after:?} {node}")))
        };
        added.iter().map(key).collect()
    };
    let first_added = rows.len();
    rows.extend(ours.iter().map(|(position, _)| [None, Some(*position), None]));
    for ((position, _), twin) in
        theirs.iter().zip(pair_up(&keys(OURS, &ours), &keys(THEIRS, &theirs), &[&Clone::clone], false))
    {
        match twin {
            Some(twin) => rows[first_added + twin][THEIRS] = Some(*position),
            None => rows.push([None, None, Some(*position)]),
        }
    }
    rows
}
