//! Which instructions of a region must stay in order.

use crate::instruction::Instruction;
use crate::opcodes::Kind;
use crate::pipeline::latency;

/// A region's constraints, by each instruction's index in the source.
pub struct Dependencies {
    /// The instructions that must come later, each with the cycles that it would best wait.
    pub later: Vec<Vec<(usize, u32)>>,
    /// The vector instruction that must be the very next, as it needs the accumulator or a carry.
    pub chained: Vec<Option<usize>>,
}

impl Dependencies {
    pub fn new(instructions: &[Instruction]) -> Self {
        let count = instructions.len();
        let mut later = vec![Vec::new(); count];
        let mut chained = vec![None; count];
        let mut previous_vector: Option<usize> = None;
        for (index, instruction) in instructions.iter().enumerate() {
            for (earlier, first) in instructions[..index].iter().enumerate() {
                if first.writes.iter().any(|value| instruction.reads.contains(value)) {
                    later[earlier].push((index, latency(first)));
                } else if conflict(first, instruction) {
                    later[earlier].push((index, 0));
                }
            }
            if instruction.kind.is_vector() {
                let needed = |&previous: &usize| {
                    instruction.kind == Kind::Accumulate
                        || instructions[previous].kind == Kind::Carry
                };
                if let Some(previous) = previous_vector.filter(needed) {
                    chained[previous] = Some(index);
                    later[previous].push((index, 1));
                }
                previous_vector = Some(index);
            }
        }
        let mut dependencies = Self { later, chained };
        for head in 0..count {
            if !dependencies.chained.contains(&Some(head)) {
                dependencies.hold_back(head);
            }
        }
        dependencies
    }

    /// A chain cannot be interrupted, so its head waits for all that the rest of it waits for.
    fn hold_back(&mut self, head: usize) {
        let links: Vec<_> = std::iter::successors(Some(head), |&link| self.chained[link]).collect();
        let position =
            |index| (0..).zip(&links).find(|&(_, &link)| link == index).map(|(at, _)| at);
        let span = head + 1..=links[links.len() - 1];
        for later in &mut self.later[..head] {
            let waits = later.iter().filter(|(index, _)| span.contains(index));
            let wait = waits
                .map(|&(index, cycles)| position(index).map_or(0, |at| cycles.saturating_sub(at)))
                .max();
            later.extend(wait.map(|cycles| (head, cycles)));
        }
    }
}

/// Whether `second` must follow `first`, for another reason than reading its result.
fn conflict(first: &Instruction, second: &Instruction) -> bool {
    let ends = |kind: Kind| kind.has_delay_slot() || kind == Kind::Break;
    ends(first.kind) || ends(second.kind) || interferes(first, second)
}

/// Whether the two touch the same register, memory or hidden state, and one of them changes it.
pub fn interferes(first: &Instruction, second: &Instruction) -> bool {
    let one_way = |writer: &Instruction, other: &Instruction| {
        use Kind::*;
        writer
            .writes
            .iter()
            .any(|value| other.reads.contains(value) || other.writes.contains(value))
            || matches!(
                (writer.kind, other.kind),
                (Store | Device, Load | Store | Device)
                    | (Compare | WriteFlags, Compare | WriteFlags | Merge | ReadFlags)
                    | (Divide, Divide)
            )
    };
    one_way(first, second) || one_way(second, first)
}
