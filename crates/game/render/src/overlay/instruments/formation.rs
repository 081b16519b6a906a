//! How a sky diver lies against the place in a formation: what to put right, or else the count.

use core::ops::Range;

use updraft_canvas::{Align, Canvas, Ink, Label};
use updraft_flight::Joining;
use updraft_formats::overlay::Icon;
use updraft_formats::task::Task;
use updraft_game::Dashboard;
use updraft_math::{Magnitude, Vec2, clamp, round_to_integer};

use super::{BASELINE, DIAL_RADIUS};

/// The height cannot be judged from overhead, so it has a bar, whose ends are this far from level.
const ROWS: Range<i32> = 154..210;
const LEVEL_ROW: i32 = (ROWS.start + ROWS.end) / 2;
const FULL_M: f32 = 4.0;
/// The rows each side of level that count as in place.
const NEAR_ROWS: i32 = 5;
/// A height that is wrong by more than this is put right before anything else.
const FAR_M: f32 = 2.5;
/// A place that is within this sine of the body's line needs no turn.
const IN_LINE: f32 = 0.4;

pub fn draw(canvas: &mut Canvas, board: &Dashboard, task: &Task) {
    let Some(joining) = board.flight().joining(task) else { return };
    let x = canvas.left() + 2 * DIAL_RADIUS + 10;
    let reach = (LEVEL_ROW - ROWS.start) as f32;
    let level =
        LEVEL_ROW + round_to_integer::<i32>(reach * clamp(joining.fit.gap_m.z / FULL_M, -1.0, 1.0));
    canvas.heightened(Icon::Column, x, ROWS, Ink::TRACK);
    canvas.heightened(Icon::Column, x, LEVEL_ROW - NEAR_ROWS..LEVEL_ROW + NEAR_ROWS, Ink::GREEN);
    let ink = if joining.fit.is_level() { Ink::GREEN } else { Ink::WHITE };
    canvas.icon(Icon::Previous, [x + 8, level], ink);
    if board.is_lesson {
        return;
    }
    // Above the height, which has four digits up here.
    let at = [canvas.middle(), BASELINE - 22];
    if joining.count > 0 {
        canvas.large(Label::of(joining.count.into()), at, Align::Centre, Ink::GREEN);
    } else {
        let right = board.flight().craft().rotation().x_axis.truncate();
        canvas.text(advice(&joining, right), at, Align::Centre, Ink::YELLOW);
    }
}

fn advice(Joining { fit, .. }: &Joining, right: Vec2) -> &'static str {
    let height = if fit.gap_m.z > 0.0 { "Too low: spread out" } else { "Too high: dive" };
    let turn = |left: f32| if left > 0.0 { "Turn left" } else { "Turn right" };
    let way = fit.gap_m.truncate().direction_or(Vec2::Y);
    let (ahead, aside) = (way.dot(right.perp()), way.dot(right));
    match () {
        _ if fit.gap_m.z.abs() > FAR_M => height,
        _ if !fit.is_in_line() && aside.abs() > IN_LINE => turn(-aside * ahead),
        _ if !fit.is_in_line() && ahead > 0.0 => "Slide forward",
        _ if !fit.is_in_line() => "Slide back",
        _ if !fit.is_facing() => turn(fit.turn_rad),
        _ if !fit.is_level() => height,
        _ => "Lie still",
    }
}
