//! Two worlds that differ only under the fog give a player the same bytes.

use independencia_protocol::framing;
use independencia_server::play::Broadcast;
use independencia_sim::{Placement, Sim};
use independencia_world::*;

use crate::views::puente_real;

const PLAYER: Seat = Seat { side: Side::Comuneros, index: 0 };
const ENEMY: Seat = Seat { side: Side::Spanish, index: 0 };

/// All that the player is sent while a skirmish is fought at the bridge. `hidden` more Spaniards are raised before
/// everyone else, and are marched about behind the eastern hills.
fn everything_sent(hidden: i32) -> (Vec<Vec<u8>>, Sim) {
    let scenario = puente_real(Mode::Battle);
    let block = |id: &str, count: i32, x: i32, y: i32| {
        let kind = scenario.rules.kind(id).unwrap();
        let seat = scenario.rules.unit(kind).side.seat(0);
        (0..count).map(move |n| Placement {
            kind,
            seat,
            at: Tile::new(x + n % 6, y + n / 6).centre(),
            facing: Angle(0),
        })
    };
    let visible = block("espada", 12, 77, 50).chain(block("rifle", 6, 84, 51));
    let own = block("machete", 24, 50, 50).chain(block("honda", 12, 44, 50));
    let placements: Vec<_> = block("rifle", hidden, 125, 30).chain(own).chain(visible).collect();
    let mut sim = Sim::new(scenario.clone(), 9, &placements).unwrap();
    let mut broadcast = Broadcast::new(&sim, Audience::Side(PLAYER.side));
    let mut sent = vec![broadcast.replica().whole_frame().to_vec()];
    let army: Vec<_> = (1..=36).map(Handle).collect();
    let go = |x, y| Destination::Point(Tile::new(x, y).centre());
    for tick in 0..900 {
        let mut orders = match tick {
            0 => vec![(PLAYER, Order::now(army.clone(), Task::AttackMove(go(88, 52))))],
            // The route by the ford leads through land that the player has never seen.
            600 => vec![(PLAYER, Order::now(army.clone(), Task::Move(go(90, 84))))],
            // Guesses at handles, for both kinds of use.
            _ => vec![
                (PLAYER, Order::now(vec![Handle(1)], Task::Attack(Handle(tick % 300)))),
                (PLAYER, Order::now(vec![Handle(36 + tick % 300)], Task::Stop)),
            ],
        };
        let from_player = orders.len();
        let marches = (1..=hidden).map(|n| {
            (ENEMY, Order::now(vec![Handle(n as u32)], Task::Move(go(120 + n % 20, 20 + (n + tick as i32) % 30))))
        });
        orders.extend(marches.filter(|_| tick < 40));
        sent.push(framing::encode(&sim.step(&orders)[..from_player].to_vec()).to_vec());
        sent.push(broadcast.encode(&sim).to_vec());
    }
    (sent, sim)
}

#[test]
fn what_is_hidden_changes_nothing_that_is_sent() {
    let (plain, fought) = everything_sent(0);
    assert!(fought.view(Audience::Spectators).units.len() < 40, "there was no fight");
    for hidden in [1, 120] {
        let (sent, sim) = everything_sent(hidden);
        assert_ne!(sim.hash(), fought.hash());
        assert_eq!(sent.iter().zip(&plain).position(|(one, other)| one != other), None);
    }
}
