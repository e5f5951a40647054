//! What grows and lies about in Santander. Foliage takes a tint, so that no two neighbours are quite the same green.

mod crops;
mod trees;
mod wild;

use independencia_engine::{MeshBuilder, Model};

use super::Catalogue;
use super::shade::shaded;
use super::shapes::{Detail, in_levels};

type Levels = &'static [(Detail, f32)];

const TALL: Levels = &[(Detail::Near, 26.0), (Detail::Middle, 13.0), (Detail::Far, 0.0)];
/// Smaller things are left out from afar.
const SHORT: Levels = &[(Detail::Near, 30.0), (Detail::Middle, 9.0)];
const TINY: Levels = &[(Detail::Near, 18.0)];

/// Its name, how many variants it has, its levels, its sway, and its shape, which is told the variant.
type Plant = (&'static str, usize, Levels, f32, fn(&mut MeshBuilder, Detail, usize));

const PLANTS: [Plant; 18] = [
    ("plants/tree", 4, TALL, 0.016, trees::tree),
    ("props/tree", 3, TALL, 0.016, |builder, detail, variant| {
        [trees::tree, trees::tree, trees::guava][variant](builder, detail, variant + 4)
    }),
    ("plants/guayacan", 2, TALL, 0.016, trees::guayacan),
    ("plants/guava", 2, TALL, 0.02, trees::guava),
    ("plants/palm", 2, TALL, 0.022, trees::palm),
    ("plants/plantain", 2, TALL, 0.03, crops::plantain),
    ("plants/bush", 3, SHORT, 0.02, trees::bush),
    ("plants/maize", 2, SHORT, 0.06, crops::maize),
    ("plants/cane", 2, SHORT, 0.06, crops::cane),
    ("plants/tobacco", 2, SHORT, 0.04, crops::tobacco),
    ("plants/cotton", 2, SHORT, 0.03, crops::cotton),
    ("plants/fique", 2, SHORT, 0.0, wild::fique),
    ("plants/cactus", 3, SHORT, 0.0, wild::cactus),
    ("plants/tuft", 3, TINY, 0.12, wild::tuft),
    ("plants/flowers", 3, TINY, 0.1, wild::flowers),
    ("plants/stone", 3, SHORT, 0.0, |builder, detail, variant| wild::rocks(builder, detail, variant, 0.2)),
    ("plants/rock", 3, TALL, 0.0, |builder, detail, variant| wild::rocks(builder, detail, variant + 3, 0.5)),
    ("props/boulder", 3, TALL, 0.0, |builder, detail, variant| wild::rocks(builder, detail, variant + 6, 0.58)),
];

pub fn list(catalogue: &mut Catalogue) {
    for (name, variants, levels, sway, shape) in PLANTS {
        catalogue.add_variants(name, variants, move |variant| Model {
            sway,
            ..shaded(in_levels(levels, |builder, detail| shape(builder, detail, variant)), 0.45)
        });
    }
}
