//! What is kept, as a plain value.

use core::fmt;

use crate::records::{Column, Records};
use crate::{Key, OptionBits};

/// There is no room for another score or find. [`Save::forget_one`] can make some.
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
    /// Empty until the game stores some, so that the defaults are the game's alone.
    pub options: OptionBits,
    /// Who flew last, 0 to 5.
    pub pilot: u8,
    /// The ending has been shown.
    pub has_seen_ending: bool,
    /// A bit for each reward that has been earned.
    pub rewards: [u8; 6],
    pub(crate) licence: u8,
    /// Two bits for each craft.
    pub(crate) open_classes: u16,
    pub(crate) records: Records,
}

impl Save {
    /// How many shipped courses can have a best score.
    pub const SCORE_PLACES: usize = 100;
    /// How many shipped courses can hide things, 8 in each.
    pub const FIND_PLACES: usize = 16;
    /// How many craft can have classes.
    pub const MOST_CRAFT: u8 = 8;
    pub(crate) const TOP_SCORE: u8 = 100;
    pub(crate) const LAST_PILOT: u8 = 5;
    pub(crate) const LAST_CLASS: u8 = 3;
    pub(crate) const BEST_LICENCE: u8 = 4;

    /// Whether a course's score has a place of its own, as that of every shipped course should.
    pub fn has_score_place(key: Key) -> bool {
        Column::Score.place(key).is_some()
    }

    /// The same for its finds.
    pub fn has_find_place(key: Key) -> bool {
        Column::Finds.place(key).is_some()
    }

    /// The best score, from 0 to 100, if there has been one.
    pub fn best_score(&self, key: Key) -> Option<u8> {
        self.records.get(Column::Score, key).checked_sub(1).map(|it| it.min(Self::TOP_SCORE))
    }

    /// Keeps `score` if it is the first or the best, and says whether it was. Over 100 counts
    /// as 100.
    ///
    /// # Errors
    ///
    /// It is the course's first, and the save has no room left. Nothing changes.
    pub fn record_score(&mut self, key: Key, score: u8) -> Result<bool, Full> {
        self.records.add(Column::Score, key, score.saturating_add(1))
    }

    /// A bit for each hidden thing that has been found on a course.
    pub fn finds(&self, key: Key) -> u8 {
        self.records.get(Column::Finds, key)
    }

    /// Adds `bits` to a course's finds, and says whether any was new.
    ///
    /// # Errors
    ///
    /// They are the course's first, and the save has no room left. Nothing changes.
    pub fn record_finds(&mut self, key: Key, bits: u8) -> Result<bool, Full> {
        self.records.add(Column::Finds, key, bits)
    }

    /// The best licence that has been earned: 0 for none, then 1 for bronze up to 4 for perfect.
    pub fn licence(&self) -> u8 {
        self.licence
    }

    /// Keeps a licence if it is the best.
    pub fn record_licence(&mut self, licence: u8) {
        self.licence = self.licence.max(licence.min(Self::BEST_LICENCE));
    }

    /// The highest class that has been open to a craft, from 0 to 3. Craft are numbered from 0,
    /// below [`Save::MOST_CRAFT`].
    pub fn open_class(&self, craft: u8) -> u8 {
        self.open_classes.unbounded_shr(2 * u32::from(craft)).to_le_bytes()[0] & Self::LAST_CLASS
    }

    /// Keeps a craft's class if it is the highest.
    pub fn record_open_class(&mut self, craft: u8, class: u8) {
        let rise = class.min(Self::LAST_CLASS).saturating_sub(self.open_class(craft));
        self.open_classes += u16::from(rise).unbounded_shl(2 * u32::from(craft));
    }

    /// Forgets the score and finds of one course that has no place and is not wanted, and says
    /// whether there was one.
    ///
    /// Call it only on [`Full`], so that a task which is taken out and put back keeps its score,
    /// and tell the player.
    pub fn forget_one(&mut self, is_wanted: &dyn Fn(Key) -> bool) -> bool {
        self.records.forget_one(is_wanted)
    }

    /// Forgets all that has been won, and keeps the options and the pilot.
    pub fn erase_progress(&mut self) {
        *self = Self { options: self.options, pilot: self.pilot, ..Self::default() };
    }
}
