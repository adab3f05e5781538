//! Compiling a scene in runs of entities, so that an edit costs one run.

use crate::{Document, Node, read};
use myrio_runtime::asset::{EntityDef, SceneAsset};
use myrio_runtime::{Fault, Name};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

const LONGEST_RUN: usize = 256;

/// Entities that follow each other in a file.
pub(super) struct Run {
    sources: Vec<Arc<Node>>,
    definitions: Arc<[EntityDef]>,
    pub faults: Vec<Fault>,
    /// Texts in it that may be paths.
    pub mentions: FxHashSet<Name>,
}

impl Run {
    fn compile(path: &Name, document: &Document, rows: std::ops::Range<usize>) -> Self {
        let (mut faults, mut mentions, entities) = (Vec::new(), FxHashSet::default(), &document.entities[rows]);
        let definitions = entities.iter().map(|(id, source)| {
            let (definition, found) = read::entity(path, id, source);
            definition.for_each_reference(&mut |text| super::mention(&mut mentions, text));
            faults.extend(found);
            definition
        });
        Self { definitions: definitions.collect(), sources: entities.values().cloned().collect(), faults, mentions }
    }

    /// Where it begins in the document, if it is all there as it was. A short one is better joined to its neighbours.
    fn position_in(&self, document: &Document) -> Option<usize> {
        let first = document.position_of(&self.definitions[0].id).filter(|_| self.sources.len() >= LONGEST_RUN / 2)?;
        let present = document.entities.get_range(first..first + self.sources.len())?.values();
        present.zip(&self.sources).all(|(present, source)| Arc::ptr_eq(present, source)).then_some(first)
    }
}

/// From about 2,000 entities on.
pub(super) fn is_crowded(runs: &[Run]) -> bool {
    runs.len() >= 8
}

/// `runs` are those of the last time, and become those of this.
pub(super) fn compile(path: &Name, document: &Document, runs: &mut Vec<Run>) -> SceneAsset {
    let mut kept = Vec::from_iter(runs.drain(..).filter_map(|run| Some((run.position_in(document)?, run))));
    kept.sort_by_key(|(first, _)| *first);
    let (mut gaps, mut row) = (Vec::new(), 0);
    for (end, length) in
        kept.iter().map(|(first, run)| (*first, run.sources.len())).chain([(document.entities.len(), 0)])
    {
        let step = (end - row).div_ceil((end - row).div_ceil(LONGEST_RUN).max(1)).max(1);
        gaps.extend((row..end).step_by(step).map(|first| first..end.min(first + step)));
        row = end + length;
    }
    kept.par_extend(gaps.into_par_iter().with_min_len(4).map(|rows| (rows.start, Run::compile(path, document, rows))));
    kept.sort_by_key(|(first, _)| *first);
    runs.extend(kept.into_iter().map(|(_, run)| run));
    SceneAsset::of_runs(runs.iter().map(|run| run.definitions.clone()).collect())
}
