//! A module as `wasm-ld --emit-relocs` leaves it: functions and data, and what each of them points at.
//!
//! The format is that of WebAssembly's tool conventions, `Linking.md`. Every place is an offset in the file.

use anyhow::{Context, Result, bail, ensure};
use std::ops::Range;
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExternalKind, FunctionBody, KnownCustom, Linking, Name, Operator,
    Parser, Payload, RelocSectionReader, RelocationType, SymbolInfo, TypeRef,
};

/// What an address in code or data is the address of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Function(u32),
    /// A row of [`Object::data`].
    Datum(usize),
}

pub struct Segment {
    pub address: i32,
    pub place: Range<usize>,
}

#[derive(Default)]
pub struct Object<'a> {
    pub file: &'a [u8],
    /// Each one's id, and the place of its content.
    pub sections: Vec<(u8, Range<usize>)>,
    /// Imported functions are numbered before those with bodies.
    imported: u32,
    pub bodies: Vec<FunctionBody<'a>>,
    /// The row of each body's type.
    types: Vec<u32>,
    /// Of every function, as Rust writes it, without its hash.
    pub names: Vec<String>,
    /// The functions that are called from outside.
    pub entries: Vec<u32>,
    /// The first slot of the table, and the function in each slot from there.
    pub table: (i32, Vec<u32>),
    pub segments: Vec<Segment>,
    /// The place of each constant and static.
    pub data: Vec<Range<usize>>,
    /// In order of place.
    addresses: Vec<(usize, Item)>,
    /// The sections that only a linker reads, as rows of `sections`.
    pub for_linkers: Vec<usize>,
}

impl<'a> Object<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        let (mut object, mut symbols, mut relocations) = (Self { file, ..Self::default() }, None, Vec::new());
        for payload in Parser::new(0).parse_all(file) {
            let payload = payload?;
            object.sections.extend(payload.as_section());
            match payload {
                Payload::CustomSection(section) => {
                    match section.as_known() {
                        KnownCustom::Linking(linking) => symbols = Some(linking),
                        KnownCustom::Reloc(some) => relocations.push(some),
                        KnownCustom::Name(names) => {
                            names.into_iter().try_for_each(|names| object.read_names(names?))?;
                            continue;
                        }
                        _ => continue,
                    }
                    object.for_linkers.push(object.sections.len() - 1);
                }
                other => object.read_section(other)?,
            }
        }
        ensure!(!object.names.is_empty(), "its functions have no names, so it was stripped");
        let mut items = Vec::new();
        for part in symbols.context("it was not linked with --emit-relocs")? {
            if let Linking::SymbolTable(symbols) = part? {
                for symbol in symbols {
                    items.push(object.item(symbol?));
                }
            }
        }
        relocations.iter().try_for_each(|some| object.read_relocations(some, &items))?;
        object.addresses.sort_unstable_by_key(|(place, _)| *place);
        Ok(object)
    }

    fn read_section(&mut self, section: Payload<'a>) -> Result<()> {
        match section {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.entries.extend((export.kind == ExternalKind::Func).then_some(export.index));
                }
            }
            Payload::FunctionSection(types) => self.types = types.into_iter().collect::<Result<_, _>>()?,
            Payload::StartSection { func, .. } => self.entries.push(func),
            Payload::ElementSection(elements) => {
                ensure!(elements.count() == 1, "it fills its table in several pieces");
                let element = elements.into_iter().next().context("its table is cut short")??;
                let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
                    (element.kind, element.items)
                else {
                    bail!("its table is not filled with functions as it starts");
                };
                self.table = (constant(&offset_expr)?, functions.into_iter().collect::<Result<_, _>>()?);
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else { bail!("it is built for threads") };
                    let place = segment.range.end - segment.data.len()..segment.range.end;
                    self.segments.push(Segment { address: constant(&offset_expr)?, place });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_names(&mut self, names: Name) -> Result<()> {
        let Name::Function(names) = names else { return Ok(()) };
        self.names = vec![String::new(); self.imported as usize + self.bodies.len()];
        for naming in names {
            let naming = naming?;
            let name = self.names.get_mut(naming.index as usize).context("it names a function that it lacks")?;
            // What follows a dot tells copies apart.
            *name = format!("{:#}", rustc_demangle::demangle(naming.name.split('.').next().unwrap_or_default()));
        }
        Ok(())
    }

    /// `None` for what is never taken out, such as a global or a static that starts as zeros.
    fn item(&mut self, symbol: SymbolInfo) -> Option<Item> {
        match symbol {
            SymbolInfo::Func { index, .. } => Some(Item::Function(index)),
            SymbolInfo::Data { symbol: Some(datum), .. } => {
                let segment = &self.segments.get(datum.index as usize)?.place;
                let start = segment.start + datum.offset as usize;
                let place = Some(start..start + datum.size as usize).filter(|place| place.end <= segment.end)?;
                self.data.push(place);
                Some(Item::Datum(self.data.len() - 1))
            }
            _ => None,
        }
    }

    fn read_relocations(&mut self, relocations: &RelocSectionReader, items: &[Option<Item>]) -> Result<()> {
        use RelocationType::*;
        let (_, section) = self.sections.get(relocations.section_index() as usize).context("it lacks a section")?;
        for entry in relocations.entries() {
            let entry = entry?;
            if matches!(entry.ty, TableIndexSleb | TableIndexI32 | MemoryAddrLeb | MemoryAddrSleb | MemoryAddrI32) {
                let item = items.get(entry.index as usize).context("it points at a symbol that it lacks")?;
                self.addresses.extend(item.map(|item| (section.start + entry.offset as usize, item)));
            }
        }
        Ok(())
    }

    /// The first function of that name, with its type.
    pub fn function(&self, name: &str) -> Option<(u32, u32)> {
        let index = self.names.iter().position(|known| known == name)? as u32;
        Some((index, *self.types.get(self.row_of(index)?)?))
    }

    /// Its place among the bodies, unless it is imported.
    pub fn row_of(&self, function: u32) -> Option<usize> {
        function.checked_sub(self.imported).map(|row| row as usize)
    }

    pub fn body(&self, function: u32) -> Option<&FunctionBody<'a>> {
        self.bodies.get(self.row_of(function)?)
    }

    /// What the addresses in that part of the file are of.
    pub fn pointed_at(&self, place: Range<usize>) -> impl Iterator<Item = Item> {
        let first = self.addresses.partition_point(|(at, _)| *at < place.start);
        self.addresses[first..].iter().take_while(move |(at, _)| *at < place.end).map(|(_, item)| *item)
    }
}

fn constant(expression: &ConstExpr) -> Result<i32> {
    match expression.get_operators_reader().read()? {
        Operator::I32Const { value } => Ok(value),
        _ => bail!("it is built to be moved as it loads"),
    }
}
