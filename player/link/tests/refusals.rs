//! What is no build of a player is refused. `player/package/test/parts.test.js` plays what real ones are linked to.

use myrio_link::{Cuts, link};
use wasm_encoder::{CodeSection, Function, FunctionSection, Module, NameMap, NameSection, TypeSection};

fn module(has_names: bool) -> Vec<u8> {
    let (mut types, mut body, mut names, mut functions) =
        (TypeSection::new(), Function::new([]), NameSection::new(), NameMap::new());
    types.ty().function([], []);
    body.instructions().end();
    functions.append(0, "main");
    names.functions(&functions);
    let mut module = Module::new();
    module.section(&types).section(FunctionSection::new().function(0)).section(CodeSection::new().function(&body));
    if has_names {
        module.section(&names);
    }
    module.finish()
}

fn refusal(built: &[u8]) -> String {
    link(built, &Cuts::default()).err().expect("it was linked").to_string()
}

#[test]
fn a_module_without_what_linking_needs_is_refused_with_the_cause() {
    assert!(refusal(&module(false)).contains("stripped"));
    assert!(refusal(&module(true)).contains("--emit-relocs"));
}

#[test]
fn a_file_that_is_cut_short_or_is_no_wasm_is_refused() {
    let whole = module(true);
    assert!(refusal(&whole[..whole.len() - 1]).contains("unexpected end"));
    assert!(refusal(b"<!doctype html>").contains("magic"));
}
