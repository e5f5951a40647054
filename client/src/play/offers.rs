//! The commands that the selection can be given now, row by row. The grid shows them and the keys look them up.

use independencia_world::{
    Kind, Mode, OrderRefusal, Price, Product, Progress, ResearchId, Rules, Seat, Side, StructureKind, StructureView,
    Tax, Tick, View, Volunteers,
};

use super::bindings::{Aim, Call, Command};
use super::census::Census;
use super::controls::Controls;
use crate::battlefield::{Battlefield, Spot};

pub struct Offer {
    pub command: Command,
    /// The command whose key gives it.
    pub binding: Command,
    pub price: Option<Price>,
    /// Why it cannot be used now.
    pub hindrance: Option<OrderRefusal>,
    /// It is the choice in force, or an ability that is ready.
    pub is_on: bool,
    /// The ticks left until it is ready, and the whole wait.
    pub wait: Option<(Tick, Tick)>,
}

struct Counter<'a> {
    rules: &'a Rules,
    view: &'a View,
    seat: Seat,
}

impl Offer {
    fn new(command: Command) -> Self {
        let binding = if command == Command::Aim(Aim::Gather) { Command::Aim(Aim::Rally) } else { command };
        Self { command, binding, price: None, hindrance: None, is_on: false, wait: None }
    }

    fn unless(self, is_hindered: bool, refusal: OrderRefusal) -> Self {
        Self { hindrance: self.hindrance.or(is_hindered.then_some(refusal)), ..self }
    }

    fn ready_at(self, tick: Tick, now: Tick, whole: Tick, refusal: OrderRefusal) -> Self {
        Self { wait: (tick > now).then(|| (tick - now, whole)), ..self }.unless(tick > now, refusal)
    }
}

/// The kinds that a side's volunteers can become.
pub fn arms(rules: &Rules, side: Side) -> impl Iterator<Item = Kind> {
    let trained = rules.structures.iter().flat_map(|structure| &structure.trains).copied();
    trained.filter(move |&kind| rules.unit(kind).side == side && rules.unit(kind).made_from.is_some())
}

impl Call {
    pub fn volunteers(self, rules: &Rules) -> Volunteers {
        match self {
            Call::Stay => Volunteers::Stay,
            Call::Arm(kind) => Volunteers::Arm(vec![kind]),
            Call::ArmInTurn => Volunteers::Arm(arms(rules, Side::Comuneros).collect()),
        }
    }
}

/// How wide the grid is. A battle has only the six orders.
pub fn columns(field: &Battlefield) -> usize {
    if field.land.scenario.mode == Mode::Battle { 3 } else { 6 }
}

/// From the top row down: what the rules define, and under it the orders that are always the same.
pub fn rows(controls: &Controls, field: &Battlefield, census: &Census) -> Vec<Vec<Offer>> {
    let (Some(seat), Some(view)) = (controls.seat, field.view()) else { return Vec::new() };
    let counter = Counter { rules: &field.land.scenario.rules, view, seat };
    let [mut slots, mut orders] = match controls.selection.spot() {
        Some(Spot::Structure(id)) => {
            view.structure(id).map(|structure| counter.structure(structure)).unwrap_or_default()
        }
        Some(Spot::Town(town)) => counter.town(town),
        None => counter.units(census, field),
    };
    let defined = slots.iter_mut().filter(|offer| offer.command != Command::Aim(Aim::Repair));
    defined.enumerate().for_each(|(slot, offer)| offer.binding = Command::Slot(slot));
    let mut rows = Vec::new();
    for offers in [&mut slots, &mut orders] {
        while !offers.is_empty() {
            rows.push(offers.drain(..columns(field).min(offers.len())).collect());
        }
    }
    rows
}

