//! The score sheet: a postcard with the medal for its stamp.

use updraft_formats::overlay::Icon;
use updraft_game::flight::{Ending, Line, Measure, Medal, Outcome};
use updraft_game::{Content, Game, Tone};
use updraft_math::{round_to_integer, to_integer};

use super::canvas::{Canvas, Point, TOP};
use super::card::Card;
use super::ink::Ink;
use super::motion::{fade, settle};
use super::text::{Align, LINE, Label};
use super::{menus, news};

/// The lines appear this far apart; then the score counts up, and then the medal drops in.
const LINE_STEPS: u32 = 6;
const COUNT_START_STEPS: u32 = 30;
const COUNT_STEPS: u32 = 24;
const MEDAL_STEPS: u32 = COUNT_START_STEPS + COUNT_STEPS;

pub fn draw(canvas: &mut Canvas, game: &Game, content: &Content, outcome: &Outcome) {
    let steps = game.screen_steps();
    let card = Card::draw(canvas, [272, 188], [canvas.middle(), TOP + 12], steps);
    let (sheet_y, total_y) = (card.top + 46, card.top + 118);
    card.rule(canvas, sheet_y - 4);
    card.rule(canvas, total_y - 1);

    let heading = game.screen().heading().unwrap_or_default();
    canvas.large(heading, [card.left, card.top], Align::Left, Ink::HEADING);
    canvas.text(&content.task.title, [card.left, card.top + 18], Align::Left, Ink::PRINT);
    let tone = if matches!(outcome.ending, Ending::Landed(_)) { Tone::Good } else { Tone::Warning };
    let reason_at = [card.left, card.top + 18 + LINE];
    canvas.text(outcome.ending.reason(), reason_at, Align::Left, news::print(tone));

    let lines = outcome.lines.iter().map(|line| (line, measured(line.measure)));
    for (((line, measure), index), y) in lines.zip(0..).zip((sheet_y + 11..).step_by(13)) {
        let opacity = fade(steps.saturating_sub(index * LINE_STEPS));
        canvas.faded(opacity, |canvas| score_line(canvas, &card, line, measure, outcome, y));
    }

    let counted = steps.saturating_sub(COUNT_START_STEPS).min(COUNT_STEPS);
    let score = Label::of((u32::from(outcome.score) * counted / COUNT_STEPS).cast_signed());
    let start = canvas.text("points", [card.right, total_y + 21], Align::Right, Ink::PRINT);
    canvas.large(score, [start - 5, total_y + 21], Align::Right, Ink::HEADING);
    if let Some(menu) = game.menu() {
        menus::rows(canvas, &menu, card.left..card.left + 88, total_y + 13, steps);
    }

    let since = steps.saturating_sub(MEDAL_STEPS);
    canvas.faded(fade(since), |canvas| {
        award(canvas, outcome.medal, [card.right - 24, card.top + 4], since);
        let at = [card.right, total_y + 36];
        let (name, noun) = match outcome.medal {
            Some(medal @ Medal::Perfect) => (medal.name(), " flight!"),
            Some(medal) => (medal.name(), " medal"),
            None => ("No", " medal"),
        };
        let ink = outcome.medal.map_or(Ink::FAINT_PRINT, |_| Ink::RED_PRINT);
        canvas.text(Label::default().text(name).text(noun), at, Align::Right, ink);
    });
}

fn measured(measure: Measure) -> Label {
    let tenths = |number: f32| Label::tenths(round_to_integer(number * 10.0));
    match measure {
        Measure::Count { done, of } => Label::of(done.into()).text(" of ").number(of.into()),
        Measure::Seconds(time_s) => Label::clock(to_integer(time_s)),
        Measure::Metres(length_m) => tenths(length_m).text(" m"),
        Measure::Speed(speed_mps) => tenths(speed_mps).text(" m/s"),
        Measure::None | Measure::Times(_) => Label::default(),
    }
}

fn score_line(
    canvas: &mut Canvas,
    card: &Card,
    line: &Line,
    measure: Label,
    outcome: &Outcome,
    y: i32,
) {
    canvas.text(line.label, [card.left, y], Align::Left, Ink::PRINT);
    // The ending is told once, at the top.
    let why = line.shortfall.filter(|&why| why != outcome.ending.reason());
    let note = why.map_or(measure.as_ref(), str::as_bytes);
    canvas.text(note, [card.left + 64, y], Align::Left, Ink::FAINT_PRINT);
    let ink = match line.shortfall {
        None => Ink::GREEN_PRINT,
        Some(_) if line.points > 0 => Ink::PRINT,
        Some(_) => Ink::RED_PRINT,
    };
    canvas.text(Label::of(line.points.into()), [card.right - 21, y], Align::Right, ink);
    if line.most > 0 {
        let most = Label::default().text("/").number(line.most.into());
        canvas.text(most, [card.right - 20, y], Align::Left, Ink::FAINT_PRINT);
    }
}

/// The medal, or a postmark where it would have been.
fn award(canvas: &mut Canvas, medal: Option<Medal>, [x, y]: Point, steps: u32) {
    let Some(medal) = medal else {
        return canvas.icon(
            Icon::Postmark,
            [x, y + 6],
            Ink { fill: [184, 168, 144], ..Ink::PRINT },
        );
    };
    let (metal, ribbon) = match medal {
        Medal::Bronze => (Ink { fill: [248, 168, 104], outline: [80, 32, 16] }, Ink::GREEN),
        Medal::Silver => (Ink { fill: [248, 252, 255], outline: [48, 64, 104] }, Ink::BLUE),
        Medal::Gold | Medal::Perfect => {
            (Ink { fill: [255, 232, 72], outline: [168, 56, 0] }, Ink::RED)
        }
    };
    let y = y - settle(8, steps, 12);
    canvas.icon(Icon::Ribbon, [x, y + 22], ribbon);
    canvas.icon(Icon::Medal, [x, y], metal);
    if medal == Medal::Perfect {
        for ([across, down], phase) in [[-20, -11], [19, -13], [21, 12]].into_iter().zip(0..) {
            let ink = if steps / 10 % 3 == phase { Ink::WHITE } else { Ink::YELLOW };
            canvas.icon(Icon::Star, [x + across, y + down], Ink { fill: ink.fill, ..metal });
        }
    }
}
