//! Typed access to Spine's JSON, in which nearly every key may be left out.

use super::{Result, Unusable};
use glam::Vec2;
use myrio_runtime::{Color, Name, did_you_mean};
use rustc_hash::FxHashMap;
use serde_json::Value;

/// Of bones, of slots, of skins, and so on.
pub(in crate::import) const MOST_OF_A_KIND: usize = 10_000;

#[derive(Clone, Copy)]
pub(in crate::import) struct Json<'a>(pub &'a Value);

fn finite(value: &Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32).filter(|number| number.is_finite())
}

fn whole(value: &Value) -> Option<u32> {
    value.as_f64().filter(|number| f64::from(*number as u32) == *number).map(|number| number as u32)
}

impl<'a> Json<'a> {
    /// `null` counts as left out.
    pub fn get(self, key: &str) -> Option<Self> {
        self.0.get(key).filter(|value| !value.is_null()).map(Self)
    }

    pub fn read<T>(self, key: &str, wanted: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Result<Option<T>> {
        self.get(key).map(|value| read(value.0).ok_or_else(|| format!("\"{key}\" is not {wanted}").into())).transpose()
    }

    pub fn number(self, key: &str, default: f32) -> Result<f32> {
        Ok(self.read(key, "a number", finite)?.unwrap_or(default))
    }

    pub fn pair(self, x: &str, y: &str, default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x, default)?, self.number(y, default)?))
    }

    pub fn count(self, key: &str, default: u32) -> Result<u32> {
        Ok(self.read(key, "a whole number from 0 up", whole)?.unwrap_or(default))
    }

    pub fn flag(self, key: &str, default: bool) -> Result<bool> {
        Ok(self.read(key, "true or false", Value::as_bool)?.unwrap_or(default))
    }

    pub fn text(self, key: &str) -> Result<Option<&'a str>> {
        self.read(key, "text", Value::as_str)
    }

    pub fn required(self, key: &str) -> Result<&'a str> {
        Ok(self.text(key)?.ok_or_else(|| format!("\"{key}\" is missing"))?)
    }

    pub fn color(self, key: &str, default: [f32; 4]) -> Result<[f32; 4]> {
        let color = self.read(key, "a colour", |value| Color::from_hex(&format!("#{}", value.as_str()?)))?;
        Ok(color.map_or(default, |color| color.0.map(|channel| channel as f32)))
    }

    /// The first of `options` is the default.
    pub fn word<T: Copy>(self, key: &str, options: &[(&str, T)]) -> Result<T> {
        let word = self.text(key)?.unwrap_or(options[0].0);
        let found = options.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        Ok(found.ok_or_else(|| format!("\"{key}\" is \"{word}\", which Myriorama does not know"))?.1)
    }

    fn list<T>(self, key: &str, wanted: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<Vec<T>> {
        Ok(self.read(key, wanted, |list| list.as_array()?.iter().map(read).collect())?.unwrap_or_default())
    }

    pub fn numbers(self, key: &str) -> Result<Vec<f32>> {
        self.list(key, "a list of numbers", finite)
    }

    pub fn counts(self, key: &str) -> Result<Vec<u32>> {
        self.list(key, "a list of whole numbers", whole)
    }

    pub fn texts(self, key: &str) -> Result<Vec<&'a str>> {
        self.list(key, "a list of names", Value::as_str)
    }

    pub fn items(self, key: &str) -> Result<Vec<Self>> {
        self.list(key, "a list of objects", |item| item.is_object().then_some(Self(item)))
    }

    /// Visits an object's entries, and names the one at fault.
    pub fn each(self, what: &str, mut visit: impl FnMut(&'a str, Self) -> Result<()>) -> Result<()> {
        let mut entries =
            self.0.as_object().ok_or_else(|| format!("expected an object, with an entry for each {what}"))?.iter();
        entries.try_for_each(|(name, value)| {
            visit(name, Self(value)).map_err(|cause| cause.within(format_args!("{what} \"{name}\"")))
        })
    }

    /// The same for the object under `key`, if there is one.
    pub fn each_in(self, key: &str, what: &str, visit: impl FnMut(&'a str, Self) -> Result<()>) -> Result<()> {
        self.get(key).map_or(Ok(()), |object| object.each(what, visit))
    }

    /// Reads an object that has a `name`, and names it if it is at fault.
    pub fn named<T>(self, what: &str, read: impl FnOnce(Name) -> Result<T>) -> Result<T> {
        let name = self.required("name").map_err(|cause| cause.within(format_args!("a {what}")))?;
        read(name.into()).map_err(|cause| cause.within(format_args!("{what} \"{name}\"")))
    }
}

/// Indices by name.
pub(in crate::import) struct Index {
    what: &'static str,
    by_name: FxHashMap<Name, u32>,
}

impl Index {
    pub fn of(what: &'static str) -> Self {
        Self { what, by_name: FxHashMap::default() }
    }

    pub fn add(&mut self, name: &Name, index: usize) -> Result<()> {
        match self.by_name.insert(name.clone(), index as u32) {
            Some(_) => Err(format!("an earlier {} has the same name", self.what).into()),
            None if index >= MOST_OF_A_KIND => {
                Err(Unusable::limit(format!("a rig has at most {MOST_OF_A_KIND} of these")))
            }
            None => Ok(()),
        }
    }

    pub fn find(&self, name: &str) -> Result<u32> {
        let hint = || did_you_mean(name, self.by_name.keys().map(|known| &**known));
        Ok(*self.by_name.get(name).ok_or_else(|| format!("there is no {} \"{name}\"{}", self.what, hint()))?)
    }

    pub fn find_all(&self, names: Vec<&str>) -> Result<Vec<u32>> {
        names.into_iter().map(|name| self.find(name)).collect()
    }
}
