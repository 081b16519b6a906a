//! Tells a ROM that has lost its end, which an emulator would show as a blank screen.

use object::BigEndian;
use object::elf::{FileHeader32, FileHeader64};
use object::read::elf::{FileHeader, ProgramHeader};

use crate::boot_stub::{PLACE, find_program};

/// In the open boot code, which loads the first ELF file that follows it.
const OPEN_BOOT_CODE: &[u8] = b"Libdragon IPL3";

/// Whether a ROM lacks some of its program. Under other boot code, only if it lacks all of it.
pub fn is_cut_short(rom: &[u8]) -> bool {
    let is_open = rom[PLACE].windows(OPEN_BOOT_CODE.len()).any(|it| it == OPEN_BOOT_CODE);
    match is_open.then(|| find_program(rom)).flatten() {
        Some((_, file)) => {
            !is_whole::<FileHeader32<BigEndian>>(&file)
                && !is_whole::<FileHeader64<BigEndian>>(&file)
        }
        None => rom.len() == PLACE.end,
    }
}

fn is_whole<Header: FileHeader<Endian = BigEndian>>(file: &[u8]) -> bool {
    let segments = Header::parse(file).and_then(|header| header.program_headers(BigEndian, file));
    segments.is_ok_and(|all| all.iter().all(|segment| segment.data(BigEndian, file).is_ok()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::tests::elf;

    #[test]
    fn a_rom_is_cut_short_anywhere_before_its_program_ends() {
        let mut rom = [vec![0; 0x1100], elf(0x8000_0400, 64, &[1; 16])].concat();
        assert!(is_cut_short(&rom[..0x1000]) && !is_cut_short(&rom[..0x1200]));
        rom[0x50..][..OPEN_BOOT_CODE.len()].copy_from_slice(OPEN_BOOT_CODE);
        assert!(!is_cut_short(&rom));
        assert!((0x1104..rom.len()).all(|end| is_cut_short(&rom[..end])));
    }
}
