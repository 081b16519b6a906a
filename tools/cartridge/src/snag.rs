//! Instructions that a console runs rightly and a common emulator does not.
//!
//! docs/rust/emulators.md says which emulator each one stops, and how.

use crate::erratum::{CALL, COP1, JUMP, SPECIAL, fields, has_delay_slot};
use crate::halves;
use crate::operands::Operands;
use crate::values::{Value, Values};

/// What an interrupt must leave alone below the stack pointer.
const SPARE_STACK_BYTES: u32 = 128;
/// The registers that take an address in RAM: the RDP's two, the video's, the sound's, the
/// cartridge's and the controller bus's.
const ADDRESS_REGISTERS: [u32; 6] =
    [0xA410_0000, 0xA410_0004, 0xA440_0004, 0xA450_0000, 0xA460_0000, 0xA480_0000];
const PHYSICAL_BITS: u32 = 0x00FF_FFFF;

const STACK_POINTER: u32 = 29;
const STORE_WORD: u32 = 0x2B;
const RETURN_FROM_INTERRUPT: u32 = 0x4200_0018;

/// Why an instruction goes wrong in an emulator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Snag {
    /// The hardware drops an address's top bits, and emulators keep them.
    #[error("it gives a device a virtual address: mask it with 0x00FFFFFF")]
    VirtualAddress,
    /// A recompiler leaves out `ll` and `sc`.
    #[error("it is half of an atomic update: load and store, with interrupts off if need be")]
    Linked,
    /// A recompiler can enter an interrupt with the caller's stack pointer.
    #[error("its interrupt leaves under 128 bytes spare below the stack pointer")]
    TightInterruptFrame,
    /// A recompiler runs out of registers for it, and writes wrong code.
    #[error("it takes many registers, and is in a branch's delay slot")]
    CrowdedSlot,
    /// A recompiler shifts the two halves wrongly.
    #[error("it is `ldl` or `ldr` from a constant address: align the constant to 8")]
    UnalignedFromConstant,
    /// A recompiler can overwrite the count before it shifts.
    #[error("it shifts 64 bits into the register that holds the count")]
    ShiftIntoCount,
    /// A recompiler then takes the original for 32 bits.
    #[error("it copies the lower half of a register whose upper half is still wanted")]
    HalfCopied,
    /// A recompiler finds the half no register, and shifts another one.
    #[error("it is a `dsll32` whose upper half is never used")]
    HalfUnused,
}

/// Reads a program from top to bottom.
#[derive(Default)]
pub struct Scan {
    /// As a recompiler knows them, which forgets all at a jump.
    since_jump: Values,
    /// The compiler keeps a register's address across calls and loops.
    lasting: Values,
}

impl Scan {
    /// What is wrong with the next instruction, which is at `index`.
    pub fn judge(&self, code: &[u32], index: usize) -> Option<Snag> {
        let instruction = code[index];
        if index > 0 && is_crowded(code[index - 1], instruction) {
            return Some(Snag::CrowdedSlot);
        }
        match instruction >> 26 {
            // ll, lld, sc and scd.
            0x30 | 0x34 | 0x38 | 0x3C => Some(Snag::Linked),
            // ldl and ldr.
            0x1A | 0x1B => matches!(self.since_jump.source(instruction), Value::Constant(_))
                .then_some(Snag::UnalignedFromConstant),
            // dsllv, dsrlv and dsrav.
            SPECIAL if matches!(instruction & 0x3F, 0x14 | 0x16 | 0x17) => {
                (instruction >> 21 == instruction >> 11 & 0x1F).then_some(Snag::ShiftIntoCount)
            }
            STORE_WORD => {
                let address = self.lasting.address(instruction);
                let is_virtual = self.lasting.second(instruction).bits() & !PHYSICAL_BITS != 0;
                (is_virtual && ADDRESS_REGISTERS.map(Value::Constant).contains(&address))
                    .then_some(Snag::VirtualAddress)
            }
            _ if instruction == RETURN_FROM_INTERRUPT => (spare_stack_bytes(&code[..index])
                < SPARE_STACK_BYTES)
                .then_some(Snag::TightInterruptFrame),
            _ => None,
        }
    }

    /// Moves past the instruction at `index`.
    pub fn pass(&mut self, code: &[u32], index: usize) {
        self.since_jump.follow(code[index]);
        self.lasting.follow(code[index]);
        if index > 0 && is_jump(code[index - 1]) {
            self.note_jump();
        }
    }

    /// Says that a jump has been put just before the next instruction.
    pub fn note_jump(&mut self) {
        self.since_jump = Values::default();
    }
}

/// The index of each instruction with a snag in `code`, which starts at the address `base`.
pub fn snags(code: &[u32], base: u32) -> impl Iterator<Item = (usize, Snag)> {
    let mut scan = Scan::default();
    let scanned = (0..code.len()).filter_map(move |index| {
        let snag = scan.judge(code, index);
        scan.pass(code, index);
        Some((index, snag?))
    });
    scanned.chain(halves::snags(code, base))
}

