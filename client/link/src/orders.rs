//! Numbers the orders of one match, and keeps those that the server might not have.

use std::collections::VecDeque;

use independencia_protocol::ClientMessage;
use independencia_world::{Order, TICKS_PER_SECOND, Tick};

/// A server that is killed forgets less than a second, orders that it has answered included.
const KEPT_TICKS: Tick = 2 * TICKS_PER_SECOND;

#[derive(Default)]
pub struct Orders {
    last_number: u32,
    kept: VecDeque<Kept>,
    /// Of the newest view.
    tick: Tick,
}

struct Kept {
    number: u32,
    order: Order,
    obeyed_at: Option<Tick>,
}

impl Orders {
    pub fn next_number(&self) -> u32 {
        self.last_number.saturating_add(1)
    }

    pub fn has_begun(&self) -> bool {
        self.last_number > 0
    }

    pub fn keep(&mut self, order: Order) {
        self.last_number = self.next_number();
        self.kept.push_back(Kept { number: self.last_number, order, obeyed_at: None });
    }

    pub fn note_answer(&mut self, number: u32, is_obeyed: bool) {
        match self.kept.iter().position(|kept| kept.number == number) {
            Some(index) if is_obeyed => self.kept[index].obeyed_at = Some(self.tick),
            Some(index) => drop(self.kept.remove(index)),
            None => {}
        }
    }

    pub fn note_view(&mut self, tick: Tick) {
        self.tick = tick;
        self.kept.retain(|kept| kept.obeyed_at.is_none_or(|at| tick.saturating_sub(at) < KEPT_TICKS));
    }

    /// Those to send again to a server whose last order from this seat has that number.
    pub fn missing_after(&mut self, last_number: u32) -> Vec<ClientMessage> {
        self.last_number = self.last_number.max(last_number);
        for kept in &mut self.kept {
            // One that the server has may not be in its journal yet, and may never be answered.
            kept.obeyed_at = (kept.number <= last_number).then(|| kept.obeyed_at.unwrap_or(self.tick));
        }
        let missing = self.kept.iter().filter(|kept| kept.obeyed_at.is_none());
        missing.map(|kept| ClientMessage::Order { number: kept.number, order: kept.order.clone() }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_restarted_server_forgot_is_sent_again_unless_it_was_refused() {
        let mut orders = Orders::default();
        (1..=5).for_each(|_| orders.keep(Order::Surrender));
        orders.note_answer(1, true);
        orders.note_view(KEPT_TICKS);
        [(2, true), (3, false), (4, true)]
            .into_iter()
            .for_each(|(number, is_obeyed)| orders.note_answer(number, is_obeyed));
        let again = |numbers: &[u32]| -> Vec<_> {
            numbers.iter().map(|&number| ClientMessage::Order { number, order: Order::Surrender }).collect()
        };
        assert_eq!(orders.missing_after(4), again(&[5]));
        assert_eq!(orders.missing_after(0), again(&[2, 4, 5]));
        assert_eq!((orders.missing_after(9), orders.next_number()), (again(&[]), 10));
    }
}
