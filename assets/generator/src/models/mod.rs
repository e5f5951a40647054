//! The models. They are made in tiles, facing along x with their right towards z, and written in metres.

mod flags;
mod paint;
mod people;
mod plants;
mod shade;
mod shapes;
pub mod sheet;
mod town;
mod works;

use independencia_engine::Model;
use independencia_engine::glam::{Affine3A, Vec3};

use self::flags::{Arms, flagpole};
use crate::output::Output;

const METRES_PER_TILE: f32 = 2.0;

type Make = Box<dyn Fn() -> Model>;

/// Each model's file, and how to make it.
#[derive(Default)]
struct Catalogue(Vec<(String, Make)>);

impl Catalogue {
    fn whole() -> Self {
        let mut catalogue = Self::default();
        for list in [people::list, town::list, works::list, plants::list] {
            list(&mut catalogue);
        }
        for (name, arms) in [("none", None), ("comuneros", Some(Arms::Comuneros)), ("spanish", Some(Arms::Spanish))] {
            catalogue.add(format!("flags/{name}"), move || flagpole(arms));
        }
        catalogue
    }

    fn add(&mut self, name: impl AsRef<str>, make: impl Fn() -> Model + 'static) {
        self.0.push((format!("models/{}.glb", name.as_ref()), Box::new(make)));
    }

    /// As `name`, `name-2`, `name-3` and so on. `make` is told which, from 0.
    fn add_variants(&mut self, name: &str, count: usize, make: impl Fn(usize) -> Model + Copy + 'static) {
        for variant in 0..count {
            self.add(if variant == 0 { name.into() } else { format!("{name}-{}", variant + 1) }, move || make(variant));
        }
    }

    fn wanted(self, output: &Output) -> impl Iterator<Item = (String, Model)> {
        self.0.into_iter().filter(|(name, _)| output.wants(name)).map(|(name, make)| (name, make()))
    }
}

pub fn write(output: &Output) -> anyhow::Result<()> {
    Catalogue::whole().wanted(output).try_for_each(|(name, mut model)| {
        model.transform(Affine3A::from_scale(Vec3::splat(METRES_PER_TILE)));
        output.write(&name, &model.to_glb())
    })
}
