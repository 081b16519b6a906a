//! The cartridge's asset pack: its directory, and streaming from it.
//!
//! Everything is big-endian, so the console reads it in place.

#![no_std]
#![forbid(unsafe_code)]

mod directory;
mod ledger;
mod list;
mod pieces;
mod span;
mod supply;

pub use directory::{ALIGNMENT, Directory, Entry, Header, MAGIC, ROM_OFFSET_PLACE, rom_offset};
pub use ledger::{LEAST_STOCK_BYTES, STOCK_BYTES};
pub use pieces::{PIECE_BYTES, Pieces};
pub use span::Span;
pub use supply::{Fetched, HostShelf, Shelf, Stock, Supply};

/// The asset pack, which is too large to be in RAM.
pub trait Pack {
    /// Its entries.
    fn directory(&self) -> Directory<'_>;

    /// Fills `bytes` from the start of an entry that has at least so many.
    fn read(&mut self, entry: &Entry, bytes: &mut [u8]);
}

/// Why baked bytes could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the baked {0} is damaged or from another build")]
pub struct Damaged(pub &'static str);

/// Unwraps what was read from the cartridge. Without it there is no game to go on with.
pub fn intact<T>(parsed: Result<T, Damaged>) -> T {
    parsed.unwrap_or_else(|damage| panic!("{damage}"))
}
