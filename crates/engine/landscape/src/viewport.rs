//! The part of the screen that a view fills.

use updraft_math::{Vec2, vec2};

/// Half the screen, in pixels.
pub const HALF_SCREEN: Vec2 = vec2(160.0, 120.0);

/// A rectangle of the screen that has pixels in it, and their shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    area: updraft_geometry::Viewport,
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

    /// The same for a draw list.
    pub fn area(self) -> updraft_geometry::Viewport {
        self.area
    }

    /// Whether it is all of the screen.
    pub fn is_whole(self) -> bool {
        self.area == updraft_geometry::Viewport::WHOLE
    }

    /// The share of the screen that it covers, which is its share of the room for land too.
    pub(crate) fn share(self) -> f32 {
        (self.half_size() / HALF_SCREEN).element_product()
    }

    /// Whether it is under half of the screen. There is then time only for what matters to play.
    pub fn is_small(self) -> bool {
        let [left, top, right, bottom] = self.edges().map(u32::from);
        (right - left) * (bottom - top) < 320 * 120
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
