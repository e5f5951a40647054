//! The map and rules of a match.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Map, Rules};

/// It is stored and sent as the text of its two files, so one reader checks it wherever it comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub map: Map,
    pub rules: Rules,
}

macro_rules! stored_as_text {
    ($name:ty) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_toml())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_toml(&String::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}
stored_as_text!(Map);
stored_as_text!(Rules);
