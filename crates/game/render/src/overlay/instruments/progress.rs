//! The clock and the count of what is done, along the top.

use updraft_canvas::{Align, Canvas, Ink, Label, TOP};
use updraft_flight::{Objective, Progress};
use updraft_formats::overlay::Icon;
use updraft_game::Dashboard;
use updraft_math::to_integer;
use updraft_world::content::Content;

use super::units;
use crate::overlay::motion::blink;
use crate::overlay::symbols;

/// The clock turns red this long before the time limit.
const LAST_S: f32 = 30.0;
const MIDDLE: i32 = TOP + 10;
const BASELINE: i32 = MIDDLE + 8;

/// The room that the clock and the count may each take, in from the side.
pub fn width(board: &Dashboard) -> i32 {
    const DIGIT: i32 = 12;
    let minutes: u32 = to_integer(board.flight().time_s() * (1.0 / 60.0));
    78 + DIGIT * (i32::from(minutes >= 10) + i32::from(minutes >= 100))
}

pub fn clock(canvas: &mut Canvas, board: &Dashboard, content: &Content) {
    let (time_s, left) = (board.flight().time_s(), canvas.left());
    let is_late = time_s > content.task.time_limit_s - LAST_S;
    let ink = if is_late && blink(board.steps) { Ink::RED } else { Ink::WHITE };
    let tenths: i32 = to_integer(time_s * 10.0);
    canvas.icon(Icon::Clock, [left + 8, MIDDLE], ink);
    let end = canvas.large(Label::clock(tenths / 10), [left + 20, BASELINE], Align::Left, ink);
    canvas.text(Label::default().text(".").number(tenths % 10), [end, BASELINE], Align::Left, ink);
}

/// The count of what the pilot is at now, or last finished; in a climb, the best height.
pub fn count(
    canvas: &mut Canvas,
    board: &Dashboard,
    content: &Content,
    objective: Option<Objective>,
) {
    let flight = board.flight();
    let count = flight.progress(content.task).filter(|_| objective != Some(Objective::Climb));
    let (icon, icon_ink, number, rest, is_done) = match count {
        Some(Progress { symbol, done, needed, .. }) => {
            let (icon, ink) = symbols::look(symbol);
            let [done, needed] = [done, needed].map(|it| i32::try_from(it).unwrap_or(0));
            (icon, ink, Label::of(done), Label::default().text("/").number(needed), done >= needed)
        }
        None if content.task.scoring.height.is_empty() => return,
        None => {
            let best_m = flight.greatest_height_m() - flight.craft().origin_height_m();
            let (number, unit) = units::height(board.units, best_m);
            (Icon::Thermal, Ink::ORANGE, number, Label::default().text(unit), false)
        }
    };
    let ink = if is_done { Ink::GREEN } else { Ink::WHITE };
    let start = canvas.text(rest, [canvas.right() - 1, BASELINE], Align::Right, ink);
    let start = canvas.large(number, [start - 1, BASELINE], Align::Right, ink);
    canvas.icon(icon, [start - 13, MIDDLE + 1], icon_ink);
}
