//! The part of the screen that a view fills.

use updraft_math::{Vec2, vec2};

/// Half the screen, in pixels.
pub const HALF_SCREEN: Vec2 = vec2(160.0, 120.0);

const WHOLE: [u16; 4] = [0, 0, 320, 240];

/// A rectangle of the screen that has pixels in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    edges: [u16; 4],
    /// Whether the picture is squeezed, for a 16:9 television to stretch.
    pub is_wide: bool,
}

impl Viewport {
    /// All of the screen.
    pub const fn whole(is_wide: bool) -> Self {
        Self { edges: WHOLE, is_wide }
    }

    /// The pixels from a left column and a top row up to, but not with, a right and a bottom.
    /// Gives `None` if there are none, or if some are off the screen.
    pub fn new(edges @ [left, top, right, bottom]: [u16; 4], is_wide: bool) -> Option<Self> {
        let fits = left < right && right <= WHOLE[2] && top < bottom && bottom <= WHOLE[3];
        fits.then_some(Self { edges, is_wide })
    }

    /// What [`Viewport::new`] takes.
    pub fn edges(self) -> [u16; 4] {
        self.edges
    }

    pub(crate) fn is_whole(self) -> bool {
        self.edges == WHOLE
    }

    /// Of the screen's width and height.
    pub(crate) fn share(self) -> Vec2 {
        let [left, top, right, bottom] = self.edges.map(f32::from);
        vec2(right - left, bottom - top) / (2.0 * HALF_SCREEN)
    }

    /// Where its middle is, with the screen's edges at ±1 and y up.
    pub(crate) fn middle(self) -> Vec2 {
        let [left, top, right, bottom] = self.edges.map(f32::from);
        (vec2(left + right, top + bottom) / (2.0 * HALF_SCREEN) - 1.0) * vec2(1.0, -1.0)
    }
}
