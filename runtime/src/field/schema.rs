//! A game's own components as a file, for an editor that was not built with them.

use super::{Kind, Table};
use crate::{Fault, Refusal, Registry, limits, place};
use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Its text, from `to_string`, goes in [`Schema::FILE`] at the project's root.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Schema {
    version: u32,
    components: Vec<Table>,
}

fn ron_options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(4 * limits::NESTING)
}

impl Schema {
    /// Where a project looks for it.
    pub const FILE: &str = "components.schema.ron";
    const VERSION: u32 = 1;

    /// The components of `registry` that are not built in.
    pub fn of(registry: &Registry) -> Self {
        let built_in = Registry::new();
        let tables = registry.ids().map(|id| registry.table(id)).filter(|table| built_in.id_of(&table.name).is_none());
        Self { version: Self::VERSION, components: tables.map(|table| Table::clone(table)).collect() }
    }

    /// Refuses text that is damaged or of another version, and a default that is not of its field's kind.
    pub fn parse(text: &str) -> Result<Self, Box<Fault>> {
        let fault = |code, line, cause: String| {
            let message = format!("{cause}; have the game write this file again");
            Box::new(Fault::error(code, &Self::FILE.into(), place![], message).on_line(line))
        };
        let parsed = ron_options().from_str(text);
        let mut schema: Self =
            parsed.map_err(|error| fault("syntax", error.span.start.line, error.code.to_string()))?;
        if schema.version != Self::VERSION {
            return Err(fault("version", 1, format!("it is of version {}, not {}", schema.version, Self::VERSION)));
        }
        schema
            .components
            .iter_mut()
            .try_for_each(check_table)
            .map_err(|refusal| fault(refusal.code, 1, refusal.message))?;
        Ok(schema)
    }

    /// Adds, as fields without code, the components that `registry` lacks.
    pub fn add_to(self, registry: &mut Registry) {
        // The only refusal is of a name that is there already, as in the game's own editor.
        self.components.into_iter().for_each(|table| _ = registry.add_table(table, None));
    }
}

/// Everything that reads a table trusts its defaults to be of their fields' kinds.
fn check_table(table: &mut Table) -> Result<(), Refusal> {
    for field in &mut table.fields {
        let checked = check_kind(&mut field.kind).and_then(|()| field.kind.conform(field.default.clone()));
        field.default = checked.map_err(|refusal| refusal.about(format_args!("{}.{}", table.name, field.name)))?;
    }
    Ok(())
}

fn check_kind(kind: &mut Kind) -> Result<(), Refusal> {
    match kind {
        Kind::Record(table) => check_table(table),
        Kind::Choice(options) => options.iter_mut().try_for_each(check_table),
        Kind::List(item) | Kind::Map(item) => check_kind(item),
        _ => Ok(()),
    }
}

impl fmt::Display for Schema {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let layout = PrettyConfig::new().depth_limit(4).new_line("\n");
        let text = ron_options().without_recursion_limit().to_string_pretty(self, layout).map_err(|_| fmt::Error)?;
        writeln!(out, "// The game writes this file. Change its components in their Rust source.\nSchema{text}")
    }
}
