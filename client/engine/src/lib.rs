//! A small 3D engine for strategy games.
