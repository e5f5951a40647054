//! Copying, clearing and pasting a region, each layer by itself.

use independencia_engine::glam::{FloatExt, IVec2, Vec2, ivec2};
use independencia_world::{Ground, Offset, Pos, Prop, TILE};

use crate::{Draft, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    pub heights: bool,
    pub ground: bool,
    pub props: bool,
}

/// All three layers of a region, with its north-west corner at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    size: IVec2,
    heights_cm: Vec<i32>,
    /// Each with the water that it lay under.
    ground: Vec<(Ground, Option<Ground>)>,
    props: Vec<Prop>,
}

fn offset_of(cell: IVec2) -> Offset {
    Offset::new(cell.x * TILE, cell.y * TILE)
}

/// The mean height round the edge of a region.
fn rim_cm(region: Region, height_cm: impl Fn(IVec2) -> i32) -> i32 {
    let inner = region.corners().widened(-1);
    let rim = region.corners().cells().filter(|&corner| !inner.contains(corner));
    let (sum, count) = rim.fold((0, 0), |(sum, count), corner| (sum + i64::from(height_cm(corner)), count + 1));
    (sum / count.max(1)) as i32
}

impl Clip {
    fn region(&self) -> Region {
        Region { first: IVec2::ZERO, end: self.size }
    }

    /// Where it would lie with its middle at a place.
    pub fn region_at(&self, place: Vec2) -> Region {
        let first = (place - self.size.as_vec2() / 2.0).round().as_ivec2();
        Region { first, end: first + self.size }
    }

    fn height_cm(&self, corner: IVec2) -> i32 {
        self.heights_cm[(corner.y * (self.size.x + 1) + corner.x) as usize]
    }

    fn ground(&self, cell: IVec2) -> (Ground, Option<Ground>) {
        self.ground[(cell.y * self.size.x + cell.x) as usize]
    }

    /// A quarter turn to the right.
    pub fn turned(&self) -> Self {
        let (depth, turned) = (self.size.y, Region { first: IVec2::ZERO, end: ivec2(self.size.y, self.size.x) });
        let prop = |prop: &Prop| Prop {
            at: Pos::new((depth * TILE - prop.at.y).min(depth * TILE - 1), prop.at.x),
            facing: prop.facing.turned(64),
            blocks: [prop.blocks[1], prop.blocks[0]],
            ..prop.clone()
        };
        Self {
            size: turned.end,
            heights_cm: turned.corners().cells().map(|to| self.height_cm(ivec2(to.y, depth - to.x))).collect(),
            ground: turned.cells().map(|to| self.ground(ivec2(to.y, depth - 1 - to.x))).collect(),
            props: self.props.iter().map(prop).collect(),
        }
    }
}

impl Draft {
    pub fn copy(&self, region: Region) -> Clip {
        let moved = |(_, prop): (usize, &Prop)| Prop { at: prop.at - offset_of(region.first), ..prop.clone() };
        Clip {
            size: region.size(),
            heights_cm: region.corners().cells().map(|corner| self.height_cm(corner)).collect(),
            ground: region.cells().map(|cell| (self.ground(cell), self.water_on(cell))).collect(),
            props: self.props_in(region).map(moved).collect(),
        }
    }

    /// Its heights are drawn across from its edges, and its ground becomes grass.
    pub fn clear(&mut self, region: Region, layers: Layers) {
        if layers.heights {
            let Region { first, end } = region;
            let at = |x, y| self.height_cm(ivec2(x, y)) as f32;
            let spanned = |corner @ IVec2 { x, y }: IVec2| {
                let share = (corner - first).as_vec2() / region.size().as_vec2();
                let across = |y| at(first.x, y).lerp(at(end.x, y), share.x);
                let bulge = |y| at(x, y) - across(y);
                (corner, (across(y) + bulge(first.y).lerp(bulge(end.y), share.y)).round() as i32)
            };
            self.reshape(region.corners().widened(-1).cells().map(spanned).collect());
        }
        if layers.ground {
            region.cells().for_each(|cell| self.set_ground(cell, self.water_on(cell).unwrap_or(Ground::Grass)));
        }
        if layers.props {
            self.remove_props(self.props_in(region).map(|(index, _)| index).collect());
        }
    }

    /// With its middle at a place. If it `rests_on_land` it is raised or lowered to the land round it.
    pub fn paste(&mut self, clip: &Clip, place: Vec2, layers: Layers, rests_on_land: bool) {
        let region = clip.region_at(place);
        if layers.heights {
            let lift_cm = rim_cm(region, |it| self.height_cm(it)) - rim_cm(clip.region(), |it| clip.height_cm(it));
            let lift_cm = if rests_on_land { lift_cm } else { 0 };
            let corners = clip.region().corners().cells();
            self.reshape(corners.map(|corner| (region.first + corner, clip.height_cm(corner) + lift_cm)).collect());
        }
        if layers.ground {
            for cell in region.within(self.whole()).cells() {
                let (ground, water) = clip.ground(cell - region.first);
                self.set_ground(cell, self.suited(cell, ground, water));
            }
        }
        if layers.props {
            self.clear(region, Layers { heights: false, ground: false, props: true });
            for prop in &clip.props {
                self.add_prop(Prop { at: prop.at + offset_of(region.first), ..prop.clone() });
            }
        }
    }

    pub fn replace_ground(&mut self, region: Region, old: Ground, new: Ground) {
        for cell in region.cells() {
            if self.ground(cell) == old {
                self.set_ground(cell, new);
            }
        }
    }
}
