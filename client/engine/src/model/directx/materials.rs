//! The materials of a `.x` file.

use std::collections::HashMap;
use std::ptr;

use glam::Vec3;

use super::objects::{Index, Numbers, Object};
use super::{Budget, Result};
use crate::model::pictures::{self, Pictures};
use crate::model::{Beside, Material, Texture, Wrap};

const ALPHA_CUTOFF: f32 = 0.5;
/// White would show no form in sunlight.
const UNPAINTED: Vec3 = Vec3::splat(0.72);

pub struct Materials<'a> {
    /// The first is for faces that have none.
    pub list: Vec<Material>,
    pub pictures: Pictures,
    numbers: HashMap<*const Object<'a>, u16>,
    index: &'a Index<'a>,
    budget: &'a Budget,
    beside: Beside<'a>,
}

pub fn colour(numbers: &mut Numbers) -> Result<Vec3> {
    numbers.floats().map(|[red, green, blue, _]| Vec3::new(red, green, blue).clamp(Vec3::ZERO, Vec3::ONE))
}

impl<'a> Materials<'a> {
    pub fn new(index: &'a Index<'a>, budget: &'a Budget, beside: Beside<'a>) -> Self {
        let (pictures, numbers) = Default::default();
        Self {
            list: vec![Material { base_colour: UNPAINTED, ..Material::PLAIN }],
            pictures,
            numbers,
            index,
            budget,
            beside,
        }
    }

    /// For each face. A short list means its last entry for the rest.
    pub fn of_faces(&mut self, mesh: &'a Object<'a>) -> Result<Vec<u16>> {
        let Some(list) = mesh.child("MeshMaterialList") else { return Ok(Vec::new()) };
        let (index, mut numbers) = (self.index, list.numbers());
        let listed = index.children(list, "Material").map(|it| self.number_of(it)).collect::<Result<Vec<_>>>()?;
        numbers.word()?;
        let mut of_faces = match numbers.is_empty() {
            true => Vec::new(),
            false => numbers.list(|numbers| Ok(listed.get(numbers.word()? as usize).copied().unwrap_or(0)))?,
        };
        of_faces.extend(listed.first().filter(|_| of_faces.is_empty()));
        Ok(of_faces)
    }

    fn number_of(&mut self, object: &'a Object<'a>) -> Result<u16> {
        if let Some(&number) = self.numbers.get(&ptr::from_ref(object)) {
            return Ok(number);
        }
        let Ok(number) = u16::try_from(self.list.len()) else { return object.fail("it is one material too many") };
        let name = object.child("TextureFileName").and_then(|child| child.text).filter(|name| !name.is_empty());
        let material = match name.map(|name| String::from_utf8_lossy(name).replace("\\\\", "\\")) {
            // Exporters leave whatever colour the material had before it got a texture, often black.
            Some(name) => {
                let picture = self.pictures.get(&name, self.budget, || pictures::find(&name, self.beside))?;
                let alpha_cutoff = picture.has_holes_at(ALPHA_CUTOFF).then_some(ALPHA_CUTOFF);
                let texture = Some(Texture { image: picture.image, wrap: [Wrap::Repeat; 2] });
                Material { texture, alpha_cutoff, ..Material::PLAIN }
            }
            None => {
                let mut numbers = object.numbers();
                let face = colour(&mut numbers)?;
                // A lamp is often black but for its glow, which comes after the highlight's power and colour.
                let glow =
                    numbers.floats().map_or(Vec3::ZERO, |[_, _, _, _, red, green, blue]| Vec3::new(red, green, blue));
                Material { base_colour: face.max(glow).min(Vec3::ONE), ..Material::PLAIN }
            }
        };
        self.list.push(material);
        self.numbers.insert(object, number);
        Ok(number)
    }
}
