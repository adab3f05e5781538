use super::{ReadBeside, Unusable, Warning};
use myrio_runtime::{Name, asset::Asset};

pub(super) fn import(
    _path: &Name,
    _bytes: &[u8],
    _read: ReadBeside,
    _warnings: &mut Vec<Warning>,
) -> Result<Vec<(Name, Asset)>, Unusable> {
    Err("it cannot be read yet".into())
}
