//! Choosing a pilot, and then something to play.

use updraft_canvas::{Align, Area, Canvas, DROP, Ink, Label, SAND, TOP};
use updraft_craft::{Pilot, Spec};
use updraft_flight::Medal;
use updraft_formats::overlay::{Icon, Picture};
use updraft_formats::task::CraftKind;
use updraft_game::screens::{CourseRow, Listing};
use updraft_game::{Discipline, Page, Standing, Surround};

use super::award;
use super::card::{self, Card};
use super::menus::headed_card;
use super::motion::sway;

const COLUMN: i32 = 88;
const CELL: i32 = 52;
const ROW: i32 = 19;
/// How long the lines on handling stay before they move up by one.
const HANDLING_STEPS: u32 = 180;
/// A page with more rows than this says how to get along it faster.
const MANY_ROWS: usize = 2 * Listing::ROWS_SHOWN;

pub fn portrait(pilot: Pilot) -> Picture {
    [Picture::Pip, Picture::Suki, Picture::Marlo, Picture::Juno, Picture::Bruno, Picture::Oda]
        [pilot as usize]
}

pub fn emblem(discipline: Discipline) -> Picture {
    match discipline {
        Discipline::Craft(kind) => Spec::of(kind).emblem,
        Discipline::Cannon => Picture::Cannon,
    }
}

/// A column for each weight.
pub fn pilots(canvas: &mut Canvas, surround: &Surround, chosen: Pilot) {
    let card = headed_card(canvas, surround, [282, 196]);
    let top = card.top + 20;
    for (weight, column) in ["Light", "Medium", "Heavy"].into_iter().zip(-1..) {
        let at = [card.middle + column * COLUMN, top - 4];
        canvas.text(weight, at, Align::Centre, Ink::FAINT_PRINT);
    }
    for (pilot, place) in Pilot::ALL.into_iter().zip(0..) {
        let left = card.middle + (place / 2 - 1) * COLUMN - COLUMN / 2;
        let y = top + place % 2 * CELL + CELL / 2;
        let mut hop = 0;
        if pilot == chosen {
            canvas.fill(Area(left..left + COLUMN, y - CELL / 2..y + CELL / 2), Ink::BLUE.fill);
            hop = sway(surround.steps) - 1;
        }
        canvas.picture(portrait(pilot), [left + 25, y - hop]);
        let ink = if pilot == chosen { Ink::YELLOW } else { Ink::PRINT };
        canvas.text(pilot.name(), [left + 51, y + DROP], Align::Left, ink);
    }
    let y = top + 2 * CELL + 12;
    canvas.text(chosen.character(), [card.middle, y], Align::Centre, Ink::BLUE_PRINT);
    // There is room for two craft, so they take turns.
    let turn = (surround.steps / HANDLING_STEPS) as usize;
    for (place, y) in [(turn, y + 13), (turn + 1, y + 26)] {
        let craft = CraftKind::ALL[place % CraftKind::ALL.len()];
        canvas.text(Spec::of(craft).short_name, [card.left + 4, y], Align::Left, Ink::FAINT_PRINT);
        canvas.text(chosen.handling(craft), [card.left + 48, y], Align::Left, Ink::PRINT);
    }
    card::controls(canvas, surround, "A: Choose    B: Back");
}

