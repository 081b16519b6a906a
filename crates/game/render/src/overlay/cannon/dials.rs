//! The instruments of a gun that is aimed by hand, the wind, and a shot's figures.

use updraft_cannon::{Cannonball, Phase, Skyshot};
use updraft_canvas::{Align, Area, Canvas, DROP, Ink, LINE, Label, Point, TOP};
use updraft_formats::overlay::Icon;
use updraft_math::{Magnitude, Vec2, round_to_integer, vec2, wrap_angle};

use super::{BASELINE, Scene, plate};
use crate::overlay::gauge;
use crate::overlay::instruments::units;

/// The baseline of the large figures, above the hints.
const FIGURES_Y: i32 = BASELINE - 18;
const METER_ROWS: core::ops::Range<i32> = 96..FIGURES_Y - 17;
/// The sight keeps this near the middle, and to these rows, however the land tilts the camera.
const SIGHT_REACH: i32 = 80;
const SIGHT_ROWS: core::ops::Range<i32> = 112..154;

/// An angle in degrees, to a tenth.
pub fn degrees(angle_rad: f32) -> Label {
    let tenths: i32 = round_to_integer(10.0 * angle_rad.to_degrees());
    let sign = Label::default().text(if tenths < 0 { "-" } else { "" });
    sign.number(tenths.abs() / 10).text(".").number(tenths.abs() % 10)
}

/// An arrow that points the way the wind blows, as the camera sees it.
pub fn wind(canvas: &mut Canvas, scene: &Scene) {
    let (wind_mps, at) = (scene.cannon.wind_mps().truncate(), [canvas.right() - 13, TOP + 13]);
    canvas.icon(Icon::Rose, at, Ink::WHITE);
    if wind_mps != Vec2::ZERO {
        let right = scene.view.right().truncate();
        let way = vec2(wind_mps.dot(right), wind_mps.perp_dot(right)).direction_or(Vec2::Y);
        canvas.turned(Icon::Wind, at, way, Ink::SKY);
    }
    let (number, unit) = units::rate(scene.units, wind_mps.magnitude());
    canvas.text("Wind", [at[0] - 15, TOP + 11], Align::Right, Ink::SKY);
    canvas.text(number.text(unit), [at[0] - 15, TOP + 23], Align::Right, Ink::WHITE);
}

/// The barrel's elevation, and how far it points to one side of a bearing.
pub fn barrel(canvas: &mut Canvas, scene: &Scene, bearing_rad: f32) {
    let (aim, left) = (scene.field.gun().aim, canvas.left());
    let way = aim.direction();
    let needle = vec2(way.truncate().magnitude(), -way.z);
    canvas.icon(Icon::Quadrant, [left + 18, FIGURES_Y - 35], Ink::WHITE);
    canvas.turned(Icon::Needle, [left + 7, FIGURES_Y - 24], needle, Ink::ORANGE);
    let end =
        canvas.large(degrees(aim.elevation_rad), [left + 4, FIGURES_Y], Align::Left, Ink::WHITE);
    canvas.icon(Icon::Degree, [end + 4, FIGURES_Y - 11], Ink::WHITE);

    // The sight is on the horizon, where the barrel points.
    let ahead_m = scene.view.eye_m() + way.with_z(0.0) * 4000.0;
    if let Some([x, y]) = scene.view.project(ahead_m).map(|at| canvas.point_at(at))
        && (x - canvas.middle()).abs() < SIGHT_REACH
        && !scene.field.is_surveying()
    {
        let y = y.clamp(SIGHT_ROWS.start, SIGHT_ROWS.end);
        canvas.icon(Icon::Sight, [x, y], Ink::WHITE);
        // Below all the marks, which go wherever the targets are.
        offset(canvas, [x, FIGURES_Y - 8], wrap_angle(aim.bearing_rad - bearing_rad), Ink::WHITE);
    }
}

/// An angle to the left, with an arrow for its side.
fn offset(canvas: &mut Canvas, [x, y]: Point, left_rad: f32, ink: Ink) {
    let end = canvas.text(degrees(left_rad.abs()), [x - 2, y], Align::Centre, ink);
    canvas.icon(Icon::Degree, [end + 2, y - 6], ink);
    match round_to_integer::<i32>(10.0 * left_rad.to_degrees()) {
        0 => {}
        1.. => canvas.icon(Icon::Previous, [2 * x - end - 11, y - DROP], ink),
        _ => canvas.icon(Icon::Next, [end + 11, y - DROP], ink),
    }
}

