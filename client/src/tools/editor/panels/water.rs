//! The field of the water's level. A flood takes the paint from what it covers, so while the field is held only the
//! scene's water moves, and the map follows when it is let go.

use independencia_editing::Draft;
use independencia_engine::Scene;
use independencia_engine::egui::{self, Id, Ui};

use super::controls::metres;
use crate::battlefield::CM_PER_TILE;

const HELD: &str = "held water level";

#[derive(Clone, Copy)]
struct Held {
    field: Id,
    pass: u64,
    level_cm: i32,
}

/// One whose field is no longer shown has come to nothing.
fn held(context: &egui::Context) -> Option<Held> {
    context
        .data(|data| data.get_temp::<Held>(Id::unique(HELD)))
        .filter(|it| it.pass + 1 >= context.cumulative_pass_nr())
}

pub fn level(ui: &mut Ui, draft: &mut Draft) {
    let (field, context) = (ui.next_auto_id(), ui.ctx().clone());
    let held_cm = held(&context).filter(|held| held.field == field).map(|held| held.level_cm);
    let Some(level_cm) = metres(ui, held_cm.unwrap_or(draft.map().water_level_cm)).or(held_cm) else { return };
    if context.is_being_dragged(field) || context.memory(|memory| memory.has_focus(field)) {
        let held = Held { field, pass: context.cumulative_pass_nr(), level_cm };
        context.data_mut(|data| _ = data.insert_temp(Id::unique(HELD), held));
    } else {
        context.data_mut(|data| data.remove::<Held>(Id::unique(HELD)));
        if !context.input(|input| input.key_pressed(egui::Key::Escape)) {
            draft.set_water_level_cm(level_cm);
        }
    }
}

/// After the scene has followed the draft.
pub fn preview(context: &egui::Context, scene: &mut Scene) {
    let water = scene.terrain.as_mut().and_then(|terrain| terrain.water.as_mut());
    if let Some((water, held)) = water.zip(held(context)) {
        water.level = held.level_cm as f32 / CM_PER_TILE;
    }
}
