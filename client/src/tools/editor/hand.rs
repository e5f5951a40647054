//! What the pointer does to the map, in the scene or on the chart, and how the keys move the camera.

use independencia_editing::{Region, Stroke, Thing, mission, props};
use independencia_engine::egui::pos2;
use independencia_engine::glam::{Vec2, Vec3Swizzles, vec2};
use independencia_engine::{Button, Frame, InputEvent, Key, Modifiers};
use independencia_world::Side;

use super::chart::Sheet;
use super::kit::Tool;
use super::pages::mission::begin_mission;
use super::workbench::Workbench;
use crate::tools::Desk;

/// A click works for as long as this, and no frame for longer, however slow.
const DAB_SECONDS: f32 = 0.1;
/// The pointer must go this many tiles to bend a stroke, or to start moving what it holds.
const LEAST_MOVE: f32 = 0.3;
/// A click on a roof or a crown finds its prop, by looking at these heights over the ground.
const PROP_HEIGHTS: [f32; 3] = [0.6, 1.2, 1.8];

#[derive(Default)]
pub struct Hand {
    /// Under the pointer.
    pub place: Option<Vec2>,
    pub grip: Option<Grip>,
    /// Whether what it is doing began on the chart. It stays there until it is let go.
    is_on_chart: bool,
    is_panning: bool,
    strokes: u32,
}

pub enum Grip {
    /// With the places that it has yet to be taken through.
    Stroke(Stroke, Vec<Vec2>),
    /// A straight stroke, which is made when it is let go.
    Line(Vec2),
    /// A region's first corner.
    Frame(Vec2),
    Thing {
        thing: Thing,
        offset: Vec2,
        resting_at: Option<Vec2>,
    },
}

impl Hand {
    pub fn is_busy(&self) -> bool {
        self.grip.is_some()
    }
}

impl Workbench {
    fn sheet_at(&self, at: Vec2) -> Option<Sheet> {
        let is_held = self.hand.is_busy() || self.hand.is_panning;
        self.sheet().filter(|sheet| if is_held { self.hand.is_on_chart } else { sheet.rect.contains(pos2(at.x, at.y)) })
    }

    pub fn place_at(&self, at: Vec2, screen: Vec2) -> Vec2 {
        let in_scene = || self.diorama.land.hit(self.camera.lens(screen).ray(at));
        let place = self.sheet_at(at).map_or_else(in_scene, |sheet| sheet.place(pos2(at.x, at.y)));
        // A brush may hang over the edge, but a stroke towards the horizon must not be miles long.
        let overhang = self.kit.brush().map_or(0.0, |brush| brush.radius() + 1.0);
        place.clamp(Vec2::splat(-overhang), self.diorama.land.size() + overhang - 0.01)
    }

    pub fn take_event(&mut self, event: InputEvent, screen: Vec2, desk: &mut Desk) {
        match event {
            InputEvent::Press { button, at, modifiers, time } if !self.hand.is_busy() => {
                self.hand.is_on_chart = self.sheet_at(at).is_some();
                if button == Button::Left {
                    self.press(at, screen, modifiers, desk);
                } else {
                    self.hand.is_panning = true;
                    self.camera.take(InputEvent::Press { button: Button::Middle, at, modifiers, time }, screen);
                }
            }
            InputEvent::Release { button: Button::Left, at, modifiers } => {
                self.release(self.place_at(at, screen), modifiers)
            }
            InputEvent::Release { .. } | InputEvent::FocusLost => {
                self.hand.is_panning = false;
                self.camera.take(InputEvent::FocusLost, screen);
                if event == InputEvent::FocusLost && self.hand.is_busy() {
                    self.drop_everything();
                }
            }
            InputEvent::Move { to, .. } if self.hand.is_busy() => self.drag(self.place_at(to, screen)),
            InputEvent::Move { from, to, .. } => match self.sheet_at(to).filter(|_| self.hand.is_panning) {
                Some(sheet) => self.camera.slide(sheet.place(pos2(from.x, from.y)) - sheet.place(pos2(to.x, to.y))),
                None => self.camera.take(event, screen),
            },
            InputEvent::Scroll { notches, at } if self.sheet_at(at).is_some() => self.chart.zoom(notches),
            InputEvent::Scroll { .. } => self.camera.take(event, screen),
            InputEvent::Press { .. } | InputEvent::Key { .. } => {}
        }
    }

