//! A clip's field tracks, with paths turned into addresses and vectors split into numbers.

use super::FadeCurve;
use crate::asset::{Assets, Ease, Tangent, Track};
use crate::skeleton::Skeleton;
use crate::{Address, ComponentId, Flicks, Kind, Name, Part, Refusal, Registry, Value};
use glam::DVec2;

const THIRD: f64 = 1.0 / 3.0;

/// One number or discrete field that some clip of a graph keys.
#[derive(Clone, Debug)]
pub(crate) struct FieldChannel {
    pub entity: Option<Name>,
    pub address: Address,
    /// The first clip and track that key it, for messages.
    pub origin: (Name, usize),
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Step,
    Eased(FadeCurve),
    Auto,
    /// Arriving and leaving, each in seconds and units from the key.
    Handles([DVec2; 2]),
}

/// One number or one discrete value over time.
#[derive(Clone, Debug)]
pub struct Keys {
    keys: Vec<(Flicks, Value)>,
    shapes: Vec<Shape>,
}

impl Keys {
    /// One for each number of a vector or a colour, or else one in all. The values must be of the field's kind.
    pub fn of_track(track: &Track) -> Vec<Self> {
        let Some(first) = track.keys.first() else { return Vec::new() };
        let of_axis = |axis: usize| {
            let handle = |tangent: &Tangent| DVec2::new(tangent.seconds, tangent.rise[axis]);
            let value = |value: &Value| value.axes().get(axis).map_or_else(|| value.clone(), |number| (*number).into());
            let shapes = track.keys.iter().map(|key| match track.ease_of(key) {
                Ease::Step => Shape::Step,
                Ease::Linear => Shape::Eased(FadeCurve::Linear),
                Ease::EaseIn => Shape::Eased(FadeCurve::EaseIn),
                Ease::EaseOut => Shape::Eased(FadeCurve::EaseOut),
                Ease::Smooth => Shape::Eased(FadeCurve::Smooth),
                Ease::Auto => Shape::Auto,
                Ease::Bezier(tangents) => Shape::Handles(tangents.each_ref().map(handle)),
            });
            Self {
                keys: track.keys.iter().map(|key| (key.time, value(&key.value))).collect(),
                shapes: shapes.collect(),
            }
        };
        (0..first.value.axes().len().max(1)).map(of_axis).collect()
    }

    /// `new_time` makes every duration `stretch` times as long.
    pub(super) fn retime(&mut self, stretch: f64, new_time: impl Fn(Flicks) -> Flicks) {
        self.keys.iter_mut().for_each(|(time, _)| *time = new_time(*time));
        for shape in &mut self.shapes {
            if let Shape::Handles(handles) = shape {
                handles.iter_mut().for_each(|handle| handle.x *= stretch);
            }
        }
    }

    /// Before the first key and after the last, that key's value holds.
    pub fn at(&self, time: Flicks) -> Value {
        let next = self.keys.partition_point(|(key, _)| *key <= time);
        let (start, from) = &self.keys[next.saturating_sub(1)];
        let (Value::Number(from), Some((end, Value::Number(to)))) = (from, self.keys.get(next).filter(|_| next > 0))
        else {
            return from.clone();
        };
        let t = (time - *start).0 as f64 / (*end - *start).0 as f64;
        Value::Number(match self.shapes[next - 1..=next] {
            [Shape::Step, _] => *from,
            [Shape::Eased(curve), Shape::Step | Shape::Eased(_)] => from + (to - from) * curve.at(t),
            _ => from + self.bezier_rise(next - 1, t).unwrap_or(0.0),
        })
    }

    /// From a key to the next, in seconds and units. `None` unless there is time between two numbers.
    fn chord(&self, key: usize) -> Option<DVec2> {
        let [(start, Value::Number(from)), (end, Value::Number(to))] = self.keys.get(key..key + 2)? else {
            return None;
        };
        (start < end).then(|| DVec2::new((*end - *start).seconds(), to - from))
    }

    /// Level at the ends and at peaks, and never so steep that the curve would overshoot a neighbour.
    fn auto_slope(&self, key: usize) -> f64 {
        let before = key.checked_sub(1).and_then(|previous| self.chord(previous));
        let Some((before, after)) = before.zip(self.chord(key)).filter(|(before, after)| before.y * after.y > 0.0)
        else {
            return 0.0;
        };
        let steepest = 3.0 * (before.y / before.x).abs().min((after.y / after.x).abs());
        ((before.y + after.y) / (before.x + after.x)).max(-steepest).min(steepest)
    }

