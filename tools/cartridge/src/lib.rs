//! This crate makes and edits cartridge images (ROMs). It also checks a linked program for
//! instructions that a console or a common emulator would get wrong, and repairs those that it can.
//!
//! ```
//! use updraft_cartridge::{Error, Pak, Rom};
//!
//! fn ask_for_a_rumble_pak(file: Vec<u8>) -> Result<Vec<u8>, Error> {
//!     let mut rom = Rom::parse(file)?;
//!     rom.set_pak(Pak::Rumble);
//!     Ok(rom.bytes().to_vec())
//! }
//! assert_eq!(ask_for_a_rumble_pak(b"not a ROM".to_vec()), Err(Error::NotARom));
//! ```
//!
//! | Offset in an image | What is there |
//! |---|---|
//! | 0 | the header |
//! | 0x40 | the open boot code or our boot stub, then the program as a stripped ELF file |
//! | 0x101000, or after a longer program | the asset pack, then any metadata and test script |
//! | the end | 512 zeros or more, ending at a multiple of 16 KiB |
//!
//! Start with [`Rom`], [`repair_program`] and [`check_program`], and see `docs/inside/building.md`.

#![forbid(unsafe_code)]

mod boot_stub;
mod checksum;
mod erratum;
mod halves;
mod hi_lo;
mod metadata;
mod operands;
mod program;
pub mod ram_map;
mod repair;
mod rom;
mod snag;
mod values;
mod whole;

pub use program::check_program;
pub use repair::repair_program;
pub use rom::{Pak, Rom};

/// Why a program or an image was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum Error {
    /// The program is not a 32-bit big-endian MIPS ELF file.
    #[error("the program is not an ELF file for the console: {0}")]
    NotAProgram(String),
    /// The program has these instructions, near which a console can get a product wrong.
    #[error("a console can get a product or a quotient wrong at these:\n{}", .0.join("\n"))]
    #[diagnostic(help(
        "reorder the arithmetic, or put other work between the two; see docs/inside/building.md"
    ))]
    MultiplyErratum(Vec<String>),
    /// The program has these instructions, which a common emulator gets wrong.
    #[error("an emulator would get these wrong:\n{}", .0.join("\n"))]
    #[diagnostic(help("see docs/rust/emulators.md"))]
    StopsEmulators(Vec<String>),
    /// A segment lies outside the memory that a stock console can load.
    #[error("the program occupies {start:#010x}..{end:#010x}, outside a stock console's 4 MiB")]
    #[diagnostic(help(
        "it must stay within 0x80000400..0x803f0000: shrink it, or move data to the asset pack"
    ))]
    OutOfMemory {
        /// The segment's first address.
        start: u64,
        /// The address after its last.
        end: u64,
    },
    /// The instructions that have to move after linking do not fit the words reserved for them.
    #[error("the program's repairs need more than the {0} bytes that are reserved for them")]
    #[diagnostic(help("leave more room before `__detours_end` in the console crate's ld/link.ld"))]
    NoRoomForDetours(usize),
    /// The image is larger than the cartridge address space of flashcarts.
    #[error("the ROM would be {0} bytes, and a cartridge holds 64 MiB")]
    TooLarge(usize),
    /// The bytes are not a ROM.
    #[error("this is not a Nintendo 64 ROM")]
    #[diagnostic(help(
        "give it a .z64, .v64 or .n64 file of at least 4 KiB, and not an archive or an ELF file"
    ))]
    NotARom,
    /// The metadata's files do not make a ZIP.
    #[error("cannot embed the metadata: {0}")]
    Metadata(String),
    /// A script was offered to a ROM that cannot play one.
    #[error("this ROM has no asset pack, so it takes no cartridge orders")]
    NoPack,
}
