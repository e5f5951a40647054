//! From the list of servers to a session on one of them.

use independencia_engine::{Frame, egui};
use independencia_link::{Options, Passwords};
use independencia_protocol::{Address, Role};

use super::App;
use super::menus::Menu;
use crate::screens::connect::{Choice, ConnectForm};
use crate::screens::list::MatchList;
use crate::screens::{self, Answer};
use crate::servers::{Lookout, ServerBook};
use crate::session::Session;

impl App {
    pub(super) fn show_connect(&mut self, frame: &Frame, context: &egui::Context) {
        self.connect.lookout.refresh(&self.servers.value, frame.now);
        match self.connect.show(context, &self.text, &self.servers.value) {
            None => {}
            Some(Answer::Back) => {
                self.menu = Menu::Title;
                self.connect = ConnectForm { name: self.connect.name.clone(), ..ConnectForm::default() };
            }
            Some(Answer::Done(Choice::Save(address))) => self.change_servers(|book| book.save(&address)),
            Some(Answer::Done(Choice::Forget(address))) => self.change_servers(|book| _ = book.forget(&address)),
            Some(Answer::Done(Choice::Connect(address))) => {
                self.remember_name();
                self.visit(address, Role::Player(None), Passwords::default());
            }
            Some(Answer::Done(Choice::Host(plan))) => match Session::host(plan, self.player_name(), &self.data) {
                Ok(session) => {
                    let left_out = session.hosting.iter().flat_map(|hosting| &hosting.left_out);
                    self.notices
                        .extend(left_out.map(|cause| self.text.with("host-left-out", &[("cause", cause.into())])));
                    self.remember_name();
                    (self.connect.hosting, self.connect.lookout) = (None, Lookout::default());
                    (self.session, self.list) = (Some(session), MatchList::default());
                }
                Err(error) => {
                    let cause = format!("{error:#}");
                    self.connect.failure = Some(self.text.with("failed-hosting", &[("cause", cause.into())]));
                }
            },
        }
    }

    /// It goes straight to the address's match, if it names one. Asking for a side also marks the player ready.
    pub(super) fn visit(&mut self, address: Address, role: Role, passwords: Passwords) {
        (self.menu, self.connect.lookout) = (Menu::Connect, Lookout::default());
        // It stays in the form for another try, until the server has answered.
        self.connect.address = address.to_string();
        let (match_name, name, data) = (address.match_name.clone(), self.player_name(), Some(self.data.clone()));
        let mut session = Session::open(Options { address, name, data, password: passwords.of_server });
        if let Role::Player(side) = role {
            session.preferred_side = side;
        }
        if let Some(name) = match_name {
            session.join(name, role, passwords.of_match, session.preferred_side.is_some());
        }
        self.session = Some(session);
    }

    pub(super) fn note_visit(&mut self) {
        let Some(session) = self.session.as_ref().filter(|it| !it.is_solo() && it.hosting.is_none()) else { return };
        let (address, name) = (session.address.host_and_port(), session.server_name.clone());
        self.connect.address.clear();
        self.change_servers(|book| book.note_visit(&address, &name));
    }

    pub(super) fn show_prompt(&mut self, context: &egui::Context) {
        let Some(session) = &mut self.session else { return };
        let (server, Some(prompt)) = (session.address.host_and_port(), &mut session.prompt) else { return };
        self.is_launching = false;
        match screens::password::show(context, &self.text, &server, prompt) {
            None => {}
            Some(Answer::Done(password)) => session.give_password(password),
            Some(Answer::Back) if session.has_connected => session.withhold_password(),
            Some(Answer::Back) => self.end_session(),
        }
    }

    fn change_servers(&mut self, change: impl FnOnce(&mut ServerBook)) {
        let stored = self.servers.change(change);
        self.report(stored);
    }

    fn remember_name(&mut self) {
        let name = self.player_name();
        self.remember(|settings| settings.name = Some(name));
    }
}