    /// Follows the keys that are held, and goes on with a stroke. `pointer` is `None` while it is over a panel.
    pub fn hold(&mut self, frame: &Frame, pointer: Option<Vec2>) {
        let is_held =
            |keys: [Key; 2]| !frame.input.modifiers().control && keys.iter().any(|&key| frame.input.is_held(key));
        let way = |less, more| f32::from(is_held(more)) - f32::from(is_held(less));
        let pan = vec2(
            way([Key::ArrowLeft, Key::KeyA], [Key::ArrowRight, Key::KeyD]),
            way([Key::ArrowUp, Key::KeyW], [Key::ArrowDown, Key::KeyS]),
        );
        let turn = way([Key::KeyQ, Key::PageUp], [Key::KeyE, Key::PageDown]);
        let zoom = way([Key::Minus, Key::NumpadSubtract], [Key::Equal, Key::NumpadAdd]);
        self.camera.push(pan.normalize_or_zero() * self.camera.options.pan_speed.share(), turn, zoom, frame.elapsed);
        // Land that rises under a still pointer must not draw the brush towards the eye, or lift the camera.
        let is_steering = pan != Vec2::ZERO || turn != 0.0 || zoom != 0.0;
        if is_steering || !self.hand.is_busy() {
            self.camera.settle(frame.elapsed, frame.screen, &self.diorama.land);
            self.hand.place = pointer.map(|at| self.place_at(at, frame.screen));
            self.hand.place.into_iter().for_each(|place| self.drag(place));
        }
        self.work(frame.elapsed);
    }

    pub fn drop_everything(&mut self) {
        (self.hand.grip, self.chosen) = (None, None);
        self.project.draft.cancel();
    }

    fn stroke(&mut self, [from, to]: [Vec2; 2], is_reversed: bool) -> Option<Stroke> {
        let heights_cm = [from, to].map(|place| self.project.draft.height_cm(place.round().as_ivec2()));
        self.hand.strokes += 1;
        Some(Stroke::new(self.kit.effect(heights_cm, is_reversed)?, self.kit.brush()?, from, self.hand.strokes << 2))
    }

    fn press(&mut self, at: Vec2, screen: Vec2, modifiers: Modifiers, desk: &mut Desk) {
        let place = self.place_at(at, screen);
        self.project.draft.commit();
        self.hand.place = Some(place);
        self.hand.grip = match (self.kit.tool, &self.kit.clip) {
            (Tool::Region, Some(clip)) if self.is_pasting => {
                self.project.draft.paste(clip, place, self.kit.layers, self.kit.rests_on_land);
                self.project.draft.commit();
                self.is_pasting = modifiers.shift;
                None
            }
            (Tool::Region, _) => {
                self.selection = None;
                Some(Grip::Frame(place))
            }
            (tool, _) if self.kit.brush().is_some() && (tool == Tool::Ramp || modifiers.control) => {
                Some(Grip::Line(place))
            }
            _ if self.kit.brush().is_some() => self.stroke([place; 2], modifiers.shift).map(|mut stroke| {
                stroke.go(&mut self.project.draft, &[], DAB_SECONDS);
                Grip::Stroke(stroke, Vec::new())
            }),
            (tool, _) => {
                let found = self.thing_under(at, screen).filter(|_| !modifiers.shift);
                let thing = found.or_else(|| self.put_down(place, desk));
                self.chosen = thing.clone().filter(|_| tool != Tool::Prop);
                let offset =
                    thing.as_ref().and_then(|it| self.project.draft.extent(it)).map(|(middle, _)| middle - place);
                thing.zip(offset).map(|(thing, offset)| Grip::Thing { thing, offset, resting_at: Some(place) })
            }
        };
    }

