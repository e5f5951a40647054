//! Whose a save is, and which saves a new one replaces.

use std::collections::BTreeMap;

use independencia_protocol::same_name;

use super::{Access, Header, Lineage, Occasion, PlayerKey};

/// Of each match and occasion: the latest and the one before it.
const AUTOSAVES_KEPT: usize = 2;
/// An autosave stays while its match is one of this many that any of its people played last.
const AUTOSAVED_MATCHES: usize = 8;
/// A dedicated server would otherwise fill up with the autosaves of people who came once.
const AUTOSAVE_LIFE_MS: u64 = 30 * 24 * 3600 * 1000;

impl Access {
    /// In single-player, everyone is the same person.
    fn person(self, key: PlayerKey) -> PlayerKey {
        if self == Access::SinglePlayer { PlayerKey::default() } else { key }
    }

    fn people(self, save: &Header) -> impl Iterator<Item = PlayerKey> {
        save.holders.iter().map(move |&(_, key)| self.person(key))
    }

    /// Who asked for it, unless it is an autosave.
    pub(super) fn author(self, save: &Header) -> Option<PlayerKey> {
        match save.occasion {
            Occasion::AskedBy(key) => Some(self.person(key)),
            Occasion::Interval | Occasion::Parting => None,
        }
    }

    pub(super) fn may_load(self, save: &Header, key: PlayerKey) -> bool {
        self.people(save).any(|person| person == self.person(key))
    }

    pub(super) fn may_delete(self, save: &Header, key: PlayerKey) -> bool {
        let key = self.person(key);
        self.author(save).map_or_else(|| self.people(save).all(|person| person == key), |author| author == key)
    }

    /// Whether the later of two saves takes the earlier's place, at once or in time.
    pub(super) fn are_rivals(self, one: &Header, other: &Header) -> bool {
        match self.author(one) {
            Some(author) => self.author(other) == Some(author) && same_name(&one.summary.name, &other.summary.name),
            None => {
                (one.occasion, one.lineage) == (other.occasion, other.lineage)
                    && self.people(one).eq(self.people(other))
            }
        }
    }

    /// For each of the older saves, newest first: whether it can go once `new` is stored.
    pub(super) fn outdated<'a>(self, new: &'a Header, older: impl Iterator<Item = &'a Header>) -> Vec<bool> {
        let mut recent: BTreeMap<PlayerKey, Vec<Lineage>> = BTreeMap::new();
        let mut is_recent = |save: &Header| {
            let mut is_recent = false;
            for person in self.people(save) {
                let matches = recent.entry(person).or_default();
                if matches.len() < AUTOSAVED_MATCHES && !matches.contains(&save.lineage) {
                    matches.push(save.lineage);
                }
                is_recent |= matches.contains(&save.lineage);
            }
            is_recent
        };
        if self.author(new).is_none() {
            is_recent(new);
        }
        let mut rivals = 0;
        let is_outdated = |save: &Header| {
            let is_rival = self.are_rivals(new, save);
            if self.author(save).is_some() {
                return is_rival;
            }
            rivals += usize::from(is_rival);
            let age_ms = new.summary.saved_at_ms.saturating_sub(save.summary.saved_at_ms);
            !is_recent(save)
                || (is_rival && rivals >= AUTOSAVES_KEPT)
                || (self == Access::Dedicated && age_ms > AUTOSAVE_LIFE_MS)
        };
        older.map(is_outdated).collect()
    }
}
