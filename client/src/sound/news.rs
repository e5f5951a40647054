//! What is heard wherever the camera is: towns that change hands, and the player's own work.

use independencia_world::{Event, Product, View};

use super::Cue;
use super::moment::Moment;

pub fn cues(moment: &Moment, before: &View) -> impl Iterator<Item = Cue> {
    let own = moment.seat.map(|seat| seat.side);
    let towns = before.towns.iter().zip(&moment.view.towns).filter(|(before, now)| before.owner != now.owner);
    let bells = towns.filter_map(move |(before, now)| match own {
        Some(side) if before.owner == Some(side) || now.owner == Some(side.enemy()) => Some(Cue::Toll),
        _ => now.owner.map(|_| Cue::Bell),
    });
    let is_own = |seat| moment.seat == Some(seat);
    bells.chain(moment.events.iter().filter_map(move |&event| match event {
        Event::Looted { .. } => Some(Cue::Coins),
        Event::Produced { seat, product: Product::Research(_) } if own == Some(seat.side) => Some(Cue::Research),
        Event::Produced { seat, product: Product::Unit(_) } if is_own(seat) => Some(Cue::Ready),
        Event::Built { structure } if is_own(moment.view.structure(structure)?.seat) => Some(Cue::Built),
        _ => None,
    }))
}
