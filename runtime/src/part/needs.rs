//! Which parts a game can come to use.

use crate::asset::{Asset, AssetKind};
use crate::bundle::is_deflated;
use crate::graph::{GraphDef, MotionDef};
use crate::{Bundle, Name, Registry};

/// The components that a bundle's entities have or can be given.
pub struct Components<'a> {
    bundle: &'a Bundle,
    /// The first script that may add any component at all, and the line where it does.
    pub open_ended: Option<(&'a Name, usize)>,
}

impl<'a> Components<'a> {
    /// It reads every script.
    pub fn of(bundle: &'a Bundle) -> Self {
        let open_ended = bundle.assets.iter().find_map(|(path, asset)| {
            let Asset::Script(script) = asset else { return None };
            Some((path, script.source[..adds_anything_at(&script.source)?].split('\n').count()))
        });
        Self { bundle, open_ended }
    }

    /// By its name.
    pub fn may_have(&self, component: &str) -> bool {
        let quoted = format!("\"{component}\"");
        self.open_ended.is_some()
            || self.bundle.assets.values().any(|asset| match asset {
                Asset::Prefab(scene) => scene.component_names().any(|name| **name == *component),
                Asset::Script(script) => script.source.contains(&quoted),
                _ => false,
            })
    }
}

/// The place of a call of `add` with anything but a plain name in quotes.
fn adds_anything_at(source: &str) -> Option<usize> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_plain = |arguments: &str| {
        let rest = arguments.trim_start().strip_prefix('"').map(|name| name.trim_start_matches(is_in_word));
        rest.and_then(|rest| rest.strip_prefix('"')).is_some_and(|rest| rest.trim_start().starts_with(')'))
    };
    let arguments = |at: usize| source[at + "add".len()..].trim_start().strip_prefix('(');
    let mut words = source.match_indices("add").map(|(at, _)| at).filter(|at| !source[..*at].ends_with(is_in_word));
    words.find(|at| arguments(*at).is_some_and(|arguments| !is_plain(arguments))).or(source.find("Fn(\"add\")"))
}

/// Those of [`PARTS`](super::PARTS) that playing a checked bundle may need, whatever its host and its scripts do.
/// A host that patches or records needs more.
pub fn needed_by(bundle: &Bundle, has_astc: bool) -> Vec<&'static str> {
    let (registry, components) = (Registry::new(), Components::of(bundle));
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
