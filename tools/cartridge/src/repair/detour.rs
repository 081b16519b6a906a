//! Moves instructions out of the way.
//!
//! A linked program has no room to insert an instruction, so a pair of instructions or a branch
//! moves to spare words that the linker script reserves, and a jump takes its place.

use std::collections::HashSet;
use std::ops::Range;

use crate::erratum::{CALL, COP1, JUMP, REGIMM, SPECIAL, address, fields, has_delay_slot, target};

pub const NOP: u32 = 0;

/// What becomes of the instruction in a moved branch's delay slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// It runs before the branch, which must not depend on it.
    Stays,
    /// It goes along, two instructions from what ran before it and from what runs next.
    Moves,
}

/// Code under repair.
pub struct Program<'a> {
    pub code: &'a mut [u32],
    /// The address of its first word.
    pub base: u32,
    /// Whether a detour has found too few spare words left.
    pub is_out_of_room: bool,
    spare: Range<usize>,
    /// Addresses that something may jump to.
    pub targets: HashSet<u32>,
}

impl<'a> Program<'a> {
    /// Any of the `constants` may be an address to jump to.
    pub fn new(code: &'a mut [u32], base: u32, spare: Range<usize>, constants: &[u32]) -> Self {
        let branches =
            (0..code.len()).filter_map(|index| target(code[index], address(base, index)));
        let targets = branches.chain(constants.iter().copied()).collect();
        Self { code, base, is_out_of_room: false, spare, targets }
    }

    /// Replaces a plain instruction with two, which go elsewhere with one of its neighbours.
    pub fn split(&mut self, index: usize, steps: [u32; 2]) -> Option<()> {
        let place = self.spare.start;
        let moved = self.move_pair(index).map(|()| place);
        // A moved pair has a gap in it.
        if let Some(place) = moved.or_else(|| self.move_pair(index - 1).map(|()| place + 1)) {
            self.code[place..][..2].copy_from_slice(&steps);
            return Some(());
        }
        let branch = index + 1;
        if !has_delay_slot(self.code[branch]) || self.targets.contains(&address(self.base, branch))
        {
            return None;
        }
        // The steps run on into the moved branch.
        let place = self.add(&steps)?;
        self.move_branch(branch, Slot::Moves)?;
        self.code[branch] = self.code[branch] & 0xFC00_0000 | jump(place) & 0x03FF_FFFF;
        self.code[index] = NOP;
        Some(())
    }

    /// Runs two plain instructions elsewhere, apart from each other and from their neighbours.
    pub fn move_pair(&mut self, first: usize) -> Option<()> {
        let around = self.code.get(first.saturating_sub(1)..first + 2)?;
        if around.iter().copied().any(has_delay_slot)
            || self.targets.contains(&address(self.base, first + 1))
        {
            return None;
        }
        let back = address(self.base, first + 2);
        let place = self.add(&[self.code[first], NOP, self.code[first + 1], jump(back), NOP])?;
        self.code[first..][..2].copy_from_slice(&[jump(place), NOP]);
        self.targets.insert(back);
        Some(())
    }

    /// Takes a branch elsewhere. No branch reads a float's product, so that can stay.
    pub fn move_branch(&mut self, index: usize, slot: Slot) -> Option<()> {
        const RETURN_ADDRESS: u32 = 31;
        let (branch, next) = (self.code[index], address(self.base, index + 2));
        let onward = target(branch, address(self.base, index)).map(jump);
        let condition = branch >> 16 & 0x1F;
        let moved = if slot == Slot::Moves { self.code[index + 1] } else { NOP };
        let choice = || Some([branch & !0xFFFF | 3, moved, jump(next), NOP, onward?, NOP]);
        // Where there is one way on, the slot can run first, unless it writes the jump's register.
        let leave = |jump: u32| match slot {
            Slot::Stays => Some(vec![jump, NOP]),
            Slot::Moves if jump >> 26 == SPECIAL && jump >> 21 == moved >> 11 & 0x1F => None,
            Slot::Moves => Some(vec![moved, jump, NOP]),
        };
        let (opcode, place) = match fields(branch) {
            (opcode @ (JUMP | CALL), ..) => (opcode, self.add(&leave(onward?)?)?),
            // jr, and jalr, whose link a call makes instead.
            (SPECIAL, _, 8) => (JUMP, self.add(&leave(branch)?)?),
            (SPECIAL, register, 9) if branch >> 11 & 0x1F == RETURN_ADDRESS => {
                (CALL, self.add(&leave(register << 21 | 8)?)?)
            }
            // Not the likely forms, which may skip their slot, nor those that link.
            (4..=7, ..) => (JUMP, self.add(&choice()?)?),
            (REGIMM, ..) | (COP1, 8, _) if condition < 2 => (JUMP, self.add(&choice()?)?),
            _ => return None,
        };
        self.code[index] = opcode << 26 | jump(place) & 0x03FF_FFFF;
        if slot == Slot::Moves {
            self.code[index + 1] = NOP;
        }
        self.targets.insert(next);
        Some(())
    }

    /// Puts instructions in the spare words, and gives their address.
    pub fn add(&mut self, instructions: &[u32]) -> Option<u32> {
        let start = self.spare.start;
        self.is_out_of_room |= instructions.len() > self.spare.len();
        self.code[self.spare.clone()].get_mut(..instructions.len())?.copy_from_slice(instructions);
        self.spare.start += instructions.len();
        Some(address(self.base, start))
    }
}

pub fn jump(address: u32) -> u32 {
    JUMP << 26 | address >> 2 & 0x03FF_FFFF
}
