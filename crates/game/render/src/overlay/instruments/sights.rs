//! The gyrocopter's missile sight and a camera's viewfinder.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label};
use updraft_flight::{Critique, VIEWFINDER};
use updraft_formats::overlay::Icon;
use updraft_game::Dashboard;
use updraft_landscape::{HALF_SCREEN, View};
use updraft_math::round_to_integer;
use updraft_world::content::Content;

const MIDDLE_Y: i32 = 120;
/// Half the side of [`Icon::Frame`].
const CORNER: i32 = 13;

/// Faint while no missile is ready. Over a target it is red, and four corners close round it.
pub fn missile(canvas: &mut Canvas, board: &Dashboard, content: &Content, view: &View) {
    let flight = board.flight();
    let is_on_target = flight.targets().remaining(&content.task.targets).any(|(_, target)| {
        view.sees_ball(target.home_m, target.reach_m()) && {
            let seen_m = view.to_camera(target.centre_m(content.life(), flight.time_s()));
            seen_m.z > 0.0 && seen_m.truncate().length_squared() < target.radius_m * target.radius_m
        }
    });
    let ink = match (flight.can_fire(), is_on_target) {
        (false, _) => Ink::GREY,
        (true, false) => Ink::WHITE,
        (true, true) => Ink::RED,
    };
    let at = [canvas.middle(), MIDDLE_Y];
    canvas.faded(if flight.can_fire() { u8::MAX } else { 128 }, |canvas| {
        canvas.icon(Icon::Sight, at, ink);
        if is_on_target {
            corners(canvas, Area::round(at, [CORNER + 7; 2]), ink);
        }
    });
}

/// The frame, coloured by how good a picture it holds, with the reason and the film that is left.
pub fn viewfinder(canvas: &mut Canvas, board: &Dashboard, content: &Content, view: &View) {
    let flight = board.flight();
    let photo = flight.framed(content.task, &content.terrain);
    let ink = match photo.critique {
        Critique::Perfect | Critique::Fine => Ink::GREEN,
        Critique::NoSubject | Critique::Snapshot => Ink::WHITE,
        _ => Ink::YELLOW,
    };
    corners(canvas, frame(canvas, view), ink);
    let Area(across, rows) = frame(canvas, view);
    let x = canvas.middle();
    canvas.icon(Icon::Sight, [x, MIDDLE_Y], ink);
    film(canvas, flight.film_left(), [across.start + 16, rows.end - 14]);
    if photo.subject.is_some() && flight.is_aiming() {
        canvas.text(photo.critique.words(), [x, rows.end + 14], Align::Centre, ink);
    }
}

/// A camera, by its middle, and how many pictures are left.
pub fn film(canvas: &mut Canvas, left: usize, [x, y]: [i32; 2]) {
    let ink = if left == 0 { Ink::RED } else { Ink::WHITE };
    canvas.icon(Icon::Camera, [x, y], ink);
    let number = Label::of(i32::try_from(left).unwrap_or(0));
    canvas.text(number, [x + 11, y + 1 + DROP], Align::Left, ink);
}

fn corners(canvas: &mut Canvas, Area(across, rows): Area, ink: Ink) {
    let halves = [(-CORNER..0, CORNER - 1), (0..CORNER, 1 - CORNER)];
    for ((columns, inwards), x) in halves.iter().zip([across.start, across.end]) {
        for ((part, downwards), y) in halves.iter().zip([rows.start, rows.end]) {
            let at = [x + inwards, y + downwards];
            canvas.icon_part(Icon::Frame, at, Area(columns.clone(), part.clone()), ink);
        }
    }
}

/// The shutter's flash. It is opaque and keeps to the frame, for an eighth of a veil's cost.
pub fn flash(canvas: &mut Canvas, view: &View) {
    canvas.fill(frame(canvas, view), Ink::WHITE.fill);
}

fn frame(canvas: &Canvas, view: &View) -> Area {
    let half = VIEWFINDER * (HALF_SCREEN.y / view.half_size().y);
    let ([across, down], x) = (half.to_array().map(round_to_integer::<i32>), canvas.middle());
    Area(x - across..x + across, MIDDLE_Y - down..MIDDLE_Y + down)
}
