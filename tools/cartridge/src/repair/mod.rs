//! Repairs the linked program, for consoles and for emulators.

mod detour;
mod errata;
mod snags;

use std::ops::Range;

use object::{Object, ObjectSection, ObjectSymbol};

use self::detour::Program;
use crate::Error;
use crate::program::{Elf, unreadable};

/// Repairs what it can of a linked program, for consoles and for emulators.
/// [`check_program`](crate::check_program) names the rest.
pub fn repair_program(bytes: &mut [u8]) -> Result<(), Error> {
    let elf = Elf::parse(bytes).map_err(unreadable)?;
    let found = || {
        let text = elf.section_by_name(".text")?;
        let index = |name| {
            let offset = elf.symbol_by_name(name)?.address().checked_sub(text.address())?;
            usize::try_from(offset / 4).ok()
        };
        let spare = index("__detours_start")?..index("__detours_end")?;
        let offset = usize::try_from(text.file_range()?.0).ok()?;
        Some((u32::try_from(text.address()).ok()?, offset, words(text.data().ok()?), spare))
    };
    let (base, offset, mut code, spare) =
        found().ok_or_else(|| Error::NotAProgram("it has no room for detours".into()))?;
    // A jump table may lead anywhere, so any constant might be a branch's target.
    let tables = elf.section_by_name(".rodata").and_then(|section| section.data().ok());
    let constants = words(tables.unwrap_or_default());

    repair(&mut code, base, spare, &constants)?;
    for (place, word) in bytes[offset..].as_chunks_mut().0.iter_mut().zip(code) {
        *place = word.to_be_bytes();
    }
    Ok(())
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes).collect()
}

fn repair(
    code: &mut [u32],
    base: u32,
    spare: Range<usize>,
    constants: &[u32],
) -> Result<(), Error> {
    let spare_bytes = spare.len() * size_of::<u32>();
    let mut program = Program::new(code, base, spare, constants);
    program.avoid_snags();
    program.keep_upper_halves();
    program.avoid_errata();
    if program.is_out_of_room { Err(Error::NoRoomForDetours(spare_bytes)) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::detour::{NOP, jump};
    use super::*;
    use crate::erratum::address;
    use crate::erratum::tests::{MUL_S, MULT};

    pub const BASE: u32 = 0x8000_0400;
    pub const ADDU: u32 = 0x0085_1021;

    pub fn repaired(start: [u32; 5], constants: &[u32]) -> Vec<u32> {
        let mut code = [&start[..], &[NOP; 6]].concat();
        repair(&mut code, BASE, 5..11, constants).unwrap();
        code
    }

    pub fn to(index: usize) -> u32 {
        jump(address(BASE, index))
    }

    #[test]
    fn too_few_spare_words_are_named_as_the_cause() {
        let mut code = [NOP, MUL_S, MULT, ADDU, NOP, NOP, NOP];
        assert_eq!(repair(&mut code, BASE, 5..7, &[]), Err(Error::NoRoomForDetours(8)));
    }
}
