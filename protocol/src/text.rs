//! Names and chat lines, as they may be shown to others.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::Refusal;
use crate::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS};

/// Letters, to Unicode, that draw nothing.
const BLANK_LETTERS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];

/// The name of a player or a match, composed and with single spaces.
pub fn clean_name(name: &str) -> Result<String, Refusal> {
    let name: String = name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let is_sound = name.chars().count() <= MAX_NAME_CHARS && name.chars().all(is_visible);
    if is_sound && name.chars().any(char::is_alphanumeric) { Ok(name) } else { Err(Refusal::BadName) }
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
    !is_unprintable && !BLANK_LETTERS.contains(&letter)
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
        for name in ["", " ", "\u{3164}", "a\u{202e}b", "a\u{200b}", "a\u{1b}[2J", "...", &"a".repeat(33)] {
            assert_eq!(clean_name(name), Err(Refusal::BadName), "{name:?}");
        }
    }

    #[test]
    fn chat_is_one_plain_line() {
        assert_eq!(clean_chat("¿Qué,\npingüino?\u{202e}\u{7}"), Ok("¿Qué, pingüino?".to_owned()));
        assert_eq!(clean_chat(" \u{200b} "), Err(Refusal::BadChat));
    }
}
