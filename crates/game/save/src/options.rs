//! The player's settings as bare bits, whose meanings are the game's.

use core::ops::Range;

use crate::bits::{Reader, Writer};

/// Where options are kept. It knows how many bits have been set, so an option that the game gains
/// later is absent from an earlier save, and one that the game does not know is left as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OptionBits {
    pub(crate) used_bits: u8,
    pub(crate) bytes: [u8; Self::ROOM_BITS as usize / 8],
}

impl OptionBits {
    /// How many bits there are.
    pub const ROOM_BITS: u8 = 184;

    /// Whether nothing has been set, as in a new game.
    pub fn is_empty(&self) -> bool {
        self.used_bits == 0
    }

    /// The number in at most 8 bits, unless they lie beyond the last that was set.
    #[inline(never)]
    pub fn get(&self, bits: Range<u8>) -> Option<u8> {
        let mut reader = Reader { bytes: &self.bytes, next_bit: bits.start.into() };
        (bits.end <= self.used_bits).then(|| reader.number(bits.len()))
    }

    /// Puts as much of a number as fits into at most 8 bits.
    ///
    /// # Panics
    ///
    /// The bits go beyond [`OptionBits::ROOM_BITS`].
    #[inline(never)]
    pub fn set(&mut self, bits: Range<u8>, number: u8) {
        Writer { bytes: &mut self.bytes, next_bit: bits.start.into() }.number(number, bits.len());
        self.used_bits = self.used_bits.max(bits.end);
    }
}
