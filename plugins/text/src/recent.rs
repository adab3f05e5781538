//! The layouts that were used lately.

use crate::layout::{Layout, Request};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Roughly in glyphs.
const MOST_IN_A_GENERATION: usize = 400_000;
/// What a layout takes besides its glyphs, in the same measure.
const OVERHEAD: usize = 16;

/// Two generations: what is not used again while a whole one fills up is dropped, as a countdown's past values are.
#[derive(Default)]
pub(crate) struct Recent {
    young: FxHashMap<Request, Arc<Layout>>,
    old: FxHashMap<Request, Arc<Layout>>,
    weight: usize,
}

impl Recent {
    pub fn get(&mut self, request: Request, make: impl FnOnce(&Request) -> Layout) -> Arc<Layout> {
        if let Some(layout) = self.young.get(&request) {
            return layout.clone();
        }
        let layout = self.old.remove(&request).unwrap_or_else(|| Arc::new(make(&request)));
        if self.weight > MOST_IN_A_GENERATION {
            (self.old, self.weight) = (std::mem::take(&mut self.young), 0);
        }
        self.weight += OVERHEAD + request.text.len() + layout.lines.len();
        self.young.insert(request, layout.clone());
        layout
    }
}
