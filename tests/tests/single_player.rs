//! The embedded server's saves, through a real link on loopback.

use std::path::Path;

use independencia_link::{Event, Link, Options};
use independencia_protocol::*;
use independencia_server::Embedded;
use independencia_tests::{PATIENCE, until};
use independencia_world::*;

fn start(data: &Path) -> (Link, Embedded) {
    let server = Embedded::start(Path::new("puente-real"), Some(data)).unwrap();
    (Link::connect(Options { address: server.address.clone(), name: "Ana".into(), data: None, password: None }), server)
}

fn saves(link: &Link) -> Vec<(SaveId, SaveSummary)> {
    link.request(Request::ListSaves);
    until(link, |event| if let Event::Saves(list) = event { Some(list.saves) } else { None })
}

/// Returns the side and the first tick.
fn load(link: &Link, save: SaveId) -> (Side, Tick) {
    link.request(Request::Load { save, name: "test".into() });
    link.request(Request::SetReady(true));
    let seat = until(link, |event| if let Event::Started(setup) = event { setup.seat } else { None });
    (seat.side, until(link, |event| if let Event::View { view, .. } = event { Some(view.tick) } else { None }))
}

#[test]
fn a_save_reloads_at_once_and_in_a_later_game() {
    let data = tempfile::tempdir().unwrap();
    let (link, server) = start(data.path());
    let settings =
        MatchSettings { mode: Mode::Battle, army_size: Some(30), ..MatchSettings::duel("test", "puente-real") };
    link.request(Request::Create { settings, role: Role::Player(Some(Side::Spanish)) });
    link.request(Request::AddComputer(Side::Comuneros, Level::Easy));
    link.request(Request::SetReady(true));
    until(&link, |event| matches!(event, Event::View { view, .. } if view.tick > 2).then_some(()));
    link.request(Request::Save { name: "mine".into() });
    let saved = until(&link, |event| if let Event::Saved(save) = event { Some(save) } else { None });
    let id = saves(&link)[0].0;
    assert_eq!(load(&link, id), (Side::Spanish, saved.tick));
    until(&link, |event| matches!(event, Event::View { .. }).then_some(()));
    drop((link, server));

    let (link, _server) = start(data.path());
    let kept = saves(&link);
    assert_eq!(kept.iter().map(|(_, save)| save.is_autosave).collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(load(&link, id), (Side::Spanish, saved.tick));
}

#[test]
fn nobody_else_on_the_computer_gets_in() {
    let data = tempfile::tempdir().unwrap();
    let (owner, server) = start(data.path());
    until(&owner, |event| matches!(event, Event::Connected { .. }).then_some(()));
    let stranger =
        Link::connect(Options { address: server.address.clone(), name: "Eve".into(), data: None, password: None });
    assert!(matches!(stranger.next_within(PATIENCE), Some(Event::Failed(_) | Event::Reconnecting)));
}
