//! A visit to one server, and what is known from it. Playing alone is a visit to a server inside this program.

mod entry;
mod hosting;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_link::{Event, Link, LinkError, Options, Setup};
use independencia_protocol::replay::Statistics;
use independencia_protocol::{
    Address, Bulletin, Dismissal, MatchSummary, Occupant, Pace, Phase, Refusal, Request, RoomState, SaveList,
    SaveSummary,
};
use independencia_server::Embedded;
use independencia_world::{Side, Tick, View};

use self::entry::Joining;
pub use self::entry::Prompt;
pub use self::hosting::{Hosting, HostingPlan};
use crate::solo::Solo;
use crate::ui::chat::Chat;

/// In the data folder, for the server of a game that is hosted from here.
pub const HOSTED_FOLDER: &str = "hosted";
/// How often the list of matches is asked for while it is on the screen.
const LIST_EVERY: Duration = Duration::from_secs(2);
/// A lost connection takes many seconds to be sure of, and a frozen field needs explaining sooner.
const SILENCE: Duration = Duration::from_millis(1500);

/// What the rest of the game must act on.
pub enum News {
    Connected,
    Started(Arc<Setup>),
    View(Arc<View>),
    /// One that the player asked for.
    Saved(SaveSummary),
    Bulletin(Bulletin),
    Refused(Refusal),
    Failed(LinkError),
}

pub struct Session {
    /// Declared before the server, so that it is dropped first and says its farewell.
    pub link: Link,
    server: Option<Embedded>,
    pub hosting: Option<Hosting>,
    options: Options,
    /// Once connected it has the server's fingerprint.
    pub address: Address,
    pub server_name: String,
    pub name: String,
    /// While a password is wanted from the player.
    pub prompt: Option<Prompt>,
    /// How much of the map and rules has come, from 0 to 1, while they are on their way.
    pub download: Option<f32>,
    /// The side to ask for when joining from the list.
    pub preferred_side: Option<Side>,
    pub has_connected: bool,
    is_reconnecting: bool,
    pub maps: Vec<String>,
    pub matches: Vec<MatchSummary>,
    pub saves: Option<SaveList>,
    is_for_a_save: bool,
    /// The mix that the player has chosen in this lobby.
    pub ranged_percent: Option<u8>,
    pub room: Option<RoomState>,
    pub chat: Chat,
    /// For the match to take.
    pub team_news: Vec<independencia_protocol::TeamNews>,
    /// How long a spectator has still to wait.
    pub ticks_left: Option<Tick>,
    /// For a player, once the match is over.
    pub statistics: Option<Arc<Statistics>>,
    joining: Option<Joining>,
    was_password_typed: bool,
    listed: Option<Instant>,
    /// When the last view came, while more are to come.
    last_view: Option<Instant>,
}

impl Session {
    /// `data` is where the player's identity and the server's certificate are kept.
    pub fn connect(address: Address, name: String, data: Option<&Path>) -> Self {
        Self::open(Options { address, name, data: data.map(Path::to_owned), password: None })
    }

    pub fn open(options: Options) -> Self {
        Self {
            link: Link::connect(options.clone()),
            server: None,
            hosting: None,
            address: Address { match_name: None, ..options.address.clone() },
            server_name: String::new(),
            name: options.name.clone(),
            options,
            prompt: None,
            download: None,
            preferred_side: None,
            has_connected: false,
            is_reconnecting: false,
            maps: Vec::new(),
            matches: Vec::new(),
            saves: None,
            is_for_a_save: false,
            ranged_percent: None,
            room: None,
            chat: Chat::default(),
            team_news: Vec::new(),
            ticks_left: None,
            statistics: None,
            joining: None,
            was_password_typed: false,
            listed: None,
            last_view: None,
        }
    }

    /// `data` is where saves are kept.
    pub fn solo(solo: &Solo, name: String, data: &Path) -> anyhow::Result<Self> {
        let server = Embedded::start(Path::new(solo.map()), Some(data))?;
        let mut session = Self::connect(server.address.clone(), name, None);
        solo.requests(&server.map).into_iter().for_each(|request| session.link.request(request));
        (session.server, session.is_for_a_save) = (Some(server), matches!(solo, Solo::Load));
        Ok(session)
    }

    pub fn is_solo(&self) -> bool {
        self.server.is_some()
    }

    pub fn is_picking_a_save(&self) -> bool {
        self.is_for_a_save && self.room.is_none()
    }

