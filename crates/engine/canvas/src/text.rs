//! Lines of text, with buttons shown as buttons, and numbers without `core::fmt`.

use crate::art::{Button, Face};
use crate::canvas::{Canvas, Point};
use crate::ink::Ink;

/// From one baseline of the text face to the next.
pub const LINE: i32 = 14;
/// From the middle of a capital of the text face down to its baseline.
pub const DROP: i32 = 4;
/// The longest phrase that is sure to be written whole.
pub const MOST_PHRASE_CHARACTERS: usize = 38;
const BUTTON_ADVANCE: i32 = 14;
/// A line could be all buttons, each with a space.
const MOST_PIECES: usize = MOST_PHRASE_CHARACTERS / 2 + 1;

/// Which part of a line goes at its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

/// A few characters, built up from the left. What does not fit is dropped.
#[derive(Default)]
pub struct Label(heapless::Vec<u8, 15>);

impl Label {
    /// A whole number.
    pub fn of(number: i32) -> Self {
        Self::default().number(number)
    }

    /// Adds words.
    #[inline(never)]
    pub fn text(mut self, text: &str) -> Self {
        text.bytes().for_each(|byte| self.push(byte));
        self
    }

    /// Adds a whole number.
    #[inline(never)]
    pub fn number(mut self, number: i32) -> Self {
        if number < 0 {
            self.push(b'-');
        }
        let (first, mut rest) = (self.0.len(), number.unsigned_abs());
        while rest > 0 || self.0.len() == first && !self.0.is_full() {
            self.push(b'0' + (rest % 10).to_le_bytes()[0]);
            rest /= 10;
        }
        self.0[first..].reverse();
        self
    }

    /// A count of tenths as a decimal.
    pub fn tenths(tenths: i32) -> Self {
        Self::of(tenths / 10).text(".").number(tenths % 10)
    }

    /// Seconds as minutes and seconds.
    pub fn clock(seconds: i32) -> Self {
        Self::of(seconds / 60).text(":").number(seconds % 60 / 10).number(seconds % 10)
    }

    fn push(&mut self, byte: u8) {
        self.0.push(byte).ok();
    }
}

impl AsRef<[u8]> for Label {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Canvas<'_, '_> {
    /// How far a line moves the pen.
    #[inline(never)]
    pub fn measure(&self, face: Face, text: &[u8]) -> i32 {
        text.iter().map(|&byte| i32::from(self.art().glyph(face, byte).advance)).sum()
    }

    /// Writes in the text face on a baseline, and gives the x of the line's other end.
    pub fn text(&mut self, text: impl AsRef<[u8]>, at: Point, align: Align, ink: Ink) -> i32 {
        self.aligned(Face::Text, text.as_ref(), at, align, ink)
    }

    /// The same in the large face.
    pub fn large(&mut self, text: impl AsRef<[u8]>, at: Point, align: Align, ink: Ink) -> i32 {
        self.aligned(Face::Large, text.as_ref(), at, align, ink)
    }

    #[inline(never)]
    fn aligned(&mut self, face: Face, text: &[u8], [x, y]: Point, align: Align, ink: Ink) -> i32 {
        let width = if align == Align::Left { 0 } else { self.measure(face, text) };
        let start = x - if align == Align::Centre { width / 2 } else { width };
        let end = self.write(face, text, [start, y], ink);
        if align == Align::Right { start } else { end }
    }

    /// Writes a centred line in which the names of buttons become pictures. Gives its width.
    pub fn phrase(&mut self, text: &str, [x, y]: Point, ink: Ink) -> i32 {
        let (mut found, mut width) = (heapless::Vec::<_, MOST_PIECES>::new(), 0);
        for (words, button) in pieces(text).take(MOST_PIECES) {
            width += self.measure(Face::Text, words) + button.map_or(0, |_| BUTTON_ADVANCE);
            found.push((words, button)).ok();
        }
        let mut pen = x - width / 2;
        for &(words, button) in &found {
            pen = self.write(Face::Text, words, [pen, y], ink);
            if let Some(button) = button {
                self.picture(self.art().button(button), [pen + BUTTON_ADVANCE / 2, y - DROP]);
                pen += BUTTON_ADVANCE;
            }
        }
        width
    }
}

/// Runs of words, each with the button that follows it.
fn pieces(text: &str) -> impl Iterator<Item = (&[u8], Option<Button>)> {
    let mut rest = text.as_bytes();
    core::iter::from_fn(move || {
        let starts_word =
            |&at: &usize| rest[at].is_ascii_uppercase() && (at == 0 || rest[at - 1] == b' ');
        let found =
            (0..rest.len()).filter(starts_word).find_map(|at| Some((at, button(&rest[at..])?)));
        let (piece, after) = match found {
            Some((at, (button, after))) => ((&rest[..at], Some(button)), after),
            None if rest.is_empty() => return None,
            None => ((rest, None), &[][..]),
        };
        rest = after;
        Some(piece)
    })
}

/// The button that a text starts by naming, and what follows the name and any colon.
fn button(text: &[u8]) -> Option<(Button, &[u8])> {
    let (button, after) = match text {
        [b'A', after @ ..] => (Button::A, after),
        [b'B', after @ ..] => (Button::B, after),
        [b'Z', after @ ..] => (Button::Z, after),
        [b'S', b't', b'a', b'r', b't', b':', after @ ..] => {
            return Some((Button::Start, after));
        }
        [b'S', b't', b'i', b'c', b'k', b':', after @ ..] => return Some((Button::Stick, after)),
        _ => return None,
    };
    match after {
        [b':', after @ ..] => Some((button, after)),
        [] | [b',' | b'.' | b'!', ..] => Some((button, after)),
        [b' ', b't', b'o', b' ', ..] | [b' ', b'f', b'o', b'r', b' ', ..] => Some((button, after)),
        // Before any other word, "A" is the article.
        [b' ', ..] if button != Button::A => Some((button, after)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(Label::of(0).text("/").number(-305).as_ref(), b"0/-305");
        assert_eq!(Label::tenths(127).as_ref(), b"12.7");
        assert_eq!(Label::clock(605).as_ref(), b"10:05");
        assert_eq!(Label::of(i32::MIN).number(i32::MAX).number(0).as_ref().len(), 15);
    }

    #[test]
    fn only_the_names_of_buttons_become_buttons() {
        let buttons = |text| pieces(text).filter_map(|(_, button)| button);
        assert!(buttons("A for more, B for less").eq([Button::A, Button::B]));
        assert!(buttons("Start: back, or press A").eq([Button::Start, Button::A]));
        assert_eq!(buttons("A tour. Start at Bay Z-2. Airborne!").count(), 0);
    }
}
