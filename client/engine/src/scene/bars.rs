//! Keeps bars apart.

use glam::{IVec2, Vec2};

use super::grid;
use crate::{Lens, Sprite};

/// Bars are kept apart on a grid of squares of this many points.
const CELL_POINTS: f32 = 4.0;

/// The bars that touch no longer or earlier one.
pub fn apart(bars: &[Sprite], lens: &Lens) -> Vec<Sprite> {
    let mut bars: Vec<_> = bars.iter().filter_map(|bar| Some((bar.on_screen(lens)?, *bar))).collect();
    // Lengths are compared coarsely, so that perspective does not reorder a crowd's bars as it walks.
    bars.sort_by_cached_key(|((_, half_size), _)| std::cmp::Reverse((half_size.x / 16.0) as u32));
    let size = (lens.screen / CELL_POINTS).as_ivec2() + 1;
    let mut taken = vec![false; if bars.is_empty() { 0 } else { size.element_product() as usize }];
    let cell = |at: Vec2| (at / CELL_POINTS).as_ivec2().clamp(IVec2::ZERO, size - 1);
    bars.retain(|&((centre, half_size), _)| {
        let cells = grid(cell(centre - half_size - 1.0), cell(centre + half_size + 1.0) + 1);
        let cells = cells.map(|cell| (cell.y * size.x + cell.x) as usize);
        let is_free = cells.clone().all(|cell| !taken[cell]);
        if is_free {
            cells.for_each(|cell| taken[cell] = true);
        }
        is_free
    });
    bars.into_iter().map(|(_, bar)| bar).collect()
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, Vec4, vec2};

    use super::*;
    use crate::{Camera, Shape};

    #[test]
    fn no_two_of_a_crowds_bars_touch_and_the_long_one_stays() {
        let lens = Camera { focus: Vec3::ZERO, distance: 30.0, yaw: 0.0, pitch: 0.9 }.lens(vec2(1280.0, 720.0));
        let bar = |at, half| Sprite::facing(&lens, Shape::Bar { filled: 0.5 }, at, vec2(half, 0.05), Vec4::ONE);
        let row = (0..40).map(|index| bar(Vec3::X * (index as f32 * 0.3 - 6.0), 0.3));
        let bars: Vec<Sprite> = row.chain([bar(Vec3::ZERO, 1.0)]).collect();
        let kept: Vec<(Vec2, Vec2)> = apart(&bars, &lens).iter().filter_map(|bar| bar.on_screen(&lens)).collect();
        assert!(kept.len() > 8 && kept[0].1.x > 30.0, "{kept:?}");
        for (index, a) in kept.iter().enumerate() {
            assert!(kept[..index].iter().all(|b| (a.0.x - b.0.x).abs() > a.1.x + b.1.x + 1.0));
        }
    }
}
