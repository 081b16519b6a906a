//! Everything flat: the flight's instruments, the menus and the messages.
//!
//! Most of the CPU's time here goes on fetching code that runs once a frame, so what is called
//! from many places is `#[inline(never)]`.

mod canvas;
mod card;
mod gauge;
mod hardware;
mod ink;
mod instruments;
mod menus;
mod meter;
mod motion;
mod news;
mod pen;
mod pointer;
mod results;
mod squeeze;
mod text;

pub use updraft_formats::overlay::Art;
use updraft_game::{Content, Game, Screen};
use updraft_geometry::DrawList;

use self::canvas::{BOTTOM, Canvas, TOP};
use self::instruments::Sink;
pub use self::meter::{Load, draw_meter};
use crate::view::View;

/// Draws the game's screen over the picture.
///
/// It needs the colour image and a full-screen scissor to be set, and assumes nothing else. It
/// changes the RDP's modes, colours, tiles and texels, and the list's transform.
pub fn draw(list: &mut DrawList, art: &Art, game: &Game, content: &Content, view: &View) {
    let canvas = &mut Canvas::new(list, art, view.is_wide());
    let mut notice_top = BOTTOM - news::NOTICE_HEIGHT + 2;
    match (game.screen(), game.menu(), game.flight().outcome()) {
        (Screen::Flight, ..) => notice_top = flight(canvas, game, content, view),
        (Screen::Unplugged, ..) => menus::unplugged(canvas, game),
        (Screen::MotorTest, ..) => hardware::motor_test(canvas, game),
        (Screen::Calibration, ..) => hardware::calibration(canvas, game),
        (Screen::Title, Some(menu), _) => menus::title(canvas, game, &menu),
        (Screen::Results, _, Some(outcome)) => results::draw(canvas, game, content, outcome),
        (_, Some(menu), _) => menus::on_card(canvas, game, &menu),
        (_, None, _) => {}
    }
    if let Some(notice) = game.notice() {
        news::notice(canvas, notice, notice_top);
    }
    canvas.flush();
}

/// Gives the place that it has left for a notice.
#[inline(never)]
fn flight(canvas: &mut Canvas, game: &Game, content: &Content, view: &View) -> i32 {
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
