//! A small 3D engine for strategy games. It knows nothing of any one game.
//!
//! A [`Game`] keeps a [`Scene`] as plain data, refills it every frame and lays out its interface with egui. The engine
//! owns the window and everything on the graphics card. In world space x is east, y is up and z is south. Colours are
//! sRGB and are lit as they stand, which suits a painted look and spares a software renderer the conversions.

pub mod audio;
mod camera;
mod gamepad;
mod heightfield;
mod image;
mod model;
pub mod noise;
mod particles;
mod platform;
mod quadtree;
mod raster;
mod render;
mod scene;
pub mod shots;
mod sprite;

pub use self::image::{Image, ImageError, rgb};
pub use camera::{Camera, Lens, Ray};
pub use egui;
pub use gamepad::{Pad, PadAxis, PadButton, PadEvent, PadOptions, PadSignal, Rumble};
pub use glam;
pub use heightfield::Heightfield;
pub use model::{
    Channel, Clip, Joint, Level, Material, Mesh, MeshBuilder, Model, ModelError, Morph, Playback, Pose, Skeleton,
    Texture, Track, UnreadPicture, Vertex, Wrap,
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
pub use sprite::{Shape, Sprite};
