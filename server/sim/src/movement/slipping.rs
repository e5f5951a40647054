//! Units that never overlap can lock a doorway for good. So friends who are held up slip past each other: they change
//! places, or one squeezes through to a free spot, in a single step of about a unit's width.

use independencia_world::{Distance, Offset, Pos, TILE, Tick, Tile};

use super::crowd::SPACING;
use super::giving_way::Stance;
use crate::Sim;
use crate::agent::THINK_TICKS;
use crate::land::is_in_line;
use crate::units::Slot;

const SLIP_DISTANCE: Distance = Distance(5 * TILE / 4);
/// A slip must bring the unit, and the two together, this much nearer to where they are heading.
const LEAST_GAIN: i32 = TILE / 4;

impl Sim {
    pub(super) fn change_places(&mut self, slot: Slot, other: Slot) -> bool {
        let (pos, other_pos) = (self.state.units.bodies[slot].pos, self.state.units.bodies[other].pos);
        let can = self.can_slip(slot)
            && self.can_slip(other)
            && is_in_line(self.land.grid(self.state.units.bodies[slot].seat.side), pos, other_pos);
        if can {
            self.slip(slot, other_pos);
            self.slip(other, pos);
        }
        can
    }

    /// Gets a unit that is held up past its friends, if there is any way.
    pub(super) fn slip_past(&mut self, slot: Slot) -> bool {
        self.can_slip(slot) && (self.squeeze_through(slot) || self.pass_neighbour(slot))
    }

    /// Changes places with the friend with whom both gain the most. One who is not going anywhere loses nothing.
    fn pass_neighbour(&mut self, slot: Slot) -> bool {
        let pos = self.state.units.bodies[slot].pos;
        let joint_gain = |other: Slot| {
            let own = self.gain(slot, self.state.units.bodies[other].pos);
            let theirs = match (own >= LEAST_GAIN).then(|| self.stance(other, slot))? {
                Stance::Walking => self.gain(other, pos) - LEAST_GAIN,
                Stance::Resting | Stance::Fighting => 0,
                Stance::Firm => return None,
            };
            (own + theirs >= LEAST_GAIN && self.can_slip(other)).then_some((own + theirs, other))
        };
        let best = self.crowd.within(pos, SLIP_DISTANCE).filter_map(joint_gain).max_by_key(|&(gain, _)| gain);
        best.is_some_and(|(_, other)| self.change_places(slot, other))
    }

    fn squeeze_through(&mut self, slot: Slot) -> bool {
        let (pos, wish, grid) = (
            self.state.units.bodies[slot].pos,
            self.state.units.bodies[slot].wish,
            self.land.grid(self.state.units.bodies[slot].seat.side),
        );
        let (step, Tile { x, y }) = (wish.offset(SPACING), pos.tile());
        // A spot just inside the next tile fits where a step straight ahead would catch on a doorpost.
        let (east, south) = (step.x.signum(), step.y.signum());
        let inside = |east: i32, south: i32| {
            let centre = Tile::new(x + east, y + south).centre();
            let back = (pos - centre).scaled(1, 4);
            [centre + Offset::new(back.x, 0), centre + Offset::new(0, back.y)]
        };
        let spots = [inside(east, 0), inside(0, south), inside(east, south)];
        let is_open = |&to: &Pos| {
            pos.is_within(SLIP_DISTANCE, to)
                && self.gain(slot, to) >= LEAST_GAIN
                && grid.fits(to)
                && self.crowd.has_room(to, Some(pos))
                && is_in_line(grid, pos, to)
                && (self.crowd.within(pos + (to - pos).scaled(1, 2), SPACING))
                    .all(|other| other == slot || self.stance(other, slot) != Stance::Firm)
        };
        let to = [pos + step, pos + step.scaled(5, 8)].into_iter().chain(spots.into_iter().flatten()).find(is_open);
        if let Some(to) = to {
            self.crowd.lift(pos);
            self.slip(slot, to);
        }
        to.is_some()
    }

    fn can_slip(&self, slot: Slot) -> bool {
        self.state.tick >= self.state.units.minds[slot].slips_again_at
    }

    /// How far along its way the unit would get by being at `to`.
    fn gain(&self, slot: Slot, to: Pos) -> i32 {
        let wish = self.state.units.bodies[slot].wish.offset(Distance(TILE));
        (wish.dot(to - self.state.units.bodies[slot].pos) / i64::from(TILE)) as i32
    }

    /// The unit then stands a moment, so that slipping is no faster than walking.
    fn slip(&mut self, slot: Slot, to: Pos) {
        let (tick, body) = (self.state.tick, &mut self.state.units.bodies[slot]);
        let walk_ticks = (body.pos.distance(to).0 / self.scenario.rules.unit(body.kind).speed.0) as Tick + 1;
        (body.pos, body.velocity, body.thinks_at) = (to, Offset::ZERO, tick + walk_ticks.min(THINK_TICKS + 1));
        self.state.units.minds[slot].slips_again_at = tick + walk_ticks;
        self.crowd.place(to, slot);
    }
}
