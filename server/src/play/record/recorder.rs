//! Makes a match's replay, piece by piece, for someone else to write.

use bytes::{Bytes, BytesMut};
use independencia_protocol::codec::Replica;
use independencia_protocol::replay::{EXTENSION, Notes, Sample, Title, Writer};
use independencia_sim::Sim;
use independencia_world::Tick;
use serde::{Deserialize, Serialize};

use crate::play::{Game, SIMULATION_VERSION};
use crate::saves::container::encode;
use crate::saves::{Lineage, PlayerKey, random_number};

/// A flood of orders seals a chunk early, so that it stays within what a replay may hold.
const MAX_ORDER_BYTES: usize = 1 << 20;

/// Bytes for a replay's file. Whatever the file has from `offset` on gives way to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub file_name: String,
    pub offset: u64,
    pub bytes: Vec<u8>,
}

/// What decides who may download a replay and when, and which releases can re-run it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Custody {
    pub simulation: u32,
    pub lineage: Lineage,
    pub delay_ticks: Tick,
    /// For a match with a password: those who were in it at its start, who alone may have it.
    pub only_for: Option<Vec<PlayerKey>>,
}

/// What the simulation was told during one chunk, and what came of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// One tick, seat and order after another, in MessagePack. The computer's are among them, so a re-run needs no
    /// commander, and it does not matter who had which seat when.
    pub orders: BytesMut,
    /// [`Sim::glimpse`] after each step.
    pub glimpses: Vec<u16>,
    /// [`Sim::hash`] at the chunk's last tick.
    pub hash: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Recorder {
    file_name: String,
    sealed_bytes: u64,
    /// `None` once the file has its end.
    writer: Option<Writer>,
    ledger: Ledger,
    #[serde(skip)]
    pieces: Vec<Piece>,
    /// False after a snapshot is restored, when the file may hold more than was sealed by then.
    #[serde(skip)]
    is_file_in_step: bool,
}

impl Custody {
    pub fn new(lineage: Lineage, delay_ticks: Tick, only_for: Option<Vec<PlayerKey>>) -> Self {
        Self { simulation: SIMULATION_VERSION, lineage, delay_ticks, only_for }
    }
}

impl Recorder {
    /// `scenario` is packed for clients.
    pub fn new(title: &Title, custody: &Custody, scenario: Bytes, sim: &Sim, first: &Replica, sample: Sample) -> Self {
        let (mut writer, opening) = Writer::begin(title, &encode(custody), scenario, &encode(sim), first);
        writer.note(Notes { samples: vec![sample], ..Notes::default() });
        let file_name = format!("{}-{:08x}.{EXTENSION}", title.file_stem(), random_number() as u32);
        let mut recorder = Self {
            file_name,
            sealed_bytes: 0,
            writer: Some(writer),
            ledger: Ledger::default(),
            pieces: Vec::new(),
            is_file_in_step: true,
        };
        recorder.append(opening);
        recorder
    }

    pub fn is_sound(&self, sim: &Sim) -> bool {
        self.sealed_bytes <= u64::MAX / 2 && self.writer.as_ref().is_none_or(|writer| writer.has_reached(sim.tick()))
    }

    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    pub fn take_pieces(&mut self) -> Vec<Piece> {
        if !std::mem::replace(&mut self.is_file_in_step, true) {
            self.append(Vec::new());
        }
        std::mem::take(&mut self.pieces)
    }

    pub fn parting(&self, sim: &Sim) -> Option<Piece> {
        let ledger = Ledger { hash: sim.hash(), ..self.ledger.clone() };
        Some(self.piece(self.writer.as_ref()?.ending(&encode(&ledger), None)))
    }

    pub fn tick(&mut self, game: &Game, frame: Bytes, notes: Notes, now: &Replica) {
        let (Some(writer), sim) = (&mut self.writer, game.sim()) else { return };
        writer.push(frame);
        writer.note(notes);
        for (seat, order) in game.last_orders() {
            self.ledger.orders.extend(encode(&(sim.tick(), seat, order)));
        }
        self.ledger.glimpses.push(sim.glimpse());
        if !writer.is_full() && self.ledger.orders.len() < MAX_ORDER_BYTES && sim.outcome().is_none() {
            return;
        }
        let ledger = encode(&Ledger { hash: sim.hash(), ..std::mem::take(&mut self.ledger) });
        let bytes = match sim.outcome() {
            None => writer.seal(&ledger, now),
            outcome => writer.ending(&ledger, outcome),
        };
        self.writer.take_if(|_| sim.outcome().is_some());
        self.append(bytes);
    }

    fn append(&mut self, bytes: Vec<u8>) {
        let piece = self.piece(bytes);
        self.sealed_bytes += piece.bytes.len() as u64;
        self.pieces.push(piece);
    }

    fn piece(&self, bytes: Vec<u8>) -> Piece {
        Piece { file_name: self.file_name.clone(), offset: self.sealed_bytes, bytes }
    }
}
