//! Buffers, URIs and accessors.

use super::meshopt::{self, Packed};
use super::{ReadBeside, Result, Unusable};
use crate::import::{embedded, read_relative};
use glam::Vec4;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use rustc_hash::FxHashMap;

/// Accessors may share data or have none, so a small file could otherwise ask for any amount of memory.
const MOST_ELEMENTS: u64 = 50_000_000;
/// Below that, what it may ask for goes by its data. Draco and sparse morphs give about 20 elements for a byte.
const FREE_ELEMENTS: u64 = 1_000_000;
const ELEMENTS_IN_A_BYTE: u64 = 64;
/// For compressed views, textures and clips together.
const MOST_UNPACKED_BYTES: u64 = 1 << 30;

pub(super) fn lookup<'a, T>(items: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    Ok(items.get(index.value()).ok_or_else(|| format!("it names {what} {index}, which it does not have"))?)
}

pub(super) fn valid<T: Copy>(checked: Checked<T>, what: &str) -> Result<T> {
    if let Checked::Valid(value) = checked { Ok(value) } else { Err(format!("it has an unknown {what}").into()) }
}

pub(super) struct Data<'a> {
    pub root: &'a json::Root,
    path: &'a str,
    read_beside: ReadBeside<'a>,
    buffers: Vec<Vec<u8>>,
    /// By view.
    unpacked: FxHashMap<usize, Vec<u8>>,
    /// By accessor: numbers that a compressed mesh gave, to be read in place of the accessor's own.
    pub stand_ins: FxHashMap<usize, Vec<f32>>,
    elements_read: u64,
    /// In its buffers and unpacked views.
    bytes_held: u64,
    bytes_unpacked: u64,
}

/// How the numbers of an accessor lie in a view.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    width: usize,
    count: usize,
}

impl<'a> Data<'a> {
    pub fn load(
        root: &'a json::Root,
        path: &'a str,
        mut binary: Option<Vec<u8>>,
        read_beside: ReadBeside<'a>,
    ) -> Result<Self> {
        let (buffers, unpacked, stand_ins) = Default::default();
        let mut data = Self {
            root,
            path,
            read_beside,
            buffers,
            unpacked,
            stand_ins,
            elements_read: 0,
            bytes_held: 0,
            bytes_unpacked: 0,
        };
        let may_be_placeholder =
            root.extensions_required.iter().any(|name| meshopt::EXTENSIONS.contains(&name.as_str()));
        for buffer in &root.buffers {
            let bytes = match &buffer.uri {
                _ if meshopt::is_fallback(buffer) => Vec::new(),
                Some(uri) => data.fetch(uri)?,
                None => binary.take().or(may_be_placeholder.then(Vec::new)).ok_or("a buffer has no data")?,
            };
            data.buffers.push(bytes);
        }
        data.unpack_views()?;
        data.bytes_held = data.buffers.iter().chain(data.unpacked.values()).map(|bytes| bytes.len() as u64).sum();
        Ok(data)
    }

    fn unpack_views(&mut self) -> Result<()> {
        let within = |index| move |error: Unusable| error.within(format_args!("buffer view {index}"));
        let mut waiting = Vec::new();
        // All are counted first, so that too much is refused before any is unpacked.
        for (index, view) in self.root.buffer_views.iter().enumerate() {
            if let Some(packed) = Packed::of(view).map_err(within(index))? {
                self.spend_unpacked(view.byte_length.0)?;
                waiting.push((index, packed));
            }
        }
        for (index, packed) in waiting {
            let source = self.slice(packed.buffer, packed.byte_offset, packed.byte_length);
            self.unpacked.insert(index, source.and_then(|source| packed.unpack(source)).map_err(within(index))?);
        }
        Ok(())
    }

    pub fn spend_unpacked(&mut self, bytes: u64) -> Result<()> {
        self.bytes_unpacked = self.bytes_unpacked.saturating_add(bytes);
        if self.bytes_unpacked <= MOST_UNPACKED_BYTES {
            return Ok(());
        }
        Err(Unusable::limit(format!("it unpacks to more than {} MiB", MOST_UNPACKED_BYTES >> 20)))
    }

    fn slice(&self, buffer: usize, offset: u64, length: u64) -> Result<&[u8]> {
        let bytes = self.buffers.get(buffer).and_then(|buffer| buffer.get(offset as usize..)?.get(..length as usize));
        Ok(bytes.ok_or("a buffer is cut short")?)
    }

    /// Embedded data, or a file by its relative path. Never an address, nor anything above the root.
    pub fn fetch(&mut self, uri: &str) -> Result<Vec<u8>> {
        let relative = percent_encoding::percent_decode_str(uri);
        embedded(uri).unwrap_or_else(|| read_relative(self.path, &relative.decode_utf8_lossy(), self.read_beside))
    }

