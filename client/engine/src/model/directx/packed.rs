//! `DeclData` and `FVFData`, in which Direct3D's own tools keep normals, colours and texture coordinates, as the words
//! of a vertex buffer.

use glam::{Vec2, Vec3, vec3};

use super::Result;
use super::objects::{Numbers, Object};
use crate::Vertex;

const FLOAT2: u32 = 1;
const FLOAT3: u32 = 2;
const FLOAT4: u32 = 3;
const COLOUR_BYTES: u32 = 4;
/// The words that an element of each type takes.
const TYPE_WORDS: [usize; 18] = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2, 0];
const NORMAL: u32 = 3;
const TEXTURE_COORDINATES: u32 = 5;
const COLOUR: u32 = 10;

const FVF_POSITION: u32 = 0x400e;
const FVF_NORMAL: u32 = 0x10;
const FVF_POINT_SIZE: u32 = 0x20;
const FVF_DIFFUSE: u32 = 0x40;
const FVF_SPECULAR: u32 = 0x80;

/// The words of a vertex, and where among them each thing begins.
#[derive(Default)]
struct Layout {
    stride: usize,
    normal: Option<usize>,
    uv: Option<usize>,
    colour: Option<usize>,
    colour_bytes: Option<usize>,
}

pub fn read(mesh: &Object, points: &mut [Vertex]) -> Result<()> {
    for object in ["FVFData", "DeclData"].into_iter().filter_map(|kind| mesh.child(kind)) {
        let mut numbers = object.numbers();
        let (layout, has_position) =
            if object.is("DeclData") { (declared(&mut numbers)?, false) } else { flagged(numbers.word()?) };
        let words = numbers.list(Numbers::word)?;
        // The flags mostly tell of a position that the words leave out. Where it is there, it comes first.
        let stride = if has_position { layout.stride.max(words.len() / points.len().max(1)) } else { layout.stride };
        for (point, words) in points.iter_mut().zip(words.chunks_exact(stride.max(1))) {
            layout.fill(point, &words[stride - layout.stride..]);
        }
    }
    Ok(())
}

fn declared(numbers: &mut Numbers) -> Result<Layout> {
    let mut layout = Layout::default();
    let element = |it: &mut Numbers| Ok([it.index(TYPE_WORDS.len())? as u32, it.word()?, it.word()?, it.word()?]);
    for [kind, _method, usage, set] in numbers.list(element)? {
        let here = Some(layout.stride);
        match (usage, set, kind) {
            (NORMAL, 0, FLOAT3 | FLOAT4) => layout.normal = here,
            (TEXTURE_COORDINATES, 0, FLOAT2..=FLOAT4) => layout.uv = here,
            (COLOUR, 0, FLOAT3 | FLOAT4) => layout.colour = here,
            (COLOUR, 0, COLOUR_BYTES) => layout.colour_bytes = here,
            _ => {}
        }
        layout.stride += TYPE_WORDS[kind as usize];
    }
    Ok(layout)
}

/// All that follows the position, and whether the flags tell of one.
fn flagged(flags: u32) -> (Layout, bool) {
    let mut stride = 0;
    let mut take = |is_there: bool, words: usize| {
        stride += usize::from(is_there) * words;
        is_there.then(|| stride - words)
    };
    let [normal, _, colour_bytes, _] = [(FVF_NORMAL, 3), (FVF_POINT_SIZE, 1), (FVF_DIFFUSE, 1), (FVF_SPECULAR, 1)]
        .map(|(flag, words)| take(flags & flag != 0, words));
    let sets: [_; 8] = std::array::from_fn(|set| {
        let words = [2, 3, 4, 1][(flags >> (16 + 2 * set) & 3) as usize];
        take(set < (flags >> 8 & 15) as usize, words).filter(|_| words > 1)
    });
    (Layout { stride, normal, uv: sets[0], colour: None, colour_bytes }, flags & FVF_POSITION != 0)
}

impl Layout {
    fn fill(&self, point: &mut Vertex, words: &[u32]) {
        let float = |at: usize| Some(f32::from_bits(words[at])).filter(|float| float.is_finite()).unwrap_or(0.0);
        if let Some(at) = self.normal {
            point.normal = vec3(float(at), float(at + 1), -float(at + 2));
        }
        if let Some(at) = self.uv {
            point.uv = Vec2::new(float(at), float(at + 1));
        }
        if let Some(at) = self.colour {
            point.colour = vec3(float(at), float(at + 1), float(at + 2)).clamp(Vec3::ZERO, Vec3::ONE);
        }
        if let Some(at) = self.colour_bytes {
            point.colour = crate::rgb(words[at]);
        }
    }
}
