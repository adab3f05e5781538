//! What becomes of each function, by its name as `-Csymbol-mangling-version=v0` gives it.

use crate::Cuts;
use crate::object::{Item, Object};
use std::cell::OnceCell;
use std::ops::Range;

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

/// They would bring Unicode's tables, to match the names of RON's extensions and of GPU makers.
const LOWER_ONLY_ASCII: [&str; 3] = ["<ron::", "myrio_runtime::bundle::encoding::to_ron::", "<wgpu_hal::gles::"];
const I32_CONST: u8 = 0x41;
/// Of a `std::panic::Location`: the address and length of a file's name, a line and a column.
const LOCATION_SIZE: usize = 16;

pub struct Fates {
    /// By function.
    pub calls: Vec<Fate>,
    /// `to_lowercase` and `to_ascii_lowercase`, if they are there and are called alike.
    lowerers: Option<[u32; 2]>,
    /// The first instruction that gives a place in the source, if those are cut.
    one_location: Option<OnceCell<Range<usize>>>,
}

impl Fates {
    pub fn of(object: &Object, cuts: &Cuts) -> Self {
        let length = |function| object.body(function).map_or(0, |body| body.range().len());
        let calls = object.names.iter().zip(0..).map(|(name, function)| cuts.fate_of(name, length(function))).collect();
        let lowerers = match ["<str>::to_lowercase", "<str>::to_ascii_lowercase"].map(|name| object.function(name)) {
            [Some((any, its_type)), Some((ascii, same_type))] if its_type == same_type => Some([any, ascii]),
            _ => None,
        };
        Self { calls, lowerers, one_location: cuts.bug_reports.then(OnceCell::new) }
    }

    pub fn instead_of_call(&self, caller: &str, callee: u32) -> u32 {
        match self.lowerers {
            Some([any, ascii]) if callee == any && LOWER_ONLY_ASCII.iter().any(|start| caller.starts_with(start)) => {
                ascii
            }
            _ => callee,
        }
    }

    /// Only panics read where in the source a call was made, so one such place does for all.
    pub fn instead_of_location(&self, object: &Object, instruction: Range<usize>) -> Range<usize> {
        let datum_at = |place| match object.pointed_at(place).next()? {
            Item::Datum(row) => Some(object.data[row].clone()),
            Item::Function(_) => None,
        };
        let is_location = || {
            let location = datum_at(instruction.clone()).filter(|place| place.len() == LOCATION_SIZE);
            // Other strings do not end in a zero.
            location.and_then(datum_at).is_some_and(|name| object.file[name].ends_with(b".rs\0"))
        };
        match &self.one_location {
            Some(first) if object.file[instruction.start] == I32_CONST && is_location() => {
                first.get_or_init(|| instruction).clone()
            }
            _ => instruction,
        }
    }
}

impl Cuts<'_> {
    fn fate_of(&self, function: &str, length: usize) -> Fate {
        let mut names = function.rsplit("::");
        match (names.next(), names.next().is_some_and(|part| self.parts.contains(&part))) {
            (Some("part_is_linked"), is_cut) => Fate::Gives(!is_cut),
            (Some("part_begins"), true) => Fate::Traps,
            (Some("part_begins"), false) => Fate::Goes,
            // wasm-bindgen's own that never return throw an error which the page may catch.
            _ if !self.bug_reports || function.contains("wasm_bindgen") => Fate::Stays,
            _ if function.starts_with("core::panicking::") => Fate::Traps,
            _ if length > MAY_BE_SHARED && function == DESCRIBES_BAD_WGSL => Fate::Traps,
            _ if length > MAY_BE_SHARED && describes_misuse_of_wgpu(function) => Fate::WritesNothing,
            _ => Fate::TrapsIfLast,
        }
    }
}

/// Export has parsed every shader with the same library, and a player refuses a file that was changed since.
const DESCRIBES_BAD_WGSL: &str = "<naga::front::wgsl::error::Error>::as_parse_error";
const DISPLAY: &str = " as core::fmt::Display>::fmt";
const DEBUG: &str = " as core::fmt::Debug>::fmt";
/// These tell what a device or its driver would not do, which is no bug.
const ABOUT_DEVICES: [&str; 3] = ["::instance::", "::DeviceError", "::CreateRenderPipelineError"];

fn describes_misuse_of_wgpu(function: &str) -> bool {
    let formats = |way: &str, crates: &[&str]| {
        let name = function.strip_suffix(way).map(|name| name.trim_start_matches(['<', '&']));
        name.filter(|name| crates.iter().any(|start| name.starts_with(start)))
    };
    let errors = [DISPLAY, DEBUG].into_iter().find_map(|way| formats(way, &["naga::", "wgpu_core::"]));
    errors.is_some_and(|name| name.contains("Error") && !ABOUT_DEVICES.iter().any(|kept| name.contains(kept)))
        // Not naga's, which writes some of them into shaders.
        || formats(DEBUG, &["wgpu_core::", "wgpu_hal::", "wgpu_types::", "raw_window_handle::"]).is_some()
}
