//! Towns, money and structures.

use independencia_world::*;

use crate::field::*;

const HOME: u8 = 0;
const FORT: u8 = 1;

/// A rebel town in the west and one of the Crown's in the east, with no countryside to blur the sums.
fn province() -> Plan {
    let mut plan = Plan { mode: Mode::Conquest, ..Plan::new(100, 40) };
    for (x, owner) in [(15, Side::Comuneros), (85, Side::Spanish)] {
        plan.map.towns.push(Town {
            name: "town".into(),
            plaza: at(x, 20),
            radius: Distance::tiles(4),
            owner: Some(owner),
        });
    }
    (plan.rules.conquest.countryside_towns, plan.rules.conquest.start_reales) = (0, 1000);
    plan
}

fn without_volunteers(mut plan: Plan) -> Plan {
    plan.rules.conquest.rebels.volunteer_ticks = Tick::MAX;
    plan
}

impl Field {
    fn rules(&self) -> &Rules {
        &self.sim.scenario().rules
    }

    fn account(&self, seat: Seat) -> Account {
        self.view(seat).account(seat).unwrap().clone()
    }

    fn count(&self, seat: Seat, id: &str) -> usize {
        self.own(seat).iter().filter(|unit| self.rules().unit(unit.kind).id == id && unit.seat == seat).count()
    }

    fn try_build(&mut self, seat: Seat, id: &str, x: i32, y: i32) -> Result<(), OrderRefusal> {
        let task = Task::Build { kind: self.rules().structure_kind(id).unwrap(), corner: Tile::new(x, y) };
        self.try_order(seat, Order::Units { units: ids(&self.own(seat)), task, queue: true })
    }

    fn until_built(&mut self, seat: Seat) {
        self.until(120, |field| field.view(seat).structures.iter().all(|it| it.progress == Progress::Finished));
    }

    fn build(&mut self, seat: Seat, id: &str, x: i32, y: i32) -> Handle {
        self.try_build(seat, id, x, y).unwrap();
        self.until_built(seat);
        self.view(seat).structures.last().unwrap().id
    }

    fn produce(&mut self, seat: Seat, structure: Handle, id: &str) -> Result<(), OrderRefusal> {
        let product = self.rules().kind(id).map(Product::Unit).or(self.rules().research_id(id).map(Product::Research));
        self.try_order(seat, Order::Produce { structure, product: product.unwrap() })
    }
}

#[test]
fn high_tax_pays_double_holds_a_while_and_sends_campesinos_to_the_rebels() {
    let mut field = without_volunteers(province()).unit("machete", 15, 20).unit("espada", 85, 20).start();
    let low = field.rules().conquest.crown.tax_per_minute;
    field.wait(60);
    assert_eq!(field.account(CROWN).reales, 1000 + low);
    assert_eq!(field.try_order(REBELS, Order::SetTax { town: HOME, tax: Tax::High }), Err(OrderRefusal::NotCrownTown));
    field.try_order(CROWN, Order::SetTax { town: FORT, tax: Tax::High }).unwrap();
    assert_eq!(field.try_order(CROWN, Order::SetTax { town: FORT, tax: Tax::Low }), Err(OrderRefusal::TaxFixed));
    field.wait(60);
    assert_eq!((field.account(CROWN).reales, field.account(CROWN).income_per_minute), (1000 + 3 * low, 2 * low));

    field.wait(180);
    let seen_by_rebels = field.view(REBELS).towns[usize::from(FORT)];
    assert_eq!((seen_by_rebels.unrest, seen_by_rebels.ledger), (100, None));
    assert!(field.count(REBELS, "campesino") >= 8 && all_within(&field.own(REBELS), 4, at(15, 20)));
    field.try_order(CROWN, Order::SetTax { town: FORT, tax: Tax::Low }).unwrap();
    field.wait(60);
    assert_eq!(u32::from(field.view(CROWN).towns[1].unrest), 100 - field.rules().conquest.crown.unrest_fade_per_minute);
}

