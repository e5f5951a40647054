//! Which camera a spectator looks through, and whom it films.

use std::f32::consts::{PI, TAU};

use independencia_engine::glam::{FloatExt, Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::shots::{Director, Framing, Interest, Operator, Steering};
use independencia_engine::{Button, Camera, InputEvent, Program};
use independencia_link::Playback;
use independencia_world::{Angle, Seat};

use super::action;
use crate::battlefield::{Battlefield, Spot, place_of};
use crate::play::camera::CameraRig;
use crate::play::selection::{Group, Selection};

/// In tiles. What is this near to the subject is the same fight.
const SCENE_RADIUS: f32 = 20.0;
const SURVEY_SECONDS: f32 = 0.4;
const RADIANS_PER_SECOND: f32 = 1.5;
const RADIANS_PER_POINT: f32 = 0.005;
const NOTCHES_PER_SECOND: f32 = 8.0;
/// A player's camera is noted four times a second, and this smooths over the gaps.
const FOLLOWING_SECONDS: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vantage {
    /// The one that players have.
    Overhead,
    Program(Program),
    Director,
    /// What that player saw and had in hand.
    Player(Seat),
}

/// Keys that are held or sticks that lean, each at its full speed at 1.
#[derive(Clone, Copy, Default)]
pub struct Push {
    /// Rightward, upward and forward.
    pub travel: Vec3,
    /// To the right, and down.
    pub turn: Vec2,
    pub zoom: f32,
}

pub struct Cameras {
    vantage: Vantage,
    operator: Operator,
    director: Director,
    subject: Option<u64>,
    interests: Vec<Interest>,
    since_survey: f32,
    /// Where the viewer has asked to be taken by the next jump.
    wanted_place: Option<Vec2>,
    steering: Steering,
    is_dragging: bool,
    /// Where the overhead camera was left. If it is elsewhere, the viewer has sent it there.
    parked_at: Vec2,
}

impl Default for Cameras {
    fn default() -> Self {
        Self {
            vantage: Vantage::Overhead,
            operator: Operator::default(),
            director: Director::new(SCENE_RADIUS),
            subject: None,
            interests: Vec::new(),
            since_survey: f32::INFINITY,
            wanted_place: None,
            steering: Steering::default(),
            is_dragging: false,
            parked_at: Vec2::ZERO,
        }
    }
}

impl Cameras {
    pub fn vantage(&self) -> Vantage {
        self.vantage
    }

    pub fn choose(&mut self, vantage: Vantage, rig: &mut CameraRig, screen: Vec2) {
        tracing::debug!(?vantage, "camera");
        let from = Framing::of(&rig.lens(screen));
        match vantage {
            Vantage::Program(program) => self.operator.start(program, from),
            _ => self.operator.start(Program::Orbit, from),
        }
        // From one program to the next, the subject stays.
        if !matches!((self.vantage, vantage), (Vantage::Program(_) | Vantage::Director, Vantage::Program(_))) {
            (self.director, self.subject) = (Director::new(SCENE_RADIUS), None);
        }
        (self.vantage, self.parked_at, self.since_survey, self.is_dragging) =
            (vantage, rig.place(), f32::INFINITY, false);
        if !matches!(vantage, Vantage::Program(_) | Vantage::Director) {
            rig.framing = None;
        }
        rig.held = None;
    }

    pub fn reset(&mut self) {
        self.operator.reset();
    }

    /// For a jump that is about to come.
    pub(super) fn show(&mut self, place: Vec2, rig: &mut CameraRig) {
        match self.vantage {
            Vantage::Overhead | Vantage::Program(Program::Free) => rig.look_at(place),
            Vantage::Program(_) | Vantage::Director => self.wanted_place = Some(place),
            Vantage::Player(_) => {}
        }
    }

    pub(super) fn jump(&mut self, field: &Battlefield) {
        (self.director, self.subject) = (Director::new(SCENE_RADIUS), None);
        (self.interests, self.since_survey) = (action::interests(field), 0.0);
        if let Some(place) = self.wanted_place.take() {
            self.interests.retain(|interest| interest.place.xz().distance(place) < SCENE_RADIUS);
        }
        self.operator.jump();
    }

    /// The wheel brings a program nearer, and the right or the middle button turns it.
    pub fn take(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press { button: Button::Right | Button::Middle, .. } => self.is_dragging = true,
            InputEvent::Release { .. } | InputEvent::FocusLost => self.is_dragging = false,
            InputEvent::Move { from, to, .. } if self.is_dragging => {
                self.steering.turn += (to - from) * RADIANS_PER_POINT
            }
            InputEvent::Scroll { notches, .. } => self.steering.zoom += notches,
            _ => {}
        }
    }

    pub fn push(&mut self, Push { travel, turn, zoom }: Push, seconds: f32, rig: &mut CameraRig, screen: Vec2) {
        let (turn, zoom) = match self.vantage {
            Vantage::Overhead => {
                let pan = vec2(travel.x, -travel.z).clamp_length_max(1.0) * rig.options.pan_speed.share();
                return rig.push(pan, turn.x, zoom - travel.y - turn.y, seconds);
            }
            Vantage::Player(_) if travel != Vec3::ZERO => return self.choose(Vantage::Overhead, rig, screen),
            Vantage::Program(Program::Free) => (turn, zoom),
            Vantage::Program(Program::Eyes) => (turn + vec2(travel.x, -travel.y), zoom + travel.z),
            // A camera that is tied to its subject goes round it, over it and towards it.
            _ => (turn + vec2(-travel.x, travel.y), zoom + travel.z),
        };
        self.steering.travel += travel;
        self.steering.turn += turn * RADIANS_PER_SECOND * seconds;
        self.steering.zoom += zoom * NOTCHES_PER_SECOND * seconds;
    }

    /// Sets what the rig shows in this frame, unless the camera is the rig's own.
    pub fn film(
        &mut self,
        seconds: f32,
        field: &Battlefield,
        playback: &Playback,
        rig: &mut CameraRig,
        selection: &mut Selection,
    ) {
        let steering = std::mem::take(&mut self.steering);
        if rig.place() != self.parked_at && self.vantage != Vantage::Overhead {
            self.choose(Vantage::Overhead, rig, Vec2::ONE);
        }
        let place = match self.vantage {
            Vantage::Overhead => return,
            Vantage::Player(seat) => follow(seat, seconds, field, playback, rig, selection),
            Vantage::Program(_) | Vantage::Director => {
                self.cast(seconds, field, selection);
                let subject = self.subject.and_then(|id| action::subject(field, id));
                let framing = *rig.framing.insert(self.operator.advance(seconds, subject, steering, field));
                let is_free = self.vantage == Vantage::Program(Program::Free);
                let ahead = framing.eye + framing.direction() * framing.focus_distance / 2.0;
                if is_free { Some(ahead.xz()) } else { subject.map(|subject| subject.position.xz()) }
            }
        };
        place.inspect(|place| rig.look_at(place.clamp(Vec2::ZERO, field.land.size())));
        self.parked_at = rig.place();
    }

    /// A program films whoever is selected, or else stays with someone in the action. The director pleases itself.
    fn cast(&mut self, seconds: f32, field: &Battlefield, selection: &Selection) {
        self.since_survey += seconds;
        if self.since_survey > SURVEY_SECONDS {
            (self.interests, self.since_survey) = (action::interests(field), 0.0);
        }
        let is_directing = self.vantage == Vantage::Director;
        let chosen = if is_directing { &[] } else { selection.units() };
        if !chosen.iter().any(|unit| Some(unit.0.into()) == self.subject) {
            self.subject = chosen.get(chosen.len() / 2).map(|unit| unit.0.into()).or(self.subject);
        }
        let place = self.subject.and_then(|id| action::subject(field, id)).map(|subject| subject.position);
        // A paused match keeps its shot.
        let seconds = if field.pace > 0.0 { seconds } else { 0.0 };
        match self.director.advance(seconds, place, &self.interests) {
            Some(cut) if is_directing => {
                self.subject = Some(cut.subject);
                self.operator.cut(cut);
            }
            Some(cut) if chosen.is_empty() && (cut.is_elsewhere || place.is_none()) => self.subject = Some(cut.subject),
            _ => {}
        }
    }
}