impl Counter<'_> {
    fn priced(&self, offer: Offer, price: Option<Price>) -> Offer {
        let reales = self.view.account(self.seat).map_or(0, |account| account.reales);
        Offer { price, ..offer }.unless(price.is_some_and(|price| price.reales > reales), OrderRefusal::CannotAfford)
    }

    fn units(&self, census: &Census, field: &Battlefield) -> [Vec<Offer>; 2] {
        let (rules, side) = (self.rules, self.seat.side);
        let kinds = || census.commanded();
        let has_towns = field.land.scenario.mode != Mode::Battle;
        let order = |command| Offer::new(command).unless(kinds().next().is_none(), OrderRefusal::NoUnits);
        let (mut works, mut repair) = (Vec::new(), None);
        if has_towns && kinds().any(|kind| rules.unit(kind).builds) {
            let buildable = (0..).zip(&rules.structures).filter(|(_, kind)| kind.side.is_none_or(|own| own == side));
            let mut buildable: Vec<_> = buildable.collect();
            buildable.sort_by_key(|(_, kind)| -kind.size);
            works.extend(buildable.into_iter().map(|(index, kind)| {
                let id = StructureKind(index);
                let is_forbidden = self.view.mission.as_ref().is_some_and(|mission| mission.forbidden.contains(&id));
                let offer = Offer::new(Command::Aim(Aim::Build(id)));
                self.priced(offer.unless(is_forbidden, OrderRefusal::ForbiddenByMission), Some(kind.price))
            }));
            repair = Some(Offer::new(Command::Aim(Aim::Repair)));
        }
        let can_become = |&arm: &Kind| has_towns && kinds().any(|kind| rules.unit(arm).made_from == Some(kind));
        let arming = arms(rules, side).filter(can_become).map(|arm| {
            let is_centre = |structure: &StructureView| {
                (structure.seat.side, structure.progress) == (side, Progress::Finished)
                    && rules.structure(structure.kind).trains.contains(&arm)
            };
            let has_centre = self.view.structures.iter().any(is_centre);
            let offer = Offer::new(Command::Arm(arm)).unless(!has_centre, OrderRefusal::NoWeaponsCentre);
            self.priced(offer, rules.unit(arm).price)
        });
        works.extend(arming.chain(repair));
        let [attack, patrol, guard] = [Aim::Attack, Aim::Patrol, Aim::Guard].map(Command::Aim);
        let orders = [attack, Command::Stop, Command::Hold, patrol, guard].map(order);
        [works, orders.into_iter().chain(self.ability(census, field)).collect()]
    }

    fn ability(&self, census: &Census, field: &Battlefield) -> Option<Offer> {
        let able = census.any_own(|kind| self.rules.unit(kind).ability.is_some())?;
        let (unit, ability) = (able.id, self.rules.unit(able.kind).ability.as_ref()?);
        let ready_at = self.view.cooldowns.iter().find(|wait| wait.unit == unit).map_or(0, |wait| wait.ready_at);
        let is_unknown = field.land.scenario.mode != Mode::Battle
            && ability.research.is_some_and(|research| !self.view.learning[self.seat.side].has(research));
        let offer = Offer::new(Command::Ability).unless(is_unknown, OrderRefusal::AbilityNotResearched);
        let offer = offer.ready_at(ready_at, self.view.tick, ability.cooldown_ticks, OrderRefusal::AbilityNotReady);
        Some(Offer { is_on: offer.hindrance.is_none(), ..offer })
    }

    fn structure(&self, structure: &StructureView) -> [Vec<Offer>; 2] {
        if structure.seat != self.seat {
            return Default::default();
        }
        let (rules, kind) = (self.rules, self.rules.structure(structure.kind));
        let produce = |product| {
            let is_taken = matches!(product, Product::Research(id) if self.is_taken(id));
            let offer = Offer::new(Command::Produce(product)).unless(is_taken, OrderRefusal::AlreadyResearched);
            let offer = offer.unless(structure.progress != Progress::Finished, OrderRefusal::NotFinished);
            self.priced(offer, rules.price(product))
        };
        let training = kind.trains.iter().map(|&kind| produce(Product::Unit(kind)));
        let firsts = self.research().filter(|&id| kind.is_in_town && rules.research(id).requires.is_none());
        let research = firsts.map(|first| produce(Product::Research(self.next_in_line(first))));
        let rally = (!kind.trains.is_empty()).then_some(Command::Aim(Aim::Rally));
        [training.chain(research).collect(), rally.into_iter().chain([Command::Demolish]).map(Offer::new).collect()]
    }

    fn research(&self) -> impl Iterator<Item = ResearchId> {
        let open =
            (0..).zip(&self.rules.research).filter(|(_, rules)| rules.side.is_none_or(|side| side == self.seat.side));
        open.map(|(index, _)| ResearchId(index))
    }

    /// Each line of research keeps one button, which moves on as it is learnt.
    fn next_in_line(&self, first: ResearchId) -> ResearchId {
        let after = |&id: &ResearchId| {
            let next = self.research().find(|&next| self.rules.research(next).requires == Some(id));
            next.filter(|_| self.view.learning[self.seat.side].has(id))
        };
        std::iter::successors(Some(first), after).last().unwrap_or(first)
    }

    fn is_taken(&self, id: ResearchId) -> bool {
        self.view.learning[self.seat.side].has(id)
            || self.view.structures.iter().any(|structure| structure.queue.contains(&Product::Research(id)))
    }

    fn town(&self, town: u8) -> [Vec<Offer>; 2] {
        let view = self.view;
        let Some(town) = view.towns.get(usize::from(town)).filter(|town| town.owner == Some(self.seat.side)) else {
            return Default::default();
        };
        if let Some(ledger) = town.ledger {
            let rate = |tax| match Offer::new(Command::SetTax(tax)) {
                offer if tax == ledger.tax => Offer { is_on: true, ..offer },
                offer => {
                    let whole = self.rules.conquest.crown.tax_holds_ticks;
                    offer.ready_at(ledger.fixed_until, view.tick, whole, OrderRefusal::TaxFixed)
                }
            };
            return [[Tax::Low, Tax::High].map(rate).into(), Vec::new()];
        }
        let Some(account) = view.account(self.seat) else { return Default::default() };
        let call = |call: Call| Offer {
            is_on: account.volunteers == call.volunteers(self.rules),
            ..Offer::new(Command::Call(call))
        };
        let gathers = matches!(account.volunteers, Volunteers::Gather(_));
        [
            arms(self.rules, self.seat.side).map(Call::Arm).chain([Call::ArmInTurn, Call::Stay]).map(call).collect(),
            vec![Offer { is_on: gathers, ..Offer::new(Command::Aim(Aim::Gather)) }],
        ]
    }
}
