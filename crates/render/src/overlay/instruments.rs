//! The dial, gauges and counters round the edge of a flight.

use core::ops::Range;

use updraft_formats::overlay::Icon;
use updraft_game::flight::{Flight, LandingSpeeds, Objective};
use updraft_game::{Content, Game};
use updraft_math::{Magnitude, Vec2, min, round_to_integer, to_integer, vec2};
use updraft_sim::gyro::geometry::ORIGIN_HEIGHT_M;
use updraft_sim::gyro::{LOW_FUEL, State};

use super::canvas::{Area, BOTTOM, Canvas, TOP};
use super::gauge;
use super::ink::Ink;
use super::motion::{blink, fade};
use super::text::{Align, DROP, Label};

const KMH_PER_MPS: f32 = 3.6;
const DIAL_RADIUS: i32 = 27;
/// The needle is upright at this speed, and turns by a tick of 45° for each 60 km/h.
const UPRIGHT_KMH: f32 = 180.0;
const RAD_PER_KMH: f32 = 45f32.to_radians() / 60.0;
/// The part of the dial's track from 90 to 150 km/h, the speeds at which to cross the threshold.
const APPROACH_BAND: Area = Area(-DIAL_RADIUS..-8, -DIAL_RADIUS..-8);
/// The ground-height bar shows below this.
const LOW_M: f32 = 100.0;
const GROUND_BAR_ROWS: Range<i32> = 152..198;
const ENGINE_BAR_ROWS: Range<i32> = 166..198;
/// The clock turns red this long before the time limit.
const LAST_S: f32 = 30.0;
const BASELINE: i32 = BOTTOM - 3;

/// The speed of sinking on the way in to land, and how it would turn out.
#[derive(Clone, Copy)]
pub struct Sink {
    rate_mps: f32,
    pub ink: Ink,
}

impl Sink {
    pub fn on_approach(flight: &Flight, content: &Content) -> Option<Self> {
        let landing = flight.objective(content.task) == Some(Objective::Land);
        (landing && flight.craft().state() == State::Airborne).then(|| {
            let rate_mps = -flight.craft().velocity_mps().z;
            let speeds = LandingSpeeds::of(content.task);
            let ink = match rate_mps {
                rate if rate <= speeds.perfect_mps => Ink::GREEN,
                rate if rate < speeds.safe_mps => Ink::YELLOW,
                rate if rate < speeds.too_hard_mps => Ink::ORANGE,
                _ => Ink::RED,
            };
            Self { rate_mps, ink }
        })
    }
}

/// The clock and the count of rings, along the top.
pub fn progress(canvas: &mut Canvas, game: &Game, content: &Content) {
    let (flight, task) = (game.flight(), content.task);
    let (left, right, y) = (canvas.left(), canvas.right(), TOP + 10);
    let is_late = flight.time_s() > task.time_limit_s - LAST_S;
    let ink = if is_late && blink(game.screen_steps()) { Ink::RED } else { Ink::WHITE };
    let tenths: i32 = to_integer(flight.time_s() * 10.0);
    canvas.icon(Icon::Clock, [left + 8, y], ink);
    let end = canvas.large(Label::clock(tenths / 10), [left + 20, y + 8], Align::Left, ink);
    canvas.text(Label::default().text(".").number(tenths % 10), [end, y + 8], Align::Left, ink);

    let [flown, all] =
        [flight.next_ring(), task.rings.len()].map(|it| i32::try_from(it).unwrap_or(0));
    if all > 0 {
        let ink = if flown == all { Ink::GREEN } else { Ink::WHITE };
        let total = Label::default().text("/").number(all);
        let start = canvas.text(total, [right - 1, y + 8], Align::Right, ink);
        let start = canvas.large(Label::of(flown), [start - 1, y + 8], Align::Right, ink);
        canvas.icon(Icon::Ring, [start - 13, y + 1], Ink::RING);
    }
}

