//! The score sheet: a postcard with the medal for its stamp.

use updraft_cannon::Standing;
use updraft_canvas::{Align, Canvas, DROP, Face, Ink, Label, TOP};
use updraft_flight::{Ending, Line, Measure, Medal};
use updraft_formats::overlay::{Icon, Picture};
use updraft_game::screens::tally::{COUNT_START_STEPS, LINE_STEPS, MEDAL_STEPS};
use updraft_game::screens::{Menu, ScoreSheet};
use updraft_game::{Surround, Verdict};
use updraft_math::{round_to_integer, to_integer};
use updraft_wording::{Tone, Units};

use super::cannon::badge;
use super::card::{self, Card};
use super::menus::CARD_Y;
use super::motion::fade;
use super::{award, gauge, news};

const ROW: i32 = 13;
/// A sheet with more rows than this has them closer together, and less room under the last.
const ROOMY_ROWS: usize = 5;
const TIGHT_ROW: i32 = 11;
const HEADING_ROWS: i32 = 19;
const NARROW_WIDTH: i32 = 208;
/// The instructor's card ends here, above the row that says when the game is saving.
const LOWER_EDGE: i32 = 211;
/// From the margin to what a line was scored on.
const NOTE_X: i32 = 63;

/// A flight's outcome or a cannon game's.
struct Printout<'a> {
    reason: &'a str,
    tone: Tone,
    lines: &'a [Line],
    standings: &'a [Standing],
    /// Whether to say that the tank ran dry, which the reason does not.
    ran_dry: bool,
    score: Option<u8>,
    medal: Option<Medal>,
}

impl<'a> Printout<'a> {
    fn of(results: &ScoreSheet<'a>) -> Option<Self> {
        if let Some(cannon) = results.cannon {
            let it = cannon.outcome()?;
            return Some(Self {
                reason: it.headline,
                tone: if it.medal.is_some() { Tone::Good } else { Tone::Neutral },
                lines: &it.lines,
                standings: &it.standings,
                ran_dry: false,
                score: it.score,
                medal: it.medal,
            });
        }
        let it = results.flight.outcome()?;
        Some(Self {
            reason: it.ending.reason(),
            tone: if it.ending.is_success() { Tone::Good } else { Tone::Warning },
            lines: &it.lines,
            standings: &[],
            ran_dry: it.ran_dry && it.ending != Ending::OutOfFuel,
            score: (!it.lines.is_empty()).then_some(it.score),
            medal: it.medal,
        })
    }
}