    /// The Bézier handles between a key and the next, each in seconds and units from its own key.
    /// `None` where the value holds.
    pub fn handles_after(&self, key: usize) -> Option<[DVec2; 2]> {
        let chord = self.chord(key)?;
        let sloped = |slope: f64| DVec2::new(1.0, slope) * chord.x * THIRD;
        // How steeply an easing begins and ends, against a straight line.
        let steepness = |curve| match curve {
            FadeCurve::EaseIn => [0.0, 2.0],
            FadeCurve::EaseOut => [2.0, 0.0],
            FadeCurve::Smooth => [0.0, 0.0],
            _ => [1.0, 1.0],
        };
        let eased = |steepness: f64| sloped(steepness * chord.y / chord.x);
        // A handle that reached past the other key would turn time back.
        let within = |handle: DVec2| handle * (chord.x / handle.x.abs()).min(1.0);
        let leaving = match self.shapes[key] {
            Shape::Step => return None,
            Shape::Eased(curve) => eased(steepness(curve)[0]),
            Shape::Auto => sloped(self.auto_slope(key)),
            Shape::Handles([_, leaving]) => within(leaving),
        };
        let arriving = match (self.shapes[key], self.shapes[key + 1]) {
            (_, Shape::Auto) => -sloped(self.auto_slope(key + 1)),
            (_, Shape::Handles([arriving, _])) => within(arriving),
            (Shape::Eased(curve), _) => -eased(steepness(curve)[1]),
            (_, Shape::Eased(curve)) => -eased(steepness(curve)[0]),
            (_, Shape::Step) => -eased(1.0),
        };
        Some([leaving, arriving])
    }

    fn bezier_rise(&self, key: usize, t: f64) -> Option<f64> {
        let (chord, [leaving, arriving]) = (self.chord(key)?, self.handles_after(key)?);
        let (first, second) = (leaving.x / chord.x, 1.0 + arriving.x / chord.x);
        let is_even = (first - THIRD).abs() + (second - 2.0 * THIRD).abs() < 1e-12;
        // A fade curve whose weight rises evenly gives the curve's own parameter.
        let s = if is_even || t == 0.0 { t } else { FadeCurve::Bezier([first, THIRD, second, 2.0 * THIRD]).at(t) };
        Some(3.0 * s * (1.0 - s) * ((1.0 - s) * leaving.y + s * (chord.y + arriving.y)) + s * s * s * chord.y)
    }
}

impl Registry {
    /// Where a path such as `Sprite.color.a` leads, and what its keys hold. Refused if a clip cannot key it.
    pub fn keyable(&self, path: &str) -> Result<(Address, &Kind), Refusal> {
        let address = self.address(path)?;
        let kind = address.part.kind(self.field(address));
        // These restart playback, which would then happen at whatever moment a frame fell.
        let rewires = match address.component {
            ComponentId::ANIMATOR | ComponentId::MOUNT => true,
            ComponentId::MODEL => matches!(kind, Kind::Asset(_)),
            ComponentId::TERRAIN => *kind != Kind::Number,
            other if self.painters().any(|(painted, _)| painted == other) => {
                let is_rig = self.id_of_type::<Skeleton>() == Some(other) && *kind == Kind::Text;
                is_rig || &*self.field(address).name == "file"
            }
            _ => false,
        };
        if rewires || matches!(kind, Kind::Any | Kind::Entity | Kind::Record(_) | Kind::List(_) | Kind::Map(_)) {
            return Err(Refusal::new("bad-value", format!("{path} cannot be keyed")));
        }
        Ok((address, kind))
    }
}

pub(super) fn link_track(track: &Track, registry: &Registry, assets: &Assets) -> Result<Vec<(Address, Keys)>, Refusal> {
    let (address, kind) = registry.keyable(&track.field)?;
    if !track.keys.is_sorted_by_key(|key| key.time) {
        return Err(Refusal::new("bad-value", format!("the keys of {} are not in order of time", track.field)));
    }
    let mut linked = track.clone();
    for key in &mut linked.keys {
        key.value = match (kind, kind.conform(std::mem::take(&mut key.value))?) {
            (Kind::Asset(asset_kind), Value::Text(path)) => Value::Asset(assets.find(&path, *asset_kind)?),
            (_, value) => value,
        };
    }
    let axes = Keys::of_track(&linked);
    let is_split = axes.len() > 1;
    let addressed =
        |(keys, axis)| (if is_split { Address { part: Part::Axis(axis), ..address } } else { address }, keys);
    Ok(axes.into_iter().zip(0..).map(addressed).collect())
}
