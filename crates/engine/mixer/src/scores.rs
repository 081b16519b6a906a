//! The tunes' notes, which stay in the cartridge and are read a little ahead of the music.

use heapless::Deque;
use zerocopy::{FromZeros, IntoBytes};

use crate::bank::{Note, Piece};

/// The most that [`Scores::read`] is asked for at once.
pub const MOST_SCORE_BYTES: usize = BATCH_NOTES * size_of::<Note>();
const BATCH_NOTES: usize = 64;

/// The [`Note`]s of every tune, one after another.
pub trait Scores {
    /// Fills `bytes` from an even offset.
    fn read(&mut self, offset: usize, bytes: &mut [u8]);
}

impl Scores for &[u8] {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self[offset..][..bytes.len()]);
    }
}

/// The notes that a tune plays next, in order, through its loop point.
#[derive(Clone, Debug, Default)]
pub struct ComingNotes {
    piece: Piece,
    /// The index of the first note that has not been read.
    unread: u16,
    notes: Deque<Note, { 2 * BATCH_NOTES }>,
}

impl ComingNotes {
    /// Turns to the beginning of a tune.
    pub fn begin(&mut self, piece: Piece) {
        (self.piece, self.unread) = (piece, piece.start.get());
        self.notes.clear();
    }

    /// Reads until more than a batch is waiting, or all that is left of the tune.
    #[inline]
    pub fn top_up(&mut self, scores: &mut dyn Scores) {
        while self.notes.len() <= BATCH_NOTES && self.unread < self.piece.end.get() {
            self.read_batch(scores);
        }
    }

    #[cold]
    fn read_batch(&mut self, scores: &mut dyn Scores) {
        let mut batch = <[Note; BATCH_NOTES]>::new_zeroed();
        let batch = &mut batch[..BATCH_NOTES.min((self.piece.end.get() - self.unread).into())];
        scores.read(usize::from(self.unread) * size_of::<Note>(), batch.as_mut_bytes());
        for &note in &*batch {
            self.notes.push_back(note).ok();
            self.unread = self.piece.after(self.unread);
        }
    }

    /// The next note, if it has been read.
    pub fn take(&mut self) -> Option<Note> {
        self.notes.pop_front()
    }
}
