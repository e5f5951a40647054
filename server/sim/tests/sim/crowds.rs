//! Crowds in tight places. A shift of one tile changes a crowd a lot, so each test runs on several layouts.

use independencia_world::*;

use crate::field::*;

fn layouts() -> impl Iterator<Item = (i32, i32)> {
    [(0, 0), (1, 0), (0, 1), (3, -2), (-2, 5), (2, -7)].into_iter()
}

/// A river with a crossing in the middle, and a wide one far to the south.
fn river(length: i32, crossing: i32) -> Plan {
    let banks = 40..40 + length;
    Plan::new(80 + length as u32, 70).paint(Ground::Water, banks.clone(), 0..62).paint(
        Ground::Bridge,
        banks,
        24..24 + crossing,
    )
}

fn keeps_off_the_long_way(field: &Field) {
    assert!(field.own(REBELS).iter().all(|unit| unit.pos.tile().y < 50), "{}", field.draw());
}

#[test]
fn a_hundred_cross_a_narrow_bridge() {
    for ((x, y), crossing) in layouts().zip([2, 1].into_iter().cycle()) {
        let mut field = river(6, crossing).block("machete", 100, 10, (15 + x, 20 + y)).start();
        field.order_all(REBELS, walk_to(65, 25));
        let ticks = field.until(120 / crossing as Tick, |field| {
            keeps_off_the_long_way(field);
            all_within(&field.own(REBELS), 10, at(65, 25))
        });
        println!("{crossing} wide: {} s, still after {} more", ticks / 20, field.until_still(12) / 20);
    }
}

#[test]
fn two_crowds_pass_each_other_on_a_narrow_bridge() {
    for ((x, y), crossing) in layouts().zip([2, 2, 1].into_iter().cycle()) {
        let plan = river(6, crossing).block("machete", 100, 10, (15 + x, 20 + y));
        let mut field = plan.block("honda", 100, 10, (60 + y, 20 + x)).start();
        let units = field.own(REBELS);
        field.order(REBELS, &units[..100], walk_to(68, 25));
        field.order(REBELS, &units[100..], walk_to(17, 25));
        let ticks = field.until(240 / crossing as Tick, |field| {
            keeps_off_the_long_way(field);
            let units = field.own(REBELS);
            all_within(&units[..100], 10, at(68, 25)) && all_within(&units[100..], 10, at(17, 25))
        });
        println!("opposed, {crossing} wide: {} s", ticks / 20);
    }
}

#[test]
fn crowds_pass_each_other_in_the_open() {
    for (x, y) in layouts() {
        let mut field =
            Plan::new(80, 50).block("machete", 100, 10, (10 + x, 20 + y)).block("honda", 100, 10, (60, 20)).start();
        let units = field.own(REBELS);
        field.order(REBELS, &units[..100], walk_to(68, 25));
        field.order(REBELS, &units[100..], walk_to(12, 25));
        println!("open: {} s", field.until_still(45) / 20);
        assert!(all_within(&field.own(REBELS)[..100], 10, at(68, 25)), "{}", field.draw());
    }
}

#[test]
fn idle_friends_in_a_gate_step_aside() {
    for (x, y) in layouts() {
        let mut field =
            river(10, 2).block("honda", 20, 10, (40, 24)).block("machete", 1 + x.abs() * 5, 4, (30, 23 + y)).start();
        let walkers = field.own(REBELS).split_off(20);
        field.order(REBELS, &walkers, walk_to(62, 25));
        println!("gate: {} s", field.until(35, |field| all_within(&field.own(REBELS)[20..], 5, at(62, 25))) / 20);
    }
}

#[test]
fn enemies_and_those_on_hold_do_not() {
    for (blockers, seat) in [("honda", REBELS), ("espada", CROWN)] {
        let mut plan = river(10, 2).block(blockers, 20, 10, (40, 24)).block("campesino", 10, 4, (30, 23));
        plan.rules.units.iter_mut().for_each(|unit| unit.weapon = None);
        let mut field = plan.start();
        let before = field.own(seat)[..20].to_vec();
        if seat == REBELS {
            field.order(seat, &before, Task::Hold);
        }
        let units = field.own(REBELS);
        field.order(REBELS, &units[units.len() - 10..], walk_to(62, 25));
        field.wait(20);
        assert_eq!(places(&field.own(seat)[..20]), places(&before));
        assert!(field.own(REBELS).iter().all(|unit| unit.pos.tile().x < 50));
    }
}

