//! From a journal to its match.

use independencia_protocol::SaveFault;
use independencia_world::{Seat, Tick};

use super::{Entry, Journal, Roll};
use crate::play::{Match, SIMULATION_VERSION};
use crate::saves::container;

pub struct Rerun {
    pub roll: Roll,
    pub play: Match,
    /// Since the snapshot.
    pub ticks: Tick,
    pub orders: u32,
    pub hashes_checked: u32,
    /// Why it stopped before the end of the file, if it did.
    pub shortfall: Option<String>,
}

impl Journal {
    /// Goes as far as the last good point. It panics where the match that wrote the journal did.
    pub fn rerun(&self) -> Result<Rerun, SaveFault> {
        let simulation = self.preface.simulation;
        if simulation != SIMULATION_VERSION && !self.entries.is_empty() {
            let shortfall = format!("its orders are for simulation {simulation}, and this is {SIMULATION_VERSION}");
            return self.rerun_part(&[], Some(shortfall));
        }
        self.rerun_part(&self.entries, self.tear.as_ref().map(SaveFault::to_string))
    }

    fn rerun_part(&self, entries: &[u8], shortfall: Option<String>) -> Result<Rerun, SaveFault> {
        let (roll, play) = (self.preface.roll.clone(), container::restore(&self.packed)?);
        let mut rerun = Rerun { roll, play, ticks: 0, orders: 0, hashes_checked: 0, shortfall };
        let (mut rest, mut present, mut agreed_bytes) = (entries, Vec::new(), 0);
        while !rest.is_empty() {
            match container::decode_next(&mut rest).ok().filter(|entry| rerun.admits(entry)) {
                Some(Entry::Order { seat, number, order }) => {
                    rerun.play.submit(seat, number, order);
                    rerun.orders += 1;
                }
                Some(Entry::Glance { seat, glance }) => rerun.play.glance(seat, glance),
                Some(Entry::Present(seats)) => present = seats,
                Some(Entry::StandIn { seat, is_on }) => rerun.play.set_stand_in(seat, is_on),
                Some(Entry::Tick) => {
                    rerun.play.tick(&present);
                    rerun.ticks += 1;
                }
                Some(Entry::Hash(hash)) if hash == rerun.play.game().sim().hash() => {
                    agreed_bytes = entries.len() - rest.len();
                    rerun.hashes_checked += 1;
                }
                Some(Entry::Hash(_)) => {
                    let shortfall = format!("the re-run differs from it at tick {}", rerun.play.game().sim().tick());
                    drop(rerun);
                    return self.rerun_part(&entries[..agreed_bytes], Some(shortfall));
                }
                Some(Entry::Roll(roll)) => rerun.roll = *roll,
                None => return Ok(Rerun { shortfall: Some(SaveFault::Damaged.to_string()), ..rerun }),
            }
        }
        Ok(rerun)
    }
}

impl Rerun {
    fn admits(&self, entry: &Entry) -> bool {
        let is_seat = |seat: &Seat| self.roll.summary.occupant(*seat).is_some();
        match entry {
            Entry::Order { seat, .. } | Entry::Glance { seat, .. } | Entry::StandIn { seat, .. } => is_seat(seat),
            Entry::Present(seats) => seats.iter().all(is_seat),
            Entry::Roll(roll) => roll.is_sound(),
            Entry::Tick | Entry::Hash(_) => true,
        }
    }
}
