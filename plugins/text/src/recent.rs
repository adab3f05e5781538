//! The layouts that were used lately.

use crate::layout::{Layout, Request};
use myrio_runtime::Flicks;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Roughly in glyphs.
const GENERATION: std::ops::Range<usize> = 1_000..400_000;
/// What a layout takes besides its glyphs, in the same measure.
const OVERHEAD: usize = 16;

/// Two generations: what is not used again while a whole one fills up is dropped, as a countdown's past values are.
#[derive(Default)]
pub(crate) struct Recent {
    young: FxHashMap<Request, Arc<Layout>>,
    old: FxHashMap<Request, Arc<Layout>>,
    /// The weights of the young layouts that were made, and of those that were taken over from the old.
    made: usize,
    kept: usize,
    latest: Flicks,
}

impl Recent {
    pub fn get(&mut self, request: &Request, now: Flicks, make: impl FnOnce(&Request) -> Layout) -> Arc<Layout> {
        // A generation holds whole frames, so it is as small as the scene allows and loses nothing that is in use.
        let is_new_frame = std::mem::replace(&mut self.latest, now) != now;
        if self.made > self.kept.max(if is_new_frame { GENERATION.start } else { GENERATION.end }) {
            (self.old, self.made, self.kept) = (std::mem::take(&mut self.young), 0, 0);
        }
        if let Some(layout) = self.young.get(request) {
            return layout.clone();
        }
        let (layout, weight) = match self.old.remove(request) {
            Some(layout) => (layout, &mut self.kept),
            None => (Arc::new(make(request)), &mut self.made),
        };
        *weight += OVERHEAD + request.text.len() + layout.lines.len();
        self.young.insert(request.clone(), layout.clone());
        layout
    }
}
