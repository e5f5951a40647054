//! The interface round a match.

mod commands;
mod dialogue;
mod menu;
mod minimap;
mod pictures;
mod plates;
mod result;
mod selection;
mod spots;
mod standing;
mod tasks;

use independencia_engine::Frame;
use independencia_engine::egui::{self, Rect, Stroke, StrokeKind, pos2};
use independencia_link::Setup;

use self::dialogue::Dialogue;
use self::menu::Menu;
use self::minimap::Minimap;
use self::pictures::Portraits;
use self::tasks::Tasks;
use crate::battlefield::Battlefield;
use crate::play::alerts::Alerts;
use crate::play::bindings::Command;
use crate::play::camera::CameraRig;
use crate::play::controls::Controls;
use crate::play::pacing::Pacing;
use crate::session::Session;
use crate::settings::Settings;
use crate::text::Text;
use crate::ui::theme::PALE;

/// The gap between a panel and the edge of the screen.
const INSET: f32 = 6.0;

/// How the player leaves a match.
#[derive(Clone, Copy)]
pub enum Exit {
    Leave,
    /// Another match like this one.
    Again,
    /// To the player's saves.
    Load,
}

/// Everything that the panels show and act on.
pub struct Table<'a, 'f> {
    pub frame: &'a Frame<'f>,
    pub field: &'a mut Battlefield,
    pub session: &'a mut Session,
    pub setup: &'a Setup,
    pub controls: &'a mut Controls,
    pub camera: &'a mut CameraRig,
    pub pacing: &'a mut Pacing,
    pub alerts: &'a Alerts,
    pub text: &'a Text,
    pub settings: &'a Settings,
}

pub struct Hud {
    minimap: Minimap,
    portraits: Portraits,
    tasks: Tasks,
    dialogue: Dialogue,
    menu: Option<Menu>,
    result_put_aside: bool,
}

impl Table<'_, '_> {
    fn command(&mut self, command: Command) {
        self.controls.command(self.field, command, self.frame.input.modifiers(), self.frame.now);
    }

    fn key_label(&self, command: Command) -> String {
        command.key().map(|key| self.frame.input.label(key)).unwrap_or_default()
    }
}

fn is_over(field: &Battlefield) -> bool {
    field.view().is_some_and(|view| view.outcome.is_some())
}

impl Hud {
    pub fn new(field: &Battlefield, context: &egui::Context) -> Self {
        Self {
            minimap: Minimap::new(field, context),
            portraits: Portraits::new(field, context),
            tasks: Tasks::default(),
            dialogue: Dialogue::default(),
            menu: None,
            result_put_aside: false,
        }
    }

    /// Whether a sheet in the middle of the screen has the player's attention.
    pub fn has_page_open(&self, field: &Battlefield) -> bool {
        if is_over(field) { !self.result_put_aside } else { self.menu.is_some() || field.view().is_none() }
    }

    pub fn is_in_menu(&self, field: &Battlefield) -> bool {
        self.menu.is_some() && !is_over(field)
    }

    pub fn toggle_page(&mut self, field: &Battlefield) {
        if is_over(field) {
            self.result_put_aside = !self.result_put_aside;
        } else {
            self.menu = self.menu.is_none().then(Menu::default);
        }
    }

    pub fn show(&mut self, context: &egui::Context, table: &mut Table) -> Option<Exit> {
        let chat_bottom = self.minimap.size().y + 34.0;
        if let Some(request) = table.session.chat.over_battle(context, table.text, chat_bottom) {
            table.session.link.request(request);
        }
        let Some(view) = table.field.view().cloned() else { return menu::waiting(context, table) };
        plates::paint(context, table, &view);
        paint_box(context, table);
        self.minimap.show(context, table);
        standing::show(context, table, &view);
        selection::show(context, table, &view, &self.portraits);
        commands::show(context, table, &self.portraits);
        self.tasks.show(context, table, &view);
        if !self.has_page_open(table.field) {
            self.dialogue.show(context, table, &view);
        }
        let mut toggle = standing::menu_button(context, table, &view);
        let exit = match (view.outcome, &mut self.menu) {
            (Some(outcome), _) if !self.result_put_aside => result::show(context, table, outcome, &view, &mut toggle),
            (None, Some(menu)) => menu.show(context, table, &mut toggle),
            _ => None,
        };
        if toggle {
            self.toggle_page(table.field);
        }
        exit
    }
}

fn paint_box(context: &egui::Context, table: &Table) {
    if let Some(to) = table.frame.input.pointer()
        && let Some(from) = table.controls.box_from(to)
    {
        let rect = Rect::from_two_pos(pos2(from.x, from.y), pos2(to.x, to.y));
        let painter = context.layer_painter(egui::LayerId::background());
        painter.rect(rect, 0, PALE.gamma_multiply(0.1), Stroke::new(1.5, PALE), StrokeKind::Inside);
    }
}
