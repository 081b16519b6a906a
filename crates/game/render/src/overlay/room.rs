//! The room that the instruments, a notice and a message leave for what points into the world.

use core::ops::Range;

use updraft_canvas::{Area, Canvas};

/// The top of the instruments in the bottom corners, and how far in from the sides they reach.
pub const INSTRUMENTS_TOP: i32 = 149;
const INSTRUMENTS_WIDTH: i32 = 112;
/// Between them there is room down to the prompts.
const PROMPTS_TOP: i32 = 162;

pub struct Room {
    /// The first row below the clock and any notice.
    top: i32,
    /// The columns between the instruments.
    middle: Range<i32>,
    message: Option<Area>,
    /// Whether the message has gone below the objective, so that the room is above it.
    is_message_low: bool,
}

impl Room {
    pub fn new(canvas: &Canvas, top: i32, message: Option<Area>, is_message_low: bool) -> Self {
        let middle = canvas.left() + INSTRUMENTS_WIDTH..canvas.right() - INSTRUMENTS_WIDTH;
        Self { top, middle, message, is_message_low }
    }

    /// The rows that are free all the way across some columns.
    pub fn rows(&self, across: Range<i32>) -> Range<i32> {
        let is_between = self.middle.start <= across.start && across.end <= self.middle.end;
        let free = Area(across, self.top..if is_between { PROMPTS_TOP } else { INSTRUMENTS_TOP });
        match self.message.as_ref().filter(|message| message.meets(&free)) {
            Some(Area(_, rows)) if self.is_message_low => free.1.start..rows.start,
            Some(Area(_, rows)) => rows.end..free.1.end,
            None => free.1,
        }
    }

    /// Whether an area is free.
    pub fn holds(&self, Area(across, rows): &Area) -> bool {
        let free = self.rows(across.clone());
        free.start <= rows.start && rows.end <= free.end
    }
}
