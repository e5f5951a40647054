//! A short replay with every field and every variant that the format has. No struct here is filled in by default,
//! so a new field cannot be overlooked.

use std::path::{Path, PathBuf};

use independencia_protocol::codec::Encoder;
use independencia_protocol::framing;
use independencia_protocol::replay::*;
use independencia_world::*;

pub const FIRST_TICK: Tick = 100;
pub const SEALED_TICK: Tick = 106;
pub const LAST_TICK: Tick = 110;
pub const OUTCOME: Outcome = Outcome {
    winner: Some(Side::Spanish),
    cause: Defeat::ResolveRanOut,
    fallen: PerSide { comuneros: 300, spanish: 7 },
};
const SEAT: Seat = Seat { side: Side::Spanish, index: 2 };

pub fn golden() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/golden/specimen-{VERSION}.replay"))
}

pub fn sections_of(path: &Path) -> Vec<(Head, Section)> {
    let mut sections = Sections::open(path).unwrap();
    std::iter::from_fn(|| sections.next_head().unwrap().map(|head| (head, sections.read(&head).unwrap()))).collect()
}

pub fn title() -> Title {
    let seats = PerSide {
        comuneros: vec![Participant::Person("Muñoz".into())],
        spanish: Level::ALL.map(Participant::Computer).into(),
    };
    let (name, map, release) = ("La final".into(), "llano".into(), "0.1.0".into());
    Title { name, map, mode: Mode::Mission(Level::Hard), seats, started_at_ms: 1_000_000_000_000, release }
}

pub fn bytes() -> Vec<u8> {
    let mut map = Map::flat("Llano", 16, 12);
    map.towns.push(Town { name: "Socorro".into(), plaza: at(8, 6), radius: Distance::tiles(3), owner: None });
    let scenario = Scenario::new(map, Rules::from_toml(independencia_assets::RULES).unwrap(), Mode::Conquest);
    let mut encoder = Encoder::new(view(FIRST_TICK), &scenario);
    let (mut writer, mut bytes) =
        Writer::begin(&title(), b"custody", framing::pack_scenario(&scenario), b"start", encoder.replica());
    writer.note(notes());
    for tick in FIRST_TICK + 1..=LAST_TICK {
        writer.push(encoder.encode(&view(tick)));
        if tick == SEALED_TICK {
            bytes.extend(writer.seal(b"orders", encoder.replica()));
        }
    }
    [bytes, writer.ending(b"more orders", Some(OUTCOME))].concat()
}

pub fn notes() -> Notes {
    let figures = |n: u32| Figures {
        reales: n + 1,
        income_per_minute: n + 2,
        units: n + 3,
        army: n + 4,
        towns: n + 5,
        structures: n + 6,
        queued: n + 7,
        produced: n + 8,
        research: n + 9,
        losses: n + 10,
        resolve: n + 11,
    };
    let battle = Moment::Battle { until: 104, fallen: PerSide { comuneros: 3, spanish: 4 } };
    let moments = [battle, Moment::Capture { town: 0, by: Side::Spanish }, Moment::LeaderFell(Side::Comuneros)];
    let viewpoint = Viewpoint { focus: at(3, 4), distance: Distance::tiles(30), yaw: Angle(9), pitch: Angle(40) };
    let selection = Selection { units: vec![Handle(1), Handle(3)], structure: Some(Handle(50)), town: Some(0) };
    Notes {
        samples: vec![Sample { tick: FIRST_TICK, sides: PerSide { comuneros: figures(0), spanish: figures(200) } }],
        marks: (101..).zip(moments).map(|(tick, moment)| Mark { tick, at: at(5, 6), moment }).collect(),
        looks: vec![Look { tick: 105, seat: SEAT, viewpoint, selection: Some(selection) }],
    }
}

fn at(x: i32, y: i32) -> Pos {
    Tile::new(x, y).centre()
}

