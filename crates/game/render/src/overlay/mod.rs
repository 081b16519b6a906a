//! Everything flat: the flight's instruments, the menus and the messages.
//!
//! Most of the CPU's time here goes on fetching code that runs once a frame, so what is called
//! from many places is `#[inline(never)]`.

mod award;
mod briefing;
mod cannon;
mod card;
mod choices;
mod gauge;
mod ghost;
mod hardware;
mod hud;
mod instruments;
mod menus;
mod meter;
mod motion;
mod news;
mod pointer;
mod results;
mod room;
mod route;
mod shows;
mod symbols;

use updraft_canvas::{Align, Art, BOTTOM, Canvas};
use updraft_game::{Game, Screen};
use updraft_geometry::DrawList;
use updraft_landscape::View;
use updraft_pack::Supply;
use updraft_world::content::Content;

pub use self::meter::{Load, draw_meter};

/// Draws the game's screen over the picture.
///
/// It needs the colour image and a full-screen scissor to be set, and assumes nothing else. It
/// changes the RDP's modes, colours, tiles and texels, and the list's transform.
pub fn draw(
    list: &mut DrawList,
    art: &Art,
    supply: &Supply,
    game: &Game,
    content: &Content,
    view: &View,
) {
    let canvas = &mut Canvas::new(list, art, supply, view.is_wide());
    let notice_top = match game.screen() {
        Screen::Flight => hud::draw(canvas, &game.dashboard(), content, view),
        Screen::Cannon => cannon::draw(canvas, &game.dashboard(), view),
        _ => outside_play(canvas, game, content, view),
    };
    if let Some(notice) = game.notice() {
        news::notice(canvas, notice, notice_top);
    }
    canvas.flush();
}

/// Gives the place that it has left for a notice.
#[inline(never)]
fn outside_play(canvas: &mut Canvas, game: &Game, content: &Content, view: &View) -> i32 {
    match (game.screen(), game.menu()) {
        (Screen::Instructor, _) => {
            shows::instructor(canvas, game);
            return hud::draw(canvas, &game.dashboard(), content, view);
        }
        (Screen::Title, Some(menu)) => menus::title(canvas, game, &menu),
        (Screen::Pilots, _) => choices::pilots(canvas, game),
        (Screen::Courses, _) => choices::courses(canvas, game),
        (Screen::Loading, _) => shows::loading(canvas, game),
        (Screen::Briefing, Some(menu)) => briefing::draw(canvas, game, &menu, content, view),
        (Screen::Controls, _) => briefing::controls(canvas, game, content),
        (Screen::Map, _) => briefing::map(canvas, game, content, view),
        (Screen::Unplugged, _) => menus::unplugged(canvas, game),
        (Screen::Results, Some(menu)) => results::draw(canvas, game, &menu),
        (Screen::Replay, _) => shows::replay(canvas, game),
        (Screen::Album, _) => shows::album(canvas, game, content),
        (Screen::Ending, _) => shows::ending(canvas, game),
        (Screen::MotorTest, _) => hardware::motor_test(canvas, game),
        (Screen::Calibration, _) => hardware::calibration(canvas, game),
        (_, Some(menu)) => menus::on_card(canvas, game, &menu),
        (_, None) => {}
    }
    let notice_top = BOTTOM - news::NOTICE_HEIGHT + 2;
    match game.notice() {
        _ if !game.is_saving() => {}
        None => news::saving(canvas, [canvas.left() + 2, BOTTOM - 4], Align::Left),
        Some(_) => news::saving_plate(canvas, notice_top - news::NOTICE_HEIGHT + 2),
    }
    notice_top
}
