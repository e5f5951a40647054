//! Re-runs a replay's orders on its first state, and compares each tick with what was recorded.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use independencia_protocol::framing;
use independencia_protocol::replay::{Chunk, Part, Replay, Section, Sections, Summary};
use independencia_sim::Sim;
use independencia_world::{Audience, Order, SEATS_PER_SIDE, Seat, Tick};
use serde::de::DeserializeOwned;

use super::{Custody, Ledger};
use crate::play::{Broadcast, SIMULATION_VERSION};
use crate::saves::container;

pub struct Verified {
    pub summary: Summary,
    /// Of the last state.
    pub hash: u64,
}

/// It fails on damage anywhere, and on a replay that is cut short.
pub fn verify(path: &Path) -> Result<Verified> {
    let replay = Replay::open(path)?;
    let hash = rerun(path, &replay);
    Ok(Verified { hash: hash.with_context(|| path.display().to_string())?, summary: replay.summary })
}

fn rerun(path: &Path, Replay { summary, scenario, .. }: &Replay) -> Result<u64> {
    let mut sections = Sections::open(path)?;
    let mut next = |part: Part| -> Result<Option<Section>> {
        while let Some(head) = sections.next_head()? {
            if head.part == part {
                return Ok(Some(sections.read(&head)?));
            }
        }
        Ok(None)
    };
    let Custody { simulation, .. } = decode(&next(Part::Custody)?.context("it has changed")?)?;
    ensure!(
        simulation == SIMULATION_VERSION,
        "release {} recorded it with simulation {simulation}, and this is {SIMULATION_VERSION}. It still plays",
        summary.title.release
    );
    let mut sim: Sim = decode(&next(Part::Start)?.context("it has changed")?)?;
    let is_same = framing::unpack_scenario(&framing::pack_scenario(sim.scenario())).is_ok_and(|own| own == *scenario);
    ensure!(is_same, "the map or the rules that it shows are not those that it was played with");
    let mut broadcast = None;
    while let Some((views, orders)) = next(Part::Views)?.zip(next(Part::Orders)?) {
        let chunk = Chunk::unpack(&views)?;
        let first = chunk.replica_at(chunk.first(), scenario)?;
        let broadcast = match &mut broadcast {
            Some(broadcast) => broadcast,
            // A match that was loaded from a save goes on from a view that has drifted a little.
            None => broadcast.insert(Broadcast::resume(first.clone(), Audience::Spectators)),
        };
        let is_in_step = *broadcast.replica() == first && broadcast.follows(&sim, Audience::Spectators);
        ensure!(is_in_step, differs(chunk.first(), "the view"));
        rerun_chunk(&mut sim, broadcast, &chunk, &decode(&orders)?)?;
    }
    ensure!(!summary.is_cut_short, "the replay is cut short; it agrees as far as tick {}", sim.tick());
    ensure!(summary.outcome == sim.outcome(), differs(sim.tick(), "the result"));
    Ok(sim.hash())
}

fn rerun_chunk(sim: &mut Sim, broadcast: &mut Broadcast, chunk: &Chunk, ledger: &Ledger) -> Result<()> {
    let (mut unread, mut given) = (&ledger.orders[..], Vec::new());
    while !unread.is_empty() {
        let order = container::decode_next::<(Tick, Seat, Order)>(&mut unread).ok();
        let order = order.filter(|(_, seat, _)| seat.index < SEATS_PER_SIDE);
        given.push(order.with_context(|| format!("an order after tick {} cannot be read", chunk.first()))?);
    }
    let (mut given, mut glimpses) = (given.into_iter().peekable(), ledger.glimpses.iter());
    for tick in (chunk.first()..chunk.last()).map(|before| before + 1) {
        let due = std::iter::from_fn(|| given.next_if(|order| order.0 == tick));
        sim.step(&due.map(|(_, seat, order)| (seat, order)).collect::<Vec<_>>());
        ensure!(sim.tick() == tick && glimpses.next() == Some(&sim.glimpse()), differs(tick, "the units' hash"));
        ensure!(chunk.delta_to(tick) == Some(&broadcast.encode(sim)), differs(tick, "the view"));
    }
    if let Some((tick, ..)) = given.next() {
        bail!("an order for tick {tick} is out of its place");
    }
    let within = format!("the hash of the whole state, which was last checked at tick {},", chunk.first());
    ensure!(sim.hash() == ledger.hash, differs(chunk.last(), &within));
    Ok(())
}

fn differs(tick: Tick, what: &str) -> String {
    format!("tick {tick} differs: {what} is not as recorded")
}

fn decode<T: DeserializeOwned>(section: &Section) -> Result<T> {
    let unreadable =
        || format!("the replay is damaged: its {:?} section at tick {} cannot be decoded", section.part, section.first);
    container::decode_next(&mut &section.unpack()?[..]).with_context(unreadable)
}
