//! A line of notes, as docs/inside/sound.md describes it.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Deserializer, de::Error};

/// The baked notes' unit of time is this fraction of a step.
pub const TICKS_PER_STEP: u32 = 4;
const MOST_STEPS: u32 = u8::MAX as u32 / TICKS_PER_STEP;
/// The key at which a wave with no root plays as written.
const MIDDLE_C: u8 = 60;
/// The levels of a soft, a plain and an accented note.
const STRESSES: [f32; 3] = [0.45, 0.8, 1.0];

/// A note's name, such as `c4`, `f#5` or `bb2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u8);

impl Key {
    fn parse(name: &str) -> Result<Self, String> {
        let read = || {
            let letter = "c d ef g a b".find(name.chars().next()?)?;
            let (semitone, octave) = match name.as_bytes()[1..] {
                [octave] => (1, octave),
                [b'#', octave] => (2, octave),
                [b'b', octave] => (0, octave),
                _ => return None,
            };
            let octave = char::from(octave).to_digit(9)? as usize;
            u8::try_from(12 * (octave + 1) + letter + semitone - 1).ok()
        };
        read().map(Self).ok_or_else(|| format!("`{name}` is not a note such as c4, f#5 or bb2"))
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

/// A note as written.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub start_steps: u32,
    pub length_ticks: u32,
    pub key: u8,
    pub level: f32,
    /// Its word's place in the text.
    pub span: Range<usize>,
}

/// What one part plays.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub notes: Vec<Written>,
    pub steps: u32,
}

/// What is wrong, and where in the text.
pub type Mistake = (Range<usize>, String);

/// What a tune's lines share. An effect has neither.
#[derive(Default)]
pub struct Context {
    /// How long each bar must be.
    pub bar_steps: Option<u32>,
    pub chords: BTreeMap<String, Vec<Key>>,
}

struct Reader<'a> {
    line: Line,
    context: &'a Context,
    /// Where the last bar line was.
    bar_start: u32,
    /// Carried from word to word.
    length_steps: u32,
    level: f32,
    /// The first of the notes that a tie lengthens.
    tied: usize,
}

impl Line {
    pub fn parse(text: &str, context: &Context) -> Result<Self, Mistake> {
        let line = Self::default();
        let mut reader =
            Reader { line, context, bar_start: 0, length_steps: 1, level: 1.0, tied: 0 };
        let mut span = 0..0;
        for word in text.split_whitespace() {
            let start = span.end + text[span.end..].find(word).unwrap_or(0);
            span = start..start + word.len();
            reader.word(word, &span).map_err(|why| (span.clone(), why))?;
        }
        if reader.line.steps != reader.bar_start {
            reader.end_bar().map_err(|why| (span, why))?;
        }
        Ok(reader.line)
    }
}

