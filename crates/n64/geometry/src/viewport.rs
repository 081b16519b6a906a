//! The part of the screen that a list draws in.

use crate::layout::{HEIGHT, WIDTH};

/// A rectangle of the screen that has pixels in it, for
/// [`DrawList::viewport`](crate::DrawList::viewport).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport([u16; 4]);

impl Viewport {
    /// All of the screen.
    #[expect(clippy::cast_possible_truncation, reason = "small constants")]
    pub const WHOLE: Self = Self([0, 0, (WIDTH / 4) as u16, (HEIGHT / 4) as u16]);

    /// The pixels from a left column and a top row up to, but not with, a right and a bottom.
    /// Gives `None` if there are none, or if some are off the screen.
    pub const fn new(edges @ [left, top, right, bottom]: [u16; 4]) -> Option<Self> {
        let [.., width, height] = Self::WHOLE.0;
        let fits = left < right && right <= width && top < bottom && bottom <= height;
        if fits { Some(Self(edges)) } else { None }
    }

    /// What [`Viewport::new`] takes.
    pub const fn edges(self) -> [u16; 4] {
        self.0
    }
}
