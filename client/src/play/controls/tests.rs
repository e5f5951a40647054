use independencia_engine::glam::{Vec3, vec2};
use independencia_world::{Side, StructureKind, UnitView, View};

use super::*;
use crate::battlefield::fixtures::{rules, showing, unit};
use crate::play::camera::CameraRig;

const PLAIN: Modifiers = Modifiers { shift: false, control: false, alt: false };
const SHIFT: Modifiers = Modifiers { shift: true, ..PLAIN };
const CONTROL: Modifiers = Modifiers { control: true, ..PLAIN };

/// In a row: two machetes and a sling of one's own, an ally and an enemy.
struct Table {
    field: Battlefield,
    lens: Lens,
    controls: Controls,
    time: Instant,
}

impl Table {
    fn new(seat: Option<Seat>) -> Self {
        let rebel = |id, x| unit(id, Side::Comuneros, x, 16);
        let sling = UnitView { kind: rules().kind("honda").unwrap(), ..rebel(3, 14) };
        let ally = UnitView { seat: Side::Comuneros.seat(1), ..rebel(4, 16) };
        let units = vec![rebel(1, 10), rebel(2, 12), sling, ally, unit(5, Side::Spanish, 18, 16)];
        let lens = CameraRig::over(Vec3::new(16.0, 0.0, 16.0)).lens(vec2(1280.0, 720.0));
        Self {
            field: showing(View { units, ..View::default() }),
            lens,
            controls: Controls::new(seat),
            time: Instant::now(),
        }
    }

    fn with_own_selected() -> Self {
        let mut table = Self::new(Some(Side::Comuneros.seat(0)));
        table.drag(Button::Left, Vec2::ZERO, table.lens.screen, PLAIN);
        table
    }

    fn unit(&self, id: u32) -> Vec2 {
        self.field.troops.on_screen(self.field.troops.get(Handle(id)).unwrap(), &self.lens).unwrap()
    }

    fn ground(&self, x: f32, y: f32) -> Vec2 {
        self.lens.project(Vec3::new(x, 0.0, y)).unwrap()
    }

    fn take(&mut self, event: InputEvent) {
        self.controls.take(event, &self.field, &self.lens);
    }

    fn drag(&mut self, button: Button, from: Vec2, to: Vec2, modifiers: Modifiers) {
        self.take(InputEvent::Press { button, at: from, modifiers, time: self.time });
        self.take(InputEvent::Release { button, at: to, modifiers });
    }

    fn click(&mut self, button: Button, at: Vec2, modifiers: Modifiers) {
        self.drag(button, at, at + 0.001, modifiers);
    }

    fn command(&mut self, command: Command, modifiers: Modifiers) {
        self.controls.command(&self.field, command, modifiers, self.time);
    }

    fn selected(&self) -> Vec<u32> {
        self.controls.selection.units().iter().map(|unit| unit.0).collect()
    }

    fn last_task(&mut self) -> (Task, bool) {
        let Some(Wish::Order(Order::Units { units, task, queue })) = self.controls.wishes.pop() else {
            panic!("no order")
        };
        assert_eq!(units, [1, 2, 3].map(Handle));
        (task, queue)
    }
}

#[test]
fn a_box_takes_only_ones_own_and_shift_toggles() {
    let mut table = Table::with_own_selected();
    assert_eq!(table.selected(), [1, 2, 3]);
    table.click(Button::Left, table.unit(2), SHIFT);
    assert_eq!(table.selected(), [1, 3]);
    table.drag(Button::Left, table.unit(2) + 20.0, table.unit(2) - 20.0, SHIFT);
    assert_eq!(table.selected(), [1, 2, 3]);
    table.click(Button::Left, table.ground(16.0, 20.0), PLAIN);
    assert!(table.selected().is_empty());
}

#[test]
fn a_quick_second_click_takes_the_whole_kind() {
    let mut table = Table::with_own_selected();
    for (pause_ms, selected) in [(0, &[1][..]), (900, &[1]), (200, &[1, 2])] {
        table.time += Duration::from_millis(pause_ms);
        table.click(Button::Left, table.unit(1), PLAIN);
        assert_eq!(table.selected(), selected);
    }
}

