//! Makes the JavaScript of a linked module, and gives both the form that compresses best.

use crate::Player;
use anyhow::{Context, Result};
use std::collections::HashMap;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, ExportSection, FunctionSection, ImportSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, Export, FunctionSectionReader, ImportSectionReader, Parser, Payload,
    TypeRef,
};

pub fn bind(linked: Vec<u8>) -> Result<Player> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_bytes("player", linked).no_modules(true)?.omit_default_module_path(true);
    bindgen.demangle(false);
    let mut output = bindgen
        .generate_output()
        .context("the player's wasm-bindgen must be of the version in Myriorama's Cargo.lock")?;
    let bound = output.wasm_mut().emit_wasm();
    let (mut packer, mut wasm) = (Packer::of(&bound)?, Module::new());
    packer.parse_core_module(&mut wasm, Parser::new(0), &bound)?;
    // As a function, so that each player on a page has an instance of its own to throw away.
    let script = format!("export default function () {{\n{}return wasm_bindgen;\n}}\n", packer.shorten(output.js()));
    Ok(Player { script, wasm: wasm.finish() })
}

struct Packer<'a> {
    /// Most of wasm-bindgen's own names hold a hash, which does not compress.
    short_names: HashMap<&'a str, String>,
    imported: u32,
    /// The old row of each function that has a body, in the new order.
    order: Vec<usize>,
    /// The reverse of that.
    places: Vec<u32>,
}

impl<'a> Packer<'a> {
    fn of(module: &'a [u8]) -> Result<Self> {
        let (mut short_names, mut imported, mut bodies) = (HashMap::new(), 0, Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        let import = import?;
                        imported += u32::from(matches!(import.ty, TypeRef::Func(_)));
                        if import.name.starts_with("__wb") {
                            short_names.insert(import.name, format!("__w{imported}"));
                        }
                    }
                }
                Payload::ExportSection(exports) => {
                    for export in exports {
                        let name = export?.name;
                        if (name.starts_with("_R") || name.starts_with("__")) && !name.contains(is_break) {
                            short_names.insert(name, format!("__x{}", short_names.len()));
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
                _ => {}
            }
        }
        let (order, mut places) = (crate::order::by_likeness(&bodies), vec![0; bodies.len()]);
        order.iter().zip(imported..).for_each(|(row, place)| places[*row] = place);
        Ok(Self { short_names, imported, order, places })
    }

    fn short<'b>(&'b self, name: &'b str) -> &'b str {
        self.short_names.get(name).map_or(name, String::as_str)
    }

    /// Without indentation and the comments that declare types.
    fn shorten(&self, script: &str) -> String {
        let is_code = |line: &&str| !["/**", "* ", "*/"].iter().any(|start| line.starts_with(start));
        let mut short = String::new();
        for line in script.lines().map(str::trim_start).filter(is_code) {
            for piece in line.split_inclusive(is_break) {
                let word = piece.trim_end_matches(is_break);
                short.extend([self.short(word), &piece[word.len()..]]);
            }
            short.push('\n');
        }
        short
    }
}

fn is_break(letter: char) -> bool {
    !letter.is_ascii_alphanumeric() && letter != '_'
}

type Outcome<T = ()> = Result<T, reencode::Error>;

impl Reencode for Packer<'_> {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, function: u32) -> Outcome<u32> {
        Ok(function.checked_sub(self.imported).map_or(function, |row| self.places[row as usize]))
    }

    fn parse_import_section(&mut self, section: &mut ImportSection, imports: ImportSectionReader) -> Outcome {
        for import in imports.into_imports() {
            let import = import?;
            let kind = self.entity_type(import.ty)?;
            section.import(import.module, self.short(import.name), kind);
        }
        Ok(())
    }

    fn parse_export(&mut self, section: &mut ExportSection, export: Export) -> Outcome {
        let name = self.short(export.name).to_owned();
        reencode::utils::parse_export(self, section, Export { name: &name, ..export })
    }

    /// Only tools read them.
    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Outcome {
        Ok(())
    }

    fn parse_function_section(&mut self, section: &mut FunctionSection, types: FunctionSectionReader) -> Outcome {
        let types = types.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|row| _ = section.function(types[*row]));
        Ok(())
    }

    fn parse_code_section(&mut self, section: &mut CodeSection, bodies: CodeSectionReader) -> Outcome {
        let bodies = bodies.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|row| self.parse_function_body(section, bodies[row].clone()))
    }
}
