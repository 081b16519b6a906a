//! This crate reads the asset pack, the archive of art, islands and sound that follows the program
//! in the cartridge. The pack is too large for RAM, so the crate also streams in the parts that
//! each frame needs. All of its numbers are big-endian, so the console reads them in place.
//!
//! ```
//! use updraft_pack::{Damaged, Directory};
//!
//! fn list_entries(pack: &[u8]) -> Result<(), Damaged> {
//!     for entry in Directory::parse(pack)?.all() {
//!         println!("{}: {} bytes", entry.stem(), entry.bytes.get());
//!     }
//!     Ok(())
//! }
//! assert!(list_entries(b"not a pack").is_err());
//! ```
//!
//! A [`Directory`] finds an [`Entry`] by its kind and name. For streaming, see [`Stock`],
//! [`Supply`] and `docs/inside/memory.md`.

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
