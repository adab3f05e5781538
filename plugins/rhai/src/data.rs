//! Data tables in scripts. An asset field reads as its path, so that is what these take.

use crate::convert::{to_dynamic, to_value};
use crate::engine::Outcome;
use crate::host::with_world;
use myrio_runtime::asset::DataAsset;
use myrio_runtime::{Result, Value};
use rhai::{Dynamic, Engine};

fn read(path: &Dynamic, answer: impl FnOnce(&DataAsset) -> Result<Value>) -> Outcome<Dynamic> {
    let Value::Text(path) = to_value(path)? else { return Err("expected a data table; is the field set?".into()) };
    with_world(|world| Ok(to_dynamic(answer(world.assets().load::<DataAsset>(&path)?.1)?, world)))
}

pub(crate) fn register(engine: &mut Engine) {
    engine
        .register_fn("rows", |path: Dynamic| read(&path, |data| Ok(Value::List(data.rows.clone()))))
        .register_fn("row_count", |path: Dynamic| read(&path, |data| Ok(Value::Integer(data.rows.len() as i64))))
        .register_fn("row", |path: Dynamic, index: i64| {
            read(&path, |data| {
                let row = usize::try_from(index).ok().and_then(|index| data.rows.get(index)).cloned();
                Ok(row.ok_or_else(|| {
                    format!("{path} has {} rows, counted from 0, and no row {index}", data.rows.len())
                })?)
            })
        })
        .register_fn("find_row", |path: Dynamic, column: &str, wanted: Dynamic| {
            let wanted = to_value(&wanted)?;
            read(&path, |data| {
                let column = &data.columns.fields[data.columns.require(column)?];
                let wanted = column.kind.conform(wanted)?;
                Ok(data.rows.iter().find(|row| row.get(&column.name) == Some(&wanted)).cloned().unwrap_or_default())
            })
        });
}
