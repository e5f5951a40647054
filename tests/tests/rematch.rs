//! Two players finish a match on a real server, and play it again.

use independencia_link::{Event, Link, Options};
use independencia_protocol::*;
use independencia_tests::{Server, until};
use independencia_world::{Level, Mode, Order, Side};

#[track_caller]
fn room(link: &Link, is_it: impl Fn(&RoomState) -> bool) -> RoomState {
    until(link, |event| if let Event::Room(room) = event { is_it(&room).then_some(room) } else { None })
}

fn view(link: &Link, is_over: bool) {
    until(link, |event| matches!(event, Event::View { view, .. } if view.outcome.is_some() == is_over).then_some(()));
}

fn refusal(link: &Link) -> Refusal {
    until(link, |event| if let Event::Refused(refusal) = event { Some(refusal) } else { None })
}

#[test]
fn a_rematch_keeps_the_seats_the_computers_the_settings_and_the_password() {
    let (server, data) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let [ana, luis, stranger] = ["Ana", "Luis", "Eva"].map(|name| {
        let (address, data) = (server.address.to_string().parse().unwrap(), Some(data.path().join(name)));
        Link::connect(Options { address, name: name.into(), data, password: None })
    });
    let password = Some("aguardiente".parse::<Password>().unwrap());
    let settings =
        MatchSettings { mode: Mode::Battle, army_size: Some(24), ..MatchSettings::duel("Socorro", "barichara") };
    let settings = MatchSettings { password: password.clone(), ..settings };
    ana.request(Request::Create { settings, role: Role::Player(Some(Side::Spanish)) });
    room(&ana, |_| true);
    luis.request(Request::Join { name: "Socorro".into(), role: Role::Player(None), password });
    room(&luis, |_| true);
    ana.request(Request::AddComputer(Side::Spanish, Level::Easy));
    [&ana, &luis].into_iter().for_each(|link| link.request(Request::SetReady(true)));
    let first = room(&luis, |room| room.summary.phase == Phase::Playing);
    view(&luis, false);

    luis.request(Request::Rematch);
    assert_eq!(refusal(&luis), Refusal::NotOver);
    luis.request(Request::join("Socorro", Role::Player(None)));
    until(&luis, |event| matches!(event, Event::Started(_)).then_some(()));
    luis.order(Order::Surrender);
    view(&ana, true);

    ana.request(Request::Rematch);
    let waiting = room(&ana, |room| room.summary.phase == Phase::Gathering);
    assert_eq!(waiting.summary.seats.comuneros, [Occupant::Awaited { name: "Luis".into() }]);
    let offer = until(&luis, |event| if let Event::Team(TeamNews::Rematch(seat)) = event { Some(seat) } else { None });
    assert_eq!(offer, Side::Spanish.seat(0));
    stranger.request(Request::join("Socorro 2", Role::Spectator));
    assert_eq!(refusal(&stranger), Refusal::PasswordNeeded);

    luis.request(Request::Rematch);
    room(&luis, |room| room.summary.phase == Phase::Gathering);
    [&ana, &luis].into_iter().for_each(|link| link.request(Request::SetReady(true)));
    let second = room(&luis, |room| room.summary.phase == Phase::Playing);
    assert_eq!((second.summary, second.seat), (MatchSummary { name: "Socorro 2".into(), ..first.summary }, first.seat));
    view(&luis, false);
}
