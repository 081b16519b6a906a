//! Orders a region's instructions so that both units are busy and few results are waited for.
//!
//! A list scheduler takes whichever instruction can issue soonest, and among those the most urgent.
//! A seeded search then varies the urgencies and keeps the quickest order that fits the registers.

use std::cmp::Reverse;

use crate::allocate::allocate;
use crate::dependencies::{Dependencies, interferes};
use crate::instruction::{FIRST_TEMPORARY, Instruction, Value};
use crate::opcodes::Kind;
use crate::parse::Region;
use crate::pipeline::Pipeline;
use crate::source::Error;

/// Variations tried for each instruction of a region.
const TRIES_PER_INSTRUCTION: usize = 12;
/// How far ahead of the earliest waiting instruction the scheduler may look. Looking far hides
/// more waits, but needs more registers. The first keeps the source's order.
const REACHES: [usize; 8] = [1, 4, 8, 16, 24, 40, 64, 128];

/// The region's instructions in their final order, with registers and delay slots.
pub fn arrange<'a>(region: &Region<'a>) -> Result<Vec<Instruction<'a>>, Error> {
    let Some(first) = region.instructions.first() else { return Ok(Vec::new()) };
    let scheduler = Scheduler {
        region,
        dependencies: Dependencies::new(&region.instructions),
        nop: Instruction::new(first.line, Kind::Arithmetic, 0),
    };
    let mut urgencies = scheduler.longest_paths();
    let (mut best, mut reach) = (scheduler.attempt(&urgencies, 1), 1);
    let mut random = Random(1);
    for round in 1..REACHES.len() + TRIES_PER_INSTRUCTION * urgencies.len() {
        let mut varied = urgencies.clone();
        let varied_reach = REACHES.get(round).copied().unwrap_or_else(|| {
            let start = random.below(varied.len());
            let change = random.below(49).cast_signed() - 24;
            varied.iter_mut().skip(start).take(1 + random.below(6)).for_each(|it| *it += change);
            (reach + random.below(5)).saturating_sub(2).max(1)
        });
        if let Ok(attempt) = scheduler.attempt(&varied, varied_reach)
            && best.as_ref().ok().is_none_or(|best| attempt.cost <= best.cost)
        {
            (best, urgencies, reach) = (Ok(attempt), varied, varied_reach);
        }
    }

    let Attempt { order, registers, .. } = best.map_err(|instruction| {
        instruction
            .line
            .error("too many temporaries are in use here: reorder, or `.lend` registers")
    })?;
    let assign = |instruction: &Instruction<'a>| {
        let mut assigned = instruction.clone();
        let fields = assigned.fields.iter_mut().map(|(value, _)| value);
        for value in fields.chain(&mut assigned.reads).chain(&mut assigned.writes) {
            *value = registers[*value];
        }
        assigned
    };
    Ok(order.into_iter().map(assign).collect())
}

struct Scheduler<'r, 'a> {
    region: &'r Region<'a>,
    dependencies: Dependencies,
    nop: Instruction<'a>,
}

struct Attempt<'s, 'a> {
    order: Vec<&'s Instruction<'a>>,
    registers: Vec<Value>,
    /// Cycles, then length.
    cost: (u32, usize),
}

impl<'a> Scheduler<'_, 'a> {
    /// For each instruction, the cycles of waiting that lie between it and the region's end.
    fn longest_paths(&self) -> Vec<isize> {
        let mut paths = vec![0; self.region.instructions.len()];
        for (index, later) in self.dependencies.later.iter().enumerate().rev() {
            let through = later.iter().map(|&(next, cycles)| paths[next] + cycles.max(1) as isize);
            paths[index] = through.max().unwrap_or(0);
        }
        paths
    }

    /// One order, or the instruction at which it runs out of registers.
    fn attempt(
        &self,
        urgencies: &[isize],
        reach: usize,
    ) -> Result<Attempt<'_, 'a>, &Instruction<'a>> {
        let order = self.fill_delay_slots(self.list(urgencies, reach));
        let registers = allocate(self.region, &order).map_err(|position| order[position])?;
        let mut pipeline = Pipeline::new(self.region.temporaries.len());
        order.iter().for_each(|instruction| _ = pipeline.issue(instruction));
        Ok(Attempt { cost: (pipeline.now, order.len()), order, registers })
    }

    fn list(&self, urgencies: &[isize], reach: usize) -> Vec<&Instruction<'a>> {
        let instructions = &self.region.instructions;
        let mut waiting_for = vec![0; instructions.len()];
        self.dependencies.later.iter().flatten().for_each(|&(index, _)| waiting_for[index] += 1);
        let mut ready: Vec<_> =
            (0..instructions.len()).filter(|&it| waiting_for[it] == 0).collect();
        let mut best_from = vec![0; instructions.len()];
        let mut pipeline = Pipeline::new(self.region.temporaries.len());
        let mut chained = None;
        let mut order = Vec::new();
        loop {
            let allowed = ready.iter().copied().filter(|&index| {
                !instructions[index].kind.is_vector() || chained.is_none_or(|link| link == index)
            });
            let Some(earliest) = allowed.clone().min() else { return order };
            let rank = |&index: &usize| {
                let cycle = pipeline.cycle_for(&instructions[index]).max(best_from[index]);
                (cycle, Reverse(urgencies[index]), index)
            };
            let within_reach = allowed.filter(|&index| index < earliest + reach);
            let next = within_reach.min_by_key(rank).unwrap_or(earliest);

            let cycle = pipeline.issue(&instructions[next]);
            order.push(&instructions[next]);
            ready.retain(|&index| index != next);
            if instructions[next].kind.is_vector() {
                chained = self.dependencies.chained[next];
            }
            for &(index, cycles) in &self.dependencies.later[next] {
                best_from[index] = best_from[index].max(cycle + cycles);
                waiting_for[index] -= 1;
                if waiting_for[index] == 0 {
                    ready.push(index);
                }
            }
        }
    }

    /// Puts a useful instruction behind each branch, or else a `nop`.
    fn fill_delay_slots<'s>(&'s self, order: Vec<&'s Instruction<'a>>) -> Vec<&'s Instruction<'a>> {
        let mut filled: Vec<&Instruction> = Vec::new();
        let mut movable_from = 0;
        for (index, &instruction) in order.iter().enumerate() {
            filled.push(instruction);
            if instruction.kind.has_delay_slot() {
                let can_move = |&position: &usize| {
                    let candidate = filled[position];
                    filled[position + 1..].iter().all(|passed| {
                        !(interferes(candidate, passed)
                            || candidate.kind.is_vector() && passed.kind.is_vector())
                    })
                };
                let position = (movable_from..filled.len() - 1).rev().take(12).find(can_move);
                // What follows can stay, if the path that branches cannot notice it.
                let is_harmless = |next: &&Instruction| {
                    next.kind == Kind::Arithmetic && next.writes[0] >= FIRST_TEMPORARY
                };
                match position {
                    Some(position) => filled[position..].rotate_left(1),
                    None if order.get(index + 1).is_some_and(is_harmless) => {
                        movable_from = filled.len() + 1;
                        continue;
                    }
                    None => filled.push(&self.nop),
                }
            }
            if instruction.kind.has_delay_slot() || instruction.kind == Kind::Break {
                movable_from = filled.len();
            }
        }
        filled
    }
}

/// A linear congruential generator, so that every build gives the same code.
struct Random(u32);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as usize % limit
    }
}
