//! The asset pack: a directory of named entries, in the cartridge after the program.

use zerocopy::big_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::{Damaged, Span};

/// The pack follows a program of any size, so this spare word of the ROM's header says where.
pub const ROM_OFFSET_PLACE: usize = 0x18;
/// The pack's first bytes.
pub const MAGIC: [u8; 4] = *b"UPDR";
/// Entries start on, and are padded to, whole cache lines, so that they can load by DMA.
pub const ALIGNMENT: usize = 16;

/// Where the pack starts in the ROM that starts with these bytes.
pub fn rom_offset(rom: &[u8]) -> Result<u32, Damaged> {
    let word = rom.get(ROM_OFFSET_PLACE..).and_then(<[u8]>::first_chunk);
    word.copied().map(u32::from_be_bytes).ok_or(Damaged("ROM header"))
}

/// The start of the pack. [`Entry`] records follow it.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// [`MAGIC`].
    pub magic: [u8; 4],
    /// How many entries the directory has.
    pub entry_count: U32,
    /// Where an appended test script starts, from the start of the pack.
    pub script_offset: U32,
    /// The script's length, or 0 for none. The header says so because a flashcart keeps
    /// the previous ROM's bytes beyond the end of this one.
    pub script_bytes: U32,
    /// The host's digest of a calculation that the ROM repeats as it starts, to check its CPU.
    pub opening_digest: U32,
    /// The version of the program that reads it, as text padded with zeros.
    pub release: [u8; 12],
}

impl Header {
    /// Reads the header at the start of `bytes`.
    pub fn parse(bytes: &[u8]) -> Result<Self, Damaged> {
        match Self::read_from_prefix(bytes) {
            Ok((header, _)) if header.magic == MAGIC => Ok(header),
            _ => Err(Damaged("pack")),
        }
    }

    /// The length of the header and the directory together.
    pub fn directory_bytes(&self) -> usize {
        size_of::<Self>() + self.entry_count.get() as usize * size_of::<Entry>()
    }
}

/// One line of the directory.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Entry {
    /// The source file's stem, padded with zeros.
    pub name: [u8; Entry::MOST_NAME_BYTES],
    /// What it holds, as a number that the game chooses.
    pub kind: U32,
    /// Where the bytes start, from the start of the pack.
    pub offset: U32,
    /// How many bytes there are, without padding.
    pub bytes: U32,
}

impl Entry {
    /// The longest name.
    pub const MOST_NAME_BYTES: usize = 36;

    /// Whether it holds this.
    pub fn is(&self, kind: impl Into<u32>) -> bool {
        self.kind.get() == kind.into()
    }

    /// Its bytes, for a host that has the whole pack at hand.
    pub fn of<'a>(&self, pack: &'a [u8]) -> &'a [u8] {
        Span { offset: self.offset, bytes: self.bytes }.of(pack)
    }

    /// Its name, without the padding.
    pub fn stem(&self) -> &str {
        let bytes = self.name.split(|&byte| byte == 0).next().unwrap_or_default();
        str::from_utf8(bytes).unwrap_or_default()
    }
}

const _: () = assert!(size_of::<Header>().is_multiple_of(ALIGNMENT));
const _: () = assert!(size_of::<Entry>().is_multiple_of(ALIGNMENT));

/// The pack's header and entries.
#[derive(Clone, Copy, Debug)]
pub struct Directory<'a> {
    /// The header.
    pub header: Header,
    entries: &'a [Entry],
}

impl<'a> Directory<'a> {
    /// Reads the directory at the start of `bytes`.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Damaged> {
        let header = Header::parse(bytes)?;
        let entries = bytes
            .get(size_of::<Header>()..header.directory_bytes())
            .and_then(|entries| <[Entry]>::ref_from_bytes(entries).ok())
            .ok_or(Damaged("pack directory"))?;
        Ok(Self { header, entries })
    }

    /// Every entry. Those of one kind are in order of name.
    pub fn all(&self) -> &'a [Entry] {
        self.entries
    }

    /// The index of the entry with this kind and name.
    pub fn index(&self, kind: impl Into<u32> + Copy, name: &str) -> Option<u16> {
        let index = self.entries.iter().position(|entry| entry.is(kind) && entry.stem() == name)?;
        index.try_into().ok()
    }

    /// The entry with this kind and name.
    pub fn find(&self, kind: impl Into<u32> + Copy, name: &str) -> Option<&'a Entry> {
        self.index(kind, name).map(|index| &self.entries[usize::from(index)])
    }
}
