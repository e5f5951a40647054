//! A trace changes no route, and tells what the search really did.

use independencia_nav::{BASE_COST, BLOCKED, ExactSearch, Grid, Router, Search, Stage};
use independencia_world::{TILE, Tile};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{any_edit, any_pos, any_terrain, seeded};

/// Each node is opened before it is closed, and reached from one that was closed earlier and cost no more.
fn is_orderly(search: &Search) -> bool {
    let opened_at: std::collections::BTreeMap<_, _> = search.opened.iter().rev().map(|it| (it.tile, it.step)).collect();
    search.closed.len() <= search.opened.len()
        && search.closed.iter().zip(0..).all(|(node, step)| {
            opened_at.get(&node.tile).is_some_and(|&opened| opened <= step)
                && node.before.is_none_or(|before| before < step && search.closed[before as usize].cost <= node.cost)
        })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_router_gives_the_same_route_traced_and_untraced(
        terrain in any_terrain(),
        edits in vec(any_edit(), 0..4),
        queries in vec((any_pos(), any_pos()), 12),
    ) {
        let mut router = Router::new(terrain.grid());
        edits.iter().for_each(|edit| router.set_costs(edit));
        let portals = router.portals();
        for (from, to) in queries {
            let (route, stages) = router.trace(from, to);
            prop_assert_eq!(&route, &router.route(from, to));
            for stage in &stages {
                if let Stage::Portals(search) | Stage::Tiles(search) = stage {
                    prop_assert!(is_orderly(search), "{:?}", search);
                }
                if let Stage::Portals(search) = stage {
                    prop_assert!(search.opened.iter().all(|found| portals.contains(&found.tile)));
                }
            }
            if let Some(Stage::Taut(points)) = stages.iter().rfind(|stage| matches!(stage, Stage::Taut(_))) {
                prop_assert!(route.points.ends_with(points));
            }
        }
    }

    #[test]
    fn plain_search_gives_the_same_route_traced_and_untraced(
        terrain in any_terrain(),
        queries in vec((any_pos(), any_pos()), 4),
    ) {
        let grid = terrain.grid();
        let mut exact = ExactSearch::new(&grid);
        for (from, to) in queries.into_iter().map(|(from, to)| (from.tile(), to.tile())) {
            let (found, search) = exact.trace(from, to);
            prop_assert_eq!(&found, &exact.route(from, to));
            prop_assert!(is_orderly(&search));
            if let Some((tiles, cost)) = found {
                let last = search.closed.len() - 1;
                prop_assert!(search.way_back(last).eq(tiles.into_iter().rev()));
                prop_assert_eq!((search.closed[last].cost, search.closed[last].estimate), (cost, 0));
            } else {
                prop_assert_eq!(search.closed.len(), search.opened.len());
            }
        }
    }
}

#[test]
fn a_trace_has_the_stages_that_the_route_needed() {
    let is_wall = |tile: Tile| tile.x == 40 && tile.y < 20 || tile.x == 100;
    let mut router = Router::new(Grid::new(120, 30, |tile| if is_wall(tile) { BLOCKED } else { BASE_COST }));
    let mut to = |x| router.trace(Tile::new(2, 5).centre(), Tile::new(x, 5).centre()).1;
    assert!(matches!(to(30)[..], [Stage::Line { is_clear: true, is_taken: true, .. }]));
    assert!(matches!(to(44)[..], [Stage::Line { .. }, Stage::Portals(_), _, _, Stage::Tiles(_), ..]));
    let [Stage::NearestGoal(end), Stage::Line { is_clear: false, .. }, Stage::Portals(search), Stage::Walk(_), _] =
        &to(110)[..]
    else {
        panic!("{:?}", to(110))
    };
    assert_eq!((end.tile(), search.sectors_by(0).len()), (Tile::new(99, 5), 1));
    let first = search.closed[0];
    let straight = Tile::new(2, 5).centre().distance(first.tile.centre()).0 as u64 * u64::from(BASE_COST);
    assert!(first.cost.abs_diff(straight) < straight / 10 && first.estimate > 80 * 10 * TILE as u64, "{first:?}");
}