pub fn draw(canvas: &mut Canvas, surround: &Surround, results: &ScoreSheet) {
    let Some(sheet) = Printout::of(results) else { return };
    let steps = surround.steps;
    let rows = sheet.lines.len() + sheet.standings.len() + usize::from(sheet.ran_dry);
    // A flight's sheet keeps to the right, clear of the pilot. It has no heading, which leaves room
    // for the instructor's card under it.
    let is_flown = results.cannon.is_none();
    let (pitch, trim) = if rows > ROOMY_ROWS { (TIGHT_ROW, 2) } else { (ROW, 0) };
    let rows = pitch * i32::try_from(rows).unwrap_or(0) - trim;
    let total = if sheet.score.is_some() { 32 } else { 0 };
    let height = 58 + rows + 6 + total + if is_flown { 6 - HEADING_ROWS } else { 28 };
    let (width, x, top) = match is_flown {
        true => (NARROW_WIDTH, canvas.middle() + 140 - NARROW_WIDTH / 2, TOP),
        false => (280, canvas.middle(), (CARD_Y - height / 2).max(TOP)),
    };
    let card = Card::draw(canvas, [width, height], [x, top], steps);
    let title_y = card.top + if is_flown { 15 - HEADING_ROWS } else { 15 };
    let (sheet_y, total_y) = (title_y + 18, title_y + 24 + rows);
    card.rule(canvas, sheet_y);
    if rows > 0 {
        card.rule(canvas, total_y);
    }

    if !is_flown {
        canvas.large(surround.heading, [card.left, card.top], Align::Left, Ink::HEADING);
    }
    if results.is_assisted {
        canvas.text("Assisted", [card.right, title_y], Align::Right, Ink::BLUE_PRINT);
    }
    canvas.text(results.title, [card.left, title_y], Align::Left, Ink::PRINT);
    canvas.text(sheet.reason, [card.left, title_y + 13], Align::Left, news::print(sheet.tone));

    let mut places = (0..).map(|row: u16| {
        (
            fade(steps.saturating_sub(u32::from(row) * LINE_STEPS)),
            sheet_y + 1 + pitch + pitch * i32::from(row),
        )
    });
    if let Some((_, y)) = sheet.ran_dry.then(|| places.next()).flatten() {
        canvas.text("Fuel", [card.left, y], Align::Left, Ink::PRINT);
        canvas.text("It ran dry", [card.left + NOTE_X, y], Align::Left, Ink::RED_PRINT);
    }
    for (line, (opacity, y)) in sheet.lines.iter().zip(&mut places) {
        let note = measure(line.measure, results.units);
        // The ending is told once, at the top, and a count that falls short speaks for itself.
        let is_short = matches!(line.measure, Measure::Count { done, of } if done < of);
        let why = line.shortfall.filter(|&why| why != sheet.reason && !is_short && !is_flown);
        let note = why.map_or(note.as_ref(), str::as_bytes);
        canvas.faded(opacity, |canvas| score_line(canvas, &card, line, note, y));
    }
    for (standing, (opacity, y)) in sheet.standings.iter().zip(&mut places) {
        canvas.faded(opacity, |canvas| standing_line(canvas, &card, standing, y));
    }
    if let Some(score) = sheet.score {
        sum(canvas, &card, results.verdict, score, sheet.medal, total_y, steps);
    }
    let since = steps.saturating_sub(MEDAL_STEPS);
    canvas.faded(fade(since), |canvas| {
        let x = if is_flown { card.left - 50 } else { card.right - 24 };
        if !is_flown || sheet.medal.is_some() {
            award::large(canvas, sheet.medal, [x, card.top + if is_flown { 3 } else { 0 }], since);
        }
    });
    // They are faint until a press would be taken.
    let opacity = if surround.is_listening { u8::MAX } else { 72 };
    let (card, y) = match is_flown {
        true => instructor(canvas, surround, results.advice, top + height),
        false => (card, total_y + total + 12),
    };
    canvas.faded(opacity, |canvas| choices(canvas, &card, &results.menu, y));
}

/// The instructor's card, with her advice, which a long sheet pushes out below it. Gives the row for the menu.
fn instructor(
    canvas: &mut Canvas,
    surround: &Surround,
    advice: &str,
    sheet_end: i32,
) -> (Card, i32) {
    let has_advice = sheet_end <= LOWER_EDGE - 44;
    let height = if has_advice { 43 } else { 28 };
    let top = (LOWER_EDGE - height).max(sheet_end - 4);
    let card = Card::draw(canvas, [280, height], [canvas.middle(), top], surround.steps);
    if has_advice {
        canvas.text(advice, [card.middle, card.top - 8], Align::Centre, Ink::BLUE_PRINT);
        canvas.picture(Picture::Wren, [card.left + 2, card.top - 39]);
    } else {
        card::controls(canvas, surround, advice);
    }
    let y = card.top - 25 + height - 14;
    (card, y)
}

fn measure(measure: Measure, units: Units) -> Label {
    let figure = |(number, symbol): (f32, &str)| match round_to_integer(number * 10.0) {
        tenths @ ..1000 => Label::tenths(tenths).text(" ").text(symbol),
        tenths => Label::of(tenths / 10).text(" ").text(symbol),
    };
    match measure {
        Measure::None | Measure::Times(0) => Label::default(),
        Measure::Count { done, of } => Label::of(done.into()).text(" of ").number(of.into()),
        Measure::Seconds(time_s) => Label::clock(to_integer(time_s)),
        Measure::Metres(metres) => figure(units.length(metres)),
        Measure::Speed(speed_mps) => figure(units.rate(speed_mps)),
        Measure::Times(times) => Label::of(times.into()).text(" x"),
    }
}

