//! From a client's first packet until it is let in, or told why not.

use anyhow::{Result, ensure};
use independencia_protocol::limits::{CONNECT_TIMEOUT, MAX_GREETING_BYTES};
use independencia_protocol::{Dismissal, Greeting, Hello, Password, Refusal, clean_player_name, framing};

use super::gate::Pass;
use super::hall::Hall;
use crate::lobby::Guest;
use crate::saves::PlayerKey;

pub struct Arrival {
    pub connection: quinn::Connection,
    pub send: quinn::SendStream,
    pub receive: quinn::RecvStream,
    pub guest: Guest,
    /// They lack the server's password, and may only return to their seat.
    pub is_seat_only: bool,
}

/// `None` for a client that wanted only the server's status.
pub async fn greet(incoming: quinn::Incoming, pass: &Pass, hall: &Hall) -> Result<Option<Arrival>> {
    let connection = incoming.await?;
    let (mut send, mut receive) = connection.accept_bi().await?;
    let (ours, theirs): (_, Greeting) = (Greeting::ours(), framing::read(&mut receive, MAX_GREETING_BYTES).await?);
    framing::write(&mut send, &ours).await?;
    if theirs.protocol != ours.protocol {
        // The client needs our greeting to say what is wrong.
        wait_for_hang_up(&connection).await;
    }
    ensure!(theirs.protocol == ours.protocol, "the client is version {theirs} and this is version {ours}");
    let Hello::Player { name, secret, password } = framing::read(&mut receive, MAX_GREETING_BYTES).await? else {
        framing::write(&mut send, &hall.status()).await?;
        wait_for_hang_up(&connection).await;
        return Ok(None);
    };
    ensure!(hall.admits(secret), "this server is another player's own");
    let guest = admit(&name, PlayerKey::of(secret), password, pass, hall).await;
    let (guest, is_seat_only) = guest.inspect_err(|dismissal| dismissal.close(&connection))?;
    Ok(Some(Arrival { connection, send, receive, guest, is_seat_only }))
}

async fn wait_for_hang_up(connection: &quinn::Connection) {
    let _ = tokio::time::timeout(CONNECT_TIMEOUT / 2, connection.closed()).await;
}

/// Someone who holds a seat has given the password before, and a neighbour's wrong guesses must not lock them out.
async fn admit(
    name: &str,
    key: PlayerKey,
    password: Option<Password>,
    pass: &Pass,
    hall: &Hall,
) -> Result<(Guest, bool), Dismissal> {
    let name = clean_player_name(name).map_err(|refusal| match refusal {
        Refusal::ReservedName => Dismissal::ReservedName,
        _ => Dismissal::BadName,
    })?;
    let holds_a_seat = hall.keeps_a_seat_for(key);
    let objection = match (&hall.lock, password) {
        (None, _) => None,
        (Some(_), None) => Some(Dismissal::PasswordNeeded),
        (Some(lock), Some(password)) => match pass.guess(async { lock.opens_with(&password) }).await {
            Ok(true) => None,
            Ok(false) => Some(Dismissal::WrongPassword),
            Err(_) => Some(Dismissal::TooManyGuesses),
        },
    };
    objection.filter(|_| !holds_a_seat).map_or(Ok(()), Err)?;
    Ok((Guest { id: pass.id, name, key }, objection.is_some()))
}
