//! What keeps a map from being played. The server, `check`, `import` and the editor all ask here.

use std::fmt;
use std::sync::Arc;

use independencia_nav::Router;
use independencia_sim::{DoesNotFit, Sim, deploy_armies, walking_grid};
use independencia_world::{Audience, BattleRules, Level, Map, Mode, PerSide, Pos, Scenario, Side};

/// A place that both sides must be able to walk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landmark {
    Start(Side),
    /// By its place in the map's list.
    Town(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Blocked(Landmark),
    CutOff(Landmark),
    /// Even the smallest army of a Battle does not fit round this side's start.
    NoRoom(Side),
    /// The file, the line and the cause.
    Script(String),
}

impl Landmark {
    pub fn place(self, map: &Map) -> Pos {
        match self {
            Self::Start(side) => map.starts[side].at,
            Self::Town(index) => map.towns[index].plaza,
        }
    }
}

impl Fault {
    pub fn landmark(&self) -> Option<Landmark> {
        match *self {
            Self::Blocked(landmark) | Self::CutOff(landmark) => Some(landmark),
            Self::NoRoom(side) => Some(Landmark::Start(side)),
            Self::Script(_) => None,
        }
    }
}

/// None, if the map can be played.
pub fn faults(scenario: &Scenario) -> Vec<Fault> {
    let (map, router) = (&scenario.map, Router::new(walking_grid(scenario)));
    let landmarks = Side::ALL.map(Landmark::Start).into_iter().chain((0..map.towns.len()).map(Landmark::Town));
    let first = map.starts.comuneros.at.tile().centre();
    let fault_at = |landmark: Landmark| match landmark.place(map).tile().centre() {
        place if !router.grid().fits(place) => Some(Fault::Blocked(landmark)),
        place if router.grid().fits(first) && !router.are_connected(first, place) => Some(Fault::CutOff(landmark)),
        _ => None,
    };
    let mut faults: Vec<Fault> = landmarks.filter_map(fault_at).collect();
    if faults.is_empty() {
        faults.extend(if map.mission.is_some() { script_fault(scenario) } else { army_fault(scenario) });
    }
    faults
}

fn army_fault(scenario: &Scenario) -> Option<Fault> {
    let deployed = deploy_armies(scenario, *BattleRules::ARMY_SIZES.start(), &PerSide::from_fn(|_| vec![None]));
    deployed.err().map(|DoesNotFit(side)| Fault::NoRoom(side))
}

/// Compiles it, and runs its opening at each level.
fn script_fault(Scenario { map, rules, .. }: &Scenario) -> Option<Fault> {
    Level::ALL.into_iter().find_map(|level| {
        match Sim::new(Arc::new(Scenario::new(map.clone(), rules.clone(), Mode::Mission(level))), 0, &[]) {
            Ok(mut sim) => {
                sim.begin_mission(PerSide::from_fn(|_| 1));
                sim.view(Audience::Spectators).mission?.error.map(Fault::Script)
            }
            Err(DoesNotFit(side)) => Some(Fault::NoRoom(side)),
        }
    })
}

/// As its field in the map's file.
impl fmt::Display for Landmark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(side) => write!(formatter, "`starts.{side}.at`"),
            Self::Town(index) => write!(formatter, "`towns[{index}].plaza`"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked(landmark) => write!(formatter, "{landmark}: nobody can stand there"),
            Self::CutOff(landmark) => write!(formatter, "{landmark}: the comuneros have no way to walk there"),
            Self::NoRoom(side) => write!(formatter, "`starts`: {}", DoesNotFit(*side)),
            Self::Script(error) => formatter.write_str(error),
        }
    }
}
