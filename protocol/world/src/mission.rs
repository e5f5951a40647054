//! What a mission's script shows its players. Every text is a key into the map's [`crate::Map::text`].

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Pos, StructureKind, Tick};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MissionView {
    pub objectives: Vec<Objective>,
    /// A countdown to show.
    pub timer: Option<Timer>,
    /// The latest lines, oldest first.
    pub dialogue: Vec<Speech>,
    /// The camera goes there whenever the number changes.
    pub camera: Option<(u32, Pos)>,
    /// What may not be built for now.
    pub forbidden: BTreeSet<StructureKind>,
    /// Why the mission was won or lost.
    pub verdict: Option<String>,
    /// The script's fault, with its file and line, as plain text. It ends the mission.
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objective {
    pub text: String,
    pub is_required: bool,
    pub state: ObjectiveState,
    /// So many of so many.
    pub count: Option<(u32, u32)>,
    /// Where to mark it on the map.
    pub at: Option<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ObjectiveState {
    Open,
    Done,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    pub text: String,
    pub ends_at: Tick,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    /// Counts the mission's lines.
    pub number: u32,
    pub said_at: Tick,
    pub speaker: String,
    pub text: String,
}
