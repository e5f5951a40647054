//! How much may be made of one file. A small one can name the same data over and over, or unpack to any size.

use std::cell::Cell;
use std::hint::black_box;

use super::{Result, fail};

/// It allows a few million vertices, or eight textures of 4,096 pixels a side.
const MAX_BYTES: usize = 768 << 20;
/// Lists double as they grow, and are copied when they are joined or posed.
const PEAK_FACTOR: usize = 3;
/// Any program that runs at all has this much to spare.
const SURE_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Budget {
    spent: Cell<usize>,
    /// How much can be spent before the system is asked again whether it has the memory.
    proven: Cell<usize>,
}

impl Budget {
    /// To be called before making room for `count` of `T`.
    pub fn spend<T>(&self, count: usize) -> Result<()> {
        self.foresee::<T>(count)?;
        self.spent.set(self.spent.get() + count * size_of::<T>());
        Ok(())
    }

    /// Refuses at once what could not be spent later.
    pub fn foresee<T>(&self, count: usize) -> Result<()> {
        let total = count.saturating_mul(size_of::<T>()).saturating_add(self.spent.get());
        if total > MAX_BYTES {
            return fail(format!("it would take more than {} MiB", MAX_BYTES >> 20));
        }
        if total > self.proven.get().max(SURE_BYTES) {
            // An allocation that fails ends the program, unless it is one like this.
            let (proven, mut trial) = (total + total / 8, Vec::<u8>::new());
            if trial.try_reserve_exact(proven * PEAK_FACTOR).is_err() {
                return fail(format!("there is not the memory for it: {} MiB or more", (total * PEAK_FACTOR) >> 20));
            }
            black_box(trial);
            self.proven.set(proven);
        }
        Ok(())
    }
}
