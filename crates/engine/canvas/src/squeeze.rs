//! From the canvas's square pixels to the screen's columns.

use core::ops::Range;

/// One texel for each pixel, as the RDP counts steps.
pub const TEXEL_STEP: i32 = 1024;

/// How much narrower the screen's picture is than the canvas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Squeeze {
    None,
    /// Three columns for every four pixels.
    Wide,
}

impl Squeeze {
    /// Columns for each pixel.
    pub fn share(self) -> f32 {
        if self == Self::None { 1.0 } else { 0.75 }
    }

    /// The columns that start within a span. Spans that meet do not overlap.
    #[inline]
    pub fn columns(self, across: Range<i32>) -> Range<i32> {
        match self {
            Self::None => across,
            Self::Wide => (across.start * 3 + 3) >> 2..(across.end * 3 + 3) >> 2,
        }
    }

    /// The columns that a span touches.
    #[inline]
    pub fn fringed(self, across: Range<i32>) -> Range<i32> {
        match self {
            Self::None => across,
            Self::Wide => (across.start * 3) >> 2..self.columns(across).end,
        }
    }

    /// The texel under the middle of a column in 32nds, and the step to the next, for a sheet
    /// whose first texel lies at `origin_x`.
    #[inline]
    pub fn sampling(self, column: i32, origin_x: i32) -> (i32, i32) {
        match self {
            Self::None => ((column - origin_x) * 32, TEXEL_STEP),
            Self::Wide => ((column * 128 + 16) / 3 - origin_x * 32, TEXEL_STEP * 4 / 3),
        }
    }
}
