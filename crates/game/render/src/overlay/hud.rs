//! Everything flat that shows in flight.

use updraft_canvas::{Align, Area, Canvas, TOP};
use updraft_craft::Tool;
use updraft_game::{Dashboard, Hud};
use updraft_landscape::View;
use updraft_math::to_integer;
use updraft_wording::Message;
use updraft_world::content::Content;

use super::instruments::{
    self, Sink, adventure, demand, face, formation, progress, prompts, radar, sights, variometer,
};
use super::news::{self, Block, NOTICE_HEIGHT, UNDER_CLOCK};
use super::pointer::{self, Goal, MARKER_ROWS, Sighting};
use super::room::{INSTRUMENTS_TOP, Room};
use super::{ghost, motion};

/// Gives the place that it has left for a notice.
pub fn draw(canvas: &mut Canvas, board: &Dashboard, content: &Content, view: &View) -> i32 {
    let flight = board.flight();
    let spec = flight.craft().spec();
    if board.spectacle.scene.effects.flash() > 0.6 {
        sights::flash(canvas, view);
    }
    let objective = flight.objective();
    // The instructor's controller takes the place of the sink rate.
    let sink = Sink::on_approach(flight, content, objective).filter(|_| !board.is_lesson);
    let goal = objective.and_then(|objective| Goal::of(flight, content, objective, sink));
    let sighting = goal.as_ref().and_then(|goal| Sighting::of(canvas, view, goal));

    let top = UNDER_CLOCK + NOTICE_HEIGHT * i32::from(board.has_notice);
    let mut room = Room::new(canvas, top, None, false);
    let mut has_top_row = true;
    if let Some(message) = board.message.filter(|_| board.hud != Hud::Off) {
        (room, has_top_row) = tell(canvas, board, message, sighting.map(Sighting::area), top);
    }
    if board.is_saving {
        news::saving(canvas, [canvas.middle(), TOP + 14], Align::Centre);
    }
    // A sight shows only once the camera is nearly at it.
    let aim: u8 = to_integer(255.0 * (3.0 * board.spectacle.scene.camera.aim_share() - 2.0));

    // In this order, icons that share a sheet are drawn together.
    canvas.faded(motion::fade(board.steps), |canvas| {
        let sight = match spec.tool {
            Tool::Missiles => sights::missile,
            Tool::Camera => sights::viewfinder,
            Tool::Brake | Tool::None => |_: &mut Canvas, _: &Dashboard, _: &Content, _: &View| {},
        };
        if board.hud == Hud::Off {
            return canvas.faded(aim, |canvas| sight(canvas, board, content, view));
        }
        let clear = match spec.tool {
            Tool::Missiles | Tool::Brake | Tool::None => u8::MAX,
            // The viewfinder takes the place of the instruments.
            Tool::Camera => u8::MAX - aim,
        };
        canvas.faded(clear, |canvas| {
            if !face::draw(canvas, board) && board.hud == Hud::Full {
                radar::draw(canvas, board, content, goal.as_ref().map(|goal| goal.place_m));
            }
            if board.hud == Hud::Full {
                instruments::speed(canvas, board);
            }
        });
        if has_top_row {
            if content.task.is_timed() {
                progress::clock(canvas, board, content);
            }
            progress::count(canvas, board, content, objective);
        }
        let pointer = goal
            .as_ref()
            .filter(|it| it.is_marked || sighting.is_none())
            .map(|it| pointer::draw(canvas, board, view, it, sighting, &room));
        canvas.faded(clear, |canvas| {
            sink.inspect(|sink| sink.draw(canvas, board));
            if !board.is_lesson {
                demand::draw(canvas, board, content.task, objective);
            }
            instruments::engine(canvas, board);
            instruments::height(canvas, board, content, sink);
            if spec.drive.soars() {
                variometer::draw(canvas, board, sink);
            }
            if spec.tool.takes_photos() && !content.task.subjects.is_empty() {
                sights::film(canvas, flight.film_left(), [canvas.left() + 10, 159]);
            }
            prompts::draw(canvas, board);
            if content.task.has_adventure() {
                adventure::draw(canvas, board, content.task);
            }
            formation::draw(canvas, board, content.task);
        });
        if let Some(ghost) = board.spectacle.ghost {
            ghost::draw(canvas, view, ghost.position_m, &room, pointer);
        }
        canvas.faded(aim, |canvas| sight(canvas, board, content, view));
    });
    UNDER_CLOCK
}

/// Shows a message where it does not cover the objective. It rises out of the objective's way, even
/// over the clock, and goes below it if that leaves more space. Gives the room that is left, and
/// whether the clock and the count still have theirs.
fn tell(
    canvas: &mut Canvas,
    board: &Dashboard,
    message: &Message,
    objective: Option<Area>,
    below_notice: i32,
) -> (Room, bool) {
    let block = Block::new(canvas, message);
    let between = canvas.right() - canvas.left() - 2 * progress::width(board);
    let highest = if board.has_notice || board.is_saving { below_notice } else { TOP };
    let belongs_in_top_row = block.is_long() || block.top_row_width(TOP) < between;
    let usual = if belongs_in_top_row { highest } else { below_notice };
    let lowest = INSTRUMENTS_TOP - block.height;
    let (top, is_low) = match objective.filter(|it| it.is_in_line_with(&block.area(canvas, usual)))
    {
        None => (usual, false),
        Some(Area(_, rows)) => {
            let (above, below) = (rows.start - block.height, rows.end.max(below_notice));
            // By how many rows each place would still cover it.
            if highest - above <= (below - lowest).max(0) {
                (above.clamp(highest, usual), false)
            } else {
                // Lower still, if that is the only place for the marker.
                let marker = if rows.start - MARKER_ROWS < below_notice { MARKER_ROWS } else { 0 };
                ((below + marker).min(lowest), true)
            }
        }
    };
    block.draw(canvas, top);
    let room = Room::new(canvas, below_notice, Some(block.area(canvas, top)), is_low);
    (room, block.top_row_width(top) < between)
}
