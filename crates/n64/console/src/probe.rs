//! Views of the console's insides, for the benchmark and the self-test.

use core::ptr::with_exposed_provenance;

use crate::memory::region;
use crate::register::{RDP_END, RDRAM_CONFIG};
use crate::{cache, stack};

/// libdragon goes back to the start of its ring after this many commands of one word.
const RING_WORDS: usize = 385;

/// Marks the stack that is not yet in use, for [`untouched_stack_bytes`].
pub fn paint_stack() {
    stack::paint(stack_bytes());
}

/// The room for the stack.
pub fn stack_bytes() -> usize {
    stack::addresses().len()
}

/// How much of the stack has stayed as [`paint_stack`] left it.
pub fn untouched_stack_bytes() -> usize {
    stack::painted_bytes(stack_bytes())
}

/// How the memory's drive current is set.
pub fn memory_current() -> u32 {
    RDRAM_CONFIG.read()
}

/// What the program leaves of its room.
pub fn spare_program_bytes() -> usize {
    region!(__bss_end..__depth_start).len()
}

/// The address up to which the RDP has been told to read commands.
pub fn rdp_end() -> u32 {
    RDP_END.read() & 0x00FF_FFFF
}

/// The address of the picture that the video is reading.
pub fn shown_address() -> u32 {
    n64_pac::vi::origin() & 0x00FF_FFFF
}

/// Whether the microcode has ended.
pub fn is_rsp_idle() -> bool {
    crate::rsp::is_idle()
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