#[test]
fn the_right_button_walks_attacks_and_forms_a_line() {
    let mut table = Table::with_own_selected();
    let tile = |pos: independencia_world::Pos| (pos.tile().x, pos.tile().y);
    table.click(Button::Right, table.ground(20.5, 12.5), SHIFT);
    assert!(matches!(table.last_task(), (Task::Move(Destination::Point(to)), true) if tile(to) == (20, 12)));
    table.click(Button::Right, table.unit(5), PLAIN);
    assert_eq!(table.last_task(), (Task::Attack(Handle(5)), false));
    table.drag(Button::Right, table.ground(8.5, 12.5), table.ground(20.5, 13.5), PLAIN);
    assert!(
        matches!(table.last_task().0, Task::Move(Destination::Line(a, b)) if [a, b].map(tile) == [(8, 12), (20, 13)])
    );
}

#[test]
fn an_aimed_command_waits_for_its_target_or_is_cancelled() {
    let mut table = Table::with_own_selected();
    table.command(Command::Aim(Aim::Guard), PLAIN);
    table.click(Button::Left, table.unit(5), PLAIN);
    assert_eq!(table.controls.wishes.pop(), Some(Wish::Refuse(OrderRefusal::TargetIsEnemy)));
    table.click(Button::Left, table.unit(4), PLAIN);
    assert_eq!((table.last_task().0, table.controls.aim), (Task::Guard(Handle(4)), None));

    table.command(Command::Aim(Aim::Attack), PLAIN);
    table.click(Button::Left, table.ground(20.5, 12.5), SHIFT);
    assert!(matches!(table.last_task(), (Task::AttackMove(_), true)));
    table.click(Button::Right, table.ground(20.5, 12.5), PLAIN);
    assert_eq!((table.controls.aim, table.controls.wishes.len()), (None, 0));
}

#[test]
fn losing_the_focus_in_any_drag_sends_no_order_and_keeps_the_selection() {
    for (button, aim) in
        [(Button::Right, None), (Button::Left, None), (Button::Left, Some(Aim::Build(StructureKind(0))))]
    {
        let mut table = Table::with_own_selected();
        let at = table.ground(20.0, 12.0);
        table.controls.aim = aim;
        table.take(InputEvent::Press { button, at, modifiers: PLAIN, time: table.time });
        table.take(InputEvent::FocusLost);
        table.take(InputEvent::Release { button, at: at + 80.0, modifiers: PLAIN });
        assert_eq!((table.selected(), table.controls.aim, table.controls.wishes), (vec![1, 2, 3], None, vec![]));
    }
}

#[test]
fn a_click_on_a_units_pixel_picks_it_at_every_scale() {
    let (mut table, rig) = (Table::with_own_selected(), CameraRig::over(Vec3::new(16.0, 0.0, 16.0)));
    let window = vec2(2560.0, 1440.0);
    table.lens = rig.lens(window);
    let pixels = [1, 2, 3].map(|id| (id, table.unit(id).round()));
    for scale in [1.0, 1.1, 1.25, 1.5, 1.75, 2.0] {
        table.lens = rig.lens(window / scale);
        for (id, pixel) in pixels {
            table.click(Button::Left, pixel / scale, PLAIN);
            assert_eq!(table.selected(), [id], "at {scale}");
        }
    }
}

#[test]
fn a_group_comes_back_and_a_second_tap_looks_at_it() {
    let mut table = Table::with_own_selected();
    table.command(Command::Group(7), CONTROL);
    table.click(Button::Left, table.unit(5), PLAIN);
    table.command(Command::Group(7), PLAIN);
    assert_eq!((table.selected(), table.controls.wishes.len()), (vec![1, 2, 3], 0));
    table.command(Command::Group(7), PLAIN);
    assert_eq!(table.controls.wishes, [Wish::LookAt(vec2(12.5, 16.5))]);
}

#[test]
fn a_spectator_selects_anyone_and_orders_nobody() {
    let mut table = Table::new(None);
    table.drag(Button::Left, Vec2::ZERO, table.lens.screen, PLAIN);
    table.click(Button::Right, table.ground(20.0, 12.0), PLAIN);
    table.command(Command::Stop, PLAIN);
    assert_eq!((table.selected().len(), table.controls.wishes.len()), (5, 0));
}
