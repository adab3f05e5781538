//! What a script names in quotes, and is not there.

use super::removals::component_names;
use myrio_runtime::asset::{AssetKind, normal_path};
use myrio_runtime::{Bundle, Call, Fault, Name, Registry, did_you_mean};
use std::cell::LazyCell;

/// Each call comes with the path of its script.
pub(crate) fn misnamed_in_calls<'a>(
    calls: impl Iterator<Item = (&'a Name, &'a Call)>,
    bundle: &Bundle,
    registry: &Registry,
) -> Vec<Fault> {
    let components = LazyCell::new(|| component_names(bundle, registry));
    let fault_of = |(script, call): (&Name, &Call)| {
        let no_file = |thing: &str, kind, name: &str| {
            let path = Name::from(normal_path(name));
            bundle.assets.get(&path).is_none_or(|asset| asset.kind() != kind).then(|| Fault {
                missing_file: Some(path),
                ..Fault::error("missing-file", script, Vec::new(), format!("there is no {thing} \"{name}\""))
            })
        };
        let fault = match (&*call.function, &call.arguments[..]) {
            ("play_sound" | "loop_sound" | "stop_sound", [Some(name), ..]) => no_file("sound", AssetKind::Sound, name),
            ("instantiate", [Some(name), ..]) => no_file("prefab", AssetKind::Prefab, name),
            ("go_to", [Some(name), ..]) if !bundle.settings.scenes.contains(&normal_path(name).into()) => {
                let hint = did_you_mean(name, bundle.settings.scenes.iter().map(|known| &**known));
                let message = format!("there is no bundle with a scene named \"{name}\"{hint}");
                Some(Fault::error("unknown-bundle", script, Vec::new(), message))
            }
            ("add" | "has", [None, Some(name)]) if !components.contains(&**name) => {
                let hint = did_you_mean(name, components.iter().copied());
                let message = format!("there is no component \"{name}\"{hint}");
                Some(Fault::warning("unknown-component", script, Vec::new(), message))
            }
            _ => None,
        };
        Some(fault?.on_line(call.line))
    };
    calls.filter_map(fault_of).collect()
}
