//! Any orders at all keep the simulation sound, and a snapshot of any tick goes on exactly as the original.

use independencia_sim::Sim;
use independencia_world::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::field::*;

fn orders() -> impl Strategy<Value = (Seat, Order)> {
    let place = || (-TILE..49 * TILE, -TILE..41 * TILE).prop_map(|(x, y)| Pos::new(x, y));
    let handle = || (0..120_u32).prop_map(Handle);
    let to = || {
        prop_oneof![place().prop_map(Destination::Point), (place(), place()).prop_map(|(a, b)| Destination::Line(a, b))]
    };
    let task = prop_oneof![
        3 => to().prop_map(Task::Move),
        3 => to().prop_map(Task::AttackMove),
        1 => place().prop_map(Task::Patrol),
        2 => handle().prop_map(Task::Attack),
        1 => handle().prop_map(Task::Guard),
        4 => (0..5_u8, place()).prop_map(|(kind, at)| Task::Build { kind: StructureKind(kind), corner: at.tile() }),
        1 => handle().prop_map(Task::Repair),
        1 => (0..10_u8).prop_map(|kind| Task::Arm { kind: Kind(kind), at: None }),
        1 => prop_oneof![Just(Task::Stop), Just(Task::Hold)],
    ];
    let units = || prop::collection::vec(handle(), 0..80);
    let order = prop_oneof![
        9 => (units(), task, any::<bool>()).prop_map(|(units, task, queue)| Order::Units { units, task, queue }),
        1 => (40..60_u32).prop_map(|id| Order::Demolish { structure: Handle(id) }),
        1 => (40..60_u32, 0..10_u8).prop_map(|(id, kind)| Order::Produce { structure: Handle(id), product: Product::Unit(Kind(kind)) }),
        1 => units().prop_map(|units| Order::UseAbility { units }),
    ];
    (prop_oneof![Just(REBELS), Just(CROWN)], order)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1781), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn a_restored_snapshot_stays_the_same(script in prop::collection::vec((orders(), 0..60), 60), saved_at in 0..60_usize) {
        let land = Plan::new(48, 40).paint(Ground::Water, 22..25, 0..33).paint(Ground::Bridge, 22..25, 9..10);
        let land = land.paint(Ground::Woods, 5..15, 25..35).paint(Ground::Crag, 30..40, 20..30).paint(Ground::Grass, 33..36, 23..26);
        let mut land = Plan { mode: Mode::Conquest, ..land };
        for (x, side) in [(12, Side::Comuneros), (34, Side::Spanish)] {
            land.map.towns.push(Town { name: "town".into(), plaza: at(x, 10), radius: Distance::tiles(4), owner: Some(side) });
        }
        let rebels = land.unit("procer", 1, 1).block("machete", 15, 5, (10, 5)).block("campesino", 10, 5, (10, 8)).block("honda", 15, 5, (10, 12));
        let mut field = rebels.block("espada", 20, 5, (30, 5)).block("rifle", 15, 5, (30, 12)).unit("rifle", 34, 24).start();
        let mut twin: Option<Sim> = None;
        for (step, (order, pause)) in script.into_iter().enumerate() {
            if step == saved_at {
                twin = Some(postcard::from_bytes(&postcard::to_stdvec(&field.sim).unwrap()).unwrap());
            }
            let orders = [order];
            let answers = field.sim.step(&orders);
            (0..pause).for_each(|_| field.step());
            if let Some(twin) = &mut twin {
                prop_assert_eq!(twin.step(&orders), answers);
                (0..pause).for_each(|_| drop(twin.step(&[])));
                prop_assert_eq!(twin.hash(), field.sim.hash());
            }
        }
    }
}
