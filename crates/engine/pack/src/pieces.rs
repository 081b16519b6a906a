//! Meshes that stay in the cartridge.

use zerocopy::big_endian::U16;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::Span;

/// A mesh is cut into pieces of at most this size, since a [`Stock`](crate::Stock) has many small
/// gaps and few large ones.
pub const PIECE_BYTES: usize = 4096;

/// A mesh, as a run in a table of its entry's pieces.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4))]
pub struct Pieces {
    /// The index of the first.
    pub first: U16,
    /// How many there are.
    pub count: U16,
}

impl Pieces {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.count.get() == 0
    }

    /// Where each piece is, in the order that they are drawn.
    #[inline]
    pub fn of<'a>(&self, table: &'a [Span]) -> &'a [Span] {
        let first = usize::from(self.first.get());
        table.get(first..first + usize::from(self.count.get())).unwrap_or_default()
    }
}
