//! Visits every number in a value, with the type and field that hold it. A field that is added later is visited too.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::value::Error;
use serde::ser::{self, Error as _};

/// Where a number is kept.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// The innermost type or variant round it.
    pub owner: &'static str,
    /// Of the owner. A newtype's has no name.
    pub field: &'static str,
    /// The field that holds the owner.
    pub holder: &'static str,
}

/// The range of the numbers in a place, or `None` if any will do.
pub type Limits<'a> = &'a dyn Fn(Place) -> Option<RangeInclusive<i128>>;

#[derive(Clone, Copy)]
struct Probe<'a> {
    limits: Limits<'a>,
    place: Place,
}

type Verdict = Result<(), Error>;

/// The error names the first number that is out of its range.
pub fn check(value: &impl Serialize, limits: Limits<'_>) -> Verdict {
    value.serialize(Probe { limits, place: Place::default() })
}

impl Probe<'_> {
    fn enter(self, owner: &'static str) -> Self {
        let holder = if self.place.field.is_empty() { self.place.holder } else { self.place.field };
        Self { place: Place { owner, field: "", holder }, ..self }
    }

    fn visit(self, number: i128) -> Verdict {
        let Some(range) = (self.limits)(self.place).filter(|range| !range.contains(&number)) else { return Ok(()) };
        let Place { owner, field, holder } = self.place;
        let name = [holder, field].join(".");
        let (name, least, most) = (name.trim_matches('.'), range.start(), range.end());
        Err(Error::custom(format!("`{name}` ({owner}) is {number}, which is not between {least} and {most}")))
    }
}

macro_rules! numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, number: $type) -> Verdict {
            self.visit(number.into())
        }
    )*};
}

/// Methods that only pass on, with the given result.
macro_rules! pass {
    ($($method:ident($($type:ty),*) -> $result:ty = |$probe:pat_param| $value:expr;)*) => {$(
        fn $method(self, $(_: $type),*) -> Result<$result, Error> {
            let $probe = self;
            Ok($value)
        }
    )*};
}

#[expect(clippy::disallowed_types, reason = "the trait names floats")]
impl ser::Serializer for Probe<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);

    pass! {
        serialize_bool(bool) -> () = |_| ();
        serialize_f32(f32) -> () = |_| ();
        serialize_f64(f64) -> () = |_| ();
        serialize_char(char) -> () = |_| ();
        serialize_str(&str) -> () = |_| ();
        serialize_bytes(&[u8]) -> () = |_| ();
        serialize_none() -> () = |_| ();
        serialize_unit() -> () = |_| ();
        serialize_unit_struct(&'static str) -> () = |_| ();
        serialize_unit_variant(&'static str, u32, &'static str) -> () = |_| ();
        serialize_seq(Option<usize>) -> Self = |probe| probe;
        serialize_map(Option<usize>) -> Self = |probe| probe;
        serialize_tuple(usize) -> Self = |probe| probe;
        serialize_tuple_struct(&'static str, usize) -> Self = |probe| probe;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self = |probe| probe;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Verdict {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, owner: &'static str, value: &T) -> Verdict {
        value.serialize(self.enter(owner))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        owner: &'static str,
        value: &T,
    ) -> Verdict {
        self.serialize_newtype_struct(owner, value)
    }

    /// What is kept for each side counts as the field that holds it.
    fn serialize_struct(self, owner: &'static str, _: usize) -> Result<Self, Error> {
        Ok(if owner == "PerSide" { self } else { self.enter(owner) })
    }

    fn serialize_struct_variant(self, _: &str, _: u32, owner: &'static str, length: usize) -> Result<Self, Error> {
        self.serialize_struct(owner, length)
    }
}

macro_rules! compound {
    ($($trait:ident: $($method:ident($($name:ident)?)),*;)*) => {$(
        impl ser::$trait for Probe<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Verdict {
                let field = self.place.field;
                $(let field = if field.is_empty() { $name } else { field };)?
                value.serialize(Self { place: Place { field, ..self.place }, ..*self })
            })*

            fn end(self) -> Verdict {
                Ok(())
            }
        }
    )*};
}

compound! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key(), serialize_value();
    SerializeStruct: serialize_field(name);
    SerializeStructVariant: serialize_field(name);
}