#[test]
fn taking_a_crown_town_loots_its_chest_and_raises_the_cap() {
    let mut field = without_volunteers(province()).unit("machete", 70, 20).unit("espada", 98, 38).start();
    field.wait(120);
    let (chest, before) = (field.view(CROWN).towns[1].ledger.unwrap().chest, field.account(REBELS));
    field.order_all(REBELS, walk_to(84, 20));
    field.until(30, |field| field.view(REBELS).towns[1].owner == Some(Side::Comuneros));
    let [Event::Looted { town: FORT, reales }] = field.view(CROWN).events[..] else { panic!("no loot") };
    let after = field.account(REBELS);
    assert!(chest > 0 && reales >= chest && after.reales >= before.reales + reales);
    assert_eq!(after.army_cap_tenths, before.army_cap_tenths + 10 * field.rules().conquest.army_cap_per_town);
}

#[test]
fn volunteers_come_until_the_cap_and_are_split_evenly() {
    let mut plan = province().unit("machete", 15, 20).unit("machete", 16, 20).unit("espada", 85, 20);
    plan.placements[1].seat.index = 1;
    (plan.rules.conquest.army_cap, plan.rules.conquest.army_cap_per_town) = (3, 4);
    let mut field = plan.start();
    field.wait(240);
    assert_eq!([0, 1].map(|index| field.count(Side::Comuneros.seat(index), "campesino")), [4, 4]);
    let accounts = field.view(REBELS).accounts;
    assert_eq!((accounts.len(), accounts[0].reales), (2, accounts[1].reales));
}

#[test]
fn a_barracks_trains_in_turn_sends_to_its_rally_point_and_waits_for_room() {
    let mut plan = province().unit("machete", 15, 20).block("espada", 2, 2, (85, 20));
    (plan.rules.conquest.army_cap, plan.rules.conquest.army_cap_per_town, plan.rules.conquest.crown.tax_per_minute) =
        (9, 0, 0);
    let mut field = plan.start();
    assert_eq!(field.try_build(CROWN, "weapons-centre", 84, 19), Err(OrderRefusal::NotAvailable));
    assert_eq!(field.try_build(CROWN, "barracks", 40, 19), Err(OrderRefusal::Unexplored));
    let barracks = field.build(CROWN, "barracks", 84, 19);
    assert_eq!(field.try_build(CROWN, "watchtower", 86, 21), Err(OrderRefusal::SiteBlocked));
    assert_eq!(field.produce(REBELS, barracks, "rifle"), Err(OrderRefusal::NoSuchStructure));
    assert_eq!(field.produce(CROWN, barracks, "barrera"), Err(OrderRefusal::NotAvailable));

    field.try_order(CROWN, Order::Rally { structure: barracks, to: Some(at(60, 10)) }).unwrap();
    ["rifle", "espada"].into_iter().for_each(|id| field.produce(CROWN, barracks, id).unwrap());
    let before = field.account(CROWN).reales;
    field.produce(CROWN, barracks, "rifle").unwrap();
    field.wait(40);
    assert_eq!((field.count(CROWN, "rifle"), field.count(CROWN, "espada")), (1, 3));
    assert!(all_within(&field.own(CROWN)[2..], 4, at(60, 10)));
    assert_eq!(field.view(CROWN).structures[0].done_at, None);
    field.try_order(CROWN, Order::Cancel { structure: barracks, index: 0 }).unwrap();
    assert_eq!(field.account(CROWN).reales, before);

    field.order_all(CROWN, walk_to(55, 20));
    field.wait(15);
    assert_eq!(field.try_build(CROWN, "barracks", 55, 25), Err(OrderRefusal::NotInOwnTown));
}

