//! Where the structure in hand would stand, and whether it may.

use independencia_engine::glam::{IVec2, Vec2, ivec2};
use independencia_world::{OrderRefusal, Seat, StructureKind, Survey, Tile};

use crate::battlefield::Battlefield;

/// A wall across a valley, in few enough orders that a server takes them at once.
const MAX_RUN: usize = 24;

#[derive(Clone, Copy)]
pub struct Site {
    pub corner: Tile,
    pub verdict: Result<(), OrderRefusal>,
}

/// Tiles that share edges, so that nobody slips between two corners.
fn run(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let way = to - from;
    std::iter::successors(Some(from), move |&at| {
        let steps =
            [ivec2(way.x.signum(), 0), ivec2(0, way.y.signum())].into_iter().filter(|&step| step != IVec2::ZERO);
        steps.map(|step| at + step).min_by_key(|&next| (next - from).perp_dot(way).abs()).filter(|_| at != to)
    })
}

/// Walls run from one place to the other. Anything larger stands at the second.
pub fn survey(field: &Battlefield, seat: Seat, kind: StructureKind, (from, to): (Vec2, Vec2)) -> Vec<Site> {
    let (land, Some(view)) = (&field.land, field.view()) else { return Vec::new() };
    let (Some(fog), Some(account)) = (&view.fog[seat.side], view.account(seat)) else { return Vec::new() };
    let survey =
        Survey { scenario: &land.scenario, side: seat.side, obstructed: &land.obstructed, explored: &fog.explored };
    let rules = land.scenario.rules.structure(kind);
    let [from, to] = [if rules.size == 1 { from } else { to }, to].map(|place| {
        let Tile { x, y } = rules.corner_at(land.pos_at(place));
        ivec2(x, y)
    });
    let mut reales = account.reales;
    let site = |at: IVec2| {
        let corner = Tile::new(at.x, at.y);
        let verdict = survey.check(kind, corner, view.structures.iter(), view.towns.iter().map(|town| town.owner));
        let pay =
            |()| reales.checked_sub(rules.price.reales).map(|left| reales = left).ok_or(OrderRefusal::CannotAfford);
        Site { corner, verdict: verdict.and_then(pay) }
    };
    run(from, to).take(MAX_RUN).map(site).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_joins_its_ends_with_no_gap_in_any_direction() {
        for to in (-6..=6).flat_map(|x| (-6..=6).map(move |y| ivec2(x, y))) {
            let tiles: Vec<IVec2> = run(IVec2::ZERO, to).take(99).collect();
            assert_eq!((tiles.len() as i32, tiles.last()), (to.abs().element_sum() + 1, Some(&to)));
        }
    }
}
