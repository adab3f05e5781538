//! Making a world from a bundle, and checking a bundle's every reference.

use super::sizes::{Size, Sizes};
use crate::asset::{AssetId, AssetKind, SceneAsset};
use crate::components::{Group, Sprite};
use crate::graph::ClipSet;
use crate::{Bundle, Error, Name, Registry, Result, World, part, place};

impl World {
    /// The bundle's start scene, at time 0 and not yet begun: what is set now is in place before the first
    /// state is entered. Refuses a bundle with any error in its references or values, but does not check the
    /// logic of its graphs.
    pub fn new(bundle: &Bundle, registry: &Registry) -> Result<Self> {
        let (world, _) = Self::linked(bundle, registry);
        let errors: Vec<_> = world.faults().filter(|fault| fault.is_error()).cloned().collect();
        if errors.is_empty() { Ok(world) } else { Err(Error::Faults(errors)) }
    }

    /// As [`World::new`], but it plays whatever loads. [`World::faults`] lists the mistakes in the whole bundle,
    /// with those in the logic of its graphs, such as a state that cannot be reached or a loop that takes no time.
    pub fn checked(bundle: &Bundle, registry: &Registry) -> Self {
        let (mut world, played) = Self::linked(bundle, registry);
        world.check_graph_logic(played);
        world.check_slips();
        world
    }

    /// Follows every reference in the bundle. Also returns the graphs that Animators play, in no fixed order.
    fn linked(bundle: &Bundle, registry: &Registry) -> (Self, Vec<(AssetId, ClipSet)>) {
        let mut world = Self::draft(bundle, registry);
        let start = world.assets().load::<SceneAsset>(&bundle.settings.start).map(|(path, _)| path.clone());
        let paths = |kind| bundle.assets.iter().filter(move |(_, asset)| asset.kind() == kind).map(|(path, _)| path);
        for path in world.worth_opening(paths(AssetKind::Prefab)).into_iter().filter(|path| start.as_ref() != Ok(path))
        {
            let mut prefab = world.scratch(path);
            prefab.check_mounts();
            world.faults.append(&mut prefab.faults);
        }
        world.check_data();
        let played = world.animators.shared.graphs.keys().cloned().collect();
        for path in paths(AssetKind::Graph) {
            drop(world.assets().find(path, AssetKind::Graph).map(|id| world.graph(&(id, ClipSet::default()))));
        }
        (world, played)
    }

    /// Beside a prefab that multiplies past the limits are those that nearly do, which would only delay its refusal.
    fn worth_opening<'a>(&self, prefabs: impl Iterator<Item = &'a Name>) -> Vec<&'a Name> {
        const QUICK_TO_OPEN: usize = 1000;
        let mut sizes = Sizes::default();
        let sized = Vec::from_iter(prefabs.map(|path| (path, sizes.of(self.assets(), path, 0).unwrap_or_default())));
        let all_fit = sized.iter().all(|(_, size)| size.require_room(0).is_ok());
        let is_worth_it = |size: Size| all_fit || size.entities <= QUICK_TO_OPEN || size.require_room(0).is_err();
        sized.into_iter().filter(|(_, size)| is_worth_it(*size)).map(|(path, _)| path).collect()
    }

    pub(super) fn check_components(&mut self) {
        if !part::checks() {
            return;
        }
        self.check_actions();
        self.check_attachments();
        self.check_skeletons();
        self.check_follows();
        self.check_shader_parameters();
        let stills = self.all::<crate::flipbook::Flipbook>().filter_map(|(entity, flipbook)| {
            self.component_fault(entity, "Flipbook", "still", flipbook.check_still(self.assets())?)
        });
        let is_bare = |(entity, group): &(crate::Entity, &Group)| group.mask && self.get::<Sprite>(*entity).is_none();
        let masks = self.all::<Group>().filter(is_bare).filter_map(|(entity, _)| {
            let refusal =
                crate::Refusal::new("bad-value", "a mask needs a Sprite on the same entity, so nothing is masked");
            Some(crate::Fault {
                severity: crate::Severity::Warning,
                ..self.component_fault(entity, "Group", "mask", refusal)?
            })
        });
        self.faults.extend(stills.chain(masks).collect::<Vec<_>>());
    }

    pub(super) fn open(&mut self, path: &Name) {
        let library = self.library.clone();
        match library.assets.load::<SceneAsset>(path) {
            Ok((path, scene)) => self.put(path, scene.columns()),
            Err(refusal) => self.faults.extend([refusal.at(&crate::Settings::FILE.into(), place!["start"])]),
        }
    }

    /// A world of its own with just this scene or prefab in it. Its faults are added to this world's.
    pub(super) fn scratch(&mut self, path: &Name) -> Self {
        let mut scratch = Self::blank(self.library.clone());
        let swap_caches = |this: &mut Self, scratch: &mut Self| {
            std::mem::swap(&mut this.animators.shared, &mut scratch.animators.shared);
            std::mem::swap(&mut this.blocks, &mut scratch.blocks);
        };
        swap_caches(self, &mut scratch);
        scratch.open(path);
        scratch.check_components();
        // A block may not hold a Terrain, and following one could go round for ever.
        if scratch.all::<crate::components::Block>().next().is_none() {
            scratch.check_terrains();
        }
        swap_caches(self, &mut scratch);
        self.faults.append(&mut scratch.faults);
        scratch
    }
}
