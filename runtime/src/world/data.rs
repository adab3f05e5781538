//! Data tables, as scripts and hosts read them.

use crate::asset::{Asset, DataAsset, Handle};
use crate::{Field, FieldType, Fields, Kind, Result, Value, World, place};

impl World {
    /// A table's rows, with each of `T`'s fields read from the column of its name, or else at its default.
    pub fn rows<T: Fields + FieldType>(&self, data: Handle<DataAsset>) -> Result<Vec<T>> {
        let found = data.id().and_then(|id| self.assets().path(id)).zip(self.assets().get(data));
        let (path, data) = found.ok_or_else(|| "no data table is set".to_owned())?;
        let record = Field::of("row", &T::default());
        let read = |(index, row): (usize, &Value)| {
            let row =
                record.conform(row.clone()).and_then(|row| self.resolve(&record.kind, row, &|id| self.find(id).ok()));
            let row = row.map_err(|refusal| refusal.about(format_args!("{path}, row {}", index + 1)))?;
            Ok(T::from_value(row).unwrap_or_default())
        };
        data.rows.iter().enumerate().map(read).collect()
    }

    /// Follows the paths in every table.
    pub(super) fn check_data(&mut self) {
        let library = self.library.clone();
        for (path, asset) in library.assets.iter() {
            let Asset::Data(data) = asset else { continue };
            let may_hold_paths =
                |column: &&Field| matches!(column.kind, Kind::Asset(_) | Kind::List(_) | Kind::Record(_));
            for column in data.columns.fields.iter().filter(may_hold_paths) {
                for (index, row) in data.rows.iter().enumerate() {
                    let cell = row.get(&column.name).cloned().unwrap_or_default();
                    let refusal = self.resolve(&column.kind, cell, &|_| None).err();
                    let here = || place!["rows", index, &column.name];
                    self.faults.extend(refusal.map(|refusal| refusal.about(&column.name).at(path, here())));
                }
            }
        }
    }
}
