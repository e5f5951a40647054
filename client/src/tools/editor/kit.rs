//! The tools, and how each is set. The settings and the clipboard outlast the map.

use independencia_editing::{Brush, Clip, Effect, Half, Layers, Mirror, props};
use independencia_world::{Ground, Kind, Prop, Rules, Side};

use super::overlay::Overlay;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Raise,
    Lower,
    Smooth,
    Flatten,
    Ramp,
    Paint,
    Road,
    Water,
    Prop,
    Scatter,
    Town,
    Start,
    Units,
    Area,
    Pick,
    Region,
}

pub struct Kit {
    pub tool: Tool,
    /// For the tools that shape the land, and then for paint, roads, water and scattering.
    brushes: [Brush; 5],
    /// What to flatten to, in place of the height where the stroke begins.
    pub level_cm: Option<i32>,
    pub ground: Ground,
    pub paving: Ground,
    pub makes_ford: bool,
    pub prop: Prop,
    pub scattered: Prop,
    /// The built-in ones, and then the player's own models.
    pub prop_kinds: Vec<String>,
    pub owner: Option<Side>,
    pub has_buildings: bool,
    pub start: Side,
    pub unit: Kind,
    pub unit_count: u32,
    pub layers: Layers,
    pub rests_on_land: bool,
    pub clip: Option<Clip>,
    /// The ground to replace, and its replacement.
    pub exchange: [Ground; 2],
    pub mirror: Mirror,
    pub shows_chart: bool,
    pub is_wireframe: bool,
    pub is_see_through: bool,
    pub overlay: Option<Overlay>,
}

impl Tool {
    fn brush(self) -> Option<usize> {
        match self {
            Self::Raise | Self::Lower | Self::Smooth | Self::Flatten | Self::Ramp => Some(0),
            Self::Paint => Some(1),
            Self::Road => Some(2),
            Self::Water => Some(3),
            Self::Scatter => Some(4),
            _ => None,
        }
    }
}

fn prop_kinds() -> Vec<String> {
    const FOLDER: &str = "models/props";
    let built_in = props::KINDS.map(|(kind, _)| kind.to_owned());
    let files = independencia_art::library().names(FOLDER, independencia_art::MODEL);
    let is_variant = |kind: &String| kind.rsplit_once('-').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
    let kinds = files.iter().map(|name| name[FOLDER.len() + 1..].to_owned());
    built_in.iter().cloned().chain(kinds.filter(|kind| !is_variant(kind) && !built_in.contains(kind))).collect()
}

impl Kit {
    pub fn new(rules: &Rules) -> Self {
        let brush = |size, strength, softness| Brush { size, strength, softness };
        Self {
            tool: Tool::Raise,
            brushes: [
                brush(16, 0.2, 0.85),
                brush(7, 1.0, 0.3),
                brush(3, 1.0, 0.0),
                brush(5, 1.0, 0.0),
                brush(12, 0.25, 0.4),
            ],
            level_cm: None,
            ground: Ground::Woods,
            paving: Ground::Road,
            makes_ford: false,
            prop: props::of_kind("house"),
            scattered: props::of_kind("tree"),
            prop_kinds: prop_kinds(),
            owner: None,
            has_buildings: true,
            start: Side::Comuneros,
            unit: rules.kind("machete").unwrap_or(Kind(0)),
            unit_count: 5,
            layers: Layers { heights: true, ground: true, props: true },
            rests_on_land: true,
            clip: None,
            exchange: [Ground::Grass, Ground::Clay],
            mirror: Mirror { kept: Half::West, is_turned: true },
            shows_chart: true,
            is_wireframe: false,
            is_see_through: false,
            overlay: None,
        }
    }

    /// `None` for a tool that is no brush.
    pub fn brush(&self) -> Option<Brush> {
        self.tool.brush().map(|index| self.brushes[index])
    }

    pub fn brush_mut(&mut self) -> Option<&mut Brush> {
        self.tool.brush().map(|index| &mut self.brushes[index])
    }

    /// What the brush does on a stretch between these heights.
    pub fn effect(&self, [from_cm, to_cm]: [i32; 2], is_reversed: bool) -> Option<Effect> {
        Some(match (self.tool, is_reversed) {
            (Tool::Raise, false) | (Tool::Lower, true) => Effect::Raise,
            (Tool::Raise, true) | (Tool::Lower, false) => Effect::Lower,
            (Tool::Smooth, _) => Effect::Smooth,
            (Tool::Flatten, _) => Effect::Grade([self.level_cm.unwrap_or(from_cm); 2]),
            (Tool::Ramp, _) => Effect::Grade([from_cm, to_cm]),
            (Tool::Paint, false) => Effect::Paint(self.ground),
            (Tool::Paint, true) => Effect::Paint(Ground::Grass),
            (Tool::Road, _) => Effect::Road(self.paving),
            (Tool::Water, _) if self.makes_ford == is_reversed => Effect::River,
            (Tool::Water, _) => Effect::Ford,
            (Tool::Scatter, false) => Effect::Scatter(self.scattered.clone()),
            (Tool::Scatter, true) => Effect::ClearProps,
            _ => return None,
        })
    }
}
