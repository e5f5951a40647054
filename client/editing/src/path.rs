//! Finds the cells along a stroke's path, at a cost that follows its length whichever way it runs.

use independencia_engine::glam::{IVec2, Vec2, ivec2};

use crate::Region;

/// A corner or a tile near a stroke's path.
pub struct Touch {
    pub cell: IVec2,
    pub distance: f32,
    /// From 0 to 1, along the stretch that is nearest.
    pub along: f32,
}

/// The cells of a region whose points, at `inset` from their corners, are within reach of a path. They come row by row.
pub fn touches(path: &[Vec2], reach: f32, within: Region, inset: f32) -> Vec<Touch> {
    let near = rows_near(path, reach, within).flat_map(Region::cells);
    near.filter_map(|cell| nearest(path, cell, inset)).filter(|touch| touch.distance <= reach).collect()
}

fn nearest(path: &[Vec2], cell: IVec2, inset: f32) -> Option<Touch> {
    let point = cell.as_vec2() + inset;
    let stretches = path.windows(2).rev().map(|ends| {
        let way = ends[1] - ends[0];
        let along = ((point - ends[0]).dot(way) / way.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
        Touch { cell, distance: point.distance(ends[0] + way * along), along }
    });
    stretches.min_by(|one, other| one.distance.total_cmp(&other.distance))
}

/// The part of each row that holds all its cells that are within reach, and a few more.
fn rows_near(path: &[Vec2], reach: f32, within: Region) -> impl Iterator<Item = Region> {
    let reach = reach.ceil() as i32 + 1;
    let bounds = path.iter().map(|&place| Region::between(place, place)).reduce(Region::with);
    let Region { first, end } = bounds.map_or(within, |bounds| bounds.widened(reach).within(within));
    (first.y..end.y).filter_map(move |y| {
        let row = Region { first: ivec2(first.x, y), end: ivec2(end.x, y + 1) };
        let parts = path.windows(2).map(|ends| {
            let way = ends[1] - ends[0];
            let crossing = |y: i32| ends[0] + way * ((y as f32 - ends[0].y) / way.y).clamp(0.0, 1.0);
            let [one, other] = if way.y == 0.0 { [ends[0], ends[1]] } else { [y - reach, y + reach].map(crossing) };
            Region::between(one, other).widened(reach).within(row)
        });
        parts.filter(|part| !part.is_empty()).reduce(Region::with)
    })
}

#[cfg(test)]
mod tests {
    use independencia_engine::glam::vec2;

    use super::*;

    #[test]
    fn no_cell_within_reach_is_missed() {
        let (mut rng, whole) = (fastrand::Rng::with_seed(1), Region::of_square(IVec2::ZERO, 32));
        for round in 0..400 {
            // Coarse places often make stretches that are level, upright or of no length.
            let step = [0.01, 8.0][round % 2];
            let mut place = || ((vec2(rng.f32(), rng.f32()) * 48.0 - 8.0) / step).round() * step;
            let path = [place(), place(), place()];
            let (reach, inset) = (rng.u8(1..16) as f32 / 2.0, if rng.bool() { 0.5 } else { 0.0 });
            let wanted = whole.cells().filter(|&cell| nearest(&path, cell, inset).unwrap().distance <= reach);
            assert!(touches(&path, reach, whole, inset).iter().map(|touch| touch.cell).eq(wanted), "{path:?}");
        }
    }

    #[test]
    fn a_diagonal_across_the_largest_map_looks_only_beside_itself() {
        let (path, whole) = ([Vec2::ZERO, Vec2::splat(1024.0)], Region::of_square(IVec2::ZERO, 1024));
        let looked_at = rows_near(&path, 8.0, whole).flat_map(Region::cells).count();
        assert!(looked_at < 2 * touches(&path, 8.0, whole, 0.0).len(), "{looked_at}");
    }
}