#[test]
fn campesinos_arm_at_a_weapons_centre_and_volunteers_can_as_they_come() {
    let mut field = province().block("campesino", 3, 3, (15, 20)).unit("espada", 85, 20).start();
    let [honda, machete] = ["honda", "machete"].map(|id| field.rules().kind(id).unwrap());
    let arm = |field: &Field| Order::now(ids(&field.own(REBELS)[..2]), Task::Arm { kind: honda, at: None });
    assert_eq!(field.try_order(REBELS, arm(&field)), Err(OrderRefusal::NoWeaponsCentre));
    let centre = field.build(REBELS, "weapons-centre", 20, 24);
    field.try_order(REBELS, arm(&field)).unwrap();
    field.produce(REBELS, centre, "machete").unwrap();
    field.wait(15);
    assert_eq!((field.count(REBELS, "honda"), field.count(REBELS, "machete")), (2, 1));

    let unarmed = field.count(REBELS, "campesino");
    field.try_order(REBELS, Order::SetVolunteers(Volunteers::Arm(vec![machete, honda]))).unwrap();
    field.until(90, |field| (field.count(REBELS, "honda"), field.count(REBELS, "machete")) == (4, 3));
    assert!(field.count(REBELS, "campesino") <= unarmed + 1);
}

#[test]
fn research_goes_in_order_serves_the_side_and_unlocks_the_descarga() {
    let mut plan = without_volunteers(province()).block("campesino", 4, 1, (60, 18)).block("espada", 2, 2, (85, 20));
    plan.rules.conquest.start_reales = 2000;
    let mut field = plan.unit("barrera", 82, 20).block("rifle", 4, 1, (80, 18)).start();
    let (barracks, descarga) =
        (field.build(CROWN, "barracks", 88, 24), Order::UseAbility { units: ids(&field.own(CROWN)) });
    assert_eq!(field.try_order(CROWN, descarga.clone()), Err(OrderRefusal::AbilityNotResearched));
    assert_eq!(field.produce(CROWN, barracks, "weapons-2"), Err(OrderRefusal::NeedsResearch));
    assert_eq!(field.produce(CROWN, barracks, "grito"), Err(OrderRefusal::NotAvailable));
    field.produce(CROWN, barracks, "descarga").unwrap();
    assert_eq!(field.produce(CROWN, barracks, "descarga"), Err(OrderRefusal::AlreadyResearched));
    field.wait(35);
    assert_eq!(field.view(REBELS).learning, PerSide::default());
    assert_eq!(field.try_order(CROWN, descarga.clone()), Err(OrderRefusal::NothingToFireAt));

    field.order_all(CROWN, Task::Hold);
    field.order_all(REBELS, walk_to(76, 20));
    let shots =
        |field: &Field| field.view(CROWN).events.iter().filter(|event| matches!(event, Event::Shot { .. })).count();
    field.until(10, |field| shots(field) > 0);
    field.wait(1);
    field.try_order(CROWN, descarga).unwrap();
    assert_eq!(shots(&field), 4);
    let reload = field.rules().unit(field.own(CROWN)[2].kind).ability.as_ref().unwrap().duration_ticks;
    for _ in 1..reload {
        field.step();
        assert_eq!(shots(&field), 0);
    }
}

#[test]
fn researched_weapons_and_armour_win_an_even_fight() {
    let survivors = |research: &[&str]| {
        let plan = without_volunteers(province()).block("machete", 19, 2, (50, 12)).block("espada", 10, 1, (80, 15));
        let mut field = plan.start();
        let barracks = field.build(CROWN, "barracks", 88, 24);
        research.iter().for_each(|id| field.produce(CROWN, barracks, id).unwrap());
        field.order_all(CROWN, walk_to(70, 17));
        field.wait(80);
        field.order_all(CROWN, charge(45, 17));
        field.until(90, |field| field.own(REBELS).is_empty() || field.own(CROWN).is_empty());
        field.own(CROWN).iter().map(|unit| i32::from(unit.hp)).sum::<i32>()
            - field.own(REBELS).iter().map(|unit| i32::from(unit.hp)).sum::<i32>()
    };
    let plain = survivors(&[]);
    assert!(survivors(&["weapons-1"]) > plain && survivors(&["armour-1"]) > plain);
}

