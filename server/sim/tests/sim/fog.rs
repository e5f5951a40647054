//! What a side sees.

use independencia_world::*;

use crate::field::*;

#[test]
fn land_is_unexplored_then_in_sight_then_remembered() {
    let mut field = Plan::new(80, 20).unit("campesino", 5, 5).start();
    let state = |field: &Field| {
        let Fog { visible, explored } = field.view(REBELS).fog.comuneros.unwrap();
        (visible.contains(Tile::new(35, 8)), explored.contains(Tile::new(35, 8)))
    };
    assert_eq!(state(&field), (false, false));
    field.order_all(REBELS, walk_to(75, 5));
    field.until(10, |field| state(field) == (true, true));
    field.until(10, |field| state(field) == (false, true));
    assert_eq!(field.view(REBELS).fog.spanish, None);
}

#[test]
fn a_crowd_sees_just_what_its_members_see() {
    let plan = Plan::new(120, 80).paint(Ground::Woods, 90..95, 30..40).block("machete", 240, 60, (25, 33));
    let mut apart = TileSet::new(120, 80);
    for &placement in &plan.placements {
        let alone = Plan { placements: vec![placement], ..plan.clone() }.start();
        apart.union_with(&alone.view(REBELS).fog.comuneros.unwrap().visible);
    }
    assert_eq!(plan.start().view(REBELS).fog.comuneros.unwrap().visible, apart);
}

#[test]
fn ridges_block_woods_hide_and_high_ground_helps() {
    let sees = |plan: Plan, x| {
        let field = plan.unit("campesino", 5, 10).unit("espada", x, 10).start();
        [REBELS, CROWN].map(|seat| !field.seen_by(seat).is_empty())
    };
    let plain = || Plan::new(40, 20);
    assert_eq!(sees(plain(), 14), [true, true]);
    assert_eq!(sees(plain().raise(300, 9..11, 0..21), 14), [false, false]);
    assert_eq!(sees(plain().paint(Ground::Woods, 12..20, 0..20), 14), [false, true]);
    assert_eq!(sees(plain().paint(Ground::Woods, 6..20, 0..20), 7), [true, true]);
    assert_eq!(sees(plain(), 17), [false, false]);
    assert_eq!(sees(plain().raise(160, 0..7, 0..21), 17), [true, false]);
}

#[test]
fn an_enemy_has_a_new_handle_at_each_sighting_and_the_old_one_is_as_good_as_dead() {
    let mut field = Plan::new(60, 20).unit("campesino", 10, 5).unit("espada", 18, 5).start();
    field.order_all(CROWN, Task::Hold);
    let first = field.seen_by(REBELS)[0];
    assert_eq!((first.activity, field.own(CROWN)[0].activity), (Activity::Watching, Activity::Holding));
    field.order_all(REBELS, walk_to(2, 5));
    field.until(5, |field| field.seen_by(REBELS).is_empty());
    field.order_all(REBELS, walk_to(10, 5));
    field.until(5, |field| !field.seen_by(REBELS).is_empty());
    assert_ne!(field.seen_by(REBELS)[0].id, first.id);
    let attack = Order::now(ids(&field.own(REBELS)), Task::Attack(first.id));
    assert_eq!(field.try_order(REBELS, attack), Err(OrderRefusal::TargetNotInSight));
}
