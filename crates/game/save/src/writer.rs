//! Brings one copy on the chip into line with an image, a block at a time.
//!
//! Each block is read, and written only if it differs; the same read then checks the write.

use updraft_rumble::CartridgeBus;

use crate::chip::{self, State};
use crate::format::{COPY_BLOCKS, Image};

/// Polls are a frame apart, so this is at least half a second.
const MOST_POLLS: u8 = 30;
/// A block that still differs after this many writes is worn out.
const MOST_WRITES: u8 = 3;

pub(crate) enum Progress {
    Working,
    Done,
    Failed,
}

#[derive(Debug)]
pub(crate) struct Writer {
    image: Image,
    /// The address of the copy's first block.
    start: u8,
    /// Counts down, so that the block with the checksum goes last.
    block: u8,
    differs: bool,
    writes: u8,
    polls: u8,
}

impl Writer {
    pub fn new(image: Image, start: u8) -> Self {
        Self { image, start, block: COPY_BLOCKS - 1, differs: false, writes: 0, polls: 0 }
    }

    /// Polls the chip and, if it is ready, reads or writes one block.
    pub fn advance(&mut self, bus: &mut impl CartridgeBus) -> Progress {
        if chip::poll(bus) != State::Ready {
            self.polls += 1;
            return if self.polls < MOST_POLLS { Progress::Working } else { Progress::Failed };
        }
        self.polls = 0;
        let address = self.start + self.block;
        let wanted = &self.image.as_chunks().0[usize::from(self.block)];
        if self.differs {
            chip::write(bus, address, wanted);
            (self.differs, self.writes) = (false, self.writes + 1);
        } else if chip::read(bus, address) != *wanted {
            if self.writes == MOST_WRITES {
                return Progress::Failed;
            }
            self.differs = true;
        } else if self.block == 0 {
            return Progress::Done;
        } else {
            (self.block, self.writes) = (self.block - 1, 0);
        }
        Progress::Working
    }
}
