//! Reading the ROM.

use core::ffi::c_ulong;

use n64_pac::pi;
use zerocopy::IntoBytes;

use crate::memory::{self, CacheLine};
use crate::watchdog::{Device, watch};
use crate::{fault, streaming};

/// libdragon waits with interrupts off; this much takes 0.8 ms.
const LINES_PER_TRANSFER: usize = 256;
// Bits of the status register, as read and as written.
const IS_BUSY: u32 = 0b11;
const ABANDON: u32 = 1;

/// The cartridge's ROM, which reads at about 5 MB/s.
pub struct Cartridge(());

impl Cartridge {
    pub(crate) fn new() -> Self {
        streaming::start();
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
            watch(Device::Cartridge, || unsafe {
                libdragon_sys::dma_read(part.as_mut_ptr().cast(), offset, bytes);
            });
            offset += bytes;
        }
    }
}

pub(crate) fn is_idle() -> bool {
    pi::status().0 & IS_BUSY == 0
}

pub(crate) fn hung() -> ! {
    let status = pi::status().0;
    // SAFETY: this only ends the transfer, which frees the bus for the log.
    unsafe { pi::set_status(pi::StatusRegWrite(ABANDON)) };
    fault::report(format_args!("the cartridge hung, status {status:#x}"))
}
