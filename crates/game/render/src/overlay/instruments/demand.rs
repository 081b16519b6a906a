//! What the next ring asks for, a time or a speed, and the craft that it changes to.

use updraft_canvas::{Align, Canvas, Ink, Label};
use updraft_craft::Spec;
use updraft_flight::{Objective, ObjectiveKind};
use updraft_formats::overlay::Icon;
use updraft_formats::task::{ANY_SPEED_MPS, Task};
use updraft_game::Dashboard;
use updraft_math::{Magnitude, to_integer};

use super::{BASELINE, units};

/// A ring's time is called short from here on.
const SHORT_S: f32 = 3.0;

/// Under the craft, where the rate of sink shows on the way in to land.
pub fn draw(canvas: &mut Canvas, board: &Dashboard, task: &Task, objective: Option<Objective>) {
    let Some(Objective::Do(ObjectiveKind::Ring, index)) = objective else { return };
    let (flight, ring, x) = (board.flight(), &task.rings[index], canvas.middle());
    let mut y = BASELINE;
    if ring.least_mps > 0.0 || ring.most_mps < ANY_SPEED_MPS {
        let speed_mps = flight.craft().velocity_mps().magnitude();
        let (word, ink, bound_mps) = match () {
            _ if speed_mps < ring.least_mps => ("Faster", Ink::ORANGE, ring.least_mps),
            _ if speed_mps > ring.most_mps => ("Slower", Ink::ORANGE, ring.most_mps),
            _ if ring.least_mps > 0.0 => ("Keep over", Ink::GREEN, ring.least_mps),
            _ => ("Keep under", Ink::GREEN, ring.most_mps),
        };
        let (number, unit) = units::speed(board.units, bound_mps);
        canvas.text(word, [x, y - 19], Align::Centre, ink);
        canvas.large(number, [x, y], Align::Right, ink);
        canvas.text(unit, [x + 2, y], Align::Left, ink);
        y -= 33;
    }
    if ring.is_timed() {
        let left_s = flight.ring_time_left_s(task, index);
        let ink = if left_s < SHORT_S { Ink::ALARM } else { Ink::YELLOW };
        canvas.icon(Icon::Clock, [x - 16, y - 7], ink);
        if left_s > 0.0 {
            canvas.large(Label::of(to_integer(left_s + 0.99)), [x - 4, y], Align::Left, ink);
        } else {
            canvas.text("Late", [x - 4, y - 2], Align::Left, ink);
        }
    }
    if let Some(kind) = ring.becomes {
        let words = Label::default().text("Next: ").text(Spec::of(kind).short_name);
        canvas.text(words, [x, y - 22], Align::Centre, Ink::SKY);
    }
}
