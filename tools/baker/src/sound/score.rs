//! Tunes and effects, from parts and sections to one list of notes in order of time.

use std::collections::BTreeMap;
use std::ops::Range;

use miette::{Result, miette};
use serde::Deserialize;
use toml::Spanned;
use updraft_math::round_to_integer;
use updraft_mixer::bank::{Note, Piece, TICK};

use super::Tables;
use super::instrument::{BLOCK_S, Orchestra};
use super::notation::{Context, Key, Line, TICKS_PER_STEP};
use crate::source::Source;
use crate::value::Within;

/// A tick must be longer than a block.
const LEAST_STEP_S: f32 = 0.025;
/// In a section, this names another whose parts fill in for those that it lacks.
const LIKE: &str = "like";

type Text = Spanned<String>;

/// A file in tunes/.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tune {
    beats_per_minute: Within<30, 300>,
    steps_per_beat: Within<1, 8>,
    beats_per_bar: Within<1, 12>,
    /// The sections that are played first, and then those that go round for ever.
    #[serde(default)]
    once: Vec<Text>,
    #[serde(default)]
    repeat: Vec<Text>,
    #[serde(default)]
    chords: BTreeMap<String, Vec<Key>>,
    parts: Tables<Part>,
    sections: Tables<Tables<Text>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    instrument: Text,
    level: Option<Within<0, 1>>,
    #[serde(default)]
    pan: Within<-1, 1>,
}

/// One table of effects.toml.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    step_s: Option<Spanned<Within<0, 2>>>,
    /// A line for each instrument.
    play: Tables<Text>,
}

/// Notes with their times in steps, in any order.
#[derive(Default)]
struct Passage {
    notes: Vec<(u32, Note)>,
    steps: u32,
}

/// The pieces so far.
pub struct Songbook<'a> {
    orchestra: &'a Orchestra,
    pub pieces: Vec<Piece>,
    pub notes: Vec<Note>,
}

impl<'a> Songbook<'a> {
    pub fn new(orchestra: &'a Orchestra) -> Self {
        Self { orchestra, pieces: Vec::new(), notes: Vec::new() }
    }

    pub fn add_tune(&mut self, source: &Source) -> Result<()> {
        let tune: Tune = source.parse()?;
        let mut sections = BTreeMap::new();
        for name in tune.sections.keys() {
            sections.insert(name.get_ref(), self.section(source, &tune, name)?);
        }
        let join = |names: &[Text]| {
            names.iter().try_fold(Passage::default(), |mut whole, name| {
                let section = sections.get(name.get_ref());
                let section = section.ok_or_else(|| source.error(name.span(), NO_SECTION))?;
                whole.overlay(section, whole.steps);
                Ok::<_, miette::Report>(whole)
            })
        };
        let step_s = 60.0 / (tune.beats_per_minute.0 * tune.steps_per_beat.0.round());
        self.add(source, step_s, [join(&tune.once)?, join(&tune.repeat)?])
    }

    pub fn add_effect(&mut self, source: &Source, effect: &Effect) -> Result<()> {
        let step_s = match &effect.step_s {
            Some(step_s) if step_s.get_ref().0 < LEAST_STEP_S => {
                return Err(
                    source.error(step_s.span(), format!("a step is {LEAST_STEP_S} s or more"))
                );
            }
            step_s => step_s.as_ref().map_or(LEAST_STEP_S, |step_s| step_s.get_ref().0),
        };
        let mut whole = Passage::default();
        for (name, text) in &effect.play {
            let part = Part { instrument: name.clone(), level: None, pan: Within(0.0) };
            whole.overlay(&self.line(source, &part, text, &Context::default())?, 0);
        }
        self.add(source, step_s, [whole, Passage::default()])
    }

    /// A section is as long as its longest line, and shorter lines repeat.
    fn section(&self, source: &Source, tune: &Tune, name: &Text) -> Result<Passage> {
        let mut texts = tune.sections[name].clone();
        if let Some(like) = texts.remove(LIKE) {
            let model = tune.sections.get(&like).filter(|model| !model.contains_key(LIKE));
            let why = "this must name a section that is not itself `like` another";
            for (part, text) in model.ok_or_else(|| source.error(like.span(), why))? {
                texts.entry(part.clone()).or_insert_with(|| text.clone());
            }
        }
        let bar_steps =
            round_to_integer(tune.steps_per_beat.0.round() * tune.beats_per_bar.0.round());
        let context = Context { bar_steps: Some(bar_steps), chords: tune.chords.clone() };
        let mut lines = Vec::new();
        for (part, text) in &texts {
            let unknown = || source.error(part.span(), "[parts] has no part of this name");
            let part = tune.parts.get(part).ok_or_else(unknown)?;
            lines.push((self.line(source, part, text, &context)?, text.span()));
        }
        let steps = lines.iter().map(|(line, _)| line.steps).max().unwrap_or(0);
        let mut section = Passage::default();
        for (line, span) in lines.iter().filter(|(line, _)| line.steps > 0) {
            if !steps.is_multiple_of(line.steps) {
                let [bars, all] = [line.steps, steps].map(|steps| steps / bar_steps);
                let why = format!("these {bars} bars do not go evenly into the section's {all}");
                return Err(source.error(span.clone(), why));
            }
            for start in (0..steps).step_by(line.steps as usize) {
                section.overlay(line, start);
            }
        }
        Ok(section)
    }

