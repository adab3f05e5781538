use super::{Table, Value};
use serde::{Deserialize, Serialize};

/// A list of levels, prizes or the like: rows under typed columns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataAsset {
    /// One field for each.
    pub columns: Table,
    /// Each is a record with every column. Paths in it are text.
    pub rows: Vec<Value>,
}