/// A column of power over its reading, with a mark at the last shot's.
pub fn charge(canvas: &mut Canvas, share: f32, last: Option<f32>, reading: Label, unit: &str) {
    let x = canvas.right() - 6;
    gauge::column(canvas, x, METER_ROWS, share, Ink::ORANGE);
    if let Some(last) = last {
        let room = (METER_ROWS.end - METER_ROWS.start - 4) as f32;
        let y = METER_ROWS.end - 4 - round_to_integer::<i32>(last * room);
        canvas.icon(Icon::Next, [x - 10, y], Ink::WHITE);
    }
    figure(canvas, [x + 6, FIGURES_Y], reading, unit);
}

/// A large number and its unit, ending at a place.
fn figure(canvas: &mut Canvas, [x, y]: Point, number: Label, unit: &str) {
    let start = canvas.text(unit, [x - 1, y], Align::Right, Ink::SKY);
    canvas.large(number, [start - 2, y], Align::Right, Ink::WHITE);
}

pub fn cannonball(canvas: &mut Canvas, scene: &Scene, rules: &Cannonball) {
    let field = scene.field;
    let bearing_rad = field.gun().sight(scene.level.targets[field.target].track.centre_m).1;
    let percent = |power: f32| Label::of(round_to_integer(100.0 * power));
    if field.phase == Phase::Aiming {
        barrel(canvas, scene, bearing_rad);
        let power = scene.cannon.meter().unwrap_or(0.0);
        charge(canvas, power, rules.last.map(|last| last.1), percent(power), "%");
    }
    let Some(last) = rules.last.filter(|_| field.is_surveying()) else { return };
    let (x, top) = (canvas.middle(), FIGURES_Y - 2 * LINE - 1);
    plate(canvas, Area(x - 120..x + 120, top..FIGURES_Y + 3));
    let advice = rules.advice.map(|(height, power)| (field.computer.course(height).arc.aim, power));
    let rows = [("Your shot", Ink::WHITE, Some(last)), ("Would hit", Ink::YELLOW, advice)];
    for ((name, ink, shot), y) in rows.into_iter().zip([top + 13, top + 13 + LINE]) {
        let Some((aim, power)) = shot else { continue };
        canvas.text(name, [x - 115, y], Align::Left, ink);
        if ink == Ink::YELLOW && !rules.is_target_done(field) {
            canvas.text("the yellow arc", [x + 32, y], Align::Centre, Ink::WHITE);
            continue;
        }
        canvas.text(degrees(aim.elevation_rad), [x - 20, y], Align::Right, Ink::WHITE);
        canvas.icon(Icon::Degree, [x - 17, y - 6], Ink::WHITE);
        canvas.text("up", [x - 11, y], Align::Left, Ink::SKY);
        offset(canvas, [x + 42, y], wrap_angle(aim.bearing_rad - bearing_rad), Ink::WHITE);
        canvas.text(percent(power).text("%"), [x + 115, y], Align::Right, Ink::WHITE);
    }
}

pub fn skyshot(canvas: &mut Canvas, scene: &Scene, rules: &Skyshot) {
    let (field, x) = (scene.field, canvas.right() - 1);
    match rules.laid {
        Some(laid) if matches!(field.phase, Phase::Aiming | Phase::Laying) => {
            barrel(canvas, scene, laid.bearing_rad);
            if rules.is_pilot_loaded {
                canvas.text(scene.cannon.pilot().name(), [x, FIGURES_Y], Align::Right, Ink::YELLOW);
            } else {
                canvas.text("In still air", [x, FIGURES_Y - LINE], Align::Right, Ink::SKY);
                canvas.icon(Icon::Degree, [x - 3, FIGURES_Y - 6], Ink::WHITE);
                canvas.text(
                    degrees(laid.elevation_rad),
                    [x - 6, FIGURES_Y],
                    Align::Right,
                    Ink::WHITE,
                );
            }
        }
        None => _ = canvas.text("Solving...", [x, FIGURES_Y], Align::Right, Ink::GREY),
        Some(_) => {}
    }
}

/// The height of the shot being followed, and its energy or a pilot's speed.
pub fn shot(canvas: &mut Canvas, scene: &Scene) {
    let Some(shot) = scene.cannon.shot() else { return };
    let (number, unit) = match shot.is_pilot() {
        true => units::speed(scene.units, shot.velocity_mps().magnitude()),
        false => (Label::of(round_to_integer(shot.energy_j() / 1000.0)), "kJ"),
    };
    let end = canvas.large(number, [canvas.left() + 4, BASELINE], Align::Left, Ink::WHITE);
    canvas.text(unit, [end + 2, BASELINE], Align::Left, Ink::SKY);
    let (number, unit) = units::height(scene.units, shot.position_m().z);
    figure(canvas, [canvas.right(), BASELINE], number, unit);
}
