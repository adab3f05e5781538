//! A deserializer behind a trait object, so that the RON parser is compiled once and not for each type that it reads.
//!
//! `erased-serde` does that too, but it keeps every method of every visitor, which costs a web player as much as it saves.
//! Here a visitor keeps only the method for the shape that it asks for.

use super::failure::{Failure, Result, mismatch};
use serde::de::value::U64Deserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Visitor};
use std::fmt;

type Names = &'static [&'static str];

pub(super) fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(input: D) -> Result<T> {
    let mut value = None;
    let mut read = |input: Erased| T::deserialize(input).map(|read| value = Some(read));
    Reader(&mut read).deserialize(input).map_err(Failure::of_parser)?;
    value.ok_or_else(mismatch)
}

#[derive(Clone, Copy)]
enum Shape {
    Any,
    Ignored,
    Bool,
    Signed,
    Unsigned,
    Single,
    Double,
    Text,
    Identifier,
    Option,
    Unit,
    Newtype(&'static str),
    List,
    Tuple(usize),
    TupleStruct(&'static str, usize),
    Map,
    Struct(&'static str, Names),
    Enum(&'static str, Names),
}

enum Found<'a> {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(&'a str),
    None,
    Unit,
    Some(Erased<'a>),
    Newtype(Erased<'a>),
    List(Items<'a>),
    Map(Items<'a>),
    Struct(Fields<'a>),
    Enum(Variant<'a>),
}

/// Reads one value, once.
struct Erased<'a>(&'a mut dyn FnMut(Taker) -> Result);
/// Reads the next item or key, if there is one, or with `true` the value of that key.
struct Items<'a>(&'a mut dyn FnMut(bool, Reader) -> Result);
/// It gives each key as its place among the fields, which needs less code for each struct than its name.
struct Fields<'a>(Items<'a>, Names);
/// Its place among the enum's, and its content.
struct Variant<'a>(usize, Erased<'a>);

/// The one seed that the real deserializer sees.
struct Reader<'a>(&'a mut dyn FnMut(Erased) -> Result);
/// The one visitor that it sees.
struct Taker<'a>(Shape, &'a mut dyn FnMut(Found) -> Result);

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> std::result::Result<(), D::Error> {
        let mut input = Some(input);
        let mut read = |taker: Taker| {
            let input = input.take().ok_or_else(mismatch)?;
            let outcome = match taker.0 {
                Shape::Any => input.deserialize_any(taker),
                Shape::Ignored => input.deserialize_ignored_any(de::IgnoredAny).and_then(|_| taker.visit_unit()),
                Shape::Bool => input.deserialize_bool(taker),
                Shape::Signed => input.deserialize_i64(taker),
                Shape::Unsigned => input.deserialize_u64(taker),
                Shape::Single => input.deserialize_f32(taker),
                Shape::Double => input.deserialize_f64(taker),
                Shape::Text => input.deserialize_str(taker),
                Shape::Identifier => input.deserialize_identifier(taker),
                Shape::Option => input.deserialize_option(taker),
                Shape::Unit => input.deserialize_unit(taker),
                Shape::Newtype(name) => input.deserialize_newtype_struct(name, taker),
                Shape::List => input.deserialize_seq(taker),
                Shape::Tuple(length) => input.deserialize_tuple(length, taker),
                Shape::TupleStruct(name, length) => input.deserialize_tuple_struct(name, length, taker),
                Shape::Map => input.deserialize_map(taker),
                Shape::Struct(name, fields) => input.deserialize_struct(name, fields, taker),
                Shape::Enum(name, variants) => input.deserialize_enum(name, variants, taker),
            };
            outcome.map_err(Failure::of_parser)
        };
        self.0(Erased(&mut read)).map_err(Failure::for_parser)
    }
}

macro_rules! take {
    ($($method:ident($($value:ident: $kind:ty)?) => $found:expr,)*) => {$(
        fn $method<E: de::Error>(self $(, $value: $kind)?) -> std::result::Result<(), E> {
            self.1($found).map_err(Failure::for_parser)
        }
    )*};
}

impl<'de> Visitor<'de> for Taker<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("another kind of value")
    }

    take! {
        visit_bool(value: bool) => Found::Bool(value),
        visit_i64(value: i64) => Found::Signed(value),
        visit_u64(value: u64) => Found::Unsigned(value),
        visit_f64(value: f64) => Found::Float(value),
        visit_str(value: &str) => Found::Text(value),
        visit_none() => Found::None,
        visit_unit() => Found::Unit,
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> std::result::Result<(), D::Error> {
        Reader(&mut |input| self.1(Found::Some(input))).deserialize(input)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> std::result::Result<(), D::Error> {
        Reader(&mut |input| self.1(Found::Newtype(input))).deserialize(input)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> std::result::Result<(), A::Error> {
        let mut next = |_, reader: Reader| items.next_element_seed(reader).map(drop).map_err(Failure::of_parser);
        self.1(Found::List(Items(&mut next))).map_err(Failure::for_parser)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> std::result::Result<(), A::Error> {
        let mut next = |is_value, reader: Reader| {
            if is_value { entries.next_value_seed(reader) } else { entries.next_key_seed(reader).map(drop) }
                .map_err(Failure::of_parser)
        };
        let found = match self.0 {
            Shape::Struct(_, names) => Found::Struct(Fields(Items(&mut next), names)),
            _ => Found::Map(Items(&mut next)),
        };
        self.1(found).map_err(Failure::for_parser)
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, access: A) -> std::result::Result<(), A::Error> {
        use de::VariantAccess;
        let (Shape::Enum(_, names), mut place) = (self.0, 0) else { return Err(mismatch().for_parser()) };
        let mut identify = |found: Found| {
            let Found::Text(text) = found else { return Err(mismatch()) };
            place = names.iter().position(|name| *name == text).ok_or_else(|| Failure::unknown_variant(text, names))?;
            Ok(())
        };
        let mut variant =
            Some(access.variant_seed(Reader(&mut |input| input.0(Taker(Shape::Identifier, &mut identify))))?.1);
        let mut read = |taker: Taker| {
            let variant = variant.take().ok_or_else(mismatch)?;
            let outcome = match taker.0 {
                Shape::Newtype(_) => variant.newtype_variant_seed(Reader(&mut |input| taker.1(Found::Newtype(input)))),
                Shape::Tuple(length) => variant.tuple_variant(length, taker),
                Shape::Struct(_, fields) => variant.struct_variant(fields, taker),
                _ => variant.unit_variant().and_then(|()| taker.visit_unit()),
            };
            outcome.map_err(Failure::of_parser)
        };
        self.1(Found::Enum(Variant(place, Erased(&mut read)))).map_err(Failure::for_parser)
    }
}

impl Erased<'_> {
    /// What a newtype variant holds.
    fn inside(self) -> impl FnMut(Taker) -> Result {
        move |Taker(shape, take)| {
            let mut open = |found: Found| match found {
                Found::Newtype(input) => input.0(Taker(shape, take)),
                _ => Err(mismatch()),
            };
            self.0(Taker(Shape::Newtype(""), &mut open))
        }
    }

    fn ask<V, T>(self, shape: Shape, visitor: V, visit: impl Fn(V, Found) -> Result<T>) -> Result<T> {
        let (mut visitor, mut value) = (Some(visitor), None);
        let mut take = |found: Found| visit(visitor.take().ok_or_else(mismatch)?, found).map(|read| value = Some(read));
        self.0(Taker(shape, &mut take))?;
        value.ok_or_else(mismatch)
    }
}

macro_rules! ask {
    ($([$($method:ident),+] $arguments:tt => $shape:expr, $visits:tt)*) => {$($(ask!(@ $method $arguments $shape, $visits);)+)*};
    (@ $method:ident($($argument:tt: $kind:ty),*) $shape:expr, {$($found:ident $(($value:ident))? => $visit:ident),*}) => {
        fn $method<V: Visitor<'de>>(self, $($argument: $kind,)* visitor: V) -> Result<V::Value> {
            self.ask($shape, visitor, |visitor, found| match found {
                $(Found::$found $(($value))? => visitor.$visit($($value)?),)*
                _ => Err(mismatch()),
            })
        }
    };
}

impl<'de> Deserializer<'de> for Erased<'_> {
    type Error = Failure;

    ask! {
        [deserialize_any]() => Shape::Any, {
            Bool(it) => visit_bool, Signed(it) => visit_i64, Unsigned(it) => visit_u64, Float(it) => visit_f64,
            Text(it) => visit_str, None => visit_none, Unit => visit_unit, Some(it) => visit_some,
            List(it) => visit_seq, Map(it) => visit_map
        }
        [deserialize_ignored_any]() => Shape::Ignored, { Unit => visit_unit }
        [deserialize_bool]() => Shape::Bool, { Bool(it) => visit_bool }
        [deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i64]() => Shape::Signed, { Signed(it) => visit_i64 }
        [deserialize_u8, deserialize_u16, deserialize_u32, deserialize_u64]() => Shape::Unsigned, { Unsigned(it) => visit_u64 }
        [deserialize_f32]() => Shape::Single, { Float(it) => visit_f64 }
        [deserialize_f64]() => Shape::Double, { Float(it) => visit_f64 }
        [deserialize_char, deserialize_str, deserialize_string]() => Shape::Text, { Text(it) => visit_str }
        [deserialize_identifier]() => Shape::Identifier, { Text(it) => visit_str }
        [deserialize_bytes, deserialize_byte_buf]() => Shape::List, { List(it) => visit_seq }
        [deserialize_option]() => Shape::Option, { None => visit_none, Some(it) => visit_some }
        [deserialize_unit]() => Shape::Unit, { Unit => visit_unit }
        [deserialize_unit_struct](_: &'static str) => Shape::Unit, { Unit => visit_unit }
        [deserialize_newtype_struct](name: &'static str) => Shape::Newtype(name), { Newtype(it) => visit_newtype_struct }
        [deserialize_seq]() => Shape::List, { List(it) => visit_seq }
        [deserialize_tuple](length: usize) => Shape::Tuple(length), { List(it) => visit_seq }
        [deserialize_tuple_struct](name: &'static str, length: usize) => Shape::TupleStruct(name, length), { List(it) => visit_seq }
        [deserialize_map]() => Shape::Map, { Map(it) => visit_map }
        [deserialize_struct](name: &'static str, fields: Names) => Shape::Struct(name, fields), { Struct(it) => visit_map }
        [deserialize_enum](name: &'static str, variants: Names) => Shape::Enum(name, variants), { Enum(it) => visit_enum }
    }
}

impl Items<'_> {
    /// It moves on only when a type asks for its value, so that it is the same code for every type.
    /// It fails, with `has_ended` set, if there is no next one.
    fn reader<'a>(&'a mut self, is_value: bool, has_ended: &'a mut bool) -> impl FnMut(Taker) -> Result + 'a {
        move |Taker(shape, take)| {
            *has_ended = true;
            let mut read = |input: Erased| {
                *has_ended = false;
                input.0(Taker(shape, take))
            };
            let outcome = self.0(is_value, Reader(&mut read));
            *has_ended &= outcome.is_ok();
            if *has_ended { Err(Failure) } else { outcome }
        }
    }

    fn next<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let mut has_ended = false;
        let read = seed.deserialize(Erased(&mut self.reader(false, &mut has_ended)));
        if has_ended { Ok(None) } else { read.map(Some) }
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Failure;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next(seed)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(Erased(&mut self.reader(true, &mut false)))
    }
}

impl Fields<'_> {
    /// One past the last stands for a field that the struct does not have.
    fn next_place(&mut self) -> Result<Option<u64>> {
        let (Self(Items(read), names), mut place) = (self, None);
        let mut identify = |found: Found| {
            let Found::Text(text) = found else { return Err(mismatch()) };
            place = Some(names.iter().take_while(|name| **name != text).count() as u64);
            Ok(())
        };
        read(false, Reader(&mut |input| input.0(Taker(Shape::Identifier, &mut identify))))?;
        Ok(place)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Failure;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next_place()?.map(|place| seed.deserialize(U64Deserializer::new(place))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.0.next_value_seed(seed)
    }
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Failure;
    type Variant = Erased<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Erased<'a>)> {
        Ok((seed.deserialize(U64Deserializer::new(self.0 as u64))?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Erased<'_> {
    type Error = Failure;

    fn unit_variant(self) -> Result {
        de::Deserialize::deserialize(self)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(Erased(&mut self.inside()))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value> {
        self.deserialize_struct("", fields, visitor)
    }
}