#[test]
fn two_hundred_sent_to_one_point_come_to_rest() {
    for ((x, y), goal) in layouts().zip([(60, 30), (40, 30), (78, 1), (20, 25), (62, 42), (52, 20)]) {
        let plan = Plan::new(80, 60).paint(Ground::Crag, 55..58, 10..24).paint(Ground::Crag, 61..64, 40..44);
        let mut field = plan.block("machete", 120, 12, (10 + x, 20 + y)).block("honda", 80, 40, (5, 45 + x)).start();
        field.order_all(REBELS, walk_to(goal.0, goal.1));
        let mut has_arrived = [false; 200];
        let ticks = field.until(60, |field| {
            let units = field.own(REBELS);
            has_arrived.iter_mut().zip(units).for_each(|(has, unit)| *has |= unit.activity == Activity::Watching);
            has_arrived.iter().all(|&has| has)
        });
        println!("to a point: {} s, still after {} ticks", ticks / 20, field.until_still(5));
        let settled = field.own(REBELS);
        assert!(all_within(&settled, 20, at(goal.0, goal.1)), "{}", field.draw());
        field.wait(3);
        assert_eq!(places(&field.own(REBELS)), places(&settled));
    }
}

#[test]
fn those_sent_to_an_island_stop_at_the_nearest_shore() {
    for (x, y) in layouts() {
        let lake = Plan::new(100, 70).paint(Ground::Water, 50..98, 2..68).paint(Ground::Grass, 58..66, 30..38);
        let mut field = lake.block("machete", 300, 15, (5 + x, 20 + y)).start();
        field.order_all(REBELS, walk_to(60, 34));
        println!("island: {} s, {} searches", field.until_still(45) / 20, field.sim.searches(Side::Comuneros));
        assert!(all_within(&field.own(REBELS), 19, at(49, 34)), "{}", field.draw());
        assert!(field.sim.searches(Side::Comuneros) <= 4);
    }
}

#[test]
fn twenty_surround_one_and_refill_freed_places() {
    for (x, y) in layouts() {
        let mut plan = Plan::new(40, 40).block("machete", 20, 4, (10 + x, 15 + y)).unit("espada", 20, 17);
        let espada = plan.rules.kind("espada").unwrap();
        let target = &mut plan.rules.units[usize::from(espada.0)];
        (target.hp, target.weapon) = (30_000, None);
        let mut field = plan.start();
        field.order_all(REBELS, Task::Attack(field.seen_by(REBELS)[0].id));
        let ring = |field: &Field| -> Vec<_> {
            field.own(REBELS).into_iter().filter(|unit| unit.activity == Activity::Attacking).collect()
        };
        println!("surround: {} ticks", field.until(12, |field| ring(field).len() >= 6));

        let leavers = ring(&field)[..3].to_vec();
        field.order(REBELS, &leavers, walk_to(35, 35));
        println!("refill: {} ticks", field.until(12, |field| ring(field).len() >= 6));
    }
}

#[test]
fn a_thousand_leave_a_pen_and_none_goes_through_a_wall() {
    for ((x, y), door) in layouts().zip([3, 6]) {
        let pen = Plan::new(120, 60).paint(Ground::Crag, 2..38, 2..38).paint(Ground::Grass, 3..37, 3..37);
        let mut field =
            pen.paint(Ground::Grass, 37..38, 15 + y..15 + y + door).block("machete", 1000, 32, (3 + x, 4)).start();
        field.order_all(REBELS, walk_to(85, 30));
        println!(
            "pen: {} s, {} searches",
            field.until_still(900 / door as Tick) / 20,
            field.sim.searches(Side::Comuneros)
        );
        assert!(all_within(&field.own(REBELS), 28, at(85, 30)), "{}", field.draw());
    }
}

#[test]
fn a_crowd_finds_its_way_through_a_maze() {
    for ((x, _), width) in layouts().zip([2, 4, 8]) {
        let mut plan = Plan::new(90, 40);
        for (wall, number) in (25..60).step_by(width as usize + 1).zip(0..) {
            plan = plan.paint(Ground::Crag, wall..wall + 1, if number % 2 == 0 { 0..40 - width } else { width..40 });
        }
        let mut field = plan.block("machete", 200, 14, (5 + x, 5)).start();
        field.order_all(REBELS, walk_to(76, 20));
        println!(
            "maze {width}: {} s, {} searches",
            field.until_still(800 / width as Tick) / 20,
            field.sim.searches(Side::Comuneros)
        );
        assert!(all_within(&field.own(REBELS), 14, at(76, 20)), "{}", field.draw());
    }
}
