//! The airmail postcard that menus are written on.

use updraft_canvas::{Area, BOTTOM, Canvas, Face, Ink, NAVY, PAPER, Point, SAND};
use updraft_game::Surround;

use super::motion::settle;
use super::news::SAVING_WIDTH;

const BORDER: i32 = 4;
const SHADOW: i32 = 3;
/// From the edge to the writing.
const MARGIN: i32 = 12;

/// The part of a card to write on.
pub struct Card {
    pub left: i32,
    pub middle: i32,
    pub right: i32,
    /// The baseline of its heading.
    pub top: i32,
}

impl Card {
    /// Draws a blank card, by the middle of its top edge. It rises into place in its first steps.
    pub fn draw(
        canvas: &mut Canvas,
        [width, height]: [i32; 2],
        [middle, top]: Point,
        steps: u32,
    ) -> Self {
        let (left, top) = (middle - width / 2, top + settle(10, steps, 10));
        let (right, bottom) = (left + width, top + height);
        canvas.wash(Area(right..right + SHADOW, top + SHADOW..bottom), NAVY, 110);
        canvas.wash(Area(left + SHADOW..right + SHADOW, bottom..bottom + SHADOW), NAVY, 110);
        canvas.fill(Area(left..right, top..bottom), PAPER);
        let sides = top + BORDER..bottom - BORDER;
        for edge in [
            Area(left..right, top..sides.start),
            Area(left..right, sides.end..bottom),
            Area(left..left + BORDER, sides.clone()),
            Area(right - BORDER..right, sides),
        ] {
            canvas.stripes(edge, [left, top]);
        }
        Self { left: left + MARGIN, middle, right: right - MARGIN, top: top + 25 }
    }

    /// A line from margin to margin.
    pub fn rule(&self, canvas: &mut Canvas, y: i32) {
        canvas.fill(Area(self.left..self.right, y..y + 2), SAND);
    }
}

/// What the buttons do, along the bottom of the screen, unless a notice is there.
pub fn controls(canvas: &mut Canvas, surround: &Surround, words: &str) {
    if !surround.has_notice {
        let mut x = canvas.middle();
        if surround.is_saving {
            x = x.max(
                canvas.left() + SAVING_WIDTH + canvas.measure(Face::Text, words.as_bytes()) / 2,
            );
        }
        canvas.phrase(words, [x, BOTTOM - 4], Ink::WHITE);
    }
}
