//! From pixels, spans, modes and loads to time.

use std::collections::BTreeMap;
use std::fmt;

use crate::command::{Operation, commands};
use crate::footprint::Footprint;
use crate::state::{Cycle, Modes, State};

pub(crate) const CYCLES_PER_MS: f64 = 62_500.0;

const SPAN_CYCLES: f64 = 12.0;
const TRIANGLE_CYCLES: f64 = 40.0;
const RECTANGLE_CYCLES: f64 = 14.0;
const LOADED_BYTE_CYCLES: f64 = 700.0 / 2048.0;
/// Unmeasured, and bound by memory: a whole screen is charged 0.9 ms, three times its best.
const DIRECT_PIXEL_CYCLES: f64 = 0.7;

/// Milliseconds for a whole screen: in one cycle, in two, and in each with image read.
type Times = [f64; 4];

// From a rectangle of 320 by 240 on a console (Thar0's RDP-Timing-Tests), so these include its
// spans. Colour and depth were in separate banks.
const MEASURED_PIXELS: [f64; 2] = [320.0, 240.0];
const NO_DEPTH: Times = [1.30, 2.53, 2.78, 2.68];
const NO_DEPTH_BESIDE_VIDEO: Times = [1.31, 2.54, 2.88, 2.82];
const DEPTH_FAILS: Times = [1.71, 2.84, 2.77, 3.01];
const DEPTH_BOTH: Times = [3.93, 3.84, 4.96, 4.86];
const DEPTH_BOTH_BESIDE_VIDEO: Times = [4.14, 4.06, 5.44, 5.33];
// These were measured with the video off. It is taken to slow all three alike.
const DEPTH_BOTH_WITHOUT_VIDEO: Times = [3.61, 3.43, 4.49, 4.45];
const DEPTH_TESTED_WITHOUT_VIDEO: Times = [2.80, 2.93, 3.73, 3.45];
const DEPTH_WRITTEN_WITHOUT_VIDEO: Times = [2.23, 2.59, 3.55, 3.43];
const SHARED_BANK_FACTOR: f64 = 1.3;

/// Where the picture that the video is reading lies. Each bank of 1 MiB has one open row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Video {
    /// In the same bank as the one that is being drawn, or as the depth buffer.
    Beside,
    /// In a bank of its own.
    Apart,
    /// It reads none.
    Off,
}

/// What the commands do not say.
#[derive(Clone, Copy, Debug)]
pub struct Assumptions {
    /// Scales the 12 cycles of a span, the least certain of the large charges.
    pub span_factor: f64,
    /// Whether anti-aliasing is charged an image read even where the modes ask for none.
    pub anti_aliasing_reads: bool,
    /// Whether depth tests pass.
    pub depth_passes: bool,
    /// What the video is doing meanwhile.
    pub video: Video,
}

impl Default for Assumptions {
    /// The dearer of each choice.
    fn default() -> Self {
        Self {
            span_factor: 1.0,
            anti_aliasing_reads: true,
            depth_passes: true,
            video: Video::Beside,
        }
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
        let (no_depth, both) = match assumptions.video {
            Video::Beside => (NO_DEPTH_BESIDE_VIDEO, DEPTH_BOTH_BESIDE_VIDEO),
            Video::Apart => (NO_DEPTH, DEPTH_BOTH),
            Video::Off => (NO_DEPTH, DEPTH_BOTH_WITHOUT_VIDEO),
        };
        let video = both[column] / DEPTH_BOTH_WITHOUT_VIDEO[column];
        let screen_ms = match (modes.has(Modes::TEST_DEPTH), modes.has(Modes::WRITE_DEPTH)) {
            (false, false) => no_depth[column],
            (false, true) => DEPTH_WRITTEN_WITHOUT_VIDEO[column] * video,
            (true, _) if !assumptions.depth_passes => DEPTH_FAILS[column],
            (true, false) => DEPTH_TESTED_WITHOUT_VIDEO[column] * video,
            (true, true) if self.shares_bank => DEPTH_BOTH[column],
            (true, true) => both[column],
        };
        let bank = if self.shares_bank { SHARED_BANK_FACTOR } else { 1.0 };
        let [across, down] = MEASURED_PIXELS;
        (screen_ms * bank * CYCLES_PER_MS / down - SPAN_CYCLES) / across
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
    /// The banks that it draws colour and depth in last.
    banks: [Option<u32>; 2],
}

impl Work {
    /// Counts the work in one frame's commands.
    pub fn of(frame: &[u64]) -> Self {
        Self::after(&mut State::default(), frame)
    }

    /// The same for some commands from the middle of a frame.
    pub(crate) fn after(state: &mut State, words: &[u64]) -> Self {
        let mut work = Self::default();
        for command in commands(words) {
            match command.operation {
                operation if operation.is_primitive() => {
                    let modes = state.modes.unwrap_or_default();
                    let scissor = state.scissor.unwrap_or_default();
                    let footprint = Footprint::of(&command, scissor, modes.is_direct());
                    let tally = work.materials.entry(material(state)).or_default();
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
        Self { banks: banks(state), ..work }
    }

    /// What the video does to this work, if it shows the picture at this address meanwhile.
    pub fn video(&self, shown_address: u32) -> Video {
        if self.banks.contains(&Some(bank(shown_address))) { Video::Beside } else { Video::Apart }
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

fn bank(address: u32) -> u32 {
    address >> 20
}

fn banks(state: &State) -> [Option<u32>; 2] {
    [state.colour_image.map(|image| image.address), state.depth_address].map(|it| it.map(bank))
}

fn material(state: &State) -> Material {
    let modes = state.modes.unwrap_or_default();
    let [colour_bank, depth_bank] = banks(state);
    Material {
        modes: modes.0,
        combiner: state.combiner.filter(|_| !modes.is_direct()).unwrap_or(0),
        shares_bank: modes.has(Modes::ANY_DEPTH) && depth_bank == colour_bank,
    }
}
