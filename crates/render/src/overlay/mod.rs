//! Everything flat: the flight's instruments, the menus and the messages.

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
mod text;

pub use updraft_formats::overlay::Art;
use updraft_game::{Content, Game, Screen};
use updraft_geometry::DrawList;

use self::canvas::{Canvas, TOP};
use self::instruments::Sink;
pub use self::meter::{Load, draw_meter};
use crate::view::View;

/// Messages start under the clock, but for a briefing, which takes its place.
const MESSAGE_TOP: i32 = TOP + 24;

/// Draws the game's screen over the picture.
///
/// It needs the colour image and a full-screen scissor to be set, and assumes nothing else. It
/// changes the RDP's modes, colours, tiles and texels, and the list's transform.
pub fn draw(list: &mut DrawList, art: &Art, game: &Game, content: &Content, view: &View) {
    let canvas = &mut Canvas::new(list, art, view.is_wide());
    let mut notice_top = TOP;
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
fn flight(canvas: &mut Canvas, game: &Game, content: &Content, view: &View) -> i32 {
    let flight = game.flight();
    let is_briefing = game.message().is_some_and(|message| message.lines().nth(2).is_some());
    let sink = Sink::on_approach(flight, content);
    // In this order, icons that share a sheet are drawn together.
    canvas.faded(motion::fade(game.screen_steps()), |canvas| {
        instruments::speed(canvas, flight);
        if !is_briefing {
            instruments::progress(canvas, game, content);
        }
        pointer::draw(canvas, game, content, view, sink);
        if let Some(sink) = sink {
            instruments::sink(canvas, sink);
        }
        instruments::engine(canvas, game);
        instruments::height(canvas, flight, content, sink);
    });
    let top = if is_briefing { TOP + 2 } else { MESSAGE_TOP };
    if let Some(message) = game.message() {
        news::message(canvas, message, top + game.notice().map_or(0, |_| news::NOTICE_HEIGHT));
    }
    top
}
