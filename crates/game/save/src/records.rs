//! Scores and finds, and how they are packed into the bits that a copy has left.
//!
//! A shipped course has a place in a table, and needs no key. Any other has a record with its key.
//! Whatever a [`Records`] holds fits, since a change that would not is refused.

use core::ops::Range;

use heapless::Vec;

use crate::bits::{Reader, Writer};
use crate::{Full, Key, Save, places};

pub(crate) const ROOM_BYTES: usize = 215;

/// What a number is. Either is 0 until there is something to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    /// One more than the best score.
    Score,
    /// A bit for each hidden thing.
    Finds,
}

impl Column {
    const ALL: [Self; 2] = [Self::Score, Self::Finds];

    fn bits(self) -> usize {
        match self {
            Self::Score => 7,
            Self::Finds => 8,
        }
    }

    /// Its part of [`Records::placed`], and whose places those are.
    fn table(self) -> (Range<usize>, &'static [Key]) {
        match self {
            Self::Score => (0..Save::SCORE_PLACES, &places::SCORED),
            Self::Finds => (Save::SCORE_PLACES..PLACES, &places::HIDING),
        }
    }

    /// A course's index in [`Records::placed`].
    #[inline(never)]
    pub fn place(self, key: Key) -> Option<usize> {
        let (places, keys) = self.table();
        keys.iter().position(|&it| it == key).map(|place| places.start + place)
    }
}

const PLACES: usize = Save::SCORE_PLACES + Save::FIND_PLACES;
const COUNT_BITS: usize = 7;
/// Records are in order of key, so each stores only these bits of it. The rest, which is the key's
/// band, costs a bit for each band that is passed on the way from the record before.
const KEY_BITS: usize = 10;
/// The end of the bands passed, the key, and a flag for each column.
const RECORD_BITS: usize = 1 + KEY_BITS + Column::ALL.len();
/// One more than can fit, so that a change can be tried.
const MOST_RECORDS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Record {
    key: Key,
    /// By column. They are not both 0.
    numbers: [u8; 2],
}

impl Record {
    fn band(&self) -> usize {
        usize::from(self.key.0 >> KEY_BITS)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Records {
    /// It includes places that only a later release has filled, so that they are kept.
    placed: [u8; PLACES],
    /// In order of key.
    keyed: Vec<Record, MOST_RECORDS>,
}

impl Default for Records {
    fn default() -> Self {
        Self { placed: [0; PLACES], keyed: Vec::new() }
    }
}

impl Records {
    #[inline(never)]
    pub fn get(&self, column: Column, key: Key) -> u8 {
        match column.place(key) {
            Some(place) => self.placed[place],
            None => {
                let record = self.keyed.iter().find(|it| it.key == key);
                record.map_or(0, |it| it.numbers[column as usize])
            }
        }
    }

    /// Keeps a higher score or further finds, and says whether there were any.
    #[inline(never)]
    pub fn add(&mut self, column: Column, key: Key, number: u8) -> Result<bool, Full> {
        let before = self.get(column, key);
        let after = match column {
            Column::Score => before.max(number.min(Save::TOP_SCORE + 1)),
            Column::Finds => before | number,
        };
        if after != before {
            self.set(column, key, after)?;
            if self.bits() > ROOM_BYTES * 8 {
                self.set(column, key, before)?;
                return Err(Full);
            }
        }
        Ok(after != before)
    }

    /// Drops the first record that is not wanted, and says whether there was one.
    pub fn forget_one(&mut self, is_wanted: &dyn Fn(Key) -> bool) -> bool {
        let unwanted = self.keyed.iter().position(|it| !is_wanted(it.key));
        unwanted.map(|index| self.keyed.remove(index)).is_some()
    }

    #[inline(never)]
    fn set(&mut self, column: Column, key: Key, number: u8) -> Result<(), Full> {
        if let Some(place) = column.place(key) {
            self.placed[place] = number;
            return Ok(());
        }
        let index = self.keyed.iter().take_while(|it| it.key < key).count();
        if self.keyed.get(index).is_none_or(|it| it.key != key) {
            self.keyed.insert(index, Record { key, numbers: [0; 2] }).map_err(|_| Full)?;
        }
        self.keyed[index].numbers[column as usize] = number;
        if self.keyed[index].numbers == [0; 2] {
            self.keyed.remove(index);
        }
        Ok(())
    }

    /// The bits that a table takes with a flag before each number, and with every number written.
    #[inline(never)]
    fn table_bits(&self, column: Column) -> (usize, usize) {
        let table = &self.placed[column.table().0];
        let filled = table.iter().filter(|&&number| number != 0).count();
        (table.len() + filled * column.bits(), table.len() * column.bits())
    }

    /// How many bits [`Records::encode`] writes.
    fn bits(&self) -> usize {
        let bands = self.keyed.last().map_or(0, Record::band);
        let mut bits = COUNT_BITS + bands + self.keyed.len() * RECORD_BITS;
        for column in Column::ALL {
            let (sparse_bits, dense_bits) = self.table_bits(column);
            let filled = self.keyed.iter().filter(|it| it.numbers[column as usize] != 0).count();
            bits += 1 + sparse_bits.min(dense_bits) + filled * column.bits();
        }
        bits
    }

    pub fn encode(&self, writer: &mut Writer) {
        for column in Column::ALL {
            let (sparse_bits, dense_bits) = self.table_bits(column);
            let is_sparse = sparse_bits < dense_bits;
            writer.flag(is_sparse);
            for &number in &self.placed[column.table().0] {
                match is_sparse {
                    true => writer.optional(number, column.bits()),
                    false => writer.number(number, column.bits()),
                }
            }
        }
        writer.number(self.keyed.len().to_le_bytes()[0], COUNT_BITS);
        let mut band = 0;
        for record in &self.keyed {
            (band..record.band()).for_each(|_| writer.flag(true));
            writer.flag(false);
            band = record.band();
            let [low, high] = record.key.0.to_le_bytes();
            writer.number(low, 8);
            writer.number(high, KEY_BITS - 8);
            for column in Column::ALL {
                writer.optional(record.numbers[column as usize], column.bits());
            }
        }
        debug_assert_eq!(writer.next_bit, self.bits());
    }

    /// Fills an empty `self`. A course that has been given a place since moves into it.
    pub fn decode(&mut self, reader: &mut Reader) {
        for column in Column::ALL {
            let is_sparse = reader.flag();
            for number in &mut self.placed[column.table().0] {
                *number = match is_sparse {
                    true => reader.optional(column.bits()),
                    false => reader.number(column.bits()),
                };
            }
        }
        let mut band = 0_u16;
        for _ in 0..reader.number(COUNT_BITS) {
            while reader.flag() {
                band += 1;
            }
            let rest = u16::from_le_bytes([reader.number(8), reader.number(KEY_BITS - 8)]);
            for column in Column::ALL {
                // What was read from a copy fits in one, unless it was never a save.
                _ = self.add(column, Key(band << KEY_BITS | rest), reader.optional(column.bits()));
            }
        }
    }
}
