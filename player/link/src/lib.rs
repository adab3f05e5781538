//! Takes out of a built web player what a game does not use, in a moment and without a compiler.
//!
//! Code that a game may not need stands behind a check made by `myrio_runtime::parts!`. For a part that is left out, the
//! check is made false and what it guards is cut. Then whatever no code or data points at any more goes too.

#![warn(missing_docs)]

mod bind;
mod fates;
mod object;
mod order;
mod prune;
mod write;

use anyhow::Result;
use fates::Fates;
use object::{Item, Object};

/// What to take out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cuts<'a> {
    /// By their names. One that the player does not have is passed over.
    pub parts: Vec<&'a str>,
    /// The words for what only a bug can cause: where and why a panic happened, and how wgpu was misused.
    pub bug_reports: bool,
}

/// What a page runs.
#[derive(Clone)]
pub struct Player {
    /// A module whose default export makes a new set of bindings.
    pub script: String,
    /// What those bindings are given.
    pub wasm: Vec<u8>,
}

/// `built` is as Cargo made it, with the linker given `--emit-relocs`.
pub fn link(built: &[u8], cuts: &Cuts) -> Result<Player> {
    wasmparser::validate(built)?;
    bind::bind(cut(built, cuts)?)
}

/// It only empties functions, which wasm-bindgen then drops.
fn cut(built: &[u8], cuts: &Cuts) -> Result<Vec<u8>> {
    let object = Object::read(built)?;
    let fates = Fates::of(&object, cuts);
    let (mut bodies, mut is_kept) = (vec![None; object.bodies.len()], vec![false; object.data.len()]);
    let mut needed = Vec::from_iter(object.entries.iter().copied().map(Item::Function));
    while let Some(item) = needed.pop() {
        match item {
            Item::Function(index) => {
                let Some(row) = object.row_of(index) else { continue };
                if let Some(body @ None) = bodies.get_mut(row) {
                    let pruned = prune::prune(&object, index, &fates)?;
                    *body = Some(pruned.body);
                    needed.extend(pruned.needs);
                }
            }
            Item::Datum(row) if !std::mem::replace(&mut is_kept[row], true) => {
                needed.extend(object.pointed_at(object.data[row].clone()))
            }
            Item::Datum(_) => {}
        }
    }
    Ok(write::write(&object, &bodies, &is_kept))
}
