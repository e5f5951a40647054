//! What grows and lies about in Santander.

use independencia_engine::Model;
use independencia_engine::glam::Vec3;

use super::models;

/// Each has files of its own name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plant {
    Tree,
    /// A tree in yellow or pink flower.
    Guayacan,
    Guava,
    Palm,
    Plantain,
    Bush,
    Fique,
    Cactus,
    Maize,
    Tobacco,
    Cotton,
    Cane,
    Stone,
    /// An outcrop about a tile wide.
    Rock,
    Tuft,
    Flowers,
}

impl Plant {
    /// Every shape that it comes in. There is at least one.
    pub fn variants(self) -> Vec<Model> {
        let name = format!("plants/{self:?}");
        let variants = models::variants(&name).to_vec();
        if variants.is_empty() { vec![models::placeholder(&name, Vec3::splat(0.4))] } else { variants }
    }
}
