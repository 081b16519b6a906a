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
use updraft_game::screens::Sheet;
use updraft_game::{Overlay, Surround};
use updraft_geometry::DrawList;
use updraft_landscape::View;
use updraft_pack::Supply;
use updraft_world::content::Content;

use self::menus::{CARD_WIDTH, NARROW_CARD_WIDTH};
pub use self::meter::{Load, draw_meter};

/// Draws the game's screen over the picture.
///
/// It needs the colour image and a full-screen scissor to be set, and assumes nothing else. It
/// changes the RDP's modes, colours, tiles and texels, and the list's transform.
pub fn draw(
    list: &mut DrawList,
    art: &Art,
    supply: &Supply,
    overlay: &Overlay,
    content: &Content,
    view: &View,
) {
    let canvas = &mut Canvas::new(list, art, supply, view.is_wide());
    let Overlay { sheet, surround, dashboard, notice } = overlay;
    if !matches!(sheet, Sheet::Flight | Sheet::Cannon) {
        draw_sheet(canvas, sheet, surround, content, view);
    }
    // Instruments leave a place for a notice, and under a menu it has the bottom row.
    let notice_top = if matches!(sheet, Sheet::Flight | Sheet::Instructor(_)) {
        hud::draw(canvas, dashboard, content, view)
    } else if matches!(sheet, Sheet::Cannon) {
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
#[inline(never)]
fn draw_sheet(
    canvas: &mut Canvas,
    sheet: &Sheet,
    surround: &Surround,
    content: &Content,
    view: &View,
) {
    match sheet {
        Sheet::Flight | Sheet::Cannon => {}
        Sheet::Instructor(pad) => shows::instructor(canvas, surround, *pad),
        Sheet::Card(menu) => menus::on_card(canvas, surround, menu, CARD_WIDTH),
        Sheet::NarrowCard(menu) => menus::on_card(canvas, surround, menu, NARROW_CARD_WIDTH),
        Sheet::Title(menu) => menus::title(canvas, surround, menu),
        Sheet::Pilots(pilot) => choices::pilots(canvas, surround, *pilot),
        Sheet::Courses(listing) => choices::courses(canvas, surround, listing),
        Sheet::Loading(island) => shows::loading(canvas, island),
        Sheet::Briefing(brief) => briefing::draw(canvas, surround, brief, content, view),
        Sheet::Controls(controls) => briefing::controls(canvas, surround, *controls),
        Sheet::Map(title, flight) => {
            briefing::map(canvas, surround, title, flight, content, view);
        }
        Sheet::Unplugged(prompt) => menus::unplugged(canvas, surround, *prompt),
        Sheet::Results(sheet) => results::draw(canvas, surround, sheet),
        Sheet::Replay(title, time_s) => shows::replay(canvas, surround, title, *time_s),
        Sheet::Album(print) => shows::album(canvas, surround, *print, content),
        Sheet::Ending(diploma) => shows::ending(canvas, surround, diploma),
        Sheet::MotorTest(bench) => hardware::motor_test(canvas, surround, bench),
        Sheet::Calibration(trial) => hardware::calibration(canvas, surround, trial),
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
