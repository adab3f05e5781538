//! A clip's field tracks, with paths turned into addresses and vectors split into numbers.

use crate::asset::{Assets, Interpolation, Track};
use crate::{Address, ComponentId, Flicks, Kind, Name, Part, Refusal, Registry, Value};

/// One number or discrete field that some clip of a graph keys.
#[derive(Clone, Debug)]
pub(crate) struct FieldChannel {
    pub entity: Option<Name>,
    pub address: Address,
    /// The first clip and track that key it, for messages.
    pub origin: (Name, usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Keys {
    interpolation: Interpolation,
    keys: Vec<(Flicks, Value)>,
}

impl Keys {
    pub(super) fn retime(&mut self, new_time: impl Fn(Flicks) -> Flicks) {
        self.keys.iter_mut().for_each(|(time, _)| *time = new_time(*time));
    }

    pub fn at(&self, time: Flicks) -> Value {
        let next = self.keys.partition_point(|(key, _)| *key <= time);
        let (start, from) = &self.keys[next.saturating_sub(1)];
        let (Value::Number(from), Some((end, Value::Number(to)))) = (from, self.keys.get(next).filter(|_| next > 0))
        else {
            return from.clone();
        };
        let t = (time - *start).0 as f64 / (*end - *start).0 as f64;
        let t = match self.interpolation {
            Interpolation::Step => 0.0,
            Interpolation::Linear => t,
            Interpolation::Cubic => t * t * (3.0 - 2.0 * t),
        };
        Value::Number(from + (to - from) * t)
    }
}

pub(super) fn link_track(track: &Track, registry: &Registry, assets: &Assets) -> Result<Vec<(Address, Keys)>, Refusal> {
    let address = registry.address(&track.field)?;
    let field = registry.field(address);
    let kind = address.part.kind(field);
    // These restart playback, which would then happen at whatever moment a frame fell.
    let rewires = match address.component {
        ComponentId::ANIMATOR => true,
        ComponentId::MODEL => matches!(kind, Kind::Asset(_)),
        ComponentId::TERRAIN => *kind != Kind::Number,
        _ => false,
    };
    if rewires || matches!(kind, Kind::Any | Kind::Entity | Kind::Record(_) | Kind::List(_) | Kind::Map(_)) {
        return Err(Refusal::new("bad-value", format!("{} cannot be keyed", track.field)));
    }
    if track.keys.is_empty() {
        return Ok(Vec::new());
    }
    if !track.keys.is_sorted_by_key(|(time, _)| *time) {
        return Err(Refusal::new("bad-value", format!("the keys of {} are not in order of time", track.field)));
    }
    let linked = |(time, value): &(Flicks, Value)| match (kind, kind.conform(value.clone())?) {
        (Kind::Asset(asset_kind), Value::Text(path)) => Ok((*time, Value::Asset(assets.find(&path, *asset_kind)?))),
        (_, value) => Ok((*time, value)),
    };
    let keys: Vec<_> = track.keys.iter().map(linked).collect::<Result<_, Refusal>>()?;
    let (interpolation, axes) = (track.interpolation, keys[0].1.axes().len());
    if axes == 0 {
        return Ok(vec![(address, Keys { interpolation, keys })]);
    }
    let axis_keys = |axis: usize| {
        let keys = keys.iter().map(|(time, value)| (*time, value.axes()[axis].into())).collect();
        (Address { part: Part::Axis(axis as u8), ..address }, Keys { interpolation, keys })
    };
    Ok((0..axes).map(axis_keys).collect())
}
