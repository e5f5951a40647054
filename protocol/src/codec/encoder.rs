//! Turns a run of views into deltas.

use bytes::{Bytes, BytesMut};
use independencia_world::{Activity, Offset, Scenario, Side, UnitView, View};
use serde::{Deserialize, Serialize};

use super::delta::{Bearing, Delta, Motion, POSITION_STEP, Standing, Steps, VELOCITY_STEP};
use super::{Frame, MAX_DRIFT, Replica};

/// A turn on the spot that is smaller than this, about 17 degrees, is not worth sending.
const FACING_SLACK: u8 = 12;
/// Frames are cut from blocks of this size. Spectators' are held for minutes, and one by one they would fragment the heap.
const BLOCK_BYTES: usize = 16 << 10;

/// One serves a whole audience: everyone in it gets the same bytes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Encoder {
    replica: Replica,
    #[serde(skip)]
    scratch: Scratch,
}

/// Kept only for its memory.
#[derive(Debug, Default)]
struct Scratch {
    delta: Option<Box<Delta>>,
    bytes: Vec<u8>,
    block: BytesMut,
}

impl Scratch {
    fn write(&mut self, delta: Box<Delta>) -> Bytes {
        let frame = Frame::Delta(delta);
        self.bytes.clear();
        self.bytes = postcard::to_extend(&frame, std::mem::take(&mut self.bytes)).expect("postcard can hold a delta");
        if let Frame::Delta(mut delta) = frame {
            delta.clear();
            self.delta = Some(delta);
        }
        if !self.block.try_reclaim(self.bytes.len()) {
            self.block = BytesMut::with_capacity(self.bytes.len().max(BLOCK_BYTES));
        }
        self.block.extend_from_slice(&self.bytes);
        self.block.split().freeze()
    }
}

impl From<Replica> for Encoder {
    fn from(replica: Replica) -> Self {
        Self { replica, scratch: Scratch::default() }
    }
}

impl Encoder {
    pub fn new(first: View, scenario: &Scenario) -> Self {
        Replica::new(first, scenario).expect("the simulation's views are sound").into()
    }

    /// What the audience holds after the last frame.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// `view` must be of the tick after the last.
    pub fn encode(&mut self, view: &View) -> Bytes {
        let known = self.replica.view();
        let mut delta = self.scratch.delta.take().unwrap_or_default();
        let mut units = view.units.iter().peekable();
        for (place, before) in known.units.iter().enumerate() {
            match units.next_if(|unit| unit.id == before.id) {
                Some(unit) => compare_unit(place, before, unit, &mut delta),
                None => delta.gone.push(place, ()),
            }
        }
        delta.appeared.extend(units);
        for side in Side::ALL {
            if let (Some(before), Some(fog)) = (&known.fog[side], &view.fog[side]) {
                for tile in fog.visible.differences(&before.visible) {
                    delta.fog[side].push(tile.y as usize * fog.visible.width() as usize + tile.x as usize, ());
                }
            }
        }
        delta.structures.extend(view.structures.iter().filter(|now| known.structure(now.id) != Some(now)).cloned());
        delta
            .structures_gone
            .extend(known.structures.iter().map(|old| old.id).filter(|&id| view.structure(id).is_none()));
        delta.mission = view.mission.as_ref().filter(|&mission| Some(mission) != known.mission.as_ref()).cloned();
        delta.events.clone_from(&view.events);
        delta.standing = Standing::has_changed(known, view).then(|| Standing::of(view));
        self.replica.apply(&delta).expect("a delta fits the replica that it was made for");
        self.scratch.write(delta)
    }
}

#[inline]
fn compare_unit(place: usize, before: &UnitView, unit: &UnitView, delta: &mut Delta) {
    let drift = unit.pos - (before.pos + before.velocity);
    let changed_activity = unit.activity != before.activity;
    // Starts and stops go out at once, since they answer orders; a unit at rest is shown where it truly is.
    let needs_motion = if unit.activity == Activity::Walking {
        changed_activity || drift.length_squared() > MAX_DRIFT.squared()
    } else {
        before.velocity != Offset::ZERO || drift.x.abs().max(drift.y.abs()) > POSITION_STEP
    };
    let mut is_moving = before.velocity != Offset::ZERO;
    if needs_motion {
        let (correction, velocity) = (Steps::round(drift, POSITION_STEP), Steps::round(unit.velocity, VELOCITY_STEP));
        is_moving = velocity != Steps::ZERO && unit.activity == Activity::Walking;
        if is_moving {
            delta.moved.push(place, Motion { correction, velocity });
        } else {
            delta.halted.push(place, correction);
        }
    }
    let has_turned = !is_moving
        && unit.activity != Activity::Walking
        && before.facing.turn_to(unit.facing).unsigned_abs() > FACING_SLACK;
    if changed_activity || has_turned || unit.inspired != before.inspired {
        delta.bearing.push(place, Bearing { activity: unit.activity, facing: unit.facing, inspired: unit.inspired });
    }
    if unit.hp != before.hp {
        delta.hp.push(place, unit.hp);
    }
}
