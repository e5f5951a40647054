//! A visit to one server, and what is known from it. Playing alone is a visit to a server inside this program.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_link::{Event, Link, LinkError, Options, Setup};
use independencia_protocol::replay::Statistics;
use independencia_protocol::{
    Address, Bulletin, MatchSummary, Occupant, Pace, Phase, Refusal, Request, Role, RoomState, SaveList, SaveSummary,
};
use independencia_server::Embedded;
use independencia_world::{Side, Tick, View};

use crate::solo::Solo;
use crate::ui::chat::Chat;

/// How often the list of matches is asked for while it is on the screen.
const LIST_EVERY: Duration = Duration::from_secs(2);
/// Scripts start their players together, so one may come before the match that another opens.
const MATCH_PATIENCE: Duration = Duration::from_secs(5);
const JOIN_PAUSE: Duration = Duration::from_millis(500);
/// A lost connection takes many seconds to be sure of, and a frozen field needs explaining sooner.
const SILENCE: Duration = Duration::from_millis(1500);

/// What the rest of the game must act on.
pub enum News {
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
    pub address: Address,
    pub name: String,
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

impl Session {
    /// `data` is where the player's identity and the server's certificate are kept.
    pub fn connect(address: Address, name: String, data: Option<&Path>) -> Self {
        Self {
            link: Link::connect(Options {
                address: address.clone(),
                name: name.clone(),
                data: data.map(Path::to_owned),
                password: None,
            }),
            server: None,
            address,
            name,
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

    pub fn join(&mut self, name: String, role: Role, ready: bool) {
        let request = Request::join(&name, role);
        self.link.request(request.clone());
        self.joining = Some(Joining { request, ready, give_up: Instant::now() + MATCH_PATIENCE, retry: None });
    }

    pub fn is_joining(&self) -> bool {
        self.joining.is_some()
    }

    pub fn request(&mut self, request: Request) {
        if request == Request::Leave {
            (self.room, self.ticks_left, self.listed, self.chat) = (None, None, None, Chat::default());
            (self.ranged_percent, self.statistics) = (None, None);
        }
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
        if let Some(joining) = &mut self.joining
            && joining.retry.take_if(|retry| *retry <= now).is_some()
        {
            self.link.request(joining.request.clone());
        }
        loop {
            match self.link.try_next()? {
                Event::Connected { maps, .. } => {
                    (self.maps, self.has_connected, self.is_reconnecting) = (maps, true, false)
                }
                Event::Downloading { .. } => {}
                Event::Reconnecting => self.is_reconnecting = true,
                Event::Matches(matches) => self.matches = matches,
                Event::Saves(saves) => self.saves = Some(saves),
                Event::Saved(save) if save.is_autosave => {}
                Event::Saved(save) => return Some(News::Saved(save)),
                Event::Room(room) => {
                    if (self.joining.take().is_some_and(|joining| joining.ready) || self.is_picking_a_save())
                        && room.summary.phase == Phase::Gathering
                    {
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
