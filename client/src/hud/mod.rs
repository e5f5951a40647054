//! The interface round a match.

mod board;
mod commands;
mod dialogue;
mod finders;
mod frame;
mod graph;
mod grid;
mod guides;
mod map_panels;
mod menu;
mod minimap;
mod parts;
mod pictures;
mod plates;
mod players;
mod result;
mod selection;
mod spots;
mod standing;
mod stats;
mod tasks;
mod top;
mod watching;

use independencia_engine::Frame;
use independencia_engine::egui::{self, Align2, Ui, vec2};
use independencia_link::Setup;
use independencia_protocol::{RoomState, SurrenderVote};
use independencia_world::View;

use self::dialogue::Dialogue;
use self::frame::Timber;
use self::map_panels::MapPanels;
use self::menu::Menu;
use self::pictures::Portraits;
use self::tasks::Tasks;
use crate::battlefield::Battlefield;
use crate::play::alerts::Alerts;
use crate::play::bindings::Command;
use crate::play::camera::CameraRig;
use crate::play::census::Census;
use crate::play::controls::Controls;
use crate::play::pacing::Pacing;
use crate::play::pad::PadPlay;
use crate::session::Session;
use crate::text::Text;
use crate::ui::widgets::{area, sheet};
use crate::watch::Watch;
use crate::watch::measure::Measure;

/// The gap between a sheet and the edge of the screen.
const INSET: f32 = 6.0;
/// Where the sheets at the sides begin.
const BELOW_BAR: f32 = frame::BAR_HEIGHT + INSET;
/// Of the sheets on the right.
const SHEET_WIDTH: f32 = 290.0;

/// How the player leaves a match.
#[derive(Clone, Copy)]
pub enum Exit {
    Leave,
    /// Another match like this one.
    Again,
    /// To the replay of the match that is over.
    Replay,
    /// To the player's saves.
    Load,
    /// Only for a while: the match goes on behind them.
    Settings,
}

/// Everything that the panels show and act on.
pub struct Table<'a, 'f> {
    pub frame: &'a Frame<'f>,
    pub field: &'a mut Battlefield,
    /// A replay has none.
    pub session: Option<&'a mut Session>,
    /// A spectator's.
    pub watch: Option<&'a mut Watch>,
    pub setup: &'a Setup,
    pub controls: &'a mut Controls,
    pub census: &'a Census,
    pub camera: &'a mut CameraRig,
    pub pad: &'a PadPlay,
    pub pacing: &'a mut Pacing,
    pub alerts: &'a Alerts,
    pub text: &'a Text,
}

pub struct Hud {
    /// The command of the grid that the pointer or the pad is on.
    pub in_hand: Option<Command>,
    /// Until the player turns it down.
    pub vote: SurrenderVote,
    pub shows_players: bool,
    /// For a clean feed.
    pub is_hidden: bool,
    timber: Timber,
    maps: MapPanels,
    portraits: Portraits,
    tasks: Tasks,
    dialogue: Dialogue,
    menu: Option<Menu>,
    result_put_aside: bool,
    result_graph: Measure,
}

impl Table<'_, '_> {
    fn room(&self) -> Option<&RoomState> {
        self.session.as_ref()?.room.as_ref()
    }

    fn is_solo(&self) -> bool {
        self.session.as_ref().is_some_and(|session| session.is_solo())
    }

    fn command(&mut self, command: Command) {
        self.controls.command(self.field, command, self.frame.input.modifiers(), self.frame.now);
    }
}

fn is_over(field: &Battlefield) -> bool {
    field.view().is_some_and(|view| view.outcome.is_some())
}

/// One of the sheets on the right.
fn side_sheet<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    sheet(ui, 12, |ui| {
        ui.set_width(SHEET_WIDTH);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (4.0, 18.0);
        add(ui)
    })
}

impl Hud {
    pub fn new(field: &Battlefield, context: &egui::Context) -> Self {
        Self {
            in_hand: None,
            vote: SurrenderVote::default(),
            shows_players: false,
            timber: Timber::new(context),
            maps: MapPanels::new(field, context),
            portraits: Portraits::new(field, context),
            tasks: Tasks::default(),
            dialogue: Dialogue::default(),
            menu: None,
            result_put_aside: false,
            result_graph: Measure::default(),
            is_hidden: false,
        }
    }

    /// Whether a sheet in the middle of the screen has the player's attention.
    pub fn has_page_open(&self, field: &Battlefield) -> bool {
        let is_open =
            if is_over(field) { !self.result_put_aside } else { self.menu.is_some() || field.view().is_none() };
        is_open && !self.is_hidden
    }

    /// After a seek.
    pub fn forget_what_was_told(&mut self) {
        (self.dialogue, self.tasks) = (Dialogue::default(), Tasks::default());
    }

