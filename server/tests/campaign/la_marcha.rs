use independencia_world::*;

use crate::player::{Player, tile};

const ARMY: &[&str] = &["procer", "capitan", "machete", "honda"];

/// Arms whoever is idle, and spends what is left on the grito and better weapons.
fn keep_house(player: &mut Player) {
    player.use_ability();
    if !player.is_done("goal-centre") || !player.seconds().is_multiple_of(5) {
        return;
    }
    player.produce(player.research("grito"));
    let idle = player.own(&["campesino"]).into_iter().filter(|unit| unit.activity == Activity::Watching);
    for unit in idle.collect::<Vec<_>>() {
        let kind = player.kind(if unit.id.0 % 5 < 2 { "honda" } else { "machete" });
        player.tell(&[unit], Task::Arm { kind, at: None });
    }
    if player.view.accounts[0].reales > 200 {
        ["weapons-1", "armour-1"].into_iter().for_each(|id| player.produce(player.research(id)));
    }
}

/// Once he is hurt he keeps out of reach, and the sooner when there are others to do the fighting.
fn spare_berbeo(player: &mut Player) {
    for leader in player.own(&["procer"]) {
        let bearable_percent = if player.own(ARMY).len() > 25 { 10 } else { 55 };
        let is_hurt = leader.hp < player.known.rules.unit(leader.kind).hp / 100 * (100 - bearable_percent);
        if is_hurt && player.enemies().any(|enemy| enemy.pos.is_within(Distance::tiles(11), leader.pos)) {
            let haven = ["Vélez", "Oiba"].into_iter().find(|town| player.holds(town)).unwrap_or("El Socorro");
            player.walk(&["procer"], player.plaza(haven));
        }
    }
}

/// Leads the army there, and waits for the leader to stand there with no enemy near.
fn advance(player: &mut Player, to: Pos) {
    let began = player.seconds();
    player.until(|player| {
        keep_house(player);
        if (player.seconds() - began).is_multiple_of(10) {
            // Those far behind come by themselves, so that the rest do not wait for them.
            let Some(leader) = player.own(&["procer"]).pop() else { return true };
            let (near, far): (Vec<_>, _) =
                player.own(ARMY).into_iter().partition(|unit| unit.pos.is_within(Distance::tiles(16), leader.pos));
            [near, far].iter().for_each(|units| player.tell(units, Task::AttackMove(Destination::Point(to))));
        }
        spare_berbeo(player);
        let block_tiles = 5 + player.own(ARMY).len() as i32 / 20;
        let is_near = |unit: &UnitView, tiles| unit.pos.is_within(Distance::tiles(tiles), to);
        player.own(&["procer"]).iter().all(|unit| is_near(unit, block_tiles))
            && !player.enemies().any(|unit| is_near(unit, 14))
    });
}

fn take(player: &mut Player, town: &str, rest_seconds: u32) {
    advance(player, player.plaza(town));
    player.until(|player| player.holds(town));
    for _ in 0..rest_seconds / 10 {
        let until = player.seconds() + 10;
        player.attack(ARMY, player.plaza(town));
        player.until(|player| {
            keep_house(player);
            player.seconds() >= until
        });
    }
    println!("{town}: {}", player.report());
}

fn march_to_oiba(player: &mut Player) {
    for village in [player.mark("goal-army"), tile(153, 48)] {
        advance(player, village);
    }
    take(player, "Oiba", 10);
}

fn march_on(player: &mut Player) {
    // The trail that the people of Oiba speak of.
    advance(player, tile(192, 108));
    take(player, "Oiba", 90);
    for halt in [tile(136, 119), tile(120, 99), tile(101, 93), tile(92, 56)] {
        advance(player, halt);
    }
    take(player, "Vélez", 100);
    advance(player, tile(70, 112));
    advance(player, tile(47, 124));
    println!("before the battle: {}", player.report());
    take(player, "Puente Real", 0);
    player.attack(ARMY, tile(48, 160));
}

fn wins(level: Level, seats: usize) {
    let mut player = Player::new("la-marcha", level, seats);
    march_to_oiba(&mut player);
    march_on(&mut player);
    player.assert_ends(Side::Comuneros, "won");
    assert!(player.mission().objectives.iter().all(|objective| objective.state == ObjectiveState::Done));
}

#[test]
fn it_is_won_on_easy() {
    wins(Level::Easy, 1);
}

#[test]
fn it_is_won_on_normal() {
    wins(Level::Normal, 1);
}

#[test]
fn it_is_won_on_hard() {
    wins(Level::Hard, 1);
}

#[test]
fn it_is_won_by_three_friends() {
    wins(Level::Normal, 3);
}

#[test]
fn saving_and_loading_all_the_way_changes_nothing() {
    let [unbroken, restored] = [None, Some(23)].map(|restores_every_seconds| {
        let mut player = Player::new("la-marcha", Level::Normal, 2);
        player.restores_every_seconds = restores_every_seconds;
        march_to_oiba(&mut player);
        march_on(&mut player);
        player.assert_ends(Side::Comuneros, "won");
        player.game.sim().hash()
    });
    assert_eq!(unbroken, restored);
}

#[test]
fn it_has_three_required_objectives_and_two_optional() {
    let player = Player::new("la-marcha", Level::Normal, 1);
    let listed = player.mission().objectives.iter().map(|it| (player.known.map.text("en", &it.text), it.is_required));
    let expected = [
        ("Berbeo must survive", true),
        ("Raise an army of at least 10 comuneros", true),
        ("Reach Puente Real and win the battle", true),
        ("Develop the grito comunero", false),
        ("Find the weapons centre", false),
    ];
    assert_eq!(listed.collect::<Vec<_>>(), expected);
}

#[test]
fn a_weapons_centre_cannot_be_built_before_one_is_found() {
    let mut player = Player::new("la-marcha", Level::Easy, 1);
    let builder = player.own(&["campesino"])[0];
    let task = Task::Build { kind: player.structure("weapons-centre"), corner: builder.pos.tile() };
    let answers = player.game.step(vec![(builder.seat, Order::now(vec![builder.id], task))]);
    assert_eq!(answers, [Err(OrderRefusal::ForbiddenByMission)]);
}

#[test]
fn it_is_lost_when_berbeo_goes_on_alone() {
    let mut player = Player::new("la-marcha", Level::Normal, 1);
    player.attack(&["procer"], player.plaza("Puente Real"));
    player.assert_ends(Side::Spanish, "lost-berbeo");
    assert_eq!(player.objective("goal-berbeo").unwrap().state, ObjectiveState::Failed);
}

#[test]
fn it_is_lost_when_the_time_of_its_level_runs_out() {
    for (level, minutes) in [(Level::Easy, 25), (Level::Normal, 19), (Level::Hard, 15)] {
        let mut player = Player::new("la-marcha", level, 1);
        player.assert_ends(Side::Spanish, "lost-time");
        assert_eq!(player.seconds(), minutes * 60);
    }
}
