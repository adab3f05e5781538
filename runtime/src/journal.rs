//! Which rows of a list have changed, for readers that cannot write to say what they have seen.

use std::sync::atomic::{AtomicU64, Ordering};

/// The rows that have changed since everything last did.
#[derive(Debug, Default)]
pub struct Journal {
    /// No two journals ever have the same. 0 until it first restarts.
    era: u64,
    rows: Vec<u32>,
}

/// How far a reader has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    era: u64,
    read: usize,
}

/// A number above 0 that has not been given before.
pub(crate) fn new_era() -> u64 {
    static ERAS: AtomicU64 = AtomicU64::new(1);
    ERAS.fetch_add(1, Ordering::Relaxed)
}

impl Journal {
    /// Everything may have changed.
    pub(crate) fn restart(&mut self) {
        self.era = new_era();
        self.rows.clear();
    }

    /// When a good part of the list's `length` has been noted, starting afresh is less work for a reader.
    #[inline]
    pub(crate) fn note(&mut self, row: usize, length: usize) {
        if self.rows.len() >= length / 4 {
            return self.restart();
        }
        if self.rows.len() == self.rows.capacity() {
            self.rows.reserve(length / 4);
        }
        self.rows.push(row as u32);
    }

    /// What has changed since the bookmark, which it moves to the end. `None` if everything may have.
    pub fn since(&self, bookmark: &mut Bookmark) -> Option<&[u32]> {
        let Bookmark { era, read } = std::mem::replace(bookmark, Bookmark { era: self.era, read: self.rows.len() });
        (era == self.era && era != 0).then(|| &self.rows[read..])
    }
}
