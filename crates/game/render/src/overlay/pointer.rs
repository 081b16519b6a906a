//! Where to go next: a marker over it when it is in view, and otherwise an arrow.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label, Point};
use updraft_flight::{Flight, Marker, Objective, Symbol};
use updraft_formats::overlay::Icon;
use updraft_game::Dashboard;
use updraft_landscape::{HALF_SCREEN, View};
use updraft_math::{Magnitude, Vec2, Vec3, min, round_to_integer, vec2};
use updraft_world::content::Content;
use updraft_world::floor::Site;

use super::instruments::{Sink, units};
use super::motion::sway;
use super::room::Room;
use super::symbols;

/// A marker shows for a place this many pixels from the middle of the screen, or fewer.
const MARKER_REACH: Vec2 = vec2(120.0, 88.0);
/// A near ring fills the screen, and only so much of its middle is kept clear.
const GREATEST_RADIUS: u8 = 46;
/// The room that a marker and its distance take: down, and to each side.
pub const MARKER_ROWS: i32 = 32;
const HALF_WIDTH: i32 = 23;
/// The arrow keeps to an oval, clear of the craft.
const OVAL_Y: i32 = 100;
const OVAL_HALF_HEIGHT: f32 = 52.0;
/// Half the size of the arrow, and of the icon behind it.
const ARROW_REACH: i32 = 12;

/// What the pointer points at.
pub struct Goal {
    pub place_m: Vec3,
    /// How far above its place it reaches.
    height_m: f32,
    /// Whether it needs a marker when it is in view.
    pub is_marked: bool,
    icon: Icon,
    ink: Ink,
}

impl Goal {
    /// Nothing once the craft is there.
    pub fn of(
        flight: &Flight,
        content: &Content,
        objective: Objective,
        sink: Option<Sink>,
    ) -> Option<Self> {
        let (task, terrain) = (content.task, &content.terrain);
        if let Some(Marker { symbol, place_m, radius_m, .. }) =
            flight.next_marker(task, &content.terrain)
        {
            let (icon, _) = symbols::look(symbol);
            // A perch is flat.
            let height_m = if symbol == Symbol::Perch { 0.0 } else { radius_m };
            // A place in a formation blinks for itself, and a marker would hide the others.
            let is_marked = symbol != Symbol::Formation;
            return Some(Self { place_m, height_m, is_marked, icon, ink: Ink::YELLOW });
        }
        let place_m = flight.destination_m(task, terrain)?;
        let (icon, ink) = match objective {
            Objective::Climb if flight.is_in_thermal() => return None,
            Objective::Climb | Objective::FindLift(_) => (Icon::Thermal, Ink::ORANGE),
            // What is left is a place to land.
            _ if flight.site_below(task, terrain).is_some() && flight.craft().diver().is_none() => {
                return None;
            }
            _ => {
                let is_runway = flight.landing_site(task, terrain) == Site::Runway;
                let ink = if flight.falls_short() {
                    Ink::GREY
                } else {
                    sink.map_or(Ink::GREEN, Sink::ink)
                };
                (if is_runway { Icon::Runway } else { Icon::Pad }, ink)
            }
        };
        Some(Self { place_m, height_m: 0.0, is_marked: true, icon, ink })
    }
}

/// Where a goal that is in view is on the canvas.
#[derive(Clone, Copy)]
pub struct Sighting {
    at: Point,
    radius: i32,
}

impl Sighting {
    pub fn of(canvas: &Canvas, view: &View, goal: &Goal) -> Option<Self> {
        let in_view = |at: &Vec2| (*at - HALF_SCREEN).abs().cmple(MARKER_REACH).all();
        let at = view.project(goal.place_m).filter(in_view)?;
        let top = view.project(goal.place_m + view.up() * goal.height_m).unwrap_or(at);
        let radius = round_to_integer::<u8>(at.y - top.y).min(GREATEST_RADIUS).into();
        Some(Self {
            at: [canvas.unsqueeze(round_to_integer(at.x)), round_to_integer(at.y)],
            radius,
        })
    }

