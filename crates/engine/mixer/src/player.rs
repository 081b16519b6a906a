//! The sequencer: a cursor that walks through a piece's notes in time.

use crate::bank::{Note, Piece, TICK};
use crate::mixer::{Channel, Placement};

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub piece: Piece,
    pub channel: Channel,
    pub placement: Placement,
    next: u16,
    /// Until the next note, in the fixed point of [`TICK`]. What is left over is carried, so
    /// the tempo is exact although notes start on blocks.
    wait: i32,
}

impl Player {
    pub fn new(piece: Piece, channel: Channel, placement: Placement) -> Self {
        let wait = i32::from(placement.delay_blocks) * i32::from(piece.ticks_per_block.get());
        Self { piece, channel, placement, next: piece.start.get(), wait }
    }

    /// The index of the next note, if it starts in this block.
    pub fn due(&self) -> Option<usize> {
        (self.wait <= 0 && self.next != self.piece.end.get()).then_some(self.next.into())
    }

    /// Moves past that note, and gives how many blocks it is held for.
    pub fn pass(&mut self, note: Note) -> u32 {
        self.wait += i32::from(note.wait_ticks) * TICK.cast_signed();
        self.next = self.piece.after(self.next);
        let speed = u32::from(self.piece.ticks_per_block.get()).max(1);
        (u32::from(note.length_ticks) * TICK / speed).max(1)
    }

    /// Moves on by a block. Says whether the piece has any time left.
    pub fn advance(&mut self) -> bool {
        self.wait -= i32::from(self.piece.ticks_per_block.get());
        self.wait > 0 || self.next != self.piece.end.get()
    }
}
