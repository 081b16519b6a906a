//! Reading the ROM.

use core::ffi::c_ulong;

use zerocopy::IntoBytes;

use crate::memory::{self, CacheLine};

/// libdragon waits with interrupts off; this much takes 0.8 ms.
const LINES_PER_TRANSFER: usize = 256;

/// The cartridge's ROM, which reads at about 5 MB/s.
pub struct Cartridge(());

impl Cartridge {
    pub(crate) fn new() -> Self {
        Self(())
    }

    /// Fills `lines` from the ROM. The CPU, the RSP and the RDP all see the new bytes.
    ///
    /// # Panics
    ///
    /// If `offset` is odd, which the hardware would get wrong.
    pub fn read(&mut self, offset: u32, lines: &mut [CacheLine]) {
        assert!(offset.is_multiple_of(2), "odd cartridge offset {offset:#x}");
        memory::publish(lines);
        let mut offset = offset;
        for part in lines.chunks_mut(LINES_PER_TRANSFER) {
            let bytes = c_ulong::try_from(part.as_bytes().len()).unwrap_or_default();
            // SAFETY: the transfer fills whole lines that we hold and that are not in the cache,
            // and ends before the call returns.
            unsafe { libdragon_sys::dma_read(part.as_mut_ptr().cast(), offset, bytes) };
            offset += bytes;
        }
    }
}
