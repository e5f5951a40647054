//! Towns, money, structures and what they make.

mod building;
mod production;
mod purses;
mod siege;
mod structures;
mod towns;

use independencia_world::{Mode, TICKS_PER_SECOND};
pub use purses::Purse;
pub use siege::StructureBlow;
pub use structures::{Structure, StructureId};
pub use towns::Town;

use crate::Sim;

/// Money, resolve and unrest are kept in sixtieths, so that a rate per minute is a whole amount each second.
pub const PARTS: u32 = 60;

impl Sim {
    pub(crate) fn run_realm(&mut self) {
        self.contest_towns();
        if self.scenario.mode == Mode::Battle {
            return;
        }
        self.land_structure_blows();
        self.run_production();
        if self.state.tick.is_multiple_of(TICKS_PER_SECOND) {
            self.govern_towns();
            self.pay_income();
            self.return_commanders();
        }
    }
}
