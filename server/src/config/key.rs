//! What is known of each key, and the macro that declares them.

use std::any::Any;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::Config;

pub struct Key {
    pub name: &'static str,
    pub(super) comment: &'static [&'static str],
    pub flag: Option<Flag>,
    pub(super) range: fn() -> Option<String>,
    /// As TOML: the default, or an example if it is unset by default.
    pub(super) shown: fn() -> String,
    pub(super) is_example: bool,
    pub(super) set: fn(&mut Config, &Given) -> Result<(), String>,
}

pub struct Flag {
    pub name: &'static str,
    /// `None` for a switch.
    pub value_name: Option<&'static str>,
}

pub(super) enum Given<'a> {
    /// Paths count from the folder.
    InFile { value: &'a toml::Value, folder: &'a Path },
    /// From a variable or a flag, where words need no quotes.
    Text(&'a str),
}

impl Key {
    pub fn variable(&self) -> String {
        format!("{}{}", super::sources::PREFIX, self.name.to_uppercase())
    }

    pub fn help(&self) -> String {
        let default = if self.is_example { String::new() } else { format!(" [default: {}]", (self.shown)()) };
        self.comment.concat().trim().to_owned() + default.as_str()
    }
}

impl Given<'_> {
    pub fn read<T: DeserializeOwned + 'static>(&self) -> Result<T, String> {
        let read = |value: toml::Value| T::deserialize(value).map_err(|error| error.message().to_owned());
        match *self {
            Given::Text(text) => read(text.into()).or_else(|cause| read(text.trim().parse().map_err(|_| cause)?)),
            Given::InFile { value, folder } => {
                let mut value = read(value.clone())?;
                paths_in(&mut value).iter_mut().for_each(|path| *path = folder.join(&*path));
                Ok(value)
            }
        }
    }
}

fn paths_in(value: &mut dyn Any) -> &mut [PathBuf] {
    if value.is::<Vec<PathBuf>>() {
        value.downcast_mut::<Vec<PathBuf>>().map(Vec::as_mut_slice).unwrap_or_default()
    } else {
        value.downcast_mut::<Option<PathBuf>>().map(Option::as_mut_slice).unwrap_or_default()
    }
}

pub(super) fn span<T: Display>(range: &RangeInclusive<T>) -> String {
    format!("between {} and {}", range.start(), range.end())
}

pub(super) fn within<T: Display + PartialOrd>(value: &T, range: RangeInclusive<T>) -> Result<(), String> {
    if range.contains(value) { Ok(()) } else { Err(format!("{value} is not {}", span(&range))) }
}

/// The first of its arguments.
macro_rules! first {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}

/// `name: Type = default`, and then, each if wanted and in this order: `within RANGE`, `flag "name" "VALUE"` (a
/// switch has no value), `check FUNCTION`, and for a key that is unset by default, `example "TOML"`.
macro_rules! settings {
    ($(
        $(#[doc = $comment:literal])+
        $name:ident: $type:ty = $default:expr
        $(, within $range:expr)? $(, flag $flag:literal $($value_name:literal)?)? $(, check $check:expr)?
        $(, example $example:literal)?;
    )+) => {
        #[derive(Clone, Debug)]
        pub struct Config {
            $($(#[doc = $comment])+ pub $name: $type,)+
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl Config {
            pub const KEYS: &[Key] = &[$(Key {
                name: stringify!($name),
                comment: &[$($comment),+],
                flag: key::first!(
                    $(Some(Flag { name: $flag, value_name: key::first!($(Some($value_name),)? None) }),)? None
                ),
                range: || key::first!($(Some(key::span::<$type>(&$range)),)? None),
                shown: || key::first!(
                    $($example.to_owned(),)?
                    toml::Value::try_from(Config::default().$name).expect("an unset key has an example").to_string()
                ),
                is_example: key::first!($(!$example.is_empty(),)? false),
                set: |config, given| {
                    let value: $type = given.read()?;
                    $(key::within(&value, $range)?;)?
                    $($check(&value).map_err(|cause| cause.to_string())?;)?
                    config.$name = value;
                    Ok(())
                },
            },)+];
        }
    };
}

pub(super) use {first, settings};
