//! Which parts a game can come to use.

use crate::asset::{Asset, AssetKind};
use crate::bundle::is_deflated;
use crate::graph::{GraphDef, MotionDef};
use crate::{Bundle, Name, Registry};

/// The components that a bundle's entities have or can be given.
pub struct Components<'a> {
    bundle: &'a Bundle,
    /// Those that scripts add by name.
    added: Vec<Name>,
    /// The first script that may add any component at all, and the line where it does.
    pub open_ended: Option<(&'a Name, usize)>,
}

impl<'a> Components<'a> {
    /// `registry` has the languages of its scripts.
    pub fn of(bundle: &'a Bundle, registry: &Registry) -> Self {
        let (mut added, mut open_ended) = (Vec::new(), None);
        for (path, asset) in &bundle.assets {
            let Asset::Script(script) = asset else { continue };
            for call in registry.calls_in(path, &script.source) {
                let is_open = match (&*call.function, &call.arguments[..]) {
                    ("add", [None, name]) => {
                        added.extend(name.clone());
                        name.is_none()
                    }
                    ("Fn", [Some(name)]) => &**name == "add",
                    _ => false,
                };
                open_ended = open_ended.or(is_open.then_some((path, call.line)));
            }
        }
        Self { bundle, added, open_ended }
    }

    /// By its name.
    pub fn may_have(&self, component: &str) -> bool {
        let is_it = |name: &Name| **name == *component;
        let is_in = |asset: &Asset| matches!(asset, Asset::Prefab(scene) if scene.component_names().any(is_it));
        self.open_ended.is_some() || self.added.iter().any(is_it) || self.bundle.assets.values().any(is_in)
    }
}

/// Those of [`PARTS`](super::PARTS) that playing a checked bundle may need, whatever its host and its scripts do.
/// A host that patches or records needs more.
pub fn needed_by(components: &Components, has_astc: bool) -> Vec<&'static str> {
    let (registry, bundle) = (Registry::new(), components.bundle);
    let names = registry.ids().map(|id| &*registry.table(id).name).filter(|name| components.may_have(name));
    let mut needed = Vec::from_iter(names.filter_map(|name| registry.part_for(name)));
    needed.extend(has_astc.then_some("astc"));
    bundle.assets.values().for_each(|asset| add_needs_of(asset, &mut needed));
    // A host can give a Button actions that it was not exported with.
    for (part, other) in [("models", "meshes"), ("taps", "actions"), ("terrain", "actions")] {
        needed.extend(needed.contains(&part).then_some(other));
    }
    super::PARTS.iter().copied().filter(|part| needed.contains(part)).collect()
}

fn add_needs_of(asset: &Asset, needed: &mut Vec<&'static str>) {
    needed.extend(is_deflated(asset).then_some("inflation"));
    needed.extend(match asset.kind() {
        AssetKind::Clip | AssetKind::Graph => Some("animators"),
        AssetKind::Data | AssetKind::Script => Some("scripts"),
        AssetKind::Material | AssetKind::Shader => Some("meshes"),
        AssetKind::Flipbook => Some("flipbooks"),
        AssetKind::Model => Some("models"),
        AssetKind::Skeleton => Some("skeletons"),
        AssetKind::Sound => Some("sounds"),
        AssetKind::Image | AssetKind::Prefab | AssetKind::Lottie | AssetKind::Font => None,
    });
    match asset {
        Asset::Clip(clip) if clip.events.iter().any(|event| !event.actions.is_empty()) => needed.push("actions"),
        Asset::Graph(graph) => add_needs_of_graph(graph, needed),
        _ => {}
    }
}

fn add_needs_of_graph(graph: &GraphDef, needed: &mut Vec<&'static str>) {
    for (_, state) in graph.all_states() {
        needed.extend(matches!(state.motion, Some(MotionDef::Mix(..))).then_some("blends"));
        needed.extend(state.sub_graph.is_some().then_some("sub_graphs"));
        needed.extend((state.on_enter.len() + state.on_exit.len() > 0).then_some("actions"));
    }
}
