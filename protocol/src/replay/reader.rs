//! A replay that is open for playing.

use std::path::Path;

use independencia_world::{Scenario, Tick};

use super::{Annals, BadReplay, Chunk, Head, Notes, Part, ReplayFault, Sections, Summary};
use crate::framing;

/// A day of eight restless players gives less than this.
const MAX_NOTES_BYTES: usize = 64 << 20;
/// Of each kind, since they are held in memory. The cameras of eight restless players stop after four hours.
const MAX_NOTES: usize = 500_000;
/// Eleven days of chunks.
const MAX_CHUNKS: usize = 100_000;

pub struct Replay {
    pub summary: Summary,
    /// Without a mission's script.
    pub scenario: Scenario,
    pub annals: Annals,
    sections: Sections,
    views: Vec<Head>,
}

impl Replay {
    /// It checks every checksum in the file and reads the notes, but unpacks no view.
    pub fn open(path: &Path) -> Result<Self, BadReplay> {
        Self::read(path).map_err(|fault| BadReplay { path: path.to_owned(), fault })
    }

    /// The earliest chunk that holds the tick, or the last one if none does.
    pub fn chunk(&mut self, tick: Tick) -> Result<Chunk, ReplayFault> {
        let place = self.views.partition_point(|head| head.last < tick).min(self.views.len() - 1);
        Chunk::unpack(&self.sections.read(&self.views[place])?)
    }

    fn read(path: &Path) -> Result<Self, ReplayFault> {
        let mut sections = Sections::open(path)?;
        let (mut summary, _custody) = (Summary::begin(&mut sections)?, sections.next_of_opening()?);
        let packed = sections.next_of_opening()?;
        let scenario = framing::unpack_scenario(&packed.packed)
            .map_err(|_| packed.damaged("holds no map and rules that this release can read"))?;
        let (mut notes, mut notes_bytes, mut views) = (Notes::default(), 0, Vec::new());
        while let Some(head) = sections.next_head()? {
            let section = sections.read(&head)?;
            match head.part {
                Part::Views => views.push(head),
                Part::Notes => {
                    let bytes = section.unpack()?;
                    let more: Notes = framing::decode(&bytes).map_err(|_| section.damaged("cannot be decoded"))?;
                    notes_bytes += bytes.len();
                    extend_within_limit(&mut notes.samples, more.samples);
                    extend_within_limit(&mut notes.marks, more.marks);
                    extend_within_limit(&mut notes.looks, more.looks);
                }
                Part::End => summary.end(&section)?,
                Part::Title | Part::Custody | Part::Scenario | Part::Start | Part::Orders => {}
            }
            if notes_bytes > MAX_NOTES_BYTES || views.len() > MAX_CHUNKS {
                return Err(ReplayFault::Oversized);
            }
        }
        summary.last_tick = views.last().ok_or(ReplayFault::Empty)?.last;
        let mut annals = Annals::default();
        annals.add(notes, &scenario.map);
        Ok(Self { summary, scenario, annals, sections, views })
    }
}

fn extend_within_limit<T>(notes: &mut Vec<T>, more: Vec<T>) {
    notes.extend(more.into_iter().take(MAX_NOTES - notes.len()));
}
