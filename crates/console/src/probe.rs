//! Views of the console's insides, for the benchmark.

use core::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use crate::cache;
use crate::memory::region;
use crate::register::RDP_END;

const PAINT: u32 = 0xA5C3_5A3C;
/// More than the frame of [`paint_stack`] itself.
const UNPAINTED_BYTES: usize = 256;
/// libdragon goes back to the start of its ring after this many commands of one word.
const RING_WORDS: usize = 385;

/// Marks the stack that is not yet in use, for [`untouched_stack_bytes`].
#[inline(never)]
pub fn paint_stack() {
    let here = 0_u8;
    let top = core::hint::black_box(&raw const here).addr() - UNPAINTED_BYTES;
    let mut address = region!(__stack_start..__stack_end).start;
    while address < top {
        // SAFETY: below the stack pointer, where an interrupt leaves nothing that outlives it.
        unsafe { with_exposed_provenance_mut::<u32>(address).write_volatile(PAINT) };
        address += size_of::<u32>();
    }
}

/// The room for the stack.
pub fn stack_bytes() -> usize {
    region!(__stack_start..__stack_end).len()
}

/// How much of the stack has stayed as [`paint_stack`] left it.
pub fn untouched_stack_bytes() -> usize {
    let words = region!(__stack_start..__stack_end).step_by(size_of::<u32>());
    // SAFETY: the words are RAM, and the search ends below any that are in use.
    let is_paint =
        |&at: &usize| unsafe { with_exposed_provenance::<u32>(at).read_volatile() } == PAINT;
    words.take_while(is_paint).count() * size_of::<u32>()
}

/// What the program leaves of its room.
pub fn spare_program_bytes() -> usize {
    region!(__bss_end..__stack_start).len()
}

/// A place in libdragon's ring of RDP commands, which the linker script puts first in `.bss`.
#[derive(Clone, Copy, Debug)]
pub struct RingMark(usize);

impl RingMark {
    /// Where libdragon has got to. Only between frames, when its command was the RDP's last.
    pub fn now() -> Self {
        let offset = (RDP_END.read() as usize).wrapping_sub(ring()) & 0x00FF_FFFF;
        assert!(offset <= RING_WORDS * size_of::<u64>(), "the RDP is not in libdragon's ring");
        Self(offset / size_of::<u64>())
    }

    /// The commands that libdragon has sent since this mark, if each was of one word.
    pub fn commands_since(self) -> impl ExactSizeIterator<Item = u64> {
        let count = (Self::now().0 + RING_WORDS - self.0) % RING_WORDS;
        (self.0..self.0 + count).map(|index| {
            let address = cache::uncached(ring()) + index % RING_WORDS * size_of::<u64>();
            // SAFETY: within the ring, which libdragon has written back for the RDP.
            unsafe { with_exposed_provenance::<u64>(address).read_volatile() }
        })
    }
}

fn ring() -> usize {
    region!(__bss_start..__bss_end).start
}
