//! The built-in rules and maps, embedded so that the binaries need no files beside them.

pub const RULES: &str = include_str!("../rules.toml");

pub const DEFAULT_MAP: &str = "puente-real";

/// Each map's name and text.
pub const MAPS: &[(&str, &str)] = &[
    (DEFAULT_MAP, include_str!("../maps/puente-real.map.toml")),
    ("barichara", include_str!("../maps/barichara.map.toml")),
    ("chicamocha", include_str!("../maps/chicamocha.map.toml")),
    ("valle-del-fonce", include_str!("../maps/valle-del-fonce.map.toml")),
    ("provincia-del-socorro", include_str!("../maps/provincia-del-socorro.map.toml")),
    ("sabana-de-zipaquira", include_str!("../maps/sabana-de-zipaquira.map.toml")),
];

/// Each mission's name and text, in the campaign's order.
pub const MISSIONS: &[(&str, &str)] = &[
    ("el-edicto", include_str!("../missions/el-edicto.map.toml")),
    ("la-marcha", include_str!("../missions/la-marcha.map.toml")),
    ("la-columna", include_str!("../missions/la-columna.map.toml")),
];
