//! Fighting, and winning a battle.

use independencia_world::*;

use crate::field::*;

/// The ticks and the damage of the blows that the Crown's first unit takes.
fn wounds(field: &mut Field, seconds: Tick) -> Vec<(Tick, u16)> {
    let mut wounds = Vec::new();
    for _ in 0..seconds * TICKS_PER_SECOND {
        let before = field.own(CROWN)[0].hp;
        field.step();
        wounds.extend(Some((field.sim.tick(), before - field.own(CROWN)[0].hp)).filter(|wound| wound.1 > 0));
    }
    wounds
}

/// Its soldiers take blows for ever and give none.
fn with_dummies(mut plan: Plan, armour: u16) -> Plan {
    for unit in plan.rules.units.iter_mut().filter(|unit| unit.side == Side::Spanish) {
        (unit.hp, unit.armour, unit.weapon) = (30_000, armour, None);
    }
    plan
}

fn mean_damage(wounds: &[(Tick, u16)]) -> usize {
    (wounds.iter().map(|wound| usize::from(wound.1)).sum::<usize>() + wounds.len() / 2) / wounds.len()
}

#[test]
fn damage_is_attack_less_armour_with_a_floor_at_the_weapons_pace() {
    let plan = Plan::new(20, 20).unit("procer", 5, 5).unit("espada", 6, 5);
    let weapon = plan.rules.unit(plan.rules.kind("procer").unwrap()).weapon.unwrap();
    let attack = usize::from(weapon.attack);
    for (armour, expected) in [(0, attack), (10, attack - 10), (500, (attack * 3 + 5) / 10)] {
        let wounds = wounds(&mut with_dummies(plan.clone(), armour).start(), 120);
        assert_eq!(mean_damage(&wounds), expected);
        assert!(wounds.windows(2).all(|pair| pair[1].0 - pair[0].0 == weapon.cooldown_ticks));
        assert!(wounds.iter().any(|wound| wound.1 != wounds[0].1));
    }
}

#[test]
fn the_grito_lifts_those_in_earshot_for_a_while() {
    let plan =
        Plan::new(60, 20).unit("procer", 17, 5).unit("machete", 6, 5).unit("machete", 40, 5).unit("espada", 5, 5);
    let mut field = with_dummies(plan, 0).start();
    let procer = field.own(REBELS)[..1].to_vec();
    field.order(REBELS, &procer, Task::Hold);
    let plain = mean_damage(&wounds(&mut field, 14));
    field.try_order(REBELS, Order::UseAbility { units: ids(&procer) }).unwrap();
    assert_eq!(field.own(REBELS).iter().map(|unit| unit.inspired).collect::<Vec<_>>(), [true, true, false]);
    assert!(mean_damage(&wounds(&mut field, 14)).abs_diff(plain * 3 / 2) <= 1);
    field.wait(2);
    assert_eq!(mean_damage(&wounds(&mut field, 14)), plain);
}

#[test]
fn a_watcher_notices_an_enemy_within_a_quarter_of_a_second() {
    for row in 2..18 {
        let mut field = Plan::new(60, 20).unit("espada", 5, row).unit("campesino", 30 + row % 5, row).start();
        field.order_all(REBELS, walk_to(1, row));
        field.until(20, |field| field.own(REBELS)[0].pos.is_within(Distance::tiles(10), at(5, row)));
        assert!(field.until(1, |field| field.own(CROWN)[0].activity == Activity::Walking) <= 5);
    }
}

#[test]
fn a_watcher_gives_up_a_long_chase_and_returns() {
    let mut field = Plan::new(100, 20).unit("espada", 5, 5).unit("campesino", 10, 5).start();
    field.order_all(REBELS, walk_to(95, 5));
    let mut farthest = 0;
    field.wait(1);
    field.until(25, |field| {
        farthest = farthest.max(field.own(CROWN)[0].pos.tile().x);
        field.own(CROWN)[0].activity == Activity::Watching
    });
    assert!((20..=22).contains(&farthest), "{farthest}");
    assert_eq!(field.own(CROWN)[0].pos.tile(), Tile::new(5, 5));
}

#[test]
fn a_watcher_does_not_pace_the_bank_after_an_enemy_that_it_cannot_reach() {
    let mut field =
        Plan::new(40, 20).paint(Ground::Water, 10..14, 0..20).unit("espada", 7, 5).unit("campesino", 15, 5).start();
    for _ in 0..200 {
        field.step();
        assert_eq!(field.own(CROWN)[0].pos, at(7, 5));
    }
}

#[test]
fn a_move_ignores_enemies_and_a_hold_stays_put() {
    let mut field = with_dummies(Plan::new(60, 20).unit("machete", 5, 5).unit("espada", 12, 7), 0).start();
    field.order_all(REBELS, Task::Hold);
    assert!(wounds(&mut field, 3).is_empty() && field.own(REBELS)[0].pos == at(5, 5));
    field.order_all(REBELS, walk_to(50, 5));
    assert!(wounds(&mut field, 20).is_empty());
    field.order_all(REBELS, charge(1, 5));
    assert!(!wounds(&mut field, 20).is_empty());
}

