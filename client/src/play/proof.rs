//! Proofreads the HUD in the states that ask most of it, over a real match that is some minutes old.

use std::net::UdpSocket;

use independencia_engine::glam::vec2;
use independencia_engine::{Button, Game, Gesture, Key, Modifiers, PadAxis, PadSignal, Scene};
use independencia_protocol::{
    ChatLine, ChatScope, MatchSummary, Occupant, Pause, Phase, RoomState, SurrenderVote, TeamNews,
};
use independencia_server::catalogue::load_scenario;
use independencia_server::play::{Game as Simulation, Player};
use independencia_world::{Audience, Level, PerSide, Product, Rules, Seat, Task, View};

use super::*;
use crate::battlefield::fixtures::rules;
use crate::proof::{LONG_NAME, Sitting, Subject};
use crate::text::Language;
use crate::ui::cursors::Pointer;
use crate::ui::{attention, theme};

const MAP: &str = "puente-real";
/// By then both sides have built, armed and taken towns.
const AGE_TICKS: Tick = 110 * TICKS_PER_SECOND;
const CONTROL: Modifiers = Modifiers { shift: false, control: true, alt: false };
const SHIFT: Modifiers = Modifiers { shift: true, control: false, alt: false };

/// One view of a match that stands still, and a server that never answers.
struct Still {
    setup: Arc<Setup>,
    view: Arc<View>,
    field: Battlefield,
    play: Option<Play>,
    session: Session,
    text: Text,
    settings: Settings,
    notices: Notices,
    _server: (UdpSocket, tempfile::TempDir),
}

impl Game for Still {
    fn set_up(&mut self, interface: &egui::Context) {
        theme::apply(interface);
    }

    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        let Self { setup, view, field, play, session, text, settings, notices, .. } = self;
        let play = play.get_or_insert_with(|| {
            let play = Play::new(setup.clone(), field, ui.ctx());
            field.receive(view.clone());
            play
        });
        play.frame(frame, ui.ctx(), field, Some(session), text, settings, notices);
        notices.show(ui.ctx(), 92.0, play.banner(field, Some(session), text));
        attention::paint(ui.ctx());
    }

    fn scene(&self) -> Option<&Scene> {
        Some(&self.field.scene)
    }
}

impl Subject for Still {
    fn set_language(&mut self, language: Language) {
        self.text = Text::new(language);
    }
}

fn room(seat: Option<Seat>, mode: Mode) -> RoomState {
    let person = |name: &str| Occupant::Person { name: name.into(), ready: true };
    let seats =
        PerSide::from_fn(|_| vec![person("Ana"), person(LONG_NAME), person("Muñoz"), Occupant::Computer(Level::Hard)]);
    let (name, map, phase) = ("Socorro".into(), MAP.into(), Phase::Playing);
    RoomState {
        summary: MatchSummary {
            name,
            map,
            mode,
            army_size: 0,
            phase,
            seats,
            spectators: 12,
            has_password: false,
            keeps_your_seat: false,
        },
        seat,
        is_host: false,
        host: "Ana".into(),
        watching: Vec::new(),
        pace: Pace::NORMAL,
        pause: None,
        pauses_left: 3,
        loaded_tick: None,
    }
}

fn sitting(seat: Option<Seat>, mode: Mode, age: Tick, change: impl FnOnce(&mut View)) -> Sitting<Still> {
    sitting_under(&rules(), seat, (mode, age), change)
}

