//! A frame's copies of models, and the order in which to draw them.

use std::ops::Range;

use super::{Instance, Style};
use crate::model::MAX_LEVELS;

/// Each style, and one more for what is out of view but casts a shadow into it.
const LOTS: usize = Style::ALL.len() + 1;

/// Copies that one call can draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub model: usize,
    pub level: usize,
    /// `None` if only their shadows are seen.
    pub style: Option<Style>,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub struct Queue {
    instances: Vec<Instance>,
    /// The number of each one's run, and under it a byte that says how far off it is.
    keys: Vec<u32>,
}

/// Kept from frame to frame for its memory.
#[derive(Default)]
pub struct Sorted {
    pub instances: Vec<Instance>,
    /// By the first of their copies.
    pub runs: Vec<Run>,
    by_distance: Vec<u32>,
    counts: Vec<u32>,
}

impl Queue {
    pub fn clear(&mut self) {
        self.instances.clear();
        self.keys.clear();
    }

    /// `distance` is 1 at the focus of the lens.
    #[inline]
    pub fn push(&mut self, model: usize, level: usize, style: Option<Style>, distance: f32, instance: Instance) {
        // A float's bits are its logarithm, near enough: this makes 64 steps of each doubling from 1/4 to 4.
        let band = (distance.to_bits().saturating_sub(0.25f32.to_bits()) >> 17).min(255);
        let band = if style == Some(Style::SeeThrough) { 255 - band } else { band };
        let run = (model * MAX_LEVELS + level) * LOTS + style.map_or(LOTS - 1, |style| style as usize);
        self.keys.push((run as u32) << 8 | band);
        self.instances.push(instance);
    }

    /// Front to back, or back to front for what is see-through, by two counting sorts: the cost is linear.
    pub fn sort_into(&self, models: usize, Sorted { instances, runs, by_distance, counts }: &mut Sorted) {
        let mut next = [0; 256];
        counts.clear();
        counts.resize(models * MAX_LEVELS * LOTS, 0);
        for &key in &self.keys {
            next[key as usize & 255] += 1;
            counts[key as usize >> 8] += 1;
        }
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        by_distance.resize(self.keys.len(), 0);
        for (index, &key) in (0..).zip(&self.keys) {
            by_distance[next[key as usize & 255]] = index;
            next[key as usize & 255] += 1;
        }

        // Once a run has been given its room, its count is where its next copy goes, marked by the top bit.
        const PLACED: u32 = 1 << 31;
        runs.clear();
        instances.resize(self.keys.len(), bytemuck::Zeroable::zeroed());
        for &index in by_distance.iter() {
            let run = self.keys[index as usize] as usize >> 8;
            if counts[run] < PLACED {
                let start = runs.last().map_or(0, |last| last.instances.end);
                let (model, level) = (run / LOTS / MAX_LEVELS, run / LOTS % MAX_LEVELS);
                let style = Style::ALL.get(run % LOTS).copied();
                runs.push(Run { model, level, style, instances: start..start + counts[run] });
                counts[run] = PLACED | start;
            }
            instances[(counts[run] - PLACED) as usize] = self.instances[index as usize];
            counts[run] += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solid_copies_go_front_to_back_and_see_through_ones_back_to_front() {
        let mut queue = Queue::default();
        let (solid, glass) = (Some(Style::Solid), Some(Style::SeeThrough));
        let copies = [(0, solid, 2.0), (1, solid, 0.5), (0, solid, 1.0), (1, glass, 1.2), (1, glass, 1.5)];
        for (model, style, distance) in copies {
            queue.push(model, 1, style, distance, bytemuck::cast([distance; size_of::<Instance>() / 4]));
        }
        let mut sorted = Sorted::default();
        queue.sort_into(2, &mut sorted);
        let distances = |run: &Run| -> Vec<f32> {
            let distance = |index| bytemuck::cast_slice(&sorted.instances[index as usize..])[0];
            run.instances.clone().map(distance).collect()
        };
        let of = |style| -> Vec<_> {
            let runs = sorted.runs.iter().filter(|run| run.style == style);
            runs.map(|run| (run.model, run.level, distances(run))).collect()
        };
        assert_eq!(of(solid), [(1, 1, vec![0.5]), (0, 1, vec![1.0, 2.0])]);
        assert_eq!(of(glass), [(1, 1, vec![1.5, 1.2])]);
    }
}
