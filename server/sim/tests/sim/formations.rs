//! The shape and pace of groups.

use independencia_world::*;

use crate::field::*;

fn span(units: &[UnitView], axis: fn(Pos) -> i32) -> (i32, i32) {
    let values = || units.iter().map(|unit| axis(unit.pos));
    (values().min().unwrap(), values().max().unwrap())
}

#[test]
fn a_group_keeps_its_shape_and_the_pace_of_its_slowest() {
    let mut field = Plan::new(120, 60).block("honda", 60, 3, (10, 20)).block("machete", 60, 3, (13, 20)).start();
    let before = field.own(REBELS);
    field.order_all(REBELS, walk_to(110, 30));
    field.wait(25);
    let marched: Vec<_> = field.own(REBELS).iter().zip(&before).map(|(now, then)| now.pos - then.pos).collect();
    assert!(marched[0].x > 50 * TILE && marched[0].x < 60 * TILE, "{:?}", marched[0]);
    assert!(marched.iter().all(|&way| (way - marched[0]).length() < Distance::tiles(1)), "{}", field.draw());
}

#[test]
fn melee_get_in_front_on_the_way() {
    let mut field = Plan::new(120, 60).block("machete", 60, 4, (10, 20)).block("honda", 60, 4, (14, 20)).start();
    field.order_all(REBELS, charge(110, 28));
    field.wait(14);
    for _ in 0..2 {
        let units = field.own(REBELS);
        let middle = |units: &[UnitView]| Pos::mean(places(units)).unwrap().x;
        assert!(middle(&units[..60]) > middle(&units[60..]) + 3 * TILE, "{}", field.draw());
        field.until_still(45);
    }
}

#[test]
fn a_dragged_line_is_filled_from_end_to_end() {
    let mut field = Plan::new(60, 60).block("rifle", 11, 4, (10, 20)).block("espada", 11, 4, (10, 30)).start();
    let rifles = field.own(CROWN)[..11].to_vec();
    field.order(CROWN, &rifles, Task::Move(Destination::Line(at(40, 45), at(40, 15))));
    field.until_still(30);
    let mut stand: Vec<_> = field.own(CROWN)[..11].iter().map(|unit| (unit.pos.tile(), unit.facing)).collect();
    stand.sort_by_key(|(tile, _)| *tile);
    assert_eq!(stand, (0..11).map(|n| (Tile::new(40, 15 + 3 * n), Angle(0))).collect::<Vec<_>>());

    field.order_all(CROWN, Task::Move(Destination::Line(at(52, 25), at(52, 35))));
    field.until_still(30);
    let units = field.own(CROWN);
    assert!(span(&units[..11], |pos| pos.x).1 < span(&units[11..], |pos| pos.x).0, "{}", field.draw());
}

#[test]
fn one_order_to_a_thousand_costs_about_one_search() {
    let plan = Plan::new(200, 120).paint(Ground::Crag, 90..96, 0..70);
    let mut field = plan.block("machete", 1000, 32, (10, 10)).start();
    field.order_all(REBELS, walk_to(170, 30));
    println!("round a wall: {} s", field.until_still(200) / 20);
    assert!(all_within(&field.own(REBELS), 28, at(170, 30)), "{}", field.draw());
    assert!(field.sim.searches(Side::Comuneros) <= 4, "{}", field.sim.searches(Side::Comuneros));
}

#[test]
fn a_walker_takes_the_road_and_is_slowed_by_sand() {
    let plan = Plan::new(80, 30).paint(Ground::Sand, 10..70, 0..30);
    let mut by_road = plan.clone().paint(Ground::Road, 10..70, 4..6).unit("machete", 5, 15).start();
    let mut by_sand = plan.unit("machete", 5, 15).start();
    let [road, sand] = [&mut by_road, &mut by_sand].map(|field| {
        field.order_all(REBELS, walk_to(75, 15));
        field.until_still(90) / TICKS_PER_SECOND
    });
    assert!((25..=30).contains(&road) && (71..=75).contains(&sand), "{road} s and {sand} s");
}

#[test]
fn units_on_both_banks_each_go_as_near_as_they_can() {
    let plan = Plan::new(60, 30).paint(Ground::Water, 28..32, 0..30);
    let mut field = plan.block("machete", 9, 3, (5, 5)).block("machete", 9, 3, (50, 5)).start();
    field.order_all(REBELS, walk_to(40, 20));
    field.until_still(20);
    let units = field.own(REBELS);
    assert!(all_within(&units[..9], 4, at(27, 20)) && all_within(&units[9..], 3, at(40, 20)), "{}", field.draw());
}

#[test]
fn a_very_large_army_sets_out_at_once_and_keeps_what_is_queued_meanwhile() {
    let mut field = Plan::new(140, 80).block("machete", 2100, 30, (5, 5)).start();
    let before = field.own(REBELS);
    field.order_all(REBELS, walk_to(70, 40));
    assert!(field.own(REBELS).iter().zip(&before).all(|(now, then)| now.pos.x > then.pos.x));
    field.try_order(REBELS, Order::Units { units: ids(&before[..5]), task: Task::Hold, queue: true }).unwrap();
    field.until_still(60);
    let units = field.own(REBELS);
    assert!(all_within(&units, 40, at(70, 40)), "{}", field.draw());
    assert_eq!(units.iter().filter(|unit| unit.activity == Activity::Holding).count(), 5);
}
