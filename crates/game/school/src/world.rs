//! All that the game is lent for a step.

use updraft_flight::ghosts::GHOST_BYTES;
use updraft_flight::replay::TAPE_BYTES;
use updraft_formats::cannon::{self, Level};
use updraft_formats::lore::{Chapter, Find, LORE_BYTES};
use updraft_formats::task::{self, Summary, Task};
use updraft_pack::{Pack, intact};
use updraft_world::terrain::Terrain;
use zerocopy::IntoBytes;

/// The size of the memory that replays and ghosts are kept in.
pub const LOGBOOK_BYTES: usize = TAPE_BYTES + GHOST_BYTES;

/// Reads courses from the pack, by their index in its directory.
pub(crate) trait Courses: Pack {
    fn summary(&mut self, index: u16) -> Summary {
        intact(Summary::parse(self.start(index, &mut [0; task::SUMMARY_BYTES])))
    }

    /// In place and out of line, since each copy of a task would take 8 KiB of the stack.
    #[inline(never)]
    fn read_task(&mut self, index: u16, task: &mut Task) {
        intact(task.parse_over(self.start(index, &mut [0; task::BAKED_BYTES])));
    }

    fn level(&mut self, index: u16) -> Level {
        intact(Level::parse(self.start(index, &mut [0; cannon::BAKED_BYTES])))
    }

    /// Gives `take` each entry of one of an island's lists.
    #[inline(never)]
    fn read_lore(&mut self, index: u16, chapter: Chapter, take: &mut dyn FnMut(&Find)) {
        let mut words = [0_u32; LORE_BYTES.div_ceil(4)];
        chapter.in_start(self.start(index, words.as_mut_bytes())).iter().for_each(take);
    }

    /// Fills `bytes` from the start of the entry with this index.
    fn start<'a>(&mut self, index: u16, bytes: &'a mut [u8]) -> &'a [u8] {
        let entry = self.directory().all()[usize::from(index)];
        self.read(&entry, bytes);
        bytes
    }
}

impl Courses for dyn Pack + '_ {}

/// What a [`Game`](crate::Game) needs but is too large to own.
pub struct World<'a> {
    /// The island that [`Game::island`](crate::Game::island) names.
    pub terrain: Terrain<'a>,
    /// Always the same pack.
    pub pack: &'a mut dyn Pack,
    /// Always the same memory, which nothing else changes. What it starts with does not matter.
    pub logbook: &'a mut [u8; LOGBOOK_BYTES],
}

impl World<'_> {
    pub(crate) fn tape(&mut self) -> &mut [u8] {
        &mut self.logbook[..TAPE_BYTES]
    }

    pub(crate) fn pack_and_ghost_pool(&mut self) -> (&mut dyn Pack, &mut [u8]) {
        (self.pack, &mut self.logbook[TAPE_BYTES..])
    }
}
