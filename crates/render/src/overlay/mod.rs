//! Everything flat: the flight's instruments, the menus and the messages.
//!
//! Most of the CPU's time here goes on fetching code that runs once a frame, so what is called
//! from many places is `#[inline(never)]`.

mod cannon;
mod canvas;
mod card;
mod gauge;
mod hardware;
mod hud;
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

use self::canvas::{BOTTOM, Canvas};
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
        (Screen::Flight, ..) => notice_top = hud::draw(canvas, game, content, view),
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
