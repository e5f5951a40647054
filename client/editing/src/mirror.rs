//! Makes one half of a map, or of a region, the twin of the other.

use independencia_engine::glam::{BVec2, IVec2, ivec2};
use independencia_world::{Angle, MAX_PROPS, MAX_TOWNS, Pos, Prop, Side, Start, TILE, Town};

use crate::town::unused_name;
use crate::{Draft, Region, cell_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    West,
    East,
    North,
    South,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mirror {
    pub kept: Half,
    /// The other half is the kept one after a half turn about the middle, and not its reflection.
    pub is_turned: bool,
}

impl Half {
    pub const ALL: [Half; 4] = [Half::West, Half::East, Half::North, Half::South];

    fn outward(self) -> IVec2 {
        [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y][self as usize]
    }
}

impl Mirror {
    fn flips(self) -> BVec2 {
        self.kept.outward().cmpne(IVec2::ZERO) | BVec2::splat(self.is_turned)
    }

    /// `sum` is what a point and its twin add up to.
    fn twin(self, sum: IVec2, point: IVec2) -> IVec2 {
        IVec2::select(self.flips(), sum - point, point)
    }

    pub fn twin_corner(self, region: Region, corner: IVec2) -> IVec2 {
        self.twin(region.first + region.end, corner)
    }

    pub fn twin_cell(self, region: Region, cell: IVec2) -> IVec2 {
        self.twin(region.first + region.end - 1, cell)
    }

    pub fn twin_pos(self, region: Region, pos: Pos) -> Pos {
        let twin = self.twin((region.first + region.end) * TILE, ivec2(pos.x, pos.y));
        Pos::new(twin.x, twin.y)
    }

    fn twin_angle(self, Angle(angle): Angle) -> Angle {
        let angle = if self.flips().x { 128u8.wrapping_sub(angle) } else { angle };
        Angle(if self.flips().y { angle.wrapping_neg() } else { angle })
    }

    /// Of two twins, whether the first is the one that stays. Both may lie on the line between the halves.
    fn keeps(self, point: IVec2, twin: IVec2) -> bool {
        let rank = |point: IVec2| (point.dot(self.kept.outward()), -point.element_sum());
        rank(point) >= rank(twin)
    }

    fn keeps_pos(self, region: Region, pos: Pos) -> bool {
        let twin = self.twin_pos(region, pos);
        self.keeps(ivec2(pos.x, pos.y), ivec2(twin.x, twin.y))
    }

    pub(crate) fn twin_prop(self, region: Region, prop: &Prop) -> Prop {
        let twin = Prop { at: self.twin_pos(region, prop.at), facing: self.twin_angle(prop.facing), ..prop.clone() };
        // One that stands between two rows of tiles blocks the later, so its twin steps back to block the earlier.
        let least = |cells: &mut dyn Iterator<Item = IVec2>| cells.reduce(IVec2::min).unwrap_or_default();
        let wanted = least(&mut prop.blocked_tiles().map(|tile| self.twin_cell(region, cell_of(tile))));
        let miss = least(&mut twin.blocked_tiles().map(cell_of)) - wanted;
        let at = (ivec2(twin.at.x, twin.at.y) - miss).min(region.end * TILE - 1);
        Prop { at: Pos::new(at.x, at.y), ..twin }
    }
}

impl Draft {
    /// The whole map's starts and towns are mirrored too, with the sides exchanged.
    pub fn mirror(&mut self, region: Region, mirror: Mirror) {
        let symmetry = self.symmetry.take();
        self.minding_shore(&[region.widened(1)], |draft| {
            for (corner, twin) in region.corners().cells().map(|corner| (corner, mirror.twin_corner(region, corner))) {
                if mirror.keeps(corner, twin) {
                    draft.set_height_cm(twin, draft.height_cm(corner));
                }
            }
        });
        for (cell, twin) in region.cells().map(|cell| (cell, mirror.twin_cell(region, cell))) {
            if mirror.keeps(cell, twin) {
                self.set_ground(twin, self.ground(cell));
            }
        }
        self.mirror_props(region, mirror);
        if region == self.whole() {
            self.mirror_places(region, mirror);
        }
        self.symmetry = symmetry;
    }

    fn mirror_props(&mut self, region: Region, mirror: Mirror) {
        let (mut kept, mut lost): (Vec<_>, Vec<_>) =
            self.props_in(region).partition(|(_, prop)| mirror.keeps_pos(region, prop.at));
        let elsewhere = self.map().props.len() - kept.len() - lost.len();
        lost.extend(kept.drain(kept.len().min((MAX_PROPS - elsewhere) / 2)..));
        let twins = kept.iter().map(|(_, prop)| (mirror.twin_prop(region, prop), prop.at));
        let twins: Vec<Prop> = twins.filter(|(twin, at)| twin.at != *at).map(|(twin, _)| twin).collect();
        self.remove_props(lost.into_iter().map(|(index, _)| index).collect());
        twins.into_iter().for_each(|twin| _ = self.add_prop(twin));
    }

    fn mirror_places(&mut self, whole: Region, mirror: Mirror) {
        let twin = |pos| mirror.twin_pos(whole, pos);
        self.amend(|affairs| {
            let is_kept = |side: &Side| mirror.keeps_pos(whole, affairs.starts[*side].at);
            let side = Side::ALL.into_iter().find(is_kept).unwrap_or(Side::Comuneros);
            let Start { at, facing } = affairs.starts[side];
            affairs.starts[side.enemy()] = Start { at: twin(at), facing: mirror.twin_angle(facing) };

            // A plaza that would touch its twin becomes one free town between the halves.
            let is_central = |town: &Town| town.plaza.is_within(town.radius + town.radius, twin(town.plaza));
            let (kept, lost): (Vec<Town>, Vec<Town>) =
                affairs.towns.iter().cloned().partition(|town| is_central(town) || mirror.keeps_pos(whole, town.plaza));
            let (mut towns, mut spare_names) = (Vec::<Town>::new(), lost.into_iter().map(|town| town.name));
            for town in kept.into_iter().take(MAX_TOWNS / 2) {
                if is_central(&town) {
                    let plaza = Pos::mean([town.plaza, twin(town.plaza)]).unwrap_or(town.plaza);
                    let is_new = towns.iter().all(|other| !other.plaza.is_within(town.radius, plaza));
                    towns.extend(is_new.then_some(Town { plaza, owner: None, ..town }));
                } else {
                    let name = spare_names.next().unwrap_or_else(|| unused_name(affairs.towns.iter().chain(&towns)));
                    let other = Town { name, plaza: twin(town.plaza), owner: town.owner.map(Side::enemy), ..town };
                    towns.extend([town, other]);
                }
            }
            affairs.towns = towns;
        });
    }
}
