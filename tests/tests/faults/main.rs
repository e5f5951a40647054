//! Bad networks, in virtual time, over real QUIC. The faults are seeded; QUIC's own randomness is not.

mod network;
mod world;

use std::time::Duration;

use independencia_protocol::{Request, Role};
use independencia_tests::view_ages_ms;
use independencia_world::*;
use network::Faults;
use world::{Client, World};

const BAD: Faults = Faults { one_way_ms: 100, jitter_ms: 0, loss_percent: 5, duplicate_percent: 0 };

fn longest_gap(client: &Client) -> Duration {
    client.arrivals.windows(2).map(|pair| pair[1].1 - pair[0].1).max().unwrap()
}

/// Of the one beside the server.
#[track_caller]
fn assert_is_undisturbed(client: &Client) {
    assert!(client.arrivals.windows(2).all(|pair| pair[0].0 + 1 == pair[1].0));
    assert!(longest_gap(client) < Duration::from_millis(60), "{:?}", longest_gap(client));
}

#[tokio::test(start_paused = true)]
async fn a_battle_over_a_slow_lossy_link_is_seen_fresh_and_slows_nobody_else() {
    for seed in 1..=3 {
        let mut world = World::duel(seed, 280, BAD).await;
        world.charge();
        world.run(60_000).await;
        let [near, far] = &world.clients[..] else { unreachable!() };
        let ages = view_ages_ms(&near.arrivals, &far.arrivals);
        let (median, p99) = (ages[ages.len() / 2], ages[ages.len() * 99 / 100]);
        println!(
            "seed {seed}: views were {median:.0} ms old, {p99:.0} ms at p99 and {:.0} ms at most",
            ages[ages.len() - 1]
        );
        assert!(ages.len() > 4000 && median > 100.0 && p99 < 600.0);
        assert_is_undisturbed(near);
    }
}

#[tokio::test(start_paused = true)]
async fn a_thousand_units_are_revealed_through_small_packets_and_loss() {
    for seed in 1..=2 {
        let mut world = World::duel(seed, 700, Faults::default()).await;
        world.charge();
        world.enter(Faults::default(), Request::join("m", Role::Spectator)).await;
        world.enter(Faults { jitter_ms: 20, ..BAD }, Request::join("m", Role::Spectator)).await;
        world.until(|world| !world.clients[3].views.is_empty()).await;
        assert!(world.clients[3].view().units.len() >= 1000);
        world.run(4000).await;
        for _ in 0..30 {
            world.run(500).await;
            let (truth, seen) = (&world.clients[2], world.clients[3].view());
            assert!(truth.views.get(&seen.tick) == Some(seen), "seed {seed}: {} of {}", seen.tick, truth.view().tick);
        }
        assert_is_undisturbed(&world.clients[0]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_player_whose_address_changes_is_playing_again_within_a_second() {
    let mut world = World::duel(1, 100, Faults { one_way_ms: 40, ..Faults::default() }).await;
    for round in 0..8 {
        world.run(3000 + 50 * round).await;
        world.network.change_address(world.clients[1].machine);
    }
    world.run(3000).await;
    let ages = view_ages_ms(&world.clients[0].arrivals, &world.clients[1].arrivals);
    println!("the view was {:.0} ms old at most", ages[ages.len() - 1]);
    assert!(ages[ages.len() - 1] < 1000.0 && world.clients[1].reconnections == 0);
}

#[tokio::test(start_paused = true)]
async fn no_order_is_lost_in_a_storm_of_faults() {
    let mut reconnections = 0;
    for seed in 1..=4 {
        let (mut random, mut world) = (fastrand::Rng::with_seed(seed), World::duel(seed, 60, BAD).await);
        let machine = world.clients[1].machine;
        let army: Vec<_> = world.clients[1].army(Side::Spanish).map(|unit| unit.id).collect();
        for &unit in &army {
            let (one_way_ms, jitter_ms) = (random.u64(5..200), random.u64(..80));
            let faults =
                Faults { one_way_ms, jitter_ms, loss_percent: random.u8(..25), duplicate_percent: random.u8(..20) };
            world.network.set_faults(machine, faults);
            let is_cut = random.u8(..12) == 0;
            if is_cut {
                world.network.set_faults(machine, Faults { loss_percent: 100, ..faults });
            }
            if random.u8(..6) == 0 {
                world.network.change_address(machine);
            }
            world.clients[1].link.order(Order::now(vec![unit], Task::Hold));
            world.run(random.u64(..if is_cut { 18_000 } else { 1500 })).await;
            if is_cut {
                // Before the computer would take the army over.
                world.network.set_faults(machine, BAD);
                world.until(|world| world.clients[1].view().tick + 20 > world.clients[0].view().tick).await;
            }
        }
        world.network.set_faults(machine, BAD);
        world.until(|world| world.clients[1].army(Side::Spanish).all(|unit| unit.activity == Activity::Holding)).await;
        assert_is_undisturbed(&world.clients[0]);
        reconnections += world.clients[1].reconnections;
    }
    assert!(reconnections > 0);
}
