use std::time::Duration;

use independencia_engine::glam::{Vec3, vec2};
use independencia_engine::{PadAxis, PadSignal};
use independencia_world::{Destination, Handle, Product, Side, Task, View};

use super::*;
use crate::battlefield::Spot;
use crate::battlefield::fixtures::{rules, showing, unit};
use crate::play::controls::realm_tests::{self, CENTRE, SEAT};

const FRAME: f32 = 0.02;
const SCREEN: Vec2 = vec2(1280.0, 720.0);

struct Sofa {
    pad: Pad,
    play: PadPlay,
    controls: Controls,
    camera: CameraRig,
    field: Battlefield,
    now: Instant,
}

impl Sofa {
    /// The reticle is a little off tile (16, 16).
    fn before(view: View) -> Self {
        let (camera, controls) = (CameraRig::over(Vec3::new(16.9, 0.0, 16.8)), Controls::new(Some(SEAT)));
        Self {
            pad: Pad::default(),
            play: PadPlay::default(),
            controls,
            camera,
            field: showing(view),
            now: Instant::now(),
        }
    }

    /// Two of one's own side by side, one far off, and an enemy to the east.
    fn in_the_field() -> Self {
        let rebel = |id, x| unit(id, SEAT.side, x, 16);
        let units = vec![rebel(1, 16), rebel(2, 14), rebel(3, 2), unit(4, Side::Spanish, 26, 16)];
        Self::before(View { units, ..View::default() })
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME).round() as u32 {
            self.now += Duration::from_secs_f32(FRAME);
            let Self { controls, camera, field, now, .. } = self;
            let mut reach = Reach { controls, camera, field, screen: SCREEN, now: *now, speed: 1.0, is_on_map: false };
            self.play.play(&self.pad, FRAME, &mut reach);
            self.pad.end_frame();
        }
    }

    fn set(&mut self, button: PadButton, is_down: bool) {
        self.pad.take(PadSignal::Button(button, is_down));
        self.wait(FRAME);
    }

    fn hold(&mut self, button: PadButton, seconds: f32) {
        self.set(button, true);
        self.wait(seconds);
        self.set(button, false);
    }

    fn tap(&mut self, buttons: &[PadButton]) {
        buttons.iter().for_each(|&button| self.hold(button, 0.0));
    }

    /// With the left stick, until the reticle is past `x`.
    fn pan_east_to(&mut self, x: f32) {
        self.pad.take(PadSignal::Axis(PadAxis::LeftX, 0.6));
        assert!((0..500).any(|_| {
            self.wait(FRAME);
            self.camera.place().x > x
        }));
        self.pad.take(PadSignal::Axis(PadAxis::LeftX, 0.0));
    }

    fn selected(&self) -> Vec<u32> {
        self.controls.selection.units().iter().map(|unit| unit.0).collect()
    }

    fn last_task(&mut self) -> (Task, bool) {
        let Some(Wish::Order(Order::Units { task, queue, .. })) = self.controls.wishes.pop() else {
            panic!("no order")
        };
        (task, queue)
    }
}

#[test]
fn a_tap_snaps_a_brush_gathers_and_the_bumper_takes_the_army() {
    let mut sofa = Sofa::in_the_field();
    sofa.tap(&[PadButton::South]);
    assert_eq!(sofa.selected(), [1]);
    sofa.hold(PadButton::South, 1.0);
    assert_eq!(sofa.selected(), [1, 2]);
    sofa.tap(&[PadButton::RightBumper]);
    assert_eq!(sofa.selected(), [1, 2, 3]);
    sofa.tap(&[PadButton::East]);
    assert!(sofa.selected().is_empty());
}

