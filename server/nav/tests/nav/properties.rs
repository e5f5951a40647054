//! What holds for every route on random maps, before and after edits.

use independencia_nav::{BLOCKED, ExactSearch, Grid, Router};
use independencia_world::{Pos, TILE, Tile};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{any_edit, any_pos, any_terrain, route_cost, seeded, tiles};

fn reachable_tiles(grid: &Grid, from: Tile) -> Vec<Tile> {
    let (mut found, mut pending) = (std::collections::BTreeSet::new(), vec![from]);
    while let Some(tile @ Tile { x, y }) = pending.pop() {
        if grid.cost(tile) != BLOCKED && found.insert(tile) {
            pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|(x, y)| Tile::new(x, y)));
        }
    }
    found.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn routes_are_legal_and_end_as_near_as_they_can(
        terrain in any_terrain(),
        edits in vec(any_edit(), 0..8),
        queries in vec((any_pos(), any_pos()), 12),
    ) {
        let mut router = Router::new(terrain.grid());
        edits.iter().for_each(|edit| router.set_costs(edit));
        let grid = router.grid().clone();
        for (from, to) in queries {
            let mut route = router.route(from, to);
            let end = route.points[route.points.len() - 1];
            prop_assert_eq!((route.points[0], end), (from, router.nearest_reachable(from, to)));
            if !grid.fits(from) {
                route.points.remove(0);
            }
            let Some(start) = route.points.first() else {
                prop_assert!(tiles(&grid).all(|tile| grid.cost(tile) == BLOCKED));
                continue;
            };
            prop_assert!(grid.fits(end) && route_cost(&grid, &route).is_some(), "{:?}", route);
            let reachable = reachable_tiles(&grid, start.tile());
            prop_assert_eq!(route.reaches_goal, grid.fits(to) && reachable.contains(&to.tile()));
            prop_assert_eq!(route.reaches_goal, end == to);
            prop_assert!(reachable.iter().all(|tile| tile.centre().distance(to) >= end.distance(to)));
        }
    }

    #[test]
    fn routes_cost_about_what_the_best_walk_does(
        terrain in any_terrain(),
        edits in vec(any_edit(), 0..8),
        queries in vec((any_pos(), any_pos()), 20),
    ) {
        let mut router = Router::new(terrain.grid());
        edits.iter().for_each(|edit| router.set_costs(edit));
        let grid = router.grid().clone();
        let mut exact = ExactSearch::new(&grid);
        for (from, to) in queries.into_iter().map(|(from, to)| (from.tile(), to.tile())) {
            let Some((walk, best)) = exact.route(from, to) else { continue };
            let steps = walk.windows(2).map(|step| grid.line_cost(step[0].centre(), step[1].centre()));
            let walked = steps.sum::<Option<u64>>();
            prop_assert!(walked.is_some_and(|walked| walked.abs_diff(best) <= walk.len() as u64), "{:?}", walked);
            let cost = route_cost(&grid, &router.route(from.centre(), to.centre()));
            prop_assert!(cost.is_some_and(|cost| cost <= best + best / 4), "{:?} {:?}: {:?} {}", from, to, cost, best);
        }
    }

    #[test]
    fn routes_and_work_do_not_depend_on_history(
        terrain in any_terrain(),
        history in vec((any_edit(), any::<bool>(), any_pos(), any_pos()), 1..12),
        queries in vec((any_pos(), any_pos()), 30),
    ) {
        let original = terrain.grid();
        let mut lived = Router::new(original.clone());
        let mut undo = Vec::new();
        for (edit, is_undone, from, to) in history {
            lived.set_costs(&edit);
            lived.route(from, to);
            if is_undone {
                lived.set_costs(&undo);
                undo = edit.iter().map(|&(tile, _)| (tile, original.cost(tile))).collect();
            }
        }
        let now = tiles(&original).map(|tile| (tile, lived.grid().cost(tile)));
        let difference: Vec<_> = now.filter(|&(tile, cost)| cost != original.cost(tile)).collect();
        let mut restored = Router::new(original);
        restored.set_costs(&difference);
        for (from, to) in queries {
            prop_assert_eq!(lived.route(from, to), restored.clone().route(from, to));
        }
    }

    #[test]
    fn any_place_at_all_gets_an_answer(terrain in any_terrain(), x in any::<i32>(), inside in any_pos()) {
        let mut router = Router::new(terrain.grid());
        let extremes = [i32::MIN, -TILE, x, inside.x, i32::MAX];
        for far in extremes.into_iter().flat_map(|x| extremes.map(|y| Pos::new(x, y))) {
            router.set_costs(&[(Tile::new(far.x, far.y), BLOCKED)]);
            for (from, to) in [(far, inside), (inside, far), (far, far)] {
                let route = router.route(from, to);
                prop_assert_eq!(route.points[0], from);
                prop_assert!(!route.reaches_goal || router.grid().fits(to));
                prop_assert!(router.grid().line_cost(from, to).is_none() || route.reaches_goal);
            }
        }
    }
}
