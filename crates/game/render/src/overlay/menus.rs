//! The title, and the screens that are a heading over a menu or a message.

use core::ops::Range;

use updraft_canvas::{Align, BOTTOM, Canvas, DROP, Ink, LINE};
use updraft_formats::overlay::{Icon, Picture};
use updraft_game::Surround;
use updraft_game::screens::Menu;
use updraft_wording::Message;

use super::card::{self, Card};
use super::motion::{fade, settle, sway};
use super::news;

/// From one row of a menu to the next.
const ROW: i32 = 18;
/// Cards of any height are centred on this.
pub const CARD_Y: i32 = 110;
pub const CARD_WIDTH: i32 = 264;
pub const NARROW_CARD_WIDTH: i32 = 216;
const TITLE_CARD_WIDTH: i32 = 128;

pub fn title(canvas: &mut Canvas, surround: &Surround, menu: &Menu) {
    let (x, steps) = (canvas.middle(), surround.steps);
    canvas.faded(fade(steps / 2), |canvas| {
        canvas.picture(Picture::Logo, [x, 47 + settle(20, steps, 30)]);
    });
    // In a corner, clear of the craft.
    let size @ [width, height] = [TITLE_CARD_WIDTH, rows_height(menu) + 14];
    let place = [canvas.right() - width / 2 - 3, BOTTOM - 17 - height];
    let card = Card::draw(canvas, size, place, steps);
    buttons(canvas, menu, card.left - 4..card.right + 4, card.top - 10, steps);
    canvas.faded(if surround.has_notice { 0 } else { fade(steps) }, |canvas| {
        let at = [canvas.right() - 2, BOTTOM - 4];
        let start = canvas.text(menu.selected_row().help, at, Align::Right, Ink::WHITE);
        canvas.picture(Picture::ButtonA, [start - 10, at[1] - DROP]);
    });
}

pub fn rows_height(menu: &Menu) -> i32 {
    pitch(menu) * i32::try_from(menu.rows().len()).unwrap_or(0)
}

/// Long menus fit, under the logo too, only if their rows are closer together.
fn pitch(menu: &Menu) -> i32 {
    if menu.rows().len() > 6 { ROW - 2 } else { ROW }
}

/// A card of the given size with the screen's heading.
pub fn headed_card(canvas: &mut Canvas, surround: &Surround, size: [i32; 2]) -> Card {
    let card = Card::draw(canvas, size, [canvas.middle(), CARD_Y - size[1] / 2], surround.steps);
    canvas.large(surround.heading, [card.middle, card.top], Align::Centre, Ink::HEADING);
    card
}

/// A card with a menu, and the help for its selected row.
pub fn on_card(canvas: &mut Canvas, surround: &Surround, menu: &Menu, width: i32) {
    let has_settings = menu.rows().any(|row| row.value.is_some());
    let height = rows_height(menu);
    let card = headed_card(canvas, surround, [width, height + 66]);
    let half_width = if has_settings { 112 } else { 72 };
    let across = card.middle - half_width..card.middle + half_width;
    card.rule(canvas, card.top + height + 14);
    let rows = if has_settings { settings } else { buttons };
    rows(canvas, menu, across, card.top + 18, surround.steps);
    let help_at = [card.middle, card.top + height + 30];
    canvas.text(menu.selected_row().help, help_at, Align::Centre, Ink::FAINT_PRINT);
    let is_setting = menu.selected_row().value.is_some();
    card::controls(
        canvas,
        surround,
        if is_setting { "Stick: Change    B: Back" } else { "A: Choose    B: Back" },
    );
}

/// Centred rows, from the middle of the first. A setting shows only its value.
pub fn buttons(canvas: &mut Canvas, menu: &Menu, across: Range<i32>, top: i32, steps: u32) {
    for ((index, row), y) in menu.rows().enumerate().zip((top..).step_by(pitch(menu) as usize)) {
        let mut ink = if row.value.is_some() { Ink::BLUE_PRINT } else { Ink::PRINT };
        if index == menu.selected() {
            ink = if row.value.is_some() { Ink::YELLOW } else { Ink::WHITE };
            canvas.widened(Icon::Pill, across.clone(), y, Ink::BLUE);
            if row.value.is_none() {
                canvas.icon(Icon::Next, [across.start + 7 + sway(steps), y], Ink::YELLOW);
            }
        }
        let at = [across.start.midpoint(across.end), y + DROP];
        canvas.text(row.value.unwrap_or(row.label), at, Align::Centre, ink);
    }
}

/// Labels on the left and values on the right.
fn settings(canvas: &mut Canvas, menu: &Menu, across: Range<i32>, top: i32, steps: u32) {
    for ((index, row), y) in menu.rows().enumerate().zip((top..).step_by(pitch(menu) as usize)) {
        let is_selected = index == menu.selected();
        let (ink, value_ink) =
            if is_selected { (Ink::WHITE, Ink::YELLOW) } else { (Ink::PRINT, Ink::BLUE_PRINT) };
        if is_selected {
            canvas.widened(Icon::Pill, across.clone(), y, Ink::BLUE);
        }
        canvas.text(row.label, [across.start + 12, y + DROP], Align::Left, ink);
        if let Some(value) = row.value {
            let x = across.end - 56;
            canvas.text(value, [x, y + DROP], Align::Centre, value_ink);
            if is_selected {
                canvas.icon(Icon::Previous, [x - 42 - sway(steps), y], Ink::YELLOW);
                canvas.icon(Icon::Next, [x + 42 + sway(steps), y], Ink::YELLOW);
            }
        }
    }
}

pub fn unplugged(canvas: &mut Canvas, surround: &Surround, prompt: Option<&Message>) {
    let card = headed_card(canvas, surround, [NARROW_CARD_WIDTH, 76 + 2 * LINE]);
    canvas.icon(Icon::Controller, [card.middle, card.top + 20 + sway(surround.steps)], Ink::GREY);
    if let Some(message) = prompt {
        news::prompt(canvas, message, [card.middle, card.top + 50]);
    }
}
