//! Tells battles from stray deaths, by how many fall close together in place and time.

use independencia_protocol::replay::{Mark, Moment};
use independencia_world::{Distance, PerSide, Pos, Side, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

/// From its first death. About what one screen shows, so a camera that goes to the mark sees the battle.
const REACH: Distance = Distance::tiles(24);
/// A fight in which nobody has fallen for this long is over.
const LULL_TICKS: Tick = 15 * TICKS_PER_SECOND;
/// One that goes on for longer is marked again, so that a long war is not one mark.
const LONGEST_TICKS: Tick = 60 * TICKS_PER_SECOND;
/// Fewer is a scout's bad luck.
const LEAST_FALLEN: u32 = 4;
/// Past this many fights at once, a death counts towards the nearest.
const MAX_FIGHTS: usize = 16;

#[derive(Default, Serialize, Deserialize)]
pub struct Battles(Vec<Fight>);

#[derive(Serialize, Deserialize)]
struct Fight {
    began: (Tick, Pos),
    latest: Tick,
    fallen: PerSide<u32>,
    has_news: bool,
}

impl Battles {
    pub fn count_death(&mut self, tick: Tick, side: Side, at: Pos) {
        let is_crowded = self.0.len() >= MAX_FIGHTS;
        let nearest = self.0.iter().enumerate().min_by_key(|(_, fight)| (fight.began.1 - at).length_squared());
        let place =
            nearest.filter(|(_, fight)| is_crowded || fight.began.1.is_within(REACH, at)).map(|(place, _)| place);
        let place = place.unwrap_or_else(|| {
            self.0.push(Fight { began: (tick, at), latest: tick, fallen: PerSide::default(), has_news: true });
            self.0.len() - 1
        });
        let fight = &mut self.0[place];
        (fight.latest, fight.has_news) = (tick, true);
        fight.fallen[side] += 1;
    }

    /// The battles that have grown since it was last asked.
    pub fn take_news(&mut self, tick: Tick) -> Vec<Mark> {
        let mut marks = Vec::new();
        for Fight { began, latest, fallen, has_news } in &mut self.0 {
            if std::mem::take(has_news) && fallen.comuneros + fallen.spanish >= LEAST_FALLEN {
                marks.push(Mark {
                    tick: began.0,
                    at: began.1,
                    moment: Moment::Battle { until: *latest, fallen: *fallen },
                });
            }
        }
        self.0.retain(|fight| tick - fight.latest < LULL_TICKS && tick - fight.began.0 < LONGEST_TICKS);
        marks
    }
}

#[cfg(test)]
mod tests {
    use independencia_world::Tile;

    use super::*;

    #[test]
    fn deaths_close_in_place_and_time_are_one_battle() {
        let (mut battles, mut marks) = (Battles::default(), Vec::new());
        let at = |x| Tile::new(x, 5).centre();
        for tick in 0..3000 {
            match tick {
                // A skirmish, a scout far off, and later a long siege on the same ground.
                10..16 => battles.count_death(tick, Side::Spanish, at(90 + tick as i32)),
                16 => battles.count_death(tick, Side::Comuneros, at(500)),
                700.. if tick % 100 == 0 => battles.count_death(tick, Side::Comuneros, at(100)),
                _ => {}
            }
            battles.take_news(tick).into_iter().for_each(|mark| mark.enter(&mut marks));
        }
        let battle = |until, comuneros, spanish| Moment::Battle { until, fallen: PerSide { comuneros, spanish } };
        let first = Mark { tick: 10, at: at(100), moment: battle(15, 0, 6) };
        let siege = [(700, battle(1900, 13, 0)), (2000, battle(2900, 10, 0))].map(|(tick, moment)| Mark {
            tick,
            moment,
            ..first
        });
        assert_eq!(marks, [first, siege[0], siege[1]]);
    }
}
