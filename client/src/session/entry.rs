//! Getting into a server and a match, either of which may want a password.

use std::time::{Duration, Instant};

use independencia_link::{Link, LinkError};
use independencia_protocol::{Dismissal, Password, Refusal, Request, Role};

use super::Session;

/// Scripts start their players together, so one may come before the match that another opens.
const MATCH_PATIENCE: Duration = Duration::from_secs(5);
const JOIN_PAUSE: Duration = Duration::from_millis(500);

/// A request to join, until it is answered.
pub struct Joining {
    name: String,
    role: Role,
    password: Option<Password>,
    /// The player is marked ready on arrival.
    pub ready: bool,
    /// For a match that a command or a link named, which may not be open yet.
    give_up: Option<Instant>,
    retry: Option<Instant>,
    was_typed: bool,
}

#[derive(Default)]
pub struct Prompt {
    /// `None` when it is the server that asks.
    pub match_name: Option<String>,
    pub typed: String,
    /// Why the last try failed.
    pub refusal: Option<Refusal>,
}

impl Joining {
    pub fn of(request: &Request) -> Option<Self> {
        let Request::Join { name, role, password } = request.clone() else { return None };
        Some(Self { name, role, password, ready: false, give_up: None, retry: None, was_typed: false })
    }
}

impl Session {
    /// Without going through the list.
    pub fn join(&mut self, name: String, role: Role, password: Option<Password>, ready: bool) {
        self.request(Request::Join { name, role, password });
        if let Some(joining) = &mut self.joining {
            (joining.ready, joining.give_up) = (ready, Some(Instant::now() + MATCH_PATIENCE));
        }
    }

    pub fn is_joining(&self) -> bool {
        self.joining.as_ref().is_some_and(|joining| joining.give_up.is_some())
    }

    pub fn give_password(&mut self, password: Password) {
        if self.prompt.take().is_some_and(|prompt| prompt.match_name.is_none()) {
            (self.options.password, self.was_password_typed) = (Some(password), true);
            self.link = Link::connect(self.options.clone());
        } else if let Some(joining) = &mut self.joining {
            (joining.password, joining.was_typed) = (Some(password), true);
        }
        self.joining.iter_mut().for_each(|joining| joining.retry = Some(Instant::now()));
    }

    pub fn withhold_password(&mut self) {
        (self.prompt, self.joining) = (None, None);
    }

    pub(super) fn retry_join(&mut self, now: Instant) {
        if let Some(Joining { name, role, password, retry, .. }) = &mut self.joining
            && retry.take_if(|retry| *retry <= now).is_some()
        {
            self.link.request(Request::Join { name: name.clone(), role: *role, password: password.clone() });
        }
    }

    /// A wrong password that came with a command fails it, since a script cannot answer a prompt.
    pub(super) fn asks_for_password(&mut self, error: &LinkError) -> bool {
        let refusal = match error {
            _ if self.has_connected => return false,
            LinkError::Dismissed(Dismissal::PasswordNeeded) => None,
            LinkError::Dismissed(Dismissal::WrongPassword) if self.was_password_typed => Some(Refusal::WrongPassword),
            _ => return false,
        };
        self.prompt = Some(Prompt { refusal, ..Prompt::default() });
        true
    }

    /// False if the refusal is final.
    pub(super) fn keeps_joining(&mut self, refusal: &Refusal, now: Instant) -> bool {
        let Some(mut joining) = self.joining.take() else { return false };
        let prompt = |refusal| Some(Prompt { match_name: Some(joining.name.clone()), refusal, typed: String::new() });
        match refusal {
            Refusal::NoSuchMatch if joining.give_up.is_some_and(|end| now < end) => {
                joining.retry = Some(now + JOIN_PAUSE)
            }
            Refusal::PasswordNeeded => self.prompt = prompt(None),
            Refusal::WrongPassword if joining.was_typed => self.prompt = prompt(Some(refusal.clone())),
            _ => return false,
        }
        self.joining = Some(joining);
        true
    }
}
