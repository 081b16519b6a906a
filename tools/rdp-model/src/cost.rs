//! From pixels, spans, modes and loads to time.

use std::collections::BTreeMap;
use std::fmt;

use crate::command::{Operation, commands};
use crate::footprint::Footprint;
use crate::state::{Cycle, Modes, State};

const CYCLES_PER_MS: f64 = 62_500.0;

const SPAN_CYCLES: f64 = 12.0;
const TRIANGLE_CYCLES: f64 = 40.0;
const RECTANGLE_CYCLES: f64 = 14.0;
const LOADED_BYTE_CYCLES: f64 = 700.0 / 2048.0;
/// Unmeasured, and bound by memory: a whole screen is charged 0.9 ms, three times its best.
const DIRECT_PIXEL_CYCLES: f64 = 0.7;

/// Cycles a pixel: in one cycle, in two, and in each with image read.
type Rates = [f64; 4];

// From a rectangle 320 pixels wide on a console (Thar0's RDP-Timing-Tests), so these include its
// spans. Colour and depth were in separate banks.
const MEASURED_WIDTH: f64 = 320.0;
const NO_DEPTH: Rates = [1.05, 2.06, 2.27, 2.18];
const DEPTH_FAILS: Rates = [1.39, 2.31, 2.25, 2.45];
const DEPTH_WRITTEN_WITHOUT_VIDEO: Rates = [1.81, 2.11, 2.89, 2.79];
const DEPTH_PASSES_AND_WRITTEN: Rates = [3.20, 3.12, 4.03, 3.95];
/// Unmeasured. The greater of two estimates: a write without a test, which moves as much, and a
/// test with a write, less what a write adds to no depth.
const DEPTH_PASSES: Rates = [2.26, 2.86, 3.18, 3.07];
const VIDEO_FACTOR: f64 = 1.1;
const SHARED_BANK_FACTOR: f64 = 1.3;

/// What the commands do not say.
#[derive(Clone, Copy, Debug)]
pub struct Assumptions {
    /// Scales the 12 cycles of a span, the least certain of the large charges.
    pub span_factor: f64,
    /// Whether anti-aliasing is charged an image read even where the modes ask for none.
    pub anti_aliasing_reads: bool,
    /// Whether depth tests pass.
    pub depth_passes: bool,
    /// Whether the video is reading RAM too.
    pub is_video_on: bool,
}

impl Default for Assumptions {
    /// The benchmark's: the dearer of each choice.
    fn default() -> Self {
        Self { span_factor: 1.0, anti_aliasing_reads: true, depth_passes: true, is_video_on: true }
    }
}

/// The settings that some primitives share. It is shown in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    /// The Set Other Modes command.
    pub modes: u64,
    /// The Set Combine Mode command, or 0 in fill and copy modes.
    pub combiner: u64,
    shares_bank: bool,
}

impl Material {
    fn pixel_cycles(&self, assumptions: Assumptions) -> f64 {
        let modes = Modes(self.modes);
        if modes.is_direct() {
            return DIRECT_PIXEL_CYCLES;
        }
        let reads = modes.has(Modes::READ_IMAGE | Modes::ALWAYS_BLEND)
            || modes.has(Modes::ANTI_ALIAS) && assumptions.anti_aliasing_reads;
        let column = usize::from(modes.cycle() == Cycle::Two) + 2 * usize::from(reads);
        let video = if assumptions.is_video_on { VIDEO_FACTOR } else { 1.0 };
        let cycles = match (modes.has(Modes::TEST_DEPTH), modes.has(Modes::WRITE_DEPTH)) {
            (false, false) => NO_DEPTH[column],
            (false, true) => DEPTH_WRITTEN_WITHOUT_VIDEO[column] * video,
            (true, _) if !assumptions.depth_passes => DEPTH_FAILS[column],
            (true, false) => DEPTH_PASSES[column],
            (true, true) => DEPTH_PASSES_AND_WRITTEN[column],
        };
        let bank = if self.shares_bank { SHARED_BANK_FACTOR } else { 1.0 };
        cycles * bank - SPAN_CYCLES / MEASURED_WIDTH
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let modes = Modes(self.modes);
        formatter.write_str(match modes.cycle() {
            Cycle::One => "1-cycle",
            Cycle::Two => "2-cycle",
            Cycle::Copy => return formatter.write_str("copy"),
            Cycle::Fill => return formatter.write_str("fill"),
        })?;
        let traits = [
            (Modes::PERSPECTIVE, "perspective"),
            (Modes::TEST_DEPTH, "Z-test"),
            (Modes::WRITE_DEPTH, "Z-write"),
            (Modes::ANTI_ALIAS, "AA"),
            (Modes::READ_IMAGE, "read"),
        ];
        let mut present = traits.into_iter().filter(|&(bit, _)| modes.has(bit));
        present.try_for_each(|(_, word)| write!(formatter, " {word}"))
    }
}