    /// One that the tool in hand would pick up.
    pub fn thing_under(&self, at: Vec2, screen: Vec2) -> Option<Thing> {
        let (draft, place) = (&self.project.draft, self.place_at(at, screen));
        let is_wanted = |thing: &Thing| match thing {
            _ if self.kit.tool == Tool::Pick => true,
            Thing::Prop(_) => false,
            Thing::Town(_) => self.kit.tool == Tool::Town,
            Thing::Start(_) => self.kit.tool == Tool::Start,
            Thing::Area(_) => matches!(self.kit.tool, Tool::Units | Tool::Area),
        };
        let on_ground = draft.thing_at(place, is_wanted);
        if self.sheet_at(at).is_some() || !matches!(on_ground, None | Some(Thing::Town(_))) {
            return on_ground;
        }
        let (ray, ground) = (self.camera.lens(screen).ray(at), self.diorama.land.surface(place).y);
        let is_prop = |thing: &Thing| matches!(thing, Thing::Prop(_)) && is_wanted(thing);
        PROP_HEIGHTS
            .iter()
            .find_map(|height| draft.thing_at(ray.at_height(ground + height).xz(), is_prop))
            .or(on_ground)
    }

    fn put_down(&mut self, place: Vec2, desk: &mut Desk) -> Option<Thing> {
        let (kit, draft, rules) = (&self.kit, &mut self.project.draft, &self.project.rules);
        if matches!(kit.tool, Tool::Units | Tool::Area) && draft.map().mission.is_none() {
            begin_mission(draft, Side::Comuneros, rules);
            desk.notices.add(desk.text.get("editor-now-mission"));
        }
        let unit = rules.unit(kit.unit);
        let thing = match kit.tool {
            Tool::Prop => draft.add_prop(props::within(&kit.prop, place, draft.whole())).map(Thing::Prop),
            Tool::Town => draft.found_town(place, kit.owner, kit.has_buildings).map(Thing::Town),
            Tool::Units => mission::add_troop(draft, place, &unit.id, kit.unit_count, unit.side).map(Thing::Area),
            Tool::Area => mission::add_area(draft, place).map(Thing::Area),
            Tool::Start => Some(Thing::Start(kit.start)).inspect(|start| draft.move_thing(start, place)),
            _ => return None,
        };
        desk.notices.extend(thing.is_none().then(|| desk.text.get("editor-full")));
        thing
    }

    fn drag(&mut self, place: Vec2) {
        self.hand.place = Some(place);
        match &mut self.hand.grip {
            Some(Grip::Stroke(_, path)) if path.last().is_none_or(|last| last.distance(place) > LEAST_MOVE) => {
                path.push(place)
            }
            Some(Grip::Frame(from)) if self.selection.is_some() || from.distance(place) > LEAST_MOVE => {
                self.selection = Some(Region::between(*from, place).within(self.project.draft.whole()));
            }
            Some(Grip::Thing { thing, offset, resting_at }) => {
                resting_at.take_if(|at| at.distance(place) > LEAST_MOVE);
                if resting_at.is_none() {
                    self.project.draft.move_thing(thing, place + *offset);
                }
            }
            _ => {}
        }
    }

    fn work(&mut self, seconds: f32) {
        if let Some(Grip::Stroke(stroke, path)) = &mut self.hand.grip
            && (stroke.effect().builds_up() || !path.is_empty())
        {
            stroke.go(&mut self.project.draft, &std::mem::take(path), seconds.min(DAB_SECONDS));
        }
    }

    fn release(&mut self, place: Vec2, modifiers: Modifiers) {
        match self.hand.grip {
            None => return,
            Some(Grip::Line(from)) => {
                let stroke = self.stroke([from, place], modifiers.shift);
                stroke.into_iter().for_each(|mut stroke| stroke.go(&mut self.project.draft, &[place], DAB_SECONDS));
            }
            Some(Grip::Stroke(_, ref path)) if !path.is_empty() => self.work(DAB_SECONDS / 2.0),
            Some(_) => {}
        }
        self.hand.grip = None;
        self.project.draft.commit();
        tracing::debug!(tool = ?self.kit.tool, version = self.project.draft.version(), "edited");
    }
}
