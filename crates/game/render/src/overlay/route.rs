//! A task's marks on a map, joined into a route that can be read however crowded it is.

use heapless::Vec;
use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label, NAVY, Point};
use updraft_flight::map::{self, Feature, MOST_MARKS, Mark};
use updraft_flight::{Flight, Objective, Symbol};
use updraft_formats::overlay::Icon;
use updraft_formats::task::MOST_RINGS;
use updraft_landscape::View;
use updraft_math::{Magnitude, Vec2, Vec3, round_to_integer, sqrt, vec2};
use updraft_world::content::Content;

use super::motion::blink;
use super::symbols;

/// The dots that join rings in their order are about this far apart.
const TRAIL_PIXELS: i32 = 6;
/// A trail has no more dots than this, for the sake of the frame's time.
const MOST_DOTS: i32 = 60;
/// Marks of a kind that come nearer together than this would pile up, and are all drawn small.
const ICON_PIXELS: i32 = 19;

/// Where the marks are, in the order of [`map::marks`], and then the craft and two numbers.
type Places = Vec<Point, { MOST_MARKS + 3 }>;

/// A level direction in the world, as one on the screen.
pub fn on_map(view: &View, way: Vec3) -> Vec2 {
    let right = view.right().truncate();
    vec2(way.truncate().dot(right), way.truncate().perp_dot(right)).direction_or(Vec2::NEG_Y)
}

pub fn draw(canvas: &mut Canvas, flight: &Flight, content: &Content, view: &View, steps: u32) {
    let task = content.task;
    let craft = view.project(flight.craft().position_m()).map(|at| canvas.point_at(at));
    let (mut places, mut marks) = (Places::new(), Vec::<_, MOST_MARKS>::new());
    let mut route = Vec::<Point, { MOST_RINGS + 1 }>::new();
    // A climb comes before the rings, so no trail leads from it to them.
    if let Some(at) = craft.filter(|_| flight.objective() != Some(Objective::Climb)) {
        route.push(at).ok();
    }
    let first_ring = route.len();
    map::marks(flight, content, &mut |Mark { feature, place_m, is_done }| {
        let Some(at) = view.project(place_m).map(|at| canvas.point_at(at)) else { return };
        if feature == Feature::Asked(Symbol::Ring) && !is_done && !task.rings_in_any_order {
            route.push(at).ok();
        }
        places.push(at).ok();
        marks.push((feature, is_done)).ok();
    });
    // One line through the rings of a course that forks would be no way to fly it.
    if task.rings.iter().all(|ring| ring.rivals == 0) {
        trail(canvas, &route);
    }

    let mut rest = &places[..];
    // Boards and balloons may be mixed, and crowd each other.
    for kind in marks.chunk_by(|a, b| look(a.0).1 == look(b.0).1) {
        let (places, after) = rest.split_at(kind.len());
        let is_crowded = is_crowded(places);
        for (&(feature, is_done), &at) in kind.iter().zip(places) {
            let (icon, ink) = match look(feature) {
                _ if is_done => (Icon::Blip, Ink::GREY),
                (_, small) if is_crowded => small,
                (large, _) => large,
            };
            canvas.icon(icon, at, ink);
        }
        rest = after;
    }
    if let Some(at) = craft {
        let ink = if blink(steps) { Ink::RED } else { Ink::WHITE };
        canvas.turned(Icon::Craft, at, on_map(view, flight.craft().rotation().y_axis), ink);
        places.push(at).ok();
    }
    // The numbers of the next ring and the last say which way round it goes.
    if let [first, .., last] = route[first_ring..] {
        number(canvas, flight.rings().count() + 1, first, &mut places);
        number(canvas, task.rings_needed(), last, &mut places);
    }
}

/// How a feature is drawn: with room to itself, and in a crowd.
fn look(feature: Feature) -> ((Icon, Ink), (Icon, Ink)) {
    let (large, small, ink) = match feature {
        Feature::Thermal => (Icon::Thermal, Icon::BlipThermal, Ink::SKY),
        Feature::Fuel => (Icon::Fuel, Icon::BlipFuel, Ink::GREEN),
        Feature::Runway => (Icon::Runway, Icon::Runway, Ink::WHITE),
        Feature::Pad => (Icon::Pad, Icon::BlipPlace, Ink::WHITE),
        Feature::Asked(symbol) => return (symbols::look(symbol), symbols::small_look(symbol)),
    };
    ((large, ink), (small, ink))
}

fn squared_gap([x, y]: Point, to: Point) -> i32 {
    let [across, down] = [to[0] - x, to[1] - y].map(|gap| gap.clamp(-1000, 1000));
    across * across + down * down
}

fn is_crowded(places: &[Point]) -> bool {
    (1..places.len()).any(|at| nearest(places[at], &places[..at]) < ICON_PIXELS * ICON_PIXELS)
}

/// The square of the distance to the nearest of some places.
fn nearest(from: Point, places: &[Point]) -> i32 {
    places.iter().fold(i32::MAX, |least, &to| least.min(squared_gap(from, to)))
}

fn length(leg: &[Point]) -> i32 {
    round_to_integer(sqrt(squared_gap(leg[0], leg[1]) as f32))
}

/// Dots at even spaces along the whole of a route, each on a dark one that shows against snow.
fn trail(canvas: &mut Canvas, route: &[Point]) {
    let pitch = TRAIL_PIXELS.max(route.windows(2).map(length).sum::<i32>() / MOST_DOTS);
    for (reach, colour) in [(2, NAVY), (1, Ink::YELLOW.fill)] {
        let mut along = pitch;
        for leg in route.windows(2) {
            let length = length(leg);
            while along < length {
                let at = [0, 1]
                    .map(|axis| leg[0][axis] + (leg[1][axis] - leg[0][axis]) * along / length);
                canvas.fill(Area::round(at, [reach; 2]), colour);
                along += pitch;
            }
            along -= length;
        }
    }
}

/// Writes a ring's number on whichever side of it has the most room, and adds that to the places.
fn number(canvas: &mut Canvas, number: usize, ring @ [x, y]: Point, places: &mut Places) {
    places.retain(|&place| place != ring);
    let sides = [[x, y - 15], [x, y + 15], [x - 17, y], [x + 17, y]];
    let [x, y] = sides.iter().max_by_key(|&&side| nearest(side, places)).copied().unwrap_or(ring);
    let number = Label::of(i32::try_from(number).unwrap_or(0));
    canvas.text(number, [x, y + DROP], Align::Centre, Ink::WHITE);
    places.extend([ring, [x, y]]);
}
