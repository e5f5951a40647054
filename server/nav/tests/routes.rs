use independencia_nav::{BASE_COST, BLOCKED, Grid, Router};
use independencia_world::Tile;

#[test]
fn a_route_goes_through_a_door_until_it_is_shut() {
    let mut router = Router::new(Grid::new(20, 20, |t| if t.x == 10 && t.y != 15 { BLOCKED } else { BASE_COST }));
    let (from, to) = (Tile::new(2, 2).centre(), Tile::new(18, 2).centre());
    let route = router.route(from, to);
    assert!(route.reaches_goal && route.points.len() <= 5, "{route:?}");
    assert!(route.points.windows(2).all(|leg| router.grid().is_clear(leg[0], leg[1])));
    router.set_costs(&[(Tile::new(10, 15), BLOCKED)]);
    let route = router.route(from, to);
    assert!(!route.reaches_goal);
    assert_eq!(route.points.last().map(|end| end.tile()), Some(Tile::new(9, 2)));
}
