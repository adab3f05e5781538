//! The hierarchy as one list, parents first, in which all that is under an entity follows it.

use super::tree::Tree;
use crate::Entity;

const NONE: u32 = u32::MAX;

/// A set of small numbers.
#[derive(Default)]
pub(super) struct Marks {
    words: Vec<u64>,
    has_any: bool,
}

impl Marks {
    #[inline]
    pub fn set(&mut self, number: usize) {
        if self.words.len() <= number / 64 {
            // No world has such a slot, but a forged save may name one.
            if number > crate::limits::ENTITIES {
                return;
            }
            self.words.resize(number / 64 + 1, 0);
        }
        self.words[number / 64] |= 1 << (number % 64);
        self.has_any = true;
    }

    /// Empties it, in rising order.
    #[inline]
    fn drain(&mut self) -> impl Iterator<Item = usize> {
        let words = if std::mem::take(&mut self.has_any) { &mut self.words[..] } else { &mut [] };
        words.iter_mut().enumerate().flat_map(|(index, word)| {
            let rest = Some(std::mem::take(word)).filter(|word| *word != 0);
            let rests = std::iter::successors(rest, |rest| Some(rest & (rest - 1)).filter(|rest| *rest != 0));
            rests.map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}

#[derive(Clone, Copy)]
struct Place {
    entity: Entity,
    parent_slot: u32,
    /// The rank after the last of its descendants.
    end: u32,
}

#[derive(Default)]
pub(super) struct Ranking {
    /// By rank.
    places: Vec<Place>,
    /// By slot.
    ranks: Vec<u32>,
    marked_ranks: Marks,
    runs: Vec<std::ops::Range<usize>>,
    stack: Vec<Entity>,
    pub era: u64,
}

impl Ranking {
    #[inline]
    pub fn rank(&self, slot: usize) -> u32 {
        self.ranks.get(slot).copied().unwrap_or(NONE)
    }

    pub fn from(&self, rank: usize) -> impl ExactSizeIterator<Item = Entity> {
        self.places.iter().skip(rank).map(|place| place.entity)
    }

    pub fn follow(&mut self, tree: &Tree) {
        self.era = crate::journal::new_era();
        let Self { places, ranks, stack, .. } = self;
        places.clear();
        ranks.clear();
        ranks.resize(tree.slot_count(), NONE);
        for &root in tree.roots() {
            stack.push(root);
            while let Some((entity, node)) = stack.pop().and_then(|entity| Some((entity, tree.node(entity)?))) {
                let (rank, parent_slot) =
                    (places.len() as u32, node.parent.map_or(NONE, |parent| parent.slot() as u32));
                ranks[entity.slot()] = rank;
                places.push(Place { entity, parent_slot, end: rank + 1 });
                stack.extend(node.children.iter().rev());
            }
        }
        for rank in (0..places.len()).rev() {
            let Place { parent_slot, end, .. } = places[rank];
            if let Some(parent) = ranks.get(parent_slot as usize).map(|rank| &mut places[*rank as usize]) {
                parent.end = parent.end.max(end);
            }
        }
    }

    /// Once each and parents first, the entities in these slots and all under them, with their parents' slots.
    /// That of a root is past all slots. It empties `slots`.
    #[inline]
    pub fn under(&mut self, slots: &mut Marks) -> impl Iterator<Item = (Entity, usize)> {
        let Self { places, ranks, marked_ranks, runs, .. } = self;
        let marked = slots.drain().filter_map(|slot| ranks.get(slot).filter(|rank| **rank != NONE));
        marked.for_each(|rank| marked_ranks.set(*rank as usize));
        runs.clear();
        marked_ranks.drain().for_each(|rank| match runs.last_mut() {
            Some(last) if rank < last.end => {}
            Some(last) if rank == last.end => last.end = places[rank].end as usize,
            _ => runs.push(rank..places[rank].end as usize),
        });
        runs.iter().flat_map(|run| &places[run.clone()]).map(|place| (place.entity, place.parent_slot as usize))
    }
}
