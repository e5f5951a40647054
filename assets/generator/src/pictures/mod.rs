//! Icons, cursors and portraits.

mod attire;
mod cursors;
mod editor;
mod faces;
mod glyphs;
pub mod icons;
pub mod pen;
mod portraits;

use self::pen::Pen;
use crate::output::Output;

/// Each is enough for its largest use at twice the usual scale.
const ICON_PIXELS: u32 = 96;
pub const PORTRAIT_PIXELS: u32 = 192;
const EMBLEM_PIXELS: u32 = 256;
const CURSOR_PIXELS: u32 = 32;

type Drawing = (&'static str, fn(&mut Pen));

pub fn write(output: &Output) -> anyhow::Result<()> {
    let save = |name: String, pixels, draw: &dyn Fn(&mut Pen)| match format!("{name}.png") {
        name if output.wants(&name) => output.write(&name, &Pen::picture(pixels, draw).to_png()),
        _ => Ok(()),
    };
    for (folder, pixels, drawings) in [
        ("icons", ICON_PIXELS, icons::ALL),
        ("glyphs", ICON_PIXELS, glyphs::ALL),
        ("glyphs/editor", ICON_PIXELS, editor::ALL),
        ("cursors", CURSOR_PIXELS, cursors::ALL),
    ] {
        drawings.iter().try_for_each(|(name, draw)| save(format!("{folder}/{name}"), pixels, draw))?;
    }
    for (name, sitter) in portraits::ALL {
        save(format!("portraits/{name}"), PORTRAIT_PIXELS, &|pen| sitter.draw(pen))?;
    }
    save("icons/game".into(), EMBLEM_PIXELS, &icons::emblem)
}