    /// The view's bytes, and its stride if it has one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = lookup(&self.root.buffer_views, index, "buffer view")?;
        let bytes = match self.unpacked.get(&index.value()) {
            Some(unpacked) => unpacked,
            None => {
                self.slice(view.buffer.value(), view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0)?
            }
        };
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    /// An accessor's elements, with unused axes 0. A matrix is four of them.
    pub fn read(&mut self, index: Index<json::Accessor>) -> Result<Vec<Vec4>> {
        let accessor = lookup(&self.root.accessors, index, "accessor")?;
        let width = match valid(accessor.type_, "accessor type")? {
            Type::Mat2 | Type::Mat3 => return Err("it has an accessor of the wrong type".into()),
            other => other.multiplicity(),
        };
        let component = valid(accessor.component_type, "component type")?.0;
        let scale = match component {
            _ if !accessor.normalized => 1.0,
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32_767.0,
            ComponentType::U16 => 65_535.0,
            ComponentType::U32 | ComponentType::F32 => 1.0,
        };
        let least = if scale == 1.0 { f64::MIN } else { -1.0 };
        let numbers = match self.stand_ins.get(&index.value()) {
            Some(numbers) => numbers.iter().copied().map(f64::from).collect(),
            None => self.numbers(accessor, Layout { component, width, count: accessor.count.0 as usize })?,
        };
        let element = |numbers: &[f64]| {
            Vec4::from_array(std::array::from_fn(|axis| {
                numbers.get(axis).map_or(0.0, |number| (number / scale).max(least) as f32)
            }))
        };
        match numbers.iter().all(|number| number.is_finite()) {
            true => Ok(numbers.chunks(width.min(4)).map(element).collect()),
            false => Err(format!("accessor {index} holds a number that is not finite").into()),
        }
    }

    pub fn read_indices(&mut self, index: Index<json::Accessor>) -> Result<Vec<u32>> {
        let accessor = lookup(&self.root.accessors, index, "accessor")?;
        let layout = Layout {
            component: valid(accessor.component_type, "component type")?.0,
            width: 1,
            count: accessor.count.0 as usize,
        };
        Ok(self.numbers(accessor, layout)?.into_iter().map(|number| number as u32).collect())
    }

    /// Counts elements towards the limit, whether they are read or made.
    pub fn spend(&mut self, elements: usize) -> Result<()> {
        self.elements_read = self.elements_read.saturating_add(elements as u64);
        let most = MOST_ELEMENTS.min(FREE_ELEMENTS + ELEMENTS_IN_A_BYTE * self.bytes_held);
        match self.elements_read {
            read if read <= most => Ok(()),
            ..=MOST_ELEMENTS => Err(Unusable::limit(format!(
                "it declares more than {most} vertex and key values, with only {} bytes of data",
                self.bytes_held
            ))),
            _ => Err(Unusable::limit(format!("it holds more than {MOST_ELEMENTS} vertex and key values"))),
        }
    }

    fn numbers(&mut self, accessor: &json::Accessor, layout: Layout) -> Result<Vec<f64>> {
        self.spend(layout.count.saturating_mul(layout.width.div_ceil(4)))?;
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.decode(view, accessor.byte_offset.map_or(0, |offset| offset.0), layout)?,
            None => vec![0.0; layout.count * layout.width],
        };
        if let Some(sparse) = &accessor.sparse {
            let count = (sparse.count.0 as usize).min(layout.count);
            let component = valid(sparse.indices.component_type, "component type")?.0;
            let indices = self.decode(
                sparse.indices.buffer_view,
                sparse.indices.byte_offset.0,
                Layout { component, width: 1, count },
            )?;
            let values =
                self.decode(sparse.values.buffer_view, sparse.values.byte_offset.0, Layout { count, ..layout })?;
            for (index, value) in indices.into_iter().zip(values.chunks(layout.width)) {
                let element = numbers.chunks_mut(layout.width).nth(index as usize);
                element.ok_or("a sparse index is past its accessor's end")?.copy_from_slice(value);
            }
        }
        Ok(numbers)
    }

    fn decode(
        &self,
        view: Index<json::buffer::View>,
        offset: u64,
        Layout { component, width, count }: Layout,
    ) -> Result<Vec<f64>> {
        let (bytes, stride) = self.view(view)?;
        let length = component.size() * width;
        let elements = bytes.get(offset as usize..).unwrap_or_default().chunks(stride.unwrap_or(0).max(length));
        let mut numbers = Vec::with_capacity(count.min(elements.len()) * width);
        for element in elements.take(count).filter_map(|element| element.get(..length)) {
            numbers.extend(element.chunks_exact(component.size()).map(|b| match component {
                ComponentType::I8 => f64::from(b[0].cast_signed()),
                ComponentType::U8 => b[0].into(),
                ComponentType::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
                ComponentType::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
                ComponentType::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
                ComponentType::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            }));
        }
        if numbers.len() == count * width { Ok(numbers) } else { Err("an accessor reaches past its data".into()) }
    }
}
