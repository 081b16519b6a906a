//! Everything flat that shows in flight.

use updraft_game::{Content, Game};

use super::canvas::{Canvas, TOP};
use super::instruments::{self, Sink};
use super::{motion, news, pointer};
use crate::view::View;

/// Gives the place that it has left for a notice.
#[inline(never)]
pub fn draw(canvas: &mut Canvas, game: &Game, content: &Content, view: &View) -> i32 {
    let flight = game.flight();
    let message = game.message().map(news::Broken::new);
    let is_briefing = message.as_ref().is_some_and(news::Broken::is_briefing);
    let notice_top = if is_briefing { TOP } else { news::UNDER_CLOCK };
    let highest = game.notice().map_or(TOP, |_| notice_top + news::NOTICE_HEIGHT);
    let words = message.as_ref().map(|message| news::message(canvas, message, highest));
    let sink = Sink::on_approach(flight, content);
    // In this order, icons that share a sheet are drawn together.
    canvas.faded(motion::fade(game.screen_steps()), |canvas| {
        instruments::speed(canvas, flight);
        if !is_briefing {
            instruments::progress(canvas, game, content);
        }
        pointer::draw(canvas, game, content, view, sink, words);
        if let Some(sink) = sink {
            instruments::sink(canvas, sink);
        }
        instruments::engine(canvas, game);
        instruments::height(canvas, flight, content, sink);
    });
    notice_top
}
