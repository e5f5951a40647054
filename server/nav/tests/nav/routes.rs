//! Routes on maps made to show one thing each.

use independencia_nav::{BASE_COST, BLOCKED, Cost, Grid, Route, Router};
use independencia_world::{Pos, TILE, Tile, UNIT_RADIUS};

use crate::route_cost;

fn at(x: i32, y: i32) -> Pos {
    Tile::new(x, y).centre()
}

fn walled(side: u32, is_wall: impl Fn(Tile) -> bool) -> Router {
    Router::new(Grid::new(side, side, |tile| if is_wall(tile) { BLOCKED } else { BASE_COST }))
}

fn length_tiles(route: &Route) -> i32 {
    route.points.windows(2).map(|leg| leg[0].distance(leg[1]).0).sum::<i32>() / TILE
}

/// One corridor that winds over the whole map.
fn serpentine(side: u32, cost: Cost) -> Router {
    let gap = |y: i32| if y % 4 == 1 { side as i32 - 1 } else { 0 };
    Router::new(Grid::new(side, side, |tile| if tile.y % 2 == 1 && tile.x != gap(tile.y) { BLOCKED } else { cost }))
}

#[test]
fn open_ground_is_crossed_in_one_leg_even_with_a_road_elsewhere() {
    let mut router = Router::new(Grid::new(200, 200, |tile| if tile.y == 199 { 8 } else { BASE_COST }));
    for (from, to) in [(at(3, 4), at(180, 71)), (at(150, 9), at(141, 30)), (at(20, 20), at(22, 21))] {
        assert_eq!(router.route(from, to).points, [from, to]);
    }
    assert_eq!(router.route(at(5, 5), at(5, 5)).points, [at(5, 5)]);
}

#[test]
fn a_route_goes_through_a_door_until_it_is_shut() {
    let door = Tile::new(10, 15);
    let mut router = walled(20, |tile| tile.x == door.x && tile != door);
    let through = router.route(at(2, 2), at(18, 2));
    assert!(through.reaches_goal && through.points.len() == 4, "{through:?}");
    router.set_costs(&[(door, BLOCKED)]);
    let stopped = router.route(at(2, 2), at(18, 2));
    assert!(!stopped.reaches_goal);
    assert_eq!(stopped.points, [at(2, 2), Pos::new(10 * TILE - UNIT_RADIUS.0 - 1, at(2, 2).y)]);
    router.set_costs(&[(door, BASE_COST)]);
    assert_eq!(router.route(at(2, 2), at(18, 2)), through);
}

#[test]
fn a_breach_in_the_maps_own_wall_is_used() {
    let mut router = walled(300, |tile| tile.x == 150 && tile.y < 290);
    assert!(length_tiles(&router.route(at(20, 20), at(280, 20))) > 590);
    router.set_costs(&[(Tile::new(150, 10), BASE_COST)]);
    assert_eq!(length_tiles(&router.route(at(20, 20), at(280, 20))), 260);
}

#[test]
fn a_road_is_worth_a_small_detour_wherever_it_lies() {
    for road in 20..36 {
        let mut router = Router::new(Grid::new(128, 96, |tile| if tile.y == road { 8 } else { BASE_COST }));
        let route = router.route(at(2, road + 5), at(125, road + 5));
        let on_road = route.points.iter().filter(|point| point.tile().y == road).count();
        assert!((on_road, route.points.len()) == (2, 4), "{road}: {route:?}");
    }
}

#[test]
fn a_route_skirts_a_marsh_but_crosses_a_thin_wood() {
    let cost = |tile: Tile| match (tile.x, tile.y) {
        (40..60, 20..40) => 30,
        (48..51, 50..) => 15,
        _ => BASE_COST,
    };
    let mut router = Router::new(Grid::new(100, 100, cost));
    let round = router.route(at(10, 30), at(90, 30));
    assert!(route_cost(router.grid(), &round).unwrap() < 85 * 10 * TILE as u64, "{round:?}");
    assert_eq!(router.route(at(10, 80), at(90, 80)).points.len(), 2);
}

#[test]
fn the_longest_and_dearest_routes_are_found() {
    for cost in [1, Cost::MAX] {
        let mut router = serpentine(255, cost);
        let route = router.route(at(0, 0), at(0, 254));
        assert!(route.reaches_goal && route_cost(router.grid(), &route).is_some());
        assert!((32_000..33_000).contains(&length_tiles(&route)), "{}", length_tiles(&route));
        assert!(route.work < 32_000, "{}", route.work);
    }
}

#[test]
fn an_unreachable_goal_takes_little_work() {
    let mut router = walled(512, |tile| tile.x.abs_diff(400).max(tile.y.abs_diff(400)) == 60);
    let route = router.route(at(500, 500), at(390, 400));
    assert_eq!((route.reaches_goal, route.points[route.points.len() - 1].tile()), (false, Tile::new(339, 400)));
    assert!(route.work < 1000, "{}", route.work);
}

#[test]
fn a_unit_under_a_new_barricade_first_steps_out() {
    let mut router = walled(20, |_| false);
    router.set_costs(&[(Tile::new(5, 5), BLOCKED)]);
    let from = Pos::new(5 * TILE + 900, at(5, 5).y);
    assert_eq!(router.route(from, at(15, 5)).points, [from, Pos::new(6 * TILE + UNIT_RADIUS.0, from.y), at(15, 5)]);
}
