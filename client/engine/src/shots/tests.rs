use glam::{FloatExt, Vec3Swizzles, vec2};

use super::director::{LEAST_SECONDS, MOURNING_SECONDS};
use super::operator::CLEARANCE;
use super::*;

const FRAME: f32 = 0.02;
const SCREEN: Vec2 = vec2(1280.0, 720.0);
const FOLLOWING: [Program; 4] = [Program::Chase, Program::Orbit, Program::Post, Program::Eyes];

/// Hills of this height.
struct Hills(f32);

impl Surroundings for Hills {
    fn ground(&self, place: Vec2) -> f32 {
        self.0 * (place.x * 0.4).sin() * (place.y * 0.3).cos()
    }
}

const FLAT: Hills = Hills(0.0);

/// Someone who faces east.
fn walker(x: f32, world: &Hills) -> Subject {
    Subject { id: 7, position: vec3(x, world.ground(vec2(x, 0.0)), 0.0), heading: Vec3::X, height: 1.0 }
}

fn operator(program: Program) -> Operator {
    let mut operator = Operator::default();
    let from = Framing { eye: vec3(0.0, 20.0, 20.0), yaw: 0.0, pitch: 0.8, field_of_view: 0.6, focus_distance: 30.0 };
    operator.start(program, from);
    operator
}

/// Three seconds of someone who stands still.
fn settle(operator: &mut Operator, subject: Option<Subject>, steering: Steering) -> Framing {
    operator.advance(FRAME, subject, steering, &FLAT);
    (0..150).map(|_| operator.advance(FRAME, subject, Steering::default(), &FLAT)).last().unwrap()
}

fn is_centred(framing: Framing, subject: Subject) -> bool {
    framing.lens(SCREEN).project(subject.position + Vec3::Y * 0.75).is_some_and(|at| at.distance(SCREEN / 2.0) < 200.0)
}

#[test]
fn each_program_stands_where_its_name_says() {
    let film = |program| {
        let mut operator = operator(program);
        let before = settle(&mut operator, Some(walker(0.0, &FLAT)), Steering::default());
        let step = |frame: u8| {
            operator.advance(FRAME, Some(walker(f32::from(frame) / 20.0, &FLAT)), Steering::default(), &FLAT)
        };
        (before, (1..=200).map(step).last().unwrap())
    };
    let there = walker(10.0, &FLAT);
    let [free, chase, orbit, post, eyes] = Program::ALL.map(film);
    assert_eq!(free.0.eye, free.1.eye);
    assert!(chase.1.eye.x < 6.0 && chase.1.eye.z.abs() < 0.01 && is_centred(chase.1, there));
    assert!((orbit.1.yaw - orbit.0.yaw).abs() > 0.5 && is_centred(orbit.1, there));
    assert!(post.0.eye == post.1.eye && (post.1.yaw - post.0.yaw).abs() > 0.5 && is_centred(post.1, there));
    assert!(eyes.1.eye.distance(there.position + Vec3::Y) < 0.5 && eyes.1.direction().x > 0.99);
}

#[test]
fn each_program_can_be_brought_nearer_and_turned() {
    for program in Program::ALL {
        let subject = walker(0.0, &FLAT);
        let usual = settle(&mut operator(program), Some(subject), Steering::default());
        let steering = Steering { zoom: 4.0, turn: vec2(0.6, 0.2), ..Steering::default() };
        let steered = settle(&mut operator(program), Some(subject), steering);
        let size = |framing: Framing| 1.0 / (framing.eye.distance(subject.position) * framing.field_of_view);
        assert!(size(steered) > size(usual) * 1.3 && steered.pitch > usual.pitch + 0.1, "{program:?}");
    }
}

#[test]
fn no_program_goes_under_the_ground_or_jolts() {
    let hills = Hills(3.0);
    for program in Program::ALL {
        let (mut operator, mut last) = (operator(program), None::<Framing>);
        for frame in 0..500_u16 {
            let steering = Steering { travel: vec3(0.3, -1.0, 1.0), turn: vec2(0.004, -0.004), zoom: -0.01 };
            // Half way, they turn on their heel.
            let heading = if frame < 250 { Vec3::X } else { Vec3::NEG_X };
            let subject = Subject { heading, ..walker(f32::from(frame) * 0.04, &hills) };
            let now = operator.advance(FRAME, Some(subject), steering, &hills);
            assert!(now.eye.y >= hills.ground(now.eye.xz()) + CLEARANCE - 1e-4, "{program:?} at {frame}");
            if let Some(last) = last.replace(now) {
                let (moved, turned) = (now.eye.distance(last.eye), now.direction().angle_between(last.direction()));
                assert!(moved < 1.3 && turned < 0.25, "{program:?} at {frame}: {moved}, {turned}");
            }
        }
    }
}

