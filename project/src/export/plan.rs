//! What the project's settings say of its export: the named bundles, what is optional, textures and budgets.

use crate::{FileKind, Project, read};
use myrio_runtime::asset::normal_path;
use myrio_runtime::components::{Animator, Tier};
use myrio_runtime::graph::Repeat;
use myrio_runtime::{Bundle, Fault, Name, Registry, Settings, WhenHidden, World, did_you_mean, place};

/// One entry of `bundles` in `project.ron`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BundlePlan {
    /// `None` for a bundle that only adds to the scene that plays.
    pub scene: Option<Name>,
    /// Files and folders that only the host names.
    pub include: Vec<Name>,
    /// What its scene does while the page is hidden.
    pub when_hidden: WhenHidden,
    /// In place of the project's.
    pub budgets: Budgets,
}

/// For each bundle and tier, in the order of [`Budgets::FIELDS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budgets(pub [Option<f64>; 4]);

impl Budgets {
    /// As `project.ron` names them.
    pub const FIELDS: [&str; 4] = ["download_kb", "gpu_mb", "triangles", "draw_calls"];
}

/// What `project.ron` says of exports.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// With their names, in file order.
    pub bundles: Vec<(Name, BundlePlan)>,
    /// If not, each scene is a bundle, and what no scene uses is in them all.
    pub is_declared: bool,
    /// For bundles that do not say.
    pub when_hidden: WhenHidden,
    /// Files and folders.
    pub optional: Vec<Name>,
    /// For each tier, from the highest.
    pub texture_scales: [f64; 3],
    /// Of lossy WebP. `None` keeps every pixel.
    pub quality: Option<u8>,
    /// The tiers that also get ASTC, from the highest.
    pub gpu_compressed: Vec<Tier>,
    /// For bundles that have none of their own.
    pub budgets: Budgets,
}

impl Default for Plan {
    fn default() -> Self {
        let (bundles, is_declared, when_hidden, optional, quality, gpu_compressed, budgets) = Default::default();
        Self { bundles, is_declared, when_hidden, optional, texture_scales: [1.0; 3], quality, gpu_compressed, budgets }
    }
}

/// Whether `path` is that file, a part of it, or in that folder.
fn is_under(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#']))
}

impl Project {
    /// The export settings, with a bundle for each scene if none is declared.
    pub fn plan(&self) -> Plan {
        let (mut plan, _) = self.document(Settings::FILE).map(read::plan).unwrap_or_default();
        if !plan.is_declared {
            let scenes = self.documents.keys().filter(|path| FileKind::by_suffix(path) == Some(FileKind::Scene));
            let bundle = |path: &Name| {
                let bundle =
                    BundlePlan { scene: Some(path.clone()), when_hidden: plan.when_hidden, ..BundlePlan::default() };
                (path[..path.len() - ".scene.ron".len()].into(), bundle)
            };
            plan.bundles = scenes.map(bundle).collect();
            // A prefab can be played as the start scene too.
            let start = self.document(Settings::FILE).map(|document| read::settings(document).0.start);
            if let Some(start) =
                start.filter(|start| plan.bundles.iter().all(|(_, it)| it.scene.as_ref() != Some(start)))
            {
                let scene = self.document(&start).map(|_| start.clone());
                plan.bundles.extend(scene.map(|_| {
                    (
                        start.clone(),
                        BundlePlan { scene: Some(start), when_hidden: plan.when_hidden, ..BundlePlan::default() },
                    )
                }));
            }
        }
        plan
    }

    /// Whether a path, as typed, names a scene or a prefab.
    pub(crate) fn is_scene(&self, path: &str) -> bool {
        self.file_named(path).is_some() && self.kind_of(&normal_path(path)).is_some_and(FileKind::has_entities)
    }

    fn assets_under(&self, place: &Name) -> impl Iterator<Item = (&Name, FileKind)> {
        self.files()
            .filter(move |(path, kind)| is_under(path, place) && (kind.asset_kind().is_some() || kind.has_entities()))
    }
}

impl BundlePlan {
    pub(crate) fn files(&self, project: &Project) -> Vec<Name> {
        let included = self.include.iter().flat_map(|place| project.assets_under(place)).map(|(path, _)| path);
        self.scene.iter().filter_map(|scene| project.file_named(scene)).chain(included).cloned().collect()
    }
}

