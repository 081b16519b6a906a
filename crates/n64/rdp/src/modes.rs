//! How pixels are sampled, tested and blended.

use crate::command;

const TWO_CYCLES: u64 = 1 << 52;
const PERSPECTIVE: u64 = 1 << 51;
const BILINEAR: u64 = 1 << 45;
/// Without these the filter converts texels from YUV.
const TEXELS_ARE_RGB: u64 = 0b11 << 42;
const NO_COLOUR_DITHER: u64 = 0b11 << 38;
const NO_ALPHA_DITHER: u64 = 0b11 << 36;
/// The blender's second cycle mixes in the framebuffer, and may weigh it by its coverage.
const OVER_MEMORY: u64 = 1 << 20;
const BY_MEMORY_COVERAGE: u64 = 1 << 16;
/// The blender's first cycle mixes in the fog colour by the shade's alpha.
const FOG: u64 = 0b11 << 30 | 0b10 << 26;
const ALWAYS_BLEND: u64 = 1 << 14;
const COVERAGE_AS_ALPHA: u64 = 1 << 13;
const STORE_FULL_COVERAGE: u64 = 0b10 << 8;
const KEEP_COVERAGE: u64 = 0b11 << 8;
const READ_IMAGE: u64 = 1 << 6;
const WRITE_DEPTH: u64 = 1 << 5;
const TEST_DEPTH: u64 = 1 << 4;
const ANTI_ALIAS: u64 = 1 << 3;
const TEST_ALPHA: u64 = 1 << 0;

/// The RDP's modes, starting from [`Modes::OPAQUE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Modes(u64);

impl Modes {
    /// One cycle, dithered, with point sampling, hard edges and no depth.
    pub const OPAQUE: Self = Self(TEXELS_ARE_RGB | NO_ALPHA_DITHER | STORE_FULL_COVERAGE);

    /// Runs the combiner twice, at twice the cost unless depth is written too.
    pub const fn two_cycles(self) -> Self {
        Self(self.0 | TWO_CYCLES)
    }

    /// Corrects textures for perspective, as triangles need and rectangles cannot have.
    pub const fn perspective(self) -> Self {
        Self(self.0 | PERSPECTIVE)
    }

    /// Blends neighbouring texels.
    pub const fn filtered(self) -> Self {
        Self(self.0 | BILINEAR)
    }

    /// Keeps flat colours flat.
    pub const fn undithered(self) -> Self {
        Self(self.0 | NO_COLOUR_DITHER)
    }

    /// Hides pixels behind nearer ones.
    pub const fn depth_tested(self) -> Self {
        Self(self.0 | TEST_DEPTH)
    }

    /// Records each pixel's depth without testing it, for what is drawn back to front. That costs
    /// three quarters as much as [`Modes::solid`].
    pub const fn depth_written(self) -> Self {
        Self(self.0 | WRITE_DEPTH)
    }

    /// Hides pixels behind nearer ones, and records the rest.
    pub const fn solid(self) -> Self {
        Self(self.0 | TEST_DEPTH | WRITE_DEPTH)
    }

    /// Stores each edge pixel's coverage, so that the video smooths it at no cost to the RDP.
    pub const fn smooth_edges(self) -> Self {
        Self(self.0 & !STORE_FULL_COVERAGE | ANTI_ALIAS | COVERAGE_AS_ALPHA)
    }

    /// Blends with the picture by the combiner's alpha. Reading the picture doubles the cost.
    pub const fn translucent(self) -> Self {
        Self(self.0 | ALWAYS_BLEND | READ_IMAGE)
    }

    /// Like [`Modes::translucent`], and the edges that it covers stay as smooth as they were.
    pub const fn glazed(self) -> Self {
        Self(self.translucent().0 | KEEP_COVERAGE)
    }

    /// Like [`Modes::smooth_edges`], and blends the edges within a shape too, which small
    /// triangles need. It reads the picture.
    pub const fn anti_aliased(self) -> Self {
        Self(self.smooth_edges().0 | READ_IMAGE)
    }

    /// Leaves out pixels whose alpha is below [`crate::blend_colour`]'s. Only in one cycle.
    pub const fn cut_out(self) -> Self {
        Self(self.0 | TEST_ALPHA)
    }

    /// Fades to [`crate::fog_colour`] by the shade's alpha, which takes two cycles.
    pub const fn fogged(self) -> Self {
        Self(self.0 | FOG | TWO_CYCLES)
    }

    /// What decides a pixel's time, if `word` is a command that sets modes. From the lowest bit up:
    /// two cycles, smooth edges or a read of the picture, a test of depth, and a write of it.
    #[inline(always)]
    pub const fn pixel_class(word: u64) -> Option<u8> {
        if word >> 56 != command(0x2F) >> 56 {
            return None;
        }
        let depth = (word.to_le_bytes()[0] >> TEST_DEPTH.trailing_zeros()) & 0b11;
        let reads = word & (READ_IMAGE | ANTI_ALIAS) != 0;
        Some((word & TWO_CYCLES != 0) as u8 | (reads as u8) << 1 | depth << 2)
    }

    /// The command that sets these modes.
    pub const fn command(self) -> u64 {
        let last_cycle = match (self.0 & READ_IMAGE != 0, self.0 & ALWAYS_BLEND != 0) {
            (false, _) => 0,
            (true, true) => OVER_MEMORY,
            (true, false) => OVER_MEMORY | BY_MEMORY_COVERAGE,
        };
        // With one cycle, the blender obeys the first cycle's bits, which lie two higher.
        let blender =
            if self.0 & TWO_CYCLES == 0 { last_cycle << 2 | last_cycle } else { last_cycle };
        command(0x2F) | self.0 | blender
    }
}
