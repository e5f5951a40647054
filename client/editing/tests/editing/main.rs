mod edits;
mod files;
mod tools;

use independencia_editing::{Draft, generate};
use independencia_world::{Map, Rules};

fn rules() -> Rules {
    Rules::from_toml(independencia_assets::RULES).unwrap()
}

fn country(seed: u32) -> Draft {
    Draft::new(generate("Comarca", 64, seed, &rules().land))
}

fn plain() -> Draft {
    Draft::new(Map::flat("Llano", 48, 40))
}