#[test]
fn the_order_button_walks_forms_a_line_and_attacks_what_the_reticle_snaps_to() {
    let mut sofa = Sofa::in_the_field();
    sofa.tap(&[PadButton::RightBumper]);
    sofa.pan_east_to(19.0);
    sofa.tap(&[PadButton::West]);
    assert!(matches!(sofa.last_task(), (Task::Move(Destination::Point(to)), false) if to.tile().x == 19));
    sofa.set(PadButton::West, true);
    sofa.pan_east_to(23.0);
    sofa.set(PadButton::West, false);
    assert!(matches!(sofa.last_task().0, Task::Move(Destination::Line(a, b)) if (a.tile().x, b.tile().x) == (19, 23)));
    sofa.tap(&[PadButton::North]);
    assert!(matches!(sofa.last_task().0, Task::AttackMove(_)) && sofa.controls.aim.is_none());
    sofa.pan_east_to(25.8);
    sofa.pad.take(PadSignal::Axis(PadAxis::LeftTrigger, 1.0));
    sofa.tap(&[PadButton::West]);
    assert_eq!(sofa.last_task(), (Task::Attack(Handle(4)), true));
}

#[test]
fn holding_a_groups_button_sets_it_and_a_tap_recalls_it() {
    let mut sofa = Sofa::in_the_field();
    sofa.tap(&[PadButton::South]);
    sofa.set(PadButton::LeftBumper, true);
    sofa.hold(PadButton::Right, 1.0);
    assert_eq!(sofa.pad.take_rumble(), Some(shake::CLICK));
    sofa.controls.selection.choose([Handle(3)], false);
    sofa.tap(&[PadButton::Right]);
    assert_eq!((sofa.selected(), sofa.controls.selection.groups[2].count()), (vec![1], 1));
}

#[test]
fn unplugging_in_the_middle_of_an_order_sends_nothing() {
    let mut sofa = Sofa::in_the_field();
    sofa.tap(&[PadButton::RightBumper]);
    sofa.set(PadButton::West, true);
    sofa.pad.take(PadSignal::Disconnected);
    sofa.wait(FRAME);
    sofa.set(PadButton::West, false);
    assert_eq!(sofa.controls.wishes, []);
}

#[test]
fn the_grid_builds_a_run_of_barricades_and_trains_at_a_structure() {
    let mut view = realm_tests::view();
    view.accounts[0].reales = 1000;
    let mut sofa = Sofa::before(view);
    sofa.hold(PadButton::South, 0.5);
    sofa.tap(&[PadButton::RightTrigger, PadButton::Right, PadButton::Right, PadButton::South]);
    let kind = rules().structure_kind("barricade").unwrap();
    assert_eq!((sofa.controls.aim, sofa.play.focus), (Some(Aim::Build(kind)), None));
    sofa.pan_east_to(20.0);
    sofa.set(PadButton::South, true);
    sofa.pan_east_to(22.0);
    sofa.set(PadButton::South, false);
    let built = [(); 3].map(|()| if let Task::Build { corner, .. } = sofa.last_task().0 { corner.x } else { 0 });
    assert_eq!((built, sofa.controls.wishes.len()), ([22, 21, 20], 0));

    sofa.tap(&[PadButton::Left, PadButton::RightTrigger, PadButton::Right, PadButton::South]);
    let product = Product::Unit(rules().kind("honda").unwrap());
    assert_eq!(sofa.controls.selection.spot(), Some(Spot::Structure(CENTRE)));
    assert_eq!(sofa.controls.wishes, [Wish::Order(Order::Produce { structure: CENTRE, product })]);
}

#[test]
fn a_volley_in_the_picture_is_felt_and_a_lone_shot_is_not() {
    for (shots, is_felt) in [(1, false), (6, true)] {
        let musketeer =
            independencia_world::UnitView { kind: rules().kind("rifle").unwrap(), ..unit(1, Side::Spanish, 16, 16) };
        let events = vec![independencia_world::Event::Shot { attacker: Handle(1), target: Handle(9) }; shots];
        let mut sofa = Sofa::before(View { units: vec![musketeer], events, ..View::default() });
        sofa.tap(&[PadButton::East]);
        sofa.field.draw(sofa.camera.lens(SCREEN), 1.0, |_, _, _, _| {});
        shake(&sofa.pad, &sofa.field, false);
        assert_eq!(sofa.pad.take_rumble().is_some(), is_felt);
    }
}
