//! Counting what prefabs expand to before any is expanded, so that one that multiplies is refused quickly.

use crate::asset::{Assets, Columns, SceneAsset};
use crate::{Name, Refusal, limits};
use rustc_hash::FxHashMap;

/// What an id takes besides its text.
const ID_BYTES: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub entities: usize,
    /// Of nesting.
    depth: usize,
    /// A root that is merged into its instance still has one.
    ids: usize,
    /// Of the ids and values.
    bytes: usize,
}

impl Size {
    /// Without its prefabs.
    pub fn of_own(scene: &Columns) -> Self {
        let (rows, ids) = (scene.ids.len(), scene.ids.iter().map(|id| ID_BYTES + id.len()).sum::<usize>());
        Self { entities: rows, depth: 1, ids: rows, bytes: ids.saturating_add(scene.weight()) }
    }

    /// With an instance too, whose id goes before each of those in it.
    pub fn with(self, id: &str, inner: Self) -> Self {
        Self {
            entities: self.entities.saturating_add(inner.entities),
            depth: self.depth.max(inner.depth + 1),
            ids: self.ids.saturating_add(inner.ids),
            bytes: self.bytes.saturating_add(inner.bytes).saturating_add(inner.ids.saturating_mul(id.len())),
        }
    }

    pub fn require_room(self, entities_there: usize) -> Result<(), Refusal> {
        let excess = if self.entities.saturating_add(entities_there) > limits::ENTITIES {
            format!("{} entities", limits::ENTITIES)
        } else if self.bytes > limits::EXPANDED_BYTES {
            format!("{} MiB of ids and values", limits::EXPANDED_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(Refusal::new("limit", format!("with prefabs expanded, there would be more than {excess}")))
    }
}

#[derive(Default)]
pub(super) struct Sizes<'a> {
    /// `None` while it is being counted.
    known: FxHashMap<&'a Name, Option<Result<Size, Refusal>>>,
}

impl<'a> Sizes<'a> {
    /// What an instance of the prefab adds.
    pub fn of(&mut self, assets: &'a Assets, path: &str, depth: usize) -> Result<Size, Refusal> {
        let too_deep = || Refusal::new("limit", format!("prefabs nest more than {} deep", limits::NESTING));
        let Ok((path, prefab)) = assets.load::<SceneAsset>(path) else { return Ok(Size::default()) };
        match self.known.get(path) {
            Some(Some(size)) => return size.clone(),
            Some(None) => return Err(Refusal::new("prefab-cycle", format!("\"{path}\" contains itself"))),
            None if depth >= limits::NESTING => return Err(too_deep()),
            None => self.known.insert(path, None),
        };
        let (prefab, mut own) = (prefab.columns(), Size::of_own(prefab.columns()));
        own.entities -= usize::from(prefab.single_root().is_some());
        let size = prefab.prefabs.picks().try_fold(own, |size, (row, pick)| {
            let size = size.with(&prefab.ids[row], self.of(assets, &prefab.prefabs.0[pick], depth + 1)?);
            if size.depth > limits::NESTING { Err(too_deep()) } else { Ok(size) }
        });
        self.known.insert(path, Some(size.clone()));
        size
    }
}
