//! How a game ended, how its cup stands, and the podium.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label};
use updraft_formats::overlay::{Icon, Picture};
use updraft_game::Surround;
use updraft_game::screens::Scoreboard;
use updraft_party::{Pastime, Placings, Record};

use super::{PLACES, record};
use crate::overlay::cannon::badge;
use crate::overlay::card::Card;
use crate::overlay::choices::portrait;
use crate::overlay::menus::CARD_Y;
use crate::overlay::motion::{fade, settle, sway};
use crate::overlay::results::choices;

const HEIGHT: i32 = 170;
const ROW: i32 = 16;
/// The podium's steps, for the first to the fourth: how far from the middle, and how high.
const STEPS: [[i32; 2]; 4] = [[-31, 44], [-93, 32], [31, 24], [93, 16]];

pub fn standings(canvas: &mut Canvas, surround: &Surround, board: &Scoreboard) {
    let card =
        Card::draw(canvas, [280, HEIGHT], [canvas.middle(), CARD_Y - HEIGHT / 2], surround.steps);
    match board.cup.filter(|_| board.is_podium) {
        Some(cup) => podium(canvas, &card, board, &cup.table, surround.steps),
        None => table(canvas, &card, board, surround.steps),
    }
    // They are faint until a press would be taken.
    let opacity = if surround.is_listening { u8::MAX } else { 72 };
    canvas.faded(opacity, |canvas| choices(canvas, &card, &board.menu, card.top + HEIGHT - 42));
}

fn name(board: &Scoreboard, seat: usize) -> &'static str {
    board.players.get(seat).map_or("", |it| it.pilot.name())
}

/// Who has won, in the large face.
fn headline(canvas: &mut Canvas, card: &Card, board: &Scoreboard, placings: &Placings, what: &str) {
    let words = match placings.all() {
        [first, ..] if board.pastime == Pastime::Crossing && board.cup.is_none() => {
            Label::default().text(if first.record == Record::Miss { "Down!" } else { "Across!" })
        }
        [_, second, ..] if second.place == 0 => Label::default().text("A draw!"),
        [first, ..] => Label::default().text(name(board, first.seat)).text(what),
        [] => return,
    };
    canvas.large(words, [card.middle, card.top], Align::Centre, Ink::HEADING);
}

fn table(canvas: &mut Canvas, card: &Card, board: &Scoreboard, steps: u32) {
    headline(canvas, card, board, board.placings, " wins!");
    canvas.text(board.pastime.words()[0], [card.left, card.top + 18], Align::Left, Ink::BLUE_PRINT);
    if let Some([played, all]) =
        board.cup.map(|it| it.progress().map(|it| i32::try_from(it).unwrap_or(0)))
    {
        let words = Label::default().text("Cup: ").number(played).text(" of ").number(all);
        canvas.text(words, [card.right, card.top + 18], Align::Right, Ink::BLUE_PRINT);
    }
    card.rule(canvas, card.top + 24);
    for (placing, row) in board.placings.all().iter().zip(0_u8..) {
        let (y, (shape, colour)) =
            (card.top + 44 + (ROW + 3) * i32::from(row), badge(placing.seat));
        canvas.faded(fade(steps.saturating_sub(12 * u32::from(row))), |canvas| {
            if board.pastime.has_winner() {
                canvas.text(
                    PLACES[usize::from(placing.place)],
                    [card.left + 2, y],
                    Align::Left,
                    Ink::FAINT_PRINT,
                );
            }
            canvas.icon(shape, [card.left + 38, y - DROP], colour);
            canvas.text(name(board, placing.seat), [card.left + 48, y], Align::Left, Ink::PRINT);
            canvas.text(record(placing.record), [card.left + 172, y], Align::Right, Ink::PRINT);
            if let Some(total) = board.cup.and_then(|it| it.table.of(placing.seat)) {
                let ink = if total.place == 0 { Ink::GREEN_PRINT } else { Ink::PRINT };
                canvas.text(record(total.record), [card.right, y], Align::Right, ink);
            }
        });
    }
    card.rule(canvas, card.top + 112);
}

/// The last comes up first.
fn podium(canvas: &mut Canvas, card: &Card, board: &Scoreboard, table: &Placings, steps: u32) {
    headline(canvas, card, board, table, "'s cup!");
    let floor = card.top + 114;
    for (placing, [aside, _]) in table.all().iter().zip(STEPS) {
        let (x, top) = (card.middle + aside, floor - STEPS[usize::from(placing.place)][1]);
        let (pilot, (shape, colour)) =
            (board.players.get(placing.seat).map(|it| it.pilot), badge(placing.seat));
        canvas.fill(Area(x - 30..x + 30, top..floor), Ink::TRACK.fill);
        canvas.icon(shape, [x - 16, top + 8], colour);
        canvas.text(
            PLACES[usize::from(placing.place)],
            [x - 7, top + 8 + DROP],
            Align::Left,
            Ink::WHITE,
        );
        let since = steps.saturating_sub(20 * u32::from(3 - placing.place));
        let hop = if placing.place == 0 { 2 * sway(2 * steps) } else { 0 };
        let at = [x, top - 25 - hop - settle(8, since, 12)];
        canvas.faded(fade(since), |canvas| {
            canvas.picture(portrait(pilot.unwrap_or_default()), at);
            if placing.place == 0 {
                canvas.picture(Picture::Joy, at);
                canvas.icon(Icon::Star, [x, top + 28], Ink::YELLOW);
            }
        });
    }
}
