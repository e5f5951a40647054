//! Widens a route into a band that a company can walk abreast in. A route hugs corners, and a crowd that followed it
//! would jam at each one; the band swings wide of them, and narrows only where the land does.

use independencia_nav::Grid;
use independencia_world::{Distance, Offset, Pos, TILE};
use serde::{Deserialize, Serialize};

/// How far apart marks are at most: near enough to find every narrow place.
const MARK_SPACING: Distance = Distance::tiles(2);
/// Room is measured to this precision.
const ROOM_STEP: i32 = TILE / 8;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Mark {
    /// On the route itself.
    pub pos: Pos,
    left_edge: Pos,
    across: Offset,
    /// The walk from here to the route's end.
    pub remaining: Distance,
    /// Whether the route ends here. Otherwise it goes on with the next mark.
    pub is_last: bool,
}

/// A unit's place across its company's band.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    /// From the company's first file to its last.
    pub width: Distance,
    /// In 256ths of that, from the left.
    pub share: u8,
}

impl Mark {
    #[inline]
    pub fn in_lane(&self, lane: Lane) -> Pos {
        if lane.width == Distance(0) { self.pos } else { self.left_edge + self.across.scaled(lane.share.into(), 255) }
    }
}

/// At least one mark.
pub fn marks_along(grid: &Grid, route: &[Pos], width: Distance) -> Vec<Mark> {
    let mut points = vec![route[0]];
    for leg in route.windows(2) {
        let parts = leg[0].distance(leg[1]).0 / MARK_SPACING.0 + 1;
        points.extend((1..=parts).map(|part| leg[0] + (leg[1] - leg[0]).scaled(part, parts)));
    }
    let gaps: Vec<_> = points.windows(2).map(|pair| pair[0].distance(pair[1]).0).collect();
    let rights: Vec<_> = (0..points.len()).map(|index| right_at(&points, index)).collect();
    let [left_room, right_room] = [-1, 1].map(|hand| {
        let measure = |(&point, right): (&Pos, &Offset)| room(grid, point, right.scaled(hand, 1), width.0);
        tapered(points.iter().zip(&rights).map(measure).collect(), &gaps)
    });
    let mut remaining = gaps.iter().sum::<i32>();
    let mark = |index: usize| {
        let (pos, right, here) = (points[index], rights[index], Distance(remaining));
        remaining -= gaps.get(index).unwrap_or(&0);
        let span = width.0.min(left_room[index] + right_room[index]);
        let to_left = (span / 2).min(left_room[index]).max(span - right_room[index]);
        let (left_edge, across) = (pos - right.scaled(to_left, TILE), right.scaled(span, TILE));
        Mark { pos, left_edge, across, remaining: here, is_last: index == gaps.len() }
    };
    (0..points.len()).map(mark).collect()
}

/// One tile to the right of the route, halving the turn at a corner.
fn right_at(points: &[Pos], index: usize) -> Offset {
    let unit = |way: Offset| way.with_length(Distance(TILE));
    let (before, after) = (points[index.saturating_sub(1)], points[(index + 1).min(points.len() - 1)]);
    unit(unit(points[index] - before) + unit(after - points[index])).right()
}

/// How far one can walk from `point` in a direction, up to `most`.
fn room(grid: &Grid, point: Pos, direction: Offset, most: i32) -> i32 {
    let is_clear = |length| grid.is_clear(point, point + direction.scaled(length, TILE));
    if most == 0 || is_clear(most) {
        return most;
    }
    let (mut clear, mut blocked) = (0, most);
    while blocked - clear > ROOM_STEP {
        let middle = (clear + blocked) / 2;
        *(if is_clear(middle) { &mut clear } else { &mut blocked }) = middle;
    }
    (clear - ROOM_STEP).max(0)
}

/// Lets the room change by no more than three tiles in four, so that a band funnels into a gate and fans out after it.
fn tapered(mut room: Vec<i32>, gaps: &[i32]) -> Vec<i32> {
    for (index, gap) in gaps.iter().enumerate() {
        room[index + 1] = room[index + 1].min(room[index] + gap * 3 / 4);
    }
    for (index, gap) in gaps.iter().enumerate().rev() {
        room[index] = room[index].min(room[index + 1] + gap * 3 / 4);
    }
    room
}
