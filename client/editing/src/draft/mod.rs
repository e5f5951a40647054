//! A map that is being changed. Every change goes through here, so each can be undone, is within the file's limits,
//! and costs what it touches.

mod affairs;
mod history;
mod prop_index;

use independencia_engine::glam::IVec2;
use independencia_world::{Ground, MAX_HEIGHT_CM, MAX_PROPS, Map, Origin, Prop, TileSet};

pub use self::affairs::Affairs;
use self::affairs::fit_prop;
use self::history::{Change, History};
use self::prop_index::PropIndex;
use crate::{Mirror, Region, cell_of, tile_of};

/// What has changed is told in squares of this many tiles.
const STALE_SIDE: i32 = 8;

pub struct Draft {
    /// While it is set, a change to a height or a ground is made to its twin too.
    pub symmetry: Option<Mirror>,
    map: Map,
    props: PropIndex,
    history: History,
    revision: u64,
    stale: Vec<IVec2>,
    is_stale: TileSet,
}

impl Draft {
    pub fn new(mut map: Map) -> Self {
        // Errors name the script's own lines, since that is all that the editor shows.
        map.mission
            .iter_mut()
            .for_each(|mission| mission.script.origin = Origin { first_line: 1, file: String::new() });
        let squares = Region::of(&map).corners().in_squares(STALE_SIDE).end.as_uvec2();
        Self {
            symmetry: None,
            props: PropIndex::new(&map),
            history: History::new(&map),
            revision: 0,
            stale: Vec::new(),
            is_stale: TileSet::new(squares.x, squares.y),
            map,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn into_map(self) -> Map {
        self.map
    }

    pub fn whole(&self) -> Region {
        Region::of(&self.map)
    }

    pub fn height_cm(&self, corner: IVec2) -> i32 {
        self.map.corner_height_cm(tile_of(corner))
    }

    pub fn ground(&self, cell: IVec2) -> Ground {
        self.map.ground(tile_of(cell))
    }

    pub fn is_built_on(&self, cell: IVec2) -> bool {
        self.props.blocks(cell)
    }

    /// Those whose middles are in it, each with its place in the map's list.
    pub fn props_in(&self, region: Region) -> impl Iterator<Item = (usize, &Prop)> {
        let near = self.props.near(region).map(|index| (index, &self.map.props[index]));
        near.filter(move |(_, prop)| region.contains(cell_of(prop.at.tile())))
    }

    /// One outside the map is ignored.
    pub fn set_height_cm(&mut self, corner: IVec2, height_cm: i32) {
        let (whole, height_cm) = (self.whole(), height_cm.clamp(-MAX_HEIGHT_CM, MAX_HEIGHT_CM));
        if whole.corners().contains(corner) && self.height_cm(corner) != height_cm {
            for corner in std::iter::once(corner).chain(self.symmetry.map(|it| it.twin_corner(whole, corner))) {
                self.make(Change::Height(corner, height_cm));
            }
        }
    }

    /// One outside the map is ignored.
    pub fn set_ground(&mut self, cell: IVec2, ground: Ground) {
        let whole = self.whole();
        if whole.contains(cell) && self.ground(cell) != ground {
            for cell in std::iter::once(cell).chain(self.symmetry.map(|it| it.twin_cell(whole, cell))) {
                self.make(Change::Ground(cell, ground));
            }
        }
    }

    /// Gives its place in the list, unless it is outside the map or the map is full.
    pub fn add_prop(&mut self, prop: Prop) -> Option<usize> {
        let index = self.map.props.len();
        let has_room = index < MAX_PROPS && self.map.contains(prop.at.tile());
        let prop = fit_prop(prop, &self.map).filter(|_| has_room)?;
        self.make(Change::Insert(index as u32, prop.into()));
        Some(index)
    }

    pub fn set_prop(&mut self, index: usize, prop: Prop) {
        if let Some(prop) = fit_prop(prop, &self.map).filter(|prop| *prop != self.map.props[index]) {
            self.make(Change::Prop(index as u32, prop.into()));
        }
    }

    /// The last props of the list take their places.
    pub fn remove_props(&mut self, mut indices: Vec<usize>) {
        indices.sort_unstable();
        indices.into_iter().rev().for_each(|index| self.make(Change::Remove(index as u32)));
    }

    /// What the change would take beyond a limit of the file is brought back within it, or else the change is not made.
    /// Says whether it was.
    pub fn amend(&mut self, change: impl FnOnce(&mut Affairs)) -> bool {
        let before = Affairs::of(&self.map);
        let mut after = before.clone();
        change(&mut after);
        let fits = after.fit(&self.map).is_some();
        if fits && after != before {
            self.make(Change::Affairs(after.into()));
        }
        fits
    }

    /// All that has been changed since it was last called becomes one step, to be undone together.
    pub fn commit(&mut self) {
        self.history.commit();
    }

    /// Takes back what has not been committed.
    pub fn cancel(&mut self) {
        let changes = self.history.take_open();
        self.revert(changes);
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(mut step) = self.history.done.pop_back() {
            step.changes = self.revert(step.changes);
            self.history.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(mut step) = self.history.undone.pop() {
            step.changes = self.revert(step.changes);
            self.history.done.push_back(step);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    /// Names the map as it is now. Undoing and redoing bring back the names that they bring back the maps of.
    pub fn version(&self) -> u64 {
        self.history.version()
    }

    /// Grows with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The squares in which a corner, a ground or a prop has changed since it was last asked.
    pub fn take_stale(&mut self) -> Vec<Region> {
        self.stale.iter().for_each(|&square| self.is_stale.toggle(tile_of(square)));
        self.stale.drain(..).map(|square| Region::of_square(square, STALE_SIDE)).collect()
    }

    fn make(&mut self, change: Change) {
        let inverse = self.apply(change);
        self.history.note(inverse);
    }

    /// Gives the changes that would revert this in turn.
    fn revert(&mut self, changes: Vec<Change>) -> Vec<Change> {
        changes.into_iter().rev().map(|change| self.apply(change)).collect()
    }

    /// Gives the change that undoes it.
    fn apply(&mut self, change: Change) -> Change {
        self.revision += 1;
        match change {
            Change::Height(corner, height_cm) => {
                let before = self.height_cm(corner);
                self.map.set_corner_height_cm(tile_of(corner), height_cm);
                self.mark(corner);
                Change::Height(corner, before)
            }
            Change::Ground(cell, ground) => {
                let before = self.ground(cell);
                self.map.set_ground(tile_of(cell), ground);
                self.mark(cell);
                Change::Ground(cell, before)
            }
            Change::Prop(index, prop) => Change::Prop(index, self.replace_prop(index as usize, *prop).into()),
            Change::Insert(index, prop) => {
                let is_last = index as usize == self.map.props.len();
                let last = if is_last { *prop } else { self.replace_prop(index as usize, *prop) };
                self.map.props.push(last);
                self.file_prop(self.map.props.len() - 1, true);
                Change::Remove(index)
            }
            Change::Remove(index) => {
                self.file_prop(self.map.props.len() - 1, false);
                let last = self.map.props.pop().expect("there is a prop to remove");
                let was_last = index as usize == self.map.props.len();
                Change::Insert(index, if was_last { last } else { self.replace_prop(index as usize, last) }.into())
            }
            Change::Affairs(mut affairs) => {
                if affairs.water_level_cm != self.map.water_level_cm {
                    self.whole().in_squares(STALE_SIDE).cells().for_each(|square| self.mark(square * STALE_SIDE));
                }
                affairs.swap_with(&mut self.map);
                Change::Affairs(affairs)
            }
        }
    }

    fn replace_prop(&mut self, index: usize, prop: Prop) -> Prop {
        self.file_prop(index, false);
        let before = std::mem::replace(&mut self.map.props[index], prop);
        self.file_prop(index, true);
        before
    }

    fn file_prop(&mut self, index: usize, is_there: bool) {
        let (prop, whole) = (&self.map.props[index], self.whole());
        self.props.file(index, prop, is_there);
        let touched = prop.blocked_tiles().chain([prop.at.tile()]).map(cell_of);
        touched.filter(|&cell| whole.contains(cell)).for_each(|cell| self.mark(cell));
    }

    fn mark(&mut self, cell: IVec2) {
        let square = cell / STALE_SIDE;
        if !self.is_stale.contains(tile_of(square)) {
            self.is_stale.insert(tile_of(square));
            self.stale.push(square);
        }
    }
}
