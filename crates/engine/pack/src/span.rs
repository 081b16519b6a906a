//! References from one part of a baked entry to another.

use zerocopy::big_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// A run of bytes within the entry that holds the span.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Span {
    /// From the start of the entry; a multiple of 16, as DMA needs.
    pub offset: U32,
    /// The length, which is 0 for something absent.
    pub bytes: U32,
}

impl Span {
    /// Whether the span holds nothing.
    pub fn is_empty(&self) -> bool {
        self.bytes.get() == 0
    }

    /// The span's bytes, or none if it lies outside `entry`.
    #[inline]
    pub fn of<'a>(&self, entry: &'a [u8]) -> &'a [u8] {
        let start = self.offset.get() as usize;
        entry.get(start..start.wrapping_add(self.bytes.get() as usize)).unwrap_or_default()
    }

    /// The span's bytes as records, if they are a whole number of them.
    pub fn records<'a, T: FromBytes + Immutable>(&self, entry: &'a [u8]) -> Option<&'a [T]> {
        let bytes = self.of(entry);
        if self.is_empty() {
            return Some(&[]);
        }
        <[T]>::ref_from_bytes(bytes).ok().filter(|records| !records.is_empty())
    }
}