    /// Whether this player is the only person with a seat, and so may set the pace.
    pub fn is_alone(&self) -> bool {
        self.room.as_ref().is_some_and(|room| {
            let seats = Side::ALL.into_iter().flat_map(|side| &room.summary.seats[side]);
            room.seat.is_some() && seats.filter(|seat| matches!(seat, Occupant::Person { .. })).count() == 1
        })
    }

    pub fn name_at(&self, seat: independencia_world::Seat) -> Option<&str> {
        self.room.as_ref()?.summary.occupant(seat)?.name()
    }

    pub fn pace(&self) -> Pace {
        self.room.as_ref().map_or(Pace::NORMAL, |room| room.pace)
    }

    pub fn request(&mut self, request: Request) {
        if matches!(request, Request::Leave | Request::Rematch) {
            (self.room, self.ticks_left, self.listed, self.chat) = (None, None, None, self.chat.fresh());
            self.team_news.clear();
            (self.ranged_percent, self.statistics, self.download) = (None, None, None);
        }
        self.joining = Joining::of(&request).or(self.joining.take());
        self.link.request(request);
    }

    /// The key of the message that says what is wrong with the connection, if anything is.
    pub fn trouble(&self, now: Instant) -> Option<&'static str> {
        let is_silent =
            self.room.is_some() && !self.pace().is_paused && self.last_view.is_some_and(|last| now - last > SILENCE);
        self.is_reconnecting.then_some("connect-reconnecting").or(is_silent.then_some("connect-silent"))
    }

    pub fn keep_list_fresh(&mut self, now: Instant) {
        if !self.is_reconnecting && self.listed.is_none_or(|listed| now - listed >= LIST_EVERY) {
            self.listed = Some(now);
            self.link.request(Request::ListMatches);
        }
    }

    pub fn next_news(&mut self, now: Instant) -> Option<News> {
        self.retry_join(now);
        loop {
            match self.link.try_next()? {
                Event::Connected { name, fingerprint, maps } => {
                    (self.maps, self.has_connected, self.is_reconnecting) = (maps, true, false);
                    self.server_name = independencia_protocol::clean_name(&name).unwrap_or(self.address.host.clone());
                    self.address.fingerprint = Some(fingerprint);
                    return Some(News::Connected);
                }
                Event::Downloading { received_bytes, total_bytes } => {
                    self.download = Some(received_bytes as f32 / total_bytes as f32);
                }
                Event::Reconnecting => self.is_reconnecting = true,
                Event::Matches(matches) => self.matches = matches,
                Event::Saves(saves) => self.saves = Some(saves),
                Event::Saved(save) if save.is_autosave => {}
                Event::Saved(save) => return Some(News::Saved(save)),
                Event::Room(room) => {
                    if (self.joining.take().is_some_and(|joining| joining.ready) || self.is_picking_a_save())
                        && room.summary.phase == Phase::Gathering
                    {
                        if self.is_picking_a_save() {
                            self.link.request(crate::solo::HOLD);
                        }
                        self.link.request(Request::SetReady(true));
                    }
                    self.last_view.take_if(|_| self.room.as_ref().is_none_or(|before| before.pace.is_paused));
                    self.room = Some(room);
                }
                Event::Statistics(statistics) => self.statistics = Some(statistics),
                Event::Bulletin(bulletin) => return Some(News::Bulletin(bulletin)),
                Event::Chat(line) => self.chat.hear(line),
                Event::Team(news) => self.team_news.push(news),
                Event::Waiting { ticks_left } => self.ticks_left = Some(ticks_left),
                Event::Started(setup) => {
                    self.download = None;
                    return Some(News::Started(setup));
                }
                Event::View { view, arrived } => {
                    self.last_view = view.outcome.is_none().then_some(arrived);
                    return Some(News::View(view));
                }
                Event::Refused(refusal) if self.keeps_joining(&refusal, now) => {}
                Event::Refused(refusal) => return Some(News::Refused(refusal)),
                Event::Failed(LinkError::Dismissed(Dismissal::KeptOut)) => {
                    self.request(Request::Leave);
                    self.link = Link::connect(self.options.clone());
                    return Some(News::Refused(Refusal::KeptOut));
                }
                Event::Failed(error) if self.asks_for_password(&error) => {}
                Event::Failed(error) => return Some(News::Failed(error)),
            }
        }
    }
}
