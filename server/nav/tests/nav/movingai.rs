//! Reading Moving AI files, and routes on the public benchmark maps.

use std::path::Path;

use independencia_nav::movingai::{Error, MAX_TEXT_BYTES, Query, is_map, parse_map, parse_scenario};
use independencia_nav::{BLOCKED, ExactSearch, Router};
use independencia_world::{TILE, Tile};

use crate::{route_cost, tiles};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.G@O\nTWS.\n";
const SCENARIO: &str = "version 1\n0\tmaps/a.map\t4\t2\t0\t0\t3\t1\t3.41\n";

#[test]
fn files_read_the_same_however_they_are_saved() {
    let savers: [fn(&str) -> String; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n").trim_end()),
        |text| text.replace('\n', " \n\n"),
        |text| text.replace(' ', "\t").to_lowercase(),
        |text| text.replace('\t', "  ").to_uppercase(),
        |text| text.replace("version 1", "version 1.0").replace("a.map", "my own.map"),
    ];
    for save in savers {
        assert!(is_map(&save(MAP)) && !is_map(&save(SCENARIO)));
        let grid = parse_map(&save(MAP)).unwrap();
        assert_eq!(tiles(&grid).map(|tile| grid.cost(tile)).collect::<Vec<_>>(), [10, 10, 0, 0, 0, 0, 10, 10]);
        let query = Query { start: Tile::new(0, 0), goal: Tile::new(3, 1) };
        assert_eq!(parse_scenario(&save(SCENARIO), &grid), Ok(vec![query]));
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line() {
    for (old, new, message) in [
        ("octile", "hex", "line 1: expected `type octile`, `height N`, `width N` and `map`, once each"),
        ("height 2", "height 99999999999", "line 2: a side must be a whole number from 1 to 2048"),
        ("width 4", "width 0", "line 3: a side must be a whole number from 1 to 2048"),
        ("width 4\n", "", "line 3: `width` and `height` must come first"),
        ("TWS.", "TWñ.", "line 6: 'ñ' in column 3 is none of the tiles .GS@OTW"),
        (".G@O", ".G@", "line 5: the row has 3 tiles, but the width is 4"),
        ("height 2", "height 1", "line 6: there are more rows than the height of 1"),
        ("height 2", "height 3", "the file ends before row 3 of 3"),
        (MAP, "", "the file ends before the line `map`"),
    ] {
        assert_eq!(parse_map(&MAP.replace(old, new)).err().unwrap().to_string(), message);
    }
    assert_eq!(parse_map(&" ".repeat(MAX_TEXT_BYTES + 1)).err(), Some(Error::TooLarge));
}

#[test]
fn a_bad_scenario_is_refused_with_its_line() {
    let grid = parse_map(MAP).unwrap();
    for (old, new, message) in [
        ("version 1", "version 2", "line 1: expected `version 1`"),
        ("\t3.41", "", "line 2: expected bucket, map, width, height, start x, start y, goal x, goal y and length"),
        ("\t0\t0", "\t0.5\t0", "line 2: the start must be two whole numbers"),
        ("\t3\t1", "\t3\t-1", "line 2: the goal (3, -1) is outside the 4 x 2 map"),
        (SCENARIO, "", "the file ends before the line `version 1`"),
    ] {
        assert_eq!(parse_scenario(&SCENARIO.replace(old, new), &grid).unwrap_err().to_string(), message);
    }
}

#[test]
#[allow(clippy::disallowed_types)]
fn routes_on_the_public_maps_are_legal_and_short() {
    let Some(data) = std::env::var_os("INDEPENDENCIA_TEST_DATA") else {
        println!("skipped: INDEPENDENCIA_TEST_DATA is not set");
        return;
    };
    let files = Path::new(&data).join("movingai").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "map")).collect();
    assert!(!maps.is_empty());
    for path in maps {
        let grid = parse_map(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let scenario = std::fs::read_to_string(path.with_extension("map.scen")).unwrap();
        let published = scenario.lines().skip(1).map(|line| line.split_whitespace().last().unwrap().parse().unwrap());
        let queries = parse_scenario(&scenario, &grid).unwrap().into_iter().zip(published);
        let usable = |(query, _): &(Query, f64)| grid.cost(query.start).min(grid.cost(query.goal)) != BLOCKED;
        let (mut router, mut exact, mut ratios) = (Router::new(grid.clone()), ExactSearch::new(&grid), Vec::new());
        let in_tiles = |cost: u64| cost as f64 / f64::from(10 * TILE);
        for (index, (query, best)) in queries.filter(usable).filter(|(_, best)| *best > 0.0).enumerate() {
            let route = router.route(query.start.centre(), query.goal.centre());
            assert!(route.reaches_goal, "{path:?} {query:?}");
            ratios.push(in_tiles(route_cost(&grid, &route).unwrap()) / best);
            if index % 500 == 0 {
                let found = in_tiles(exact.route(query.start, query.goal).unwrap().1);
                assert!((found / best - 1.0).abs() < 0.002, "{path:?} {query:?}: {found}, not {best}");
            }
        }
        let (mean, worst) = (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.into_iter().fold(0.0, f64::max));
        assert!(mean < 0.98 && worst <= 1.05, "{path:?}: mean {mean}, worst {worst}");
    }
}
