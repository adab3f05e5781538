//! Buffer views compressed with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use super::Result;
use gltf::json::buffer::{Buffer, View};
use meshoptimizer_rs::{Workspace, codec};
use serde::Deserialize;

pub(super) const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// Its codecs shrink nothing by more than this.
const TIGHTEST: usize = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

/// Such a buffer is only for readers that cannot unpack, and need not exist.
pub(super) fn is_fallback(buffer: &Buffer) -> bool {
    let mut extensions = buffer.extensions.iter().flat_map(|all| EXTENSIONS.map(|name| all.others.get(name))).flatten();
    extensions.any(|extension| extension["fallback"] == true)
}

impl Packed {
    /// `None` for a view that is not compressed.
    pub fn of(view: &View) -> Result<Option<Self>> {
        let extension =
            view.extensions.as_ref().and_then(|all| EXTENSIONS.iter().find_map(|name| all.others.get(*name)));
        let Some(extension) = extension else { return Ok(None) };
        let packed =
            Self::deserialize(extension).map_err(|error| format!("its meshopt settings are wrong: {error}"))?;
        if (packed.count as u64).checked_mul(packed.byte_stride as u64) != Some(view.byte_length.0) {
            return Err("its meshopt count and stride do not make up its length".into());
        }
        Ok(Some(packed))
    }

    pub fn unpack(&self, source: &[u8]) -> Result<Vec<u8>> {
        let (count, stride, workspace) = (self.count, self.byte_stride, &mut Workspace::default());
        if count.saturating_mul(stride) / TIGHTEST > source.len() {
            return Err("its meshopt data is too short for its count".into());
        }
        let decoded = match self.mode {
            Mode::Attributes => codec::decode_vertex_buffer(count, stride, source, workspace),
            Mode::Triangles => codec::decode_index_buffer(count, stride, source, workspace),
            Mode::Indices => codec::decode_index_sequence(count, stride, source, workspace),
        };
        let filtered = decoded.and_then(|mut bytes| {
            match self.filter {
                Filter::None => {}
                Filter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, workspace)?,
                Filter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, workspace)?,
                Filter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, workspace)?,
                Filter::Color => codec::decode_filter_color(&mut bytes, count, stride, workspace)?,
            }
            Ok(bytes)
        });
        Ok(filtered.map_err(|error| format!("its meshopt data is damaged: {error}"))?)
    }
}
