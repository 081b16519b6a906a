//! The rate of climb, for a craft that soars.

use core::ops::Range;

use updraft_canvas::{Align, Canvas, DROP, Ink};
use updraft_formats::overlay::Icon;
use updraft_game::Dashboard;
use updraft_math::{clamp, round_to_integer};

use super::{DIAL_RADIUS, Sink, units};

const ROWS: Range<i32> = 158..208;
const ZERO_ROW: i32 = (ROWS.start + ROWS.end) / 2;
/// The rate at either end of the bar.
const FULL_MPS: f32 = 6.0;
/// The glider sinks slower than this in still air, even in a turn.
const HEAVY_SINK_MPS: f32 = 4.0;

/// A bar that grows up or down from its middle. On the way in to land it has the sink's colour.
pub fn draw(canvas: &mut Canvas, board: &Dashboard, sink: Option<Sink>) {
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