fn sitting_under(
    rules: &Rules,
    seat: Option<Seat>,
    (mode, age): (Mode, Tick),
    change: impl FnOnce(&mut View),
) -> Sitting<Still> {
    let scenario = independencia_world::Scenario { mode, ..load_scenario(MAP.as_ref(), rules).unwrap() };
    let lineup = PerSide::from_fn(|_| vec![Player::computer(Level::Hard)]);
    let mut simulation = Simulation::new(Arc::new(scenario.clone()), 1, 200, &lineup).unwrap();
    (0..age).for_each(|_| _ = simulation.step(Vec::new()));
    let mut view = simulation.sim().view(seat.map_or(Audience::Spectators, |seat| Audience::Side(seat.side)));
    change(&mut view);
    let (socket, data) = (UdpSocket::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let address = socket.local_addr().unwrap().to_string().parse().unwrap();
    let mut session = Session::connect(address, "Ana".into(), Some(data.path()));
    session.room = Some(room(seat, mode));
    let still = Still {
        field: Battlefield::new(Arc::new(scenario.clone())),
        setup: Arc::new(Setup { scenario, seat, delay_ticks: 2400 }),
        view: Arc::new(view),
        play: None,
        session,
        text: Text::new(Language::En),
        settings: Settings::default(),
        notices: Notices::default(),
        _server: (socket, data),
    };
    Sitting::new(still, false)
}

fn play(game: &mut Sitting<Still>) -> &mut Play {
    game.subject().play.as_mut().unwrap()
}

fn press_with(game: &mut Sitting<Still>, modifiers: Modifiers, keys: impl IntoIterator<Item = Key>) {
    game.window.send(Gesture::Modifiers(modifiers));
    game.press(keys);
    game.window.send(Gesture::Modifiers(Modifiers::default()));
}

fn point(game: &mut Sitting<Still>, x: f32, y: f32) {
    game.window.send(Gesture::Move(vec2(x, y)));
    game.settle();
}

fn look_at_selection(game: &mut Sitting<Still>) {
    let Still { play, field, .. } = game.subject();
    play.as_mut().unwrap().controls.look_at_selection(field);
}

fn pad(game: &mut Sitting<Still>, signals: impl IntoIterator<Item = PadSignal>) {
    signals.into_iter().for_each(|signal| game.window.send(Gesture::Pad(signal)));
    game.settle();
}

fn tap(button: PadButton) -> [PadSignal; 2] {
    [true, false].map(|is_down| PadSignal::Button(button, is_down))
}

#[test]
fn each_sides_panels_and_every_commands_card_can_be_read() {
    for side in Side::ALL {
        let mut game = sitting(Some(side.seat(0)), Mode::Conquest, AGE_TICKS, |view| {
            (view.accounts[0].reales, view.accounts[0].income_per_minute) = (12_345, 1_234);
            for own in view.structures.iter_mut().filter(|own| own.seat.side == side) {
                own.queue = rules().structure(own.kind).trains.repeat(4).into_iter().map(Product::Unit).collect();
            }
        });
        game.proofread(&format!("hud {side} nobody"));
        for (key, digit) in
            [(Key::F1, Key::Digit1), (Key::F2, Key::Digit2), (Key::F4, Key::Digit3), (Key::F5, Key::Digit4)]
        {
            game.press([key]);
            look_at_selection(&mut game);
            press_with(&mut game, CONTROL, [digit]);
            game.proofread(&format!("hud {side} {key:?}"));
        }
        press_with(&mut game, SHIFT, [Key::F3]);
        game.proofread(&format!("hud {side} idle"));
        for selection in ["builders", "workshop", "town"] {
            let Still { play, field, .. } = game.subject();
            let controls = &mut play.as_mut().unwrap().controls;
            match selection {
                "builders" => controls.select_where(field, false, |_| true),
                "workshop" => controls.select_spots(controls.workshops(field)),
                _ => controls.select_spots(controls.towns(field)[..1].into()),
            }
            for (row, column) in (0..2_u8).flat_map(|row| (0..6_u8).map(move |column| (row, column))) {
                point(&mut game, 994.0 + 51.0 * f32::from(column), 640.0 + 51.0 * f32::from(row));
                if self::play(&mut game).hud.in_hand.is_some() {
                    game.proofread(&format!("card {side} {selection} {row} {column}"));
                }
            }
        }
    }
}

#[test]
fn a_unit_that_only_the_rules_know_is_drawn_named_and_on_offer() {
    let usual = independencia_assets::RULES.replace(r#""rifle"]"#, r#""rifle", "lancero"]"#);
    let rules = Rules::from_toml(&(usual + include_str!("../../../tests/lancers.toml"))).unwrap();
    let lancer = rules.kind("lancero").unwrap();
    let mut game = sitting_under(&rules, Some(Side::Spanish.seat(0)), (Mode::Conquest, AGE_TICKS), |_| {});
    let Still { play, field, .. } = game.subject();
    assert!(field.troops.in_sight().any(|figure| figure.unit.kind == lancer));
    play.as_mut().unwrap().controls.select_where(field, false, |figure| figure.unit.kind == lancer);
    look_at_selection(&mut game);
    game.settle();
    assert!(game.says("Lancer") && game.says("Rides down slingers."), "{:?}", game.words());
    game.proofread("hud lancers");

    let Still { play, field, .. } = game.subject();
    let controls = &mut play.as_mut().unwrap().controls;
    controls.select_spots(controls.workshops(field));
    game.subject().set_language(Language::Es);
    game.settle();
    // The third button.
    point(&mut game, 1096.0, 640.0);
    assert!(game.says("Arrolla a los honderos."), "{:?}", game.words());
}

#[test]
fn a_full_table_can_be_read_with_its_chat_vote_pause_and_map() {
    let (seat, ally) = (Side::Comuneros.seat(0), Side::Comuneros.seat(1));
    let mut game = sitting(Some(seat), Mode::Conquest, AGE_TICKS, |_| {});
    let Still { session, view, .. } = game.subject();
    let vote = SurrenderVote { voters: vec![ally, Side::Comuneros.seat(2)], needed: 3 };
    session.team_news.extend([TeamNews::Surrender(vote), TeamNews::Ping { from: ally, at: view.units[0].pos }]);
    for from in [LONG_NAME, "Muñoz"] {
        let text = "¡Viva el rey y muera el mal gobierno! Nos vemos en el puente.".into();
        session.chat.hear(ChatLine { from: from.into(), side: Some(seat.side), scope: ChatScope::Team, text });
    }
    let room = session.room.as_mut().unwrap();
    (room.pace.is_paused, room.pause) = (true, Some(Pause { by: ally, seconds_left: 95, seconds_reserved: 12 }));
    game.press([Key::F2]);
    let digits = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5];
    press_with(
        &mut game,
        CONTROL,
        digits.into_iter().chain([Key::Digit6, Key::Digit7, Key::Digit8, Key::Digit9, Key::Digit0]),
    );
    game.press([Key::KeyA]);
    assert!(game.window.requests.cursor.is_some() && game.window.requests.cursor == Pointer::Attack.cursor());
    assert!(game.says("points to a place") && game.says("You may resume in 12 s"), "{:?}", game.words());
    game.proofread("hud vote");
    game.press([Key::Escape, Key::F7]);
    game.proofread("hud players");
    game.click("Fight on");
    game.click("Mute");
    assert!(!game.says("A vote") && !game.says("Muñoz (team)") && game.says("Unmute"), "{:?}", game.words());
    game.press([Key::F7, Key::KeyM]);
    game.proofread("hud map");

    // Two clicks on the full map, the second with Shift, are two waypoints.
    game.window.click(Button::Right, vec2(400.0, 330.0));
    game.settle();
    game.window.send(Gesture::Modifiers(SHIFT));
    game.window.click(Button::Right, vec2(520.0, 400.0));
    game.settle();
    game.press([Key::KeyM]);
    look_at_selection(&mut game);
    game.proofread("hud waypoints");
    let Play { plans, controls, .. } = play(&mut game);
    let tasks: Vec<Task> = plans.of(controls.selection.units()).flat_map(|plan| plan.tasks.clone()).collect();
    assert!(
        matches!(tasks[..], [Task::Move(first), Task::Move(second)] if first.centre().x < second.centre().x),
        "{tasks:?}"
    );
}

#[test]
fn losing_the_focus_lets_go_of_a_held_key_and_of_a_click_on_the_minimap() {
    let mut game = sitting(Some(Side::Spanish.seat(0)), Mode::Conquest, 1, |_| {});
    game.press([Key::F2]);
    point(&mut game, 100.0, 630.0);
    let start = play(&mut game).camera.place();
    game.window.send(Gesture::KeyDown(Key::ArrowLeft, None));
    game.window.send(Gesture::ButtonDown(Button::Right));
    game.settle();
    game.window.send(Gesture::Focus(false));
    game.settle();
    let left_at = play(&mut game).camera.place();
    game.window.send(Gesture::Focus(true));
    game.window.send(Gesture::ButtonUp(Button::Right));
    game.settle();
    let Play { plans, controls, camera, .. } = play(&mut game);
    assert!(left_at.x < start.x && camera.place() == left_at && plans.of(controls.selection.units()).count() == 0);
}

#[test]
fn a_pad_has_its_hints_and_its_orders_go_out() {
    let mut game = sitting(Some(Side::Spanish.seat(0)), Mode::Conquest, AGE_TICKS, |_| {});
    pad(&mut game, [tap(PadButton::RightBumper), tap(PadButton::RightBumper)].concat());
    game.proofread("pad field");
    pad(&mut game, [PadSignal::Button(PadButton::LeftBumper, true)]);
    game.proofread("pad groups");
    pad(&mut game, [PadSignal::Button(PadButton::LeftBumper, false)].into_iter().chain(tap(PadButton::RightTrigger)));
    game.proofread("pad grid");
    pad(&mut game, [tap(PadButton::East), tap(PadButton::Select)].concat());
    pad(&mut game, [PadSignal::Axis(PadAxis::LeftY, -0.8)]);
    pad(&mut game, [PadSignal::Axis(PadAxis::LeftY, 0.0)].into_iter().chain(tap(PadButton::North)));
    game.proofread("pad map");
    let Play { plans, controls, camera, .. } = play(&mut game);
    let sent = plans.of(controls.selection.units()).next().map(|plan| plan.tasks[0]);
    assert!(
        matches!(sent, Some(Task::AttackMove(to)) if place_of(to.centre()).distance(camera.place()) < 4.0),
        "{sent:?}"
    );
    pad(&mut game, tap(PadButton::Start));
    assert!(game.says("Leave the match"));
    pad(&mut game, tap(PadButton::East));
    assert!(!game.says("Leave the match"));
}

#[test]
fn a_battle_can_be_read() {
    let mut game = sitting(Some(Side::Comuneros.seat(0)), Mode::Battle, 45 * TICKS_PER_SECOND, |_| {});
    let Still { play, field, .. } = game.subject();
    play.as_mut().unwrap().controls.select_where(field, false, |_| true);
    look_at_selection(&mut game);
    game.window.send(Gesture::KeyDown(Key::AltLeft, None));
    game.proofread("hud battle");
}
