//! Choices on the field that must matter.

use independencia_world::*;

use crate::field::*;

/// Blades in front and the rest behind, each army charging the other. Returns who is left standing.
fn clash(rebels: [i32; 2], crown: [i32; 2], shift: i32, cries: Option<bool>) -> Side {
    let block =
        |plan: Plan, id, count: i32, x| plan.block(id, count, (count + 11) / 12, (x, 14 + shift * i32::from(x > 40)));
    let mut plan = block(block(Plan::new(90, 44), "machete", rebels[0], 22), "honda", rebels[1], 12);
    plan = block(block(plan, "espada", crown[0], 58), "rifle", crown[1], 68);
    let mut field = cries.iter().fold(plan, |plan, _| plan.unit("procer", 21, 20)).start();
    field.order_all(REBELS, charge(80, 20));
    field.order_all(CROWN, charge(10, 20));
    field.until(30, |field| field.own(REBELS).iter().filter(|unit| unit.activity == Activity::Attacking).count() > 12);
    if cries == Some(true) {
        field.try_order(REBELS, Order::UseAbility { units: ids(&field.own(REBELS)) }).unwrap();
    }
    for _ in 0..20 {
        field.wait(5);
        for seat in [REBELS, CROWN] {
            let Some(enemy) =
                Pos::mean(places(&field.own(seat.side.enemy().seat(0)))).filter(|_| field.sim.outcome().is_none())
            else {
                return field.sim.outcome().and_then(|outcome| outcome.winner).unwrap_or(seat.side);
            };
            let idle: Vec<_> = field.own(seat).into_iter().filter(|unit| unit.activity == Activity::Watching).collect();
            let _ = field.try_order(seat, Order::now(ids(&idle), Task::AttackMove(Destination::Point(enemy))));
        }
    }
    panic!("no end:\n{}", field.draw())
}

fn wins(side: Side, rebels: [i32; 2], crown: [i32; 2], cries: Option<bool>) -> usize {
    (-3..=3).filter(|&shift| clash(rebels, crown, shift, cries) == side).count()
}

/// The most of a mixed enemy that an army of this cost and mix beats more often than not.
fn worth(side: Side, reales: i32, ranged_percent: i32) -> i32 {
    let rules = Plan::new(8, 8).rules;
    let ids = if side == Side::Comuneros { ["machete", "honda"] } else { ["espada", "rifle"] };
    let [blade, ranged] = ids.map(|id| rules.unit(rules.kind(id).unwrap()).price.unwrap().reales as i32);
    let army = [reales * (100 - ranged_percent) / 100 / blade, reales * ranged_percent / 100 / ranged];
    let beats = |&size: &i32| match side {
        Side::Comuneros => wins(side, army, [size / 2; 2], None) > 3,
        Side::Spanish => wins(side, [size / 2; 2], army, None) > 3,
    };
    let sizes: Vec<_> = (16..=160).step_by(2).collect();
    sizes[sizes.partition_point(beats)]
}

#[test]
fn at_equal_cost_a_mixed_army_beats_a_single_kind() {
    let mut all = Vec::new();
    for (side, reales) in [(Side::Comuneros, 640), (Side::Spanish, 1200)] {
        let [blades, mixed, ranged] = [0, 70, 100].map(|percent| worth(side, reales, percent));
        all.push([blades, mixed, ranged]);
    }
    println!("{all:?}");
    assert!(all.iter().all(|&[blades, mixed, ranged]| mixed > blades.max(ranged)), "{all:?}");
}

#[test]
fn the_grito_turns_a_close_fight() {
    let crown =
        (15..40).map(|each| [each; 2]).find(|&crown| wins(Side::Comuneros, [40, 40], crown, Some(false)) <= 1).unwrap();
    assert!(wins(Side::Comuneros, [40, 40], crown, Some(true)) >= 6, "against {crown:?}");
}