/// A page of courses, with the selected one's craft for its stamp.
pub fn courses(canvas: &mut Canvas, surround: &Surround, listing: &Listing) {
    let steps = surround.steps;
    let (count, selected) = listing.count_and_selected();
    let height = ROW * i32::try_from(count.min(Listing::ROWS_SHOWN)).unwrap_or(0);
    let card = Card::draw(canvas, [280, height + 78], [canvas.middle(), TOP + 2], steps);
    let (page, chosen) = (listing.page(), listing.selected_row());
    let (x, top) = (card.left + 100, card.top + 34);
    card.rule(canvas, top - 14);
    card.rule(canvas, top + height - 8);
    let stamp =
        if page == Page::Relays { Picture::Relay } else { emblem(chosen.course.discipline) };
    canvas.picture(stamp, [card.right - 24, card.top]);
    canvas.large(page.name(), [x, card.top], Align::Centre, Ink::HEADING);
    let pages = i32::try_from(listing.pages().count()).unwrap_or(0);
    if pages > 1 {
        canvas.icon(Icon::Previous, [card.left + 2 - sway(steps), card.top - 6], Ink::YELLOW);
        canvas.icon(Icon::Next, [2 * x - card.left - 2 + sway(steps), card.top - 6], Ink::YELLOW);
        for (other, place) in listing.pages().zip(0..) {
            let ink = if other == page { Ink::RED } else { Ink { fill: SAND, outline: SAND } };
            canvas.icon(Icon::Dot, [x + 6 * (2 * place + 1 - pages), card.top + 10], ink);
        }
    }

    for ((row, is_selected), y) in listing.rows_shown().zip((top..).step_by(ROW as usize)) {
        course(canvas, &card, row, y, is_selected);
    }

    let at = [card.middle, top + height + 8];
    let position = |index: usize| i32::try_from(index).unwrap_or(0);
    let note = match chosen.standing {
        Standing::Locked => "Win this craft's earlier medals first",
        Standing::Found { .. } => "Find the hidden stars, in any craft",
        _ if chosen.course.is_duel => "Against friends, or the computer",
        _ if chosen.standing.medal() == Some(Medal::Perfect) => "It cannot be done better",
        _ if chosen.standing.medal() == Some(Medal::Gold) => "100 points win a badge of their own",
        _ if chosen.standing.medal().is_some() => "Silver is 80 points, and gold 90",
        _ => "70 points win a medal",
    };
    let silvers = listing.silvers_lacking();
    if chosen.standing == Standing::Locked && silvers > 0 {
        let more = if silvers == 1 { " more silver medal" } else { " more silver medals" };
        let end = canvas.text("Needs ", [at[0] - 76, at[1]], Align::Left, Ink::RED_PRINT);
        let end =
            canvas.text(Label::of(position(silvers)), [end, at[1]], Align::Left, Ink::RED_PRINT);
        canvas.text(more, [end, at[1]], Align::Left, Ink::RED_PRINT);
    } else if count > Listing::ROWS_SHOWN && chosen.standing != Standing::Locked {
        let place = Label::of(position(selected + 1)).text(" of ").number(position(count));
        canvas.text(place, at, Align::Centre, Ink::FAINT_PRINT);
    } else {
        let ink =
            if chosen.standing == Standing::Locked { Ink::RED_PRINT } else { Ink::FAINT_PRINT };
        canvas.text(note, at, Align::Centre, ink);
    }
    let controls = match count > MANY_ROWS {
        true => "A: Choose    B: Back    Hold Z: Faster",
        false => "A: Choose    B: Back",
    };
    card::controls(canvas, surround, controls);
}

fn course(canvas: &mut Canvas, card: &Card, row: CourseRow, y: i32, is_selected: bool) {
    let (ink, faint) = match row.standing {
        Standing::Locked if is_selected => (Ink::GREY, Ink::GREY),
        _ if is_selected => (Ink::WHITE, Ink::YELLOW),
        Standing::Locked => (Ink::FAINT_PRINT, Ink::FAINT_PRINT),
        _ => (Ink::PRINT, Ink::FAINT_PRINT),
    };
    if is_selected {
        canvas.widened(Icon::Pill, card.left - 4..card.right + 4, y, Ink::BLUE);
    }
    let (kind, indent) = match row.course.discipline {
        Discipline::Craft(kind) if row.course.page != Page::Relays => {
            (Spec::of(kind).short_name, 48)
        }
        Discipline::Cannon if row.course.page == Page::Adventures => ("Gun", 48),
        Discipline::Craft(_) | Discipline::Cannon => ("", 4),
    };
    canvas.text(kind, [card.left + 3, y + DROP], Align::Left, faint);
    canvas.text(&row.course.title, [card.left + indent, y + DROP], Align::Left, ink);
    let best = match row.standing {
        Standing::Locked => return canvas.icon(Icon::Lock, [card.right - 8, y], Ink::GREY),
        Standing::Open => return,
        Standing::Scored(score) => Label::of(score.into()),
        Standing::Found { count, of } => Label::of(count.into()).text("/").number(of.into()),
    };
    canvas.text(best, [card.right - 18, y + DROP], Align::Right, ink);
    if let Some(medal) = row.standing.medal() {
        award::small(canvas, medal, [card.right - 8, y]);
    }
}
