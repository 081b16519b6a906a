//! Moves or rewrites the instructions that emulators' recompilers get wrong.

use super::detour::{Program, Slot};
use crate::erratum::has_delay_slot;
use crate::halves;
use crate::operands::Operands;
use crate::snag::{Scan, Snag};

/// No compiler uses `$27`, and the interrupt entry keeps it.
const SPARE_REGISTER: u32 = 27;

impl Program<'_> {
    /// A recompiler forgets its constants at a jump, so any detour on the way to a load will do.
    pub fn avoid_snags(&mut self) {
        let mut scan = Scan::default();
        for index in 0..self.code.len() {
            match scan.judge(self.code, index) {
                Some(Snag::CrowdedSlot) => self.relieve_slot(index),
                Some(Snag::ShiftIntoCount) => self.copy_count(index),
                _ => None,
            };
            if scan.judge(self.code, index) == Some(Snag::UnalignedFromConstant) {
                let mut nearby = (index.saturating_sub(2)..=index).rev();
                let moved = nearby.find_map(|first| match has_delay_slot(self.code[first]) {
                    true => self.move_branch(first, Slot::Moves),
                    false => self.move_pair(first),
                });
                moved.inspect(|()| scan.note_jump());
            }
            scan.pass(self.code, index);
        }
    }

    /// Has a slot run before its branch, unless the branch would notice.
    fn relieve_slot(&mut self, index: usize) -> Option<()> {
        let (branch, slot) = (self.code[index - 1], self.code[index]);
        let is_independent = Operands::of(slot).written & Operands::of(branch).whole == 0;
        is_independent.then(|| self.move_branch(index - 1, Slot::Stays))?
    }

    pub fn keep_upper_halves(&mut self) {
        // A pair can take a second snag along, which the next round finds.
        for _ in 0..2 {
            let found = halves::snags(self.code, self.base);
            let words = Vec::from_iter(found.iter().map(|&(index, _)| self.code[index]));
            for ((index, snag), word) in found.into_iter().zip(words) {
                match snag {
                    _ if self.code[index] != word => None,
                    Snag::HalfCopied => self.copy_whole(index),
                    _ => self.use_upper_half(index),
                };
            }
        }
    }

    /// Has an `sll` work on a whole copy of its register.
    fn copy_whole(&mut self, index: usize) -> Option<()> {
        let (shift, before) = (self.code[index], index.checked_sub(1)?);
        if has_delay_slot(self.code[before]) {
            return self.move_branch(before, Slot::Moves);
        }
        let result = shift >> 11 & 0x1F;
        self.split(index, [copy(result, shift >> 16 & 0x1F), result << 16 | result << 11])
    }

    /// Has a shift take its count from a copy.
    fn copy_count(&mut self, index: usize) -> Option<()> {
        let shift = self.code[index];
        let steps = [copy(SPARE_REGISTER, shift >> 21), SPARE_REGISTER << 21 | shift & 0x1F_FFFF];
        self.go_through_spare(index, steps)
    }

    /// Has a `dsll32` deliver its result by a `dsrl` of nothing, which reads both halves.
    fn use_upper_half(&mut self, index: usize) -> Option<()> {
        const RESULT: u32 = 0x1F << 11;
        const DSRL: u32 = 0x3A;
        let shift = self.code[index];
        let first = shift & !RESULT | SPARE_REGISTER << 11;
        self.go_through_spare(index, [first, SPARE_REGISTER << 16 | shift & RESULT | DSRL])
    }

    /// Replaces an instruction with two. The first writes only the spare register, so it can run
    /// before a branch.
    fn go_through_spare(&mut self, index: usize, [first, second]: [u32; 2]) -> Option<()> {
        let (shift, before) = (self.code[index], index.checked_sub(1)?);
        if !has_delay_slot(self.code[before]) {
            return self.split(index, [first, second]);
        }
        self.code[index] = second;
        let moved = self.move_branch(before, Slot::Moves);
        self.code[index] = if moved.is_some() { first } else { shift };
        moved
    }
}

/// `move to, from`.
fn copy(to: u32, from: u32) -> u32 {
    from << 16 | to << 11 | 0x25
}

#[cfg(test)]
mod tests {
    use crate::halves::tests::{LOAD, LOWER, RAISE, UPPER};
    use crate::repair::detour::NOP;
    use crate::repair::tests::{ADDU, BASE, repaired, to};
    use crate::snag::snags;
    use crate::snag::tests::{BC1T, LDL, LUI, SHIFT_INTO_COUNT};

    const JR_RA: u32 = 0x03E0_0008;

    /// Insists that five instructions start like this once repaired, and have no snag left.
    fn assert_unsnagged(start: [u32; 5], expected: &[u32]) {
        assert_ne!(snags(&start, BASE).count(), 0);
        let code = repaired(start, &[]);
        assert!(code.starts_with(expected), "{code:08x?}");
        assert_eq!(snags(&code, BASE).count(), 0);
    }

    #[test]
    fn an_unaligned_access_is_parted_from_its_float_branch_or_its_constant() {
        let branch = [to(5), LDL, NOP, NOP, NOP, BC1T, NOP, to(2), NOP, to(4), NOP];
        assert_unsnagged([BC1T, LDL, NOP, NOP, NOP], &branch);
        let pair = [LUI, to(5), NOP, LDL, NOP, LDL, NOP, LDL, to(3), NOP];
        assert_unsnagged([LUI, LDL, LDL, LDL, NOP], &pair);
        let ending = [NOP, NOP, LUI, to(5), NOP, LDL, JR_RA, NOP];
        assert_unsnagged([NOP, NOP, LUI, JR_RA, LDL], &ending);
    }

    #[test]
    fn a_shift_into_its_own_count_reads_a_copy() {
        // move $27, $7; dsllv $7, $10, $27.
        let (first, second) = (0x0007_D825, 0x036A_3814);
        let pair = [NOP, to(5), NOP, NOP, NOP, first, second, ADDU, to(3)];
        assert_unsnagged([NOP, SHIFT_INTO_COUNT, ADDU, NOP, NOP], &pair);
        let ending = [to(5), first, NOP, NOP, NOP, second, JR_RA];
        assert_unsnagged([JR_RA, SHIFT_INTO_COUNT, NOP, NOP, NOP], &ending);
    }

    #[test]
    fn an_upper_half_is_kept_by_a_whole_copy() {
        // move $3, $2; sll $3, $3, 0.
        let (first, second) = (0x0002_1825, 0x0003_1800);
        let pair = [LOAD, to(5), NOP, NOP, NOP, first, second, UPPER, to(3)];
        assert_unsnagged([LOAD, LOWER, UPPER, NOP, NOP], &pair);
        let ending = [NOP, to(5), NOP, JR_RA, UPPER, LOAD, first, second, to(3)];
        assert_unsnagged([NOP, LOAD, LOWER, JR_RA, UPPER], &ending);
        let hemmed_in = [JR_RA, NOP, NOP, to(5), NOP, first, second, UPPER, JR_RA];
        assert_unsnagged([JR_RA, NOP, LOWER, JR_RA, UPPER], &hemmed_in);
    }

    #[test]
    fn an_unused_upper_half_is_given_a_use() {
        // dsll32 $27, $5, 24; dsrl $2, $27, 0.
        let pair = [NOP, to(5), NOP, NOP, NOP, 0x0005_DE3C, 0x001B_103A, LOWER, to(3)];
        assert_unsnagged([NOP, RAISE, LOWER, NOP, NOP], &pair);
    }
}
