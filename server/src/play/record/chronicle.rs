//! Samples how the sides stand, and marks what is worth going back to.

use independencia_protocol::replay::{Figures, Mark, Moment, Notes, SAMPLE_TICKS, Sample, Statistics};
use independencia_sim::Sim;
use independencia_world::{Event, PerSide, Product, Progress, ResearchId, Side, Tick, View};
use serde::{Deserialize, Serialize};

use super::battles::Battles;

/// For the result. A graph needs no more, and a longer match keeps every other one, so memory stays flat.
const MAX_KEPT_SAMPLES: usize = 240;
/// Past it the least of them goes.
const MAX_KEPT_MARKS: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub struct Chronicle {
    kept: Statistics,
    /// How often the kept samples have been halved.
    halvings: u32,
    produced: PerSide<u32>,
    owners: Vec<Option<Side>>,
    battles: Battles,
}

impl Chronicle {
    pub fn new(sim: &Sim, view: &View) -> Self {
        let mut chronicle = Self { owners: view.towns.iter().map(|town| town.owner).collect(), ..Self::default() };
        chronicle.kept.samples.push(chronicle.sample(sim, view));
        chronicle
    }

    pub fn statistics(&self) -> &Statistics {
        &self.kept
    }

    /// `view` is the spectators'.
    pub fn observe(&mut self, sim: &Sim, view: &View) -> Notes {
        let (tick, scenario, mut notes) = (view.tick, sim.scenario(), Notes::default());
        for event in &view.events {
            if let Event::Produced { seat, product: Product::Unit(_) } = event {
                self.produced[seat.side] += 1;
            }
        }
        for (side, kind, at) in sim.casualties() {
            self.battles.count_death(tick, side, at);
            if scenario.rules.is_commander(kind) {
                notes.marks.push(Mark { tick, at, moment: Moment::LeaderFell(side) });
            }
        }
        for (((town, site), owner), now) in (0..).zip(&scenario.map.towns).zip(&mut self.owners).zip(&view.towns) {
            if let Some(by) = now.owner.filter(|_| *owner != now.owner) {
                notes.marks.push(Mark { tick, at: site.plaza, moment: Moment::Capture { town, by } });
            }
            *owner = now.owner;
        }
        if tick.is_multiple_of(SAMPLE_TICKS) || view.outcome.is_some() {
            let sample = self.sample(sim, view);
            self.keep(sample, view.outcome.is_some());
            notes.samples.push(sample);
            notes.marks.extend(self.battles.take_news(tick));
        }
        notes.marks.iter().for_each(|&mark| self.keep_mark(mark));
        notes
    }

    pub fn sample(&self, sim: &Sim, view: &View) -> Sample {
        let rules = &sim.scenario().rules;
        let figures = |side: Side| {
            let accounts = || view.accounts.iter().filter(|account| account.seat.side == side);
            let units = || view.units.iter().filter(|unit| unit.seat.side == side);
            let structures = || view.structures.iter().filter(|structure| structure.seat.side == side);
            Figures {
                reales: accounts().map(|account| account.reales).fold(0, u32::saturating_add),
                income_per_minute: accounts().map(|account| account.income_per_minute).fold(0, u32::saturating_add),
                units: units().count() as u32,
                army: units().map(|unit| rules.unit(unit.kind).army_cap_tenths).sum::<u32>() / 10,
                towns: view.towns.iter().filter(|town| town.owner == Some(side)).count() as u32,
                structures: structures().filter(|structure| structure.progress == Progress::Finished).count() as u32,
                queued: structures().map(|structure| structure.queue.len() as u32).sum(),
                produced: self.produced[side],
                research: (0..rules.research.len() as u8).filter(|&id| view.learning[side].has(ResearchId(id))).count()
                    as u32,
                losses: sim.fallen()[side],
                resolve: view.resolve[side],
            }
        };
        Sample { tick: view.tick, sides: PerSide::from_fn(figures) }
    }

    fn keep(&mut self, sample: Sample, is_last: bool) {
        let is_kept = |tick: Tick, halvings: u32| (tick / SAMPLE_TICKS).trailing_zeros() >= halvings;
        if self.kept.samples.len() >= MAX_KEPT_SAMPLES {
            self.halvings += 1;
            self.kept.samples.retain(|sample| is_kept(sample.tick, self.halvings));
        }
        if is_last || is_kept(sample.tick, self.halvings) {
            self.kept.samples.push(sample);
        }
    }

    fn keep_mark(&mut self, mark: Mark) {
        let marks = &mut self.kept.marks;
        mark.enter(marks);
        let weight = |mark: &Mark| match mark.moment {
            Moment::Battle { fallen, .. } => fallen.comuneros + fallen.spanish,
            Moment::Capture { .. } | Moment::LeaderFell(_) => u32::MAX,
        };
        if marks.len() > MAX_KEPT_MARKS
            && let Some(least) = (0..marks.len()).min_by_key(|&place| weight(&marks[place]))
        {
            marks.remove(least);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_long_match_keeps_a_few_even_samples_from_end_to_end() {
        let (mut chronicle, last) = (Chronicle::default(), 86_399);
        (0..=last).for_each(|second| {
            chronicle.keep(Sample { tick: second * SAMPLE_TICKS, ..Sample::default() }, second == last)
        });
        let seconds: Vec<Tick> = chronicle.kept.samples.iter().map(|sample| sample.tick / SAMPLE_TICKS).collect();
        assert_eq!(seconds, (0..last).step_by(512).chain([last]).collect::<Vec<_>>());
    }
}
