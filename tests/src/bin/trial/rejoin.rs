//! `trial rejoin`: how long a player takes to return to a long match, from a new program with a new address.

use std::time::Instant;

use anyhow::{Context, Result};
use independencia_protocol::{MatchSettings, Request, Role};
use independencia_server::journal::Entry;
use independencia_server::saves::container::encode;
use independencia_tests::{Server, edit_journal, journals_in};
use independencia_world::{Mode, Side, TICKS_PER_SECOND};
use serde_json::{Value, json};

use crate::figures::spread;
use crate::player::{Player, Style, play_until};

#[derive(clap::Args)]
pub struct Arguments {
    /// The age of the match. The time is added to its journal, and the server runs it as it starts
    #[arg(long, default_value_t = 120)]
    minutes: u32,
    #[arg(long, default_value_t = 10)]
    returns: u32,
}

pub fn run(arguments: &Arguments) -> Result<Value> {
    let (data, identities) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let enter = |server: &Server, side, request| {
        let player = Player::connect_as(Some(identities.path()), &server.invite, "long", side, Style::Still)?;
        player.link.request(request);
        player.link.request(Request::SetReady(true));
        anyhow::Ok(player)
    };
    let join = |side| Request::join("long", Role::Player(Some(side)));

    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let settings = MatchSettings::duel("long", independencia_assets::DEFAULT_MAP);
    let settings = MatchSettings { mode: Mode::Battle, army_size: Some(280), ..settings };
    let mut host =
        [enter(&server, Side::Comuneros, Request::Create { settings, role: Role::Player(Some(Side::Comuneros)) })?];
    play_until(&mut host, |host| host[0].is_in_room)?;
    play_until(&mut [enter(&server, Side::Spanish, join(Side::Spanish))?], |guest| guest[0].tick() > 0)?;
    drop(host);
    server.stop();
    let ticks = arguments.minutes * 60 * TICKS_PER_SECOND;
    let journal = journals_in(data.path(), "journal").pop().context("the match has no journal")?;
    edit_journal(&journal, |journal| journal.entries.extend(encode(&Entry::Tick).repeat(ticks as usize)));

    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let mut players = vec![
        enter(&server, Side::Comuneros, join(Side::Comuneros))?,
        enter(&server, Side::Spanish, join(Side::Spanish))?,
    ];
    play_until(&mut players, |players| players.iter().all(|player| player.views.len() > 1))?;
    let (mut return_ms, mut has_same_fog) = (Vec::new(), true);
    let fog = |player: &Player| player.views.back().map(|(view, _)| view.fog.clone());
    for _ in 0..arguments.returns {
        let before = players.pop().as_ref().and_then(fog);
        let began = Instant::now();
        players.push(enter(&server, Side::Spanish, join(Side::Spanish))?);
        play_until(&mut players, |players| players[1].tick() > 0)?;
        return_ms.push((players[1].arrivals[0].1 - began).as_secs_f64() * 1000.0);
        has_same_fog &= fog(&players[1]) == before;
        // The limit on requests allows two returns a second.
        play_until(&mut players, |players| players[1].views.len() > TICKS_PER_SECOND as usize / 2)?;
    }
    Ok(json!({
        "passed": has_same_fog && players[1].tick() > ticks && !players[1].has_ended(),
        "tick": players[1].tick(),
        "launch_to_first_view_ms": spread(return_ms),
    }))
}
