//! Writes a module with only what is kept of it. Nothing moves, so every address stays right.

use crate::object::Object;
use crate::prune::NO_LOCALS;
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, ElementSection, Elements, InstructionSink, Module, RawSection, SectionId,
};

/// Memory starts as zeros, so a run of them this long is cheaper as a gap between segments.
const GAP: usize = 256;

pub fn write(object: &Object, bodies: &[Option<Vec<u8>>], is_kept: &[bool]) -> Vec<u8> {
    let mut module = Module::new();
    for (row, (id, place)) in object.sections.iter().enumerate() {
        match *id {
            _ if object.for_linkers.contains(&row) => continue,
            id if id == SectionId::DataCount as u8 => continue,
            id if id == SectionId::Element as u8 => module.section(&table(object, bodies)),
            id if id == SectionId::Code as u8 => module.section(&code(bodies)),
            id if id == SectionId::Data as u8 => module.section(&data(object, is_kept)),
            id => module.section(&RawSection { id, data: &object.file[place.clone()] }),
        };
    }
    module.finish()
}

fn code(bodies: &[Option<Vec<u8>>]) -> CodeSection {
    let (mut code, mut emptied) = (CodeSection::new(), vec![NO_LOCALS]);
    InstructionSink::new(&mut emptied).unreachable().end();
    bodies.iter().for_each(|body| _ = code.raw(body.as_deref().unwrap_or(&emptied)));
    code
}

/// One emptied function takes the slots of all the others, so that those can go.
fn table(object: &Object, bodies: &[Option<Vec<u8>>]) -> ElementSection {
    let (first_slot, functions) = &object.table;
    let body = |function: u32| bodies.get(object.row_of(function)?);
    let mut stand_in = None;
    let slot = |&function: &u32| match body(function) {
        Some(None) => *stand_in.get_or_insert(function),
        _ => function,
    };
    let mut table = ElementSection::new();
    table.active(None, &ConstExpr::i32_const(*first_slot), Elements::Functions(functions.iter().map(slot).collect()));
    table
}

fn data(object: &Object, is_kept: &[bool]) -> DataSection {
    let mut kept = vec![0; object.segments.last().map_or(0, |last| last.place.end)];
    for (place, _) in object.data.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept) {
        kept[place.clone()].copy_from_slice(&object.file[place.clone()]);
    }
    let mut data = DataSection::new();
    for segment in &object.segments {
        let bytes = &kept[segment.place.clone()];
        let filled = Vec::from_iter((0..bytes.len()).filter(|at| bytes[*at] != 0));
        for run in filled.chunk_by(|one, next| next - one <= GAP) {
            let (first, last) = (run[0], run[run.len() - 1]);
            data.active(0, &ConstExpr::i32_const(segment.address + first as i32), bytes[first..=last].iter().copied());
        }
    }
    data
}
