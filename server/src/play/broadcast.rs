//! One audience's views, encoded once for everyone in it.

use bytes::Bytes;
use independencia_protocol::codec::{Encoder, Replica};
use independencia_sim::Sim;
use independencia_world::{Audience, View};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Broadcast {
    audience: Audience,
    encoder: Encoder,
    /// Kept only for its memory.
    #[serde(skip)]
    view: View,
}

impl Broadcast {
    pub fn new(sim: &Sim, audience: Audience) -> Self {
        Self { audience, encoder: Encoder::new(sim.view(audience), sim.scenario()), view: View::default() }
    }

    /// For an audience that holds this replica.
    pub fn resume(replica: Replica, audience: Audience) -> Self {
        Self { audience, encoder: Encoder::from(replica), view: View::default() }
    }

    /// Call it once after each step.
    pub fn encode(&mut self, sim: &Sim) -> Bytes {
        sim.view_into(self.audience, &mut self.view);
        self.encoder.encode(&self.view)
    }

    /// Whether its replica is the audience's view, as near as the next delta needs.
    pub(super) fn follows(&self, sim: &Sim, audience: Audience) -> bool {
        let (known, Ok(truth)) = (self.replica().view(), Replica::new(sim.view(audience), sim.scenario())) else {
            return false;
        };
        self.audience == audience
            && self.replica().fits(sim.scenario())
            && truth.fits(sim.scenario())
            && (known.tick, known.outcome) == (sim.tick(), sim.outcome())
            && known.units.iter().map(|unit| unit.id).eq(truth.view().units.iter().map(|unit| unit.id))
    }

    pub fn replica(&self) -> &Replica {
        self.encoder.replica()
    }
}
