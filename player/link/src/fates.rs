//! What becomes of each function, by its name as `-Csymbol-mangling-version=v0` gives it.

use crate::Cuts;

/// What becomes of a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Stays,
    /// Where it is known not to return, it is a panic, and a trap takes its place.
    TrapsIfLast,
    /// It is never reached.
    Traps,
    /// It takes nothing, and gives this.
    Gives(bool),
    /// It takes nothing, gives nothing and does nothing.
    Goes,
    /// It is still called, but it is a `fmt` that now writes nothing.
    WritesNothing,
}

/// The compiler keeps one name for functions with the same code. One this short may stand for others too.
const MAY_BE_SHARED: usize = 160;

impl Cuts<'_> {
    pub(crate) fn fate_of(&self, function: &str, length: usize) -> Fate {
        let mut names = function.rsplit("::");
        match (names.next(), names.next().is_some_and(|part| self.parts.contains(&part))) {
            (Some("part_is_linked"), is_cut) => Fate::Gives(!is_cut),
            (Some("part_begins"), true) => Fate::Traps,
            (Some("part_begins"), false) => Fate::Goes,
            // wasm-bindgen's own that never return throw an error which the page may catch.
            _ if !self.bug_reports || function.contains("wasm_bindgen") => Fate::Stays,
            _ if length > MAY_BE_SHARED && describes_misuse_of_wgpu(function) => Fate::WritesNothing,
            _ => Fate::TrapsIfLast,
        }
    }
}

/// These tell what a device or its driver would not do, which is no bug.
const ABOUT_DEVICES: [&str; 3] = ["::instance::", "::DeviceError", "::CreateRenderPipelineError"];

fn describes_misuse_of_wgpu(function: &str) -> bool {
    let formatted =
        ["Display", "Debug"].iter().find_map(|way| function.strip_suffix(&format!(" as core::fmt::{way}>::fmt")));
    formatted.map(|name| name.trim_start_matches(['<', '&'])).is_some_and(|name| {
        name.contains("Error")
            && (name.starts_with("naga::") || name.starts_with("wgpu_core::"))
            && !ABOUT_DEVICES.iter().any(|kept| name.contains(kept))
    })
}
