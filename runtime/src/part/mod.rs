//! The parts of the runtime that export takes out of a web player when its game does not use them.
//!
//! Each function says whether its part is there, which outside a web player is always. The linker cuts whatever runs only
//! after one has said yes, so a call goes where the code that it skips would have found nothing to do.

mod needs;

pub use needs::{Components, needed_by};

/// Declares a function for each part that `myrio-link` may take out, and `PARTS`, their names.
#[doc(hidden)]
#[macro_export]
macro_rules! parts {
    ($($(#[$doc:meta])* $part:ident,)*) => {
        /// As the linker knows them.
        pub const PARTS: &[&str] = &[$(stringify!($part)),*];

        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $part() -> bool {
                // The linker finds these two by name. Their bodies only keep the compiler from seeing through them.
                #[inline(never)]
                fn part_is_linked() -> bool {
                    ::std::hint::black_box((stringify!($part), true)).1
                }
                #[inline(never)]
                fn part_begins() {
                    ::std::hint::black_box(stringify!($part));
                }
                !cfg!(target_family = "wasm") || (part_is_linked() && (part_begins(), true).1)
            }
        )*
    };
}

parts! {
    /// What states, clip events, detectors and taps do without code.
    actions,
    /// Anchors and Follows.
    anchors,
    /// Animators, with their graphs and clips.
    animators,
    /// GPU-compressed pictures.
    astc,
    /// Blend trees and random motions.
    blends,
    /// Looking again for the mistakes that export refuses.
    checks,
    /// Sprite sheets.
    flipbooks,
    /// Groups, with their opacity and masks.
    groups,
    /// Unpacking deflated files.
    inflation,
    /// Shapes, materials, shaders, lights, fog and shadows.
    meshes,
    /// Models and their poses, which need [`meshes`].
    models,
    /// Mounts.
    mounts,
    /// Particles.
    particles,
    /// Applying patches.
    patches,
    /// Recording a round.
    records,
    /// Hooks, timers, tweens and data tables, in any language.
    scripts,
    /// 2D skeletons.
    skeletons,
    /// Nine-slices and tilings.
    slices,
    /// Playing sounds.
    sounds,
    /// Sub-graphs.
    sub_graphs,
    /// Tappables, Buttons and Draggables.
    taps,
    /// Terrains, with their blocks, detectors and runs.
    terrain,
    /// Zones.
    zones,
}

/// Why a player refuses what it has no code for.
pub fn lack_of(what: &str) -> String {
    format!("this player was exported without the code for {what}; publish a whole new web export")
}

/// For a type with `#[serde(remote = "Self")]`, so that the code which reads it goes with its part.
macro_rules! read_only_with {
    ($part:ident, $name:ty) => {
        $crate::part::read_only_with!($part, $name, $crate::part::lack_of(stringify!($part)));
    };
    ($part:ident, $name:ty, $refusal:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, out)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                if $crate::part::$part() {
                    return Self::deserialize(input);
                }
                // Only asking for the value tells whether a list has one more.
                input.deserialize_ignored_any(serde::de::IgnoredAny)?;
                Err(serde::de::Error::custom($refusal))
            }
        }
    };
}
pub(crate) use read_only_with;
