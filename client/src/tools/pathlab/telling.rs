//! A run as numbered steps, and the words for each.

use independencia_server::lab::{Outcome, Race, Run, SECTOR_TILES, Search, Stage, in_tiles_of_grass};
use independencia_world::Tile;

use super::study::Contender;
use crate::text::{Language, Text};

fn search_of(stage: &Stage) -> Option<&Search> {
    if let Stage::Portals(search) | Stage::Tiles(search) = stage { Some(search) } else { None }
}

fn steps_in(stage: &Stage) -> usize {
    search_of(stage).map_or(1, |search| search.closed.len())
}

/// The last one gives the route.
pub fn steps_of(run: &Run) -> usize {
    run.stages.iter().map(steps_in).sum::<usize>() + 1
}

/// The stages that have begun by this step, each with how many of its own steps are done. A search that comes
/// first has begun at step 0, when its start is open.
pub fn stages_by(run: &Run, step: usize) -> impl Iterator<Item = (&Stage, usize)> {
    let mut before = 0;
    run.stages.iter().map_while(move |stage| {
        let has_begun = step > before || before == 0 && search_of(stage).is_some();
        let done = step.saturating_sub(before).min(steps_in(stage));
        before += steps_in(stage);
        has_begun.then_some((stage, done))
    })
}

/// How many nodes are closed at this step, and how many open.
pub fn nodes_by(run: &Run, step: usize) -> [usize; 2] {
    let searches = stages_by(run, step).filter_map(|(stage, done)| Some((search_of(stage)?, done)));
    searches.fold([0, 0], |[closed, open], (it, done)| [closed + done, open + it.opened_by(done).len() - done])
}

pub fn tell(text: &Text, contender: Contender, race: &Race, step: usize) -> String {
    let run = contender.run_in(race);
    if step >= steps_of(run) {
        return text.get(ending(contender, race.outcome));
    }
    match stages_by(run, step).last().filter(|_| step > 0) {
        None if contender == Contender::Plain => text.get("pathlab-plain-begins"),
        None => text.with("pathlab-router-begins", &[("tiles", SECTOR_TILES.into())]),
        Some((Stage::NearestGoal(place), _)) => {
            text.with("pathlab-nearest", &[("tile", place_name(place.tile()).into())])
        }
        Some((Stage::Line { is_taken: true, .. }, _)) => text.get("pathlab-line-taken"),
        Some((Stage::Line { is_clear: true, .. }, _)) => text.get("pathlab-line-dear"),
        Some((Stage::Line { .. }, _)) => text.get("pathlab-line-blocked"),
        Some((Stage::Portals(search), done)) => closing(text, "pathlab-closes-portal", search, done),
        Some((Stage::Tiles(search), done)) if contender == Contender::Plain => {
            closing(text, "pathlab-closes-tile", search, done)
        }
        Some((Stage::Tiles(search), done)) => closing(text, "pathlab-checks-tile", search, done),
        Some((Stage::Walk(_), _)) => text.get("pathlab-walk"),
        Some((Stage::Taut(_), _)) => text.get("pathlab-taut"),
    }
}

fn closing(text: &Text, key: &str, search: &Search, done: usize) -> String {
    let Some(node) = search.closed[..done].last() else { return String::new() };
    let [cost, estimate, total] = [node.cost, node.estimate, node.cost + node.estimate]
        .map(|cost| figure(text, in_tiles_of_grass(cost), 1).into());
    let tile = place_name(node.tile).into();
    text.with(key, &[("tile", tile), ("cost", cost), ("estimate", estimate), ("total", total)])
}

fn ending(contender: Contender, outcome: Outcome) -> &'static str {
    match (contender, outcome) {
        (Contender::Plain, Outcome::Reached) => "pathlab-plain-reached",
        (Contender::Plain, Outcome::CutOff) => "pathlab-plain-cut-off",
        (Contender::Plain, _) => "pathlab-plain-blocked",
        (Contender::Router, Outcome::Reached) => "pathlab-router-reached",
        (Contender::Router, Outcome::StartBlocked) => "pathlab-router-start-blocked",
        (Contender::Router, _) => "pathlab-router-cut-off",
    }
}

pub fn place_name(tile: Tile) -> String {
    format!("({},\u{a0}{})", tile.x, tile.y)
}

/// A number that is not negative, with its thousands parted.
pub fn figure(text: &Text, value: f64, decimals: usize) -> String {
    let (thousands, point) = if text.language == Language::Es { ('.', ",") } else { (',', ".") };
    let mut digits = format!("{value:.decimals$}");
    let whole = digits.find('.').unwrap_or(digits.len());
    digits = digits.replace('.', point);
    (1..whole).rev().skip(2).step_by(3).for_each(|place| digits.insert(place, thousands));
    digits
}

pub fn count(text: &Text, count: usize) -> String {
    figure(text, count as f64, 0)
}
