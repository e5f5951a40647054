//! What a room will play: a new match, or a saved one.

use std::sync::Arc;

use bytes::Bytes;
use independencia_protocol::{MatchSettings, MatchSummary, Refusal, framing};
use independencia_world::{BattleRules, Mode, PerSide, Scenario, Tick};

use super::seats::Seats;
use crate::catalogue::Offer;
use crate::play::{Game, Match, Player, opening_placements};
use crate::saves::Header;

pub struct Plan {
    /// The name under which the map is offered.
    pub map: String,
    pub mode: Mode,
    pub army_size: u32,
    pub packed_scenario: Bytes,
    beginning: Beginning,
}

enum Beginning {
    New { scenario: Arc<Scenario>, seed: u64, spectator_delay_ticks: Tick },
    Saved(Option<Box<Match>>),
}

impl Plan {
    pub fn new(
        settings: &MatchSettings,
        offer: Arc<Offer>,
        seed: u64,
        spectator_delay_ticks: Tick,
    ) -> Result<Self, Refusal> {
        let army_size = settings.army_size.unwrap_or(offer.scenario.rules.battle.army_size);
        if !BattleRules::ARMY_SIZES.contains(&army_size) {
            return Err(Refusal::BadArmySize);
        }
        let offer = offer.in_mode(settings.mode)?;
        let lineup = PerSide::from_fn(|_| vec![Player::default()]);
        opening_placements(&offer.scenario, army_size, &lineup).map_err(|_| Refusal::ArmyDoesNotFit)?;
        let beginning = Beginning::New { scenario: Arc::clone(&offer.scenario), seed, spectator_delay_ticks };
        Ok(Self { map: offer.name.clone(), mode: settings.mode, army_size, packed_scenario: offer.packed(), beginning })
    }

    pub fn saved(Header { summary, army_size, .. }: &Header, play: Match) -> Self {
        Self {
            map: summary.map.clone(),
            mode: summary.mode,
            army_size: *army_size,
            packed_scenario: framing::pack_scenario(play.game().sim().scenario()),
            beginning: Beginning::Saved(Some(Box::new(play))),
        }
    }

    /// For a match that is running already.
    pub fn resumed(MatchSummary { map, mode, army_size, .. }: &MatchSummary, play: &Match) -> Self {
        let packed_scenario = framing::pack_scenario(play.game().sim().scenario());
        Self {
            map: map.clone(),
            mode: *mode,
            army_size: *army_size,
            packed_scenario,
            beginning: Beginning::Saved(None),
        }
    }

    pub fn start(&mut self, seats: &Seats) -> Result<Match, Refusal> {
        match &mut self.beginning {
            Beginning::New { scenario, seed, spectator_delay_ticks } => {
                let delay_ticks = if seats.has_people_on_both_sides() { *spectator_delay_ticks } else { 0 };
                let game = Game::new(Arc::clone(scenario), *seed, self.army_size, &seats.lineup());
                Ok(Match::new(game.map_err(|_| Refusal::ArmyDoesNotFit)?, delay_ticks))
            }
            Beginning::Saved(play) => play.take().map(|play| *play).ok_or(Refusal::AlreadyStarted),
        }
    }
}
