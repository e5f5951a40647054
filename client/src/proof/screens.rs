//! The screens that need no server, each in the states that ask most of it.

use independencia_assets::{MAPS, MISSIONS};
use independencia_world::{Level, Mode, Side, View};

use super::screen;
use crate::record::{Record, Victory};
use crate::screens::campaign::Campaign;
use crate::screens::loading::{Loading, Step};
use crate::screens::splash::Splash;
use crate::screens::{records, skirmish};
use crate::solo::Skirmish;

#[test]
fn every_mission_and_the_records_as_the_campaign_is_won() {
    let (mut record, last_view) = (Record::default(), &View { tick: 75_000, ..View::default() });
    for &(map, _) in MISSIONS {
        let mut campaign = Campaign::new(&record, Level::Hard);
        screen(&format!("campaign-{map}"), |_, context, text| _ = campaign.show(context, text, &record));
        record.note(&Victory { map, mode: Mode::Mission(Level::Hard), side: Side::Comuneros, last_view });
    }
    screen("records won", |_, context, text| _ = records::show(context, text, &record));
}

#[test]
fn a_skirmish_on_every_map() {
    for &(map, _) in MAPS {
        let mut terms = Skirmish { map: map.into(), mode: Mode::Battle, army_size: Some(10_000), ..Default::default() };
        screen(&format!("skirmish-{map}"), |_, context, text| {
            _ = skirmish::show(context, text, &mut terms, &mut Default::default())
        });
    }
}

#[test]
fn each_step_of_loading() {
    for (name, mode, step) in [
        ("", None, Step::Mustering),
        ("provincia-del-socorro", Some(Mode::Battle), Step::Downloading(0.5)),
        ("la-marcha", Some(Mode::Mission(Level::Easy)), Step::Building(0.5)),
    ] {
        let loading = Loading { name, map: None, mode, step };
        screen(&format!("loading-{name}"), |_, context, text| _ = loading.show(context, text));
    }
}

#[test]
fn the_splash_at_its_brightest() {
    let (mut splash, mut frames) = (Splash::default(), 0..12);
    screen("splash", |frame, context, text| {
        frame.elapsed *= f32::from(frames.next().is_some());
        assert!(!splash.show(frame, context, text));
    });
}

#[test]
fn waiting_for_a_server() {
    screen("connecting", |_, context, text| {
        let words =
            text.with("connect-connecting", &[("address", "[2001:db8:1781:1781:1781:1781:1781:1]:17810".into())]);
        crate::screens::please_wait(context, text, &words);
    });
}
