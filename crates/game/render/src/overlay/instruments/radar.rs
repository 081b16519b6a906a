//! The radar, which has the craft's heading at the top, and the wind above it.

use updraft_canvas::{Align, BOTTOM, Canvas, DROP, Ink, Point};
use updraft_flight::{Marker, Symbol};
use updraft_formats::overlay::Icon;
use updraft_game::Dashboard;
use updraft_math::{Magnitude, Vec2, Vec3, max, round_to_integer, vec2};
use updraft_world::content::Content;
use updraft_world::floor::Site;

use super::units;
use crate::overlay::motion::blink;
use crate::overlay::symbols;

pub const RADIUS: i32 = 27;
const MIDDLE_Y: i32 = BOTTOM - RADIUS - 3;
/// What is at the range or beyond it shows this many pixels from the middle.
const RIM: f32 = 21.0;
const RANGE_M: f32 = 800.0;
/// A craft that hovers has smaller courses, so its range and its level are this share.
const HOVERING_SHARE: f32 = 0.3;
/// North's mark sits on the bezel.
const BEZEL: f32 = 25.0;
/// An objective within this of the craft's height counts as level with it.
const LEVEL_M: f32 = 20.0;
/// More would be a smear, and would cost too much.
const MOST_LESSER_BLIPS: u8 = 12;
/// A ghost that is nearer than this has no one direction.
const GHOST_ALONGSIDE_M: f32 = 4.0;
const CALM_MPS: f32 = 0.5;

struct Radar<'a, 'canvas, 'list> {
    canvas: &'a mut Canvas<'canvas, 'list>,
    middle: Point,
    craft_m: Vec3,
    heading: Vec2,
    room: u8,
    /// Of the range and the level.
    share: f32,
}

/// `destination_m` is where the pointer points, which blinks and is never left out.
pub fn draw(
    canvas: &mut Canvas,
    board: &Dashboard,
    content: &Content,
    destination_m: Option<Vec3>,
) {
    let (flight, task) = (board.flight(), content.task);
    let heading = flight.craft().rotation().y_axis.truncate().direction_or(Vec2::Y);
    let middle = [canvas.right() - RADIUS - 3, MIDDLE_Y];
    canvas.icon(Icon::Radar, middle, Ink::WHITE);
    let craft_m = flight.craft().position_m();
    let share = if flight.craft().spec().drive.hovers() { HOVERING_SHARE } else { 1.0 };
    let mut radar = Radar { canvas, middle, craft_m, heading, share, room: MOST_LESSER_BLIPS };
    radar.mark(Icon::North, radar.turned(Vec2::Y) * BEZEL, Ink::WHITE);

    if flight.atmosphere().has_thermals() {
        for thermal in task.weather.thermals.iter().filter(|it| it.visible) {
            let sinks = thermal.updraft_mps < 0.0;
            let blip =
                if sinks { (Icon::BlipSink, Ink::BLUE) } else { (Icon::BlipThermal, Ink::ORANGE) };
            radar.lesser(thermal.base_m, blip);
        }
    }
    radar.room = MOST_LESSER_BLIPS;
    for zone in &task.fuel_zones {
        radar.place(Icon::BlipFuel, zone.centre_m, Ink::GREEN);
    }
    let runway = (task.lands_on_runway || task.pads.is_empty()).then_some(Site::Runway);
    for site in (0..task.pads.len()).map(Site::Pad).chain(runway) {
        radar.place(
            Icon::BlipPlace,
            site.centre_m(flight.time_s(), task, &content.terrain),
            Ink::SKY,
        );
    }

    flight.markers(task, &mut |marker| {
        if marker.is_due {
            radar.asked(&marker);
        }
    });
    if let Some(place_m) = destination_m {
        let (icon, ink) = radar.level(place_m);
        radar.place(icon, place_m, if blink(board.steps) { ink } else { Ink::WHITE });
    }

    let wind_mps = flight.air().velocity_mps.truncate();
    if wind_mps.length_squared() > CALM_MPS * CALM_MPS {
        radar.wind(board, wind_mps);
    }
    if let Some(ghost) = board.spectacle.ghost {
        radar.ghost(ghost.position_m);
    }
}

impl Radar<'_, '_, '_> {
    /// A vector on the map, as one on the screen.
    fn turned(&self, way: Vec2) -> Vec2 {
        vec2(way.perp_dot(self.heading), -way.dot(self.heading))
    }

    fn level(&self, place_m: Vec3) -> (Icon, Ink) {
        match (place_m.z - self.craft_m.z) / self.share {
            LEVEL_M.. => (Icon::BlipAbove, Ink::YELLOW),
            rise_m if rise_m < -LEVEL_M => (Icon::BlipBelow, Ink::GREEN),
            _ => (Icon::Blip, Ink::YELLOW),
        }
    }

    fn mark(&mut self, icon: Icon, offset: Vec2, ink: Ink) {
        let [x, y] = offset.to_array().map(round_to_integer::<i32>);
        self.canvas.icon(icon, [self.middle[0] + x, self.middle[1] + y], ink);
    }

    /// Marks a place, on the rim if it is out of range.
    fn place(&mut self, icon: Icon, place_m: Vec3, ink: Ink) {
        let away_m = self.turned((place_m - self.craft_m).truncate());
        self.mark(icon, away_m * (RIM / max(away_m.magnitude(), RANGE_M * self.share)), ink);
    }

    /// Marks a place if it is in range and there is room.
    fn lesser(&mut self, place_m: Vec3, (icon, ink): (Icon, Ink)) {
        let range_m = RANGE_M * self.share;
        let is_near = (place_m - self.craft_m).truncate().length_squared() < range_m * range_m;
        if is_near && self.room > 0 {
            self.room -= 1;
            self.place(icon, place_m, ink);
        }
    }

    /// Something that the task asks for.
    fn asked(&mut self, &Marker { symbol, place_m, .. }: &Marker) {
        let (icon, ink) = if symbol == Symbol::Goal {
            (Icon::BlipPlace, Ink::YELLOW)
        } else {
            self.level(place_m)
        };
        match symbols::is_landmark(symbol) {
            true => self.place(icon, place_m, ink),
            false => self.lesser(place_m, (icon, ink)),
        }
    }

    /// A ghost that is beside or behind the craft, and so out of the picture, is on the rim.
    fn ghost(&mut self, place_m: Vec3) {
        let away_m = self.turned((place_m - self.craft_m).truncate());
        if away_m.length_squared() > GHOST_ALONGSIDE_M * GHOST_ALONGSIDE_M
            && away_m.y > -away_m.x.abs()
        {
            self.mark(Icon::Ghost, away_m.direction_or(Vec2::Y) * (RIM - 2.0), Ink::ICE);
        }
    }

    /// An arrow the way that the wind blows, and its speed.
    fn wind(&mut self, board: &Dashboard, wind_mps: Vec2) {
        let (x, y) = (self.canvas.right() - 8, MIDDLE_Y - RADIUS - 5);
        let way = self.turned(wind_mps.direction_or(Vec2::Y));
        self.canvas.turned(Icon::Wind, [x, y], way, Ink::SKY);
        let (number, _) = units::speed(board.units, wind_mps.magnitude());
        self.canvas.text(number, [x - 8, y - 2 + DROP], Align::Right, Ink::SKY);
    }
}
