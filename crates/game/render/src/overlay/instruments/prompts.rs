//! What must be done this instant, in large letters under the craft.

use updraft_canvas::{Align, Canvas, Ink};
use updraft_game::{Advice, Coach, Dashboard, Pace};
use updraft_rumble::Buttons;

use super::cues;
use crate::overlay::briefing;
use crate::overlay::motion::blink;

const BASELINE: i32 = 205;
/// The instructor's controller, or a rate of sink, takes that place.
pub const RAISED_BASELINE: i32 = 180;

pub fn draw(canvas: &mut Canvas, board: &Dashboard) {
    let flight = board.flight();
    let (x, is_lit) = (canvas.middle(), blink(2 * board.steps));
    let is_raised = board.is_lesson || !flight.craft().spec().drive.soars();
    let y = if is_raised { RAISED_BASELINE } else { BASELINE };
    let [more, less, ..] = board.layout.buttons();
    let advice = board.spectacle.coach.map(Coach::advice).unwrap_or_default();
    let (button, word) = match () {
        _ if flight.should_open() => (less, "OPEN"),
        _ if flight.should_flare() || advice.pace == Pace::Flare => (more, "FLARE"),
        _ if flight.is_stalling() => {
            canvas.large(
                "STALL",
                [x, y],
                Align::Centre,
                if is_lit { Ink::ALARM } else { Ink::RED },
            );
            return;
        }
        _ if advice != Advice::default() => return cues::draw(canvas, board, advice),
        _ => return,
    };
    call_for(canvas, board, button, word, y);
}

/// A button and what it is to do, on a baseline.
pub fn call_for(canvas: &mut Canvas, board: &Dashboard, button: Buttons, word: &str, y: i32) {
    let (x, is_lit) = (canvas.middle(), blink(2 * board.steps));
    briefing::draw_button(canvas, button, [x - 32, y - 7]);
    canvas.large(word, [x - 23, y], Align::Left, if is_lit { Ink::HEADING } else { Ink::WHITE });
}
