//! Finds a finished match's rematch, or opens it for the first player who asks.

use std::sync::{Arc, PoisonError};

use independencia_protocol::{Refusal, Role};
use independencia_world::TICKS_PER_SECOND;

use super::gate::Origin;
use super::hall::Hall;
use super::outbox::Outbox;
use super::room_thread::Door;
use crate::lobby::{Guest, Rematch};
use crate::saves::random_number;

/// More than a server has matches of one name with a number after it.
const MAX_NAMES_TRIED: usize = 20;

pub enum Way {
    /// The player is in it, as its host.
    Opened(Door),
    Join(String),
}

/// It may block.
pub fn find(hall: &Arc<Hall>, terms: &Rematch, player: (Guest, Origin), outbox: &Outbox) -> Result<Way, Refusal> {
    let mut sequel = terms.sequel.lock().unwrap_or_else(PoisonError::into_inner);
    // It may have closed since, or have given this player's seat away.
    if let Some(name) = sequel.clone().filter(|name| hall.door_of(name).is_ok() && !hall.is_new_to(name, player.0.key))
    {
        return Ok(Way::Join(name));
    }
    let offer = hall.catalogue.find(&terms.settings.map).ok_or(Refusal::NoSuchMap)?;
    let free = terms.names().take(MAX_NAMES_TRIED).find(|name| hall.door_of(name).is_err());
    let (name, delay_ticks) =
        (free.ok_or(Refusal::MatchNameTaken)?, hall.config.spectator_delay_seconds * TICKS_PER_SECOND);
    let room = terms.room(name.clone(), offer, random_number(), delay_ticks)?;
    let door = hall.open(room, player, Role::Player(None), outbox.clone())?;
    *sequel = Some(name);
    Ok(Way::Opened(door))
}
