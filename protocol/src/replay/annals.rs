//! All the notes of a match that are known, ready to be looked up by tick.

use std::collections::BTreeMap;

use independencia_world::{Distance, Map, SEATS_PER_SIDE, Seat, Tick};

use super::{Look, Mark, Moment, Notes, Sample, Selection, Viewpoint};

/// More than a day of fighting gives. Marks can come in any order, so this also bounds the work of sorting them.
const MAX_MARKS: usize = 20_000;
/// Beyond the range of any camera.
const DISTANCES: (Distance, Distance) = (Distance::tiles(1), Distance::tiles(1000));

/// Whatever it is given, what it holds names only places, towns and seats that there are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annals {
    samples: Vec<Sample>,
    marks: Vec<Mark>,
    viewpoints: BTreeMap<(Seat, Tick), Viewpoint>,
    selections: BTreeMap<(Seat, Tick), Selection>,
}

impl Annals {
    /// Notes may come in any order, and more than once.
    pub fn add(&mut self, Notes { samples, marks, looks }: Notes, map: &Map) {
        let is_town = |town: u8| usize::from(town) < map.towns.len();
        let known = self.samples.len();
        self.samples.extend(samples);
        if !self.samples[known.saturating_sub(1)..].is_sorted_by(|one, next| one.tick < next.tick) {
            self.samples.sort_by_key(|sample| sample.tick);
            self.samples.dedup_by_key(|sample| sample.tick);
        }
        for mark in marks {
            if self.marks.len() < MAX_MARKS && !matches!(mark.moment, Moment::Capture { town, .. } if !is_town(town)) {
                Mark { at: map.nearest_inside(mark.at), ..mark }.enter(&mut self.marks);
            }
        }
        for Look { tick, seat, viewpoint, selection } in looks {
            if seat.index < SEATS_PER_SIDE {
                let (focus, distance) =
                    (map.nearest_inside(viewpoint.focus), viewpoint.distance.clamp(DISTANCES.0, DISTANCES.1));
                self.viewpoints.insert((seat, tick), Viewpoint { focus, distance, ..viewpoint });
                let sound = |it: Selection| Selection { town: it.town.filter(|&town| is_town(town)), ..it };
                self.selections.extend(selection.map(|selection| ((seat, tick), sound(selection))));
            }
        }
    }

    /// For a match that has gone back in time, as when its server was restarted.
    pub fn forget_after(&mut self, tick: Tick) {
        self.samples.retain(|sample| sample.tick <= tick);
        self.marks.retain(|mark| mark.until() <= tick);
        self.viewpoints.retain(|&(_, noted), _| noted <= tick);
        self.selections.retain(|&(_, noted), _| noted <= tick);
    }

    /// Oldest first: one for each second, and one for the last tick.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    pub fn samples_until(&self, tick: Tick) -> &[Sample] {
        &self.samples[..self.samples.partition_point(|sample| sample.tick <= tick)]
    }

    /// Oldest first.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Where the seat's player was looking. The computer has no camera.
    pub fn viewpoint(&self, seat: Seat, tick: Tick) -> Option<Viewpoint> {
        latest(&self.viewpoints, seat, tick).copied()
    }

    pub fn selection(&self, seat: Seat, tick: Tick) -> Option<&Selection> {
        latest(&self.selections, seat, tick)
    }
}

fn latest<T>(noted: &BTreeMap<(Seat, Tick), T>, seat: Seat, tick: Tick) -> Option<&T> {
    noted.range((seat, 0)..=(seat, tick)).next_back().map(|(_, value)| value)
}
