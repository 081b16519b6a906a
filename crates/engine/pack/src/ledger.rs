//! Which parts of the pack are in RAM, and where.
//!
//! The room is a row of blocks, each of whole pages. A hand goes round it, and puts each new block
//! over the first run of old ones that no list still needs.

/// The most room that a [`Stock`](crate::Stock) shares out.
pub const STOCK_BYTES: usize = PAGES as usize * PAGE_BYTES as usize;

/// The least that it needs. It gives up the difference to an island that is too large for the spare RAM.
pub const LEAST_STOCK_BYTES: usize = 448 * 1024;

const PAGE_BYTES: u32 = 512;
const PAGES: u16 = 1080;
const BUCKETS: usize = 256;
/// Ends a bucket's chain.
const NO_PAGE: u16 = u16::MAX;
/// The pack's own header, which is never stocked, marks a free block.
const FREE: u32 = 0;
/// The RDP may still be drawing the frame before this one.
const FRAMES_IN_FLIGHT: u32 = 2;

/// Kept at the index of its first page.
#[derive(Clone, Copy, Debug)]
struct Block {
    /// Where its bytes are in the pack.
    offset: u32,
    last_frame: u32,
    pages: u16,
    /// The next block in its bucket.
    next: u16,
}

impl Block {
    const fn free(pages: u16) -> Self {
        Self { offset: FREE, last_frame: 0, pages, next: NO_PAGE }
    }
}

/// The blocks, and a hash table that finds them by their offsets.
#[derive(Clone, Debug)]
pub struct Ledger {
    frame: u32,
    hand: u16,
    /// How many the room has.
    pages: u16,
    /// By this frame so far, and by the last.
    used_pages: [u16; 2],
    buckets: [u16; BUCKETS],
    blocks: [Block; PAGES as usize],
}

impl Default for Ledger {
    fn default() -> Self {
        let (buckets, blocks) = ([NO_PAGE; BUCKETS], [Block::free(1); PAGES as usize]);
        Self { frame: FRAMES_IN_FLIGHT, hand: 0, pages: PAGES, used_pages: [0; 2], buckets, blocks }
    }
}

impl Ledger {
    pub fn begin_frame(&mut self, room_bytes: usize) {
        self.pages =
            u16::try_from(room_bytes / PAGE_BYTES as usize).map_or(PAGES, |it| it.min(PAGES));
        self.frame = self.frame.wrapping_add(1);
        self.used_pages = [0, self.used_pages[0]];
    }

    /// Whether so much is in use that the gaps between blocks may be too small for a new one.
    pub fn is_crowded(&self) -> bool {
        self.used_pages.iter().any(|&pages| pages > self.pages / 8 * 7)
    }

    /// Whether this frame has used so much that the rest should be kept for what it cannot spare.
    pub fn is_busy(&self) -> bool {
        self.used_pages[0] > self.pages / 5 * 3
    }

    /// Whether it has used so much more that it should let go of what it can spare.
    pub fn is_very_busy(&self) -> bool {
        self.used_pages[0] > self.pages / 10 * 7
    }

    /// Where in the room the bytes from this offset are. They stay until this frame is drawn.
    #[inline]
    pub fn find(&mut self, offset: u32) -> Option<u32> {
        let mut page = self.buckets[bucket(offset)];
        loop {
            let block = self.blocks.get_mut(usize::from(page))?;
            if block.offset == offset {
                if core::mem::replace(&mut block.last_frame, self.frame) != self.frame {
                    self.used_pages[0] += block.pages;
                }
                return Some(u32::from(page) * PAGE_BYTES);
            }
            page = block.next;
        }
    }

    /// Makes room for bytes that [`Ledger::find`] did not find.
    pub fn add(&mut self, offset: u32, bytes: u32) -> Option<u32> {
        let pages = u16::try_from(bytes.div_ceil(PAGE_BYTES)).ok()?.max(1);
        let first = self.idle_run(pages)?;
        let (mut page, end) = (first, first + pages);
        while page < end {
            page += self.evict(page);
        }
        if page > end {
            self.blocks[usize::from(end)] = Block::free(page - end);
        }
        let next = core::mem::replace(&mut self.buckets[bucket(offset)], first);
        self.blocks[usize::from(first)] = Block { offset, last_frame: self.frame, pages, next };
        self.hand = end;
        self.used_pages[0] += pages;
        Some(u32::from(first) * PAGE_BYTES)
    }

    /// The first of some pages in a row that no list needs, from the hand on and then from the start.
    fn idle_run(&self, pages: u16) -> Option<u16> {
        [self.hand, 0].into_iter().find_map(|mut first| {
            let mut page = first;
            while page - first < pages {
                let block = self.blocks.get(usize::from(page)).filter(|_| page < self.pages)?;
                page += block.pages;
                if self.frame.wrapping_sub(block.last_frame) < FRAMES_IN_FLIGHT {
                    first = page;
                }
            }
            Some(first)
        })
    }

    /// Takes a block out of its bucket, and gives its pages.
    fn evict(&mut self, page: u16) -> u16 {
        let Block { offset, pages, next, .. } = self.blocks[usize::from(page)];
        if offset != FREE {
            let mut earlier = self.buckets[bucket(offset)];
            if earlier == page {
                self.buckets[bucket(offset)] = next;
            } else {
                while self.blocks[usize::from(earlier)].next != page {
                    earlier = self.blocks[usize::from(earlier)].next;
                }
                self.blocks[usize::from(earlier)].next = next;
            }
        }
        pages
    }
}

/// Neighbours in the pack are used together, so they get buckets that share a cache line.
fn bucket(offset: u32) -> usize {
    (offset >> 10) as usize % BUCKETS
}
