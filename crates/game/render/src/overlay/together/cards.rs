//! The cards that lead up to a game: who joins, what they choose, and who is called.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label, SAND};
use updraft_formats::overlay::Icon;
use updraft_game::Surround;
use updraft_game::screens::{Call, Gathering, Menu};
use updraft_party::{Hand, SEATS};

use super::record;
use crate::overlay::cannon::badge;
use crate::overlay::card::{self, Card};
use crate::overlay::choices::portrait;
use crate::overlay::menus::{self, CARD_WIDTH, CARD_Y, headed_card};
use crate::overlay::motion::{blink, sway};

const COLUMN: i32 = 66;
const ROW: i32 = 13;

/// A column for each port.
pub fn lobby(canvas: &mut Canvas, surround: &Surround, &Gathering { people, plugged }: &Gathering) {
    let card = headed_card(canvas, surround, [282, 170]);
    for (seat, number) in (0..SEATS).zip(1..) {
        let (x, y) = (card.middle + COLUMN * (number - 1) - 3 * COLUMN / 2, card.top + 52);
        let (shape, colour) = badge(seat);
        canvas.icon(shape, [x - 6, y - 35], colour);
        canvas.text(Label::of(number), [x + 3, y - 35 + DROP], Align::Left, Ink::PRINT);
        let Some(who) = people.get(seat) else {
            canvas.fill(Area::round([x, y], [23, 24]), SAND);
            if !plugged[seat] {
                canvas.text("Empty", [x, y + 38], Align::Centre, Ink::FAINT_PRINT);
            } else if blink(surround.steps / 2) {
                canvas.phrase("Press A", [x, y + 38], Ink::BLUE_PRINT);
            }
            continue;
        };
        canvas.picture(portrait(who.pilot), [x, y]);
        canvas.text(who.pilot.name(), [x, y + 38], Align::Centre, Ink::PRINT);
        if let Hand::Borrowed(port) = who.hand {
            let shares = Label::default().text("On pad ").text(["1", "2", "3", "4"][port]);
            canvas.text(shares, [x, y + 51], Align::Centre, Ink::FAINT_PRINT);
        }
    }
    card.rule(canvas, card.top + 108);
    canvas.phrase("Stick: Another pilot", [card.middle, card.top + 122], Ink::PRINT);
    canvas.phrase("Z: Add a friend who shares your pad", [card.middle, card.top + 136], Ink::PRINT);
    card::controls(canvas, surround, "Start: Go on    B: Leave");
}

pub fn programme(canvas: &mut Canvas, surround: &Surround, menu: &Menu) {
    let height = menus::rows_height(menu);
    let card = headed_card(canvas, surround, [CARD_WIDTH, height + 66]);
    card.rule(canvas, card.top + height + 14);
    menus::buttons(
        canvas,
        menu,
        card.middle - 104..card.middle + 104,
        card.top + 18,
        surround.steps,
    );
    let row = menu.selected_row();
    if row.value.is_some() {
        let pitch = height / i32::try_from(menu.rows().len()).unwrap_or(1);
        let y = card.top + 18 + pitch * i32::try_from(menu.selected()).unwrap_or(0);
        canvas.icon(Icon::Previous, [card.middle - 94 - sway(surround.steps), y], Ink::YELLOW);
        canvas.icon(Icon::Next, [card.middle + 94 + sway(surround.steps), y], Ink::YELLOW);
    }
    canvas.text(row.help, [card.middle, card.top + height + 30], Align::Centre, Ink::FAINT_PRINT);
    card::controls(canvas, surround, "Stick: Change    Start: Play    B: Back");
}

/// The game and its rules, and then either everyone, or the one who is called and the turns so far.
pub fn turn(canvas: &mut Canvas, surround: &Surround, call: &Call) {
    let (height, [name, rules]) = (146, call.pastime.words());
    let card =
        Card::draw(canvas, [280, height], [canvas.middle(), CARD_Y - height / 2], surround.steps);
    canvas.large(name, [card.middle, card.top], Align::Centre, Ink::HEADING);
    canvas.text(call.title, [card.middle, card.top + 15], Align::Centre, Ink::BLUE_PRINT);
    canvas.phrase(rules, [card.middle, card.top + 30], Ink::PRINT);
    card.rule(canvas, card.top + 37);
    let y = card.top + 68;
    if let Some((seat, job)) = call.called
        && let Some(who) = call.players.get(seat)
    {
        let x = card.left + 90;
        canvas.picture(portrait(who.pilot), [x - 40, y + 4]);
        let end = canvas.text(who.pilot.name(), [x, y - 12], Align::Left, Ink::RED_PRINT);
        canvas.text(job, [end, y - 12], Align::Left, Ink::RED_PRINT);
        for (placing, y) in call.placings.all().iter().zip((y + 4..).step_by(ROW as usize)) {
            let name = call.players.get(placing.seat).map_or("", |it| it.pilot.name());
            let (shape, colour) = badge(placing.seat);
            canvas.icon(shape, [x + 4, y - DROP], colour);
            canvas.text(name, [x + 14, y], Align::Left, Ink::PRINT);
            canvas.text(record(placing.record), [x + 130, y], Align::Right, Ink::PRINT);
        }
    } else {
        let count = i32::try_from(call.players.seats().count()).unwrap_or(0);
        for ((seat, who), place) in call.players.seats().zip(0..) {
            let (x, (shape, colour)) =
                (card.middle + COLUMN * place - COLUMN * (count - 1) / 2, badge(seat));
            canvas.picture(portrait(who.pilot), [x, y]);
            canvas.icon(shape, [x - 20, y + 38 - DROP], colour);
            let ink = if who.is_person() { Ink::PRINT } else { Ink::FAINT_PRINT };
            canvas.text(who.pilot.name(), [x - 12, y + 38], Align::Left, ink);
        }
    }
    card::controls(canvas, surround, "A: Go    B: Menu");
}