#[test]
fn a_camera_rises_to_see_over_a_wall() {
    struct Walled;
    impl Surroundings for Walled {
        fn ground(&self, _: Vec2) -> f32 {
            0.0
        }

        fn clutter(&self, place: Vec2) -> f32 {
            if (-6.0..-3.0).contains(&place.x) { 3.0 } else { 0.0 }
        }
    }
    let mut operator = operator(Program::Chase);
    let film = |_| operator.advance(FRAME, Some(walker(0.0, &FLAT)), Steering::default(), &Walled);
    let eye = (0..100).map(film).last().unwrap().eye;
    assert!(0.75_f32.lerp(eye.y, -3.5 / eye.x) > 3.0, "{eye}");

    // A post is set up where it need not rise.
    let (mut post, away) = (self::operator(Program::Post), Subject { heading: Vec3::NEG_X, ..walker(0.0, &FLAT) });
    post.jump();
    let eye = post.advance(FRAME, Some(away), Steering::default(), &Walled).eye;
    assert!(eye.x > -3.0 && eye.y < 3.0, "{eye}");
}

#[test]
fn when_the_subject_dies_the_camera_stays_and_looks_at_the_place() {
    for program in FOLLOWING {
        let (mut operator, subject) = (operator(program), walker(3.0, &FLAT));
        let before = settle(&mut operator, Some(subject), Steering::default());
        assert!(operator.advance(FRAME, None, Steering::default(), &FLAT).eye.distance(before.eye) < 0.1);
        let after = settle(&mut operator, None, Steering::default());
        assert!(
            is_centred(after, subject) && (2.0..15.0).contains(&after.eye.distance(subject.position)),
            "{program:?}"
        );
    }
}

#[test]
fn a_fast_subject_stays_in_the_picture_and_a_cut_is_at_once() {
    for program in [Program::Chase, Program::Orbit, Program::Post] {
        let mut operator = operator(Program::Eyes);
        operator.cut(Cut { subject: 7, program, reach: 1.0, is_elsewhere: true });
        for frame in 0..200_u8 {
            let subject = walker(f32::from(frame) * 0.8, &FLAT);
            let lens = operator.advance(FRAME, Some(subject), Steering::default(), &FLAT).lens(SCREEN);
            assert!(lens.sees_sphere(subject.position + Vec3::Y * 0.5, 0.5), "{program:?} at {frame}");
        }
    }
}

fn interest(subject: u64, weight: f32) -> Interest {
    Interest { subject, place: Vec3::X * 100.0 * subject as f32, weight }
}

/// The time of each cut in a minute. A subject is there for as long as it is of interest.
fn direct(interests: impl Fn(f32) -> Vec<Interest>) -> Vec<(f32, Cut)> {
    let (mut director, mut cuts) = (Director::new(20.0), Vec::<(f32, Cut)>::new());
    for time in (0..480_u16).map(|step| f32::from(step) / 8.0) {
        let interests = interests(time);
        let filmed = interests.iter().find(|it| cuts.last().is_some_and(|(_, cut)| cut.subject == it.subject));
        cuts.extend(director.advance(0.125, filmed.map(|it| it.place), &interests).map(|cut| (time, cut)));
    }
    cuts
}

#[test]
fn the_director_varies_its_shots_of_one_fight_and_is_not_drawn_off_by_an_equal_one() {
    let cuts = direct(|time| vec![interest(1, 10.0), interest(2, if time < 1.0 { 5.0 } else { 12.0 })]);
    assert!(cuts[0].0 == 0.0 && cuts.len() >= 7 && cuts.iter().all(|(_, cut)| cut.subject == 1));
    assert!(cuts.windows(2).all(|pair| pair[0].1.program != pair[1].1.program));
    assert!(FOLLOWING.iter().all(|&program| cuts.iter().any(|(_, cut)| cut.program == program)));
}

#[test]
fn the_director_holds_each_shot_however_the_action_flickers_and_opens_a_new_place_wide() {
    let cuts = direct(|time| vec![interest(1, 10.0), interest(2, if time % 2.5 < 1.0 { 0.1 } else { 90.0 })]);
    assert!(cuts.windows(2).all(|pair| pair[1].0 - pair[0].0 >= LEAST_SECONDS));
    assert!(cuts.iter().filter(|(_, cut)| cut.is_elsewhere).count() > 5);
    assert!(cuts.iter().all(|(_, cut)| !cut.is_elsewhere || cut.reach >= 2.0));
}

#[test]
fn the_director_lingers_on_the_fallen_and_waits_when_nothing_goes_on() {
    let cuts =
        direct(|time| if time < 5.0 { vec![interest(1, 9.0), interest(2, 1.0)] } else { vec![interest(2, 1.0)] });
    assert!((cuts[1].0 - 5.0 - MOURNING_SECONDS).abs() < 0.2 && cuts[1].1.subject == 2);
    assert!(direct(|_| Vec::new()).is_empty());
}
