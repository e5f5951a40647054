//! What the path lab is given: races of the two searches, and a crowd that meets obstacles.

use independencia_server::lab::{Lab, Outcome, Query};
use independencia_world::{Distance, Ground, Map, Pos, TICKS_PER_SECOND, Tile};

const ACROSS: Query = Query { start: Tile::new(8, 8), goal: Tile::new(70, 8) };
const CRAG: Tile = Tile::new(75, 35);

fn lab() -> Lab {
    let mut map = Map::flat("Llano", 80, 40);
    map.set_ground(CRAG, Ground::Crag);
    Lab::new(map).unwrap()
}

fn wall(x: i32, length: i32) -> impl Iterator<Item = Tile> {
    (0..length).map(move |y| Tile::new(x, y))
}

fn places(lab: &mut Lab) -> Vec<Pos> {
    lab.crowd().iter().map(|unit| unit.pos).collect()
}

/// Nobody may stand in an obstacle meanwhile.
fn march(lab: &mut Lab, seconds: u32) -> Vec<Pos> {
    for _ in 0..seconds * TICKS_PER_SECOND {
        assert!(places(lab).iter().all(|pos| lab.cost(pos.tile()).is_some()));
        lab.step();
    }
    places(lab)
}

#[test]
fn a_race_measures_both_routes_and_says_why_there_is_none() {
    let mut lab = lab();
    let race = lab.race(ACROSS)();
    assert_eq!((race.outcome, race.plain.route.len(), race.router.route.len()), (Outcome::Reached, 63, 2));
    assert_eq!([race.plain.length, race.plain.cost, race.router.length, race.router.cost], [62.0; 4]);
    assert_eq!(lab.race(Query { goal: CRAG, ..ACROSS })().outcome, Outcome::GoalBlocked);
    assert_eq!(lab.race(Query { start: CRAG, ..ACROSS })().outcome, Outcome::StartBlocked);

    lab.set_obstacles(wall(40, 40), true);
    let race = lab.race(ACROSS)();
    assert_eq!((race.outcome, race.plain.route.len()), (Outcome::CutOff, 0));
    assert_eq!(race.router.route.last().map(|end| end.tile()), Some(Tile::new(39, 8)));
}

#[test]
fn a_crowd_goes_round_what_is_raised_ahead_of_it_or_on_top_of_it() {
    let mut lab = lab();
    assert!(lab.send(40, ACROSS));
    let among = Pos::mean(march(&mut lab, 6)).unwrap().tile().x;
    assert_eq!(lab.set_obstacles(wall(among, 20).chain(wall(50, 30)), true).len(), 50);
    let ends = march(&mut lab, 120);
    assert!(!lab.is_marching() && ends.iter().all(|end| end.is_within(Distance::tiles(9), ACROSS.goal.centre())));
}

#[test]
fn with_its_obstacles_cleared_a_lab_marches_as_a_new_one_does() {
    let (mut used, mut fresh) = (lab(), lab());
    used.set_obstacles(wall(40, 40), true);
    assert!(used.send(25, ACROSS) && march(&mut used, 60).iter().all(|end| end.tile().x < 40) && !used.is_marching());
    let everything = used.map().tiles().chain([Tile::new(-1, 900)]);
    assert_eq!((used.set_obstacles(everything, false).len(), used.cost(CRAG)), (40, None));
    assert!(used.send(30, ACROSS) && fresh.send(30, ACROSS));
    assert_eq!(march(&mut used, 20), march(&mut fresh, 20));
}

#[test]
fn a_crowd_is_neither_buried_nor_sent_without_room() {
    let mut lab = lab();
    let everything = || Map::flat("", 80, 40).tiles();
    assert!(!lab.send(5000, ACROSS) && lab.crowd().is_empty() && !lab.is_marching());
    assert!(lab.send(1, ACROSS) && lab.set_obstacles(everything(), true).is_empty());
    assert!(lab.send(0, ACROSS) && !lab.set_obstacles(everything(), true).is_empty());
    assert!(!lab.send(1, ACROSS));
    assert_eq!(lab.race(ACROSS)().outcome, Outcome::StartBlocked);
}
