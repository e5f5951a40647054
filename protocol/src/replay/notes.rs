//! What is noted beside the views: statistics, marks for the timeline, and where the players looked.

use independencia_world::{Angle, Distance, Handle, PerSide, Pos, Seat, Side, Tick};
use serde::{Deserialize, Serialize};

/// Those of one tick or of many, each list oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    pub samples: Vec<Sample>,
    /// A battle comes again as it grows, with the same tick and place.
    pub marks: Vec<Mark>,
    pub looks: Vec<Look>,
}

/// A whole match in a few hundred samples, for the graphs of its result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    pub samples: Vec<Sample>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub tick: Tick,
    pub sides: PerSide<Figures>,
}

/// How one side stands, all its seats together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    pub reales: u32,
    pub income_per_minute: u32,
    /// Living people.
    pub units: u32,
    /// Their size counted in rebels, which compares the two sides fairly.
    pub army: u32,
    pub towns: u32,
    pub structures: u32,
    /// What waits in the structures' queues.
    pub queued: u32,
    /// This and the next two count from the start of the match.
    pub produced: u32,
    pub research: u32,
    pub losses: u32,
    pub resolve: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub tick: Tick,
    pub at: Pos,
    pub moment: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    /// It is marked where and when its first unit fell.
    Battle { until: Tick, fallen: PerSide<u32> },
    /// The town is named by its place in the map's list.
    Capture { town: u8, by: Side },
    /// Or a captain.
    LeaderFell(Side),
}

/// What a player's client tells the server of their screen, in their side's handles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glance {
    pub viewpoint: Viewpoint,
    pub selection: Selection,
}

/// A glance as it is kept, in the spectators' handles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    pub tick: Tick,
    pub seat: Seat,
    pub viewpoint: Viewpoint,
    /// `None` if it is as before.
    pub selection: Option<Selection>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// The point on the ground in the middle of the screen.
    pub focus: Pos,
    pub distance: Distance,
    /// Turned to the right from looking north.
    pub yaw: Angle,
    /// Below the horizon.
    pub pitch: Angle,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// Some may have died since.
    pub units: Vec<Handle>,
    pub structure: Option<Handle>,
    pub town: Option<u8>,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty() && self.marks.is_empty() && self.looks.is_empty()
    }

    pub fn append(&mut self, later: Notes) {
        self.samples.extend(later.samples);
        later.marks.into_iter().for_each(|mark| mark.enter(&mut self.marks));
        self.looks.extend(later.looks);
    }
}

impl Mark {
    /// The last tick that it tells of.
    pub fn until(&self) -> Tick {
        if let Moment::Battle { until, .. } = self.moment { until } else { self.tick }
    }

    /// Puts it in a list that is in order of time, in place of any older news of the same thing.
    pub fn enter(self, marks: &mut Vec<Mark>) {
        let key = |mark: &Mark| (mark.tick, mark.at, !matches!(mark.moment, Moment::Battle { .. }));
        match marks.binary_search_by_key(&key(&self), key) {
            Ok(place) if marks[place].until() > self.until() => {}
            Ok(place) => marks[place] = self,
            Err(place) => marks.insert(place, self),
        }
    }
}
