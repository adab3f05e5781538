//! The versions of what is stored, and the one place where an earlier version becomes the present one.

use std::borrow::Cow;

/// Something that a release stores and every later one opens. Each says `version: 1` near its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `bundle.ron`, which stands for the files that it lists too.
    Bundle,
    /// A [`Round`](crate::recording::Round).
    Round,
    /// What [`World::save`](crate::World::save) gives.
    SavedWorld,
    /// The zip file that takes one export to a later one.
    Patch,
}

impl Format {
    /// The one that this release writes.
    pub const fn version(self) -> u32 {
        match self {
            Self::Bundle | Self::Round | Self::SavedWorld | Self::Patch => 1,
        }
    }

    /// `bytes` as this release would have written them. Bytes that give no version are left for their reader to refuse.
    pub fn migrate(self, bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
        let present = self.version();
        // Each earlier version has an arm here, which rewrites the bytes as the next version and migrates those.
        match version_of(bytes).unwrap_or(present) {
            found if found == present => Ok(bytes.into()),
            found => {
                Err(format!("it is {} of version {found}, and this release reads version {present}", self.describe()))
            }
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::Bundle => "a bundle",
            Self::Round => "a round",
            Self::SavedWorld => "a saved world",
            Self::Patch => "a patch",
        }
    }
}

/// Nothing else is parsed, since a later version may have changed all of it.
fn version_of(bytes: &[u8]) -> Option<u32> {
    const KEY: &[u8] = b"version:";
    let rest = bytes[bytes.windows(KEY.len()).position(|window| window == KEY)? + KEY.len()..].trim_ascii_start();
    str::from_utf8(rest.split(|byte| !byte.is_ascii_digit()).next()?).ok()?.parse().ok()
}
