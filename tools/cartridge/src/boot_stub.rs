//! Boot code of our own, for emulators in which the open boot code finds no memory.
//!
//! It does only what such an emulator leaves undone. A console and ares refuse it, since it has no
//! signature, and it would not set up their RAM.

use std::ops::Range;

use object::{Object, ObjectSegment};

use crate::Error;
use crate::program::{Elf, unreadable};

/// Where the boot code is in a ROM. It runs from the same offsets in the RSP's data memory.
pub const PLACE: Range<usize> = 0x40..0x1000;
/// nust64 puts the ELF file on a multiple of this.
const PROGRAM_ALIGNMENT: usize = 0x100;
const CARTRIDGE_ADDRESS: u64 = 0x1000_0000;
const PHYSICAL_BITS: u64 = 0x00FF_FFFF;

/// Four words follow it at 0xA0: where the program goes, where it is, its length less one, and its
/// entry point. The television standard is in `$20`.
const CODE: [u32; 24] = [
    0x3C08_A400, //       lui   $8, 0xA400      the RSP's data memory
    0x3C09_A460, //       lui   $9, 0xA460      the cartridge's registers
    0x8D0A_00A0, //       lw    $10, 0xA0($8)
    0xAD2A_0000, //       sw    $10, 0($9)
    0x8D0A_00A4, //       lw    $10, 0xA4($8)
    0xAD2A_0004, //       sw    $10, 4($9)
    0x8D0A_00A8, //       lw    $10, 0xA8($8)
    0xAD2A_000C, //       sw    $10, 12($9)     the transfer begins
    0x8D2A_0010, // wait: lw    $10, 16($9)
    0x314A_0003, //       andi  $10, $10, 3
    0x1540_FFFD, //       bnez  $10, wait
    0x240A_0002, //       li    $10, 2
    0xAD2A_0010, //       sw    $10, 16($9)     its interrupt is cleared
    0x3C0A_0040, //       lui   $10, 0x40
    0xAD0A_0000, //       sw    $10, 0($8)      the RAM is the 4 MiB that the program uses
    0x0014_5400, //       sll   $10, $20, 16
    0xAD0A_0008, //       sw    $10, 8($8)      the standard, where the open boot code leaves it
    0x3C09_BFC0, //       lui   $9, 0xBFC0
    0x240A_0008, //       li    $10, 8
    0xAD2A_07FC, //       sw    $10, 0x7FC($9)  the controller chip hears that booting is over
    0x8D0A_00AC, //       lw    $10, 0xAC($8)
    0x0000_0000, //       nop
    0x0140_0008, //       jr    $10
    0x0000_0000, //       nop
];

/// Where the first ELF file in `rom` starts, and all from there on: a copy, since the parser needs
/// its words aligned.
pub fn find_program(rom: &[u8]) -> Option<(usize, Vec<u8>)> {
    let mut offsets = (PLACE.end..rom.len()).step_by(PROGRAM_ALIGNMENT);
    let offset = offsets.find(|&offset| rom[offset..].starts_with(&object::elf::ELFMAG))?;
    Some((offset, rom[offset..].to_vec()))
}

/// The bytes for [`PLACE`] that start the program in `rom`.
pub fn for_program_in(rom: &[u8]) -> Result<Vec<u8>, Error> {
    let refuse = |why: &str| Error::NotAProgram(why.into());
    let (offset, file) = find_program(rom).ok_or_else(|| refuse("the ROM holds none"))?;
    let elf = Elf::parse(&file).map_err(unreadable)?;
    let [segment] = &elf.segments().collect::<Vec<_>>()[..] else {
        return Err(refuse("it must have one segment"));
    };
    let (start, length) = segment.file_range();
    let arguments = [
        segment.address() & PHYSICAL_BITS,
        CARTRIDGE_ADDRESS + offset as u64 + start,
        length.saturating_sub(1),
        elf.entry(),
    ];
    let arguments = arguments.map(|value| u32::try_from(value).unwrap_or_default());
    let mut bytes = Vec::from_iter(CODE.into_iter().chain(arguments).flat_map(u32::to_be_bytes));
    bytes.resize(PLACE.len(), 0);
    Ok(bytes)
}

/// Whether `rom` starts through this stub.
pub fn is_in(rom: &[u8]) -> bool {
    rom[PLACE].starts_with(CODE.map(u32::to_be_bytes).as_flattened())
}
