//! Puts the player's settings into force, and keeps them.

use crate::kept::Trouble;
use crate::text::Text;

/// `file` is `settings` or `record`.
pub fn report_trouble(text: &Text, file: &str, trouble: Trouble) -> String {
    let words = match trouble {
        Trouble::LeftAlone(error) => text.with(&format!("failed-{file}"), &[("cause", error.to_string().into())]),
        Trouble::SetAside { cause, aside } => {
            let values = [("cause", cause.into()), ("file", aside.display().to_string().into())];
            text.with(&format!("failed-{file}-aside"), &values)
        }
        Trouble::Mended(fields) => text.with(&format!("failed-{file}-fields"), &[("fields", fields.join(", ").into())]),
    };
    tracing::warn!("{words}");
    words
}