    /// What no message may cover.
    pub fn area(self) -> Area {
        Area::round(self.at, [self.radius.max(HALF_WIDTH), self.radius.max(6) + 2])
    }
}

/// Gives the area that it takes.
pub fn draw(
    canvas: &mut Canvas,
    board: &Dashboard,
    view: &View,
    goal: &Goal,
    sighting: Option<Sighting>,
    room: &Room,
) -> Area {
    let flight = board.flight();
    let label = if flight.falls_short() {
        Label::default().text("Too far")
    } else {
        let distance_m = (goal.place_m - flight.craft().position_m()).magnitude();
        units::distance(board.units, distance_m)
    };
    let sway = sway(board.steps);
    let (label_at, area) = match sighting {
        Some(sighting) => marker(canvas, sighting, sway, room, goal.ink),
        None => arrow(canvas, goal, view.to_camera(goal.place_m), sway, room),
    };
    canvas.text(label, label_at, Align::Centre, Ink::WHITE);
    area
}

/// Over a place, or under it if there is no room, or else as near as there is room. Gives the place
/// for the distance, and the area of both.
fn marker(
    canvas: &mut Canvas,
    sighting: Sighting,
    sway: i32,
    room: &Room,
    ink: Ink,
) -> (Point, Area) {
    let Sighting { at: [x, y], radius } = sighting;
    let across = x - HALF_WIDTH..x + HALF_WIDTH;
    let free = room.rows(across.clone());
    let (highest, lowest) = (free.start, free.end - MARKER_ROWS);
    let (over, under) = (y - radius - MARKER_ROWS, y + radius);
    let is_over = over >= highest || (under > lowest && y - MARKER_ROWS >= highest);
    let top = if is_over { over } else { under }.min(lowest).max(highest);
    let label_at = if is_over {
        canvas.icon(Icon::Marker, [x, top + 23 - sway], ink);
        [x, top + 13 - sway]
    } else {
        canvas.turned(Icon::Marker, [x, top + 8 + sway], Vec2::Y, ink);
        [x, top + 27 + sway]
    };
    (label_at, Area(across, top..top + MARKER_ROWS))
}

/// Gives the place for the distance, and the area of all its parts.
fn arrow(canvas: &mut Canvas, goal: &Goal, seen_m: Vec3, sway: i32, room: &Room) -> (Point, Area) {
    // What is behind counts as to the side, since the way to it is to turn.
    let aside_m = vec2(seen_m.x, min(seen_m.z, 0.0)).magnitude().copysign(seen_m.x);
    let way = vec2(aside_m, -seen_m.y).direction_or(Vec2::X);
    let oval = vec2((canvas.right() - canvas.middle() - 22) as f32, OVAL_HALF_HEIGHT);
    let offset = |offset: Vec2| offset.to_array().map(round_to_integer::<i32>);
    let ([tip_x, tip_y], [back_x, back_y]) = (offset(way * oval), offset(way * -21.0));
    let [sway_x, sway_y] = offset(way * sway as f32);
    let (x, label_y) = (canvas.middle() + tip_x, back_y + if way.y > 0.0 { -18 } else { 18 });

    let icon_x = x + back_x;
    let across = (x - ARROW_REACH - 2).min(icon_x - HALF_WIDTH)
        ..(x + ARROW_REACH + 2).max(icon_x + HALF_WIDTH);
    let (up, down) = ((label_y - 7).min(-ARROW_REACH - 2), (label_y + 7).max(ARROW_REACH + 2));
    let free = room.rows(across.clone());
    let y = (OVAL_Y + tip_y).min(free.end - down).max(free.start - up);
    canvas.turned(Icon::Arrow, [x + sway_x, y + sway_y], way, goal.ink);
    canvas.icon(goal.icon, [icon_x, y + back_y], goal.ink);
    ([icon_x, y + label_y + DROP], Area(across, y + up..y + down))
}
