//! What only the hang glider has: a variometer, a film count and two prompts.

use core::ops::Range;

use updraft_canvas::{Align, Canvas, DROP, Ink, Label};
use updraft_formats::overlay::{Icon, Picture};
use updraft_game::Dashboard;
use updraft_math::{clamp, round_to_integer};
use updraft_world::content::Content;

use super::{DIAL_RADIUS, Sink, units};
use crate::overlay::motion::blink;

const ROWS: Range<i32> = 158..208;
const ZERO_ROW: i32 = (ROWS.start + ROWS.end) / 2;
/// The rate at either end of the bar.
const FULL_MPS: f32 = 6.0;
/// The glider sinks slower than this in still air, even in a turn.
const HEAVY_SINK_MPS: f32 = 4.0;
const PROMPT_BASELINE: i32 = 205;
/// The instructor's controller takes that place.
const RAISED_BASELINE: i32 = 180;

pub fn draw(canvas: &mut Canvas, board: &Dashboard, content: &Content, sink: Option<Sink>) {
    let flight = board.flight();
    variometer(canvas, board, sink);
    if !content.task.subjects.is_empty() {
        film(canvas, flight.film_left(), [canvas.left() + 10, 159]);
    }
    let (x, is_lit) = (canvas.middle(), blink(2 * board.steps));
    let y = if board.is_lesson { RAISED_BASELINE } else { PROMPT_BASELINE };
    if flight.should_flare() {
        let ink = if is_lit { Ink::HEADING } else { Ink::WHITE };
        canvas.picture(Picture::ButtonA, [x - 32, y - 7]);
        canvas.large("FLARE", [x - 23, y], Align::Left, ink);
    } else if flight.is_stalling() {
        let ink = if is_lit { Ink::ALARM } else { Ink::RED };
        canvas.large("STALL", [x, y], Align::Centre, ink);
    }
}

/// A camera, by its middle, and how many pictures are left.
pub fn film(canvas: &mut Canvas, left: usize, [x, y]: [i32; 2]) {
    let ink = if left == 0 { Ink::RED } else { Ink::WHITE };
    canvas.icon(Icon::Camera, [x, y], ink);
    let number = Label::of(i32::try_from(left).unwrap_or(0));
    canvas.text(number, [x + 11, y + 1 + DROP], Align::Left, ink);
}

/// A bar that grows up or down from its middle. On the way in to land it has the sink's colour.
fn variometer(canvas: &mut Canvas, board: &Dashboard, sink: Option<Sink>) {
    let (x, climb_mps) = (canvas.left() + 2 * DIAL_RADIUS + 10, board.flight().climb_mps());
    let (sign, ink) = match sink {
        _ if climb_mps >= 0.0 => ("+", Ink::GREEN),
        Some(sink) => ("-", sink.ink()),
        None => ("-", if climb_mps < -HEAVY_SINK_MPS { Ink::ORANGE } else { Ink::SKY }),
    };
    let reach = (ZERO_ROW - ROWS.start - 3) as f32;
    let level = ZERO_ROW - round_to_integer::<i32>(reach * clamp(climb_mps / FULL_MPS, -1.0, 1.0));
    canvas.heightened(Icon::Column, x, ROWS, Ink::TRACK);
    canvas.heightened(Icon::Column, x, level.min(ZERO_ROW) - 3..level.max(ZERO_ROW) + 3, ink);
    canvas.icon(Icon::Previous, [x + 8, level], Ink::WHITE);
    let (number, _) = units::rate(board.units, climb_mps.abs());
    let end = canvas.text(sign, [x + 13, level + DROP], Align::Left, ink);
    canvas.text(number, [end, level + DROP], Align::Left, ink);
}
