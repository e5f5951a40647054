//! The least game: a window, input and flat drawing.

#[cfg(test)]
mod tests;

use independencia_engine::glam::{Vec2, Vec3, vec2};
use independencia_engine::{Canvas, Frame, Game, Key, PadButton, StartError, egui, rgb, run};

const COURT: Vec2 = vec2(1280.0, 720.0);
const BAT: Vec2 = vec2(18.0, 120.0);
const BALL_RADIUS: f32 = 11.0;
/// Each pair is the player's and the computer's.
const BAT_SPEEDS: [f32; 2] = [720.0, 370.0];
const COLOURS: [Vec3; 2] = [rgb(0x4fd6ff), rgb(0xff6b8b)];
const SERVE_SPEED: f32 = 520.0;
const TOP_SPEED: f32 = 1300.0;
const WINNING_SCORE: u32 = 5;
/// Short enough that the ball cannot pass through a bat.
const STEP_SECONDS: f32 = 0.005;

#[derive(Default)]
struct Pong {
    is_playing: bool,
    scores: [u32; 2],
    /// Places are from the middle of the court.
    bats: [Vec2; 2],
    ball: Vec2,
    velocity: Vec2,
    seconds_to_serve: f32,
}

impl Pong {
    fn new() -> Self {
        Self { bats: [vec2(-580.0, 0.0), vec2(580.0, 0.0)], ..Self::default() }
    }

    fn serve(&mut self, towards: f32) {
        let slant = ((self.scores[0] + self.scores[1]) as f32 * 2.4 + 0.6).sin() * 0.45;
        (self.ball, self.seconds_to_serve) = (Vec2::ZERO, 0.8);
        self.velocity = vec2(towards, slant).normalize() * SERVE_SPEED;
    }

    fn step(&mut self, seconds: f32, push: f32) {
        let (edge, wanted) = (COURT / 2.0 - BALL_RADIUS, if self.velocity.x > 0.0 { self.ball.y } else { 0.0 });
        let pushes = [push, ((wanted - self.bats[1].y) / 30.0).clamp(-1.0, 1.0)];
        for ((bat, push), speed) in self.bats.iter_mut().zip(pushes).zip(BAT_SPEEDS) {
            bat.y = (bat.y + push * speed * seconds).clamp((BAT.y - COURT.y) / 2.0, (COURT.y - BAT.y) / 2.0);
            let offset = (self.ball - *bat) / (BAT / 2.0 + BALL_RADIUS);
            if offset.abs().max_element() < 1.0 && self.velocity.x * bat.x > 0.0 {
                let speed = (self.velocity.length() * 1.08).min(TOP_SPEED);
                self.velocity = vec2(-bat.x.signum(), offset.y * 1.2).normalize() * speed;
            }
        }
        self.seconds_to_serve -= seconds;
        if self.seconds_to_serve < 0.0 {
            self.ball += self.velocity * seconds;
        }
        if self.ball.y.abs() > edge.y {
            self.velocity.y = self.velocity.y.copysign(-self.ball.y);
        }
        if self.ball.x.abs() > edge.x {
            self.scores[usize::from(self.ball.x < 0.0)] += 1;
            self.is_playing = !self.scores.contains(&WINNING_SCORE);
            self.serve(self.ball.x.signum());
        }
    }

    fn draw(&self, canvas: &Canvas) {
        let middle = COURT / 2.0;
        canvas.rectangle(middle, COURT, 0.0, rgb(0x16213e));
        canvas.ring(middle, 110.0, 3.0, rgb(0x2b3a63));
        (0..18).for_each(|dash| {
            canvas.rectangle(middle.with_y(20.0 + 40.0 * dash as f32), vec2(4.0, 22.0), 2.0, rgb(0x2b3a63))
        });
        for ((bat, score), colour) in self.bats.into_iter().zip(self.scores).zip(COLOURS) {
            canvas.text(vec2(middle.x + bat.x / 4.0, 90.0), 110.0, score, colour);
            canvas.rectangle(middle + bat, BAT + 14.0, 16.0, colour.extend(0.15));
            canvas.rectangle(middle + bat, BAT, 9.0, colour);
        }
        for ghost in (0..12).map(|ghost| ghost as f32).filter(|ghost| ghost * 0.008 <= -self.seconds_to_serve.min(0.0))
        {
            let colour = Vec3::ONE.extend(if ghost == 0.0 { 1.0 } else { 0.24 - ghost * 0.02 });
            canvas.disc(middle + self.ball - self.velocity * ghost * 0.008, BALL_RADIUS - ghost * 0.5, colour);
        }
        canvas.text(vec2(250.0, 695.0), 17.0, "Up and Down move your bat. Esc quits.", rgb(0x8494bd));
        let title = match self.scores {
            _ if self.is_playing => return,
            [WINNING_SCORE, _] => "You win",
            [_, WINNING_SCORE] => "You lose",
            _ => "PONG",
        };
        canvas.card(middle, title, &["The first to 5 wins.", "Space starts a game."], COLOURS[0]);
    }
}

impl Game for Pong {
    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        let (input, mut seconds) = (frame.input, frame.elapsed.min(0.1));
        if !self.is_playing && (input.was_pressed(Key::Space) || input.pad.was_pressed(PadButton::South)) {
            *self = Self { is_playing: true, ..Self::new() };
            self.serve(-1.0);
        }
        while self.is_playing && seconds > 0.0 {
            self.step(seconds.min(STEP_SECONDS), input.direction().y);
            seconds -= STEP_SECONDS;
        }
        frame.window.quit = input.was_pressed(Key::Escape);
        self.draw(&Canvas::new(ui, COURT));
    }
}

fn main() -> Result<(), StartError> {
    run("Pong", Default::default(), &mut Pong::new())
}
