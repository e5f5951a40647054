//! Runs the camera programs, and glides from one to the next.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec3, Vec3Swizzles, vec3};

use super::{Cut, Framing, Program, Steering, Subject, Surroundings, angles, direction};

/// A frame that took longer than this does not fling the camera.
const LONGEST_STEP_SECONDS: f32 = 0.2;
const GLIDE_SECONDS: f32 = 0.9;
/// In subject's heights, like the next three. A longer glide would be a blur, so it is a cut.
const LONGEST_GLIDE: f32 = 70.0;
const DISTANCES: (f32, f32) = (2.0, 60.0);
/// The eyes are ahead of the face, so that the head is not in the picture.
const EYES_AHEAD: f32 = 0.3;
/// Haze and shadows suit a view this deep, since a low camera sees far past its subject.
const LEAST_FOCUS: f32 = 20.0;
/// In the world's lengths. It keeps the nearest plane out of a slope.
pub(super) const CLEARANCE: f32 = 0.4;
const FIELDS_OF_VIEW: (f32, f32) = (0.25, 1.6);
/// Short of straight down, where the horizon would spin.
const STEEPEST: f32 = 1.45;
const ZOOM_PER_NOTCH: f32 = 1.12;
const ORBIT_RADIANS_PER_SECOND: f32 = 0.2;
/// A cut within a scene looks from this much farther round, since a small change of angle reads as a stutter.
const CUT_RADIANS: f32 = 2.1;
/// A post is moved up when its subject is this many of its distances away.
const POST_REACH: f32 = 3.0;
/// Free flight covers its height above the ground in a second, and never less than this.
const LEAST_FLIGHT_SPEED: f32 = 7.0;

/// What the viewer can adjust. Each program keeps its own.
#[derive(Clone, Copy)]
struct Setting {
    distance: f32,
    /// From the subject's heading.
    yaw: f32,
    pitch: f32,
    field_of_view: f32,
}

/// In the order of [`Program`].
const USUAL: [Setting; 5] = [
    Setting { distance: 0.0, yaw: 0.0, pitch: 0.0, field_of_view: 0.8 },
    Setting { distance: 6.0, yaw: 0.0, pitch: 0.38, field_of_view: 0.8 },
    Setting { distance: 10.0, yaw: 0.0, pitch: 0.4, field_of_view: 0.7 },
    Setting { distance: 9.0, yaw: 2.2, pitch: 0.24, field_of_view: 0.65 },
    Setting { distance: 0.0, yaw: 0.0, pitch: 0.06, field_of_view: 1.1 },
];

/// A pilot looks where the craft is going, and not at the ground beneath it.
const FOR_PILOTS: [Setting; 5] = [
    USUAL[0],
    Setting { pitch: 0.17, field_of_view: 0.95, ..USUAL[1] },
    Setting { pitch: 0.25, ..USUAL[2] },
    Setting { distance: 18.0, yaw: 2.75, pitch: 0.1, ..USUAL[3] },
    Setting { pitch: 0.0, ..USUAL[4] },
];
/// How many times more quickly the camera turns after a subject that the viewer steers.
const PILOTS_AGILITY: f32 = 4.0;

pub struct Operator {
    program: Program,
    usual: [Setting; 5],
    agility: f32,
    settings: [Setting; 5],
    /// Multiplies the distance, for a director's wide shots.
    reach: f32,
    shown: Framing,
    /// The program and the subject of the last frame.
    filming: Option<(Program, Option<u64>)>,
    must_cut: bool,
    /// How much farther round the next shot looks from.
    swing: f32,
    /// The subject as it was last seen, and its place and heading with the jolts taken out.
    subject: Option<Subject>,
    anchor: Vec3,
    bearing: (f32, f32),
    /// What a post was set up to see, and the yaw that a post or an orbit counts from.
    site: (Vec3, f32),
    /// How far it has risen to see over something.
    lift: f32,
    velocity: Vec3,
    /// What a glide began with, in place and in angles, and how much of it is done.
    gap: (Vec3, Vec3),
    glided: f32,
}

/// The share of a gap to close in one frame, so as to close two thirds of it in `time`.
fn ease(seconds: f32, time: f32) -> f32 {
    1.0 - (-seconds / time).exp()
}

fn shortest(turn: f32) -> f32 {
    (turn + PI).rem_euclid(TAU) - PI
}

impl Default for Operator {
    fn default() -> Self {
        Self {
            program: Program::Free,
            usual: USUAL,
            agility: 1.0,
            settings: USUAL,
            reach: 1.0,
            shown: Framing { field_of_view: USUAL[0].field_of_view, ..Framing::default() },
            filming: None,
            must_cut: false,
            swing: 0.0,
            subject: None,
            anchor: Vec3::ZERO,
            bearing: (0.0, 0.0),
            site: (Vec3::ZERO, 0.0),
            lift: 0.0,
            velocity: Vec3::ZERO,
            gap: (Vec3::ZERO, Vec3::ZERO),
            glided: 1.0,
        }
    }
}

