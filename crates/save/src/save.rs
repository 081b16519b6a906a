//! What is kept, as a plain value.

use core::fmt;

use crc::{CRC_16_IBM_3740, Crc, NoTable};
use heapless::{Vec, VecView};

use crate::Options;

/// Names a task or a level in a save, whatever is added, removed or reordered around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(crate) u16);

impl Key {
    /// The key of a file's name, without its folder or extension. This function never changes.
    ///
    /// A key has 16 bits, so two names can share one: refuse that when the ROM is built.
    pub const fn of(name: &str) -> Self {
        Self(Crc::<u16, NoTable>::new(&CRC_16_IBM_3740).checksum(name.as_bytes()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub key: Key,
    pub value: u8,
}

/// There is no room for another key. [`Save::retain`] can make some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Full;

impl fmt::Display for Full {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the save has no room for another task")
    }
}

impl core::error::Error for Full {}

/// Progress and settings. The default is a new game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Save {
    /// `None` until the game stores some, so that the defaults are the game's alone.
    pub options: Option<Options>,
    /// Who flew last, 0 to 5.
    pub pilot: u8,
    /// The ending has been shown.
    pub has_seen_ending: bool,
    pub(crate) scores: Vec<Record, { Self::MOST_SCORES }>,
    pub(crate) finds: Vec<Record, { Self::MOST_FINDS }>,
}

impl Save {
    /// How many tasks and levels can have a best score.
    pub const MOST_SCORES: usize = 68;
    /// How many free flights can have finds.
    pub const MOST_FINDS: usize = 8;
    pub(crate) const TOP_SCORE: u8 = 100;
    pub(crate) const LAST_PILOT: u8 = 5;

    /// The best score, from 0 to 100, if there has been one.
    pub fn best_score(&self, key: Key) -> Option<u8> {
        look_up(&self.scores, key)
    }

    /// Keeps `score` if it is the first or the best, and says whether it was. Over 100 counts
    /// as 100.
    ///
    /// # Errors
    ///
    /// The key is new, and [`Save::MOST_SCORES`] others have scores. Nothing changes.
    pub fn record_score(&mut self, key: Key, score: u8) -> Result<bool, Full> {
        let best = self.best_score(key).unwrap_or(0);
        set(&mut self.scores, key, score.clamp(best, Self::TOP_SCORE))
    }

    /// A bit for each hidden thing that has been found on a free flight.
    pub fn finds(&self, key: Key) -> u8 {
        look_up(&self.finds, key).unwrap_or(0)
    }

    /// Adds `bits` to a free flight's finds, and says whether any was new.
    ///
    /// # Errors
    ///
    /// The key is new, and [`Save::MOST_FINDS`] others have finds. Nothing changes.
    pub fn record_finds(&mut self, key: Key, bits: u8) -> Result<bool, Full> {
        let found = self.finds(key) | bits;
        if found == 0 { Ok(false) } else { set(&mut self.finds, key, found) }
    }

    /// Forgets the scores and finds of every key that is not wanted.
    ///
    /// Call it only on [`Full`], so that a task which is taken out and put back keeps its score.
    pub fn retain(&mut self, is_wanted: impl Fn(Key) -> bool) {
        for records in [self.scores.as_mut_view(), self.finds.as_mut_view()] {
            records.retain(|record| is_wanted(record.key));
        }
    }

    /// Forgets scores, finds and the ending, and keeps the options and the pilot.
    pub fn erase_progress(&mut self) {
        *self = Self { options: self.options, pilot: self.pilot, ..Self::default() };
    }
}

fn look_up(records: &[Record], key: Key) -> Option<u8> {
    records.iter().find(|record| record.key == key).map(|record| record.value)
}

/// Returns whether anything changed.
fn set(records: &mut VecView<Record>, key: Key, value: u8) -> Result<bool, Full> {
    match records.iter_mut().find(|record| record.key == key) {
        Some(record) => Ok(core::mem::replace(&mut record.value, value) != value),
        None => records.push(Record { key, value }).map(|()| true).map_err(|_| Full),
    }
}