    fn line(
        &self,
        source: &Source,
        part: &Part,
        text: &Text,
        context: &Context,
    ) -> Result<Passage> {
        // The span takes in the quotes, and a new line after three of them.
        let opening = text.span().len().saturating_sub(text.get_ref().len()).div_ceil(2);
        let origin = text.span().start + opening;
        let error = |at: Range<usize>, why| source.error(origin + at.start..origin + at.end, why);
        let seat = self.orchestra.seat(source, &part.instrument)?;
        let line = Line::parse(text.get_ref(), context).map_err(|(span, why)| error(span, why))?;
        let mut notes = Vec::new();
        for written in line.notes {
            let excess = i32::from(written.key) - seat.highest_key;
            if excess > 0 {
                let name = part.instrument.get_ref();
                let why = format!("this is {excess} semitones too high for {name}'s wave");
                return Err(error(written.span, why + ": lower its `rate_hz`"));
            }
            let note = Note {
                instrument: seat.index,
                key: written.key,
                level: round_to_integer(255.0 * written.level * part.level.map_or(1.0, |it| it.0)),
                pan: round_to_integer(127.0 * part.pan.0),
                length_ticks: u8::try_from(written.length_ticks).unwrap_or(u8::MAX),
                wait_ticks: 0,
            };
            notes.push((written.start_steps, note));
        }
        Ok(Passage { notes, steps: line.steps })
    }

    fn add(&mut self, source: &Source, step_s: f32, passages: [Passage; 2]) -> Result<()> {
        let path = source.path().display();
        if passages.iter().all(|passage| passage.notes.is_empty()) {
            return Err(miette!("{path} has a piece that plays no notes"));
        }
        let index = |notes: &[Note]| {
            u16::try_from(notes.len()).map_err(|_| miette!("{path} makes over 65,535 notes in all"))
        };
        let [once, repeated] = passages;
        let start = index(&self.notes)?.into();
        let steps = [once.steps, repeated.steps];
        once.write(&mut self.notes);
        let again = index(&self.notes)?.into();
        repeated.write(&mut self.notes);
        let end = index(&self.notes)?.into();
        let ticks_per_block = BLOCK_S / step_s * (TICKS_PER_STEP * TICK) as f32;
        let ticks_per_block = round_to_integer::<u16>(ticks_per_block);
        let [once_blocks, loop_blocks] = steps.map(|steps| {
            let ticks = u64::from(steps * TICKS_PER_STEP) * u64::from(TICK);
            u32::try_from(ticks / u64::from(ticks_per_block.max(1))).unwrap_or(u32::MAX).into()
        });
        let ticks_per_block = ticks_per_block.into();
        self.pieces.push(Piece { start, end, again, ticks_per_block, once_blocks, loop_blocks });
        Ok(())
    }
}

const NO_SECTION: &str = "[sections] has no section of this name";

impl Passage {
    fn overlay(&mut self, other: &Self, start_steps: u32) {
        self.notes.extend(other.notes.iter().map(|&(steps, note)| (start_steps + steps, note)));
        self.steps = self.steps.max(start_steps + other.steps);
    }

    /// Appends its notes, each with the wait until the next. Silent notes bridge long waits.
    fn write(mut self, notes: &mut Vec<Note>) {
        self.notes.sort_by_key(|&(steps, _)| steps);
        if self.steps > 0 && self.notes.first().is_none_or(|&(steps, _)| steps > 0) {
            self.notes.insert(0, (0, Note::default()));
        }
        for (index, &(steps, mut note)) in self.notes.iter().enumerate() {
            let next_steps = self.notes.get(index + 1).map_or(self.steps, |next| next.0);
            let mut ticks = (next_steps - steps) * TICKS_PER_STEP;
            loop {
                note.wait_ticks = u8::try_from(ticks).unwrap_or(u8::MAX);
                ticks -= u32::from(note.wait_ticks);
                notes.push(std::mem::take(&mut note));
                if ticks == 0 {
                    break;
                }
            }
        }
    }
}
