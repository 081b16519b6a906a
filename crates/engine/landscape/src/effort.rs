//! What a frame takes of each processor, against what it may.

use updraft_geometry::{Counts, Finished};
use updraft_math::max;

use crate::Detail;

/// What the budget aims at for the CPU, before the paks have their turn, and for the RSP.
const FULL_CPU_US: f32 = 11_900.0;
/// What a second field adds to that. The paks need no more of it than of one.
const MORE_CPU_US: f32 = 15_100.0;
const FULL_RSP_US: f32 = 11_300.0;
/// What it aims at for the RDP's commands, which is two thirds of their room.
pub(crate) const FULL_WORDS: f32 = 42_000.0;
/// What the RDP takes to start a triangle, and what the microcode rounds off its pixels.
const TRIANGLE_CYCLES: u32 = 48;
/// What ten of each of [`Effort::terms`] take.
const NS_FOR_TEN: [u32; 7] = [9_794_000, 609, 1040, 131, 132, 10_653, 7301];

/// What a frame took, as shares of what it may.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// The greatest of the RSP's and the RDP's, which follow the land's triangles closely.
    pub drawing: f32,
    /// The CPU's, which follows them little, and jumps about from frame to frame.
    pub cpu: f32,
}

/// What is known of a frame once it has been drawn. It is the same in an emulator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// The CPU's time, without the paks'.
    pub cpu_us: u32,
    /// The RSP's time.
    pub rsp_us: u32,
    /// Its list.
    pub list: Finished,
    /// What the microcode did with that.
    pub counts: Counts,
    /// See [`fill_cycles`](updraft_geometry::microcode::fill_cycles).
    pub fill_cycles: u32,
    /// The rows of depth that were cleared for it, summed over the four quarters of the width.
    pub cleared_rows: u32,
}

impl Effort {
    /// What the budget aims at for [`Effort::frame_us`]. The rest of a field is for its errors.
    pub const FULL_FRAME_US: u32 = 14_700;

    /// When a console would finish drawing it, from the start of its field.
    ///
    /// The weights are fitted to the benchmark's model, as docs/inside/benchmark.md describes.
    pub fn frame_us(&self) -> u32 {
        let weighed = self.terms().into_iter().zip(NS_FOR_TEN).map(|(term, weight)| term * weight);
        weighed.sum::<u32>() / 10_000
    }

    /// What the time to draw it is taken to be a weighted sum of.
    pub fn terms(&self) -> [u32; 7] {
        let Counts { submitted, words, drawn, .. } = self.counts;
        let triangle_cycles = self.fill_cycles + TRIANGLE_CYCLES * drawn;
        // When most triangles are culled, the RDP is left waiting for the rest.
        let idling = submitted.saturating_sub(500 + words / 5);
        [1, submitted, words, triangle_cycles, self.list.charged_cycles, self.cleared_rows, idling]
    }

    /// The shares that it took of the budgets, if it was meant to take so many fields.
    pub fn load(&self, detail: Detail, fields: u32) -> Load {
        let more = fields.saturating_sub(1) as f32;
        let drawing =
            self.frame_us() as f32 / (Self::FULL_FRAME_US as f32 * (1.0 + more) * detail.share());
        let drawing = max(drawing, self.counts.words as f32 / FULL_WORDS);
        let drawing = max(drawing, self.rsp_us as f32 / (FULL_RSP_US * (1.0 + more)));
        Load { drawing, cpu: self.cpu_us as f32 / (FULL_CPU_US + more * MORE_CPU_US) }
    }
}
