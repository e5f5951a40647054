//! A small battlefield to try things on.

use std::sync::Arc;

use independencia_nav::Grid;
use independencia_sim::{Placement, Sim, walking_grid};
use independencia_world::*;

pub const REBELS: Seat = Seat { side: Side::Comuneros, index: 0 };
pub const CROWN: Seat = Seat { side: Side::Spanish, index: 0 };

pub fn at(x: i32, y: i32) -> Pos {
    Tile::new(x, y).centre()
}

pub fn walk_to(x: i32, y: i32) -> Task {
    Task::Move(Destination::Point(at(x, y)))
}

pub fn charge(x: i32, y: i32) -> Task {
    Task::AttackMove(Destination::Point(at(x, y)))
}

#[derive(Clone)]
pub struct Plan {
    pub map: Map,
    pub rules: Rules,
    pub mode: Mode,
    pub placements: Vec<Placement>,
}

impl Plan {
    pub fn new(width: u32, height: u32) -> Self {
        let rules = Rules::from_toml(independencia_assets::RULES).unwrap();
        Self { map: Map::flat("test", width, height), rules, mode: Mode::Battle, placements: Vec::new() }
    }

    pub fn paint(mut self, ground: Ground, xs: std::ops::Range<i32>, ys: std::ops::Range<i32>) -> Self {
        ys.flat_map(|y| xs.clone().map(move |x| Tile::new(x, y))).for_each(|tile| self.map.set_ground(tile, ground));
        self
    }

    pub fn raise(mut self, height_cm: i32, xs: std::ops::Range<i32>, ys: std::ops::Range<i32>) -> Self {
        let corners = ys.flat_map(|y| xs.clone().map(move |x| Tile::new(x, y)));
        corners.for_each(|corner| self.map.set_corner_height_cm(corner, height_cm));
        self
    }

    /// In rows of `across`, from the tile at `x` and `y`.
    pub fn block(mut self, id: &str, count: i32, across: i32, (x, y): (i32, i32)) -> Self {
        let kind = self.rules.kind(id).unwrap();
        let seat = self.rules.unit(kind).side.seat(0);
        let place = |n| Placement { kind, seat, at: at(x + n % across, y + n / across), facing: Angle(0) };
        self.placements.extend((0..count).map(place));
        self
    }

    pub fn unit(self, id: &str, x: i32, y: i32) -> Self {
        self.block(id, 1, 1, (x, y))
    }

    pub fn start(self) -> Field {
        let scenario = Arc::new(Scenario::new(self.map, self.rules, self.mode));
        Field { grid: walking_grid(&scenario), sim: Sim::new(scenario, 1, &self.placements).unwrap() }
    }
}

pub struct Field {
    pub sim: Sim,
    grid: Grid,
}

impl Field {
    pub fn view(&self, seat: Seat) -> View {
        self.sim.view(Audience::Side(seat.side))
    }

    /// In the order in which they were placed.
    pub fn own(&self, seat: Seat) -> Vec<UnitView> {
        self.view(seat).units.into_iter().filter(|unit| unit.seat.side == seat.side).collect()
    }

    pub fn seen_by(&self, seat: Seat) -> Vec<UnitView> {
        self.view(seat).units.into_iter().filter(|unit| unit.seat.side != seat.side).collect()
    }

    pub fn try_order(&mut self, seat: Seat, order: Order) -> Result<(), OrderRefusal> {
        self.sim.step(&[(seat, order)])[0]
    }

    pub fn order(&mut self, seat: Seat, units: &[UnitView], task: Task) {
        self.try_order(seat, Order::now(ids(units), task)).unwrap();
    }

    pub fn order_all(&mut self, seat: Seat, task: Task) {
        self.order(seat, &self.own(seat), task);
    }

    /// Steps until `is_done`, and fails if that takes more than `seconds`. Returns the ticks that it took.
    #[track_caller]
    pub fn until(&mut self, seconds: Tick, mut is_done: impl FnMut(&Field) -> bool) -> Tick {
        for ticks in 0..=seconds * TICKS_PER_SECOND {
            if is_done(self) {
                return ticks;
            }
            self.step();
        }
        panic!("not done in {seconds} s:\n{}", self.draw());
    }

    #[track_caller]
    pub fn until_still(&mut self, seconds: Tick) -> Tick {
        let is_still = |unit: &UnitView| unit.activity != Activity::Walking;
        self.until(seconds, |field| field.sim.view(Audience::Spectators).units.iter().all(is_still))
    }

    pub fn wait(&mut self, seconds: Tick) {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| self.step());
    }

    /// Every step checks that nobody is in a wall or in anybody else.
    pub fn step(&mut self) {
        self.sim.step(&[]);
        let mut places: Vec<_> = self.sim.view(Audience::Spectators).units.iter().map(|unit| unit.pos).collect();
        places.sort_unstable();
        let width = UNIT_RADIUS + UNIT_RADIUS;
        for (index, &place) in places.iter().enumerate() {
            assert!(self.grid.fits(place), "{place:?} is in a wall");
            let mut neighbours = places[index + 1..].iter().take_while(|other| other.x - place.x < width.0);
            assert!(!neighbours.any(|&other| place.is_within(width, other)), "{place:?} overlaps");
        }
    }

    /// Those who walk are in capitals.
    pub fn draw(&self) -> String {
        let Scenario { map, rules, .. } = &**self.sim.scenario();
        let row = |y| (0..map.width() as i32).map(|x| map.ground(Tile::new(x, y)).symbol()).collect();
        let mut rows: Vec<Vec<char>> = (0..map.height() as i32).map(row).collect();
        for unit in self.sim.view(Audience::Spectators).units {
            let letter = rules.unit(unit.kind).id.chars().next().unwrap();
            let Tile { x, y } = unit.pos.tile();
            rows[y as usize][x as usize] =
                if unit.activity == Activity::Walking { letter.to_ascii_uppercase() } else { letter };
        }
        rows.iter().map(|row| row.iter().collect::<String>() + "\n").collect()
    }
}

pub fn ids(units: &[UnitView]) -> Vec<Handle> {
    units.iter().map(|unit| unit.id).collect()
}

pub fn places(units: &[UnitView]) -> Vec<Pos> {
    units.iter().map(|unit| unit.pos).collect()
}

pub fn all_within(units: &[UnitView], tiles: i32, pos: Pos) -> bool {
    units.iter().all(|unit| unit.pos.is_within(Distance::tiles(tiles), pos))
}
