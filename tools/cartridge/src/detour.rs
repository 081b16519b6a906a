//! Separates the multiplies that LLVM's `-mfix4300` misses, after linking.
//!
//! LLVM looks within one basic block, and only for float multiplies. A linked program has no room
//! to insert an instruction, so the second multiply and the instruction after it move to spare
//! words that the linker script reserves, and a jump takes their place.

use std::collections::HashSet;
use std::ops::Range;

use object::read::elf::ElfFile32;
use object::{BigEndian, Object, ObjectSection, ObjectSymbol};

use crate::Error;
use crate::erratum::{Hazard, has_delay_slot, hazards};

const NOP: u32 = 0;
const DETOUR_WORDS: usize = 5;

/// Repairs what it can of a linked program. [`check_program`](crate::check_program) names the rest.
pub fn separate_multiplies(bytes: &mut [u8]) -> Result<(), Error> {
    let elf = ElfFile32::<BigEndian>::parse(&*bytes)
        .map_err(|error| Error::NotAProgram(error.to_string()))?;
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

    detour(&mut code, base, spare, &constants);
    for (place, word) in bytes[offset..].as_chunks_mut().0.iter_mut().zip(code) {
        *place = word.to_be_bytes();
    }
    Ok(())
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_be_bytes).collect()
}

fn detour(code: &mut [u32], base: u32, spare: Range<usize>, constants: &[u32]) {
    let address = |index: usize| base + 4 * u32::try_from(index).unwrap_or_default();
    let jump = |index: usize| 0x0800_0000 | address(index) >> 2 & 0x03FF_FFFF;
    let branches = (0..code.len()).filter_map(|index| target(code[index], address(index)));
    let targets: HashSet<_> = branches.chain(constants.iter().copied()).collect();
    let seconds: Vec<_> = hazards(code)
        .filter(|&(_, hazard)| hazard == Hazard::BeforeMultiply)
        .map(|(first, _)| first + 1)
        .filter(|&second| {
            let is_movable = code.get(second + 1).is_some_and(|&next| !has_delay_slot(next));
            is_movable && !targets.contains(&address(second + 1))
        })
        .collect();
    let mut places =
        spare.clone().step_by(DETOUR_WORDS).filter(|it| it + DETOUR_WORDS <= spare.end);
    let mut first_unmoved = 0;
    for second in seconds {
        if second >= first_unmoved
            && let Some(place) = places.next()
        {
            let moved = [code[second], NOP, code[second + 1], jump(second + 2), NOP];
            code[place..][..DETOUR_WORDS].copy_from_slice(&moved);
            code[second..][..2].copy_from_slice(&[jump(place), NOP]);
            // The detour's own jump now stands between its last instruction and the next.
            first_unmoved = second + 3;
        }
    }
}

/// Where a branch or a direct jump at `address` leads.
fn target(instruction: u32, address: u32) -> Option<u32> {
    let [.., high, low] = instruction.to_be_bytes();
    match instruction >> 26 {
        0 => None,
        2 | 3 => Some(address & 0xF000_0000 | (instruction & 0x03FF_FFFF) << 2),
        _ => has_delay_slot(instruction).then(|| {
            address.wrapping_add_signed(4 + 4 * i32::from(i16::from_be_bytes([high, low])))
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::erratum::tests::{MUL_S, MULT};

    const BASE: u32 = 0x8000_0400;
    const ADDU: u32 = 0x0085_1021;

    fn repaired(start: [u32; 5], constants: &[u32]) -> Vec<u32> {
        let mut code = [start, [NOP; 5]].concat();
        detour(&mut code, BASE, 5..10, constants);
        code
    }

    #[test]
    fn the_second_multiply_runs_elsewhere_and_comes_back() {
        let code = repaired([NOP, MUL_S, MULT, ADDU, NOP], &[]);
        assert_eq!(code, [NOP, MUL_S, 0x0800_0105, NOP, NOP, MULT, NOP, ADDU, 0x0800_0104, NOP]);
        assert_eq!(hazards(&code).count(), 0);
    }

    #[test]
    fn an_instruction_that_is_branched_to_or_branches_stays() {
        let branch_to_fifth = 0x1085_0003;
        for (start, constants) in [
            ([branch_to_fifth, NOP, MUL_S, MULT, ADDU], &[][..]),
            ([NOP, NOP, MUL_S, MULT, ADDU], &[BASE + 16]),
            ([NOP, MUL_S, MULT, branch_to_fifth, NOP], &[]),
        ] {
            assert_eq!(repaired(start, constants)[..5], start);
        }
    }
}