#[test]
fn one_who_is_hit_answers_and_idle_neighbours_help() {
    let plan =
        Plan::new(60, 20).unit("machete", 20, 5).unit("machete", 24, 5).unit("machete", 35, 5).unit("rifle", 11, 5);
    let mut short_sighted = plan;
    short_sighted
        .rules
        .units
        .iter_mut()
        .filter(|unit| unit.side == Side::Comuneros)
        .for_each(|unit| unit.sight_tiles = 4);
    let mut field = short_sighted.start();
    assert!(field.seen_by(REBELS).is_empty());
    field.wait(1);
    assert_eq!(
        field.own(REBELS).iter().map(|unit| unit.activity == Activity::Walking).collect::<Vec<_>>(),
        [true, true, false]
    );
    field.until(15, |field| field.own(CROWN).is_empty());
}

#[test]
fn a_house_stops_muskets_but_not_stones_and_friends_stop_neither() {
    let shots = |shooter: &str, spotter: &str, victim: &str, wall| {
        let mut plan =
            Plan::new(30, 20).unit(shooter, 5, 10).unit(spotter, 6, 10).unit(spotter, 12, 3).unit(victim, 12, 10);
        plan.map.props.push(Prop {
            kind: "house".into(),
            at: at(9, 10),
            facing: Angle(0),
            scale_percent: 100,
            blocks: [wall, 3],
        });
        let mut field = plan.start();
        [REBELS, CROWN].into_iter().for_each(|seat| field.order_all(seat, Task::Hold));
        field.wait(3);
        let victim = field.sim.view(Audience::Spectators).units[3];
        victim.hp < field.sim.scenario().rules.unit(victim.kind).hp
    };
    assert!(shots("rifle", "espada", "campesino", 0) && !shots("rifle", "espada", "campesino", 1));
    assert!(shots("honda", "campesino", "espada", 1));
}

#[test]
fn close_up_a_slinger_steps_back_and_a_musketeer_is_weak() {
    let mut field = with_dummies(Plan::new(20, 20).unit("honda", 9, 5).unit("espada", 10, 5), 0).start();
    assert!(!wounds(&mut field, 3).is_empty());
    assert!(!field.own(REBELS)[0].pos.is_within(Distance(3 * TILE / 2 - 1), at(10, 5)));

    let [near, far] = [10, 15].map(|x| {
        let mut field = Plan::new(20, 20).unit("rifle", 9, 5).unit("campesino", x, 5).start();
        field.wait(1);
        40 - field.own(REBELS)[0].hp
    });
    assert!(near > 0 && 2 * near < far, "{near} and {far}");
}

#[test]
fn high_ground_adds_range() {
    let is_hit = |height_cm| {
        let mut field =
            Plan::new(40, 20).raise(height_cm, 0..7, 0..21).unit("rifle", 5, 5).unit("campesino", 15, 5).start();
        field.order_all(CROWN, Task::Hold);
        field.wait(1);
        field.own(REBELS)[0].hp < 40
    };
    assert!(is_hit(160) && !is_hit(0));
}

#[test]
fn a_side_loses_when_its_leader_falls() {
    let mut field =
        Plan::new(30, 20).unit("procer", 5, 5).unit("campesino", 1, 18).block("rifle", 20, 2, (12, 1)).start();
    field.until(30, |field| field.sim.outcome().is_some());
    let outcome = field.view(REBELS).outcome.unwrap();
    assert_eq!((outcome.winner, outcome.cause, outcome.fallen.comuneros), (Some(Side::Spanish), Defeat::LeaderFell, 1));
}

#[test]
fn standing_alone_takes_the_town_and_drains_the_enemys_resolve() {
    let mut plan = with_dummies(Plan::new(60, 20).unit("campesino", 28, 10).unit("espada", 32, 10), 0);
    plan.map.towns.push(Town { name: "Oiba".into(), plaza: at(30, 10), radius: Distance::tiles(4), owner: None });
    let BattleRules { capture_ticks, resolve, .. } = plan.rules.battle;
    let mut field = plan.start();
    field.wait(30);
    assert_eq!(field.view(CROWN).towns[0], TownView::default());

    field.order_all(CROWN, walk_to(58, 10));
    let ticks = field.until(15, |field| field.view(CROWN).towns[0].owner == Some(Side::Comuneros));
    assert!((capture_ticks..capture_ticks + 30).contains(&ticks), "{ticks}");
    let ticks = field.until(resolve, |field| field.sim.outcome().is_some());
    assert!(ticks > (resolve - 2) * TICKS_PER_SECOND);
    let view = field.view(CROWN);
    assert_eq!(view.resolve, PerSide { comuneros: resolve, spanish: 0 });
    assert_eq!(view.outcome.map(|end| (end.winner, end.cause)), Some((Some(Side::Comuneros), Defeat::ResolveRanOut)));
}
