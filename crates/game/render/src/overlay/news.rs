//! The game's messages and notices.

use updraft_canvas::{Align, Area, Canvas, DROP, Face, Ink, LINE, Point, TOP};
use updraft_formats::overlay::Icon;
use updraft_wording::{Message, Tone};

use super::motion::fade;

/// The height that a notice takes up.
pub const NOTICE_HEIGHT: i32 = 20;
/// The top of the row below the clock.
pub const UNDER_CLOCK: i32 = TOP + 21;
const SAVING: &str = "Saving";
/// The room that that takes, with a space.
pub const SAVING_WIDTH: i32 = 44;
/// More than the longest briefing breaks into.
const MOST_LINES: usize = 10;

fn opacity(message: &Message) -> u8 {
    fade(message.age_steps().saturating_add(1).min(message.steps_left()))
}

/// A message for showing over play, broken into lines and measured. News has its first line as a
/// headline.
pub struct Block<'a> {
    message: &'a Message,
    lines: heapless::Vec<&'a str, MOST_LINES>,
    headline: Option<Ink>,
    plain: Ink,
    first_width: i32,
    width: i32,
    pub height: i32,
}

impl<'a> Block<'a> {
    pub fn new(canvas: &Canvas, message: &'a Message) -> Self {
        /// What the pictures of two buttons add to the letters that they stand for.
        const BUTTONS_WIDTH: i32 = 12;
        let lines: heapless::Vec<_, MOST_LINES> = message.lines().take(MOST_LINES).collect();
        let (mut headline, mut plain) = match message.tone() {
            Tone::Good => (Some(Ink::HEADING), Ink::YELLOW),
            Tone::Neutral => (None, Ink::WHITE),
            Tone::Warning => (Some(Ink::ALARM), Ink::WHITE),
        };
        let (first, rest) = lines.split_first().map_or(("", &[][..]), |(it, rest)| (*it, rest));
        let text_width = |line: &str| canvas.measure(Face::Text, line.as_bytes()) + BUTTONS_WIDTH;
        let large_width = headline.map_or(0, |_| canvas.measure(Face::Large, first.as_bytes()));
        let room = canvas.right() - canvas.left() - 8;
        plain = headline.take_if(|_| large_width > room).unwrap_or(plain);
        let first_width = if headline.is_some() { large_width } else { text_width(first) };
        let width = rest.iter().fold(first_width, |width, line| width.max(text_width(line)));
        let height = lines.iter().fold(headline.map_or(3, |_| 10), |height, _| height + LINE);
        Self { message, lines, headline, plain, first_width, width, height }
    }

    /// Whether it is so long that its usual place is the top row.
    pub fn is_long(&self) -> bool {
        self.lines.len() > 2
    }

    /// What it covers, downwards from `top`.
    pub fn area(&self, canvas: &Canvas, top: i32) -> Area {
        Area(
            canvas.middle() - self.width / 2..canvas.middle() + self.width / 2,
            top..top + self.height,
        )
    }

    /// The width of what it has in the clock's row, downwards from `top`.
    pub fn top_row_width(&self, top: i32) -> i32 {
        match top {
            UNDER_CLOCK.. => 0,
            _ if self.headline.is_some() => self.first_width,
            _ => self.width,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, top: i32) {
        let (x, mut y, mut headline) = (canvas.middle(), top + 13, self.headline);
        canvas.faded(opacity(self.message), |canvas| {
            for &line in &self.lines {
                if let Some(ink) = headline.take() {
                    canvas.large(line, [x, y + 5], Align::Centre, ink);
                    y += LINE + 7;
                } else {
                    canvas.phrase(line, [x, y], self.plain);
                    y += LINE;
                }
            }
        });
    }
}

/// "Saving", for while the console must not be switched off.
pub fn saving(canvas: &mut Canvas, at: Point, align: Align) {
    canvas.text(SAVING, at, align, Ink::SKY);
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
    canvas.flush();
    canvas.faded(opacity(notice), |canvas| plate(canvas, line, [canvas.middle(), top], ink));
}

/// "Saving" on a plate like a notice's, for where it has no place of its own.
pub fn saving_plate(canvas: &mut Canvas, top: i32) {
    canvas.flush();
    plate(canvas, SAVING, [canvas.middle(), top], Ink::SKY);
}

fn plate(canvas: &mut Canvas, line: &str, [x, top]: Point, ink: Ink) {
    let (half_width, y) = (canvas.measure(Face::Text, line.as_bytes()) / 2 + 15, top + 9);
    canvas.widened(Icon::Pill, x - half_width..x + half_width, y, Ink::TRACK);
    canvas.icon(Icon::Dot, [x - half_width + 10, y], ink);
    canvas.text(line, [x + 4, y + DROP], Align::Centre, Ink::WHITE);
}

const _: () = assert!(updraft_wording::LINE_CHARACTERS <= updraft_canvas::MOST_PHRASE_CHARACTERS);