/// The Crown has barricaded the near bridge of two.
fn barricaded_bridge() -> Field {
    let land = without_volunteers(province()).paint(Ground::Water, 49..52, 0..36).paint(Ground::Bridge, 49..52, 10..12);
    let mut field = land.block("machete", 6, 3, (20, 10)).unit("campesino", 2, 2).unit("espada", 54, 10).start();
    [10, 11].into_iter().for_each(|y| field.try_build(CROWN, "barricade", 51, y).unwrap());
    field.until_built(CROWN);
    field.order_all(CROWN, walk_to(95, 35));
    field.wait(25);
    field
}

#[test]
fn an_unseen_barricade_changes_no_route_until_it_is_seen_and_is_then_remembered() {
    let mut field = barricaded_bridge();
    assert!(field.view(REBELS).structures.is_empty());
    field.order(REBELS, &field.own(REBELS)[..6], walk_to(70, 10));
    field.until(20, |field| !field.view(REBELS).structures.is_empty());
    assert!(field.own(REBELS)[..6].iter().all(|unit| unit.pos.tile().y < 14));
    field.until(50, |field| all_within(&field.own(REBELS)[..6], 4, at(70, 10)));

    let remembered = field.view(REBELS).structures;
    field.try_order(CROWN, Order::Demolish { structure: field.view(CROWN).structures[0].id }).unwrap();
    field.wait(1);
    assert_eq!((remembered.len(), field.view(REBELS).structures), (2, remembered));
    field.order(REBELS, &field.own(REBELS)[..1], walk_to(58, 10));
    field.until(10, |field| field.view(REBELS).structures.len() == 1);
}

#[test]
fn a_barricade_falls_by_stages_and_can_be_mended() {
    let mut field = barricaded_bridge();
    field.order(REBELS, &field.own(REBELS)[..1], walk_to(42, 10));
    field.until(15, |field| field.view(REBELS).structures.len() == 2);
    let (target, full) = (field.view(REBELS).structures[0].id, field.view(CROWN).structures[0].hp);
    field.order(REBELS, &field.own(REBELS)[..1], Task::Attack(target));
    let stage = |field: &Field| damage_stage(field.view(CROWN).structures[0].hp, full);
    (1..=3).for_each(|wanted| _ = field.until(30, |field| stage(field) == wanted));

    field.order(REBELS, &field.own(REBELS)[..1], walk_to(20, 10));
    field.order_all(CROWN, Task::Repair(field.view(CROWN).structures[0].id));
    field.until(50, |field| field.view(CROWN).structures[0].hp == full);
    field.order_all(CROWN, walk_to(95, 35));
    field.order(REBELS, &field.own(REBELS)[..6], Task::Attack(target));
    field.until(70, |field| field.view(REBELS).events.contains(&Event::Razed { structure: target }));
}

#[test]
fn only_the_enemys_barricades_stop_muskets() {
    let is_hit = |builder: Seat| {
        let mut field = without_volunteers(province())
            .unit("campesino", 48, 20)
            .unit("rifle", 70, 20)
            .unit("espada", 70, 22)
            .start();
        field.order_all(builder.side.enemy().seat(0), walk_to(if builder == CROWN { 30 } else { 90 }, 20));
        field.order_all(builder, walk_to(if builder == CROWN { 53 } else { 48 }, 20));
        field.wait(12);
        (19..22).for_each(|y| field.try_build(builder, "barricade", 50, y).unwrap());
        field.until_built(builder);
        let soldiers = field.own(CROWN);
        field.order(CROWN, &soldiers[1..], walk_to(90, 20));
        field.order_all(REBELS, walk_to(47, 20));
        field.order(CROWN, &soldiers[..1], walk_to(54, 20));
        field.try_order(CROWN, Order::Units { units: ids(&soldiers[..1]), task: Task::Hold, queue: true }).unwrap();
        field.wait(25);
        field.own(REBELS).first().is_none_or(|unit| unit.hp < 40)
    };
    assert!(is_hit(CROWN) && !is_hit(REBELS));
}

