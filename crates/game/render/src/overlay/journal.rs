//! A page of the logbook.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label, TOP};
use updraft_formats::overlay::Icon;
use updraft_game::Surround;
use updraft_game::screens::Journal;

use super::card::{self, Card};
use super::motion::sway;
use super::shows::capitalised;

const ROW: i32 = 13;
const ROWS: i32 = 8;
const TEXT_LINE: usize = 13;

pub fn draw(canvas: &mut Canvas, surround: &Surround, page: &Journal) {
    let steps = surround.steps;
    let card = Card::draw(canvas, [280, 198], [canvas.middle(), TOP - 2], steps);
    canvas.large(capitalised(&page.island), [card.middle, card.top], Align::Centre, Ink::HEADING);
    canvas.icon(Icon::Previous, [card.left + 2 - sway(steps), card.top - 6], Ink::YELLOW);
    canvas.icon(Icon::Next, [card.right - 2 + sway(steps), card.top - 6], Ink::YELLOW);
    let count = |rows: usize| i32::try_from(rows).unwrap_or(0);
    let found = count(page.rows.iter().filter(|row| row.is_found).count());
    let tally = Label::of(found).text(" of ").number(count(page.rows.len()));
    canvas.text(&page.heading, [card.left, card.top + 17], Align::Left, Ink::BLUE_PRINT);
    canvas.text(tally, [card.right, card.top + 17], Align::Right, Ink::BLUE_PRINT);
    let top = card.top + 32;
    card.rule(canvas, top - 10);
    card.rule(canvas, top + ROWS * ROW - 4);

    for (row, index) in page.rows.iter().zip(0..) {
        let (y, is_selected) = (top + index * ROW, index == count(page.selected));
        if is_selected {
            canvas.fill(Area(card.left..card.right, y - ROW / 2..y + ROW / 2 + 2), Ink::BLUE.fill);
        }
        let (words, ink) = match (row.is_found, is_selected) {
            (true, true) => (row.name.as_str(), Ink::WHITE),
            (true, false) => (row.name.as_str(), Ink::PRINT),
            (false, true) => ("? ? ?", Ink::YELLOW),
            (false, false) => ("? ? ?", Ink::FAINT_PRINT),
        };
        canvas.text(words, [card.middle, y + DROP], Align::Centre, ink);
    }
    let lines = page.words.iter().flat_map(|words| words.lines());
    for (line, y) in lines.zip((top + ROWS * ROW + 12..).step_by(TEXT_LINE)) {
        canvas.text(line, [card.middle, y], Align::Centre, Ink::PRINT);
    }
    card::controls(canvas, surround, "Left, right: Turn the page    B: Back");
}
