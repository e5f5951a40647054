//! The edge of the map: a wooden case round the land, as if it were a model on a table.

use independencia_engine::glam::{IVec2, Vec3, ivec2, vec3};
use independencia_engine::{Heightfield, Model};

use super::mesh;
use super::palette::{DARK_WOOD, GOLD, WOOD};

/// The moulding from the land outward, as (out, up from the land), with the colour that leads to each point.
const MOULDING: [(f32, f32, Vec3); 5] =
    [(0.0, -2.0, WOOD), (0.0, 0.25, DARK_WOOD), (0.15, 0.3, GOLD), (1.1, 0.3, WOOD), (1.3, 0.0, DARK_WOOD)];
const CASE_DEPTH: f32 = 3.0;

pub fn model(heights: &Heightfield, water_level: f32) -> Model {
    let size = heights.size().as_ivec2();
    let bottom = heights.lowest() - CASE_DEPTH;
    let section = |corner: IVec2| {
        let outward = (corner / size - (size - corner) / size).as_vec2();
        let top = heights.corner(corner).max(water_level);
        let point = |out: f32, y| vec3(corner.x as f32 + outward.x * out, y, corner.y as f32 + outward.y * out);
        let moulding = MOULDING.iter().map(|&(out, up, colour)| (point(out, top + up), colour));
        moulding.chain([(point(1.3, bottom), WOOD)]).collect::<Vec<_>>()
    };
    let case = mesh(|builder| {
        let corners = [IVec2::ZERO, ivec2(size.x, 0), size, ivec2(0, size.y), IVec2::ZERO];
        for edge in corners.windows(2) {
            let (step, length) = ((edge[1] - edge[0]).signum(), (edge[1] - edge[0]).abs().max_element());
            for along in 0..length {
                let (here, next) = (section(edge[0] + step * along), section(edge[0] + step * (along + 1)));
                for (here, next) in here.windows(2).zip(next.windows(2)) {
                    builder.colour(here[1].1).face(&[here[0].0, next[0].0, next[1].0, here[1].0]);
                }
            }
        }
    });
    case.into()
}