/// Whether `slot` takes more registers than `branch` leaves it, if that is a conditional one.
fn is_crowded(branch: u32, slot: u32) -> bool {
    let is_float = matches!(fields(branch), (COP1, 8, _));
    let compares_two = Operands::of(branch).whole.count_ones() == 2 && has_delay_slot(branch);
    match fields(slot) {
        // sd; ldl, ldr, sdl and sdr.
        (0x3F, ..) => compares_two,
        (0x1A | 0x1B | 0x2C | 0x2D, ..) => compares_two || is_float,
        // Their 32-bit forms, and 64-bit shifts, products and sums of two registers.
        (0x22 | 0x26 | 0x2A | 0x2E, ..) => is_float,
        (SPECIAL, _, 0x14..=0x17 | 0x1C..=0x1F | 0x2C..=0x2F) => is_float,
        _ => false,
    }
}

/// `j`, `jal`, `jr` and `jalr`.
fn is_jump(instruction: u32) -> bool {
    matches!(fields(instruction), (JUMP | CALL, ..) | (SPECIAL, _, 8 | 9))
}

/// How much of its frame an interrupt's ending gives back, beyond the slots that it reads.
fn spare_stack_bytes(ending: &[u32]) -> u32 {
    let on_stack = ending.iter().rev().take_while(|&&it| it >> 21 & 31 == STACK_POINTER);
    let mut offsets = on_stack.map(|instruction| instruction & 0xFFFF);
    let frame_bytes = offsets.next().unwrap_or(0);
    frame_bytes.saturating_sub(offsets.max().unwrap_or(0) + 8)
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::erratum::tests::NOP;

    /// `lui $2, 0x800b`, and `ldl $3, 4($2)`.
    pub const LUI: u32 = 0x3C02_800B;
    pub const LDL: u32 = 0x6843_0004;
    pub const BC1T: u32 = 0x4501_0003;
    /// `dsllv $7, $10, $7`.
    pub const SHIFT_INTO_COUNT: u32 = 0x00EA_3814;

    fn found(code: &[u32]) -> Vec<(usize, Snag)> {
        snags(code, 0).collect()
    }

    #[test]
    fn a_device_must_be_given_a_masked_address() {
        let (load, call, store) = (0x8C83_0000, 0x0C00_0000, 0xAC43_0000);
        let (mask, and) = ([0x3C04_00FF, 0x3484_FFFF], 0x0064_1824);
        for register in ADDRESS_REGISTERS {
            let base = [0x3C02_0000 | register >> 16, 0x3442_0000 | register & 0xFFFF];
            let before = [&base[..], &mask, &[call, NOP, load]].concat();
            let ending = |ending: &[u32]| found(&[&before, ending].concat());
            assert_eq!(ending(&[store]), [(7, Snag::VirtualAddress)]);
            assert_eq!(ending(&[and, store]), []);
            assert_eq!(ending(&[store + 8]), [], "that is another register");
        }
    }

    #[test]
    fn both_halves_of_an_atomic_update_are_found() {
        assert_eq!(found(&[0xC043_0000, 0xE043_0000]), [(0, Snag::Linked), (1, Snag::Linked)]);
    }

    #[test]
    fn an_interrupt_must_leave_room_below_the_stack_pointer() {
        let ending = |frame: u32| [0xDFA1_0008, 0xD7BF_01F8, 0x27BD_0000 | frame, 0x4200_0018];
        assert_eq!(found(&ending(512 + 120)), [(3, Snag::TightInterruptFrame)]);
        assert_eq!(found(&ending(512 + 128)), []);
    }

    #[test]
    fn a_slot_is_crowded_by_what_it_and_its_branch_both_need() {
        let (lwr, sd, dmultu) = (0x9843_0003, 0xFC43_0000, 0x0022_001D);
        let (beq, beqz, jump) = (0x1085_0002, 0x1080_0002, 0x0800_0004);
        for (slot, crowded) in [(LDL, &[1, 3][..]), (lwr, &[1]), (dmultu, &[1]), (sd, &[3])] {
            let snags = found(&[BC1T, slot, beq, slot, beqz, slot, jump, slot]);
            assert_eq!(snags, Vec::from_iter(crowded.iter().map(|&it| (it, Snag::CrowdedSlot))));
        }
    }

    #[test]
    fn an_address_is_constant_until_a_jump_or_a_load() {
        let (addiu, beq, jump, load) = (0x2442_FFF4, 0x1085_0002, 0x0800_0004, 0x8C82_0000);
        let snag = [(3, Snag::UnalignedFromConstant)];
        for between in [[addiu, NOP], [beq, NOP], [NOP, jump]] {
            assert_eq!(found(&[LUI, between[0], between[1], LDL]), snag);
        }
        assert_eq!(found(&[LUI, jump, NOP, LDL, LUI, load, LDL]), []);
    }
}
