//! The straight-line tests, against slow and obvious versions.

use independencia_nav::{BASE_COST, BLOCKED, Grid, MAX_SIDE};
use independencia_world::{Offset, Pos, TILE, Tile, UNIT_RADIUS};
use proptest::prelude::*;

use crate::{any_pos, any_terrain, seeded};

/// Whether the segment enters the open box of places that round to one where a unit touches the tile.
fn touches(a: Pos, b: Pos, tile: Tile) -> bool {
    let sides = |at: i32| [at * TILE - UNIT_RADIUS.0 - 1, (at + 1) * TILE + UNIT_RADIUS.0];
    let ([west, east], [north, south]) = (sides(tile.x), sides(tile.y));
    let overlaps = a.x.max(b.x) > west && a.x.min(b.x) < east && a.y.max(b.y) > north && a.y.min(b.y) < south;
    let corners = [(west, north), (west, south), (east, north), (east, south)];
    let turns = corners.map(|(x, y)| (b - a).cross(Pos::new(x, y) - a).signum());
    overlaps && (a == b || turns.contains(&1) && turns.contains(&-1))
}

fn is_clear_slowly(grid: &Grid, a: Pos, b: Pos) -> bool {
    let range = |a: i32, b: i32| a.min(b) / TILE - 2..a.max(b) / TILE + 2;
    let mut near = range(a.y, b.y).flat_map(|y| range(a.x, b.x).map(move |x| Tile::new(x, y)));
    !near.any(|tile| grid.cost(tile) == BLOCKED && touches(a, b, tile))
}

/// Lines of any length, and short ones that often run along an axis or a diagonal.
fn any_lines() -> impl Strategy<Value = Vec<(Pos, Pos)>> {
    let short = (any_pos(), -4..=4, -4..=4).prop_map(|(a, x, y)| (a, a + Offset::new(x * TILE, y * TILE)));
    prop::collection::vec(prop_oneof![(any_pos(), any_pos()), short], 100)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn clearance_is_exact(terrain in any_terrain(), lines in any_lines()) {
        let grid = terrain.grid();
        for (a, b) in lines {
            prop_assert_eq!(grid.fits(a), is_clear_slowly(&grid, a, a));
            prop_assert_eq!(grid.is_clear(a, b), is_clear_slowly(&grid, a, b), "{:?} {:?}", a, b);
            prop_assert_eq!(grid.line_cost(a, b).is_some(), grid.is_clear(b, a));
        }
    }

    #[test]
    fn a_line_costs_the_ground_under_it(terrain in any_terrain(), lines in any_lines()) {
        const SAMPLES: i32 = 4000;
        let grid = terrain.grid();
        for (a, b, cost) in lines.into_iter().filter_map(|(a, b)| Some((a, b, grid.line_cost(a, b)?))) {
            let samples = (0..SAMPLES).map(|i| a + (b - a).scaled(2 * i + 1, 2 * SAMPLES));
            let sum: u64 = samples.map(|pos| u64::from(grid.cost(pos.tile()))).sum();
            let expected = sum * a.distance(b).0 as u64 / SAMPLES as u64;
            prop_assert!(cost.abs_diff(expected) <= expected / 50, "{:?} {:?}: {} {}", a, b, cost, expected);
            prop_assert_eq!(grid.line_cost(b, a), Some(cost));
        }
    }
}

#[test]
fn clearance_is_exact_across_the_largest_map() {
    let (rock, last) = (Tile::new(2000, 700), MAX_SIDE as i32 - 1);
    let grid = Grid::new(MAX_SIDE, MAX_SIDE, |tile| if tile == rock { BLOCKED } else { BASE_COST });
    let (from, mut blocked) = (Tile::new(0, 0).centre(), 0);
    for y in 714 * TILE..720 * TILE {
        let to = Pos::new(last * TILE, y);
        assert_eq!(grid.is_clear(from, to), !touches(from, to, rock), "{to:?}");
        blocked += i32::from(!grid.is_clear(from, to));
    }
    assert!((2 * TILE..3 * TILE).contains(&blocked), "{blocked}");
}

#[test]
fn a_line_over_a_road_and_a_wood_has_a_known_cost() {
    let grid = Grid::new(10, 10, |tile| if tile.x < 4 { 8 } else { 15 });
    let cost = grid.line_cost(Pos::new(TILE, TILE), Pos::new(5 * TILE, 4 * TILE));
    assert_eq!(cost, Some(5 * TILE as u64 * (3 * 8 + 15) / 4));
}
