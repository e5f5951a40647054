//! Icons, portraits and cursors, from their files.

use independencia_engine::Image;
use independencia_engine::egui::{self, Color32, Id, Painter, Rect, TextureHandle, TextureId, Vec2, pos2};
use independencia_engine::glam::UVec2;

/// No picture is shown larger, and every adapter takes a texture of this size.
const MAX_SIDE: u32 = 512;
/// egui has no mipmaps, so a picture is kept at this many sizes, each half of the last.
const SIZES: usize = 4;
/// The largest that every desktop shows.
const MAX_CURSOR_SIDE: u32 = 128;

/// A picture that the interface can draw sharply at any size.
#[derive(Clone, Copy)]
pub struct Print([(TextureId, Vec2); SIZES]);

/// `name` is such as `icons/game`.
pub fn image(name: &str) -> Option<Image> {
    independencia_art::load(name, independencia_art::PICTURE, |file| Image::decode(&file.bytes))
}

/// `pointer`, `attack`, `build`, `repair`, `guard`, `forbidden` or `rally`, with the pixel that points.
pub fn cursor(name: &str) -> Option<(Image, UVec2)> {
    let image = within(MAX_CURSOR_SIDE, image(&format!("cursors/{name}"))?);
    let tip = image.size / 20;
    Some((image, tip))
}

fn within(side: u32, mut image: Image) -> Image {
    while image.size.max_element() > side {
        image = image.shrunk();
    }
    image
}

impl Print {
    /// It is read once, and kept for as long as the interface.
    pub fn named(context: &egui::Context, name: &str) -> Option<Self> {
        Self::kept(context, name, || image(name))
    }

    pub fn kept(context: &egui::Context, name: &str, make: impl FnOnce() -> Option<Image>) -> Option<Self> {
        type Kept = Option<[TextureHandle; SIZES]>;
        let id = Id::unique(("print", name));
        let textures = context.data(|data| data.get_temp::<Kept>(id)).unwrap_or_else(|| {
            let textures = make().map(|image| {
                let mut image = within(MAX_SIDE, image);
                std::array::from_fn(|_| {
                    let texture = context.load_texture(name, image.to_egui(), egui::TextureOptions::LINEAR);
                    image = image.shrunk();
                    texture
                })
            });
            context.data_mut(|data| data.insert_temp::<Kept>(id, textures.clone()));
            textures
        });
        Some(Self(textures?.map(|texture| (texture.id(), texture.resolution_vec2()))))
    }

    /// As large as fits in `rect`, multiplied by `tint`.
    pub fn paint(self, painter: &Painter, rect: Rect, tint: Color32) {
        let (_, whole) = self.0[0];
        let size = whole * (rect.size() / whole).min_elem();
        let is_enough = |(_, pixels): &&(TextureId, Vec2)| pixels.x >= size.x * painter.pixels_per_point() * 0.9;
        let (texture, _) = self.0.iter().rfind(is_enough).unwrap_or(&self.0[0]);
        let all = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(*texture, Rect::from_center_size(rect.center(), size), all, tint);
    }
}
