//! A room and the mail that its guests have had.

use std::collections::BTreeMap;

use independencia_protocol::codec::{Frame, Replica};
use independencia_protocol::*;
use independencia_server::catalogue::{Catalogue, load_rules};
use independencia_server::config::Config;
use independencia_server::journal::Rerun;
use independencia_server::lobby::{ClientId, Guest, Mail, Room};
use independencia_server::saves::{Draft, Loaded, PlayerKey};
use independencia_world::*;

pub const DELAY_TICKS: Tick = 100;
pub const COMUNERO: Role = Role::Player(Some(Side::Comuneros));
pub const SPANIARD: Role = Role::Player(Some(Side::Spanish));

pub struct Club {
    pub room: Room,
    pub guests: BTreeMap<u64, Inbox>,
    scenario: std::sync::Arc<Scenario>,
}

#[derive(Default)]
pub struct Inbox {
    pub messages: Vec<ServerMessage>,
    pub dismissal: Option<Dismissal>,
    pub replica: Option<Replica>,
    /// Counts from the stream's opening.
    pub frames: usize,
    pub stops_confirming: bool,
    pub notes: replay::Notes,
    pub last_frame: bytes::Bytes,
}

pub fn open(settings: MatchSettings) -> Result<Club, Refusal> {
    let offer = Catalogue::built_in(&load_rules(None).unwrap()).unwrap().find(&settings.map).unwrap();
    let scenario = offer.clone().in_mode(settings.mode)?.scenario.clone();
    Ok(Club { room: Room::new(&settings, offer, 5, DELAY_TICKS)?, guests: BTreeMap::new(), scenario })
}

pub fn load(save: Loaded) -> Club {
    let scenario = save.play.game().sim().scenario().clone();
    Club { room: Room::load("loaded", save).unwrap(), guests: BTreeMap::new(), scenario }
}

pub fn resume(Rerun { roll, play, .. }: Rerun) -> Club {
    let scenario = play.game().sim().scenario().clone();
    Club { room: Room::resume(roll, play, &Config::default()).unwrap(), guests: BTreeMap::new(), scenario }
}

/// Guests whose ids differ by a hundred are one person on two connections.
pub fn key(id: u64) -> PlayerKey {
    PlayerKey::of(PlayerSecret([(id % 100) as u8; 32]))
}

pub fn settings(seats_per_side: u8) -> MatchSettings {
    MatchSettings {
        seats_per_side,
        mode: Mode::Battle,
        army_size: Some(30),
        ..MatchSettings::duel("test", "puente-real")
    }
}

/// Guests 1, 2 and so on are the comuneros; the Spanish follow.
pub fn started(seats_per_side: u8) -> Club {
    let mut club = open(settings(seats_per_side)).unwrap();
    for id in 1..=2 * u64::from(seats_per_side) {
        club.join(id, if id <= seats_per_side.into() { COMUNERO } else { SPANIARD }).unwrap();
        club.ask(id, Request::SetReady(true)).unwrap();
    }
    assert_eq!(club.room.summary().phase, Phase::Playing);
    club
}

/// Guest 1 against the computer.
pub fn alone() -> Club {
    let mut club = open(settings(1)).unwrap();
    club.join(1, COMUNERO).unwrap();
    club.ask(1, Request::AddComputer(Side::Spanish, Level::Hard)).unwrap();
    club.ask(1, Request::SetReady(true)).unwrap();
    club
}

impl Club {
    pub fn join(&mut self, id: u64, role: Role) -> Result<(), Refusal> {
        let guest = Guest { id: ClientId(id), name: format!("guest {id}"), key: key(id) };
        self.room.join(guest, role)?;
        self.guests.insert(id, Inbox::default());
        self.run(1);
        Ok(())
    }

    pub fn ask(&mut self, id: u64, request: Request) -> Result<(), Refusal> {
        self.send(id, ClientMessage::Request(request))
    }

    pub fn order(&mut self, id: u64, number: u32, order: Order) -> Result<(), Refusal> {
        self.send(id, ClientMessage::Order { number, order })
    }

    pub fn save(&mut self, id: u64, name: &str) -> Result<Draft, Refusal> {
        self.ask(id, Request::Save { name: name.into() })?;
        let draft = self.room.take_drafts().pop().unwrap();
        self.room.report_save(draft.header.occasion, Ok(draft.header.summary.clone()));
        Ok(draft)
    }

    pub fn hash(&self) -> u64 {
        self.room.play().unwrap().game().sim().hash()
    }

    fn send(&mut self, id: u64, message: ClientMessage) -> Result<(), Refusal> {
        let before = self.guests[&id].messages.len();
        self.room.hear(ClientId(id), message);
        self.run(1);
        self.guests[&id].messages[before..].iter().try_for_each(|message| match message {
            ServerMessage::Refused(refusal) | ServerMessage::OrderDone { refusal: Some(refusal), .. } => {
                Err(refusal.clone())
            }
            _ => Ok(()),
        })
    }

    pub fn run(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.room.tick();
            for (id, mail) in self.room.take_mail() {
                let inbox = self.guests.get_mut(&id.0).unwrap();
                inbox.receive(mail, &self.scenario);
                if let Some(replica) = inbox.replica.as_ref().filter(|_| !inbox.stops_confirming) {
                    self.room.hear(id, ClientMessage::Seen(replica.view().tick));
                }
            }
        }
    }

    pub fn view(&self, id: u64) -> Option<&View> {
        self.guests[&id].replica.as_ref().map(Replica::view)
    }

    pub fn state(&self, id: u64) -> &RoomState {
        let mut messages = self.guests[&id].messages.iter().rev();
        messages.find_map(|message| if let ServerMessage::Room(state) = message { Some(state) } else { None }).unwrap()
    }

    /// The guests who have had this line.
    pub fn hearers(&self, text: &str) -> Vec<u64> {
        let is_it = |message: &ServerMessage| matches!(message, ServerMessage::Chat(line) if line.text == text);
        self.guests.iter().filter(|(_, inbox)| inbox.messages.iter().any(is_it)).map(|(id, _)| *id).collect()
    }
}

impl Inbox {
    fn receive(&mut self, mail: Mail, scenario: &Scenario) {
        match mail {
            Mail::Message(message) => self.messages.push(message),
            Mail::Dismiss(dismissal) => self.dismissal = Some(dismissal),
            Mail::OpenFeed => self.frames = 0,
            Mail::Frame(frame) => {
                (self.frames, self.last_frame) = (self.frames + 1, frame.clone());
                // The opening and the scenario come first.
                match (self.frames > 2).then(|| framing::decode(&frame).unwrap()) {
                    Some(Frame::Whole(view)) => self.replica = Some(Replica::new(*view, scenario).unwrap()),
                    Some(Frame::Delta(delta)) => self.replica.as_mut().unwrap().apply(&delta).unwrap(),
                    Some(Frame::Notes(notes)) => self.notes.append(*notes),
                    Some(Frame::Waiting { .. }) | None => {}
                }
            }
        }
    }
}
