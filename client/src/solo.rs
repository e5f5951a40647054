//! What can be played on the server inside this program, and the requests that set it up.

use independencia_assets::{DEFAULT_MAP, MAPS, RULES};
use independencia_protocol::{MatchSettings, Pace, Request, Role};
use independencia_world::{Level, Map, Mode, Rules, Scenario, Side};

/// A match waits while its field is built. The first frame of play resumes it.
pub const HOLD: Request = Request::SetPace(Pace { is_paused: true, ..Pace::NORMAL });

#[derive(Clone, Debug)]
pub enum Solo {
    Skirmish(Skirmish),
    /// A built-in mission's name, or a file.
    Mission(String, Level),
    /// The player picks one of their saves.
    Load,
}

#[derive(Clone, Debug)]
pub struct Skirmish {
    /// A built-in map's name, or a file.
    pub map: String,
    pub mode: Mode,
    pub side: Side,
    pub level: Level,
    /// This and the part of one's army that shoots are for a battle.
    pub army_size: Option<u32>,
    pub ranged_percent: Option<u8>,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self {
            map: DEFAULT_MAP.to_owned(),
            mode: Mode::default(),
            side: Side::Comuneros,
            level: Level::Normal,
            army_size: None,
            ranged_percent: None,
        }
    }
}

impl Skirmish {
    /// What the server will send, if the map is a built-in one.
    pub fn scenario(&self) -> Option<Scenario> {
        let &(_, map) = MAPS.iter().find(|(name, _)| *name == self.map)?;
        Some(Scenario::new(Map::from_toml(map).ok()?, Rules::from_toml(RULES).ok()?, self.mode))
    }
}

impl Solo {
    pub fn map(&self) -> &str {
        match self {
            Solo::Skirmish(Skirmish { map, .. }) | Solo::Mission(map, _) => map,
            Solo::Load => DEFAULT_MAP,
        }
    }

    /// `map` is the name under which the server offers it. The match takes that name too, and so does its autosave.
    pub fn requests(&self, map: &str) -> Vec<Request> {
        let create = |mode, army_size, side| Request::Create {
            settings: MatchSettings { mode, army_size, ..MatchSettings::duel(map, map) },
            role: Role::Player(side),
        };
        match *self {
            Solo::Skirmish(Skirmish { mode, side, level, army_size, ranged_percent, .. }) => {
                let is_battle = mode == Mode::Battle;
                let mix = ranged_percent.filter(|_| is_battle).map(|ranged_percent| Request::SetMix { ranged_percent });
                let opening = [
                    create(mode, army_size.filter(|_| is_battle), Some(side)),
                    Request::AddComputer(side.enemy(), level),
                ];
                opening.into_iter().chain(mix).chain([HOLD, Request::SetReady(true)]).collect()
            }
            Solo::Mission(_, level) => vec![create(Mode::Mission(level), None, None), HOLD, Request::SetReady(true)],
            Solo::Load => vec![Request::ListSaves],
        }
    }
}
