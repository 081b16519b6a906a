//! Where to go next: a marker over it when it is in view, and otherwise an arrow.

use updraft_formats::overlay::Icon;
use updraft_formats::task::TargetKind;
use updraft_game::flight::{Flight, Objective, Site};
use updraft_game::{Content, Game};
use updraft_math::{Magnitude, Vec2, Vec3, min, round_to_integer, vec2};

use super::canvas::{Area, Canvas, Point};
use super::ink::Ink;
use super::instruments::{Sink, units};
use super::motion::sway;
use super::news::UNDER_CLOCK;
use super::text::{Align, DROP};
use crate::view::{HALF_SCREEN, View};

/// A marker shows for a place this many pixels from the middle of the screen, or fewer.
const MARKER_REACH: Vec2 = vec2(120.0, 88.0);
/// A near ring's rim is off the screen, so its marker comes inside it.
const GREATEST_RADIUS: u8 = 36;
/// The room that a marker and its distance take above its middle, and to each side.
const MARKER_HEADROOM: i32 = 20;
const HALF_WIDTH: i32 = 20;
/// A marker keeps this far above something to photograph.
const SUBJECT_HEIGHT_M: f32 = 25.0;
/// The arrow keeps to an oval, clear of the craft and the instruments.
const OVAL_Y: i32 = 100;
const OVAL_HALF_HEIGHT: f32 = 52.0;

/// What the pointer points at.
pub struct Goal {
    pub place_m: Vec3,
    /// How far above its place it reaches.
    height_m: f32,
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
        let place_m = flight.destination_m(task, terrain)?;
        let (icon, ink, height_m) = match (objective, task.rings.get(flight.next_ring())) {
            (Objective::Land, _) => {
                if Site::at(flight.craft().position_m().truncate(), task, terrain).is_some() {
                    return None;
                }
                let is_runway = flight.landing_site(task, terrain) == Site::Runway;
                let ink = sink.map_or(Ink::GREEN, |sink| sink.ink);
                (if is_runway { Icon::Runway } else { Icon::Pad }, ink, 0.0)
            }
            (_, Some(ring)) => (Icon::Ring, Ink::YELLOW, ring.radius_m),
            (Objective::Target(index), _) => {
                let target = &task.targets[index];
                let is_board = target.kind == TargetKind::Board;
                (if is_board { Icon::Target } else { Icon::Balloon }, Ink::YELLOW, target.radius_m)
            }
            (Objective::Photo(_), _) => (Icon::Camera, Ink::YELLOW, SUBJECT_HEIGHT_M),
            (Objective::Climb, _) if flight.is_in_thermal() => return None,
            (Objective::Climb, _) => (Icon::Thermal, Ink::ORANGE, 0.0),
            _ => (Icon::Target, Ink::YELLOW, 0.0),
        };
        Some(Self { place_m, height_m, icon, ink })
    }
}

/// The pointer keeps below `words`, the area of any message.
pub fn draw(canvas: &mut Canvas, game: &Game, view: &View, target: &Goal, words: Option<Area>) {
    let distance_m = (target.place_m - game.flight().craft().position_m()).magnitude();
    let label = units::distance(game.options().units, distance_m);
    let sway = sway(game.screen_steps());
    let ceiling = |x: i32| match &words {
        Some(Area(across, rows))
            if (across.start - HALF_WIDTH..across.end + HALF_WIDTH).contains(&x) =>
        {
            rows.end.max(UNDER_CLOCK)
        }
        _ => UNDER_CLOCK,
    };
    let in_view = |at: &Vec2| (*at - HALF_SCREEN).abs().cmple(MARKER_REACH).all();
    let label_at = match view.project(target.place_m).filter(in_view) {
        Some(at) => {
            let top = view.project(target.place_m + view.up() * target.height_m).unwrap_or(at);
            let [x, y] = [canvas.unsqueeze(round_to_integer(at.x)), round_to_integer(at.y)];
            let radius: i32 = round_to_integer::<u8>(at.y - top.y).min(GREATEST_RADIUS).into();
            marker(canvas, [x, y], radius + sway, ceiling(x), target.ink)
        }
        None => arrow(canvas, target, view.to_camera(target.place_m), sway, ceiling),
    };
    canvas.text(label, label_at, Align::Centre, Ink::WHITE);
}

/// Over a place, or under it if there is no room. Gives the place for the distance.
fn marker(canvas: &mut Canvas, [x, y]: Point, radius: i32, ceiling: i32, ink: Ink) -> Point {
    let above = y - radius - 9;
    if above - MARKER_HEADROOM >= ceiling {
        canvas.icon(Icon::Marker, [x, above], ink);
        [x, above - 10]
    } else {
        let below = (y + radius).max(ceiling) + 9;
        canvas.turned(Icon::Marker, [x, below], Vec2::Y, ink);
        [x, below + 19]
    }
}

/// Gives the place for the distance.
fn arrow(
    canvas: &mut Canvas,
    target: &Goal,
    seen_m: Vec3,
    sway: i32,
    ceiling: impl Fn(i32) -> i32,
) -> Point {
    // What is behind counts as to the side, since the way to it is to turn.
    let aside_m = vec2(seen_m.x, min(seen_m.z, 0.0)).magnitude().copysign(seen_m.x);
    let way = vec2(aside_m, -seen_m.y).direction_or(Vec2::X);
    let oval = vec2((canvas.right() - canvas.middle() - 22) as f32, OVAL_HALF_HEIGHT);
    let at =
        |outwards: i32| (way * (oval + outwards as f32)).to_array().map(round_to_integer::<i32>);
    let ([tip_x, tip_y], [x, y]) = (at(sway), at(-21));
    let middle = canvas.middle();
    let centre_y = OVAL_Y.max(ceiling(middle + tip_x) + 12 - tip_y.min(y));
    let [x, y] = [middle + x, centre_y + y];
    canvas.turned(Icon::Arrow, [middle + tip_x, centre_y + tip_y], way, target.ink);
    canvas.icon(target.icon, [x, y], target.ink);
    [x, y + DROP + if way.y > 0.4 { -17 } else { 17 }]
}