impl Operator {
    /// For a craft that the viewer steers: it looks ahead, and keeps up with its turns.
    pub fn for_pilot() -> Self {
        Self { usual: FOR_PILOTS, settings: FOR_PILOTS, agility: PILOTS_AGILITY, ..Self::default() }
    }

    /// Glides into the program from what is being shown.
    pub fn start(&mut self, program: Program, from: Framing) {
        let Self { usual, agility, settings, .. } = *self;
        *self = Self { program, usual, agility, settings, shown: from, ..Self::default() };
    }

    pub fn cut(&mut self, cut: Cut) {
        (self.program, self.reach) = (cut.program, cut.reach);
        self.swing = if cut.is_elsewhere { 0.0 } else { CUT_RADIANS };
        self.jump();
    }

    /// The next frame is not led up to, as when the time has changed.
    pub fn jump(&mut self) {
        (self.filming, self.must_cut) = (None, true);
    }

    /// Gives every program its usual distance and angle again.
    pub fn reset(&mut self) {
        (self.settings, self.filming) = (self.usual, None);
    }

    /// When the subject is gone it stays on the place, and steps out of the subject's eyes to circle it.
    pub fn advance(
        &mut self,
        seconds: f32,
        subject: Option<Subject>,
        steering: Steering,
        world: &impl Surroundings,
    ) -> Framing {
        let (seconds, known) = (seconds.clamp(0.0, LONGEST_STEP_SECONDS), subject.or(self.subject));
        let program = match self.program {
            _ if known.is_none() => Program::Free,
            Program::Eyes if subject.is_none() => Program::Orbit,
            program => program,
        };
        let filmed = known.filter(|_| program != Program::Free);
        self.adjust(program, steering);
        if let Some(subject) = filmed.filter(|_| program == Program::Post && self.filming.is_some())
            && self.anchor.distance(self.site.0) > POST_REACH * self.distance(program, subject)
        {
            self.jump();
        }
        let is_new = self.filming.replace((program, filmed.map(|subject| subject.id))) != self.filming;
        let mut framing = match filmed {
            None => self.fly(seconds, steering, world),
            Some(subject) => {
                self.follow(program, subject, is_new, seconds, world);
                let wanted = self.film(program, subject, if is_new { f32::INFINITY } else { seconds }, world);
                self.glide(wanted, is_new.then_some(subject.height), seconds)
            }
        };
        framing.eye.y = framing.eye.y.max(world.ground(framing.eye.xz()) + CLEARANCE);
        (self.shown, self.subject, self.must_cut) = (framing, known, false);
        framing
    }

    fn adjust(&mut self, program: Program, Steering { turn, zoom, .. }: Steering) {
        let (setting, nearer) = (&mut self.settings[program as usize], ZOOM_PER_NOTCH.powf(zoom));
        let is_outside = !matches!(program, Program::Free | Program::Eyes);
        if is_outside {
            setting.distance = (setting.distance / nearer).clamp(DISTANCES.0, DISTANCES.1);
        } else {
            setting.field_of_view = (setting.field_of_view / nearer).clamp(FIELDS_OF_VIEW.0, FIELDS_OF_VIEW.1);
        }
        setting.yaw += turn.x;
        setting.pitch = (setting.pitch + turn.y).clamp(if is_outside { 0.0 } else { -STEEPEST }, STEEPEST);
    }

    fn distance(&self, program: Program, subject: Subject) -> f32 {
        self.settings[program as usize].distance * self.reach * subject.height
    }

    fn fly(&mut self, seconds: f32, steering: Steering, world: &impl Surroundings) -> Framing {
        let Framing { eye, yaw, pitch, field_of_view, .. } = self.shown;
        let (yaw, pitch) = (yaw + steering.turn.x, (pitch + steering.turn.y).clamp(-STEEPEST, STEEPEST));
        let speed = (eye.y - world.ground(eye.xz())).max(LEAST_FLIGHT_SPEED);
        let (travel, right) = (steering.travel.clamp_length_max(1.0), direction(yaw + PI / 2.0, 0.0));
        let wanted = (right * travel.x + Vec3::Y * travel.y + direction(yaw, pitch) * travel.z) * speed;
        self.velocity = self.velocity.lerp(wanted, ease(seconds, 0.2));
        let field_of_view = field_of_view.lerp(self.settings[Program::Free as usize].field_of_view, ease(seconds, 0.2));
        let focus_distance = (2.0 * speed).max(LEAST_FOCUS);
        Framing { eye: world.confine(eye + self.velocity * seconds), yaw, pitch, field_of_view, focus_distance }
    }

