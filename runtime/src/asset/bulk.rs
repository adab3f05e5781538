//! Long lists in RON, which is slow for each token that it reads.

use crate::{Name, Value};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde::de::{self, DeserializeOwned, SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use std::{fmt, marker::PhantomData, ops::Deref};

const MOST_PLAIN_ITEMS: usize = 256;

/// A list that is written as it is if it is short, and otherwise as one text: its postcard bytes in Base64.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bulk<T>(pub Vec<T>);

impl<T> Default for Bulk<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Bulk<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Serialize> Serialize for Bulk<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.len() <= MOST_PLAIN_ITEMS || !out.is_human_readable() {
            return self.0.serialize(out);
        }
        out.serialize_str(&BASE64_STANDARD.encode(postcard::to_allocvec(&self.0).map_err(ser::Error::custom)?))
    }
}

pub(crate) trait Item: DeserializeOwned {
    fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        postcard::from_bytes(bytes).ok()
    }
}

impl Item for u32 {}
impl Item for (u32, Name) {}
impl Item for Value {}

impl Item for Name {
    /// Serde would make a `String` of each on the way.
    fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        Some(postcard::from_bytes::<Vec<&str>>(bytes).ok()?.into_iter().map(Self::from).collect())
    }
}

impl<'de, T: Item> Deserialize<'de> for Bulk<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let either = Either(PhantomData);
        if input.is_human_readable() { input.deserialize_any(either) } else { input.deserialize_seq(either) }.map(Self)
    }
}

struct Either<T>(PhantomData<T>);

impl<'de, T: Item> Visitor<'de> for Either<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        let items = BASE64_STANDARD.decode(text).ok().and_then(|bytes| T::unpack(&bytes));
        items.ok_or_else(|| E::custom("a packed list is damaged"))
    }
}
