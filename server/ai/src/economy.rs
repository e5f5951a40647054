//! Spends the purse on research and troops, and sets the taxes.

use independencia_world::{
    Account, Activity, Kind, Order, Product, Progress, ResearchId, StructureView, TICKS_PER_SECOND, Task, Tax, UnitView,
};

use crate::TaxPolicy;
use crate::situation::Situation;

/// It researches once more for each so many troops that it has.
const TROOPS_PER_RESEARCH: u32 = 140;
/// Unarmed hands that it keeps for building.
const SPARE_HANDS: usize = 1;
const SPARE_REALES: u32 = 30;
const COOLING_PERCENT: u8 = 15;

pub fn command(situation: &Situation<'_>, account: &Account, mut budget: u32, orders: &mut Vec<Order>) {
    set_taxes(situation, orders);
    let rules = &situation.scenario.rules;
    let is_workshop =
        |it: &&StructureView| it.progress == Progress::Finished && !rules.structure(it.kind).trains.is_empty();
    let workshops: Vec<_> = situation.structures.iter().copied().filter(is_workshop).collect();
    let Some(idlest) = workshops.iter().min_by_key(|workshop| workshop.queue.len()) else { return };
    if let Some(id) = next_research(situation, account) {
        let reales = rules.research(id).price.reales;
        // Research holds up a workshop, so it waits for one that has nothing to do.
        if budget >= reales && idlest.queue.len() <= 1 {
            orders.push(Order::Produce { structure: idlest.id, product: Product::Research(id) });
        }
        // It saves up only once its ranks are well filled.
        if budget >= reales + SPARE_REALES || 10 * situation.armed_tenths() >= 7 * account.army_cap_tenths {
            budget = budget.saturating_sub(reales);
        }
    }
    let is_attentive = situation.view.tick / TICKS_PER_SECOND % 60 * 100 < 60 * situation.style.diligence_percent;
    if is_attentive
        && 100 * u64::from(situation.armed_tenths())
            < u64::from(account.army_cap_tenths) * u64::from(situation.style.army_percent)
    {
        raise_troops(situation, &workshops, budget, orders);
    }
}

fn set_taxes(situation: &Situation<'_>, orders: &mut Vec<Order>) {
    for (town, number) in situation.view.towns.iter().zip(0..) {
        let Some(ledger) =
            town.ledger.filter(|ledger| ledger.fixed_until <= situation.view.tick && situation.seat.index == 0)
        else {
            continue;
        };
        let is_high = match situation.style.tax {
            TaxPolicy::AlwaysLow => false,
            TaxPolicy::AlwaysHigh => true,
            TaxPolicy::UpTo(most) => {
                town.unrest < if ledger.tax == Tax::High { most } else { most.saturating_sub(COOLING_PERCENT) }
            }
        };
        let tax = if is_high { Tax::High } else { Tax::Low };
        orders.extend((tax != ledger.tax).then_some(Order::SetTax { town: number, tax }));
    }
}

/// The cheapest that is open to it, when its army is large enough to gain by it.
fn next_research(situation: &Situation<'_>, account: &Account) -> Option<ResearchId> {
    let (rules, side) = (&situation.scenario.rules, situation.seat.side);
    let learning = situation.view.learning[side];
    let mut queued = situation.view.structures.iter().flat_map(|structure| &structure.queue);
    let all = || rules.research.iter().zip((0..).map(ResearchId));
    let known = all().filter(|&(_, id)| learning.has(id)).count() as u32;
    let is_rich = account.reales > 400;
    let is_time =
        situation.style.is_skilled && (is_rich || situation.armed_tenths() >= (known + 2) * TROOPS_PER_RESEARCH);
    if !is_time || queued.any(|product| matches!(product, Product::Research(_))) {
        return None;
    }
    let open = all().filter(|(research, id)| {
        !learning.has(*id)
            && research.side.is_none_or(|only| only == side)
            && research.requires.is_none_or(|first| learning.has(first))
    });
    open.min_by_key(|(research, _)| research.price.reales).map(|(_, id)| id)
}

fn raise_troops(situation: &Situation<'_>, workshops: &[&StructureView], mut budget: u32, orders: &mut Vec<Order>) {
    let rules = &situation.scenario.rules;
    let queued = workshops.iter().flat_map(|workshop| &workshop.queue).filter_map(|product| match *product {
        Product::Unit(kind) => Some(kind),
        Product::Research(_) => None,
    });
    let mut army: Vec<_> = situation.troops.iter().map(|unit| unit.kind).chain(queued).collect();
    let trains = |workshop: &StructureView| rules.structure(workshop.kind).trains.iter().copied();
    let is_armed_hand = |kind: &Kind| rules.unit(*kind).made_from.is_some();
    let price = |kind: Kind| rules.price(Product::Unit(kind)).map_or(0, |price| price.reales);
    // Those on their way to be armed have yet to pay.
    let (idle, walking): (Vec<_>, Vec<&&_>) =
        situation.hands.iter().partition(|unit| unit.activity == Activity::Watching);
    budget = budget.saturating_sub(walking.len() as u32 * trains(workshops[0]).next().map_or(0, price));
    // It keeps to its mix of blades and missiles, and within each has as many of one kind as of another.
    let mut buy_one_of = |kinds: Vec<Kind>| {
        let ranged = army.iter().filter(|&&kind| rules.unit(kind).is_ranged()).count() as u32;
        let wants_ranged = 100 * ranged < (army.len() as u32 + 1) * situation.style.ranged_percent;
        let kind = kinds.into_iter().min_by_key(|&kind| {
            let (unit, owned) = (rules.unit(kind), army.iter().filter(|&&other| other == kind).count());
            (unit.weapon.is_none(), unit.is_ranged() != wants_ranged, owned)
        })?;
        budget = budget.checked_sub(price(kind))?;
        army.push(kind);
        Some(kind)
    };
    let at_once = situation.style.recruits_at_once;
    let arms = || workshops.iter().flat_map(|workshop| trains(workshop)).filter(is_armed_hand).collect();
    let arm = |unit: &&&UnitView| Some(Order::now(vec![unit.id], Task::Arm { kind: buy_one_of(arms())?, at: None }));
    orders.extend(idle.iter().skip(SPARE_HANDS).take(at_once).map_while(arm));
    let free = workshops.iter().filter(|workshop| workshop.queue.len() < 2);
    let choices = free.map(|workshop| (workshop.id, trains(workshop).filter(|kind| !is_armed_hand(kind)).collect()));
    let train = |(structure, kinds)| Some(Order::Produce { structure, product: Product::Unit(buy_one_of(kinds)?) });
    orders.extend(choices.filter(|(_, kinds): &(_, Vec<_>)| !kinds.is_empty()).take(at_once).map_while(train));
}
