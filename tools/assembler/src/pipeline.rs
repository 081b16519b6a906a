//! When the RSP issues each instruction of a straight run.
//!
//! A scalar and a vector instruction that follow each other issue together. A vector register can
//! be read four cycles after it is written, and a scalar one three cycles after a load. A store
//! cannot issue exactly two cycles after a load.

use crate::instruction::{FIRST_TEMPORARY, Instruction};
use crate::opcodes::Kind;

/// Cycles from an instruction's issue until its result can be read.
pub fn latency(instruction: &Instruction) -> u32 {
    match instruction.kind {
        Kind::Arithmetic | Kind::Call => 1,
        // The loads and moves whose result is a scalar: not LWC2 or MTC2.
        Kind::Load if instruction.bits >> 26 != 0x32 => 3,
        Kind::Move if instruction.bits >> 23 & 1 == 0 => 3,
        Kind::Device | Kind::ReadFlags => 3,
        _ => 4,
    }
}

pub struct Pipeline<'a> {
    /// The cycle of the latest issue.
    pub now: u32,
    /// The latest instruction, if another could still join it.
    alone: Option<&'a Instruction<'a>>,
    in_delay_slot: bool,
    /// When each value can be read.
    ready: Vec<u32>,
    /// Bit n is set if a load issued n cycles before `now`.
    loads: u32,
}

impl<'a> Pipeline<'a> {
    pub fn new(temporaries: usize) -> Self {
        let ready = vec![0; FIRST_TEMPORARY + temporaries];
        Self { now: 0, alone: None, in_delay_slot: false, ready, loads: 0 }
    }

    /// The instruction that `next` would issue with.
    fn partner(&self, next: &Instruction) -> Option<&'a Instruction<'a>> {
        self.alone.filter(|first| {
            let touches = |value| next.reads.contains(value) || next.writes.contains(value);
            let sets_flags = matches!(first.kind, Kind::Compare | Kind::Merge | Kind::WriteFlags);
            let uses_flags = matches!(next.kind, Kind::Compare | Kind::Merge)
                || matches!(next.kind, Kind::ReadFlags | Kind::WriteFlags);
            first.kind.is_vector() != next.kind.is_vector()
                && !first.writes.iter().any(touches)
                && !(sets_flags && uses_flags)
        })
    }

    /// The cycle in which `next` would issue.
    pub fn cycle_for(&self, next: &Instruction) -> u32 {
        let partner = self.partner(next);
        let operands = next.reads.iter().map(|&value| self.ready[value]).max().unwrap_or(0);
        let mut cycle = operands.max(self.now + u32::from(partner.is_none()));
        if next.kind == Kind::Store || next.kind.crosses_units() {
            while (self.now + 2).checked_sub(cycle).is_some_and(|age| self.loads >> age & 1 == 1) {
                cycle += 1;
            }
        }
        cycle
    }

    pub fn issue(&mut self, next: &'a Instruction<'a>) -> u32 {
        let (cycle, partner) = (self.cycle_for(next), self.partner(next));
        if partner.is_some() {
            // The pair waits together.
            self.loads &= !1;
        }
        self.loads <<= cycle - self.now;
        self.now = cycle;
        for instruction in partner.into_iter().chain([next]) {
            instruction
                .writes
                .iter()
                .for_each(|&value| self.ready[value] = cycle + latency(instruction));
            self.loads |=
                u32::from(instruction.kind == Kind::Load || instruction.kind.crosses_units());
        }
        let closed = partner.is_some() || self.in_delay_slot || next.kind.has_delay_slot();
        self.alone = (!closed).then_some(next);
        self.in_delay_slot = next.kind.has_delay_slot();
        cycle
    }
}

/// The cycle of each instruction, when all have their registers and no branch is taken.
pub fn cycles(instructions: &[Instruction]) -> impl Iterator<Item = u32> {
    let mut pipeline = Pipeline::new(0);
    instructions.iter().map(move |instruction| pipeline.issue(instruction))
}
