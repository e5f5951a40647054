//! The built-in rules and maps, embedded so that the binaries need no files beside them.

pub const RULES: &str = include_str!("../rules.toml");

pub const DEFAULT_MAP: &str = "puente-real";

/// Each map's name and text.
pub const MAPS: &[(&str, &str)] = &[(DEFAULT_MAP, include_str!("../maps/puente-real.map.toml"))];
