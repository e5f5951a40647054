//! The words that a map or a rules file brings with it.

use std::collections::BTreeMap;

/// Each text by language, such as `es`, and then by key.
pub type Texts = BTreeMap<String, BTreeMap<String, String>>;

/// In the language if there is one, or else in any other.
pub fn find_text<'a>(texts: &'a Texts, language: &str, key: &str) -> Option<&'a str> {
    texts.get(language).into_iter().chain(texts.values()).find_map(|texts| texts.get(key)).map(String::as_str)
}
