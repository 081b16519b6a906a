//! The duel's choice of gunners, their health, and the gun's instruments.

use updraft_cannon::{COLOURS, Duel, FULL_HEALTH, Phase, SPEEDS_MPS, Seat};
use updraft_canvas::{Align, Area, Canvas, DROP, Ink, LINE, NAVY, TOP};
use updraft_formats::overlay::Icon;

use super::{BASELINE, Scene, dials, plate};
use crate::overlay::choices::portrait;
use crate::overlay::gauge;
use crate::overlay::instruments::units;

const HEALTH_WIDTH: i32 = 48;

/// A gun's shape and its colour. Either tells it from the others.
pub fn badge(gun: usize) -> (Icon, Ink) {
    (
        [Icon::Dot, Icon::Square, Icon::Triangle, Icon::Plus][gun],
        Ink { fill: COLOURS[gun], outline: NAVY },
    )
}

pub fn draw(canvas: &mut Canvas, scene: &Scene, duel: &Duel) {
    let field = scene.field;
    if field.phase == Phase::Setup {
        return seats(canvas, duel);
    }
    let mut x = canvas.left();
    for (index, gunner) in duel.gunners.iter().enumerate().filter(|it| it.1.seat != Seat::Empty) {
        let health = f32::from(gunner.health) / f32::from(FULL_HEALTH);
        let (shape, ink) = badge(index);
        gauge::bar(canvas, x + 10..x + HEALTH_WIDTH, TOP + 19, health, ink);
        if index == field.active {
            canvas.icon(Icon::Next, [x + 5, TOP + 19], Ink::WHITE);
        }
        let (ink, name_ink) =
            if gunner.health == 0 { (Ink::GREY, Ink::GREY) } else { (ink, Ink::WHITE) };
        canvas.icon(shape, [x + 7, TOP + 6], ink);
        canvas.text(gunner.pilot.name(), [x + 14, TOP + 11], Align::Left, name_ink);
        x += HEALTH_WIDTH + 2;
    }
    if field.phase == Phase::Aiming {
        let (gun, (least_mps, most_mps)) = (field.gun(), SPEEDS_MPS);
        dials::barrel(canvas, scene, gun.sight(field.guns[field.target].pivot_m).1);
        let share = |speed_mps: f32| (speed_mps - least_mps) / (most_mps - least_mps);
        let last = duel.gunners[field.active].last.map(|aim| share(aim.speed_mps));
        let (reading, unit) = units::rate(scene.units, gun.aim.speed_mps);
        dials::charge(canvas, share(gun.aim.speed_mps), last, reading, unit);
    }
}

fn seats(canvas: &mut Canvas, duel: &Duel) {
    let (x, top) = (canvas.middle(), BASELINE - 20 - 4 * LINE);
    canvas.large("WHO FIRES?", [x, TOP + 18], Align::Centre, Ink::HEADING);
    canvas.picture(portrait(duel.gunners[duel.row].pilot), [x - 77, top - 27]);
    canvas.phrase("Z: Another pilot", [x + 4, top - 6], Ink::WHITE);
    plate(canvas, Area(x - 100..x + 100, top..top + 4 * LINE + 4));
    for ((index, gunner), y) in
        duel.gunners.iter().enumerate().zip((top + 9..).step_by(LINE as usize))
    {
        let is_selected = index == duel.row;
        if is_selected {
            canvas.fill(Area(x - 100..x + 100, y - 7..y + 7), Ink::TRACK.fill);
            canvas.icon(Icon::Previous, [x - 36, y], Ink::YELLOW);
            canvas.icon(Icon::Next, [x + 90, y], Ink::YELLOW);
        }
        let (shape, ink) = badge(index);
        canvas.icon(shape, [x - 91, y], ink);
        canvas.text(gunner.pilot.name(), [x - 83, y + DROP], Align::Left, Ink::WHITE);
        let seat_ink = match gunner.seat {
            _ if is_selected => Ink::YELLOW,
            Seat::Empty => Ink::GREY,
            _ => Ink::WHITE,
        };
        canvas.text(gunner.seat.name(), [x + 27, y + DROP], Align::Centre, seat_ink);
    }
}
