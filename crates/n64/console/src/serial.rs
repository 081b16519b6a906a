//! The serial bus to the controllers and the EEPROM.

use core::ffi::c_int;
use core::ptr::with_exposed_provenance_mut;

use n64_pac::si;
use updraft_rumble::{Bus, CartridgeBus, Port};
use zerocopy::IntoBytes;

use crate::memory::CacheLine;
use crate::watchdog::{Device, watch};
use crate::{cache, clock, fault, interrupts};

/// A transfer's 64 bytes also hold four skipped channels, two lengths and two marks.
const MOST_PAYLOAD_BYTES: usize = 56;
/// The channel after the four ports.
const CARTRIDGE_CHANNEL: usize = 4;

/// Where the controller chip's own memory is.
const CHIP_ADDRESS: u32 = 0x1FC0_07C0;

/// What an [expected](Bus::expect) command goes out from, and its reply comes back to. The CPU reaches it
/// only around its cache.
static mut BLOCK: [CacheLine; 4] = [CacheLine([0; cache::LINE_BYTES]); 4];

/// The one handle to the bus. A transfer borrows it and blocks, so none can overlap another.
pub struct Serial {
    /// The channel, the code and the reply's length of a command that has been sent ahead.
    expected: Option<(usize, u8, usize)>,
}

fn block() -> *mut u64 {
    with_exposed_provenance_mut(cache::uncached((&raw mut BLOCK).expose_provenance()))
}

fn wait() {
    watch(Device::Serial, || while !is_idle() {});
}

impl Serial {
    pub(crate) fn new() -> Self {
        // The boot code's last word to the controller chip may still be on its way.
        clock::wait_for(clock::TICKS_PER_SECOND / 100, is_idle);
        // SAFETY: this only clears libdragon's record of the buttons.
        unsafe { libdragon_sys::controller_init() };
        let start = (&raw mut BLOCK).expose_provenance();
        cache::flush(start..start + 4 * cache::LINE_BYTES);
        Self { expected: None }
    }

    /// A second handle, for the paths that never return to the first one's owner. Reset cannot
    /// land inside a transfer. A fault can, and libdragon's next transfer then waits for the bus.
    pub(crate) fn seize() -> Self {
        Self { expected: None }
    }

    fn exchange(&mut self, channel: usize, command: &[u8], reply: &mut [u8]) {
        if let Some(expected) = self.expected.take() {
            wait();
            if (expected.0, &[expected.1][..], expected.2) == (channel, command, reply.len()) {
                // SAFETY: the block is this handle's, and the bus has finished with it.
                let words = [0, 1].map(|index| unsafe { block().add(index).read_volatile() });
                return reply.copy_from_slice(&words.as_bytes()[channel + 3..][..reply.len()]);
            }
        }
        let (&code, arguments) = command.split_first().expect("a command has a code");
        assert!(command.len() + reply.len() <= MOST_PAYLOAD_BYTES, "the transfer is too long");
        let number = |count: usize| c_int::try_from(count).unwrap_or_default();
        // SAFETY: the lengths are the slices' own and fit libdragon's block, and it only reads
        // the arguments.
        watch(Device::Serial, || unsafe {
            libdragon_sys::execute_raw_command(
                number(channel),
                code.into(),
                number(arguments.len()),
                number(reply.len()),
                arguments.as_ptr().cast_mut(),
                reply.as_mut_ptr(),
            );
        });
    }
}

impl Bus for Serial {
    fn transfer(&mut self, port: Port, command: &[u8], reply: &mut [u8]) {
        self.exchange(port.index(), command, reply);
    }

    /// The layout is libdragon's: a zero for each channel that is skipped, the two lengths, the code,
    /// room for the reply, an end mark, and a last byte that sets the chip to work.
    // Out of line, the cartridge check can see that the address is masked.
    #[inline(never)]
    fn expect(&mut self, port: Port, code: u8, reply_bytes: usize) {
        let Ok(length @ ..=8) = u8::try_from(reply_bytes) else { return };
        let mut words = [0, 0, 0, 0, 0, 0, 0, 1_u64];
        let bytes = &mut words.as_mut_bytes()[port.index()..];
        bytes[..3].copy_from_slice(&[1, length, code]);
        bytes[3..][..reply_bytes].fill(0xFF);
        bytes[3 + reply_bytes] = 0xFE;
        let address = u32::try_from(block().addr() & 0x00FF_FFFF).unwrap_or_default();
        wait();
        // SAFETY: the block is this handle's, and the bus is idle before each transfer starts. With
        // interrupts off, nothing else can use it between the two.
        interrupts::without(|| unsafe {
            words
                .into_iter()
                .enumerate()
                .for_each(|(at, word)| block().add(at).write_volatile(word));
            si::set_dram_addr(address);
            si::set_pif_ad_wr64b(CHIP_ADDRESS);
            wait();
            si::set_dram_addr(address);
            si::set_pif_ad_rd64b(CHIP_ADDRESS);
        });
        self.expected = Some((port.index(), code, reply_bytes));
    }
}

impl CartridgeBus for Serial {
    fn transfer_to_cartridge(&mut self, command: &[u8], reply: &mut [u8]) {
        self.exchange(CARTRIDGE_CHANNEL, command, reply);
    }
}

pub(crate) fn is_idle() -> bool {
    let status = si::status();
    !status.dma_busy() && !status.io_busy()
}

pub(crate) fn hung() -> ! {
    fault::report(format_args!("the controller bus hung, status {:#x}", si::status().0))
}