/// Units walk, stop, turn, are hurt, go and come; so do structures; and the fog moves.
pub fn view(tick: Tick) -> View {
    let step = tick - FIRST_TICK;
    let activities =
        [Activity::Watching, Activity::Holding, Activity::Walking, Activity::Attacking, Activity::Building];
    let unit = |id: u32| UnitView {
        id: Handle(id),
        kind: Kind(1),
        seat: SEAT,
        pos: at(id as i32 % 16, 2) + Offset::new(step as i32 * 90, (step * step) as i32 * 20),
        velocity: Offset::new(90, -45),
        facing: Angle((step * 25) as u8),
        hp: (60 - step * (id % 2)) as u16,
        activity: activities[(id + step / 2) as usize % activities.len()],
        inspired: step > 3,
    };
    let products = [Product::Unit(Kind(2)), Product::Research(ResearchId(1))];
    let structure = |id: u32| StructureView {
        id: Handle(id),
        kind: StructureKind(1),
        seat: SEAT,
        corner: Tile::new(4, 7),
        hp: 500,
        progress: [Progress::Planned, Progress::Rising { percent: 40 }, Progress::Finished][(id + step) as usize % 3],
        queue: products.into(),
        done_at: Some(900),
        rally: Some(at(9, 1)),
    };
    let account = |volunteers| Account {
        seat: SEAT,
        reales: 150 + step,
        income_per_minute: 61,
        army_tenths: 62,
        army_cap_tenths: 63,
        volunteers,
        leader_returns_at: Some(64),
    };
    let (mut fog, mut learning) =
        (Fog { visible: TileSet::new(16, 12), explored: TileSet::new(16, 12) }, Learning::default());
    fog.visible.insert(Tile::new(step as i32, 3));
    (0..=step as i32).for_each(|x| fog.explored.insert(Tile::new(x, 3)));
    learning.add(ResearchId(2));
    let ledger = Ledger { tax: [Tax::Low, Tax::High][step as usize % 2], fixed_until: 71, chest: 72 };
    let causes = [Defeat::LeaderFell, Defeat::Surrendered, Defeat::ResolveRanOut, Defeat::Mission];
    View {
        tick,
        units: (1 + step / 4..7 + step / 3).map(unit).collect(),
        structures: (50 + step / 5..53).map(structure).collect(),
        accounts: [Volunteers::Stay, Volunteers::Gather(at(1, 2)), Volunteers::Arm(vec![Kind(3)])].map(account).into(),
        learning: PerSide { comuneros: learning, spanish: Learning::default() },
        mission: Some(mission(step / 4)),
        fog: PerSide { comuneros: Some(fog.clone()), spanish: Some(fog) },
        towns: vec![TownView {
            owner: Some(Side::Spanish),
            capture: Some((Side::Comuneros, 30)),
            unrest: 31,
            ledger: Some(ledger),
        }],
        resolve: PerSide { comuneros: 81, spanish: 82 },
        cooldowns: vec![Cooldown { unit: Handle(5), ready_at: 83 }],
        events: vec![
            Event::Struck { attacker: Handle(4), target: Handle(5) },
            Event::Shot { attacker: Handle(5), target: Handle(6) },
            Event::Died { unit: Handle(1) },
            Event::Razed { structure: Handle(50) },
            Event::Built { structure: Handle(51) },
            Event::Produced { seat: SEAT, product: products[0] },
            Event::Looted { town: 0, reales: 84 },
            Event::UsedAbility { unit: Handle(6) },
        ],
        outcome: Some(Outcome { cause: causes[step as usize % 4], ..OUTCOME }),
    }
}

fn mission(number: u32) -> MissionView {
    let objective =
        |state| Objective { text: "goal".into(), is_required: true, state, count: Some((2, 5)), at: Some(at(2, 9)) };
    MissionView {
        objectives: [ObjectiveState::Open, ObjectiveState::Done, ObjectiveState::Failed].map(objective).into(),
        timer: Some(Timer { text: "timer".into(), ends_at: 91 }),
        dialogue: vec![Speech { number, said_at: 92, speaker: "galan".into(), text: "line".into() }],
        camera: Some((93, at(7, 3))),
        forbidden: [StructureKind(2)].into(),
        verdict: Some("verdict".into()),
        error: Some("error".into()),
    }
}