/// The dial at the bottom left.
pub fn speed(canvas: &mut Canvas, flight: &Flight) {
    let speed_kmh = flight.craft().velocity_mps().magnitude() * KMH_PER_MPS;
    let middle @ [x, _] = [canvas.left() + DIAL_RADIUS + 1, BOTTOM - DIAL_RADIUS - 5];
    canvas.icon(Icon::Dial, middle, Ink::WHITE);
    canvas.icon_part(Icon::Band, middle, APPROACH_BAND, Ink::GREEN);
    let turn_rad = (min(speed_kmh, 2.0 * UPRIGHT_KMH) - UPRIGHT_KMH) * RAD_PER_KMH;
    canvas.turned(Icon::Needle, middle, clockwise_from_up(turn_rad), Ink::ORANGE);
    let number = Label::of(round_to_integer(speed_kmh));
    canvas.large(number, [x, BASELINE], Align::Centre, Ink::WHITE);
    canvas.text("km/h", [x + 20, BASELINE], Align::Left, Ink::SKY);
}

/// Within 1° for turns up to 135°, and far cheaper than the true sine and cosine.
fn clockwise_from_up(turn_rad: f32) -> Vec2 {
    let quarter = turn_rad / 4.0;
    let tangent = quarter + quarter * quarter * quarter * 0.38;
    let half = vec2(1.0 - tangent * tangent, 2.0 * tangent) / (1.0 + tangent * tangent);
    let whole = half.rotate(half);
    vec2(whole.y, -whole.x)
}

/// Power and fuel, beside the dial.
pub fn engine(canvas: &mut Canvas, game: &Game) {
    let Some(engine) = game.flight().engine() else { return };
    let (power_x, y) = (canvas.left() + 2 * DIAL_RADIUS + 10, ENGINE_BAR_ROWS.end + 8);
    let fuel_x = power_x + 14;
    let is_low = engine.fuel <= LOW_FUEL;
    let pump_ink = if is_low && blink(game.screen_steps()) { Ink::RED } else { Ink::WHITE };
    canvas.icon(Icon::Power, [power_x, y], Ink::WHITE);
    canvas.icon(Icon::Fuel, [fuel_x + 1, y], pump_ink);
    gauge::column(canvas, power_x, ENGINE_BAR_ROWS, engine.power, Ink::ORANGE);
    let fuel_ink = if is_low { Ink::RED } else { Ink::GREEN };
    gauge::column(canvas, fuel_x, ENGINE_BAR_ROWS, engine.fuel, fuel_ink);
    if is_low {
        let word = if engine.fuel > 0.0 { "Low" } else { "Empty" };
        canvas.text(word, [fuel_x, ENGINE_BAR_ROWS.start - 3], Align::Centre, pump_ink);
    }
}

/// The height above the sea at the bottom right, and over it the ground when that is near.
pub fn height(canvas: &mut Canvas, flight: &Flight, content: &Content, sink: Option<Sink>) {
    let right = canvas.right();
    let above_sea_m: u16 = round_to_integer(flight.craft().position_m().z - ORIGIN_HEIGHT_M);
    let start = canvas.text("m", [right - 1, BASELINE], Align::Right, Ink::SKY);
    canvas.large(Label::of(above_sea_m.into()), [start - 2, BASELINE], Align::Right, Ink::WHITE);

    let above_ground_m = flight.height_above_ground_m(&content.terrain);
    canvas.faded(fade(to_integer(LOW_M - above_ground_m)), |canvas| {
        let (x, foot) = (right - 9, GROUND_BAR_ROWS.end);
        let ink = sink.map_or(Ink::SKY, |sink| sink.ink);
        let level =
            gauge::column(canvas, x, GROUND_BAR_ROWS, above_ground_m / LOW_M, ink).min(foot - 4);
        canvas.icon(Icon::Ground, [x, foot + 5], Ink::GREEN);
        canvas.icon(Icon::Next, [x - 8, level + 1], Ink::WHITE);
        let number = Label::of(round_to_integer(above_ground_m));
        canvas.text(number, [x - 13, level + 1 + DROP], Align::Right, Ink::WHITE);
    });
}

/// The sink rate, beside the ground's bar.
pub fn sink(canvas: &mut Canvas, Sink { rate_mps, ink }: Sink) {
    let (x, y) = (canvas.right() - 64, BASELINE - 29);
    let tenths: u16 = round_to_integer(rate_mps * 10.0);
    canvas.large(Label::tenths(tenths.into()), [x, y], Align::Centre, ink);
    canvas.icon(Icon::Sink, [x - 13, y + 9], ink);
    canvas.text("m/s", [x - 6, y + 13], Align::Left, ink);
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