impl Plan {
    /// A bundle's own budgets, and the project's where it has none.
    pub fn budgets_of(&self, bundle: &str) -> Budgets {
        let own = self.bundles.iter().find(|(name, _)| **name == *bundle).map(|(_, it)| it.budgets).unwrap_or_default();
        Budgets(std::array::from_fn(|figure| own.0[figure].or(self.budgets.0[figure])))
    }

    pub(crate) fn is_optional(&self, path: &str) -> bool {
        self.optional.iter().any(|place| is_under(path, place))
    }

    /// Why the cover would not work, if it would not.
    pub(crate) fn cover_fault(&self, bundle: &Bundle, registry: &Registry) -> Option<Fault> {
        let (_, cover) = self.bundles.iter().find(|(name, _)| *name == bundle.settings.cover)?;
        let start = cover.scene.clone().filter(|scene| bundle.assets.contains_key(scene))?;
        let world = World::draft(
            &Bundle { settings: Settings { start, ..bundle.settings.clone() }, ..bundle.clone() },
            registry,
        );
        let never_ending = |animator| {
            let graph = world.assets().get(world.get::<Animator>(animator)?.graph);
            let ends = |name: &str| {
                graph.iter().flat_map(|graph| &graph.layers).map(|layer| &layer.machine).any(|machine| {
                    machine.states.iter().any(|state| *state.name == *name && state.repeat != Repeat::Forever)
                        || machine.links.iter().any(|link| link.from.iter().any(|from| **from == *name))
                })
            };
            let state = [World::COVER_STATES[0], World::COVER_STATES[2]].into_iter().find(|state| !ends(state))?;
            Some(format!("the cover's state {state} loops for ever; have it play once, with `repeat: Times(1)`"))
        };
        let message = world.cover_animator().map_or_else(|error| Some(error.to_string()), never_ending)?;
        Some(Fault::warning("bad-cover", &Settings::FILE.into(), place!["cover"], message))
    }

    /// Those that take the rest of the project to find.
    pub(crate) fn faults(&self, project: &Project) -> Vec<Fault> {
        let (file, settings, mut faults) = (&Name::from(Settings::FILE), project.settings(), Vec::new());
        let about = |path: &Name, fault: Fault| Fault { missing_file: Some(path.clone()), ..fault };
        for (name, BundlePlan { scene, include, .. }) in self.bundles.iter().filter(|_| self.is_declared) {
            if let Some(scene) = scene.as_ref().filter(|scene| !project.is_scene(scene)) {
                let message = format!("there is no scene \"{scene}\"");
                faults
                    .push(about(scene, Fault::error("missing-file", file, place!["bundles", name, "scene"], message)));
            }
            for (row, place) in
                include.iter().enumerate().filter(|(_, place)| project.assets_under(place).next().is_none())
            {
                let message = format!("there is no file or folder \"{place}\" to include");
                faults.push(about(
                    place,
                    Fault::error("missing-file", file, place!["bundles", name, "include", row], message),
                ));
            }
        }
        if self.is_declared && self.bundles.iter().all(|(_, bundle)| bundle.scene.as_ref() != Some(&settings.start)) {
            let message = format!("no bundle has the start scene, \"{}\"", settings.start);
            faults.push(Fault::error("unknown-bundle", file, place!["bundles"], message));
        }
        if !settings.cover.is_empty() && !settings.scenes.contains(&settings.cover) {
            let hint = did_you_mean(&settings.cover, settings.scenes.iter().map(|name| &**name));
            let message = format!("there is no bundle \"{}\" with a scene{hint}", settings.cover);
            faults.push(Fault::error("unknown-bundle", file, place!["cover"], message));
        }
        let has_pictures = |kind| !matches!(kind, FileKind::Model | FileKind::Font) && FileKind::is_art(kind);
        for (row, place) in self.optional.iter().enumerate() {
            if !project.assets_under(place).any(|(_, kind)| has_pictures(kind)) {
                let message = format!("only pictures can be optional, and \"{place}\" has none");
                faults.push(about(place, Fault::warning("bad-value", file, place!["optional", row], message)));
            }
        }
        faults
    }
}
