//! Someone who plays a mission from its side's view, with the orders that a client can send.

use std::path::Path;
use std::sync::Arc;

use independencia_server::catalogue::{load_map, load_rules};
use independencia_server::play::{Game, Player as Seated};
use independencia_world::*;

const SEED: u64 = 1781;
/// No mission lasts longer, so a wait that reaches it is stuck.
const MAX_TICKS: Tick = 30 * 60 * TICKS_PER_SECOND;

/// It gives the orders of every seat, as friends who agree on everything would.
pub struct Player {
    pub game: Game,
    pub view: View,
    pub side: Side,
    /// As clients get it, with no script.
    pub known: Scenario,
    pub restores_every_seconds: Option<u32>,
    orders: Vec<(Seat, Order)>,
}

pub fn tile(x: i32, y: i32) -> Pos {
    Tile::new(x, y).centre()
}

impl Player {
    pub fn new(mission: impl AsRef<Path>, level: Level, seats: usize) -> Self {
        let map = load_map(mission.as_ref()).unwrap();
        let side = map.mission.as_ref().unwrap().side;
        let scenario = Scenario::new(map, load_rules(None).unwrap(), Mode::Mission(level));
        let packed = independencia_protocol::framing::pack_scenario(&scenario);
        let known = independencia_protocol::framing::unpack_scenario(&packed).unwrap();
        let lineup = PerSide::from_fn(|seated| vec![Seated::default(); if seated == side { seats } else { 0 }]);
        let game = Game::new(Arc::new(scenario), SEED, 0, &lineup).unwrap();
        Self {
            view: game.sim().view(Audience::Side(side)),
            game,
            side,
            known,
            restores_every_seconds: None,
            orders: Vec::new(),
        }
    }

    pub fn mission(&self) -> &MissionView {
        self.view.mission.as_ref().unwrap()
    }

    pub fn objective(&self, text: &str) -> Option<&Objective> {
        self.mission().objectives.iter().find(|objective| objective.text == text)
    }

    pub fn is_done(&self, text: &str) -> bool {
        self.objective(text).is_some_and(|objective| objective.state == ObjectiveState::Done)
    }

    pub fn mark(&self, text: &str) -> Pos {
        self.objective(text).and_then(|objective| objective.at).unwrap_or_else(|| panic!("{}", self.report()))
    }

    pub fn seconds(&self) -> u32 {
        self.view.tick / TICKS_PER_SECOND
    }

    pub fn own(&self, kinds: &[&str]) -> Vec<UnitView> {
        let is_wanted = |unit: &&UnitView| kinds.contains(&&*self.known.rules.unit(unit.kind).id);
        self.view.units.iter().filter(|unit| unit.seat.side == self.side).filter(is_wanted).copied().collect()
    }

    pub fn enemies(&self) -> impl Iterator<Item = &UnitView> {
        self.view.units.iter().filter(|unit| unit.seat.side != self.side)
    }

    pub fn holds(&self, town: &str) -> bool {
        self.view.towns[self.town(town)].owner == Some(self.side)
    }

    pub fn plaza(&self, town: &str) -> Pos {
        self.known.map.towns[self.town(town)].plaza
    }

    fn town(&self, name: &str) -> usize {
        self.known.map.towns.iter().position(|town| town.name == name).unwrap()
    }

    pub fn kind(&self, id: &str) -> Kind {
        Kind(self.known.rules.units.iter().position(|unit| unit.id == id).unwrap() as u8)
    }

    pub fn structure(&self, id: &str) -> StructureKind {
        StructureKind(self.known.rules.structures.iter().position(|structure| structure.id == id).unwrap() as u8)
    }

    pub fn research(&self, id: &str) -> Product {
        Product::Research(ResearchId(self.known.rules.research.iter().position(|it| it.id == id).unwrap() as u8))
    }

    pub fn order(&mut self, seat: Seat, order: Order) {
        self.orders.push((seat, order));
    }

    pub fn tell(&mut self, units: &[UnitView], task: Task) {
        for seat in (0..SEATS_PER_SIDE).map(|index| self.side.seat(index)).collect::<Vec<_>>() {
            let own: Vec<_> = units.iter().filter(|unit| unit.seat == seat).map(|unit| unit.id).collect();
            self.orders.extend((!own.is_empty()).then(|| (seat, Order::now(own, task))));
        }
    }

    pub fn walk(&mut self, kinds: &[&str], to: Pos) {
        self.tell(&self.own(kinds), Task::Move(Destination::Point(to)));
    }

    pub fn attack(&mut self, kinds: &[&str], to: Pos) {
        self.tell(&self.own(kinds), Task::AttackMove(Destination::Point(to)));
    }

    /// Asks each workshop with a short queue for it. What cannot be had is refused.
    pub fn produce(&mut self, product: Product) {
        let is_free = |it: &&StructureView| it.seat.side == self.side && it.queue.len() < 2;
        let ask = |it: &StructureView| (it.seat, Order::Produce { structure: it.id, product });
        self.orders.extend(self.view.structures.iter().filter(is_free).map(ask));
    }

    /// Raises the grito or the descarga once the leader has a crowd of enemies near.
    pub fn use_ability(&mut self) {
        for leader in self.own(&["procer", "barrera"]) {
            if self.enemies().filter(|enemy| enemy.pos.is_within(Distance::tiles(8), leader.pos)).count() >= 4 {
                self.order(leader.seat, Order::UseAbility { units: vec![leader.id] });
            }
        }
    }

    /// Goes on from a snapshot of the game.
    pub fn restore(&mut self) {
        self.game = rmp_serde::from_slice(&rmp_serde::to_vec_named(&self.game).unwrap()).unwrap();
    }

    /// Sends the orders given, and lets a second pass.
    pub fn pause(&mut self) {
        for _ in 0..TICKS_PER_SECOND {
            self.game.step(std::mem::take(&mut self.orders));
        }
        if self.restores_every_seconds.is_some_and(|seconds| self.seconds().is_multiple_of(seconds)) {
            self.restore();
        }
        self.view = self.game.sim().view(Audience::Side(self.side));
    }

    /// Looks and acts once a second, until `is_finished` says so or the mission ends.
    pub fn until(&mut self, mut is_finished: impl FnMut(&mut Self) -> bool) {
        while self.view.outcome.is_none() && !is_finished(self) {
            assert!(self.view.tick < MAX_TICKS, "it is stuck: {}", self.report());
            self.pause();
        }
    }

    #[track_caller]
    pub fn assert_ends(&mut self, winner: Side, verdict: &str) {
        self.until(|_| false);
        println!("{}", self.report());
        let ending = (self.view.outcome.unwrap().winner, self.mission().verdict.as_deref());
        assert_eq!(ending, (Some(winner), Some(verdict)), "{:?}", self.mission());
    }

    pub fn report(&self) -> String {
        let own = self.view.units.iter().filter(|unit| unit.seat.side == self.side).count();
        let leader = self.own(&["procer", "barrera", "capitan"]).first().map(|unit| (unit.hp, unit.pos.tile()));
        let open = self.mission().objectives.iter().filter(|objective| objective.state != ObjectiveState::Done);
        let open: Vec<_> = open.map(|objective| &objective.text).collect();
        let (mode, fallen) = (self.known.mode, self.view.outcome.map(|outcome| outcome.fallen));
        format!("{mode:?}, {} s, {own} units, leader {leader:?}, fallen {fallen:?}, open {open:?}", self.seconds())
    }
}
