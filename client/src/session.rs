//! A visit to one server, and what is known from it. A skirmish is a visit to a server inside this program.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_link::{Event, Link, LinkError, Options, Setup};
use independencia_protocol::{Address, MatchSettings, MatchSummary, Phase, Refusal, Request, Role, RoomState};
use independencia_server::Embedded;
use independencia_world::{Level, Side, Tick, View};

use crate::ui::chat::Chat;

/// How often the list of matches is asked for while it is on the screen.
const LIST_EVERY: Duration = Duration::from_secs(2);
/// Scripts start their players together, so one may come before the match that another opens.
const MATCH_PATIENCE: Duration = Duration::from_secs(5);
const JOIN_PAUSE: Duration = Duration::from_millis(500);
/// A lost connection takes many seconds to be sure of, and a frozen field needs explaining sooner.
const SILENCE: Duration = Duration::from_millis(1500);

#[derive(Clone, Debug)]
pub struct Skirmish {
    /// A built-in map's name, or a file.
    pub map: String,
    pub side: Side,
    pub level: Level,
    pub army_size: Option<u32>,
}

/// What the rest of the game must act on.
pub enum News {
    Started(Arc<Setup>),
    View(Arc<View>),
    Refused(Refusal),
    Failed(LinkError),
}

pub struct Session {
    /// Declared before the server, so that it is dropped first and says its farewell.
    pub link: Link,
    server: Option<Embedded>,
    pub address: Address,
    pub name: String,
    /// The side to ask for when joining from the list.
    pub preferred_side: Option<Side>,
    pub has_connected: bool,
    is_reconnecting: bool,
    pub maps: Vec<String>,
    pub matches: Vec<MatchSummary>,
    pub room: Option<RoomState>,
    pub chat: Chat,
    /// How long a spectator has still to wait.
    pub ticks_left: Option<Tick>,
    joining: Option<Joining>,
    listed: Option<Instant>,
    /// When the last view came, while more are to come.
    last_view: Option<Instant>,
}

/// A request to join from the command line, until it is answered.
struct Joining {
    request: Request,
    /// The player is marked ready on arrival.
    ready: bool,
    give_up: Instant,
    retry: Option<Instant>,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self {
            map: independencia_assets::DEFAULT_MAP.to_owned(),
            side: Side::Comuneros,
            level: Level::Normal,
            army_size: None,
        }
    }
}

impl Session {
    /// `data` is where the player's identity and the server's certificate are kept.
    pub fn connect(address: Address, name: String, data: Option<&Path>) -> Self {
        Self {
            link: Link::connect(Options {
                address: address.clone(),
                name: name.clone(),
                data: data.map(Path::to_owned),
            }),
            server: None,
            address,
            name,
            preferred_side: None,
            has_connected: false,
            is_reconnecting: false,
            maps: Vec::new(),
            matches: Vec::new(),
            room: None,
            chat: Chat::default(),
            ticks_left: None,
            joining: None,
            listed: None,
            last_view: None,
        }
    }

    pub fn skirmish(skirmish: &Skirmish, name: String) -> anyhow::Result<Self> {
        let server = Embedded::start(Path::new(&skirmish.map))?;
        let mut session = Self::connect(server.address.clone(), name, None);
        let settings =
            MatchSettings { army_size: skirmish.army_size, ..MatchSettings::duel("Escaramuza", &server.map) };
        session.link.request(Request::Create { settings, role: Role::Player(Some(skirmish.side)) });
        session.link.request(Request::AddComputer(skirmish.side.enemy(), skirmish.level));
        session.link.request(Request::SetReady(true));
        session.server = Some(server);
        Ok(session)
    }

    pub fn is_skirmish(&self) -> bool {
        self.server.is_some()
    }

    pub fn join(&mut self, name: String, role: Role, ready: bool) {
        let request = Request::Join { name, role };
        self.link.request(request.clone());
        self.joining = Some(Joining { request, ready, give_up: Instant::now() + MATCH_PATIENCE, retry: None });
    }

    pub fn is_joining(&self) -> bool {
        self.joining.is_some()
    }

    pub fn request(&mut self, request: Request) {
        if request == Request::Leave {
            (self.room, self.ticks_left, self.listed, self.chat) = (None, None, None, Chat::default());
        }
        self.link.request(request);
    }

    /// The key of the message that says what is wrong with the connection, if anything is.
    pub fn trouble(&self, now: Instant) -> Option<&'static str> {
        let is_silent = self.room.is_some() && self.last_view.is_some_and(|last| now - last > SILENCE);
        self.is_reconnecting.then_some("connect-reconnecting").or(is_silent.then_some("connect-silent"))
    }

    pub fn keep_list_fresh(&mut self, now: Instant) {
        if !self.is_reconnecting && self.listed.is_none_or(|listed| now - listed >= LIST_EVERY) {
            self.listed = Some(now);
            self.link.request(Request::ListMatches);
        }
    }

    pub fn next_news(&mut self, now: Instant) -> Option<News> {
        if let Some(joining) = &mut self.joining
            && joining.retry.take_if(|retry| *retry <= now).is_some()
        {
            self.link.request(joining.request.clone());
        }
        loop {
            match self.link.try_next()? {
                Event::Connected { maps } => {
                    (self.maps, self.has_connected, self.is_reconnecting) = (maps, true, false)
                }
                Event::Reconnecting => self.is_reconnecting = true,
                Event::Matches(matches) => self.matches = matches,
                Event::Room(room) => {
                    if self.joining.take().is_some_and(|joining| joining.ready)
                        && room.summary.phase == Phase::Gathering
                    {
                        self.link.request(Request::SetReady(true));
                    }
                    self.last_view.take_if(|_| self.room.is_none());
                    self.room = Some(room);
                }
                Event::Chat(line) => self.chat.hear(line),
                Event::Waiting { ticks_left } => self.ticks_left = Some(ticks_left),
                Event::Started(setup) => return Some(News::Started(setup)),
                Event::View { view, arrived } => {
                    self.last_view = view.outcome.is_none().then_some(arrived);
                    return Some(News::View(view));
                }
                Event::Refused(refusal) => {
                    let may_appear = |joining: &Joining| refusal == Refusal::NoSuchMatch && now < joining.give_up;
                    let Some(joining) = self.joining.take().filter(may_appear) else {
                        return Some(News::Refused(refusal));
                    };
                    self.joining = Some(Joining { retry: Some(now + JOIN_PAUSE), ..joining });
                }
                Event::Failed(error) => return Some(News::Failed(error)),
            }
        }
    }
}
