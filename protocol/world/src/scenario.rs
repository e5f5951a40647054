//! The map and rules of a match.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Level, Map, Pos, Rules, Side, Town};

/// It is stored and sent as the text of its two files, so one reader checks it wherever it comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub map: Map,
    pub rules: Rules,
    pub mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Towns, money and building, until a side's resolve runs out.
    #[default]
    Conquest,
    /// Two ready armies, and one town between them.
    Battle,
    /// Conquest's towns and money, with the armies and the ending left to the map's script.
    Mission(Level),
}

/// As it is named on a command line.
impl std::str::FromStr for Mode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = match text.to_lowercase().as_str() {
            "conquest" => Some(Mode::Conquest),
            "battle" => Some(Mode::Battle),
            other => other.strip_prefix("mission-").and_then(|level| level.parse().ok()).map(Mode::Mission),
        };
        named.ok_or("it is `conquest`, `battle`, `mission-easy`, `mission-normal` or `mission-hard`")
    }
}

impl Scenario {
    /// In a battle only the town nearest to the middle is at stake, and nobody owns it.
    pub fn new(mut map: Map, rules: Rules, mode: Mode) -> Self {
        if mode == Mode::Battle {
            let middle = Pos::mean(Side::ALL.map(|side| map.starts[side].at)).unwrap_or_default();
            let central = map.towns.drain(..).min_by_key(|town| town.plaza.distance(middle));
            map.towns.extend(central.map(|town| Town { owner: None, ..town }));
        }
        Self { map, rules, mode }
    }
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