    /// Someone who has gone back from the end is shown the result when they reach it again.
    pub fn await_result(&mut self, field: &Battlefield) {
        self.result_put_aside &= is_over(field);
        self.menu.take_if(|_| is_over(field));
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

    pub fn has_map_open(&self) -> bool {
        self.maps.is_full
    }

    pub fn toggle_map(&mut self) {
        self.maps.is_full ^= true;
    }

    pub fn show(&mut self, context: &egui::Context, table: &mut Table) -> Option<Exit> {
        let chat_bottom = if self.maps.is_full { 44.0 } else { map_panels::BLOCK.y + 30.0 };
        if self.is_hidden {
            self.maps.is_full = false;
            return None;
        }
        if let Some(session) = &mut table.session
            && let Some(request) = session.chat.over_battle(context, table.text, chat_bottom, table.watch.is_some())
        {
            session.link.request(request);
        }
        let Some(view) = table.field.view().cloned() else { return menu::waiting(context, table) };
        self.show_panels(context, table, &view);
        let mut toggle = false;
        let exit = match (view.outcome, &mut self.menu) {
            _ if table.watch.as_ref().is_some_and(|watch| watch.is_scrubbing()) => None,
            (Some(outcome), _) if !self.result_put_aside => {
                result::show(context, table, (outcome, &view), &mut self.result_graph, &mut toggle)
            }
            (None, Some(menu)) => menu.show(context, table, &mut toggle),
            _ => None,
        };
        if toggle {
            self.toggle_page(table.field);
        }
        exit
    }

    fn show_panels(&mut self, context: &egui::Context, table: &mut Table, view: &View) {
        let (is_absorbed, foot) = (!self.has_page_open(table.field), context.content_rect().center_bottom());
        self.maps.is_full &= is_absorbed;
        self.timber.begin(context);
        let (timber, portraits, is_on_map) = (&self.timber, &self.portraits, self.maps.is_full);
        if is_on_map {
            self.maps.show_full(context, table, timber);
            timber.rails(false);
        } else {
            if is_absorbed {
                plates::paint(context, table, view);
            }
            guides::paint_box(timber.painter(), table);
            guides::paint_reticle(timber.painter(), table);
            timber.rails(true);
            selection::show(context, table, view, timber, portraits);
            watching::show_console(context, table, timber);
            self.maps.show_small(context, table, view, timber, portraits);
            self.in_hand = grid::show(context, table, timber, portraits, is_absorbed);
        }
        top::show(context, table, view, self.shows_players);
        standing::show(context, table, view, timber);
        if is_absorbed {
            let strip = match &table.watch {
                _ if is_on_map => foot - vec2(0.0, 22.0),
                None => foot - vec2(0.0, selection::BLOCK.y + 50.0),
                Some(_) => {
                    let above = if table.controls.selection.chosen.count() > 0 { selection::BLOCK.y } else { 0.0 };
                    watching::console(context).center_top() - vec2(0.0, above + 20.0)
                }
            };
            guides::paint_strip(timber.painter(), table, strip, portraits);
            self.dialogue.show(context, table, view);
        }
        self.show_sheets(context, table, view, is_absorbed && !is_on_map);
    }

    /// The list of players or a spectator's board takes the place of the tasks, so that the column never reaches the grid.
    fn show_sheets(&mut self, context: &egui::Context, table: &mut Table, view: &View, has_room: bool) {
        let tasks = self.tasks.list(table, view).filter(|_| has_room);
        let (has_vote, shows_players) = (!self.vote.voters.is_empty() && !is_over(table.field), self.shows_players);
        let shows_board = has_room && table.watch.as_ref().is_some_and(|watch| watch.shows_board);
        if tasks.is_none() && !has_vote && !shows_players && !shows_board {
            return;
        }
        let is_large = shows_board && table.watch.as_ref().is_some_and(|watch| watch.is_large);
        let top = if is_large { standing::SIZE.y + INSET } else { BELOW_BAR };
        area("sheets", Align2::RIGHT_TOP, [INSET, top]).show(context, |ui| {
            ui.spacing_mut().item_spacing.y = INSET;
            if has_vote && side_sheet(ui, |ui| players::vote(ui, table, &self.vote)) {
                self.vote = SurrenderVote::default();
            }
            let most = context.content_rect().height() - ui.cursor().top() - 170.0;
            if shows_players {
                side_sheet(ui, |ui| {
                    egui::ScrollArea::vertical()
                        .max_height(most)
                        .min_scrolled_height(most)
                        .show(ui, |ui| players::roster(ui, table))
                });
            } else if shows_board {
                watching::panel::show(ui, table, view, &self.portraits);
            } else if let Some(tasks) = tasks {
                side_sheet(ui, |ui| self.tasks.show(ui, table, tasks, most));
            }
        });
    }
}
