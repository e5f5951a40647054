//! One copy of a model, as a game gives it and as the graphics card takes it.

use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec4};

use crate::Playback;
use crate::image::to_bytes;
use crate::model::BakedModel;

/// In the order in which they are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Solid, and what a [`Style::Revealed`] model shows through.
    Cover,
    /// Solid, and a silhouette in its tint where it is behind [`Style::Cover`].
    Revealed,
    #[default]
    Solid,
    /// Solid, but casts no shadow: for small things in great numbers.
    Shadowless,
    /// The edges of its triangles.
    Wireframe,
    /// Blended over what is behind it, by its opacity and its texture's. It casts no shadow.
    SeeThrough,
}

/// One copy of a model, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: Vec3,
    /// The unit direction, as (x, z), in which the model faces.
    pub heading: Vec2,
    /// Any rotation, which is made before the model is turned to its heading.
    pub rotation: Quat,
    pub scale: f32,
    pub tint: Vec3,
    /// Towards 1 the whole model takes the colour of the tint.
    pub flood: f32,
    /// Towards 1 the model is washed with white, and towards -1 with dull grey.
    pub wash: f32,
    pub playback: Playback,
    /// The clip that the model is leaving, and how much of it still shows.
    pub fading: Option<(Playback, f32)>,
    pub style: Style,
    /// Of a see-through model.
    pub opacity: f32,
    /// If not, it keeps its own colours whatever the light.
    pub is_lit: bool,
    /// Added to its texture coordinates, to scroll a texture or step through a sheet of frames.
    pub texture_shift: Vec2,
}

/// `Instance` in the model shader.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Instance {
    position: Vec3,
    scale: f32,
    rotation: [f32; 4],
    texture_shift: Vec2,
    frames: [u16; 2],
    tint: [u8; 4],
    /// The blend between the frames, the wash, the opacity, and whether it is lit.
    look: [u8; 4],
}

impl Style {
    pub(crate) const ALL: [Style; 6] =
        [Style::Cover, Style::Revealed, Style::Solid, Style::Shadowless, Style::Wireframe, Style::SeeThrough];

    #[inline]
    pub(crate) fn casts_shadow(self) -> bool {
        matches!(self, Style::Cover | Style::Revealed | Style::Solid)
    }
}

impl Placement {
    #[inline]
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            heading: Vec2::X,
            rotation: Quat::IDENTITY,
            scale: 1.0,
            tint: Vec3::ONE,
            flood: 0.0,
            wash: 0.0,
            playback: Playback::default(),
            fading: None,
            style: Style::Solid,
            opacity: 1.0,
            is_lit: true,
            texture_shift: Vec2::ZERO,
        }
    }

    /// The rotation and the heading together.
    #[inline]
    pub fn orientation(&self) -> Quat {
        let Vec2 { x, y } = self.heading;
        // Both are the half angle's direction. Each is exact where the other shrinks to nothing.
        let half = if x >= 0.0 { vec2(1.0 + x, y) } else { vec2(y, 1.0 - x) }.normalize();
        Quat::from_xyzw(0.0, -half.y, 0.0, half.x) * self.rotation
    }
}

impl Instance {
    #[inline]
    pub fn new(placement: &Placement, model: &BakedModel) -> Self {
        let frame = model.frame(placement.playback);
        // The first is the one that shows most, since low quality draws it alone.
        let nearest = (frame + 0.5) as u16;
        let (frames, blend) = match placement.fading {
            Some((before, share)) if share > 0.5 => ([(model.frame(before) + 0.5) as u16, nearest], 1.0 - share),
            Some((before, share)) => ([nearest, (model.frame(before) + 0.5) as u16], share),
            None if frame > f32::from(nearest) => ([nearest, nearest + 1], frame - f32::from(nearest)),
            None => ([nearest, frame as u16], f32::from(nearest) - frame),
        };
        let look: Vec4 = vec4(blend, placement.wash * 0.5 + 0.5, placement.opacity, f32::from(placement.is_lit));
        Self {
            position: placement.position,
            scale: placement.scale,
            rotation: placement.orientation().to_array(),
            texture_shift: placement.texture_shift,
            frames,
            tint: to_bytes(placement.tint.extend(placement.flood)),
            look: to_bytes(look),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_model_is_rotated_and_then_turned_to_its_heading() {
        for heading in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::from_angle(-2.5), Vec2::from_angle(0.4)] {
            let rotation = Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2);
            let tipped = Placement { heading, rotation, ..Placement::at(Vec3::ZERO) }.orientation() * Vec3::Y;
            assert!(tipped.abs_diff_eq(vec3(heading.x, 0.0, heading.y), 1e-5), "{heading}: {tipped}");
        }
    }
}
