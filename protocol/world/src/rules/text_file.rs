//! The `[text]` tables of a rules file, which name and describe what it defines.

use super::Rules;
use super::file::Checked;
use crate::{FileError, MAX_NAME_CHARS};

/// Twice the longest built-in description.
const MAX_ABOUT_CHARS: usize = 200;

pub fn check_texts(rules: &Rules) -> Checked<()> {
    for (language, texts) in &rules.texts {
        for (key, words) in texts {
            let refuse = |cause: String| Err(FileError::field(format!("text.{language}.{key}").escape_debug(), cause));
            let most = match key.split_once('-').filter(|&(_, id)| rules.ids().any(|known| known == id)) {
                Some(("name", _)) => MAX_NAME_CHARS,
                Some(("about", _)) => MAX_ABOUT_CHARS,
                _ => return refuse("a key is `name-` or `about-`, and then an id that these rules have".into()),
            };
            if !(1..=most).contains(&words.chars().count()) || words.chars().any(char::is_control) {
                return refuse(format!("it must be one line of 1 to {most} characters"));
            }
        }
    }
    Ok(())
}
