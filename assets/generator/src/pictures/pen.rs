//! Draws SVG path data in ink and paint, on a square of 100 units.

use independencia_engine::Image;
use independencia_engine::glam::uvec2;
use kurbo::{BezPath, PathEl};
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, Point, SpreadMode, Stroke, Transform,
};

/// Red, green and blue, as hex.
pub type Colour = u32;

pub const INK: Colour = 0x2e1d12;
pub const WHITE: Colour = 0xffffff;
pub const PAPER: Colour = 0xf6ead0;
pub const GOLD: Colour = 0xeab83e;
pub const STEEL: Colour = 0xcfd9e2;
pub const IRON: Colour = 0x6d7480;
pub const WOOD: Colour = 0x96602f;
pub const STRAW: Colour = 0xe6c26c;
pub const CRIMSON: Colour = 0xb8232c;
pub const BLUE: Colour = 0x2c52ae;
pub const GREEN: Colour = 0x4f9138;
pub const CLAY: Colour = 0xc45e34;
pub const SKIN: Colour = 0xdba274;

pub struct Pen {
    pixmap: Pixmap,
    transform: Transform,
    /// The width of the line round each shape.
    pub outline: f32,
}

pub fn circle(x: f32, y: f32, radius: f32) -> String {
    oval(x, y, radius, radius)
}

pub fn oval(x: f32, y: f32, across: f32, down: f32) -> String {
    let (left, right) = (x - across, x + across);
    format!("M{left} {y}A{across} {down} 0 0 1 {right} {y}A{across} {down} 0 0 1 {left} {y}Z")
}

/// Lighter and warmer above 0, darker and cooler below.
pub fn toned(colour: Colour, amount: f32) -> Colour {
    let towards: Colour = if amount > 0.0 { 0xfff6dc } else { 0x1e1020 };
    let (from, to) = (colour.to_be_bytes(), towards.to_be_bytes());
    u32::from_be_bytes(std::array::from_fn(|at| {
        (f32::from(from[at]) + (f32::from(to[at]) - f32::from(from[at])) * amount.abs()) as u8
    }))
}

fn with_opacity(colour: Colour, opacity: f32) -> Color {
    let [_, red, green, blue] = colour.to_be_bytes();
    Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
}

fn flat(colour: Colour, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(with_opacity(colour, opacity));
    paint
}

fn path(data: &str) -> Path {
    let mut path = PathBuilder::new();
    for element in BezPath::from_svg(data).unwrap_or_else(|error| panic!("{data}: {error}")) {
        match element {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => path.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish().unwrap_or_else(|| panic!("{data} draws nothing"))
}

impl Pen {
    pub fn picture(pixels: u32, draw: impl FnOnce(&mut Pen)) -> Image {
        let (pixmap, scale) = (Pixmap::new(pixels, pixels).expect("a picture has a size"), pixels as f32 / 100.0);
        let mut pen = Pen { pixmap, transform: Transform::from_scale(scale, scale), outline: 3.6 };
        draw(&mut pen);
        let texels = pen.pixmap.pixels().iter().map(|texel| texel.demultiply());
        let texels = texels.map(|texel| [texel.red(), texel.green(), texel.blue(), texel.alpha()]).collect();
        Image { size: uvec2(pixels, pixels), texels }
    }

    /// Draws with the square's middle at a place, scaled, and turned clockwise by degrees.
    pub fn placed(&mut self, (x, y): (f32, f32), scale: f32, degrees: f32, draw: impl FnOnce(&mut Pen)) -> &mut Self {
        let outline = self.outline;
        self.outline /= scale.sqrt();
        let place = Transform::from_translate(x, y).pre_rotate(degrees).pre_scale(scale, scale);
        self.within(place.pre_translate(-50.0, -50.0), draw).outline = outline;
        self
    }

    /// Draws as given, and again with left and right exchanged.
    pub fn mirrored(&mut self, draw: impl Fn(&mut Pen)) -> &mut Self {
        draw(self);
        self.within(Transform::from_row(-1.0, 0.0, 0.0, 1.0, 100.0, 0.0), draw)
    }

    fn within(&mut self, transform: Transform, draw: impl FnOnce(&mut Pen)) -> &mut Self {
        let outer = self.transform;
        self.transform = outer.pre_concat(transform);
        draw(self);
        self.transform = outer;
        self
    }

    /// Only what falls inside a shape is kept.
    pub fn inside(&mut self, data: &str, draw: impl FnOnce(&mut Pen)) -> &mut Self {
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        let mut layer = Pen { pixmap: Pixmap::new(width, height).expect("a picture has a size"), ..*self };
        draw(&mut layer);
        let mut mask = Mask::new(width, height).expect("a picture has a size");
        mask.fill_path(&path(data), FillRule::EvenOdd, true, self.transform);
        let paint = PixmapPaint::default();
        self.pixmap.draw_pixmap(0, 0, layer.pixmap.as_ref(), &paint, Transform::identity(), Some(&mask));
        self
    }

    /// Painted, and outlined in ink.
    pub fn shape(&mut self, colour: Colour, data: &str) -> &mut Self {
        self.paint(colour, data).ink(data)
    }

    pub fn ink(&mut self, data: &str) -> &mut Self {
        self.line(INK, self.outline, data)
    }

    /// Lit from the top left.
    pub fn paint(&mut self, colour: Colour, data: &str) -> &mut Self {
        let path = path(data);
        let bounds = path.bounds();
        let stops = [(0.0, 0.28), (0.45, 0.0), (1.0, -0.3)]
            .map(|(along, tone)| GradientStop::new(along, with_opacity(toned(colour, tone), 1.0)));
        let (from, to) = (Point::from_xy(bounds.left(), bounds.top()), Point::from_xy(bounds.right(), bounds.bottom()));
        let mut paint = flat(colour, 1.0);
        if let Some(shader) = LinearGradient::new(from, to, stops.into(), SpreadMode::Pad, Transform::identity()) {
            paint.shader = shader;
        }
        self.pixmap.fill_path(&path, &paint, FillRule::EvenOdd, self.transform, None);
        self
    }

    pub fn fill(&mut self, colour: Colour, data: &str) -> &mut Self {
        self.wash(colour, 1.0, data)
    }

    pub fn wash(&mut self, colour: Colour, opacity: f32, data: &str) -> &mut Self {
        self.pixmap.fill_path(&path(data), &flat(colour, opacity), FillRule::EvenOdd, self.transform, None);
        self
    }

    pub fn line(&mut self, colour: Colour, width: f32, data: &str) -> &mut Self {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(&path(data), &flat(colour, 1.0), &stroke, self.transform, None);
        self
    }

    /// A line with ink on both sides.
    pub fn cord(&mut self, colour: Colour, width: f32, data: &str) -> &mut Self {
        self.line(INK, width + self.outline * 1.7, data).line(colour, width, data)
    }
}