/// What is drawn in one material.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Triangle commands.
    pub triangles: u32,
    /// Those that hold the top-left sample of a pixel inside the scissor.
    pub covering_triangles: u32,
    /// Rectangle commands.
    pub rectangles: u32,
    /// Rows of a primitive inside the scissor.
    pub spans: u32,
    /// Pixels that those touch.
    pub pixels: u32,
    /// Rows above the scissor.
    pub skipped_rows: u32,
}

impl Tally {
    /// The modelled time, in this material.
    pub fn ms(&self, material: &Material, assumptions: Assumptions) -> f64 {
        let cycles = f64::from(self.triangles) * TRIANGLE_CYCLES
            + f64::from(self.rectangles) * RECTANGLE_CYCLES
            + f64::from(self.spans) * SPAN_CYCLES * assumptions.span_factor
            + f64::from(self.pixels) * material.pixel_cycles(assumptions)
            + f64::from(self.skipped_rows);
        cycles / CYCLES_PER_MS
    }
}

/// All that a frame gives the RDP to do.
#[derive(Clone, Debug, Default)]
pub struct Work {
    /// The primitives.
    pub materials: BTreeMap<Material, Tally>,
    /// Texture loads.
    pub loads: u32,
    /// What they move.
    pub loaded_bytes: u32,
    /// For syncs and settings.
    command_cycles: u32,
}

impl Work {
    /// Counts the work in one frame's commands.
    pub fn of(frame: &[u64]) -> Self {
        let (mut state, mut work) = (State::default(), Self::default());
        for command in commands(frame) {
            match command.operation {
                operation if operation.is_primitive() => {
                    let modes = state.modes.unwrap_or_default();
                    let scissor = state.scissor.unwrap_or_default();
                    let footprint = Footprint::of(&command, scissor, modes.is_direct());
                    let tally = work.materials.entry(material(&state)).or_default();
                    let is_triangle = operation == Operation::Triangle;
                    tally.triangles += u32::from(is_triangle);
                    tally.covering_triangles += u32::from(is_triangle && footprint.covers_a_pixel);
                    tally.rectangles += u32::from(!is_triangle);
                    tally.spans += footprint.spans;
                    tally.pixels += footprint.pixels;
                    tally.skipped_rows += footprint.skipped_rows;
                }
                operation if operation.is_load() => {
                    work.loads += 1;
                    work.loaded_bytes +=
                        state.load(&command).map_or(0, |it| it.rows * it.row_bytes);
                }
                Operation::SyncPipe | Operation::SyncFull => work.command_cycles += 50,
                Operation::SyncTile => work.command_cycles += 33,
                Operation::SyncLoad => work.command_cycles += 25,
                _ => work.command_cycles += 1,
            }
            state.apply(&command);
        }
        work
    }

    /// Triangles that cover a pixel.
    pub fn covering_triangles(&self) -> u32 {
        self.materials.values().map(|tally| tally.covering_triangles).sum()
    }

    /// The modelled time of the texture loads.
    pub fn load_ms(&self) -> f64 {
        f64::from(self.loaded_bytes) * LOADED_BYTE_CYCLES / CYCLES_PER_MS
    }

    /// The modelled time of the syncs and settings.
    pub fn command_ms(&self) -> f64 {
        f64::from(self.command_cycles) / CYCLES_PER_MS
    }

    /// The modelled time of the whole frame.
    pub fn ms(&self, assumptions: Assumptions) -> f64 {
        let drawing =
            self.materials.iter().map(|(material, tally)| tally.ms(material, assumptions));
        drawing.sum::<f64>() + self.load_ms() + self.command_ms()
    }
}

fn material(state: &State) -> Material {
    let modes = state.modes.unwrap_or_default();
    let bank = |address: u32| address >> 20;
    let colour_bank = state.colour_image.map(|image| bank(image.address));
    Material {
        modes: modes.0,
        combiner: state.combiner.filter(|_| !modes.is_direct()).unwrap_or(0),
        shares_bank: modes.has(Modes::ANY_DEPTH) && state.depth_address.map(bank) == colour_bank,
    }
}
