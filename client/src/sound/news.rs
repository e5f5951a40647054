//! What is heard wherever the camera is: towns that change hands, a mission's turns, and the player's own work.

use independencia_world::{Event, ObjectiveState, Product, View};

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
    bells.chain(mission(before, moment.view)).chain(moment.events.iter().filter_map(move |&event| match event {
        Event::Looted { .. } => Some(Cue::Coins),
        Event::Produced { seat, product: Product::Research(_) } if own == Some(seat.side) => Some(Cue::Research),
        Event::Produced { seat, product: Product::Unit(_) } if is_own(seat) => Some(Cue::Ready),
        Event::Built { structure } if is_own(moment.view.structure(structure)?.seat) => Some(Cue::Built),
        _ => None,
    }))
}

fn mission(before: &View, view: &View) -> Option<Cue> {
    let [before, now] = [before.mission.as_ref()?, view.mission.as_ref()?].map(|mission| {
        let count = |state| mission.objectives.iter().filter(|objective| objective.state == state).count();
        (count(ObjectiveState::Failed), count(ObjectiveState::Done), mission.dialogue.last().map(|line| line.number))
    });
    let turns = [(now.0 > before.0, Cue::Toll), (now.1 > before.1, Cue::Research), (now.2 > before.2, Cue::Chat)];
    turns.into_iter().find_map(|(has_come, cue)| has_come.then_some(cue))
}
