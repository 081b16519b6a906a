//! Where to go next: a marker over it when it is in view, and otherwise an arrow.

use updraft_formats::overlay::Icon;
use updraft_game::flight::{Flight, Objective};
use updraft_game::{Content, Game};
use updraft_math::{Magnitude, Vec2, Vec3, min, round_to_integer, vec2};

use super::canvas::{Canvas, Point, TOP};
use super::ink::Ink;
use super::instruments::Sink;
use super::motion::sway;
use super::text::{Align, DROP, Label};
use crate::view::{HALF_SCREEN, View};

/// A marker shows for a place this many pixels from the middle of the screen, or fewer.
const MARKER_REACH: Vec2 = vec2(120.0, 88.0);
/// A near ring's top is off the screen, so its marker stops here.
const HIGHEST_MARKER: i32 = TOP + 44;
/// The arrow keeps to an oval, clear of the craft and the instruments.
const OVAL_Y: i32 = 112;
const OVAL_HALF_HEIGHT: f32 = 62.0;

struct Target {
    place_m: Vec3,
    /// How far above its place it reaches.
    height_m: f32,
    icon: Icon,
    ink: Ink,
}

fn target(flight: &Flight, content: &Content, sink: Option<Sink>) -> Option<Target> {
    match flight.objective(content.task)? {
        Objective::TakeOff | Objective::Ring(_) => {
            let ring = content.task.rings.get(flight.next_ring())?;
            let (place_m, height_m) = (ring.centre_m, ring.radius_m);
            Some(Target { place_m, height_m, icon: Icon::Ring, ink: Ink::YELLOW })
        }
        Objective::Land => {
            let airfield = content.terrain.airfield();
            let place_m = airfield.centre_m.extend(airfield.height_m);
            let ink = sink.map_or(Ink::GREEN, |sink| sink.ink);
            let has_arrived = airfield.contains(flight.craft().position_m().truncate());
            (!has_arrived).then_some(Target { place_m, height_m: 0.0, icon: Icon::Runway, ink })
        }
        Objective::Stop => None,
    }
}

pub fn draw(canvas: &mut Canvas, game: &Game, content: &Content, view: &View, sink: Option<Sink>) {
    let Some(target) = target(game.flight(), content, sink) else { return };
    let label = distance((target.place_m - game.flight().craft().position_m()).magnitude());
    let sway = sway(game.screen_steps());
    let in_view = |at: &Vec2| (*at - HALF_SCREEN).abs().cmple(MARKER_REACH).all();
    let label_at = match view.project(target.place_m).filter(in_view) {
        Some(at) => {
            let top = view.project(target.place_m + view.up() * target.height_m).unwrap_or(at);
            let x = canvas.unsqueeze(round_to_integer(at.x));
            let y = (i32::from(round_to_integer::<i16>(top.y)) - 10).max(HIGHEST_MARKER);
            canvas.icon(Icon::Marker, [x, y - sway], target.ink);
            [x, y - 12]
        }
        None => arrow(canvas, &target, view.to_camera(target.place_m), sway),
    };
    canvas.text(label, label_at, Align::Centre, Ink::WHITE);
}

/// Gives the place for the distance.
fn arrow(canvas: &mut Canvas, target: &Target, seen_m: Vec3, sway: i32) -> Point {
    // What is behind counts as to the side, since the way to it is to turn.
    let aside_m = vec2(seen_m.x, min(seen_m.z, 0.0)).magnitude().copysign(seen_m.x);
    let way = vec2(aside_m, -seen_m.y).direction_or(Vec2::X);
    let oval = vec2((canvas.right() - canvas.middle() - 36) as f32, OVAL_HALF_HEIGHT);
    let centre = [canvas.middle(), OVAL_Y];
    let at = |outwards: i32| {
        let offset = way * (oval + outwards as f32);
        [
            centre[0] + round_to_integer::<i32>(offset.x),
            centre[1] + round_to_integer::<i32>(offset.y),
        ]
    };
    let [x, y] = at(-19);
    canvas.icon(target.icon, [x, y], target.ink);
    canvas.turned(Icon::Arrow, at(2 + sway), way, target.ink);
    [x, y + DROP + if way.y > 0.4 { -17 } else { 17 }]
}

fn distance(distance_m: f32) -> Label {
    match round_to_integer::<u16>(distance_m / 10.0) {
        tens @ ..100 => Label::of(i32::from(tens) * 10).text(" m"),
        tens => Label::tenths((i32::from(tens) + 5) / 10).text(" km"),
    }
}
