//! Words for the player.

use core::fmt::{self, Write};

use heapless::String;

/// The most characters in a line of any message, notice or help text.
pub const LINE_CHARACTERS: usize = 38;
/// A line or two of news cannot be dismissed until it has been up for this long.
pub const READING_STEPS: u32 = 45;
/// Enough for the longest briefing and a hint.
const MOST_BYTES: usize = 208;

/// What kind of news a message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Something went well.
    Good,
    /// A hint or a fact.
    Neutral,
    /// Something went wrong, or is about to.
    Warning,
}

/// A few lines of printable ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    text: String<MOST_BYTES>,
    tone: Tone,
    age_steps: u32,
    life_steps: u32,
}

impl Message {
    /// A message that stays until it is replaced. `\n` starts a line.
    pub fn new(tone: Tone, words: impl fmt::Display) -> Self {
        let mut text = String::new();
        let fitted = write!(text, "{words}");
        debug_assert!(fitted.is_ok(), "a message is too long: {text}");
        Self { text, tone, age_steps: 0, life_steps: u32::MAX }
    }

    /// The same, shown for this many steps.
    pub fn lasting(self, life_steps: u32) -> Self {
        Self { life_steps, ..self }
    }

    /// Changes the words without starting its time again, so that it does not fade in afresh.
    pub fn reword(&mut self, words: impl fmt::Display) {
        self.text = Self::new(self.tone, words).text;
    }

    /// Adds words on a line of their own.
    pub fn add_line(&mut self, words: impl fmt::Display) {
        let fitted = write!(self.text, "\n{words}");
        debug_assert!(fitted.is_ok(), "a message is too long: {}", self.text);
    }

    /// Lets one step pass, and drops the message if that was its last.
    pub fn age(message: &mut Option<Self>) {
        message.take_if(|message| {
            message.age_steps += 1;
            message.age_steps >= message.life_steps
        });
    }

    /// The text, broken between words into lines of at most [`LINE_CHARACTERS`].
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.lines().flat_map(|mut rest| {
            core::iter::from_fn(move || {
                let end = match rest.get(..=LINE_CHARACTERS) {
                    Some(window) => window.rfind(' ').unwrap_or(LINE_CHARACTERS),
                    None => rest.len(),
                };
                let (line, after) = rest.split_at_checked(end).filter(|_| !rest.is_empty())?;
                rest = after.trim_ascii_start();
                Some(line)
            })
        })
    }

    /// What kind of news it is.
    pub fn tone(&self) -> Tone {
        self.tone
    }

    /// How many steps it has been showing.
    pub fn age_steps(&self) -> u32 {
        self.age_steps
    }

    /// How many more steps it will show, unless it is replaced: for fading it out.
    pub fn steps_left(&self) -> u32 {
        self.life_steps - self.age_steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_inside_only_a_giant_one() {
        let text = "This first line is exactly 38 letters. Then more\n\
                    Aaaaaaaaaabbbbbbbbbbccccccccccddddddddee";
        let expected = [
            "This first line is exactly 38 letters.",
            "Then more",
            "Aaaaaaaaaabbbbbbbbbbccccccccccdddddddd",
            "ee",
        ];
        assert!(Message::new(Tone::Neutral, text).lines().eq(expected));
    }

    #[test]
    fn a_message_goes_when_its_time_is_up() {
        let mut message = Some(Message::new(Tone::Good, "Hello").lasting(2));
        Message::age(&mut message);
        assert_eq!(message.as_ref().map(Message::steps_left), Some(1));
        Message::age(&mut message);
        assert_eq!(message, None);
    }
}
