//! What must be done this instant, in large letters under the craft.

use updraft_canvas::{Align, Canvas, Ink};
use updraft_formats::overlay::Picture;
use updraft_game::Dashboard;

use crate::overlay::motion::blink;

const BASELINE: i32 = 205;
/// The instructor's controller, or a rate of sink, takes that place.
pub const RAISED_BASELINE: i32 = 180;

pub fn draw(canvas: &mut Canvas, board: &Dashboard) {
    let flight = board.flight();
    let (x, is_lit) = (canvas.middle(), blink(2 * board.steps));
    let is_raised = board.is_lesson || !flight.craft().spec().drive.soars();
    let y = if is_raised { RAISED_BASELINE } else { BASELINE };
    let (button, word) = match () {
        _ if flight.should_open() => (Picture::ButtonB, "OPEN"),
        _ if flight.should_flare() => (Picture::ButtonA, "FLARE"),
        _ if flight.is_stalling() => {
            canvas.large(
                "STALL",
                [x, y],
                Align::Centre,
                if is_lit { Ink::ALARM } else { Ink::RED },
            );
            return;
        }
        _ => return,
    };
    call_for(canvas, board, button, word, y);
}

/// A button and what it is to do, on a baseline.
pub fn call_for(canvas: &mut Canvas, board: &Dashboard, button: Picture, word: &str, y: i32) {
    let (x, is_lit) = (canvas.middle(), blink(2 * board.steps));
    canvas.picture(button, [x - 32, y - 7]);
    canvas.large(word, [x - 23, y], Align::Left, if is_lit { Ink::HEADING } else { Ink::WHITE });
}
