//! What the two sides are compared by.

use independencia_protocol::replay::Figures;
use independencia_world::Mode;

use crate::ui::emblems::{self, Icon};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    Reales,
    Income,
    #[default]
    Army,
    Towns,
    Production,
    Research,
    Losses,
    Resolve,
}

impl Measure {
    pub const ALL: [Self; 8] = [
        Self::Reales,
        Self::Income,
        Self::Army,
        Self::Towns,
        Self::Production,
        Self::Research,
        Self::Losses,
        Self::Resolve,
    ];

    pub fn of(mode: Mode) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |measure| measure.counts_in(mode))
    }

    pub fn counts_in(self, mode: Mode) -> bool {
        match self {
            Self::Reales | Self::Income | Self::Production | Self::Research => mode != Mode::Battle,
            Self::Resolve => !matches!(mode, Mode::Mission(_)),
            Self::Army | Self::Towns | Self::Losses => true,
        }
    }

    pub fn read(self, figures: &Figures) -> u32 {
        match self {
            Self::Reales => figures.reales,
            Self::Income => figures.income_per_minute,
            Self::Army => figures.army,
            Self::Towns => figures.towns,
            Self::Production => figures.produced,
            Self::Research => figures.research,
            Self::Losses => figures.losses,
            Self::Resolve => figures.resolve,
        }
    }

    /// Its icon, and the keys of its name and of what it counts.
    pub fn look(self) -> (Icon, &'static str, &'static str) {
        match self {
            Self::Reales => (Icon("icons/reales"), "measure-reales", "measure-reales-about"),
            Self::Income => (emblems::MANY_COINS, "measure-income", "measure-income-about"),
            Self::Army => (emblems::PERSON, "measure-army", "measure-army-about"),
            Self::Towns => (emblems::HOUSE, "measure-towns", "measure-towns-about"),
            Self::Production => (emblems::HAMMER, "measure-production", "measure-production-about"),
            Self::Research => (emblems::SCROLL, "measure-research", "measure-research-about"),
            Self::Losses => (emblems::CROSSED_SWORDS, "measure-losses", "measure-losses-about"),
            Self::Resolve => (Icon("icons/resolve"), "measure-resolve", "measure-resolve-about"),
        }
    }
}
