//! Adds up what the traced instructions cost.

use std::collections::{BTreeMap, HashSet};

use rustc_demangle::demangle;

use crate::cache::{CODE_LINE_BYTES, Caches, DATA_LINE_BYTES, LINES};
use crate::cpu::Step;
use crate::program::Program;

const CYCLES_PER_US: f64 = 93.75;
const LEAD_STEP_BYTES: usize = 256;

/// Running, fetching code for the first time in the frame, fetching it again, and waiting for data.
type Cycles = [u32; 4];

pub fn table(program: &Program, frames: &[Vec<Step>], rows: usize) -> String {
    let (mut whole, mut each) = (Cycles::default(), BTreeMap::<_, Cycles>::new());
    for frame in frames {
        let (mut caches, mut fetched) = (Caches::EMPTY, HashSet::new());
        for &Step { address, cycles, access } in frame {
            let code = caches.fetch(address);
            let first =
                if code > 0 && fetched.insert(address / CODE_LINE_BYTES) { code } else { 0 };
            let data = access.map_or(0, |(at, is_store)| caches.access(at, is_store));
            for sums in [&mut whole, each.entry(program.find(address)).or_default()] {
                let parts = [cycles.into(), first, code - first, data];
                sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
            }
        }
    }
    let mut each = Vec::from_iter(each);
    each.sort_by_key(|(_, cycles)| std::cmp::Reverse(cycles.iter().sum::<u32>()));
    let row = |cycles: Cycles, name: &str| {
        let columns = [cycles.iter().sum()].into_iter().chain(cycles);
        let columns = columns.map(|it| format!("{:8.0}", mean_us(it, frames)));
        format!("{}  {name}\n", columns.collect::<String>())
    };
    let functions = each.into_iter().take(rows).map(|(index, cycles)| {
        let name = index.map(|it| format!("{:#}", demangle(&program.functions[it].names[0])));
        row(cycles, name.as_deref().unwrap_or("(detours)"))
    });
    let heading = "   Total Running    Code Evicted    Data  Microseconds in a frame\n";
    format!("{heading}{}{}", row(whole, "(all)"), functions.collect::<String>())
}

/// A longer lead moves the constants, and all after them but the stack, down by as much.
pub fn better_lead(program: &Program, frames: &[Vec<Step>]) -> (u32, f64) {
    let waits = |lead: u32| {
        let (mut caches, accesses) =
            (Caches::EMPTY, frames.iter().flatten().flat_map(|it| it.access));
        let moved = |address: u32| address - if address < program.stack_start { lead } else { 0 };
        accesses.map(|(address, is_store)| caches.access(moved(address), is_store)).sum::<u32>()
    };
    let leads =
        (0..).step_by(LEAD_STEP_BYTES).take(LINES * DATA_LINE_BYTES as usize / LEAD_STEP_BYTES);
    let (least, lead) = leads.map(|lead| (waits(lead), lead)).min().unwrap_or_default();
    (lead, mean_us(waits(0) - least, frames))
}

fn mean_us(cycles: u32, frames: &[Vec<Step>]) -> f64 {
    f64::from(cycles) / CYCLES_PER_US / frames.len() as f64
}
