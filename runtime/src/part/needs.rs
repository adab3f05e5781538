//! Which parts a game can come to use.

use crate::asset::{Asset, AssetKind};
use crate::bundle::is_deflated;
use crate::graph::{GraphDef, MotionDef};
use crate::{Bundle, Registry};

/// Whether an entity of the bundle has a component of that name, or a script names it.
pub fn may_have(bundle: &Bundle, component: &str) -> bool {
    let quoted = format!("\"{component}\"");
    bundle.assets.values().any(|asset| match asset {
        Asset::Prefab(scene) => scene.component_names().any(|name| **name == *component),
        Asset::Script(script) => script.source.contains(&quoted),
        _ => false,
    })
}

/// Whether it has a call of `add` with anything but a plain name in quotes.
fn may_add_anything(source: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_plain = |arguments: &str| {
        let rest = arguments.trim_start().strip_prefix('"').map(|name| name.trim_start_matches(is_in_word));
        rest.and_then(|rest| rest.strip_prefix('"')).is_some_and(|rest| rest.trim_start().starts_with(')'))
    };
    let calls = source.match_indices("add").filter(|(at, _)| !source[..*at].ends_with(is_in_word));
    let mut arguments = calls.filter_map(|(at, word)| source[at + word.len()..].trim_start().strip_prefix('('));
    source.contains("Fn(\"add\")") || !arguments.all(is_plain)
}

/// Those of [`PARTS`](super::PARTS) that playing a checked bundle may need, whatever its host and its scripts do.
/// A host that patches or records needs more.
pub fn needed_by(bundle: &Bundle, has_astc: bool) -> Vec<&'static str> {
    let registry = Registry::new();
    let adds_anything =
        bundle.assets.values().any(|asset| matches!(asset, Asset::Script(script) if may_add_anything(&script.source)));
    let components =
        registry.ids().map(|id| &*registry.table(id).name).filter(|name| adds_anything || may_have(bundle, name));
    let mut needed = Vec::from_iter(components.filter_map(|name| registry.part_for(name)));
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
