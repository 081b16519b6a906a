//! The game's messages and notices.

use updraft_formats::overlay::{Face, Icon};
use updraft_game::{Message, Tone};

use super::canvas::{Canvas, Point};
use super::ink::Ink;
use super::motion::{fade, settle};
use super::text::{Align, DROP, LINE};

/// The height that a notice takes up.
pub const NOTICE_HEIGHT: i32 = 20;
/// A wider first line stays in the text face.
const WIDEST_HEADLINE: i32 = 272;

fn opacity(message: &Message) -> u8 {
    fade(message.age_steps().saturating_add(1).min(message.steps_left()))
}

/// A message over the flight, downwards from `top`. News has its first line as a headline.
pub fn message(canvas: &mut Canvas, message: &Message, top: i32) {
    let (headline, plain) = match message.tone() {
        Tone::Good => (Some(Ink::HEADING), Ink::YELLOW),
        Tone::Neutral => (None, Ink::WHITE),
        Tone::Warning => (Some(Ink::ALARM), Ink::WHITE),
    };
    let (x, mut y) = (canvas.middle(), top + 11 + settle(6, message.age_steps(), 10));
    canvas.faded(opacity(message), |canvas| {
        let mut headline = headline;
        for line in message.lines() {
            let fits = |_: &Ink| canvas.measure(Face::Large, line.as_bytes()) <= WIDEST_HEADLINE;
            if let Some(ink) = headline.take().filter(fits) {
                canvas.large(line, [x, y + 5], Align::Centre, ink);
                y += LINE + 7;
            } else {
                canvas.phrase(line, [x, y], plain);
                y += LINE;
            }
        }
    });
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
