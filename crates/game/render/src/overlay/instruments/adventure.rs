//! What the adventures add to the instruments: the water that is left, a bar that fills, and two prompts.

use updraft_canvas::{Align, Area, Canvas, Ink, NAVY};
use updraft_formats::overlay::Icon;
use updraft_formats::task::Task;
use updraft_game::Dashboard;
use updraft_math::to_integer;

use super::prompts::{self, RAISED_BASELINE};
use crate::overlay::motion::blink;

/// A boulder that would come this near is worth a warning.
const THREAT_M: f32 = 20.0;
const BAR_HALF_WIDTH: i32 = 32;
const BAR_TOP: i32 = 190;

#[inline(never)]
pub fn draw(canvas: &mut Canvas, board: &Dashboard, task: &Task) {
    let (flight, x) = (board.flight(), canvas.middle());
    for load in task.wildfires.iter().flat_map(|wildfire| 0..wildfire.loads) {
        let ink = if load < flight.water_loads() { Ink::SKY } else { Ink::GREY };
        canvas.icon(Icon::Water, [canvas.left() + 9 + 14 * i32::from(load), 152], ink);
    }
    if let Some(share) = flight.effort() {
        let (left, right) = (x - BAR_HALF_WIDTH, x + BAR_HALF_WIDTH);
        canvas.fill(Area(left - 2..right + 2, BAR_TOP - 2..BAR_TOP + 8), NAVY);
        let filled = left + to_integer::<i32>(share * (right - left) as f32).max(1);
        canvas.fill(Area(left..filled, BAR_TOP..BAR_TOP + 6), Ink::GREEN.fill);
    }
    if flight.threat_s(THREAT_M).is_some() {
        let ink = if blink(2 * board.steps) { Ink::ALARM } else { Ink::RED };
        canvas.large("DODGE", [x, RAISED_BASELINE], Align::Centre, ink);
    } else if flight.bay(task).is_some_and(|bay| bay.is_sure && bay.falling_m().next().is_none())
        && flight.outcome().is_none()
    {
        prompts::call_for(canvas, board, board.layout.buttons()[2], "DROP", RAISED_BASELINE);
    }
}
