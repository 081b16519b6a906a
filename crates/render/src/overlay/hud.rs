//! Everything flat that shows in flight.

use updraft_formats::task::CraftKind;
use updraft_game::{Content, Game};
use updraft_math::to_integer;

use super::canvas::{Canvas, TOP};
use super::instruments::{self, Sink, glider, progress, radar, sights};
use super::pointer::{self, Goal};
use super::{motion, news};
use crate::view::View;

/// Gives the place that it has left for a notice.
#[inline(never)]
pub fn draw(canvas: &mut Canvas, game: &Game, content: &Content, view: &View) -> i32 {
    let flight = game.flight();
    let is_glider = content.task.craft == CraftKind::Glider;
    if game.effects().flash() > 0.6 {
        sights::flash(canvas, view);
    }
    let message = game.message().map(news::Broken::new);
    let is_briefing = message.as_ref().is_some_and(news::Broken::is_briefing);
    let notice_top = if is_briefing { TOP } else { news::UNDER_CLOCK };
    let highest = game.notice().map_or(TOP, |_| notice_top + news::NOTICE_HEIGHT);
    let words = message.as_ref().map(|message| news::message(canvas, message, highest));
    let objective = flight.objective(content.task);
    let sink = Sink::on_approach(flight, content, objective);
    let goal = objective.and_then(|objective| Goal::of(flight, content, objective, sink));
    // A sight shows only once the camera is nearly at it.
    let aim: u8 = to_integer(255.0 * (3.0 * game.camera().aim_share() - 2.0));

    // In this order, icons that share a sheet are drawn together.
    canvas.faded(motion::fade(game.screen_steps()), |canvas| {
        // The viewfinder takes the place of the instruments.
        let clear = if is_glider { u8::MAX - aim } else { u8::MAX };
        canvas.faded(clear, |canvas| {
            radar::draw(canvas, game, content, goal.as_ref().map(|goal| goal.place_m));
            instruments::speed(canvas, game);
        });
        if !is_briefing {
            progress::clock(canvas, game, content);
            progress::count(canvas, game, content, objective);
        }
        if let Some(goal) = &goal {
            pointer::draw(canvas, game, view, goal, words);
        }
        canvas.faded(clear, |canvas| {
            instruments::engine(canvas, game, sink);
            instruments::height(canvas, game, content, sink);
            if is_glider {
                glider::draw(canvas, game, content, sink);
            }
        });
        let sight = if is_glider { sights::viewfinder } else { sights::missile };
        canvas.faded(aim, |canvas| sight(canvas, game, content, view));
    });
    notice_top
}
