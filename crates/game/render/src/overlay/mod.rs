//! Everything flat: the flight's instruments, the menus and the messages.
//!
//! Most of the CPU's time here goes on fetching code that runs once a frame, so what is called
//! from many places is `#[inline(never)]`.

mod award;
mod benchmark;
mod briefing;
mod cannon;
mod card;
mod choices;
mod gauge;
mod ghost;
mod hardware;
mod hud;
mod instruments;
mod journal;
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
pub(crate) mod together;

use updraft_canvas::{Align, Art, BOTTOM, Canvas};
use updraft_game::screens::Foreground;
use updraft_game::{Overlay, Surround};
use updraft_geometry::DrawList;
use updraft_landscape::View;
use updraft_pack::Supply;
use updraft_world::content::Content;

pub use self::benchmark::Readings;
use self::menus::{CARD_WIDTH, NARROW_CARD_WIDTH};
pub use self::meter::{Load, draw_meter};

/// Draws the game's screen over the picture.
///
/// It needs the colour image and the whole screen's viewport to be set, and assumes nothing else. It
/// changes the RDP's modes, colours, tiles and texels, and the list's transform.
pub fn draw(
    list: &mut DrawList,
    art: &Art,
    supply: &Supply,
    overlay: &Overlay,
    readings: &Readings,
    content: &Content,
    view: &View,
) {
    let canvas = &mut Canvas::new(list, art, supply, view.is_wide());
    let Overlay { foreground, surround, dashboard, notice } = overlay;
    if !matches!(foreground, Foreground::Flight | Foreground::Cannon) {
        draw_foreground(canvas, foreground, surround, readings, content, view);
    }
    // Instruments leave a place for a notice, and under a menu it has the bottom row.
    let notice_top = if matches!(foreground, Foreground::Flight | Foreground::Instructor(_)) {
        hud::draw(canvas, dashboard, content, view)
    } else if matches!(foreground, Foreground::Cannon) {
        cannon::draw(canvas, dashboard, view)
    } else {
        bottom_row(canvas, surround)
    };
    if let Some(notice) = notice {
        news::notice(canvas, notice, notice_top);
    }
    canvas.flush();
}

/// All but the instruments.
fn draw_foreground(
    canvas: &mut Canvas,
    foreground: &Foreground,
    surround: &Surround,
    readings: &Readings,
    content: &Content,
    view: &View,
) {
    match foreground {
        Foreground::Flight | Foreground::Cannon | Foreground::Bout(_) => {}
        Foreground::Lobby(gathering) => together::lobby(canvas, surround, gathering),
        Foreground::Programme(menu) => together::programme(canvas, surround, menu),
        Foreground::Turn(call) => together::turn(canvas, surround, call),
        Foreground::Standings(board) => together::standings(canvas, surround, board),
        Foreground::Instructor(pad) => shows::instructor(canvas, surround, *pad),
        Foreground::Card(menu) => menus::on_card(canvas, surround, menu, CARD_WIDTH),
        Foreground::NarrowCard(menu) => menus::on_card(canvas, surround, menu, NARROW_CARD_WIDTH),
        Foreground::Title(menu) => menus::title(canvas, surround, menu),
        Foreground::Pilots(pilot) => choices::pilots(canvas, surround, *pilot),
        Foreground::Courses(listing) => choices::courses(canvas, surround, listing),
        Foreground::Loading(island) => shows::loading(canvas, island),
        Foreground::Briefing(brief) => briefing::draw(canvas, surround, brief, content, view),
        Foreground::Controls(controls) => briefing::controls(canvas, surround, *controls),
        Foreground::Map(title, flight) => {
            briefing::map(canvas, surround, title, flight, content, view);
        }
        Foreground::Journal(page) => journal::draw(canvas, surround, page),
        Foreground::Unplugged(prompt) => menus::unplugged(canvas, surround, *prompt),
        Foreground::Results(it) => results::draw(canvas, surround, it),
        Foreground::Replay(title, time_s) => shows::replay(canvas, surround, title, *time_s),
        Foreground::Lens(steps) => shows::lens(canvas, surround, *steps),
        Foreground::Album(print) => shows::album(canvas, surround, *print, content),
        Foreground::Ending(diploma) => shows::ending(canvas, surround, diploma),
        Foreground::MotorTest(bench) => hardware::motor_test(canvas, surround, bench),
        Foreground::Benchmark(stage) => benchmark::draw(canvas, surround, *stage, readings),
        Foreground::Calibration(trial) => hardware::calibration(canvas, surround, trial),
    }
}

/// Says if the game is saving, and gives the place that it has left for a notice.
fn bottom_row(canvas: &mut Canvas, surround: &Surround) -> i32 {
    let notice_top = BOTTOM - news::NOTICE_HEIGHT + 2;
    match (surround.is_saving, surround.has_notice) {
        (false, _) => {}
        (true, false) => news::saving(canvas, [canvas.left() + 2, BOTTOM - 4], Align::Left),
        (true, true) => news::saving_plate(canvas, notice_top - news::NOTICE_HEIGHT + 2),
    }
    notice_top
}
