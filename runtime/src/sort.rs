//! Sorting for lists that are short or seldom out of order.
//!
//! Each type that the standard library sorts adds a kilobyte to a web player, so there they go through `tiny_sort`.
//! The two order ties differently, so what affects play must be sorted stably or have none.

use std::cmp::Ordering;

pub(crate) trait SmallSort<T> {
    fn small_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    fn small_stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn small_sort(&mut self)
    where
        T: Ord,
    {
        self.small_sort_by(T::cmp);
    }

    fn small_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.small_sort_by(|one, other| key(one).cmp(&key(other)));
    }

    fn small_stable_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.small_stable_sort_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> SmallSort<T> for [T] {
    fn small_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if !cfg!(target_family = "wasm") {
            self.sort_unstable_by(compare);
        } else if !self.is_sorted_by(|one, other| compare(one, other).is_le()) {
            tiny_sort::unstable::sort_by(self, compare);
        }
    }

    fn small_stable_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") { tiny_sort::stable::sort_by(self, compare) } else { self.sort_by(compare) }
    }
}
