//! How fast each person in a room may act. It goes by identity, so leaving and coming back renews nothing.

use std::collections::BTreeMap;

use independencia_protocol::Refusal;
use independencia_world::Tick;

use super::Allowance;
use crate::config::Config;
use crate::saves::PlayerKey;

const ORDER_BURST_SECONDS: u32 = 4;
const CHAT_BURST_LINES: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Act {
    Order,
    Chat,
    /// Before the start: coming in, or changing side or role.
    ChangeSeat,
}

pub struct Rates {
    orders: Allowance,
    chat: Allowance,
    spent: BTreeMap<(PlayerKey, Act), Allowance>,
}

impl Rates {
    pub fn new(config: &Config) -> Self {
        Self {
            orders: Allowance::new(config.orders_per_second, ORDER_BURST_SECONDS * config.orders_per_second),
            chat: Allowance::per_minute(config.chat_lines_per_minute, CHAT_BURST_LINES),
            spent: BTreeMap::new(),
        }
    }

    pub fn spend(&mut self, key: PlayerKey, act: Act, cost: u32, clock: Tick) -> Result<(), Refusal> {
        if !self.spent.contains_key(&(key, act)) {
            self.spent.retain(|_, allowance| !allowance.is_rested(clock));
        }
        let fresh = match act {
            Act::Order => self.orders,
            Act::Chat => self.chat,
            Act::ChangeSeat => Allowance::SEAT_CHANGES,
        };
        self.spent.entry((key, act)).or_insert(fresh).spend(cost, clock)
    }
}
