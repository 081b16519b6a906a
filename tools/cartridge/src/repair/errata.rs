//! Separates the multiplies that LLVM's `-mfix4300` misses, and those that follow a read of the
//! last product too closely.
//!
//! LLVM looks within one basic block, only for float multiplies, and before it fills delay slots.

use super::detour::{NOP, Program, Slot, jump};
use crate::erratum::{Hazard, address, has_delay_slot, hazard};

impl Program<'_> {
    /// Moves apart what a console can get wrong.
    pub fn avoid_errata(&mut self) {
        for index in 0..self.code.len() {
            match hazard(self.code, self.base, index) {
                Some(Hazard::InDelaySlot) => self.move_branch(index - 1, Slot::Stays),
                Some(Hazard::BeforeMultiply) => [index + 1, index, index.saturating_sub(1)]
                    .into_iter()
                    .find_map(|first| self.move_pair(first))
                    .or_else(|| self.move_branch(index.checked_sub(1)?, Slot::Stays)),
                Some(Hazard::ReadInDelaySlot) => self.move_branch(index - 1, Slot::Moves),
                Some(Hazard::ReadBeforeWrite { distance }) => self.delay(index + distance, index),
                None => None,
            };
        }
    }

    /// Puts two or more instructions between `read` and `write`.
    fn delay(&mut self, write: usize, read: usize) -> Option<()> {
        let before = write - 1;
        if has_delay_slot(self.code[before]) {
            return self.move_branch(before, Slot::Moves);
        }
        if self.targets.contains(&address(self.base, write)) {
            return self.move_pair(write).or_else(|| self.move_pair(read.checked_sub(1)?));
        }
        // This is the usual case, so both jumps do work in their slots.
        let back = address(self.base, write + 1);
        let place = self.add(&[NOP, jump(back), self.code[write]])?;
        self.code[write] = std::mem::replace(&mut self.code[before], jump(place));
        self.targets.insert(back);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::erratum::hazards;
    use crate::erratum::tests::{MUL_S, MULT};
    use crate::hi_lo::tests::MFLO;
    use crate::repair::tests::{ADDU, BASE, repaired, to};

    #[test]
    fn the_second_multiply_runs_elsewhere_and_comes_back() {
        let code = repaired([NOP, MUL_S, MULT, ADDU, NOP], &[]);
        assert_eq!(code, [NOP, MUL_S, 0x0800_0105, NOP, NOP, MULT, NOP, ADDU, to(4), NOP, NOP]);
        assert_eq!(hazards(&code, BASE).count(), 0);
    }

    #[test]
    fn an_instruction_that_is_branched_to_or_branches_stays() {
        let branch_to_fifth = 0x1085_0003;
        for (start, constants, moved) in [
            ([branch_to_fifth, NOP, MUL_S, MULT, ADDU], &[][..], 2),
            ([NOP, ADDU, MUL_S, MULT, ADDU], &[BASE + 12, BASE + 16], 1),
            ([NOP, MUL_S, MULT, branch_to_fifth, NOP], &[], 1),
        ] {
            let (code, mut expected) = (repaired(start, constants), start);
            expected[moved..][..2].copy_from_slice(&[to(5), NOP]);
            assert_eq!(code[..5], expected);
            assert_eq!(code[5..10], [start[moved], NOP, start[moved + 1], to(moved + 2), NOP]);
        }
        let hopeless = [NOP, NOP, MUL_S, MULT, ADDU];
        assert_eq!(repaired(hopeless, &[BASE + 8, BASE + 12, BASE + 16])[..5], hopeless);
    }

    #[test]
    fn a_branch_with_a_multiply_in_its_slot_is_taken_elsewhere() {
        let (jr_ra, jalr_t9, jr_t9, call) = (0x03E0_0008, 0x0320_F809, 0x0320_0008, 1 << 26);
        for (branch, replacement, moved) in [
            (jr_ra, to(5), &[jr_ra, NOP][..]),
            (jalr_t9, to(5) | call, &[jr_t9, NOP]),
            (to(3) | call, to(5) | call, &[to(3), NOP]),
            (0x1085_0002, to(5), &[0x1085_0003, NOP, to(2), NOP, to(3), NOP]),
        ] {
            let code = repaired([branch, MUL_S, ADDU, MULT, NOP], &[]);
            assert_eq!(code[..2], [replacement, MUL_S]);
            assert_eq!(&code[5..][..moved.len()], moved);
            assert_eq!(hazards(&code, BASE).count(), 0);
        }
    }

    #[test]
    fn a_write_too_soon_after_a_read_comes_later() {
        let (beq, beq_here, jr_ra) = (0x1085_0002, 0x1085_0003, 0x03E0_0008);
        for (start, constants, expected) in [
            ([MFLO, MULT, ADDU], &[][..], &[to(5), MFLO, ADDU, NOP, to(2), MULT][..]),
            ([MFLO, ADDU, MULT], &[], &[MFLO, to(5), ADDU, NOP, to(3), MULT]),
            ([MFLO, MULT, ADDU], &[BASE + 4], &[MFLO, to(5), NOP, MULT, NOP, ADDU, to(3)]),
            ([MFLO, beq, MULT], &[], &[MFLO, to(5), NOP, beq_here, MULT, to(3), NOP, to(4)]),
            ([beq, MFLO, MULT], &[], &[to(5), NOP, MULT, beq_here, MFLO, to(2), NOP, to(3)]),
            ([jr_ra, MFLO, NOP], &[], &[to(5), NOP, NOP, MFLO, jr_ra]),
        ] {
            let code = repaired([start[0], start[1], start[2], NOP, NOP], constants);
            assert!([&code[..3], &code[5..]].concat().starts_with(expected), "{code:08x?}");
            assert_eq!(hazards(&code, BASE).count(), 0);
        }
        let jr_to_the_product = [0x0040_0008, MFLO, NOP, NOP, NOP];
        assert_eq!(repaired(jr_to_the_product, &[])[..5], jr_to_the_product);
    }
}