fn score_line(canvas: &mut Canvas, card: &Card, line: &Line, note: &[u8], y: i32) {
    let end = canvas.text(line.label, [card.left, y], Align::Left, Ink::PRINT);
    canvas.text(note, [(card.left + NOTE_X).max(end + 6), y], Align::Left, Ink::FAINT_PRINT);
    let ink = match line.shortfall {
        None => Ink::GREEN_PRINT,
        Some(_) if line.points > 0 => Ink::PRINT,
        Some(_) => Ink::RED_PRINT,
    };
    // With their unit, points cannot be taken for a count of rings.
    let unit = canvas.text("pts", [card.right + 2, y], Align::Right, Ink::FAINT_PRINT);
    let slash = unit
        - match line.most {
            ..=0 => 2,
            100.. => 30,
            _ => 23,
        };
    canvas.text(Label::of(line.points.into()), [slash - 1, y], Align::Right, ink);
    if line.most > 0 {
        let most = Label::default().text("/").number(line.most.into());
        canvas.text(most, [slash, y], Align::Left, Ink::FAINT_PRINT);
    }
}

fn standing_line(canvas: &mut Canvas, card: &Card, standing: &Standing, y: i32) {
    let (badge, colour) = badge(standing.gun);
    canvas.icon(badge, [card.left + 4, y - DROP], colour);
    canvas.text(standing.pilot.name(), [card.left + 14, y], Align::Left, Ink::PRINT);
    let hits = Label::of(standing.hits.into()).text(" of ").number(standing.shots.into());
    canvas.text(hits.text(" hit"), [card.left + 100, y], Align::Left, Ink::FAINT_PRINT);
    let health = f32::from(standing.health) / 100.0;
    gauge::bar(canvas, card.right - 64..card.right, y - DROP, health, colour);
}

/// The score counts up, and then says what it has won.
fn sum(
    canvas: &mut Canvas,
    card: &Card,
    verdict: Verdict,
    score: u8,
    medal: Option<Medal>,
    top: i32,
    steps: u32,
) {
    let counting = MEDAL_STEPS - COUNT_START_STEPS;
    let counted =
        u32::from(score) * steps.saturating_sub(COUNT_START_STEPS).min(counting) / counting;
    let start = canvas.text("points", [card.right, top + 23], Align::Right, Ink::PRINT);
    canvas.large(
        Label::of(counted.cast_signed()),
        [start - 5, top + 23],
        Align::Right,
        Ink::HEADING,
    );

    canvas.faded(fade(steps.saturating_sub(MEDAL_STEPS)), |canvas| {
        let (name, noun) = match medal {
            Some(medal @ Medal::Perfect) => (medal.name(), " score!"),
            Some(medal) => (medal.name(), " medal"),
            None => ("No", " medal"),
        };
        let ink = medal.map_or(Ink::FAINT_PRINT, |_| Ink::GREEN_PRINT);
        canvas.text(
            Label::default().text(name).text(noun),
            [card.left, top + 14],
            Align::Left,
            ink,
        );
        let best = Label::default().text("Best: ").number(verdict.earlier_best.unwrap_or(0).into());
        let (news, ink): (&[u8], _) = match verdict.earlier_best {
            _ if verdict.earns_licence => (b"Licence earned!", Ink::GREEN_PRINT),
            _ if verdict.opens_class => (b"A new class!", Ink::GREEN_PRINT),
            _ if verdict.opens_course => (b"A new course!", Ink::GREEN_PRINT),
            Some(earlier) if score > earlier => (b"A new best!", Ink::GREEN_PRINT),
            Some(_) => (best.as_ref(), Ink::FAINT_PRINT),
            None => (b"", ink),
        };
        canvas.text(news, [card.left, top + 27], Align::Left, ink);
    });
}

/// The menu, in a row.
pub fn choices(canvas: &mut Canvas, card: &Card, menu: &Menu, y: i32) {
    let count = i32::try_from(menu.rows().len()).unwrap_or(1);
    let pitch = ((card.right - card.left + 8) / count).min(72);
    for (row, place) in menu.rows().zip(0..) {
        let x = card.middle + pitch * (2 * place + 1 - count) / 2;
        let is_selected = usize::try_from(place) == Ok(menu.selected());
        if is_selected {
            let half = canvas.measure(Face::Text, row.label.as_bytes()) / 2 + 7;
            canvas.widened(Icon::Pill, x - half..x + half, y, Ink::BLUE);
        }
        let ink = if is_selected { Ink::WHITE } else { Ink::PRINT };
        canvas.text(row.label, [x, y + DROP], Align::Centre, ink);
    }
}
