//! The list of fields in the manual is made from the components' own tables. `UPDATE_SNAPSHOTS=1` writes it again.

use myrio_project::Node;
use myrio_runtime::{Field, Kind};
use std::fmt::Write;

const MARK: &str = "<!-- From here on, tests/reference.rs writes this page. -->\n";

fn rows(page: &mut String, prefix: &str, field: &Field) {
    let name = format!("{prefix}{}", field.name);
    let range = match (field.min, field.max) {
        (Some(min), Some(max)) => format!(" From {min} to {max}."),
        (Some(min), None) => format!(" At least {min}."),
        (None, Some(max)) => format!(" At most {max}."),
        (None, None) => String::new(),
    };
    let inner = if let Kind::List(inner) | Kind::Map(inner) = &field.kind { inner } else { &field.kind };
    let tables = match inner {
        Kind::Choice(options) if *inner != <myrio_runtime::Action as myrio_runtime::FieldType>::kind() => &options[..],
        Kind::Record(members) => std::slice::from_ref(members),
        _ => &[],
    };
    let is_choice = matches!(inner, Kind::Choice(_)) && !tables.is_empty();
    let options: Vec<_> = tables.iter().map(|option| format!("`{}`", option.name)).collect();
    let options = if is_choice { format!(" One of {}.", options.join(", ")) } else { String::new() };
    let default = Node::from_value(&field.default, &field.kind).to_string();
    let default = format!("`{}` {}", default.split_whitespace().collect::<Vec<_>>().join(" "), field.unit);
    writeln!(page, "| `{name}` | {} | {} |", default.trim(), format!("{}{options}{range}", field.doc).trim()).unwrap();
    for table in tables {
        let prefix = if is_choice { format!("{name}: {}.", table.name) } else { format!("{name}[].") };
        table.fields.iter().for_each(|member| rows(page, &prefix, member));
    }
}

#[test]
fn the_manual_lists_every_field_as_it_is_declared() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/components.md");
    let (written, registry) = (std::fs::read_to_string(&path).unwrap(), myriorama::standard_registry());
    let mut page = format!("{}{MARK}", written.split_once(MARK).expect("the page has lost its mark").0);
    let mut tables: Vec<_> = registry.ids().map(|id| registry.table(id)).collect();
    tables.sort_by_key(|table| &table.name);
    for table in tables {
        writeln!(page, "\n## {}\n\n{}\n\n| Field | Default | Meaning |\n|---|---|---|", table.name, table.doc).unwrap();
        table.fields.iter().filter(|field| !field.hidden).for_each(|field| rows(&mut page, "", field));
    }
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == page, "docs/components.md is out of date");
}
