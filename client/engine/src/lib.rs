//! A small game engine: window, input, 2D, 3D, sound and video. It knows nothing of any one game.
//!
//! A program implements [`Game`], and runs it in a window with [`run`], or in a test with [`Offscreen`].
//!
//! ```no_run
//! use independencia_engine::{Canvas, Frame, Game, StartError, egui, glam::Vec2, rgb, run};
//!
//! struct Dot(Vec2);
//!
//! impl Game for Dot {
//!     fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
//!         self.0 += frame.input.direction() * 300.0 * frame.elapsed;
//!         Canvas::new(ui, frame.screen).disc(frame.screen / 2.0 + self.0, 20.0, rgb(0xffc857));
//!     }
//! }
//!
//! fn main() -> Result<(), StartError> {
//!     run("Dot", Default::default(), &mut Dot(Vec2::ZERO))
//! }
//! ```
//!
//! | For | Start at |
//! |---|---|
//! | Keys, the pointer and gamepads | [`Input`], [`Pad`] |
//! | Flat drawing, text and widgets | [`Canvas`], [`egui`] |
//! | 3D | [`Scene`], [`Model`], [`Terrain`], [`Sprite`], [`Particles`] |
//! | Cameras | [`Camera`], [`Lens`], [`shots`] |
//! | Picking and collisions | [`Ray`], [`Sphere`], [`Bounds`], [`Quadtree`] |
//! | Sound and video | [`audio`], [`film`] |
//! | The window's size and the quality | [`Video`] |
//!
//! A game keeps a [`Scene`] as plain data and refills it every frame. The engine owns the window and everything on the
//! graphics card. In world space x is east, y is up and z is south. Colours are sRGB and are lit as they stand, which
//! suits a painted look and spares a software renderer the conversions.

pub mod audio;
mod camera;
mod canvas;
pub mod film;
mod gamepad;
mod heightfield;
mod image;
mod model;
pub mod noise;
mod particles;
mod platform;
mod primitives;
mod quadtree;
mod raster;
mod render;
mod scene;
pub mod shots;
mod sphere;
mod sprite;

pub use self::image::{Image, ImageError, rgb};
pub use camera::{Camera, Lens, Ray};
pub use canvas::{Canvas, Ink, use_plain_font};
pub use egui;
pub use gamepad::{Pad, PadAxis, PadButton, PadEvent, PadOptions, PadSignal, Rumble};
pub use glam;
pub use heightfield::Heightfield;
pub use model::{
    BakedModel, Channel, Clip, Joint, Level, Material, Mesh, MeshBuilder, Model, ModelError, Morph, Playback, Pose,
    Skeleton, Texture, Track, UnreadPicture, Vertex, Wrap,
};
pub use particles::{Particle, Particles};
pub use platform::{
    Button, Cursor, Display, Frame, Game, Gesture, GraphicsOptions, Input, InputEvent, Key, Modifiers, Offscreen,
    Quality, StartError, Video, WindowRequests, run,
};
pub use quadtree::{Bounds, Quadtree};
pub use raster::{fill_triangle, portrait};
pub use render::Workload;
pub use scene::{Atmosphere, LAYERS, ModelId, Paint, Placement, Scene, Style, Surfaces, Terrain, Veil, Water, grid};
pub use shots::Program;
pub use sphere::Sphere;
pub use sprite::{Shape, Sprite};
