//! Each order, and each refusal.

use independencia_world::*;

use crate::field::*;

fn queue(field: &mut Field, task: Task) -> Result<(), OrderRefusal> {
    field.try_order(REBELS, Order::Units { units: ids(&field.own(REBELS)), task, queue: true })
}

#[test]
fn a_unit_moves_on_the_tick_of_its_order_and_stops_on_the_tick_of_the_next() {
    let mut field = Plan::new(40, 20).block("machete", 9, 3, (5, 5)).start();
    let before = field.own(REBELS);
    field.order_all(REBELS, walk_to(30, 6));
    let moving = field.own(REBELS);
    assert!(moving.iter().zip(&before).all(|(now, then)| now.pos.x > then.pos.x && now.activity == Activity::Walking));
    field.order_all(REBELS, Task::Stop);
    field.wait(1);
    assert_eq!(places(&field.own(REBELS)), places(&moving));
}

#[test]
fn queued_orders_are_carried_out_in_turn() {
    let mut field = Plan::new(40, 40).unit("machete", 5, 5).start();
    for task in [walk_to(30, 5), walk_to(30, 30), Task::Hold] {
        queue(&mut field, task).unwrap();
    }
    field.until(11, |field| field.own(REBELS)[0].pos.tile() == Tile::new(30, 5));
    field.until(11, |field| field.own(REBELS)[0].activity == Activity::Holding);
    assert_eq!(field.own(REBELS)[0].pos.tile(), Tile::new(30, 30));
}

#[test]
fn a_patrol_goes_to_and_fro_and_fights_on_the_way() {
    let mut field = Plan::new(60, 30).block("machete", 4, 2, (5, 5)).unit("rifle", 25, 12).start();
    field.order_all(REBELS, Task::Patrol(at(45, 5)));
    for end in [at(45, 5), at(5, 5), at(45, 5), at(5, 5)] {
        field.until(30, |field| all_within(&field.own(REBELS)[..1], 2, end));
    }
    assert!(field.own(CROWN).is_empty());
}

#[test]
fn guards_follow_their_ward_defend_it_and_rest_beside_it() {
    let mut field =
        Plan::new(60, 30).unit("procer", 8, 5).block("machete", 12, 3, (2, 5)).unit("espada", 52, 12).start();
    let units = field.own(REBELS);
    field.order(REBELS, &units, Task::Guard(units[0].id));
    field.order(REBELS, &units[..1], walk_to(48, 8));
    field.until(30, |field| field.own(CROWN).is_empty());
    field.wait(8);
    let resting = field.own(REBELS);
    assert!(all_within(&resting, 5, resting[0].pos), "{}", field.draw());
    field.wait(2);
    assert_eq!(places(&field.own(REBELS)), places(&resting));
}

#[test]
fn what_cannot_be_obeyed_is_refused_with_its_reason() {
    let mut plan =
        Plan::new(60, 20).unit("machete", 5, 5).unit("campesino", 5, 7).unit("procer", 5, 9).unit("machete", 5, 11);
    plan.placements[3].seat.index = 1;
    let mut field = plan.unit("espada", 14, 5).start();
    let [machete, campesino, procer, allied] = ids(&field.own(REBELS))[..] else { panic!() };
    let (enemy, nobody, far) = (field.seen_by(REBELS)[0].id, Handle(u32::MAX), Pos::new(i32::MIN, i32::MAX));
    let order = |unit, task| Order::now(vec![unit], task);
    for (order, answer) in [
        (order(enemy, Task::Stop), Err(OrderRefusal::NoUnits)),
        (order(allied, Task::Stop), Err(OrderRefusal::NoUnits)),
        (Order::now(vec![], Task::Stop), Err(OrderRefusal::NoUnits)),
        (Order::now(vec![nobody, enemy, machete, machete, allied], Task::Hold), Ok(())),
        (order(machete, walk_to(60, 5)), Err(OrderRefusal::OutsideMap)),
        (order(machete, Task::Move(Destination::Line(at(1, 1), far))), Err(OrderRefusal::OutsideMap)),
        (order(machete, Task::Attack(nobody)), Err(OrderRefusal::TargetNotInSight)),
        (order(machete, Task::Attack(allied)), Err(OrderRefusal::TargetIsFriend)),
        (order(machete, Task::Guard(enemy)), Err(OrderRefusal::TargetIsEnemy)),
        (order(machete, Task::Guard(machete)), Err(OrderRefusal::GuardsItself)),
        (order(campesino, Task::Attack(enemy)), Err(OrderRefusal::Unarmed)),
        (Order::UseAbility { units: vec![machete] }, Err(OrderRefusal::NoAbility)),
        (Order::UseAbility { units: vec![machete, procer] }, Ok(())),
        (Order::UseAbility { units: vec![machete, procer] }, Err(OrderRefusal::AbilityNotReady)),
    ] {
        assert_eq!(field.try_order(REBELS, order.clone()), answer, "{order:?}");
    }
    let activities: Vec<_> = field.own(REBELS).iter().map(|unit| unit.activity == Activity::Holding).collect();
    assert_eq!(activities, [true, false, false, false]);
    field.try_order(CROWN, Order::Surrender).unwrap();
    assert_eq!(field.try_order(REBELS, order(machete, Task::Stop)), Err(OrderRefusal::MatchOver));
}

#[test]
fn a_queue_has_a_limit() {
    let mut field = Plan::new(60, 20).unit("machete", 1, 1).start();
    (0..=MAX_QUEUED_TASKS).for_each(|_| queue(&mut field, walk_to(58, 18)).unwrap());
    assert_eq!(queue(&mut field, Task::Hold), Err(OrderRefusal::QueueFull));
}
