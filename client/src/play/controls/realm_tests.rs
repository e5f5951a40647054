use independencia_engine::glam::vec2;
use independencia_world::{Account, Fog, Product, Progress, Side, StructureView, Tile, UnitView, View, Volunteers};

use super::*;
use crate::battlefield::Spot;
use crate::battlefield::fixtures::{rules, showing, unit};
use crate::play::census::Census;
use crate::play::offers;

pub const SEAT: Seat = Seat { side: Side::Comuneros, index: 0 };
pub const CENTRE: Handle = Handle(10);
const DAMAGED: Handle = Handle(11);
const ENEMYS: Handle = Handle(12);

/// Three campesinos with 10 reales, a weapons centre, a damaged barricade and an enemy's.
pub fn view() -> View {
    let rules = rules();
    let structure = |id, kind, seat, x, harm| {
        let (kind, corner, progress) = (rules.structure_kind(kind).unwrap(), Tile::new(x, 4), Progress::Finished);
        let hp = rules.structure(kind).hp - harm;
        StructureView { id, kind, seat, corner, hp, progress, queue: Vec::new(), done_at: None, rally: None }
    };
    let campesino = |id| UnitView { kind: rules.kind("campesino").unwrap(), ..unit(id, SEAT.side, 16, 16) };
    let mut view = View { units: [1, 2, 3].map(campesino).into(), ..View::default() };
    view.structures.push(structure(CENTRE, "weapons-centre", SEAT, 2, 0));
    view.structures.push(structure(DAMAGED, "barricade", SEAT, 8, 1));
    view.structures.push(structure(ENEMYS, "barricade", Side::Spanish.seat(0), 20, 0));
    view.accounts.push(Account {
        seat: SEAT,
        reales: 10,
        income_per_minute: 0,
        army_tenths: 0,
        army_cap_tenths: 0,
        volunteers: Volunteers::Stay,
        leader_returns_at: None,
    });
    let fog = view.fog.comuneros.insert(Fog::new(32, 32));
    fog.explored.insert_rows(Tile::new(0, 0), &[u32::MAX; 32]);
    view
}

fn with_campesinos() -> Controls {
    let mut controls = Controls::new(Some(SEAT));
    controls.selection.choose([1, 2, 3].map(Handle), false);
    controls
}

/// Each order's number of units, its task, and whether it is queued.
fn tasks(controls: &mut Controls) -> Vec<(usize, Task, bool)> {
    let task = |wish| match wish {
        Wish::Order(Order::Units { units, task, queue }) => (units.len(), task, queue),
        other => panic!("{other:?}"),
    };
    controls.wishes.drain(..).map(task).collect()
}

#[test]
fn a_right_click_on_a_structure_attacks_repairs_or_arms() {
    let (field, mut controls) = (showing(view()), with_campesinos());
    let mut click = |id| {
        controls.order_by_context(
            &field,
            Target { spot: Some(Spot::Structure(id)), ..Target::ground(Vec2::ZERO) },
            false,
        );
        tasks(&mut controls)
    };
    assert_eq!(click(ENEMYS), [(3, Task::Attack(ENEMYS), false)]);
    assert_eq!(click(DAMAGED), [(3, Task::Repair(DAMAGED), false)]);
    let arm = |id| Task::Arm { kind: rules().kind(id).unwrap(), at: Some(CENTRE) };
    assert_eq!(click(CENTRE), [(2, arm("machete"), false), (1, arm("honda"), false)]);
}

#[test]
fn a_run_of_barricades_skips_what_is_in_the_way_and_ends_with_the_money() {
    let (mut view, mut controls) = (view(), with_campesinos());
    let kind = rules().structure_kind("barricade").unwrap();
    view.accounts[0].reales = rules().structure(kind).price.reales * 2;
    let field = showing(view);
    controls.build(&field, kind, (vec2(7.5, 4.5), vec2(14.5, 4.5)), false);
    let build = |x| Task::Build { kind, corner: Tile::new(x, 4) };
    assert_eq!(tasks(&mut controls), [(3, build(7), false), (3, build(9), true)]);
    controls.build(&field, kind, (vec2(8.5, 4.5), vec2(8.5, 4.5)), false);
    assert_eq!(controls.wishes, [Wish::Refuse(OrderRefusal::SiteBlocked)]);
}

#[test]
fn a_line_of_research_keeps_its_key_and_pulling_down_asks_twice() {
    let (mut view, mut controls) = (view(), with_campesinos());
    controls.select_spots(vec![Spot::Structure(CENTRE)]);
    let [first, second] = ["armour-1", "armour-2"].map(|id| rules().research_id(id).unwrap());
    let offered = |view: &View| {
        let field = showing(view.clone());
        let mut offers = offers::rows(&controls, &field, &Census::take(&controls, &field)).into_iter().flatten();
        offers.find(|offer| offer.binding == Command::Slot(2)).map(|offer| (offer.command, offer.hindrance))
    };
    let too_dear = |id| Some((Command::Produce(Product::Research(id)), Some(OrderRefusal::CannotAfford)));
    assert_eq!(offered(&view), too_dear(first));
    view.learning.comuneros.add(first);
    assert_eq!(offered(&view), too_dear(second));

    let field = showing(view);
    for expected in [vec![], vec![Wish::Order(Order::Demolish { structure: CENTRE })]] {
        controls.command(&field, Command::Demolish, Modifiers::default(), Instant::now());
        assert_eq!(controls.wishes, expected);
    }
}

#[test]
fn a_group_of_workshops_shares_out_what_is_ordered() {
    let (mut view, mut controls, other) = (view(), with_campesinos(), Handle(13));
    let machete = Product::Unit(rules().kind("machete").unwrap());
    view.structures.push(StructureView { id: other, queue: vec![machete; 2], ..view.structures[0].clone() });
    let field = showing(view);
    let (plain, now) = (Modifiers::default(), Instant::now());
    controls.command(&field, Command::SelectWorkshop, Modifiers { shift: true, ..plain }, now);
    controls.command(&field, Command::Group(4), Modifiers { control: true, ..plain }, now);
    controls.selection.choose([Handle(1)], false);
    controls.command(&field, Command::Group(4), plain, now);
    controls.command(&field, Command::Slot(0), Modifiers { shift: true, ..plain }, now);
    let produce = |structure| Wish::Order(Order::Produce { structure, product: machete });
    assert_eq!(controls.wishes, [CENTRE, CENTRE, CENTRE, other, CENTRE].map(produce));
}

#[test]
fn what_a_mission_forbids_is_refused_before_it_is_in_hand() {
    let (mut view, mut controls) = (view(), with_campesinos());
    view.mission.insert(Default::default()).forbidden.extend(rules().structure_kind("weapons-centre"));
    controls.command(&showing(view), Command::Slot(0), Modifiers::default(), Instant::now());
    assert_eq!((controls.aim, controls.wishes), (None, vec![Wish::Refuse(OrderRefusal::ForbiddenByMission)]));
}
