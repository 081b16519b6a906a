//! This crate is the profiler, which shows where the CPU's time goes in a frame, cache misses
//! included. It can also order the game's functions so that they seldom evict each other.
//!
//! ```sh
//! cargo xtask profile moth --at 20 # the costliest functions, 20 s into a course
//! cargo xtask profile --place      # writes a new order to ld/placement.ld
//! ```
//!
//! ares plays up to a [`Moment`] and dumps the console's memory. A small interpreter then runs that
//! frame again and notes every instruction. Start with [`Profile`], and see `docs/inside/profiler.md`.

#![forbid(unsafe_code)]

mod cache;
mod costs;
mod cpu;
mod fpu;
mod memory;
mod moment;
mod order;
mod program;

use std::path::Path;

use miette::Result;
use updraft_cartridge::Rom;
use updraft_runner::Failure;
use updraft_setup::Ares;

use self::cpu::{Cpu, Step};
pub use self::moment::Moment;
use self::program::Program;

/// Every instruction of some frames.
pub struct Profile {
    program: Program,
    frames: Vec<Vec<Step>>,
}

impl Profile {
    /// Traces one frame at each moment. `elf` is the ROM's program, and the logs go into `out`.
    pub fn take(
        rom: &Rom,
        elf: &[u8],
        ares: &Ares,
        moments: &[Moment],
        out: &Path,
    ) -> Result<Self, Failure> {
        let frames = updraft_bench::in_parallel(moments, |moment| {
            let dumped = moment.dump(rom, ares, out)?;
            Ok::<_, Failure>(Cpu::resume(dumped, rom.bytes())?.trace()?)
        })?;
        Ok(Self { program: Program::parse(elf)?, frames })
    }

    /// The mean frame and so many of its costliest functions, as a table.
    pub fn table(&self, functions: usize) -> String {
        costs::table(&self.program, &self.frames, functions)
    }

    /// The text of an `ld/placement.ld` under which these frames would miss the cache less.
    pub fn placement(&self) -> Result<String> {
        self.program.placement(&order::search(&self.program, &self.frames)?)
    }

    /// How much to add to `CONSTANTS_LEAD_BYTES`, and the microseconds that a frame would gain.
    pub fn better_lead(&self) -> (u32, f64) {
        costs::better_lead(&self.program, &self.frames)
    }
}