#[test]
fn a_watchtower_sees_far_and_a_plan_is_secret_and_paid_back() {
    let mut plan =
        without_volunteers(province()).unit("campesino", 50, 20).unit("campesino", 2, 2).unit("espada", 66, 21);
    plan.rules.conquest.rebels.income_per_minute = 0;
    let mut field = plan.start();
    field.try_build(REBELS, "watchtower", 59, 20).unwrap();
    field.order_all(REBELS, Task::Stop);
    assert!(field.view(CROWN).structures.is_empty() && field.account(REBELS).reales < 1000);
    field.try_order(REBELS, Order::Demolish { structure: field.view(REBELS).structures[0].id }).unwrap();
    assert_eq!(field.account(REBELS).reales, 1000);

    assert!(field.seen_by(REBELS).is_empty());
    field.build(REBELS, "watchtower", 50, 20);
    field.wait(1);
    assert_eq!(field.seen_by(REBELS).len(), 1);
}

#[test]
fn a_fallen_leader_costs_resolve_and_returns() {
    let mut field = without_volunteers(province()).unit("procer", 70, 20).block("espada", 12, 2, (78, 17)).start();
    let ConquestRules { resolve, leader_fall_resolve, leader_return_ticks, .. } = field.rules().conquest;
    field.until(40, |field| field.own(REBELS).is_empty());
    assert_eq!((field.view(CROWN).resolve.comuneros, field.sim.outcome()), (resolve - leader_fall_resolve, None));
    assert!(field.until(62, |field| field.count(REBELS, "procer") == 1) >= leader_return_ticks);
}

#[test]
fn the_wounded_heal_in_a_friendly_town_only() {
    let mut field = without_volunteers(province()).unit("machete", 50, 20).unit("espada", 52, 20).start();
    field.until(30, |field| field.own(REBELS).is_empty());
    let wounded = field.own(CROWN)[0];
    field.wait(5);
    assert_eq!(field.own(CROWN)[0].hp, wounded.hp);
    field.order_all(CROWN, walk_to(80, 20));
    assert!(field.until(90, |field| field.own(CROWN)[0].hp == field.rules().unit(wounded.kind).hp) > 200);
}

#[test]
fn resolve_drains_for_the_side_with_fewer_towns_and_late_on_for_both() {
    let mut plan = without_volunteers(province()).unit("machete", 50, 5).unit("espada", 85, 20);
    plan.map.towns.push(Town {
        name: "third".into(),
        plaza: at(50, 5),
        radius: Distance::tiles(4),
        owner: Some(Side::Comuneros),
    });
    let ConquestRules { resolve, drain_per_minute, late_after_ticks, .. } = plan.rules.conquest;
    let mut field = plan.start();
    field.wait(60);
    assert_eq!(field.view(REBELS).resolve, PerSide { comuneros: resolve, spanish: resolve - drain_per_minute });
    field.until(3600, |field| field.sim.outcome().is_some());
    assert!(field.sim.tick() > late_after_ticks && field.view(REBELS).resolve.comuneros < resolve);
    assert_eq!(field.sim.outcome().unwrap().winner, Some(Side::Comuneros));
}

#[test]
fn a_battle_has_no_economy_and_its_armies_deploy_at_once_at_home() {
    let mut field =
        Plan::new(100, 40).unit("procer", 12, 20).block("campesino", 8, 4, (10, 22)).unit("barrera", 87, 20).start();
    assert_eq!(field.try_build(REBELS, "barricade", 14, 20), Err(OrderRefusal::NotInThisMode));
    field.order_all(REBELS, walk_to(5, 5));
    assert!(all_within(&field.own(REBELS), 3, at(5, 5)));
    field.order_all(REBELS, walk_to(40, 20));
    field.wait(20);
    field.order_all(REBELS, walk_to(5, 5));
    assert!(all_within(&field.own(REBELS), 4, at(40, 20)));
}
