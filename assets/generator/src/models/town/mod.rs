//! Colonial towns, from one kit of walls, roofs and woodwork.

mod bridge;
mod church;
mod houses;
pub mod joinery;
pub mod plaza;
pub mod roofs;
pub mod walls;

use independencia_engine::glam::{Affine3A, Vec3, vec2};
use independencia_engine::{MeshBuilder, Model};

use super::Catalogue;
use super::shade::shaded;
use super::shapes::{Detail, in_levels};

const LEVELS: [(Detail, f32); 3] = [(Detail::Near, 24.0), (Detail::Middle, 10.0), (Detail::Far, 0.0)];
const HOUSE_STYLES: usize = 4;

pub fn building(add: impl Fn(&mut MeshBuilder, Detail)) -> Model {
    shaded(in_levels(&LEVELS, add), 0.62)
}

pub fn list(catalogue: &mut Catalogue) {
    catalogue.add_variants("props/house", HOUSE_STYLES * 2, |variant| {
        let half = vec2(1.0, [1.5, 2.0][variant / HOUSE_STYLES]);
        building(|builder, detail| houses::house(builder, detail, half, variant % HOUSE_STYLES))
    });
    catalogue.add_variants("props/town-hall", 2, |variant| {
        building(|builder, detail| houses::town_hall(builder, detail, vec2([1.0, 3.0][variant], 2.0)))
    });
    catalogue.add("props/church", || building(church::church));
    catalogue.add_variants("props/well", 2, |variant| building([plaza::fountain, plaza::well][variant]));
    catalogue.add("props/fountain", || {
        building(|builder, detail| {
            _ = builder.within(Affine3A::from_scale(Vec3::splat(1.7)), |builder| plaza::fountain(builder, detail))
        })
    });
    catalogue.add("props/edict-post", || building(plaza::edict_post));
    catalogue
        .add_variants("props/stall", 2, |variant| building(|builder, detail| plaza::stall(builder, detail, variant)));
    let piece = |add: fn(&mut MeshBuilder)| move || in_levels(&[(Detail::Near, 0.0)], |builder, _| add(builder));
    catalogue.add("bridge/deck", piece(bridge::deck));
    catalogue.add("bridge/side", piece(|builder| bridge::side(builder, false)));
    catalogue.add("bridge/parapet", piece(|builder| bridge::side(builder, true)));
}
