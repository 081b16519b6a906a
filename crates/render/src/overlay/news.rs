//! The game's messages and notices.

use updraft_formats::overlay::{Face, Icon};
use updraft_game::{Message, Tone};

use super::canvas::{Area, Canvas, Point, TOP};
use super::ink::Ink;
use super::motion::{fade, settle};
use super::text::{Align, DROP, LINE};

/// The height that a notice takes up.
pub const NOTICE_HEIGHT: i32 = 20;
/// The clock's share of the top row, and the top of the next row.
const CLOCK_WIDTH: i32 = 76;
pub const UNDER_CLOCK: i32 = TOP + 21;
/// More than the longest briefing breaks into.
const MOST_LINES: usize = 10;

fn opacity(message: &Message) -> u8 {
    fade(message.age_steps().saturating_add(1).min(message.steps_left()))
}

/// A message, broken into lines once.
pub struct Broken<'a> {
    message: &'a Message,
    lines: heapless::Vec<&'a str, MOST_LINES>,
}

impl<'a> Broken<'a> {
    pub fn new(message: &'a Message) -> Self {
        Self { message, lines: message.lines().take(MOST_LINES).collect() }
    }

    /// Whether it is so long that it takes the place of the clock and the rings.
    pub fn is_briefing(&self) -> bool {
        self.lines.len() > 2
    }
}

/// A message over the flight, as high as it fits but not above `highest`. News has its first line
/// as a headline. Gives the area that it covers.
pub fn message(canvas: &mut Canvas, broken: &Broken, highest: i32) -> Area {
    let Broken { message, lines } = broken;
    let (mut headline, mut plain) = match message.tone() {
        Tone::Good => (Some(Ink::HEADING), Ink::YELLOW),
        Tone::Neutral => (None, Ink::WHITE),
        Tone::Warning => (Some(Ink::ALARM), Ink::WHITE),
    };
    let first = lines.first().map_or(&[][..], |line| line.as_bytes());
    let room = canvas.right() - canvas.left() - 8;
    plain = headline.take_if(|_| canvas.measure(Face::Large, first) > room).unwrap_or(plain);
    let first_width = canvas.measure(headline.map_or(Face::Text, |_| Face::Large), first);
    let x = canvas.middle();
    let fits_top_row = x - first_width / 2 > canvas.left() + CLOCK_WIDTH
        && (headline.is_some() || lines.len() == 1);
    let top = highest.max(if fits_top_row || broken.is_briefing() { TOP } else { UNDER_CLOCK });

    let (mut y, mut width) = (top + 13 + settle(6, message.age_steps(), 10), first_width);
    canvas.faded(opacity(message), |canvas| {
        for &line in lines {
            if let Some(ink) = headline.take() {
                canvas.large(line, [x, y + 5], Align::Centre, ink);
                y += LINE + 7;
            } else {
                width = width.max(canvas.phrase(line, [x, y], plain));
                y += LINE;
            }
        }
    });
    Area(x - width / 2..x + width / 2, top..y - LINE + 4)
}

/// The ink for news on a card.
pub fn print(tone: Tone) -> Ink {
    match tone {
        Tone::Good => Ink::GREEN_PRINT,
        Tone::Neutral => Ink::PRINT,
        Tone::Warning => Ink::RED_PRINT,
    }
}

/// A message on a card, centred, from a baseline down.
pub fn prompt(canvas: &mut Canvas, message: &Message, [x, top]: Point) {
    canvas.faded(opacity(message), |canvas| {
        for (line, y) in message.lines().zip((top..).step_by(LINE as usize)) {
            canvas.phrase(line, [x, y], print(message.tone()));
        }
    });
}

/// A notice on a plate that covers whatever is there, downwards from `top`.
pub fn notice(canvas: &mut Canvas, notice: &Message, top: i32) {
    let Some(line) = notice.lines().next() else { return };
    let ink = match notice.tone() {
        Tone::Good => Ink::GREEN,
        Tone::Neutral => Ink::SKY,
        Tone::Warning => Ink::ORANGE,
    };
    let half_width = canvas.measure(Face::Text, line.as_bytes()) / 2 + 15;
    let (x, y) = (canvas.middle(), top + 9);
    canvas.flush();
    canvas.faded(opacity(notice), |canvas| {
        canvas.widened(Icon::Pill, x - half_width..x + half_width, y, Ink::TRACK);
        canvas.icon(Icon::Dot, [x - half_width + 10, y], ink);
        canvas.text(line, [x + 4, y + DROP], Align::Centre, Ink::WHITE);
    });
}
