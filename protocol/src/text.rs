//! Names and chat lines, as they may be shown to others.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::Refusal;
use crate::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS};

/// Letters, to Unicode, that draw nothing.
const BLANK_LETTERS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];

/// Marks that draw nothing.
const BLANK_MARKS: [RangeInclusive<char>; 5] = [
    '\u{34f}'..='\u{34f}',
    '\u{17b4}'..='\u{17b5}',
    '\u{180b}'..='\u{180f}',
    '\u{fe00}'..='\u{fe0f}',
    '\u{e0000}'..='\u{e0fff}',
];
/// What the game itself writes where a name goes, in both languages.
const LABELS: [&str; 13] = [
    "server",
    "servidor",
    "admin",
    "administrator",
    "administrador",
    "computer",
    "computador",
    "computadora",
    "spectator",
    "espectador",
    "espectadora",
    "free seat",
    "puesto libre",
];

/// The name of a player or a match, composed and with single spaces.
pub fn clean_name(name: &str) -> Result<String, Refusal> {
    let name: String = name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let is_sound = name.chars().count() <= MAX_NAME_CHARS && name.chars().all(is_visible);
    if is_sound && name.chars().any(char::is_alphanumeric) { Ok(name) } else { Err(Refusal::BadName) }
}

/// A player's name must not pass for a label either, as "[Server]" or "Computer (hard)" would.
pub fn clean_player_name(name: &str) -> Result<String, Refusal> {
    let name = clean_name(name)?;
    let letters = |text: &str| outline(text).chars().filter(|letter| letter.is_alphanumeric()).collect::<String>();
    let first_word = name.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty());
    let forms = [letters(&name), letters(first_word.unwrap_or_default())];
    if LABELS.iter().any(|label| forms.contains(&letters(label))) { Err(Refusal::ReservedName) } else { Ok(name) }
}

/// The same for two names that a reader could take for each other. An accent tells two names apart.
///
/// It is Unicode's skeleton, without case or spaces. That of a capital I is l, so a small i must go the same way.
pub fn outline(name: &str) -> String {
    let small = unicode_security::skeleton(name).flat_map(char::to_lowercase).collect::<String>();
    unicode_security::skeleton(&small).collect::<String>().replace('i', "l").replace(' ', "")
}

pub fn same_name(one: &str, other: &str) -> bool {
    let folded = |name| clean_name(name).map(|name| name.to_lowercase());
    folded(one).is_ok_and(|one| Ok(one) == folded(other))
}

/// One line, without the characters that could reorder or hide the text round it.
pub fn clean_chat(text: &str) -> Result<String, Refusal> {
    let spaced = text.nfc().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    let line: String = spaced.filter(|&letter| is_visible(letter)).collect();
    let line = line.trim();
    if (1..=MAX_CHAT_CHARS).contains(&line.chars().count()) { Ok(line.to_owned()) } else { Err(Refusal::BadChat) }
}

fn is_visible(letter: char) -> bool {
    let is_unprintable = letter.general_category_group() == GeneralCategoryGroup::Other
        && letter.general_category() != GeneralCategory::Unassigned;
    !is_unprintable && !BLANK_LETTERS.contains(&letter) && !BLANK_MARKS.iter().any(|marks| marks.contains(&letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_their_accents_however_they_were_typed() {
        assert_eq!(clean_name("  Juan \t Mun\u{303}oz "), Ok("Juan Muñoz".to_owned()));
        assert!(same_name("MUÑOZ", "mun\u{303}oz"));
    }

    #[test]
    fn invisible_and_endless_names_are_refused() {
        for name in [
            "",
            " ",
            "\u{3164}",
            "a\u{202e}b",
            "a\u{200b}",
            "a\u{34f}",
            "a\u{fe0f}",
            "a\u{1b}[2J",
            "...",
            &"a".repeat(33),
        ] {
            assert_eq!(clean_name(name), Err(Refusal::BadName), "{name:?}");
        }
    }

    #[test]
    fn no_name_passes_for_a_label() {
        for name in ["Server", "[SERVIDOR]", "Computer (Hard)", "S e r v e r", "Ѕеrvеr", "Cornputadora", "Espectadór"]
        {
            assert_eq!(clean_player_name(name), Err(Refusal::ReservedName), "{name:?}");
        }
        for name in ["Muñoz", "Servando", "bot-spectator", "Иван", "李"] {
            assert_eq!(clean_player_name(name), Ok(name.to_owned()));
        }
    }

    #[test]
    fn other_alphabets_and_digits_do_not_make_a_new_name() {
        for (one, other) in [("Ana", "Аnа"), ("Galán", "GaIán"), ("Oiba", "0IBA"), ("Juan José", "JuanJosé")] {
            assert_eq!(outline(one), outline(other), "{one} {other}");
        }
        assert!(outline("Muñoz") != outline("Munoz") && outline("Ana") != outline("Ana 2"));
    }

    #[test]
    fn chat_is_one_plain_line() {
        assert_eq!(clean_chat("¿Qué,\npingüino?\u{202e}\u{7}"), Ok("¿Qué, pingüino?".to_owned()));
        assert_eq!(clean_chat(" \u{200b} "), Err(Refusal::BadChat));
    }
}