    fn follow(&mut self, program: Program, subject: Subject, is_new: bool, seconds: f32, world: &impl Surroundings) {
        let (middle, (yaw, pitch)) = (subject.position + Vec3::Y * subject.height * 0.75, angles(subject.heading));
        let distance = self.distance(program, subject);
        if is_new {
            let setting = self.settings[program as usize];
            let circling = self.shown.yaw + std::mem::take(&mut self.swing) - setting.yaw;
            let ahead = middle + direction(yaw, 0.0) * distance * 0.3;
            (self.anchor, self.bearing) = (middle, (yaw, pitch));
            // It takes the side with the least in the way, and the usual one if that is clear.
            let (centre, usual) = if program == Program::Post { (ahead, yaw) } else { (middle, circling) };
            let hindrance = |side: &f32| {
                lift_to_see(centre - direction(side + setting.yaw, setting.pitch) * distance, middle, world)
            };
            let sides = [0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3, PI].map(|aside| usual + aside);
            let side = sides.into_iter().min_by(|one, other| hindrance(one).total_cmp(&hindrance(other)));
            self.site = (centre, side.unwrap_or(usual));
        }
        // However fast the subject is, it stays in the picture.
        let lag = (self.anchor - middle) * (1.0 - ease(seconds, 0.25));
        self.anchor = middle + lag.clamp_length_max(distance * 0.2);
        let turning = ease(seconds * self.agility, if program == Program::Eyes { 0.3 } else { 0.9 });
        self.bearing = (self.bearing.0 + shortest(yaw - self.bearing.0) * turning, self.bearing.1.lerp(pitch, turning));
        if program == Program::Orbit {
            self.site.1 += ORBIT_RADIANS_PER_SECOND * seconds;
        }
    }

    fn film(&mut self, program: Program, subject: Subject, seconds: f32, world: &impl Surroundings) -> Framing {
        let (setting, distance) = (self.settings[program as usize], self.distance(program, subject));
        let (mut field_of_view, least_focus) = (setting.field_of_view, LEAST_FOCUS * subject.height);
        let (centre, (yaw, pitch)) = match program {
            Program::Post => (self.site.0, (self.site.1, 0.0)),
            Program::Orbit => (self.anchor, (self.site.1, 0.0)),
            _ => (self.anchor, self.bearing),
        };
        // A wide shot is also a higher one.
        let pitch = (pitch + setting.pitch + 0.2 * self.reach.ln()).clamp(-STEEPEST, STEEPEST);
        if program == Program::Eyes {
            let eye = subject.position + (Vec3::Y * 0.92 + direction(yaw, 0.0) * EYES_AHEAD) * subject.height;
            return Framing { eye, yaw: yaw + setting.yaw, pitch, field_of_view, focus_distance: least_focus };
        }
        let mut eye = centre - direction(yaw + setting.yaw, pitch) * distance;
        self.lift = self.lift.lerp(lift_to_see(eye, self.anchor, world).min(distance * 0.8), ease(seconds, 0.45));
        eye.y = (eye.y + self.lift).max(world.ground(eye.xz()) + CLEARANCE);
        let (range, (yaw, pitch)) = (eye.distance(self.anchor), angles(self.anchor - eye));
        if program == Program::Post {
            field_of_view *= (distance / range).clamp(0.4, 1.2);
        }
        Framing { eye, yaw, pitch, field_of_view, focus_distance: range.max(least_focus) }
    }

    /// `newcomer` is the subject's height, if the shot has just changed.
    fn glide(&mut self, wanted: Framing, newcomer: Option<f32>, seconds: f32) -> Framing {
        if let Some(height) = newcomer {
            let Framing { eye, yaw, pitch, field_of_view, .. } = self.shown;
            let turn = vec3(shortest(yaw - wanted.yaw), pitch - wanted.pitch, field_of_view - wanted.field_of_view);
            let is_cut = self.must_cut || eye.distance(wanted.eye) > LONGEST_GLIDE * height;
            (self.gap, self.glided) = ((eye - wanted.eye, turn), f32::from(is_cut));
        }
        self.glided = (self.glided + seconds / GLIDE_SECONDS).min(1.0);
        let left = 1.0 - self.glided * self.glided * (3.0 - 2.0 * self.glided);
        let [yaw, pitch, field_of_view] =
            (vec3(wanted.yaw, wanted.pitch, wanted.field_of_view) + self.gap.1 * left).into();
        Framing { eye: wanted.eye + self.gap.0 * left, yaw, pitch, field_of_view, ..wanted }
    }
}

/// How far the eye must rise for nothing to stand between it and the target. What is right by the target cannot be helped.
fn lift_to_see(eye: Vec3, target: Vec3, world: &impl Surroundings) -> f32 {
    let needed = |tenths: u8| {
        let share = f32::from(tenths) / 10.0;
        let point = target.lerp(eye, share);
        (world.ground(point.xz()) + world.clutter(point.xz()) + CLEARANCE - point.y) / share
    };
    (4..=10).map(needed).fold(0.0, f32::max)
}