/// Returns the place that the player looked at.
fn follow(
    seat: Seat,
    seconds: f32,
    field: &Battlefield,
    playback: &Playback,
    rig: &mut CameraRig,
    selection: &mut Selection,
) -> Option<Vec2> {
    let (annals, tick) = (playback.annals(), field.view()?.tick);
    let theirs = annals.selection(seat, tick).cloned().unwrap_or_default();
    let spot = theirs.structure.map(Spot::Structure).or(theirs.town.map(Spot::Town));
    let spots = spot.filter(|&spot| field.place_of_spot(spot).is_some()).into_iter().collect();
    let units = theirs.units.into_iter().filter(|&unit| field.troops.get(unit).is_some()).collect();
    selection.chosen = Group::default();
    selection.chosen.add(&Group { units, spots });

    let (viewpoint, radians) = (annals.viewpoint(seat, tick)?, |angle: Angle| f32::from(angle.0) * TAU / 256.0);
    let wanted = Camera {
        focus: field.land.surface(place_of(viewpoint.focus)),
        distance: viewpoint.distance.to_tiles() as f32,
        yaw: radians(viewpoint.yaw),
        pitch: radians(viewpoint.pitch).clamp(0.3, 1.5),
    };
    // Where the player leapt across the map, so does the picture.
    let shown = rig.held.filter(|shown| shown.focus.distance(wanted.focus) < wanted.distance).unwrap_or(wanted);
    let eased = 1.0 - (-seconds * field.pace.max(1.0) / FOLLOWING_SECONDS).exp();
    let camera = rig.held.insert(Camera {
        focus: shown.focus.lerp(wanted.focus, eased),
        distance: shown.distance.lerp(wanted.distance, eased),
        yaw: shown.yaw + ((wanted.yaw - shown.yaw + PI).rem_euclid(TAU) - PI) * eased,
        pitch: shown.pitch.lerp(wanted.pitch, eased),
    });
    Some(camera.focus.xz())
}
