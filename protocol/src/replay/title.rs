//! What a list of replays shows, which is read from the two ends of each file.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use independencia_world::{Level, Mode, Outcome, PerSide, SEATS_PER_SIDE, Side, Tick};
use serde::{Deserialize, Serialize};

use super::{BadReplay, EXTENSION, Part, ReplayFault, Section, Sections};
use crate::clean_chat;

/// Of a map's name in a file's.
const MAX_SLUG_CHARS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Title {
    /// Of the match.
    pub name: String,
    /// The name under which the map was offered.
    pub map: String,
    pub mode: Mode,
    pub seats: PerSide<Vec<Participant>>,
    /// The date, in milliseconds since 1970 began in UTC.
    pub started_at_ms: u64,
    /// Of the game that recorded it.
    pub release: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Participant {
    Person(String),
    Computer(Level),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub title: Title,
    /// Later than 0 for a match that was loaded from a save.
    pub first_tick: Tick,
    pub last_tick: Tick,
    /// `None` if the match was left unfinished, or the file is cut short.
    pub outcome: Option<Outcome>,
    /// It has no end: a crash or a full disk cut it, or its match is still being played.
    pub is_cut_short: bool,
    pub size_bytes: u64,
}

impl Title {
    pub fn new(name: &str, map: &str, mode: Mode, seats: PerSide<Vec<Participant>>, started_at_ms: u64) -> Self {
        Self {
            name: name.into(),
            map: map.into(),
            mode,
            seats,
            started_at_ms,
            release: env!("CARGO_PKG_VERSION").into(),
        }
    }

    /// Such as `1781-03-16-093000-puente-real`: safe on any system, and in order of date when sorted.
    pub fn file_stem(&self) -> String {
        let date = jiff::Timestamp::from_millisecond(self.started_at_ms.cast_signed().max(0)).unwrap_or_default();
        let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' };
        let slug: String = self.map.chars().take(MAX_SLUG_CHARS).map(plain).collect();
        format!("{}-{slug}", date.strftime("%Y-%m-%d-%H%M%S"))
    }

    /// With text that is fit to show, and no more seats than a side has.
    pub fn cleaned(mut self) -> Self {
        let clean = |text: &mut String| *text = clean_chat(text).unwrap_or_default();
        [&mut self.name, &mut self.map, &mut self.release].into_iter().for_each(clean);
        for side in Side::ALL {
            self.seats[side].truncate(SEATS_PER_SIDE.into());
            for seated in &mut self.seats[side] {
                if let Participant::Person(name) = seated {
                    clean(name);
                }
            }
        }
        self
    }
}

impl Summary {
    /// Also returns the server's custody. It checks only what it reads, so opening the replay can still fail.
    pub fn read(path: &Path) -> Result<(Self, Section), ReplayFault> {
        let mut sections = Sections::open(path)?;
        let (mut summary, custody) = (Self::begin(&mut sections)?, sections.next_of_opening()?);
        if let Some(end) = sections.last_head()? {
            summary.end(&sections.read(&end)?)?;
            return Ok((summary, custody));
        }
        let mut last_tick = None;
        while let Some(head) = sections.next_head()? {
            last_tick = if head.part == Part::Views { Some(head.last) } else { last_tick };
        }
        Ok((Self { last_tick: last_tick.ok_or(ReplayFault::Empty)?, ..summary }, custody))
    }

    /// As it would be if the file were cut after its title.
    pub(super) fn begin(sections: &mut Sections) -> Result<Self, ReplayFault> {
        let section = sections.next_of_opening()?;
        let (title, size_bytes) = (section.decode::<Title>()?.cleaned(), sections.size_bytes());
        Ok(Self {
            title,
            first_tick: section.first,
            last_tick: section.first,
            outcome: None,
            is_cut_short: true,
            size_bytes,
        })
    }

    pub(super) fn end(&mut self, end: &Section) -> Result<(), ReplayFault> {
        let outcome = postcard::from_bytes(&end.packed).ok().filter(|_| end.last >= self.first_tick);
        self.outcome = outcome.ok_or_else(|| end.damaged("cannot be decoded"))?;
        (self.last_tick, self.is_cut_short) = (end.last, false);
        Ok(())
    }
}

/// The replay files in a folder, in no order. A folder that is not there has none.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)))
}

/// Newest first, and then those that cannot be read.
pub fn list_folder(folder: &Path) -> (Vec<(PathBuf, Summary)>, Vec<BadReplay>) {
    let (mut replays, mut unreadable) = (Vec::new(), Vec::new());
    for path in paths_in(folder) {
        match Summary::read(&path) {
            Ok((summary, _)) => replays.push((path, summary)),
            Err(fault) => unreadable.push(BadReplay { path, fault }),
        }
    }
    replays.sort_by_key(|(path, summary)| (Reverse(summary.title.started_at_ms), path.clone()));
    (replays, unreadable)
}
