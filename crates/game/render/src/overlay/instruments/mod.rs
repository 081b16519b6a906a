//! The dial, gauges and counters round the edge of a flight.

pub mod adventure;
mod cues;
pub mod demand;
pub mod face;
pub mod formation;
pub mod progress;
pub mod prompts;
pub mod radar;
pub mod sights;
mod sink;
pub mod units;
pub mod variometer;

use core::ops::Range;

use updraft_canvas::{Align, Area, BOTTOM, Canvas, DROP, Ink};
use updraft_formats::overlay::Icon;
use updraft_game::Dashboard;
use updraft_math::{Magnitude, Vec2, min, to_integer, vec2};
use updraft_sim::craft::LOW_FUEL;
use updraft_world::content::Content;

pub use self::sink::Sink;
use super::gauge;
use super::motion::{blink, fade};

const DIAL_RADIUS: i32 = 27;
/// The needle turns this far between two ticks, and is upright at the third.
const TICK_RAD: f32 = 45f32.to_radians();
/// The part of the dial's track from 1.5 to 2.5 ticks, the speeds at which to touch down.
const APPROACH_BAND: Area = Area(-DIAL_RADIUS..-8, -DIAL_RADIUS..-8);
/// The ground-height bar shows below this, and for a craft that hovers below this.
const LOW_M: f32 = 100.0;
const HOVERING_LOW_M: f32 = 40.0;
const GROUND_BAR_ROWS: Range<i32> = 158..198;
const ENGINE_BAR_ROWS: Range<i32> = 166..198;
const BASELINE: i32 = BOTTOM - 3;

/// The dial at the bottom left.
pub fn speed(canvas: &mut Canvas, board: &Dashboard) {
    let craft = board.flight().craft();
    let speed_mps = craft.velocity_mps().magnitude();
    let ticks = speed_mps / craft.spec().dial_tick_mps;
    let middle @ [x, _] = [canvas.left() + DIAL_RADIUS + 1, BOTTOM - DIAL_RADIUS - 5];
    canvas.icon(Icon::Dial, middle, Ink::WHITE);
    if craft.spec().drive.has_approach_speed() {
        canvas.icon_part(Icon::Band, middle, APPROACH_BAND, Ink::GREEN);
    }
    let way = clockwise_from_up((min(ticks, 6.0) - 3.0) * TICK_RAD);
    canvas.turned(Icon::Needle, middle, way, Ink::ORANGE);
    let (number, unit) = units::speed(board.units, speed_mps);
    canvas.large(number, [x, BASELINE], Align::Centre, Ink::WHITE);
    canvas.text(unit, [x + 20, BASELINE], Align::Left, Ink::SKY);
}

/// Within 1° for turns up to 135°, and far cheaper than the true sine and cosine.
fn clockwise_from_up(turn_rad: f32) -> Vec2 {
    let quarter = turn_rad / 4.0;
    let tangent = quarter + quarter * quarter * quarter * 0.38;
    let half = vec2(1.0 - tangent * tangent, 2.0 * tangent) / (1.0 + tangent * tangent);
    let whole = half.rotate(half);
    vec2(whole.y, -whole.x)
}

/// Power and fuel beside the dial, or what a craft has in their place.
pub fn engine(canvas: &mut Canvas, board: &Dashboard) {
    let (power_x, y) = (canvas.left() + 2 * DIAL_RADIUS + 10, ENGINE_BAR_ROWS.end + 8);
    if let Some(share) = board.flight().craft().exertion() {
        canvas.icon(Icon::Power, [power_x, y], Ink::WHITE);
        gauge::column(canvas, power_x, ENGINE_BAR_ROWS, share, Ink::ORANGE);
    }
    let Some(engine) = board.flight().engine() else { return };
    let fuel_x = power_x + 14;
    let is_low = engine.fuel <= LOW_FUEL;
    let alert = match board.flight().is_refuelling() {
        true => Some(("Full", Ink::GREEN)),
        false => is_low.then_some((if engine.fuel > 0.0 { "Low" } else { "Empty" }, Ink::RED)),
    };
    let pump_ink = alert.filter(|_| blink(board.steps)).map_or(Ink::WHITE, |(_, ink)| ink);
    canvas.icon(Icon::Power, [power_x, y], Ink::WHITE);
    canvas.icon(Icon::Fuel, [fuel_x + 1, y], pump_ink);
    gauge::column(canvas, power_x, ENGINE_BAR_ROWS, engine.power, Ink::ORANGE);
    let fuel_ink = if is_low { Ink::RED } else { Ink::GREEN };
    gauge::column(canvas, fuel_x, ENGINE_BAR_ROWS, engine.fuel, fuel_ink);
    if let Some((word, _)) = alert {
        canvas.text(word, [fuel_x, ENGINE_BAR_ROWS.start - 3], Align::Centre, pump_ink);
    }
}

/// The height above the sea beside the radar, and over it the ground when that is near.
pub fn height(canvas: &mut Canvas, board: &Dashboard, content: &Content, sink: Option<Sink>) {
    let (flight, right) = (board.flight(), canvas.right() - 2 * radar::RADIUS - 4);
    let above_sea_m = flight.craft().position_m().z - flight.craft().origin_height_m();
    let (number, unit) = units::height(board.units, above_sea_m);
    let start = canvas.text(unit, [right, BASELINE], Align::Right, Ink::SKY);
    canvas.large(number, [start - 2, BASELINE], Align::Right, Ink::WHITE);

    let above_ground_m = flight.height_above_ground_m(&content.terrain);
    let low_m = if flight.craft().spec().drive.hovers() { HOVERING_LOW_M } else { LOW_M };
    canvas.faded(fade(to_integer(low_m - above_ground_m)), |canvas| {
        let (x, foot) = (right - 8, GROUND_BAR_ROWS.end);
        let ink = sink.map_or(Ink::SKY, Sink::ink);
        let level =
            gauge::column(canvas, x, GROUND_BAR_ROWS, above_ground_m / low_m, ink).min(foot - 4);
        canvas.icon(Icon::Ground, [x, foot + 5], Ink::GREEN);
        canvas.icon(Icon::Next, [x - 8, level + 1], Ink::WHITE);
        let (number, _) = units::height(board.units, above_ground_m);
        canvas.text(number, [x - 13, level + 1 + DROP], Align::Right, Ink::WHITE);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_needle_points_within_a_degree() {
        for degrees in -135..=135_i16 {
            let turn_rad = f32::from(degrees).to_radians();
            let (sine, cosine) = updraft_math::sin_cos(turn_rad);
            assert!((clockwise_from_up(turn_rad) - vec2(sine, -cosine)).magnitude() < 0.017);
        }
    }
}
