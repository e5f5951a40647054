//! What is heard from the field: the nearest blows one by one, and the rest as volleys and a din.

use independencia_engine::audio::{Bus, Stream, Streaming};
use independencia_engine::glam::Vec3;
use independencia_world::{Activity, Effect, Event, Handle, Pos, Side, TICKS_PER_SECOND, UnitView, View};

use super::Cue;
use super::bank::Bank;
use super::moment::{Moment, on_the_flat};
use super::player::Player;
use crate::battlefield::place_of;

/// Of more blows than this in a frame only an even sample is looked up, so that the cost is bounded.
const MOST_BLOWS: usize = 256;
/// So many muskets within so short a time are a volley.
const VOLLEY_MUSKETS: f32 = 5.0;
const VOLLEY_SECONDS: f32 = 0.3;
/// The din begins at the first number of blows a second, and is at its height at the second.
const DIN_BLOWS: (f32, f32) = (6.0, 200.0);
const DIN_SECONDS: f32 = 0.8;
/// How often the builders are looked for.
const HAMMER_SECONDS: f32 = 0.55;
/// A mod's slowest stone must not hold a voice for long.
const MOST_FLIGHT_SECONDS: f32 = 2.0;

#[derive(Default)]
pub struct Field {
    /// Fading counts of what was heard, in which a distant blow counts for less.
    muskets: f32,
    blows: f32,
    hammer_wait_seconds: f32,
    din: Option<Stream>,
    country: Option<Stream>,
}

struct Noise {
    cue: Cue,
    place: Vec3,
    after_seconds: f32,
}

/// Finds where events happened, if they happened in sight.
struct Witness<'a> {
    moment: &'a Moment<'a>,
    /// The last frame's view, which still has the dead.
    before: &'a View,
}

pub fn is_blow(event: &&Event) -> bool {
    matches!(event, Event::Struck { .. } | Event::Shot { .. } | Event::Died { .. })
}

impl Field {
    pub fn hear(&mut self, seconds: f32, moment: &Moment, before: &View, player: &mut Player, bank: &Bank) {
        let (witness, listener) = (Witness { moment, before }, moment.listener);
        let (blows, mut noises) = (moment.events.iter().filter(is_blow), Vec::new());
        let step = blows.clone().count().div_ceil(MOST_BLOWS).max(1);
        blows.skip(player.rng.usize(..step)).step_by(step).for_each(|&event| witness.tell(event, &mut noises));
        self.muskets *= (-seconds / VOLLEY_SECONDS).exp();
        self.blows *= (-seconds / DIN_SECONDS).exp();
        for Noise { cue, place, .. } in &noises {
            let weight = listener.gain(*place) * step as f32;
            self.blows += weight;
            self.muskets += if *cue == Cue::Musket { weight } else { 0.0 };
        }
        self.blows = self.blows.min(DIN_BLOWS.1 * DIN_SECONDS);

        moment.events.iter().filter(|event| !is_blow(event)).for_each(|&event| witness.tell(event, &mut noises));
        self.hammer_wait_seconds -= seconds;
        if self.hammer_wait_seconds < 0.0 {
            self.hammer_wait_seconds = HAMMER_SECONDS;
            let builders = moment.view.units.iter().filter(|unit| unit.activity == Activity::Building);
            noises.extend(builders.filter_map(|unit| witness.noise(Cue::Hammer, unit)).take(MOST_BLOWS));
        }

        // Each cue has only so many turns. The near come first, but not always, or a battle would have no breadth.
        noises.retain(|noise| listener.gain(noise.place) > 0.0);
        noises.sort_by_cached_key(|noise| ((1.0 + player.rng.f32()) / listener.gain(noise.place)).to_bits());
        for Noise { cue, place, after_seconds } in noises {
            if cue == Cue::Musket && self.muskets > VOLLEY_MUSKETS {
                self.muskets = 0.0;
                player.play_at(bank, Cue::Volley, place, 0.0);
            }
            player.play_at(bank, cue, place, after_seconds);
        }
        self.play_loops(player, bank);
    }

    fn play_loops(&mut self, player: &mut Player, bank: &Bank) {
        let (least, most) = DIN_BLOWS;
        let uproar = ((self.blows / DIN_SECONDS / least).ln() / (most / least).ln()).clamp(0.0, 1.0);
        let looped = Streaming { bus: Bus::Effects, loops: true, gain: 0.0, ..Streaming::default() };
        // The birds fall silent in a battle.
        for (stream, recording, gain) in
            [(&mut self.din, &bank.din, uproar), (&mut self.country, &bank.country, 1.0 - uproar)]
        {
            if let Some(recording) = recording {
                stream.get_or_insert_with(|| player.audio.stream(recording, looped)).set_gain(gain);
            }
        }
    }
}

impl Witness<'_> {
    /// A player's views hold only what they see, but a spectator who looks through a side's eyes is sent everything.
    fn seen(&self, owner: Side, pos: Pos) -> Option<Vec3> {
        let Moment { view, eyes, seat, .. } = self.moment;
        let fog = eyes.filter(|&side| seat.is_none() && side != owner).and_then(|side| view.fog[side].as_ref());
        fog.is_none_or(|fog| fog.visible.contains(pos.tile())).then(|| on_the_flat(place_of(pos)))
    }

    fn unit(&self, id: Handle) -> Option<&UnitView> {
        self.moment.view.unit(id).or_else(|| self.before.unit(id))
    }

    fn structure_place(&self, id: Handle) -> Option<Vec3> {
        let structure = self.moment.view.structure(id).or_else(|| self.before.structure(id))?;
        self.seen(structure.seat.side, structure.corner.centre())
    }

    fn place(&self, id: Handle) -> Option<Vec3> {
        self.unit(id).map_or_else(|| self.structure_place(id), |unit| self.seen(unit.seat.side, unit.pos))
    }

    fn noise(&self, cue: Cue, unit: &UnitView) -> Option<Noise> {
        Some(Noise { cue, place: self.seen(unit.seat.side, unit.pos)?, after_seconds: 0.0 })
    }

    fn tell(&self, event: Event, noises: &mut Vec<Noise>) {
        let rules_of = |id| self.moment.rules.units.get(usize::from(self.unit(id)?.kind.0));
        let (cue, source) = match event {
            Event::Struck { target, .. } if self.unit(target).is_none() => (Cue::Chop, target),
            Event::Struck { target, .. } => (Cue::Blade, target),
            Event::Shot { attacker, target } => {
                let Some(missile) = rules_of(attacker).and_then(|unit| unit.weapon?.missile) else { return };
                if missile.arcs
                    && let Some((from, place)) = self.place(attacker).zip(self.place(target))
                {
                    let speed = missile.speed.to_tiles() as f32 * TICKS_PER_SECOND as f32 * self.moment.pace;
                    let after_seconds = (from.distance(place) / speed).min(MOST_FLIGHT_SECONDS);
                    noises.push(Noise { cue: Cue::Stone, place, after_seconds });
                }
                (if missile.arcs { Cue::Sling } else { Cue::Musket }, attacker)
            }
            Event::Died { unit } => (Cue::Death, unit),
            Event::Razed { structure } => (Cue::Collapse, structure),
            Event::UsedAbility { unit } => match rules_of(unit).and_then(|unit| Some(unit.ability.as_ref()?.effect)) {
                Some(Effect::Inspire) => (Cue::Grito, unit),
                Some(Effect::Volley) => (Cue::Descarga, unit),
                None => return,
            },
            _ => return,
        };
        noises.extend(self.place(source).map(|place| Noise { cue, place, after_seconds: 0.0 }));
    }
}