impl Reader<'_> {
    fn word(&mut self, word: &str, span: &Range<usize>) -> Result<(), String> {
        if word == "|" {
            self.end_bar()
        } else if word == "%" {
            self.repeat_bar()
        } else if let Some(percent) = word.strip_prefix('@') {
            let percent = percent.parse::<u8>().ok().filter(|percent| (1..=100).contains(percent));
            self.level = f32::from(percent.ok_or("a level is from @1 to @100")?) / 100.0;
            Ok(())
        } else if word.chars().all(|it| "oxX.".contains(it)) {
            for stroke in word.chars() {
                if let Some(stress) = "oxX".find(stroke) {
                    self.add(MIDDLE_C, u8::MAX.into(), stress, span);
                }
                self.line.steps += 1;
            }
            self.tied = self.line.notes.len();
            Ok(())
        } else {
            self.notes(word, span)
        }
    }

    /// A note, a chord, a rest or a tie, with its length and marks.
    fn notes(&mut self, word: &str, span: &Range<usize>) -> Result<(), String> {
        let body = word.trim_end_matches(['!', '?', '\'']);
        let is_marked = |mark| word[body.len()..].contains(mark);
        let (names, length) = body.split_once(':').map_or((body, None), |it| (it.0, Some(it.1)));
        if let Some(length) = length {
            let steps = length.parse().ok().filter(|steps| (1..=MOST_STEPS).contains(steps));
            self.length_steps = steps.ok_or(format!("a length is from 1 to {MOST_STEPS} steps"))?;
        }
        let ticks = self.length_steps * TICKS_PER_STEP;
        if names == "-" {
            let tied = &mut self.line.notes[self.tied..];
            tied.iter_mut().for_each(|note| note.length_ticks += ticks);
            match tied.first() {
                None => return Err("a tie must follow a note".into()),
                Some(note) if note.length_ticks > u8::MAX.into() => {
                    return Err(format!("a note lasts {MOST_STEPS} steps at most"));
                }
                Some(_) => {}
            }
        } else {
            self.tied = self.line.notes.len();
            // A tick is left for breath, and a staccato note leaves half.
            let ticks = if is_marked('\'') { ticks / 2 } else { ticks - 1 };
            let stress = 1 + usize::from(is_marked('!')) - usize::from(is_marked('?'));
            let keys = match self.context.chords.get(names) {
                Some(keys) => keys.clone(),
                None if names == "r" => Vec::new(),
                None => names.split('+').map(Key::parse).collect::<Result<_, _>>()?,
            };
            for Key(key) in keys {
                self.add(key, ticks, stress, span);
            }
        }
        self.line.steps += self.length_steps;
        Ok(())
    }

    fn add(&mut self, key: u8, length_ticks: u32, stress: usize, span: &Range<usize>) {
        let (start_steps, level) = (self.line.steps, self.level * STRESSES[stress]);
        self.line.notes.push(Written { start_steps, length_ticks, key, level, span: span.clone() });
    }

    fn end_bar(&mut self) -> Result<(), String> {
        let steps = self.line.steps - std::mem::replace(&mut self.bar_start, self.line.steps);
        match self.context.bar_steps {
            Some(wanted) if steps != wanted => {
                Err(format!("this bar has {steps} steps, not {wanted}"))
            }
            _ => Ok(()),
        }
    }

    fn repeat_bar(&mut self) -> Result<(), String> {
        let Line { notes, steps } = &mut self.line;
        let bar_steps = self.context.bar_steps.filter(|_| *steps > 0 && *steps == self.bar_start);
        let bar_steps = bar_steps.ok_or("`%` is a whole bar, and repeats the one before it")?;
        let first = notes.partition_point(|note| note.start_steps + bar_steps < *steps);
        self.tied = notes.len();
        notes.extend_from_within(first..);
        notes[self.tied..].iter_mut().for_each(|note| note.start_steps += bar_steps);
        self.tied = notes.len();
        *steps += bar_steps;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Line, Mistake> {
        let chords = [("Am".into(), vec![Key(57), Key(60)])].into();
        Line::parse(text, &Context { bar_steps: Some(4), chords })
    }

    fn read(text: &str) -> Vec<(u32, u8, u32)> {
        let notes = parse(text).unwrap().notes.into_iter();
        notes.map(|note| (note.start_steps, note.key, note.length_ticks)).collect()
    }

    #[test]
    fn lengths_carry_on_and_ties_cross_bars() {
        let notes = [(0, 60, 7), (2, 70, 11), (2, 78, 11), (6, 59, 4)];
        assert_eq!(read("c4:2 bb4+f#5 | -:1 r cb4:2'"), notes);
        assert_eq!(read("Am:4"), [(0, 57, 15), (0, 60, 15)]);
    }

    #[test]
    fn a_bar_of_strokes_repeats() {
        let starts: Vec<_> = read("X.o. | % | ...x").into_iter().map(|note| note.0).collect();
        assert_eq!(starts, [0, 2, 4, 6, 11]);
    }

    #[test]
    fn each_mistake_points_at_its_word() {
        for (text, word, advice) in [
            ("c4:4 | h4", "h4", "not a note"),
            ("é4:4", "é4:4", "not a note"),
            ("c4+:4", "c4+:4", "not a note"),
            ("c4:3 | d4", "|", "has 3 steps, not 4"),
            ("c4:4 | d4:5", "d4:5", "has 5 steps"),
            ("c4:0", "c4:0", "from 1 to 63"),
            ("r:2 -", "-", "must follow a note"),
            ("c4:60 -", "-", "63 steps at most"),
            ("c4 %", "%", "whole bar"),
            ("@0 c4", "@0", "@1 to @100"),
        ] {
            let (span, why) = parse(text).unwrap_err();
            assert!(&text[span] == word && why.contains(advice), "{text}: {why}");
        }
    }
}
