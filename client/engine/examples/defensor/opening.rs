//! Makes the pictures of the opening film. In this folder, with libwebp's tools and ImageMagick:
//!
//! ```sh
//! cargo run --example defensor -- --shoot-opening pictures
//! img2webp -kmax 1 -lossy -q 30 -m 6 -d 66 pictures/*.png -o opening.webp
//! convert -delay 7 pictures/*.png -resize 256x144 -quality 40 ../flight/trailer.webp
//! ```

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use independencia_engine::glam::{Vec3, Vec3Swizzles, ivec2, uvec2, vec2, vec3};
use independencia_engine::noise::{chance, ramp};
use independencia_engine::{Canvas, Frame, Game, GraphicsOptions, Lens, Offscreen, Quality, Scene, Sphere, egui, rgb};

use crate::space::Space;

/// In seconds from the start, for the sound to follow.
pub const SHIPS_PASS: f32 = 2.4;
pub const TITLE_SHOWS: f32 = 4.0;
const PICTURES: u32 = 90;
const EACH: Duration = Duration::from_millis(66);

struct Set {
    space: Space,
}

impl Game for Set {
    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        let time = self.space.seconds;
        self.space.begin(Lens::new(Vec3::Z * -time * 1.5, Vec3::NEG_Z, 0.7, frame.screen).focused_at(70.0), frame);
        self.space.earth(Sphere { centre: vec3(15.0, -6.0, -60.0), radius: 13.0 });
        for number in 0..13 {
            let [x, y, z, size] = [0, 1, 2, 3].map(|salt| chance(ivec2(number, 5), salt));
            let start = vec3(-4.0 - x * 17.0, y * 13.0 - 6.0, -8.0 - z * 24.0);
            let body = Sphere { centre: start + vec3(1.6, -0.2, -3.6) * time, radius: 0.6 + size };
            self.space.foe(number, number % 4 == 1, body);
        }
        let course = vec3(-0.3, 0.03, -1.0).normalize();
        for (choice, offset) in [vec3(-3.4, 0.4, 2.5), Vec3::ZERO, vec3(3.0, -0.5, 3.0)].into_iter().enumerate() {
            let centre = vec3(1.5, -2.2, -5.0) + offset + course * (time - SHIPS_PASS) * 8.0;
            self.space.ship(choice, Sphere { centre, radius: 0.7 }, course.xz().normalize(), (time * 1.6).sin() * 0.5);
        }
        let canvas = Canvas::new(ui, vec2(1280.0, 720.0));
        let warning = ramp(0.3, 0.8, time) - ramp(SHIPS_PASS, SHIPS_PASS + 0.5, time);
        canvas.text(vec2(640.0, 110.0), 40.0, "They came for the Earth.", Vec3::ONE.extend(warning));
        let title = rgb(0xffd166).extend(ramp(TITLE_SHOWS, TITLE_SHOWS + 0.3, time));
        canvas.text(vec2(640.0, 130.0), 120.0, "DEFENSOR", title);
    }

    fn scene(&self) -> Option<&Scene> {
        Some(&self.space.scene)
    }
}

pub fn shoot(folder: &Path) -> Result<(), Box<dyn Error>> {
    let options = GraphicsOptions { quality: Some(Quality::Medium), ..Default::default() };
    let mut offscreen = Offscreen::new(Set { space: Space::new() }, uvec2(768, 432), 1.0, &options)?;
    std::fs::create_dir_all(folder)?;
    for number in 0..PICTURES {
        offscreen.frame(EACH);
        std::fs::write(folder.join(format!("{number:03}.png")), offscreen.picture()?.to_png())?;
    }
    Ok(())
}
