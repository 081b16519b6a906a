//! Searches for an order of the functions in which they seldom evict each other.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use miette::{Result, miette};

use crate::cache::{CODE_LINE_BYTES, LINES};
use crate::cpu::Step;
use crate::program::Program;

/// Twice as many would gain a frame about 0.03 ms more.
const TRIES: u32 = 40_000;
/// What the linker aligns a function to.
const ALIGNMENT: u32 = 8;
/// A function is often tried beside one that runs within this many stretches of it.
const NEIGHBOURS: usize = 8;

/// Instructions that ran one after another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stretch {
    /// An index of [`Layout::bytes`].
    function: usize,
    /// The offsets of the first and the last.
    first: u32,
    last: u32,
}

#[derive(Clone)]
struct Layout {
    /// Each function's size.
    bytes: Vec<u32>,
    /// Each function's address. Those that are not in the order keep theirs.
    addresses: Vec<u32>,
    /// Where the order begins.
    start: u32,
}

/// Indices of the program's functions. The same frames always give the same order.
pub fn search(program: &Program, frames: &[Vec<Step>]) -> Result<Vec<usize>> {
    let (used, stretches) = stretches(program, frames);
    let functions = || used.iter().map(|&index| &program.functions[index]);
    let first = program.functions.iter().filter(|it| it.is_first());
    let start = first.map(|it| it.address + it.bytes).max();
    let mut layout = Layout {
        bytes: functions().map(|it| it.bytes).collect(),
        addresses: functions().map(|it| it.address).collect(),
        start: start.ok_or_else(|| miette!("the program has no memcpy"))?,
    };
    let order = (0..used.len()).filter(|&it| program.functions[used[it]].is_movable()).collect();
    Ok(layout.improve(order, &stretches, TRIES).into_iter().map(|it| used[it]).collect())
}

/// The functions in the order of their first use, and what ran of them.
fn stretches(program: &Program, frames: &[Vec<Step>]) -> (Vec<usize>, Vec<Stretch>) {
    let (mut used, mut numbers) = (Vec::new(), HashMap::new());
    let (mut stretches, mut seen) = (Vec::<Stretch>::new(), HashSet::new());
    for run in frames.iter().flat_map(|it| it.chunk_by(|a, b| a.address + 4 == b.address)) {
        let Some(index) = program.find(run[0].address) else { continue };
        let found = &program.functions[index];
        if !found.is_movable() && !found.is_first() {
            continue;
        }
        let function = *numbers.entry(index).or_insert_with(|| {
            used.push(index);
            used.len() - 1
        });
        if stretches.last().is_some_and(|it| it.function != function) {
            seen.clear();
        }
        let [first, last] = [run[0], run[run.len() - 1]].map(|it| it.address - found.address);
        // A loop that calls nothing cannot miss again, so once round is enough.
        let stretch = Stretch { function, first, last };
        stretches.extend(seen.insert(stretch).then_some(stretch));
    }
    (used, stretches)
}

impl Layout {
    /// Moves one function at a time, and keeps each move that does no harm.
    fn improve(&mut self, mut order: Vec<usize>, stretches: &[Stretch], tries: u32) -> Vec<usize> {
        let (mut random, mut least) = (Rng::with_seed(1), self.misses(&order, stretches));
        for _ in 0..tries {
            let moment = random.usize(..stretches.len());
            let mut choose = |at: usize| {
                let busy = stretches.get(at).map(|it| it.function).filter(|_| random.u8(..5) < 3);
                let place = busy.and_then(|busy| order.iter().position(|&it| it == busy));
                place.unwrap_or_else(|| random.usize(..order.len()))
            };
            let (from, to) = (choose(moment), choose(moment + 1 + moment % NEIGHBOURS));
            let moved = order.remove(from);
            order.insert(to, moved);
            let misses = self.misses(&order, stretches);
            if misses <= least {
                least = misses;
            } else {
                order.remove(to);
                order.insert(from, moved);
            }
        }
        order
    }

    fn misses(&mut self, order: &[usize], stretches: &[Stretch]) -> u32 {
        let mut address = self.start;
        for &function in order {
            self.addresses[function] = address.next_multiple_of(ALIGNMENT);
            address = self.addresses[function] + self.bytes[function];
        }
        let (mut held, mut misses) = ([u32::MAX; LINES], 0);
        for &Stretch { function, first, last } in stretches {
            let [first, last] =
                [first, last].map(|offset| (self.addresses[function] + offset) / CODE_LINE_BYTES);
            for line in first..last + 1 {
                let before = std::mem::replace(&mut held[line as usize % LINES], line);
                misses += u32::from(before != line);
            }
        }
        misses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caller_and_its_helper_that_lie_a_cache_apart_are_parted() {
        let mut layout = Layout { bytes: vec![64, 16_320, 64], addresses: vec![0; 3], start: 0 };
        let call = [0, 2].map(|function| Stretch { function, first: 0, last: 60 });
        let stretches = call.repeat(10);
        assert_eq!(layout.misses(&[0, 1, 2], &stretches), 40);
        let order = layout.improve(vec![0, 1, 2], &stretches, 20);
        assert_eq!(layout.misses(&order, &stretches), 4);
    }
}
