//! Rhai scripts for Myriorama. Add [`Rhai`] to a registry, and each `.rhai` file of a project becomes a component.
//!
//! A script's top level only imports and declares fields and constants, and cannot reach a world. Its state is its fields.

#![warn(missing_docs)]

mod calls;
mod convert;
mod data;
mod declare;
mod engine;
mod entities;
mod failure;
mod game;
mod host;
mod library;
mod maths;
mod play;
mod rename;
mod script;

use myrio_runtime::{Behaviour, Call, GraphName, Language, ReadScript, ScriptError, Table};
use std::sync::Arc;

const EXTENSION: &str = "rhai";

/// The language of `.rhai` files, for [`Registry::add_language`](myrio_runtime::Registry::add_language).
pub struct Rhai;

impl Language for Rhai {
    fn extension(&self) -> &str {
        EXTENSION
    }

    fn compile(&self, path: &str, source: &str, read: ReadScript) -> Result<(Table, Arc<dyn Behaviour>), ScriptError> {
        let (table, script) = script::RhaiScript::compile(path, source, read)?;
        Ok((table, Arc::new(script)))
    }

    fn rename(&self, source: &str, kind: GraphName, rename: &dyn Fn(&str) -> Option<String>) -> String {
        rename::rename(source, kind, rename)
    }

    fn near_hooks(&self, source: &str) -> Vec<(usize, String, &str)> {
        script::near_hooks(source)
    }

    fn calls(&self, source: &str) -> Vec<Call> {
        calls::calls(source)
    }

    fn template(&self) -> &str {
        include_str!("template.rhai")
    }
}
