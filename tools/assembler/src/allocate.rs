//! Gives each temporary a register, once the order of a region's instructions is known.

use crate::instruction::{FIRST_TEMPORARY, Instruction, Value};
use crate::parse::Region;

/// The register for every value, or the position in `order` at which none was left.
pub fn allocate(region: &Region, order: &[&Instruction]) -> Result<Vec<Value>, usize> {
    let count = FIRST_TEMPORARY + region.temporaries.len();
    let mut first_write = vec![usize::MAX; count];
    let mut last_use = vec![0; count];
    let mut busy_until = vec![0; count];
    for (position, instruction) in order.iter().enumerate() {
        for &value in instruction.reads.iter().filter(|&&value| first_write[value] > position) {
            busy_until[value] = position;
        }
        for &value in &instruction.writes {
            first_write[value] = first_write[value].min(position);
        }
        for &value in instruction.reads.iter().chain(&instruction.writes) {
            last_use[value] = position;
        }
    }

    let mut registers: Vec<Value> = (0..count).collect();
    for (position, instruction) in order.iter().enumerate() {
        for &value in &instruction.writes {
            if value < FIRST_TEMPORARY || first_write[value] != position {
                continue;
            }
            let fits = |&register: &Value| {
                region.is_vector(register) == region.is_vector(value)
                    && busy_until[register] <= position
                    && first_write[register] >= last_use[value]
            };
            // Lent registers go first, while they can. Then the longest idle: writing a register
            // that the instruction before wrote keeps the two from issuing together.
            let rank = |&register: &Value| (first_write[register], busy_until[register]);
            let register =
                region.free.iter().copied().filter(fits).min_by_key(rank).ok_or(position)?;
            busy_until[register] = last_use[value];
            registers[value] = register;
        }
    }
    Ok(registers)
}
