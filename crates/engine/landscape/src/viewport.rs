//! The part of the screen that a view fills.

use updraft_math::{Vec2, vec2};

/// Half the screen, in pixels.
pub const HALF_SCREEN: Vec2 = vec2(160.0, 120.0);

/// A rectangle of the screen that has pixels in it, and their shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub(crate) area: updraft_geometry::Viewport,
    /// Whether the picture is squeezed, for a 16:9 television to stretch.
    pub is_wide: bool,
}

impl Viewport {
    /// All of the screen.
    pub const fn whole(is_wide: bool) -> Self {
        Self { area: updraft_geometry::Viewport::WHOLE, is_wide }
    }

    /// The pixels from a left column and a top row up to, but not with, a right and a bottom.
    /// Gives `None` if there are none, or if some are off the screen.
    pub fn new(edges: [u16; 4], is_wide: bool) -> Option<Self> {
        Some(Self { area: updraft_geometry::Viewport::new(edges)?, is_wide })
    }

    /// What [`Viewport::new`] takes.
    pub fn edges(self) -> [u16; 4] {
        self.area.edges()
    }

    pub(crate) fn is_whole(self) -> bool {
        self.area == updraft_geometry::Viewport::WHOLE
    }

    /// Half its width and height, in pixels.
    pub(crate) fn half_size(self) -> Vec2 {
        let [left, top, right, bottom] = self.edges().map(f32::from);
        vec2(right - left, bottom - top) / 2.0
    }

    /// In pixels from the screen's top left.
    pub(crate) fn middle(self) -> Vec2 {
        let [left, top, right, bottom] = self.edges().map(f32::from);
        vec2(left + right, top + bottom) / 2.0
    }
}
